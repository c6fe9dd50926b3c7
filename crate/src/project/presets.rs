//! The built-in problems. The page loads the same files from `presets/`, one at a time.

use super::Project;
use crate::{Error, Result};

macro_rules! presets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../presets/", $name, ".json")))),*]
    };
}

const PRESETS: &[(&str, &str)] = presets![
    "xor",
    "or",
    "1-1-1",
    "1-1-1-bias",
    "xor-direct",
    "perceptron-or",
    "perceptron-and",
    "perceptron-xor",
    "parity",
    "symmetry",
    "addition",
    "negation",
    "t-c",
    "encoder-424",
    "encoder-838",
    "semantic",
    "circle",
    "spirals",
    "digits",
    "shift-register",
    "jordan",
    "elman"
];

pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, _)| *name)
}

pub fn preset(name: &str) -> Result<Project> {
    let found = PRESETS.iter().find(|(known, _)| *known == name);
    let (_, json) = found.ok_or_else(|| Error::new("preset", format!("there is none named \"{name}\"")))?;
    Project::from_json(json)
}

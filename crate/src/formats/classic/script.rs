//! `.str`: the commands that the program ran at start-up.

use super::matching;
use crate::Result;
use crate::formats::Reading;
use crate::formats::text::{Text, listed, quoted};
use crate::project::{Batch, Options};

const PARAMETERS: [&str; 6] = ["lrate", "momentum", "wrange", "tmax", "mu", "crate"];
pub const OPTIONS: [&str; 9] =
    ["nepochs", "ecrit", "ncycles", "lrate", "momentum", "wrange", "tmax", "mu", "crate"];

/// What a script or a `.net` sets.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub options: Options,
    pub mu: Option<f64>,
}

impl Default for Settings {
    /// The program's own, which update after each pattern.
    fn default() -> Self {
        Self { options: Options { batch: Batch::Patterns(1), ..Options::default() }, mu: None }
    }
}

impl Settings {
    /// Sets one of [`OPTIONS`].
    pub fn set(&mut self, text: &Text, name: &str, word: (usize, &str)) -> Result<()> {
        let (value, options) = (text.number(word)?, &mut self.options);
        match name {
            "nepochs" | "ncycles" if value.fract() != 0.0 => {
                return Err(text.fault(word.0, format!("{name} must be a whole number")));
            }
            "nepochs" => options.nepochs = value as u64,
            "ncycles" => options.ncycles = value as u64,
            "ecrit" => options.ecrit = value,
            "lrate" => options.lrate = value,
            "momentum" => options.momentum = value,
            "wrange" => options.wrange = value,
            "tmax" => options.tmax = value,
            "crate" => options.cascade_rate = value,
            _ => self.mu = Some(value),
        }
        options.check_ranges().map_err(|error| text.fault(word.0, format!("{name} {}", error.cause)))
    }
}

/// The file that the script last gets as its "network", "patterns" or "weights".
pub fn file_of<'a>(text: &'a Text, kind: &str) -> Option<&'a str> {
    let file = |(_, line): (usize, &'a str)| {
        let mut words = line.split_whitespace();
        let gets =
            !matching(words.next()?, &["get"]).is_empty() && !matching(words.next()?, &[kind]).is_empty();
        words.next().filter(|_| gets)
    };
    text.lines().filter_map(file).last()
}

/// Applies the script's settings, in order, and notes the commands that mean nothing here.
pub fn run(text: &Text, settings: &mut Settings, reading: &mut Reading) -> Result<()> {
    let mut skipped: Vec<String> = Vec::new();
    for (line, command) in text.lines().filter(|(_, command)| !command.trim().is_empty()) {
        let mut words = command.split_whitespace().peekable();
        while words.peek().is_some() {
            let rest: Vec<&str> = words.clone().take(4).collect();
            if !obey(text, line, &mut words, settings)? {
                let command = quoted(&rest.join(" "));
                if skipped.len() < 100 && !skipped.contains(&command) {
                    skipped.push(command);
                }
                break;
            }
        }
    }
    if !skipped.is_empty() {
        reading.note(format!("Skipped in {}: {}.", text.name, listed(&skipped)));
    }
    Ok(())
}

/// Follows one command. Returns whether it is one that the lab knows.
fn obey(
    text: &Text,
    line: usize,
    words: &mut dyn Iterator<Item = &str>,
    settings: &mut Settings,
) -> Result<bool> {
    let mut menu = |known: &[&'static str]| match words.next().map(|word| (word, matching(word, known))) {
        Some((word, found)) if found.len() > 1 => {
            Err(text.fault(line, format!("{} could be {}", quoted(word), found.join(" or "))))
        }
        found => Ok(found.and_then(|(_, found)| found.first().copied()).unwrap_or_default()),
    };
    let name = match menu(&["get", "set"])? {
        "get" => menu(&["network", "patterns", "weights"])?,
        "set" => match menu(&["nepochs", "ecrit", "ncycles", "param", "mode", "lrate"])? {
            "param" => menu(&PARAMETERS)?,
            "mode" => menu(&["lgrain", "follow"])?,
            name => name,
        },
        _ => "",
    };
    if name.is_empty() {
        return Ok(false);
    }
    let word = words.next().ok_or_else(|| text.fault(line, format!("{name} needs a value after it")))?;
    match (name, &matching(word, &["epoch", "pattern"])[..]) {
        ("network" | "patterns" | "weights", _) => {}
        ("lgrain", ["epoch"]) => settings.options.batch = Batch::Epoch,
        ("lgrain", ["pattern"]) => settings.options.batch = Batch::Patterns(1),
        ("lgrain", _) => {
            return Err(text.fault(line, format!("lgrain is epoch or pattern, not {}", quoted(word))));
        }
        ("follow", _) => settings.options.follow = text.number((line, word))? != 0.0,
        _ => settings.set(text, name, (line, word))?,
    }
    Ok(true)
}

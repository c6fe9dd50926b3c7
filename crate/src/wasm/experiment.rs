//! Experiments. `www/api/experiment` checks that seeds and epochs are whole numbers.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::analysis::experiment::paired::Comparison;
use crate::analysis::experiment::solution::Solution;
use crate::analysis::experiment::{self, Batch, Summary};
use crate::project::Project;

#[wasm_bindgen]
impl Lab {
    pub fn solution(&self) -> Result<Option<Ts<Solution>>> {
        self.0.solution().as_ref().map(to_js).transpose()
    }

    pub fn varied(&self, variant: &str) -> Result<Lab> {
        self.0.varied(Project::from_json(variant)?).map(Self)
    }

    #[wasm_bindgen(js_name = batchSize)]
    pub fn batch_size(&self, epochs: f64) -> Result<usize> {
        self.0.batch_size(epochs as u64)
    }

    pub fn batch(&self, seeds: &[f64], epochs: f64) -> Result<Ts<Batch>> {
        let seeds: Vec<u64> = seeds.iter().map(|&seed| seed as u64).collect();
        to_js(&self.0.batch(&seeds, epochs as u64)?)
    }
}

#[wasm_bindgen]
pub struct Tally(experiment::Tally);

#[wasm_bindgen]
impl Tally {
    #[wasm_bindgen(constructor)]
    pub fn new(epochs: f64) -> Tally {
        Self(experiment::Tally::new(epochs as u64))
    }

    pub fn add(&mut self, rows: &[f64], curves: &[f32]) -> Result<()> {
        self.0.add(rows, curves)
    }

    pub fn summary(&self) -> Result<Ts<Summary>> {
        to_js(&self.0.summary())
    }

    pub fn compare(first: &[f64], second: &[f64]) -> Result<Ts<Comparison>> {
        to_js(&experiment::compare(first, second)?)
    }
}

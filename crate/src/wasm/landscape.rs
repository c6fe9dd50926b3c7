//! Error surfaces.

use wasm_bindgen::prelude::wasm_bindgen;

use super::lab::Lab;
use crate::Result;
use crate::error::from_json;

#[wasm_bindgen]
impl Lab {
    pub fn surface(&self, request: &str) -> Result<Vec<f64>> {
        self.0.surface(&from_json("surface", request)?)
    }
}

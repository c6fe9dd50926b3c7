//! Representations, accuracy and drawings.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::analysis::representation::Representation;
use crate::analysis::representation::accuracy::{Accuracy, TestCurve};
use crate::analysis::representation::drawing::DrawingTrial;
use crate::error::from_json;

#[wasm_bindgen]
impl Lab {
    pub fn representation(&self, request: &str) -> Result<Ts<Representation>> {
        to_js(&self.0.representation(&from_json("representation", request)?)?)
    }

    pub fn accuracy(&self) -> Result<Ts<Accuracy>> {
        to_js(&self.0.accuracy())
    }

    #[wasm_bindgen(js_name = testCurve)]
    pub fn test_curve(&self) -> Result<Ts<TestCurve>> {
        to_js(&self.0.test_curve())
    }

    #[wasm_bindgen(js_name = readDrawing)]
    pub fn read_drawing(&self, strokes: &str) -> Result<Ts<DrawingTrial>> {
        to_js(&self.0.read_drawing(&from_json::<Vec<Vec<f64>>>("strokes", strokes)?)?)
    }
}

//! Error surfaces.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::analysis::landscape::basins::Basins;
use crate::analysis::landscape::descent::Descent;
use crate::analysis::landscape::landmarks::Landmark;
use crate::analysis::landscape::reading::SurfacePoint;
use crate::analysis::landscape::relief::Relief;
use crate::analysis::landscape::trail::{RunPlane, Trail};
use crate::error::from_json;

#[derive(Serialize, Tsify)]
pub struct Landmarks(Vec<Landmark>);

#[wasm_bindgen]
impl Lab {
    pub fn surface(&self, request: &str) -> Result<Vec<f64>> {
        self.0.surface(&from_json("surface", request)?)
    }

    pub fn relief(&self, request: &str) -> Result<Ts<Relief>> {
        to_js(&self.0.relief(&from_json("relief", request)?)?)
    }

    pub fn landmarks(&self, request: &str) -> Result<Ts<Landmarks>> {
        to_js(&Landmarks(self.0.landmarks(&from_json("landmarks", request)?)?))
    }

    pub fn reading(&self, request: &str) -> Result<Ts<SurfacePoint>> {
        to_js(&self.0.reading(&from_json("reading", request)?)?)
    }

    pub fn descent(&self, request: &str) -> Result<Ts<Descent>> {
        to_js(&self.0.descent(&from_json("descent", request)?)?)
    }

    pub fn basins(&self, request: &str) -> Result<Ts<Basins>> {
        to_js(&self.0.basins(&from_json("basins", request)?)?)
    }

    pub fn trail(&self, request: &str) -> Result<Ts<Trail>> {
        to_js(&self.0.trail(&from_json("trail", request)?)?)
    }

    #[wasm_bindgen(js_name = runPlane)]
    pub fn run_plane(&self, epochs: &str) -> Result<Ts<RunPlane>> {
        to_js(&self.0.run_plane(from_json("epochs", epochs)?)?)
    }
}

//! Explanations, logs and diagnosis.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::analysis::diagnosis::Diagnosis;
use crate::analysis::explain::{Explanation, Upcoming};
use crate::analysis::log::Log;
use crate::engine::Position;
use crate::error::from_json;

#[wasm_bindgen]
impl Lab {
    pub fn explain(&self, request: &str) -> Result<Ts<Explanation>> {
        to_js(&self.0.explain(&from_json("explain", request)?)?)
    }

    pub fn upcoming(&self) -> Result<Ts<Upcoming>> {
        to_js(&self.0.upcoming()?)
    }

    #[wasm_bindgen(js_name = beforeLastUpdate)]
    pub fn before_last_update(&self) -> Result<Option<Ts<Position>>> {
        self.0.before_last_update().as_ref().map(to_js).transpose()
    }

    pub fn log(&self, request: &str) -> Result<Ts<Log>> {
        to_js(&self.0.log(&from_json("log", request)?)?)
    }

    pub fn diagnose(&self) -> Result<Ts<Diagnosis>> {
        to_js(&self.0.diagnose()?)
    }
}

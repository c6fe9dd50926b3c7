//! Cascade, and the timeline of a sequential network.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::analysis::cascade::{Cycles, TimeCourses};
use crate::analysis::timeline::Timeline;
use crate::error::from_json;

#[wasm_bindgen]
impl Lab {
    pub fn cascade(&self, pattern: &str, options: &str) -> Result<Ts<Cycles>> {
        to_js(&self.0.cascade(from_json("pattern", pattern)?, &from_json("options", options)?)?)
    }

    #[wasm_bindgen(js_name = timeCourses)]
    pub fn time_courses(&self, request: &str) -> Result<Ts<TimeCourses>> {
        to_js(&self.0.time_courses(&from_json("timeCourses", request)?)?)
    }

    pub fn timeline(&self, request: &str) -> Result<Ts<Timeline>> {
        to_js(&self.0.timeline(&from_json("timeline", request)?)?)
    }
}

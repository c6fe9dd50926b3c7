//! The error as one weight varies and the others stay.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::script::check_work;
use crate::Result;
use crate::analysis::spaced;
use crate::bulk::Float64Array;
use crate::engine::{Lab, PatternSet};

const SAMPLES: usize = 121;
const NUDGE: f64 = 1e-5;

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with weight, min and max")]
pub struct ProfileRequest {
    /// Such as `weight(A, output)`.
    pub weight: String,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ErrorProfile {
    pub values: Float64Array,
    pub errors: Float64Array,
    /// The weight's present value, and tss and its slope there.
    pub value: f64,
    pub tss: f64,
    pub slope: f64,
}

impl Lab {
    pub fn profile(&self, ProfileRequest { weight, min, max }: &ProfileRequest) -> Result<ErrorProfile> {
        check_work(self, SAMPLES as f64)?;
        let tss_at = |value: f64| -> Result<f64> {
            let mut lab = self.clone();
            lab.set_named_weight(weight, value)?;
            Ok(lab.outputs(PatternSet::Train).tss)
        };
        let (value, values) = (self.evaluate(weight)?.value, spaced(*min, *max, SAMPLES));
        Ok(ErrorProfile {
            errors: values.iter().map(|&value| tss_at(value)).collect::<Result<Vec<f64>>>()?.into(),
            values: values.into(),
            value,
            tss: tss_at(value)?,
            slope: (tss_at(value + NUDGE)? - tss_at(value - NUDGE)?) / (2.0 * NUDGE),
        })
    }
}

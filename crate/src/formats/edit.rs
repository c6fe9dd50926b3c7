//! What the editors ask for, each of which gives a new lab.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tsify::Tsify;

use super::json::at_line;
use super::table::paste;
use crate::engine::PatternSet;
use crate::project::{Feed, Pool, Projection, Role, Splice};
use crate::{Lab, Project, Result};

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an edit such as { layers: \"8-3-8\" }")]
pub enum Edit {
    Title(String),
    /// A layered network from a short form such as `8-3-8`.
    Layers(String),
    AddPool(Role),
    SetPool {
        name: String,
        pool: Pool,
    },
    RemovePool(String),
    /// Adds a projection, or replaces the one between the same pools.
    SetProjection(Projection),
    RemoveProjection {
        from: String,
        to: String,
    },
    Unfold {
        pool: String,
        steps: usize,
        feed: Feed,
    },
    Patterns {
        set: PatternSet,
        splice: Splice,
    },
    Paste(Paste),
    /// Patterns from logic expressions, such as `A xor B`.
    TruthTable(String),
    /// The share of all patterns to hold out for testing.
    HoldOut(f64),
    /// Options that suit the patterns, and scaling if they need it.
    ProposeOptions {},
    /// A whole project as JSON text. Without `patterns`, the present ones stay.
    Document(String),
}

/// Cells from a spreadsheet, and where the first one goes. Column 0 is the name.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with set, row, column and text")]
pub struct Paste {
    pub set: PatternSet,
    pub row: usize,
    pub column: usize,
    pub text: String,
}

impl Lab {
    /// A lab at epoch 0 with the edit made, and the weights that it does not touch. Options that were as
    /// proposed are proposed anew.
    pub fn edited(&self, edit: Edit) -> Result<Self> {
        let mut draft = self.draft();
        let mut propose = draft.follows_proposal();
        let mut splice = None;
        let rescale = match edit {
            Edit::Paste(_) => propose && draft.patterns.is_empty(),
            _ => matches!(edit, Edit::ProposeOptions {}),
        };
        match edit {
            Edit::Title(title) => return Ok(self.retitled(title)),
            Edit::Document(json) => return self.rewritten(&json).map_err(|error| at_line(&json, error)),
            Edit::Layers(short_form) => draft.set_layers(&short_form)?,
            Edit::AddPool(role) => draft.add_pool(role)?,
            Edit::SetPool { name, pool } => draft.set_pool(&name, pool)?,
            Edit::RemovePool(name) => draft.remove_pool(&name)?,
            Edit::SetProjection(projection) => draft.set_projection(projection),
            Edit::RemoveProjection { from, to } => draft.remove_projection(&from, &to),
            Edit::Unfold { pool, steps, feed } => draft.unfold(&pool, steps, feed)?,
            Edit::Patterns { set, splice: given } => splice = Some((set, given)),
            Edit::Paste(cells) => {
                splice = Some((
                    cells.set,
                    paste::splice(&cells, self.patterns(cells.set), draft.network.widths())?,
                ));
            }
            Edit::TruthTable(expressions) => draft.fill_truth_table(&expressions)?,
            Edit::HoldOut(share) => draft.hold_out(share)?,
            Edit::ProposeOptions {} => propose = true,
        }
        match splice {
            Some((PatternSet::Train, splice)) => splice.apply(&mut draft.patterns)?,
            Some((PatternSet::Test, splice)) => splice.apply(&mut draft.test_patterns)?,
            None => {}
        }
        if rescale && draft.needs_scaling() {
            draft.set_scaling(true);
        }
        if propose {
            draft.options = draft.proposed_options();
        }
        draft.settle_error_measure();
        Self::revised(draft)
    }

    /// Weights stay unless the document gives a `start`, another seed, or other starting values for them.
    fn rewritten(&self, json: &str) -> Result<Self> {
        let (mut written, mut draft) = (Project::from_json(json)?, self.draft());
        let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(json).unwrap_or_default();
        if !keys.contains_key("patterns") {
            let mut fitted = draft.clone();
            fitted.set_network((*written.network).clone())?;
            written.patterns = fitted.patterns;
            if !keys.contains_key("testPatterns") {
                written.test_patterns = fitted.test_patterns;
            }
        }
        if !written.start.is_empty() || written.seed != draft.seed {
            return Self::new(written);
        }
        for new in &written.network.projections {
            if draft
                .network
                .projection(&new.from, &new.to)
                .is_some_and(|old| old.weights != new.weights || old.sign != new.sign)
            {
                draft.forget_weights(&new.from, &new.to);
            }
        }
        Self::revised(Project { start: draft.start, ..written })
    }
}

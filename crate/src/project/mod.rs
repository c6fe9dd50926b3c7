//! The project document: one problem, with its network, patterns and options.

mod document;
mod edit;
pub mod limits;
mod options;
mod per_weight;
mod presets;
mod propose;
mod scaling;
mod validate;
mod weight_table;

pub use document::*;
pub use edit::{Feed, Splice};
pub use options::*;
pub use per_weight::PerWeight;
pub use presets::{preset, preset_names};
pub use scaling::Scale;
pub use weight_table::{Block, WeightRef, WeightTable};

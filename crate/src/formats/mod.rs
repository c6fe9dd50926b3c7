//! Reading and writing the files that people bring, and edits that arrive as text.
//!
//! [`import()`] sorts dropped files by kind and joins what the readers find. A reader that cannot tell what a
//! file means asks through [`Reading`]; it never guesses silently.

mod choices;
mod classic;
mod edit;
mod export;
mod import;
mod json;
mod lens;
pub mod logic;
mod numpy;
mod sources;
mod table;
mod text;
mod truth_table;

pub use choices::*;
pub use edit::{Edit, Paste};
pub use export::Export;
pub use import::import;
pub use sources::File;

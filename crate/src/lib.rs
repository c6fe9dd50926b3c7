//! Back propagation networks for teaching. Every number that bp lab shows is computed here.
//!
//! ```
//! let mut lab = bp::Lab::new(bp::preset("xor")?)?;
//! assert_eq!(lab.train(1000)?.progress.epoch, 289);
//! # Ok::<(), bp::Error>(())
//! ```

pub mod analysis;
pub mod bulk;
pub mod course;
pub mod engine;
mod error;
pub mod formats;
pub mod project;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use engine::Lab;
pub use error::{Error, Result};
pub use project::{Project, preset};

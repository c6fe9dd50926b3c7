//! Many runs of one problem, and their statistics.
//!
//! [`batch`] trains some seeds, [`solution`] names what each run found, and a [`Tally`] takes the batches of
//! one setting and sums them up. [`paired`] compares two settings seed by seed.

pub mod batch;
mod fan;
mod kinds;
pub mod logic;
pub mod paired;
pub mod solution;
pub mod statistics;
pub mod tally;

pub use batch::{Batch, Record};
pub use paired::compare;
pub use tally::{Summary, Tally};

//! Ways of looking at a network and its training. All of them run the engine; none has a formula of its own.

pub mod responses;
pub mod surface;

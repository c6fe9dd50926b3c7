//! Activation that builds up cycle by cycle.

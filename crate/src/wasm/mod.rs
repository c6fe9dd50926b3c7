//! The binding to JavaScript, which `www/api` wraps. Documents come in as JSON, so that every fault
//! gets its place named; results go out as objects. Each file adds one feature's methods to [`lab::Lab`].

mod convert;
mod course;
mod experiment;
mod explain;
mod extensions;
mod files;
mod lab;
mod landscape;
mod representation;

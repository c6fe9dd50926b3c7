//! Error surfaces over two weights, and what descent does on them.

pub mod surface;

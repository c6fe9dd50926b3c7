/** The types of documents and results, all generated from the Rust that reads and writes them. */

export type * from "../generated/bp.js";

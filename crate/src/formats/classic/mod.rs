//! The files of the `bp` program that came with the 1988 handbook. Its units are numbered from 0, inputs first.

mod context;
pub mod net;
pub mod pat;
pub mod pools;
pub mod script;
pub mod wts;

/// The words of `known` that `word` is, or else is the beginning of.
fn matching<'a>(word: &str, known: &[&'a str]) -> Vec<&'a str> {
    let word = word.to_lowercase();
    let exact = known.contains(&word.as_str());
    known.iter().copied().filter(|name| if exact { *name == word } else { name.starts_with(&word) }).collect()
}

//! What the caller may decide about an import, and what the readers say back.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Error;
use crate::project::Pattern;

/// Answers to what files leave open. All are optional.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of choices")]
pub struct ImportChoices {
    /// How many inputs a pattern has.
    pub inputs: Option<u32>,
    /// How many targets a pattern has.
    pub outputs: Option<u32>,
    /// A table's target columns, by header or by number from 1.
    #[tsify(type = "(string | number)[]")]
    pub targets: Vec<ColumnName>,
    /// What each column of a table is for; `null` leaves it to the reader.
    #[tsify(type = "(ColumnUse | null)[]")]
    pub columns: Vec<Option<ColumnUse>>,
    pub first_row: Option<FirstRow>,
    pub decimal: Option<Decimal>,
    /// What to do with class names that differ only in letter case or a full stop.
    pub spellings: Option<Spellings>,
    /// Whether negative inputs beside a `.net` are plain numbers.
    pub negatives: Option<Negatives>,
    /// The share of the patterns to hold out for testing.
    pub hold_out: Option<f64>,
    /// Whether to standardise the inputs.
    pub scale: Option<bool>,
    /// Whether the files go into a lab's present network, as against a new one.
    pub keep_network: Option<bool>,
    /// Which file to use, by name, where there are several of a kind.
    pub script: Option<String>,
    pub network: Option<String>,
    pub patterns: Option<String>,
    pub weights: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a column's header, or its number from 1")]
pub enum ColumnName {
    Number(usize),
    Header(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ColumnUse {
    Name,
    Input,
    Target,
    /// A target with a unit for each different value, even if the values are numbers.
    Classes,
    /// TRUE where a sequence begins.
    Start,
    /// TRUE for a test pattern.
    HeldOut,
    Skip,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FirstRow {
    Header,
    Pattern,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Spellings {
    Merge,
    Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Negatives {
    Numbers,
}

/// The choice that would settle a problem.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ImportQuestion {
    /// A key of `ImportChoices`.
    pub key: String,
    /// Each value that it may take, and that value in words. Empty if it takes a count.
    pub answers: Vec<(String, String)>,
}

/// The top of a table, as it was understood.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TablePreview {
    pub has_header: bool,
    pub headers: Vec<String>,
    pub uses: Vec<ColumnUse>,
    pub rows: Vec<Vec<String>>,
    pub row_count: usize,
}

/// One import: the caller's choices, and what has been learned so far, which outlives a failure.
#[derive(Debug, Default)]
pub struct Reading {
    pub choices: ImportChoices,
    /// Unicode's composed form of a text, where the platform offers it.
    pub compose: Option<fn(&str) -> String>,
    pub notes: Vec<String>,
    pub question: Option<ImportQuestion>,
    pub table: Option<TablePreview>,
    /// Whether the files went into the present network; `None` if they cannot.
    pub keeps_network: Option<bool>,
}

impl Reading {
    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Passes on a problem that the choice `key` would settle.
    pub(super) fn ask(&mut self, problem: Error, key: &str, answers: &[(&str, &str)]) -> Error {
        let answers = answers.iter().map(|&(value, words)| (value.into(), words.into())).collect();
        self.question = Some(ImportQuestion { key: key.into(), answers });
        problem
    }
}

/// How many inputs and targets a pattern must have, where that is known.
pub(super) type Widths = (Option<usize>, Option<usize>);

/// What a file of patterns holds.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub patterns: Vec<Pattern>,
    pub held_out: Vec<Pattern>,
    /// For the inputs and for the targets. Empty where the file names none.
    pub labels: [Vec<String>; 2],
}

//! Finds the table in a grid: its header, its rows of patterns, and what each column holds.

use std::collections::BTreeSet;
use std::ops::Range;

use super::grid::Grid;
use crate::Result;
use crate::error::ensure;
use crate::formats::text::{counted, plain, quoted};
use crate::formats::{FirstRow, Reading};
use crate::project::limits;

/// What a column holds is judged from about so many rows, spread over the table.
const SAMPLE: usize = 200;
const TITLES: [&str; 5] = ["name", "id", "class", "label", "target"];
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Empty,
    Numbers,
    Words,
}

pub struct Outline {
    pub header: Option<usize>,
    pub body: Range<usize>,
    pub contents: Vec<Content>,
}

pub fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "?")
}

/// A value, several between spaces, or a number spoilt by a unit or symbol, which is refused later by its place.
fn is_numeric(grid: &Grid, cell: &str) -> bool {
    let first = cell.split(' ').next().unwrap_or_default();
    let bare = first.trim_matches(|c: char| "$€£¥%()".contains(c) || plain(c) == '-');
    grid.value(cell).is_some()
        || grid.value(bare).is_some()
        || (first.contains(['.', ',']) && grid.value(bare.trim_end_matches(char::is_alphabetic)).is_some())
}

fn sample(rows: Range<usize>) -> impl Iterator<Item = usize> + Clone {
    rows.clone().step_by(rows.len() / SAMPLE + 1)
}

fn content_of(grid: &Grid, rows: Range<usize>, column: usize) -> Content {
    let given = |row: usize| Some(grid.cell(row, column)).filter(|cell| !is_missing(cell));
    let mut cells: Vec<&str> = sample(rows.clone()).filter_map(given).collect();
    if cells.is_empty() {
        cells.extend(rows.map(|row| grid.cell(row, column)).find(|cell| !cell.is_empty()));
    }
    match cells.iter().filter(|cell| is_numeric(grid, cell) || is_missing(cell)).count() {
        _ if cells.is_empty() => Content::Empty,
        numbers if 2 * numbers >= cells.len() => Content::Numbers,
        _ => Content::Words,
    }
}

fn distinct(grid: &Grid, row: usize) -> usize {
    grid.row(row).filter(|cell| !cell.is_empty()).collect::<BTreeSet<_>>().len()
}

impl Outline {
    pub fn find(grid: &Grid, reading: &mut Reading) -> Result<Self> {
        let (name, height) = (grid.name, grid.height());
        ensure!(height > 0, "{name}", "it is empty");
        // Of equally common widths, the earliest is taken.
        let widths: Vec<usize> = sample(0..height).map(|row| grid.width(row)).collect();
        let frequency = |width: &usize| (*width > 1, widths.iter().filter(|&other| other == width).count());
        let width = widths.iter().rev().copied().max_by_key(frequency).unwrap_or(1);
        limits::at_most(name, width as u64, limits::UNITS, "columns")?;
        limits::at_most(
            name,
            (width as u64).saturating_mul(height as u64),
            4 * limits::PATTERN_VALUES,
            "cells",
        )?;
        let full = (0..height).position(|row| 2 * grid.filled(row) > width).unwrap_or(0);
        let lower = (full + height) / 2..height;
        let numeric: Vec<usize> = (0..width)
            .filter(|&column| content_of(grid, lower.clone(), column) == Content::Numbers)
            .collect();

        let mut first =
            if numeric.is_empty() { first_of_words(grid, full) } else { first_of_numbers(grid, &numeric) };
        let widest = (0..first).rev().max_by_key(|&row| distinct(grid, row));
        let mut header = widest.filter(|&row| distinct(grid, row) > 1 && 2 * grid.filled(row) > width);
        match (reading.choices.first_row, header) {
            (Some(FirstRow::Header), None) => (header, first) = (Some(first), first + 1),
            (Some(FirstRow::Pattern), Some(row)) => (header, first) = (None, row),
            _ => {}
        }
        ensure!(first < height, "{name}", "it has no rows of patterns");
        let skipped: Vec<usize> = (0..first).filter(|&row| Some(row) != header).collect();
        if let Some(&row) = skipped.first() {
            let text = quoted(grid.row(row).find(|cell| !cell.is_empty()).unwrap_or_default());
            reading
                .note(format!("Skipped {} above the patterns, from {text}.", counted(skipped.len(), "row")));
        }

        let mut body = first..height;
        let label = grid.cell(height - 1, 0);
        let own = header.is_some_and(|row| grid.row(row).any(|cell| cell.starts_with("input:")));
        let once = || body.clone().filter(|&row| grid.cell(row, 0) == label).count() == 1;
        if !own
            && body.len() > 2
            && TOTALS.contains(&label.trim_end_matches(':').to_lowercase().as_str())
            && once()
        {
            reading.note(format!(
                "Skipped row {}, {}, as a row of totals.",
                grid.line(height - 1),
                quoted(label)
            ));
            body.end -= 1;
        }
        let contents = (0..width).map(|column| content_of(grid, body.clone(), column)).collect();
        Ok(Self { header, body, contents })
    }

    /// Refuses a row of another length, and asks about a first row that may be a header.
    pub fn check(&self, grid: &Grid, reading: &mut Reading) -> Result<()> {
        let used =
            self.contents.iter().rposition(|&content| content != Content::Empty).map_or(0, |last| last + 1);
        let misfit =
            |&row: &usize| grid.width(row) < used || (grid.width(row) > used && grid.filled(row) > used);
        if let Some(row) = self.body.clone().find(misfit) {
            return Err(grid.wrong_width(row, used));
        }
        // R leaves the column of names without a header, and decimal commas between commas split every row.
        if let Some(row) = self.header.filter(|&row| grid.width(row) < used) {
            let place = format!("{}, line {}", grid.name, grid.line(row));
            ensure!(
                false,
                "{place}",
                "the header names {} columns, but the rows have {used}",
                grid.width(row)
            );
        }
        let first = self.body.start;
        if self.header.is_none() && reading.choices.first_row.is_none() && self.may_be_header(grid, first) {
            let answers = [("header", "It names the columns"), ("pattern", "It is a pattern")];
            let problem = grid.fault(first, 0, "this row may be a header, or the first pattern");
            return Err(reading.ask(problem, "firstRow", &answers));
        }
        Ok(())
    }

    /// It has a usual title, or its numbers count up as column numbers and years do, and the next row's do not.
    fn may_be_header(&self, grid: &Grid, row: usize) -> bool {
        let counts_up = |row: usize, least: usize| {
            let values: Vec<f64> = grid.row(row).filter_map(|cell| grid.value(cell)).collect();
            let years = values.first().is_some_and(|&first| (1900.0..2100.0).contains(&first));
            (values.len() >= least || (years && values.len() > 1))
                && values.windows(2).all(|pair| pair[0].fract() == 0.0 && pair[1] == pair[0] + 1.0)
        };
        let titled = grid.row(row).any(|cell| TITLES.iter().any(|title| title.eq_ignore_ascii_case(cell)));
        self.body.len() > 1 && (titled || (counts_up(row, 3) && !counts_up(row + 1, 2)))
    }
}

/// The row after the last that has no number where the table has them. Short rows before that are details
/// such as "Exported, 2024".
fn first_of_numbers(grid: &Grid, numeric: &[usize]) -> usize {
    let is_value = |cell: &str| cell.split(' ').all(|word| grid.value(word).is_some());
    let mut first = 0;
    for row in 0..grid.height().min(SAMPLE) {
        let cells = || numeric.iter().map(|&column| grid.cell(row, column));
        let has_words = grid.row(row).any(|cell| !is_missing(cell) && !is_numeric(grid, cell));
        // A title leaves the rest of its row empty. A pattern with gaps still has its first and last cells.
        let framed =
            !grid.cell(row, 0).is_empty() && grid.filled(row) >= grid.filled(grid.height() - 1).max(2);
        let is_gap = |cell: &str| ["?", "na", "n/a", "nan"].contains(&cell.to_lowercase().as_str());
        let gaps = cells().all(|cell| is_gap(cell) || (framed && cell.is_empty()));
        let named = grid.row(row).any(|cell| cell.starts_with("input:"));
        if named || (has_words && !gaps && !cells().any(is_value)) {
            first = row + 1;
        } else if grid.filled(row) > 2 || grid.filled(row) >= grid.filled(grid.height() - 1) {
            break;
        }
    }
    first
}

/// In a table without numbers, a header's words do not come again in their columns.
fn first_of_words(grid: &Grid, full: usize) -> usize {
    let recurs = |(column, cell): (usize, &str)| {
        sample(full + 1..grid.height()).any(|row| grid.cell(row, column) == cell)
    };
    full + usize::from(!grid.row(full).enumerate().any(|cell| !cell.1.is_empty() && recurs(cell)))
}

//! Tables: CSV, TSV, a sheet of a workbook, or cells pasted from one. One pattern per row.

mod columns;
mod grid;
mod outline;
pub mod paste;
pub mod weights;

use columns::{Coding, Column, unguarded};
use grid::Grid;
use outline::{Outline, is_missing};

use super::text::{Text, counted, listed, not_a_number};
use super::{ColumnUse, Found, Reading, TablePreview, Widths};
use crate::Result;
use crate::error::ensure;
use crate::project::{Pattern, limits};

const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 200;

pub fn read(text: &Text, widths: Widths, reading: &mut Reading) -> Result<Found> {
    let name = text.name;
    let grid = Grid::read(text, None, reading)?;
    let outline = Outline::find(&grid, reading)?;
    let mut columns = columns::assign(&grid, &outline, widths, reading)?;
    reading.table.get_or_insert_with(|| preview(&grid, &outline, &columns));
    outline.check(&grid, reading)?;
    columns.retain(|column| column.used_as != ColumnUse::Skip);

    let sides = [Column::is_input, Column::is_target];
    let titles = sides.map(|side| columns.iter().filter(|c| side(c)).map(Column::title).collect::<Vec<_>>());
    ensure!(!titles[0].is_empty(), "{name}", "it needs a column of inputs as well as one of targets");
    ensure!(!titles[1].is_empty(), "{name}", "it needs a column of targets");
    if let Some(names) = columns.iter().find(|column| column.used_as == ColumnUse::Name) {
        reading.note(format!("Names: {}.", names.title()));
    }
    reading.note(format!("Inputs: {}. Targets: {}.", listed(&titles[0]), listed(&titles[1])));
    for column in columns.iter_mut().filter(|column| column.is_input() || column.is_target()) {
        columns::code(&grid, &outline, column, reading)?;
    }
    let [inputs, outputs] =
        sides.map(|side| columns.iter().filter(|c| side(c)).map(Column::units).sum::<usize>());
    limits::pattern_values(name, outline.body.len(), inputs + outputs)?;
    for (wanted, found, what) in [(widths.0, inputs, "input"), (widths.1, outputs, "target")] {
        let wanted = wanted.unwrap_or(found);
        ensure!(wanted == found, "{name}", "expected {}, found {found}", counted(wanted, what));
    }

    let mut found = Found::default();
    for (labels, side) in found.labels.iter_mut().zip(sides) {
        *labels = columns.iter().filter(|column| side(column)).flat_map(Column::labels).collect();
    }
    let (mut gaps, mut first_gap) = (0, None);
    for row in outline.body {
        let (input, target) = (Vec::with_capacity(inputs), Vec::with_capacity(outputs));
        let (mut pattern, mut held_out) = (Pattern { input, target, ..Pattern::default() }, false);
        for column in &columns {
            let cell = grid.cell(row, column.index);
            match column.used_as {
                ColumnUse::Name => pattern.name = unguarded(cell).into(),
                ColumnUse::Start => pattern.start = flag(&grid, row, column.index)?,
                ColumnUse::HeldOut => held_out = flag(&grid, row, column.index)?,
                ColumnUse::Input => values(&grid, row, column, |value| pattern.input.extend(value))?,
                _ => values(&grid, row, column, |value| pattern.target.push(value))?,
            }
        }
        if pattern.target.contains(&None) {
            (gaps, first_gap) = (gaps + 1, first_gap.or(Some(grid.line(row))));
        }
        if held_out { &mut found.held_out } else { &mut found.patterns }.push(pattern);
    }
    if let Some(line) = first_gap {
        let rows = counted(gaps, "row");
        reading.note(format!("An empty or ? target means \"don't care\": {rows}, from row {line}."));
    }
    Ok(found)
}

/// Passes on a cell's value for each of its units. Only a target may be missing.
#[inline]
fn values(grid: &Grid, row: usize, column: &Column, mut take: impl FnMut(Option<f64>)) -> Result<()> {
    let cell = grid.cell(row, column.index);
    let fault = |cause: String| {
        let mut error = grid.fault(row, column.index, cause);
        if !column.header.is_empty() {
            error.place += &format!(" ({})", column.title());
        }
        error
    };
    let read = |word: &str| match grid.value(word) {
        Some(value) => Ok(Some(value)),
        None if !is_missing(word) => Err(fault(not_a_number(word))),
        None if column.is_input() => {
            Err(fault("this input is missing; give it a value or remove the row".into()))
        }
        None => Ok(None),
    };
    match &column.coding {
        Coding::Numbers(1) => take(read(cell)?),
        _ if is_missing(cell) => read(cell).map(|_| (0..column.units()).for_each(|_| take(None)))?,
        Coding::Numbers(count) => {
            let found = cell.split_ascii_whitespace().count();
            if found != *count {
                return Err(fault(format!("expected {count} values, found {found}")));
            }
            cell.split_ascii_whitespace().try_for_each(|word| read(word).map(&mut take))?;
        }
        Coding::OneHot(labels, units) => {
            let on = units[cell];
            (0..labels.len()).for_each(|unit| take(Some(f64::from(unit == on))));
        }
    }
    Ok(())
}

fn flag(grid: &Grid, row: usize, column: usize) -> Result<bool> {
    match grid.cell(row, column) {
        "" => Ok(false),
        cell => match grid.value(cell) {
            Some(value @ (0.0 | 1.0)) => Ok(value == 1.0),
            _ => Err(grid.fault(row, column, "expected TRUE or FALSE")),
        },
    }
}

fn preview(grid: &Grid, outline: &Outline, columns: &[Column]) -> TablePreview {
    // A wide table's last columns, the usual targets, are named in the notes.
    let columns = &columns[..columns.len().min(PREVIEW_COLUMNS)];
    let short = |cell: &str| cell.chars().take(40).collect::<String>();
    let cells = |row: usize| columns.iter().map(|column| short(grid.cell(row, column.index))).collect();
    TablePreview {
        has_header: outline.header.is_some(),
        headers: columns.iter().map(|column| short(column.header)).collect(),
        uses: columns.iter().map(|column| column.used_as).collect(),
        rows: outline.body.clone().take(PREVIEW_ROWS).map(cells).collect(),
        row_count: outline.body.len(),
    }
}

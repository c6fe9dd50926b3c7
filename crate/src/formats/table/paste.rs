//! Cells pasted into the pattern editor, whose columns are the name, the inputs, then the targets.

use super::columns::unguarded;
use super::grid::Grid;
use super::outline::is_missing;
use crate::Result;
use crate::error::ensure;
use crate::formats::text::{Text, not_a_number};
use crate::formats::{Paste, Reading};
use crate::project::{Pattern, Splice, limits};

/// Lays the cells over the patterns from the given one on, adding rows as needed. Numbers pasted on the names
/// go to the inputs if they are as many as a pattern's values. A header is skipped.
pub fn splice(paste: &Paste, patterns: &[Pattern], (inputs, outputs): (usize, usize)) -> Result<Splice> {
    let text = Text::new("pasted cells", paste.text.as_str().into());
    // In one column of a spreadsheet, a comma or a space is part of the cell.
    let one_column = text.lines().all(|(_, line)| !line.contains(['\t', ';']))
        && match paste.column {
            0 => text.lines().all(|(_, line)| {
                line.split([',', ' ']).filter(|part| !part.is_empty()).count() < inputs + outputs
            }),
            _ => text.lines().all(|(_, line)| line.matches(',').count() < 2 && !line.trim().contains(' ')),
        };
    let grid = Grid::read(&text, one_column.then_some(b'\t'), &mut Reading::default())?;
    ensure!(grid.height() > 0, "pasted cells", "they are empty");
    ensure!(paste.row <= patterns.len(), "row", "there are only {} patterns", patterns.len());
    let is_number = |row: usize, column: usize| grid.value(grid.cell(row, column)).is_some();
    let last = grid.height() - 1;
    let only_names = paste.column == 0 && grid.width(0) == 1;
    let header = last > 0 && !only_names && grid.row(0).all(|cell| grid.value(cell).is_none() && cell != "?");
    let rows = usize::from(header)..grid.height();
    let width = grid.filled(0).max(grid.filled(rows.start));
    let nameless = paste.column == 0 && width <= inputs + outputs && width > 1 && is_number(rows.start, 0);
    let left = paste.column + usize::from(nameless);
    let room = (1 + inputs + outputs).saturating_sub(left);
    ensure!(width <= room, "pasted cells", "they have {width} columns, and there is room for {room}");
    limits::pattern_values("pasted cells", rows.len(), inputs + outputs)?;

    let blank = Pattern { input: vec![0.0; inputs], target: vec![Some(0.0); outputs], ..Pattern::default() };
    let mut insert = Vec::with_capacity(rows.len());
    for row in rows {
        if grid.width(row) < width || grid.filled(row) > width {
            return Err(grid.wrong_width(row, width));
        }
        let mut pattern = patterns.get(paste.row + insert.len()).unwrap_or(&blank).clone();
        for (column, cell) in grid.row(row).take(width).enumerate() {
            match (left + column, grid.value(cell)) {
                (0, _) => pattern.name = unguarded(cell).into(),
                (at, Some(value)) if at <= inputs => pattern.input[at - 1] = value,
                (at, value) if at > inputs && (value.is_some() || is_missing(cell)) => {
                    pattern.target[at - 1 - inputs] = value;
                }
                _ if is_missing(cell) => return Err(grid.fault(row, column, "an input needs a value")),
                _ => return Err(grid.fault(row, column, not_a_number(cell))),
            }
        }
        insert.push(pattern);
    }
    Ok(Splice { at: paste.row, remove: insert.len().min(patterns.len() - paste.row), insert })
}

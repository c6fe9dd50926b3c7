//! A table of weights, one a row, as the lab exports it.

use super::columns::unguarded;
use super::grid::Grid;
use crate::Result;
use crate::error::ensure;
use crate::formats::Reading;
use crate::formats::text::{Text, not_a_number};
use crate::project::{Matrix, WeightRef, WeightTable};

pub const HEADER: [&str; 5] = ["from", "sender", "to", "receiver", "weight"];

/// Where each of [`HEADER`] stands among these cells, if all do.
fn columns_in<'a>(cells: impl Iterator<Item = &'a str>) -> Option<[usize; 5]> {
    let cells: Vec<&str> = cells.take(100).collect();
    let found =
        HEADER.iter().filter_map(|title| cells.iter().position(|cell| cell.eq_ignore_ascii_case(title)));
    found.collect::<Vec<_>>().try_into().ok()
}

pub fn holds_weights(text: &Text) -> bool {
    let is_header = |line: &str| {
        columns_in(line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']))).is_some()
    };
    text.lines().take(20).any(|(_, line)| is_header(line))
}

/// The matrices that the table gives, each of which must be whole.
pub fn read(text: &Text, table: &WeightTable, reading: &mut Reading) -> Result<Vec<Matrix>> {
    let grid = Grid::read(text, None, reading)?;
    let header = (0..grid.height()).find_map(|row| Some((row, columns_in(grid.row(row))?)));
    let (header, [from, sender, to, receiver, value]) =
        header.ok_or_else(|| text.fault(1, "its header cannot be read"))?;
    let mut values = vec![f64::NAN; table.count()];
    for row in header + 1..grid.height() {
        if grid.filled(row) > grid.filled(header) {
            return Err(grid.wrong_width(row, grid.filled(header)));
        }
        let number = |column: usize| {
            let cell = grid.cell(row, column);
            grid.value(cell).ok_or_else(|| grid.fault(row, column, not_a_number(cell)))
        };
        let unit = |column: usize| match number(column)? {
            unit if unit >= 0.0 && unit.fract() == 0.0 => Ok(unit as usize),
            _ => Err(grid.fault(row, column, "expected a unit's number, from 0")),
        };
        let [from, to] = [from, to].map(|column| unguarded(grid.cell(row, column)).to_string());
        let weight = WeightRef { from, to, sender: unit(sender)?, receiver: unit(receiver)? };
        let index = table.index(&weight).map_err(|error| text.fault(grid.line(row), error.cause))?;
        if !std::mem::replace(&mut values[index], number(value)?).is_nan() {
            return Err(text.fault(grid.line(row), "an earlier row already gives this weight"));
        }
    }
    let (name, mut matrices) = (text.name, table.matrices(&values));
    matrices.retain(|matrix| matrix.weights.iter().flatten().any(|weight| !weight.is_nan()));
    ensure!(!matrices.is_empty(), "{name}", "it has no rows of weights");
    for Matrix { from, to, weights } in &matrices {
        let whole = weights.iter().flatten().all(|weight| !weight.is_nan());
        ensure!(whole, "{name}", "it gives only some of the weights from \"{from}\" to \"{to}\"");
    }
    Ok(matrices)
}

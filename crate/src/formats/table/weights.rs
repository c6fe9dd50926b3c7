//! A table of weights, one a row, as the lab exports it.

use super::columns::unguarded;
use super::grid::Grid;
use crate::Result;
use crate::error::ensure;
use crate::formats::Reading;
use crate::formats::text::{Text, not_a_number};
use crate::project::{Matrix, WeightRef, WeightTable};

pub const HEADER: [&str; 5] = ["from", "sender", "to", "receiver", "weight"];

fn is_header<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    cells.filter(|cell| !cell.is_empty()).take(HEADER.len() + 1).map(str::to_lowercase).eq(HEADER)
}

pub fn holds_weights(text: &Text) -> bool {
    text.lines().take(20).any(|(_, line)| is_header(line.split(|c: char| !c.is_alphabetic())))
}

/// The matrices that the table gives, each of which must be whole.
pub fn read(text: &Text, table: &WeightTable, reading: &mut Reading) -> Result<Vec<Matrix>> {
    let grid = Grid::read(text, None, reading)?;
    let header = (0..grid.height()).position(|row| is_header(grid.row(row))).unwrap_or(0);
    let mut values = vec![f64::NAN; table.count()];
    for row in header + 1..grid.height() {
        if grid.filled(row) != HEADER.len() {
            return Err(grid.wrong_width(row, HEADER.len()));
        }
        let number = |column: usize| {
            let cell = grid.cell(row, column);
            grid.value(cell).ok_or_else(|| grid.fault(row, column, not_a_number(cell)))
        };
        let unit = |column: usize| match number(column)? {
            unit if unit >= 0.0 && unit.fract() == 0.0 => Ok(unit as usize),
            _ => Err(grid.fault(row, column, "expected a unit's number, from 0")),
        };
        let [from, to] = [0, 2].map(|column| unguarded(grid.cell(row, column)).to_string());
        let weight = WeightRef { from, to, sender: unit(1)?, receiver: unit(3)? };
        let index = table.index(&weight).map_err(|error| text.fault(grid.line(row), error.cause))?;
        if !std::mem::replace(&mut values[index], number(4)?).is_nan() {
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

//! Splits text into rows of cells, whatever separates them.

use std::borrow::Cow;

use crate::formats::text::{Text, number, quoted};
use crate::formats::{Decimal, Reading};
use crate::project::limits;
use crate::{Error, Result};

/// Room for a name and an empty column beside every value.
const MOST_CELLS: u64 = 2 * limits::PATTERN_VALUES;
/// The separator is chosen from so many rows.
const SAMPLE: usize = 60;

/// The rows that are not empty.
pub struct Grid<'a> {
    pub name: &'a str,
    pub decimal: Decimal,
    separator: u8,
    /// Every cell's text, end to end.
    text: String,
    /// Where each cell begins in `text`, and where the last one ends.
    bounds: Vec<u32>,
    /// Each row's first cell and its line in the file, and where the last row ends.
    rows: Vec<(u32, u32)>,
}

fn reader(content: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(content.as_bytes())
}

/// The first of tab, semicolon and comma that splits most rows. A title above the table has none.
fn separator_of(content: &str) -> Option<u8> {
    let declared =
        content.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii_punctuation);
    let lines = || content.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE);
    let splits = |line: &str, separator: u8| {
        line.trim_end().split('"').step_by(2).any(|unquoted| unquoted.contains(char::from(separator)))
    };
    let count = |separator: u8| lines().filter(|line| splits(line, separator)).count();
    // Tabs that only line up the fields of a comma-separated table follow a comma.
    let padded = lines().any(|line| line.contains(",\t"));
    let counts = [b'\t', b';', b','].map(|s| (s, if s == b'\t' && padded { 0 } else { count(s) }));
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let found = counts.iter().find(|&&(_, count)| 2 * count > most && 4 * count >= lines().count());
    declared.or(found.map(|&(separator, _)| separator))
}

fn trimmed(cell: &str) -> &str {
    let plain = |byte: Option<&u8>| byte.is_none_or(|&byte| byte > b'"' && byte < 127);
    if plain(cell.as_bytes().first()) && plain(cell.as_bytes().last()) {
        return cell;
    }
    let blank = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200B}' | '\u{FEFF}');
    let inner = cell.trim_matches(blank);
    // After a space, the reader does not take quotes as such.
    let unquoted = inner.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(inner)
}

impl<'a> Grid<'a> {
    /// Reads cells between `separator`, or between whatever the text uses, spaces included.
    pub fn read(text: &Text<'a>, separator: Option<u8>, reading: &mut Reading) -> Result<Self> {
        let (content, separator) = match separator.or_else(|| separator_of(&text.content)) {
            Some(separator) => (Cow::Borrowed(&*text.content), separator),
            None => (spaces_as_tabs(&text.content).into(), b'\t'),
        };
        let cells = content.bytes().filter(|&byte| byte == separator || byte == b'\n').count();
        limits::at_most(text.name, cells as u64, MOST_CELLS, "cells")?;
        let mut grid = Self {
            name: text.name,
            decimal: Decimal::Point,
            separator,
            text: String::with_capacity(content.len()),
            bounds: Vec::with_capacity(cells + 2),
            rows: Vec::new(),
        };
        grid.bounds.push(0);
        let (mut reader, mut record) = (reader(&content, separator), csv::StringRecord::new());
        while reader.read_record(&mut record).map_err(|error| Error::new(text.name, error.to_string()))? {
            // A record's position is that of the empty lines before it.
            let (byte, line) =
                record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let line = line + content.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
            let all = record.as_slice();
            if all.contains('\n') && all.contains(char::from(separator)) && !grid.rows.is_empty() {
                return Err(text.fault(line, "a quote opens here and is not closed in this row"));
            }
            if all.starts_with("```") || (line == 1 && all.starts_with("sep=")) {
                continue;
            }
            let (first, begin) = (grid.bounds.len() - 1, grid.text.len());
            for cell in &record {
                grid.text.push_str(trimmed(cell));
                grid.bounds.push(grid.text.len() as u32);
            }
            if grid.text.len() == begin {
                grid.bounds.truncate(first + 1);
            } else {
                grid.rows.push((first as u32, line as u32));
            }
        }
        grid.rows.push((grid.bounds.len() as u32 - 1, 0));
        grid.decimal = reading.choices.decimal.map_or_else(|| grid.decimal_mark(reading), Ok)?;
        Ok(grid)
    }

    pub fn height(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn width(&self, row: usize) -> usize {
        (self.rows[row + 1].0 - self.rows[row].0) as usize
    }

    /// Empty past the row's end.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let at = self.rows[row].0 as usize + column;
        if column < self.width(row) {
            &self.text[self.bounds[at] as usize..self.bounds[at + 1] as usize]
        } else {
            ""
        }
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.width(row)).map(move |column| self.cell(row, column))
    }

    /// The row's width without its trailing empty cells.
    pub fn filled(&self, row: usize) -> usize {
        (0..self.width(row)).rfind(|&column| !self.cell(row, column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn line(&self, row: usize) -> usize {
        self.rows[row].1 as usize
    }

    pub fn fault(&self, row: usize, column: usize, cause: impl Into<String>) -> Error {
        Error::new(format!("{}, row {}, column {}", self.name, self.line(row), column + 1), cause)
    }

    pub fn wrong_width(&self, row: usize, expected: usize) -> Error {
        let cause = format!("expected {expected} values, found {}", self.filled(row));
        Error::new(format!("{}, line {}", self.name, self.line(row)), cause)
    }

    /// A number, or TRUE or FALSE.
    #[inline]
    pub fn value(&self, cell: &str) -> Option<f64> {
        let truth = || ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(cell));
        number(cell, self.decimal).or_else(|| truth().map(|truth| truth as f64))
    }

    /// Decided by the cells that can be read only one way. 1,250 alone could be either.
    fn decimal_mark(&self, reading: &mut Reading) -> Result<Decimal> {
        if self.separator != b';' && !self.text.contains(',') {
            return Ok(Decimal::Point);
        }
        let (mut points, mut commas, mut doubtful) = (0, 0, None);
        let cells = (0..self.height()).flat_map(|row| (0..self.width(row)).map(move |column| (row, column)));
        for (row, column) in cells {
            for word in self.cell(row, column).split(' ').filter(|word| word.contains(['.', ','])) {
                match (number(word, Decimal::Point), number(word, Decimal::Comma)) {
                    (Some(_), None) => points += 1,
                    (None, Some(_)) => commas += 1,
                    (Some(_), Some(_)) if word.contains(',') || self.separator == b';' => {
                        doubtful = doubtful.or(Some((row, column)));
                    }
                    _ => {}
                }
            }
            if points + commas > 1000 {
                break;
            }
        }
        if let Some((row, column)) = doubtful.filter(|_| points + commas == 0) {
            let cause =
                format!("{} may have a decimal point or a decimal comma", quoted(self.cell(row, column)));
            let answers = [("point", "Decimal points: 1,250.5"), ("comma", "Decimal commas: 1.250,5")];
            return Err(reading.ask(self.fault(row, column, cause), "decimal", &answers));
        }
        if commas > points {
            reading.note("Commas in numbers were read as decimal commas.");
        }
        Ok(if commas > points { Decimal::Comma } else { Decimal::Point })
    }
}

fn spaces_as_tabs(content: &str) -> String {
    let mut tabbed = String::with_capacity(content.len());
    for line in content.lines() {
        for (index, word) in line.split_ascii_whitespace().enumerate() {
            tabbed.extend([if index > 0 { "\t" } else { "" }, word]);
        }
        tabbed.push('\n');
    }
    tabbed
}

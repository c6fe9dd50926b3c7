//! Decides what each column is for, and how its cells become units.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use super::outline::{Content, Outline, is_missing};
use crate::error::ensure;
use crate::formats::text::{counted, listed, plain, quoted};
use crate::formats::{ColumnName, ColumnUse, Reading, Spellings, Widths};
use crate::{Error, Result};

const NAME_HEADERS: [&str; 8] = ["name", "names", "pattern", "id", "index", "#", "no.", "unnamed: 0"];
const MOST_CLASSES: usize = 1000;

pub struct Column<'a> {
    pub index: usize,
    pub header: &'a str,
    pub used_as: ColumnUse,
    pub coding: Coding<'a>,
}

pub enum Coding<'a> {
    /// So many numbers in each cell, between spaces.
    Numbers(usize),
    /// A unit for each label, and the unit of each spelling.
    OneHot(Vec<String>, BTreeMap<&'a str, usize>),
}

/// Takes off the apostrophe that keeps a spreadsheet from running text as a formula.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '\''])).unwrap_or(cell)
}

/// What a header such as "name", "target 2" or "input:A" says that its column is for.
fn declared(header: &str) -> Option<ColumnUse> {
    let header = header.to_lowercase();
    let stem = header.split(':').next().unwrap_or_default();
    match stem.trim_end_matches(|c: char| c.is_ascii_digit() || " _".contains(c)) {
        _ if NAME_HEADERS.contains(&header.as_str()) => Some(ColumnUse::Name),
        "input" | "inputs" => Some(ColumnUse::Input),
        "target" | "targets" | "output" | "outputs" => Some(ColumnUse::Target),
        "sequence start" => Some(ColumnUse::Start),
        "held out" => Some(ColumnUse::HeldOut),
        _ => None,
    }
}

impl Column<'_> {
    /// How it is named in a note.
    pub fn title(&self) -> String {
        if self.header.is_empty() { format!("column {}", self.index + 1) } else { quoted(self.header) }
    }

    pub fn is_target(&self) -> bool {
        matches!(self.used_as, ColumnUse::Target | ColumnUse::Classes)
    }

    pub fn is_input(&self) -> bool {
        self.used_as == ColumnUse::Input
    }

    pub fn units(&self) -> usize {
        match &self.coding {
            Coding::Numbers(count) => *count,
            Coding::OneHot(labels, _) => labels.len(),
        }
    }

    /// Empty for a unit that the file does not name.
    pub fn labels(&self) -> Vec<String> {
        let header = ["input:", "target:"].iter().find_map(|prefix| self.header.strip_prefix(prefix));
        let header = header.unwrap_or(unguarded(self.header));
        match &self.coding {
            Coding::Numbers(1) => vec![header.into()],
            Coding::Numbers(count) => vec![String::new(); *count],
            Coding::OneHot(labels, _) if self.is_target() || header.is_empty() => labels.clone(),
            Coding::OneHot(labels, _) => labels.iter().map(|label| format!("{header} {label}")).collect(),
        }
    }
}

/// Gives each column its use: as chosen, else as its header says, else by what it holds and where it stands.
pub fn assign<'a>(
    grid: &'a Grid,
    outline: &Outline,
    widths: Widths,
    reading: &mut Reading,
) -> Result<Vec<Column<'a>>> {
    let Outline { header, body, contents } = outline;
    let choices = &reading.choices;
    let header_of = |index: usize| header.map_or("", |row| grid.cell(row, index));
    let mut uses: Vec<Option<ColumnUse>> = choices.columns.clone();
    uses.resize(contents.len(), None);
    for wanted in &choices.targets {
        let (found, shown) = match wanted {
            ColumnName::Number(number) => {
                (number.checked_sub(1).filter(|&at| at < uses.len()), number.to_string())
            }
            ColumnName::Header(name) => {
                ((0..uses.len()).find(|&at| header_of(at).eq_ignore_ascii_case(name)), quoted(name))
            }
        };
        let missing = || Error::new("targets", format!("{} has no column {shown}", grid.name));
        uses[found.ok_or_else(missing)?].get_or_insert(ColumnUse::Target);
    }
    let is_target =
        |used_as: &Option<ColumnUse>| matches!(used_as, Some(ColumnUse::Target | ColumnUse::Classes));
    let targets_chosen = uses.iter().any(is_target);
    let different = |index: usize| {
        body.clone().take(1000).map(|row| grid.cell(row, index)).collect::<BTreeSet<_>>().len()
    };
    let rows = body.len().min(1000);
    let first = contents.iter().position(|&content| content != Content::Empty);
    let last = contents.iter().rposition(|&content| content != Content::Empty);
    let mut named = uses.contains(&Some(ColumnUse::Name));
    let headed_name = (0..uses.len())
        .any(|index| header_of(index).eq_ignore_ascii_case("name") && 2 * different(index) > rows);
    let mut notes = Vec::new();
    for (index, &content) in contents.iter().enumerate() {
        let words = content == Content::Words;
        let title = || {
            Column { index, header: header_of(index), used_as: ColumnUse::Skip, coding: Coding::Numbers(1) }
                .title()
        };
        uses[index] = uses[index].or_else(|| match declared(header_of(index)) {
            Some(ColumnUse::Target) if targets_chosen => None,
            Some(ColumnUse::Name) if words && Some(index) == last && 2 * different(index) <= rows => None,
            Some(ColumnUse::Name) if !named => Some(ColumnUse::Name),
            Some(used_as) if used_as != ColumnUse::Name => Some(used_as),
            // It would be the target, and to fall back on the column before it would be a guess.
            _ if !targets_chosen && Some(index) > last && !header_of(index).is_empty() => None,
            _ if content == Content::Empty => {
                notes.extend(
                    (!header_of(index).is_empty()).then(|| format!("Left out {}, which is empty.", title())),
                );
                Some(ColumnUse::Skip)
            }
            _ if !named && Some(index) == first && header.is_some() && header_of(index).is_empty() => {
                Some(ColumnUse::Name)
            }
            _ if !named && !headed_name && Some(index) == first && words && 2 * different(index) > rows => {
                Some(ColumnUse::Name)
            }
            said if said.is_some()
                || (words && rows > 20 && different(index) == rows && Some(index) != last) =>
            {
                notes.push(format!("Left out {}, which names or describes the rows.", title()));
                Some(ColumnUse::Skip)
            }
            _ => None,
        });
        named |= uses[index] == Some(ColumnUse::Name);
    }
    reading.notes.append(&mut notes);

    let column = |(index, used_as): (usize, &Option<ColumnUse>)| {
        let words = grid.cell(body.start, index).split_ascii_whitespace();
        let count = if words.clone().all(|word| word == "?" || grid.value(word).is_some()) {
            words.count()
        } else {
            1
        };
        let used_as = used_as.unwrap_or(ColumnUse::Input);
        Column { index, header: header_of(index), used_as, coding: Coding::Numbers(count.max(1)) }
    };
    let mut columns: Vec<Column> = uses.iter().enumerate().map(column).collect();
    if !uses.iter().any(is_target) {
        let open = || columns.iter().filter(|column| column.is_input());
        let rest = widths.0.map(|inputs| open().map(Column::units).sum::<usize>().saturating_sub(inputs));
        let mut wanted = widths.1.or(rest).unwrap_or(1).max(1);
        for column in columns.iter_mut().rev().filter(|column| uses[column.index].is_none()) {
            column.used_as = ColumnUse::Target;
            wanted = wanted.saturating_sub(column.units());
            if wanted == 0 || contents[column.index] == Content::Words {
                break;
            }
        }
    }
    Ok(columns)
}

/// Gives a column of words, or one chosen as classes, a unit for each, in alphabetical or numerical order.
pub fn code<'a>(
    grid: &'a Grid,
    outline: &Outline,
    column: &mut Column<'a>,
    reading: &mut Reading,
) -> Result<()> {
    let (index, title, name) = (column.index, column.title(), grid.name);
    ensure!(
        outline.contents[index] != Content::Empty,
        "{name}",
        "{title} has no values; fill it in or leave it out"
    );
    if outline.contents[index] != Content::Words && column.used_as != ColumnUse::Classes {
        let mut groups = grid.cell(outline.body.start, index).split(' ').skip(1);
        let in_threes =
            groups.all(|group| group.split(['.', ',']).next().is_some_and(|digits| digits.len() == 3));
        if column.units() > 1 && in_threes && declared(column.header).is_none() {
            let cause = "this may be one number or several; take out the spaces, or head the column \"input\" or \"target\"";
            return Err(grid.fault(outline.body.start, index, cause));
        }
        return Ok(());
    }
    let mut spellings: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for row in outline.body.clone().filter(|&row| !is_missing(grid.cell(row, index))) {
        spellings.entry(grid.cell(row, index)).or_insert((0, row)).0 += 1;
        ensure!(
            spellings.len() <= MOST_CLASSES,
            "{name}",
            "{title} has more than the limit of 1,000 classes; leave it out"
        );
    }
    let mut commonest: Vec<(&str, (usize, usize))> = spellings.into_iter().collect();
    commonest.sort_by_key(|&(_, (count, row))| (usize::MAX - count, row));

    let loosely =
        |label: &str| label.trim_end_matches('.').chars().map(plain).collect::<String>().to_lowercase();
    let (mut labels, mut label_of) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
    for (spelling, (_, row)) in commonest {
        if spelling.contains(char::is_control) {
            return Err(grid.fault(
                row,
                index,
                format!("{} has a line break or a control code in it", quoted(spelling)),
            ));
        }
        let text = unguarded(spelling);
        let mut label =
            reading.compose.filter(|_| !text.is_ascii()).map_or(text.into(), |compose| compose(text));
        let alike = labels.entry(loosely(&label)).or_default();
        match (alike.first().filter(|_| !alike.contains(&label)), reading.choices.spellings) {
            (Some(other), None) => {
                let cause = format!("{} is very like {} in other rows", quoted(&label), quoted(other));
                let answers = [("merge", "They are one class"), ("keep", "They are different classes")];
                return Err(reading.ask(grid.fault(row, index, cause), "spellings", &answers));
            }
            (Some(other), Some(Spellings::Merge)) => label.clone_from(other),
            _ if !alike.contains(&label) => alike.push(label.clone()),
            _ => {}
        }
        label_of.push((spelling, label));
    }
    let mut labels: Vec<String> = labels.into_values().flatten().collect();
    let size = |label: &String| grid.value(label).unwrap_or(f64::INFINITY);
    labels.sort_by(|a, b| size(a).total_cmp(&size(b)));
    let unit = |label: &String| labels.iter().position(|other| other == label).unwrap_or(0);
    let units = label_of.iter().map(|(spelling, label)| (*spelling, unit(label))).collect();
    let kind = if column.is_target() { "target" } else { "input" };
    let names: Vec<String> = labels.iter().map(|label| quoted(label)).collect();
    reading.note(format!(
        "The classes in {title} became {}: {}.",
        counted(labels.len(), kind),
        listed(&names)
    ));
    column.coding = Coding::OneHot(labels, units);
    Ok(())
}

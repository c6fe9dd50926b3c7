//! Patterns and weights as files that other programs read, and that [`super::import`] reads back.

use serde::Deserialize;
use tsify::Tsify;

use super::classic::{pat, wts};
use super::table::weights::HEADER;
use super::text::written;
use crate::project::{Project, Role};
use crate::{Error, Lab, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
pub enum Export {
    #[serde(rename = "patterns.csv")]
    PatternsCsv,
    #[serde(rename = "pat")]
    Pat,
    #[serde(rename = "weights.csv")]
    WeightsCsv,
    #[serde(rename = "wts")]
    Wts,
    #[serde(rename = "numpy")]
    Numpy,
}

impl Lab {
    pub fn export(&self, format: Export) -> Result<String> {
        let project = self.project();
        match format {
            Export::PatternsCsv => patterns_csv(&project),
            Export::Pat => pat::write(&project.patterns),
            Export::WeightsCsv => self.weights_csv(),
            Export::Wts => wts::write(&project.network, self.table(), &self.run().weights()),
            Export::Numpy => super::numpy::script(self),
        }
    }

    fn weights_csv(&self) -> Result<String> {
        let rows = self.run().weights().into_iter().enumerate().map(|(index, value)| {
            let weight = self.table().weight(index);
            let (sender, receiver) = (weight.sender.to_string(), weight.receiver.to_string());
            vec![guarded(&weight.from), sender, guarded(&weight.to), receiver, written(value)]
        });
        to_csv(HEADER.map(String::from).into(), rows)
    }
}

/// Someone's text as a cell. A spreadsheet would run one that begins like a formula.
fn guarded(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let text = text.trim();
    if text.starts_with(['=', '+', '-', '@', '\'']) { format!("'{text}") } else { text.into() }
}

/// With a byte-order mark, without which Excel does not take it for UTF-8.
fn to_csv(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{FEFF}"));
    let failure = |error: &dyn std::error::Error| Error::new("csv", error.to_string());
    std::iter::once(header)
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .map_err(|error| failure(&error))?;
    String::from_utf8(writer.into_inner().map_err(|error| failure(&error))?).map_err(|error| failure(&error))
}

fn patterns_csv(project: &Project) -> Result<String> {
    let sets = [(false, &project.patterns), (true, &project.test_patterns)];
    let patterns =
        || sets.iter().flat_map(|&(held_out, set)| set.iter().map(move |pattern| (held_out, pattern)));
    let flags = [
        ("sequence start", patterns().any(|(_, pattern)| pattern.start)),
        ("held out", !project.test_patterns.is_empty()),
    ];
    let mut header = vec!["name".to_string()];
    for (role, prefix) in [(Role::Input, "input:"), (Role::Output, "target:")] {
        for pool in project.network.pools_of(role) {
            header.extend((0..pool.size()).map(|unit| guarded(&format!("{prefix}{}", pool.unit_name(unit)))));
        }
    }
    header.extend(flags.iter().filter(|(_, needed)| *needed).map(|(title, _)| title.to_string()));
    let rows = patterns().map(|(held_out, pattern)| {
        let mut row = vec![guarded(&pattern.name)];
        row.extend(pattern.input.iter().map(|&value| written(value)));
        row.extend(pattern.target.iter().map(|target| target.map_or("?".into(), written)));
        let shown = [pattern.start, held_out].into_iter().zip(flags).filter(|(_, (_, needed))| *needed);
        row.extend(shown.map(|(flag, _)| u8::from(flag).to_string()));
        row
    });
    to_csv(header, rows)
}

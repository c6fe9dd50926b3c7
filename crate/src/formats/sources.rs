//! Tells what kind each dropped file is, and picks among several of a kind.

use super::classic::script;
use super::text::Text;
use super::{Reading, table};
use crate::error::ensure;
use crate::project::limits;
use crate::{Error, Result};

pub struct File<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Own,
    Net,
    Table,
    Pat,
    Lens,
    Wts,
    WeightTable,
    Script,
    Template,
}

pub type Source<'a> = (Kind, Text<'a>);

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn open<'a>(file: &File<'a>) -> Result<Source<'a>> {
    let name = base_name(file.name);
    ensure!(file.bytes.len() as u64 <= limits::FILE_BYTES, "{name}", "it is larger than the limit of 128 MB");
    let extension = name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    let matlab =
        "this is a MATLAB PDPTool file, which the lab does not read; build the network in the network editor";
    ensure!(
        !file.bytes.starts_with(b"MATLAB") && !["m", "mat", "wt"].contains(&&*extension),
        "{name}",
        "{matlab}"
    );
    let packed = file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"\xD0\xCF\x11\xE0");
    ensure!(
        !packed,
        "{name}",
        "the lab cannot read this kind of workbook or archive; save it as .xlsx or CSV"
    );
    // A screen layout is never read, and may be drawn in any DOS code page.
    let text = match &*extension {
        "tem" => Text::new(name, String::from_utf8_lossy(file.bytes)),
        _ => Text::decode(name, file.bytes)?,
    };
    ensure!(text.words().next().is_some(), "{name}", "it is empty");
    let assigns = || text.lines().any(|(_, line)| line.contains('=') && line.trim_end().ends_with(';'));
    let kind = match &*extension {
        "net" | "tem" | "wts" if assigns() => return Err(Error::new(name, matlab)),
        "net" => Kind::Net,
        "pat" => Kind::Pat,
        "ex" => Kind::Lens,
        "wts" => Kind::Wts,
        "str" => Kind::Script,
        "tem" => Kind::Template,
        "json" => Kind::Own,
        "" | "csv" | "tsv" | "tab" | "txt" | "dat" | "data" | "xlsx" => {
            if table::weights::holds_weights(&text) { Kind::WeightTable } else { Kind::Table }
        }
        _ => {
            return Err(Error::new(
                name,
                "the lab reads .csv, .tsv, .txt, .xlsx, .pat, .ex, .net, .wts, .str and .json",
            ));
        }
    };
    Ok((kind, text))
}

/// The one file among several that gives the script, the network, the patterns or the weights.
pub fn pick<'a>(
    what: &str,
    candidates: Vec<&'a Source<'a>>,
    (chosen, script): (Option<String>, Option<&Text>),
    reading: &mut Reading,
) -> Result<Option<&'a Source<'a>>> {
    let called = |name: &str| {
        candidates.iter().copied().find(|(_, text)| text.name.eq_ignore_ascii_case(base_name(name)))
    };
    let scripted = script.and_then(|script| Some((script.name, script::file_of(script, what)?)));
    let names: Vec<&str> = candidates.iter().map(|(_, text)| text.name).collect();
    let picked = match (&chosen, scripted.and_then(|(_, file)| called(file)), &candidates[..]) {
        (Some(name), ..) => {
            Some(called(name).ok_or_else(|| Error::new(what, format!("no such file is named \"{name}\"")))?)
        }
        (_, Some(source), _) | (.., &[source]) => Some(source),
        (.., []) => None,
        _ => {
            let answers: Vec<(&str, &str)> = names.iter().map(|&name| (name, name)).collect();
            return Err(reading.ask(
                Error::new(names.join(", "), format!("which of these gives the {what}?")),
                what,
                &answers,
            ));
        }
    };
    if let Some((script, file)) = scripted.filter(|(_, file)| called(file).is_none()) {
        let instead = picked.map_or(String::new(), |(_, text)| format!("; {} was used instead", text.name));
        reading.note(format!("{script} gets its {what} from {file}, which is not among the files{instead}."));
    }
    for name in names.iter().filter(|&&name| picked.is_some_and(|(_, text)| text.name != name)) {
        reading.note(format!("{name} was not used."));
    }
    Ok(picked)
}

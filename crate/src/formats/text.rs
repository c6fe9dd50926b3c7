//! What every reader shares: bytes as text, places in it, and numbers as people write them.

use std::borrow::Cow;

use super::Decimal;
use crate::project::limits;
use crate::{Error, Result};

/// A file as text, with its line ends as `\n`.
pub struct Text<'a> {
    pub name: &'a str,
    pub content: Cow<'a, str>,
}

impl<'a> Text<'a> {
    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let refusal = |line: usize| {
            let cause = "this is not UTF-8 text; save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")";
            Error::new(format!("{name}, line {line}"), cause)
        };
        let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16(&units).map(Cow::Owned).map_err(|_| refusal(1))
        };
        let content = match bytes {
            [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes)?,
            [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes)?,
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => Cow::Borrowed(
                str::from_utf8(rest)
                    .map_err(|error| refusal(rest[..error.valid_up_to()].split(|&b| b == b'\n').count()))?,
            ),
        };
        Ok(Self::new(name, content))
    }

    pub fn new(name: &'a str, mut content: Cow<'a, str>) -> Self {
        if content.contains('\r') {
            content = content.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        Self { name, content }
    }

    /// Each line with its number, but for the fences around code copied from a page. DOS ends a file with ^Z.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let lines = self.content.trim_end().trim_end_matches('\u{1a}').lines();
        (1..).zip(lines).filter(|(_, line)| !line.starts_with("```"))
    }

    /// Each word with the number of its line.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.lines().flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
    }

    pub fn fault(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::new(format!("{}, line {line}", self.name), cause)
    }

    /// A word that must be a number.
    pub fn number(&self, (line, word): (usize, &str)) -> Result<f64> {
        number(word, Decimal::Point)
            .filter(|_| !word.contains(','))
            .ok_or_else(|| self.fault(line, not_a_number(word)))
    }
}

/// Someone's text, in quotes and cut short, for a message.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(40).map(|c| if c.is_control() { '\u{FFFD}' } else { c }).collect();
    format!("\"{short}{}\"", if text.chars().nth(40).is_some() { "…" } else { "" })
}

pub fn not_a_number(text: &str) -> String {
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() => format!("{} is beyond the limit of ±1e30", quoted(text)),
        _ => format!("{} is not a number", quoted(text)),
    }
}

/// "1 row", "1,000 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", limits::grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The first few of a list, for a message.
pub fn listed(items: &[String]) -> String {
    let more = if items.len() > 6 { format!(" and {} more", items.len() - 6) } else { String::new() };
    items[..items.len().min(6)].join(", ") + &more
}

/// The ASCII character that a typographic or full-width one stands for.
pub fn plain(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        _ => c,
    }
}

/// A number within the lab's range. Thousands may be grouped, in threes.
#[inline]
pub fn number(text: &str, decimal: Decimal) -> Option<f64> {
    let quick = if decimal == Decimal::Point { text.parse().ok() } else { None };
    quick.or_else(|| respelled(text, decimal)).filter(|&value| limits::in_range(value))
}

fn respelled(text: &str, decimal: Decimal) -> Option<f64> {
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let text: String = text.chars().map(plain).collect();
    let (whole, fraction) = text.split_once(mark).map_or((&*text, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split([other, '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’']).collect();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups[0].trim_start_matches(['-', '+']);
    let in_threes = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && digits(group));
    let spelled = groups.concat() + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
    spelled.parse().ok().filter(|_| groups.len() == 1 || in_threes)
}

/// The shortest text that reads back as the same number.
pub fn written(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

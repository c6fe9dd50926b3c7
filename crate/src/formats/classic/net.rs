//! `.net`: how many units there are, and a letter for each weight and bias.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;

use super::matching;
use super::script::{OPTIONS, Settings};
use crate::error::ensure;
use crate::formats::Reading;
use crate::formats::text::{Text, quoted};
use crate::project::{Sign, limits};
use crate::{Error, Result};

/// A frozen zero, which by itself is no connection.
pub const DOT: u8 = b'.';
/// A dot for which a `.wts` file has a weight.
pub const FIXED: u8 = b'#';
/// A full matrix has as many dots again as weights, and blocks may replace each other.
const MOST_LETTERS: u64 = 4 * limits::WEIGHTS;

/// What a lower-case letter stands for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Constraint {
    pub value: f64,
    pub random: bool,
    pub sign: Option<Sign>,
    pub linked: bool,
}

/// One receiver's letters, for a run of senders.
#[derive(Debug, Clone, Default)]
pub struct Row {
    pub first: usize,
    pub letters: Vec<u8>,
    pub line: usize,
}

#[derive(Debug, Default)]
pub struct Net {
    pub inputs: usize,
    pub outputs: usize,
    /// One for each unit.
    pub rows: Vec<Row>,
    pub biases: Vec<u8>,
    pub constraints: BTreeMap<u8, Constraint>,
}

impl Row {
    pub fn senders(&self) -> Range<usize> {
        self.first..self.first + self.letters.len()
    }

    /// The senders that it really connects to.
    pub fn connected(&self) -> impl Iterator<Item = usize> {
        self.senders().zip(&self.letters).filter(|(_, letter)| **letter != DOT).map(|(sender, _)| sender)
    }

    pub fn letter(&self, sender: usize) -> u8 {
        sender.checked_sub(self.first).and_then(|at| self.letters.get(at)).copied().unwrap_or(DOT)
    }
}

type Word<'a> = (usize, &'a str);

struct Parser<'a> {
    text: &'a Text<'a>,
    words: Peekable<Box<dyn Iterator<Item = Word<'a>> + 'a>>,
    line: usize,
    letters: u64,
    net: Net,
}

pub fn read<'a>(text: &'a Text<'a>, settings: &mut Settings, reading: &mut Reading) -> Result<Net> {
    let words: Box<dyn Iterator<Item = Word>> = Box::new(text.words());
    let mut parser = Parser { text, words: words.peekable(), line: 1, letters: 0, net: Net::default() };
    for (letter, sign) in [(b'r', None), (b'p', Some(Sign::Positive)), (b'n', Some(Sign::Negative))] {
        parser.net.constraints.insert(letter, Constraint { random: true, sign, ..Constraint::default() });
    }
    while parser.words.peek().is_some() {
        let section = parser.word("a section")?;
        match (section.to_lowercase().as_str(), parser.net.rows.is_empty()) {
            ("definitions:", true) => parser.definitions(settings, reading)?,
            ("constraints:", _) => parser.constraints()?,
            ("network:", false) => parser.blocks(true)?,
            ("biases:", false) => parser.blocks(false)?,
            ("end", false) => {}
            (_, true) => return Err(parser.expected("definitions:", section)),
            _ => return Err(parser.expected("constraints:, network: or biases:", section)),
        }
    }
    let name = text.name;
    ensure!(!parser.net.rows.is_empty(), "{name}", "it has no definitions: section");
    ensure!(parser.net.rows.iter().any(|row| row.line > 0), "{name}", "it has no network: section");
    Ok(parser.net)
}

impl<'a> Parser<'a> {
    fn fault(&self, cause: String) -> Error {
        self.text.fault(self.line, cause)
    }

    fn expected(&self, what: &str, found: &str) -> Error {
        self.fault(format!("expected {what}, found {}", quoted(found)))
    }

    fn word(&mut self, what: &str) -> Result<&'a str> {
        let word;
        (self.line, word) =
            self.words.next().ok_or_else(|| self.fault(format!("expected {what}, but the file ends")))?;
        Ok(word)
    }

    fn count(&mut self, what: &str) -> Result<usize> {
        let word = self.word(what)?;
        let count = word.parse().map_err(|_| self.expected(what, word))?;
        limits::at_most("", count, limits::UNITS, "units").map_err(|error| self.fault(error.cause))?;
        Ok(count as usize)
    }

    /// Takes the `end` of a section, if it comes next.
    fn ends(&mut self) -> Result<bool> {
        match self.words.peek() {
            Some((_, word)) if !word.ends_with(':') => {
                Ok(self.words.next_if(|(_, w)| w.eq_ignore_ascii_case("end")).is_some())
            }
            _ => Err(self.fault("this section needs an \"end\" after it".into())),
        }
    }

    fn definitions(&mut self, settings: &mut Settings, reading: &mut Reading) -> Result<()> {
        let mut units = 0;
        while !self.ends()? {
            let name = self.word("a name")?.to_lowercase();
            match name.as_str() {
                "nunits" => units = self.count("a number of units")?,
                "ninputs" => self.net.inputs = self.count("a number of inputs")?,
                "noutputs" => self.net.outputs = self.count("a number of outputs")?,
                _ => {
                    let value = self.word("a value")?;
                    self.text.number((self.line, value))?;
                    if OPTIONS.contains(&name.as_str()) {
                        settings.set(self.text, &name, (self.line, value))?;
                    } else if reading.notes.len() < 20 {
                        reading.note(format!(
                            "Skipped the definition {} in {}.",
                            quoted(&name),
                            self.text.name
                        ));
                    }
                }
            }
        }
        let Net { inputs, outputs, .. } = self.net;
        if inputs == 0 || outputs == 0 || units < inputs + outputs {
            let cause = "definitions: needs ninputs and noutputs, and nunits no smaller than their sum";
            return Err(self.fault(cause.into()));
        }
        (self.net.rows, self.net.biases) = (vec![Row::default(); units], vec![DOT; units]);
        Ok(())
    }

    /// A line for each letter.
    fn constraints(&mut self) -> Result<()> {
        while !self.ends()? {
            let word = self.word("a letter")?;
            let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = word.as_bytes() else {
                return Err(self.expected("a letter", word));
            };
            let mut constraint = Constraint::default();
            while let Some((line, word)) =
                self.words.next_if(|&(line, word)| line == self.line && word != "end")
            {
                match matching(word, &["random", "positive", "negative", "linked"])[..] {
                    ["random"] => constraint.random = true,
                    ["positive"] => constraint.sign = Some(Sign::Positive),
                    ["negative"] => constraint.sign = Some(Sign::Negative),
                    ["linked"] => constraint.linked = true,
                    _ => {
                        let wanted = "a number, random, positive, negative or linked";
                        constraint.value =
                            self.text.number((line, word)).map_err(|_| self.expected(wanted, word))?;
                    }
                }
            }
            self.net.constraints.insert(letter.to_ascii_lowercase(), constraint);
        }
        Ok(())
    }

    /// A first unit and how many.
    fn units(&mut self, what: &str) -> Result<Range<usize>> {
        let first = self.count(&format!("the first {what}"))?;
        let (end, units) = (first + self.count(&format!("a number of {what}s"))?, self.net.rows.len());
        if end > units {
            return Err(self.fault(format!(
                "this block reaches unit {}, but the last is {}",
                end - 1,
                units - 1
            )));
        }
        Ok(first..end)
    }

    /// So many letters: copies of the block's own, or the next word.
    fn letters(&mut self, count: usize, fill: &str) -> Result<Vec<u8>> {
        let word = if fill.is_empty() && count > 0 { self.word("a row of letters")? } else { fill };
        let wanted = if fill.is_empty() { count } else { 1 };
        if word.len() != wanted || !word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == DOT) {
            return Err(self.expected(&format!("{wanted} letters or dots"), word));
        }
        Ok(word.bytes().cycle().take(count).collect())
    }

    /// The blocks of `network:`, or else of `biases:`.
    fn blocks(&mut self, weights: bool) -> Result<()> {
        let all = 0..self.net.rows.len();
        let mut first = true;
        while !self.ends()? {
            let head = self.words.next_if(|(_, word)| word.starts_with('%'));
            let (fill, receivers, senders) = match head {
                Some((line, head)) => {
                    self.line = line;
                    let receivers = self.units(if weights { "receiver" } else { "unit" })?;
                    (&head[1..], receivers, if weights { self.units("sender")? } else { 0..1 })
                }
                None if first => ("", all.clone(), if weights { all.clone() } else { 0..1 }),
                None => return self.word("").and_then(|word| Err(self.expected("% or end", word))),
            };
            first = false;
            self.letters += receivers.len() as u64 * senders.len().max(1) as u64;
            let too_many = "it has more than the limit of 2,000,000 weights";
            if self.letters > MOST_LETTERS {
                return Err(self.fault(too_many.into()));
            }
            if weights {
                for receiver in receivers {
                    let letters = self.letters(senders.len(), fill)?;
                    self.net.rows[receiver] = Row { first: senders.start, letters, line: self.line };
                }
            } else {
                let letters = self.letters(receivers.len(), fill)?;
                self.net.biases[receivers].copy_from_slice(&letters);
            }
        }
        Ok(())
    }
}

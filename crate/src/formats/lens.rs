//! Lens `.ex` files whose examples have one event each.

use std::ops::Range;

use super::text::{Text, counted, quoted};
use super::{Found, Reading, Widths};
use crate::Result;
use crate::error::ensure;
use crate::project::{Pattern, limits};

const SIDES: [&str; 2] = ["input", "target"];
const SEVERAL_EVENTS: &str = "examples with several events are not supported";
const SETTINGS: [&str; 9] = ["proc:", "freq:", "max:", "min:", "grace:", "defI:", "actI:", "defT:", "actT:"];

#[derive(Clone)]
enum Part {
    Dense(Vec<Option<f64>>),
    /// The units that are on; `None` is all of them.
    Sparse(Vec<Option<Range<usize>>>),
}

#[derive(Default)]
struct Example {
    line: usize,
    name: String,
    /// The inputs and the targets.
    parts: [Option<Part>; 2],
}

/// Words, `;`, keys with their colon, and names in quotes or braces, each with its line.
fn tokens<'a>(text: &'a Text) -> impl Iterator<Item = (usize, &'a str)> + Clone {
    text.lines().filter(|(_, line)| !line.trim_start().starts_with('#')).flat_map(|(number, mut rest)| {
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let closed_by = |end: char| rest[1..].find(end).map_or(rest.len(), |at| at + 2);
            let length = match rest.chars().next()? {
                ';' => 1,
                '"' => closed_by('"'),
                '{' => closed_by('}'),
                _ => match rest.find(|c: char| c.is_whitespace() || c == ';' || c == ':') {
                    Some(at) => at + usize::from(rest[at..].starts_with(':')),
                    None => rest.len(),
                },
            };
            let token;
            (token, rest) = rest.split_at(length);
            Some((number, token))
        })
    })
}

fn examples(text: &Text) -> Result<Vec<Example>> {
    let count = tokens(text).filter(|&(_, token)| token == ";").count();
    limits::pattern_values(text.name, count, 2)?;
    limits::at_most(text.name, (tokens(text).count() - count) as u64, 2 * limits::PATTERN_VALUES, "values")?;
    let mut tokens = tokens(text).peekable();
    tokens.next_if(|&(_, token)| token == ";");
    let (mut examples, mut example) = (Vec::new(), Example::default());
    while let Some((line, token)) = tokens.next() {
        if example.line == 0 {
            example.line = line;
        }
        let mut words =
            std::iter::from_fn(|| tokens.next_if(|(_, word)| *word != ";" && !word.ends_with(':')));
        let part = match token {
            ";" => {
                examples.push(std::mem::take(&mut example));
                continue;
            }
            "name:" => {
                let (_, name) =
                    words.next().ok_or_else(|| text.fault(line, "name: needs a name after it"))?;
                let inner = |open: char, close: char| name.strip_prefix(open)?.strip_suffix(close);
                example.name = inner('"', '"').or(inner('{', '}')).unwrap_or(name).into();
                continue;
            }
            "1" if example.parts.iter().all(Option::is_none) => continue,
            "I:" | "T:" | "B:" => {
                Part::Dense(words.map(|word| dense(text, word, token == "T:")).collect::<Result<_>>()?)
            }
            "i:" | "t:" | "b:" => Part::Sparse(words.map(|word| sparse(text, word)).collect::<Result<_>>()?),
            _ if SETTINGS.contains(&token) => {
                return Err(text.fault(line, format!("{token} is not supported; remove it")));
            }
            _ if token.starts_with('[') || token.parse::<u32>().is_ok() => {
                return Err(text.fault(line, SEVERAL_EVENTS));
            }
            _ => {
                return Err(text.fault(
                    line,
                    format!("expected name:, I:, T:, B:, i:, t:, b: or ;, found {}", quoted(token)),
                ));
            }
        };
        for (side, keys) in example.parts.iter_mut().zip([['I', 'i', 'B', 'b'], ['T', 't', 'B', 'b']]) {
            if token.starts_with(keys) && side.replace(part.clone()).is_some() {
                return Err(
                    text.fault(line, format!("{SEVERAL_EVENTS}; or is a ; missing before this {token}"))
                );
            }
        }
    }
    if example.line > 0 {
        Err(text.fault(example.line, "this example needs a ; at its end"))
    } else {
        Ok(examples)
    }
}

fn refuse_extras(text: &Text, (line, word): (usize, &str)) -> Result<()> {
    match word.chars().next() {
        Some('[') => Err(text.fault(line, SEVERAL_EVENTS)),
        Some('(' | '{') => Err(text.fault(
            line,
            format!("groups and values in brackets, as in {}, are not supported", quoted(word)),
        )),
        _ => Ok(()),
    }
}

fn dense(text: &Text, word: (usize, &str), is_target: bool) -> Result<Option<f64>> {
    refuse_extras(text, word)?;
    match word.1 {
        "-" if is_target => Ok(None),
        "-" => Err(text.fault(word.0, "an input cannot be missing")),
        _ => text.number(word).map(Some),
    }
}

fn sparse(text: &Text, (line, word): (usize, &str)) -> Result<Option<Range<usize>>> {
    refuse_extras(text, (line, word))?;
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    match (first.parse::<u64>(), last.parse::<u64>()) {
        _ if word == "*" => Ok(None),
        (Ok(first), Ok(last)) if first <= last => {
            limits::at_most("", last.saturating_add(1), limits::UNITS, "units")
                .map_err(|error| text.fault(line, error.cause))?;
            Ok(Some(first as usize..last as usize + 1))
        }
        _ => Err(text.fault(
            line,
            format!("expected a unit's number, a range such as 2-5, or *, found {}", quoted(word)),
        )),
    }
}

impl Example {
    fn values(&mut self, text: &Text, side: usize, width: usize) -> Result<Vec<Option<f64>>> {
        let (mut values, what) = (vec![Some(0.0); width], SIDES[side]);
        match self.parts[side].take() {
            Some(Part::Dense(given)) if given.len() == width => values = given,
            Some(Part::Dense(given)) => {
                return Err(text
                    .fault(self.line, format!("expected {}, found {}", counted(width, what), given.len())));
            }
            Some(Part::Sparse(ranges)) => {
                let mut ranges: Vec<Range<usize>> =
                    ranges.into_iter().map(|range| range.unwrap_or(0..width)).collect();
                ranges.sort_by_key(|range| range.start);
                let mut done = 0;
                for Range { start, end } in ranges {
                    if end > width {
                        return Err(text.fault(
                            self.line,
                            format!("there is no {what} {}; the last is {}", end - 1, width - 1),
                        ));
                    }
                    values[start.max(done)..end.max(done)].fill(Some(1.0));
                    done = done.max(end);
                }
            }
            None => {}
        }
        Ok(values)
    }
}

pub fn read(text: &Text, widths: Widths, reading: &mut Reading) -> Result<Found> {
    let (name, mut examples) = (text.name, examples(text)?);
    ensure!(!examples.is_empty(), "{name}", "it has no examples");
    let mut width = |side: usize, given: Option<usize>| {
        let (parts, what) =
            (|| examples.iter().filter_map(|example| example.parts[side].as_ref()), SIDES[side]);
        let dense =
            parts().find_map(|part| if let Part::Dense(values) = part { Some(values.len()) } else { None });
        let ranges = parts().flat_map(|part| if let Part::Sparse(ranges) = part { &ranges[..] } else { &[] });
        match (given.or(dense), ranges.flatten().map(|range| range.end).max()) {
            (Some(width @ 1..), _) => Ok(width),
            (None, Some(width)) => {
                reading.note(format!(
                    "The highest {what} in {name} is {}, so it was given {}.",
                    width - 1,
                    counted(width, what)
                ));
                Ok(width)
            }
            _ => {
                let problem = crate::Error::new(
                    name,
                    format!("it does not say how many {what}s there are; give the counts"),
                );
                Err(reading.ask(problem, "inputs", &[]))
            }
        }
    };
    let (inputs, outputs) = (width(0, widths.0)?, width(1, widths.1)?);
    limits::pattern_values(name, examples.len(), inputs + outputs)?;
    let pattern = |example: &mut Example| {
        let input = example.values(text, 0, inputs)?.into_iter().flatten().collect();
        Ok(Pattern {
            input,
            target: example.values(text, 1, outputs)?,
            name: std::mem::take(&mut example.name),
            start: false,
        })
    };
    Ok(Found { patterns: examples.iter_mut().map(pattern).collect::<Result<_>>()?, ..Found::default() })
}

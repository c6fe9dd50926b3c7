//! `.pat`: a name, the inputs, the targets, and again, between any white space.

use crate::error::ensure;
use crate::formats::text::{Text, counted, quoted, written};
use crate::formats::{Found, Reading, Widths};
use crate::project::{Pattern, limits};
use crate::{Error, Result};

fn value(text: &Text, (line, word): (usize, &str)) -> Result<f64> {
    match word {
        "+" => Ok(1.0),
        "-" | "−" => Ok(-1.0),
        "." => Ok(0.0),
        _ => text.number((line, word)),
    }
}

/// Lines of values without names would otherwise be read with some of the values as names.
fn check_names(text: &Text, width: usize) -> Result<()> {
    let lengths = text
        .lines()
        .map(|(line, words)| (line, words.split_whitespace().count()))
        .filter(|&(_, count)| count > 0);
    let fits = text.words().count().is_multiple_of(width + 1);
    match (lengths.clone().next(), lengths.clone().find(|&(_, count)| count != width)) {
        (Some((line, _)), None) => Err(text.fault(
            line,
            format!("each line has {width} values but no name; put a name before each pattern"),
        )),
        (Some((_, first)), Some((line, count))) if first == width && !fits => {
            Err(text.fault(line, format!("expected {width} values, found {count}")))
        }
        _ => Ok(()),
    }
}

pub fn read(text: &Text, widths: Widths, reading: &mut Reading) -> Result<Found> {
    let (Some(inputs), Some(outputs)) = widths else {
        let cause = "a .pat file does not say how many inputs and outputs a pattern has; give both, or add its .net file";
        return Err(reading.ask(Error::new(text.name, cause), "inputs", &[]));
    };
    let width = inputs + outputs;
    limits::pattern_values(text.name, text.words().count().div_ceil(width + 1), width)?;
    let is_value = |word: (usize, &str)| value(text, word).is_ok();
    if text.words().all(is_value) {
        check_names(text, width)?;
    }

    let (mut words, mut patterns) = (text.words(), Vec::<Pattern>::new());
    // While every name is a word that begins a line, a number in mid-line is one value too many.
    let (mut orderly, mut began, mut reached) = (true, 0, 0);
    while let Some((line, name)) = words.next() {
        let numeric = is_value((line, name));
        if orderly && numeric && line == reached {
            let found = width + 1 + words.take_while(|&word| word.0 == line && is_value(word)).count();
            return Err(text.fault(began, format!("expected {width} values, found {found}")));
        }
        (orderly, began) = (orderly && !numeric && line > reached, line);
        reached = line;
        let mut values = Vec::with_capacity(width);
        while values.len() < width {
            let short = |next: String| {
                text.fault(line, format!("expected {width} values, found {}{next}", values.len()))
            };
            let word = words.next().ok_or_else(|| short(String::new()))?;
            let next_name = word.0 > reached && word.1.starts_with(char::is_alphabetic);
            let fault = |error| if next_name { short(format!(" before {}", quoted(word.1))) } else { error };
            let value = value(text, word).map_err(fault)?;
            values.push(value);
            reached = word.0;
        }
        let target = values.drain(inputs..).map(Some).collect();
        patterns.push(Pattern { name: name.into(), input: values, target, start: false });
    }
    reading.note(format!(
        "Each pattern was read as a name, {} and {}.",
        counted(inputs, "input"),
        counted(outputs, "target")
    ));
    Ok(Found { patterns, ..Found::default() })
}

/// White space in a name becomes `_`.
pub fn write(patterns: &[Pattern]) -> Result<String> {
    let mut text = String::new();
    for Pattern { name, input, target, start } in patterns {
        ensure!(!start, "pat", "a .pat file cannot mark where sequences start; export CSV instead");
        ensure!(
            !target.contains(&None),
            "pat",
            "a .pat file cannot hold \"don't care\" by itself; export CSV instead"
        );
        let list = |values: &mut dyn Iterator<Item = &f64>| {
            values.map(|&value| written(value)).collect::<Vec<_>>().join(" ")
        };
        let name = name.replace(|c: char| c.is_whitespace() || c.is_control() || c == '`', "_");
        text += &format!("{name}  {}  {}\n", list(&mut input.iter()), list(&mut target.iter().flatten()));
    }
    Ok(text)
}

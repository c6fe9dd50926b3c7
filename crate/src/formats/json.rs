//! The lab's own files, and the line of a JSON text that an error is about.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reading;
use super::text::Text;
use crate::{Error, Lab, Project, Result};

/// A project document, a saved lab, or the workbench's file around one. Trained weights become the `start`.
pub fn read(text: &Text, reading: &mut Reading) -> Result<Project> {
    #[derive(Deserialize)]
    struct Work {
        lab: String,
    }
    if let Err(error) = serde_json::from_str::<IgnoredAny>(&text.content) {
        let cause = error.to_string();
        return Err(text.fault(error.line(), cause.split(" at line ").next().unwrap_or_default()));
    }
    let lab = match serde_json::from_str(&text.content) {
        Ok(Work { lab }) => Lab::load(&lab),
        Err(_) => Lab::load(&text.content).map_err(|error| at_line(&text.content, error)),
    };
    let lab = lab.map_err(|error| Error::new(format!("{}, {}", text.name, error.place), error.cause))?;
    let mut fresh = lab.clone();
    fresh.reset();
    if fresh.weights() == lab.weights() {
        return Ok(lab.project());
    }
    reading.note(format!(
        "The weights of {} at epoch {} became the starting weights.",
        text.name,
        lab.progress().epoch
    ));
    Ok(lab.draft())
}

/// Puts "line N" before the place of an error in this document.
pub fn at_line(json: &str, Error { place, cause }: Error) -> Error {
    let stated = cause
        .rsplit_once(" at line ")
        .and_then(|(cause, rest)| Some((cause, rest.split(' ').next()?.parse().ok()?)));
    let (cause, line) = stated.unwrap_or_else(|| (&cause, line_of(json, &place)));
    Error::new(format!("line {line}, {place}"), cause)
}

/// Where a path such as `network.pools[1].units` is written, or else the nearest value that holds it.
fn line_of(json: &str, wanted: &str) -> usize {
    // For each open bracket: the length of its path, and for a list the index of the present item.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    let (mut path, mut line, mut best, mut awaited) = (String::new(), 1, (0, 1), false);
    let mut characters = json.char_indices();
    while let Some((at, character)) = characters.next() {
        line += usize::from(character == '\n');
        if character.is_whitespace() {
            continue;
        }
        let mut end = at;
        while character == '"'
            && let Some((next, inner)) = characters.next()
        {
            end = next;
            match inner {
                '"' => break,
                '\\' => drop(characters.next()),
                _ => {}
            }
        }
        if let (true, Some((length, index))) = (std::mem::take(&mut awaited), open.last_mut()) {
            path.truncate(*length);
            match index {
                Some(index) => {
                    path += &format!("[{index}]");
                    *index += 1;
                }
                None => path
                    .extend([if *length > 0 { "." } else { "" }, json.get(at + 1..end).unwrap_or_default()]),
            }
            let holds = wanted
                .strip_prefix(&path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
            if holds && path.len() > best.0 {
                best = (path.len(), line);
            }
        }
        match character {
            '{' | '[' if open.len() < 128 => open.push((path.len(), (character == '[').then_some(0))),
            '}' | ']' => drop(open.pop()),
            _ => {}
        }
        awaited = matches!(character, '{' | '[' | ',');
    }
    best.1
}

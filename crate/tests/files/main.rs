//! Reading, writing and editing projects.

#[path = "../common/mod.rs"]
mod common;

mod classic;
mod editing;
mod learning;
mod properties;
mod tables;

use bp::formats::{File, Reading, import};
use bp::{Lab, Project};
use serde_json::{Value, json};

/// The project or the problem, and what the readers said.
fn read_into(
    present: Option<&Lab>,
    files: &[(&str, impl AsRef<[u8]>)],
    choices: Value,
) -> (Result<Project, String>, Reading) {
    let files: Vec<File> = files.iter().map(|(name, bytes)| File { name, bytes: bytes.as_ref() }).collect();
    let mut reading = Reading { choices: serde_json::from_value(choices).unwrap(), ..Reading::default() };
    let result = import(&files, present.map(Lab::draft), &mut reading);
    (result.map_err(|error| error.to_string()), reading)
}

fn read_with(files: &[(&str, impl AsRef<[u8]>)], choices: Value) -> Result<Project, String> {
    read_into(None, files, choices).0
}

fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Project, String> {
    read_with(&[(name, content)], json!({}))
}

/// The choice that the readers ask for.
fn question(files: &[(&str, &str)]) -> String {
    read_into(None, files, json!({})).1.question.expect("a question").key
}

fn fixture(name: &'static str) -> (&'static str, String) {
    let path = format!("{}/../tests/data/files/{name}", env!("CARGO_MANIFEST_DIR"));
    (name, std::fs::read_to_string(path).unwrap())
}

fn edit(lab: &Lab, edit: Value) -> Result<Lab, String> {
    lab.edited(serde_json::from_value(edit).unwrap()).map_err(|error| error.to_string())
}

fn preset(name: &str) -> Lab {
    Lab::new(bp::preset(name).unwrap()).unwrap()
}

/// "input 2, hidden 2, output 1"
fn pools(project: &Project) -> String {
    let sizes: Vec<String> =
        project.network.pools.iter().map(|p| format!("{} {}", p.name, p.units)).collect();
    sizes.join(", ")
}

#[track_caller]
fn refused<T>(result: Result<T, String>, wanted: &str) {
    let message = result.err().unwrap_or_else(|| panic!("accepted, where this was expected: {wanted}"));
    assert!(message.contains(wanted), "{message}\nlacks: {wanted}");
}

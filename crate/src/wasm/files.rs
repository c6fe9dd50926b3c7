//! Importing, exporting and editing projects.

use js_sys::JsString;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::to_js;
use super::lab::Lab;
use crate::Result;
use crate::bulk::{Float64Array, Uint8Array, Uint32Array};
use crate::engine::PatternSet;
use crate::error::{ensure, from_json};
use crate::formats::{File, ImportQuestion, Reading, TablePreview, import};
use crate::project::{Pattern, Project, Splice};

/// Patterns in flat arrays, which cross into JavaScript many times faster than objects or JSON.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackedPatterns {
    /// Every name, end to end.
    names: String,
    name_lengths: Uint32Array,
    inputs: Float64Array,
    /// NaN is "don't care".
    targets: Float64Array,
    starts: Uint8Array,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackedProject {
    /// The project without its patterns, as JSON.
    outline: String,
    patterns: PackedPatterns,
    test_patterns: PackedPatterns,
}

/// What came of reading some files: a project or a problem, and in either case what was understood.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct FileReading {
    packed: Option<PackedProject>,
    problem: Option<String>,
    question: Option<ImportQuestion>,
    notes: Vec<String>,
    table: Option<TablePreview>,
    /// Whether the files went into the present network; `null` if they bring their own.
    keeps_network: Option<bool>,
}

/// How a project differs from an earlier one, without the patterns that they share.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProjectChange {
    outline: Project,
    patterns: Splice,
    test_patterns: Splice,
}

fn pack(patterns: &[Pattern]) -> PackedPatterns {
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for pattern in patterns {
        inputs.extend_from_slice(&pattern.input);
        targets.extend(pattern.target.iter().map(|target| target.unwrap_or(f64::NAN)));
    }
    PackedPatterns {
        names: patterns.iter().map(|pattern| pattern.name.as_str()).collect(),
        name_lengths: patterns.iter().map(|pattern| pattern.name.encode_utf16().count() as u32).collect(),
        inputs: inputs.into(),
        targets: targets.into(),
        starts: patterns.iter().map(|pattern| u8::from(pattern.start)).collect(),
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

fn read(
    names: &str,
    contents: &[js_sys::Uint8Array],
    choices: &str,
    present: Option<Project>,
) -> Result<Ts<FileReading>> {
    let names: Vec<String> = from_json("files", names)?;
    ensure!(names.len() == contents.len(), "files", "each needs a name and bytes");
    let contents: Vec<Vec<u8>> = contents.iter().map(js_sys::Uint8Array::to_vec).collect();
    let files: Vec<File> = names.iter().zip(&contents).map(|(name, bytes)| File { name, bytes }).collect();
    let compose = |text: &str| JsString::from(text).normalize("NFC").into();
    let mut reading =
        Reading { choices: from_json("choices", choices)?, compose: Some(compose), ..Reading::default() };
    let result = import(&files, present, &mut reading);
    let Reading { question, notes, table, keeps_network, .. } = reading;
    let packed = result.as_ref().ok().map(|project| PackedProject {
        outline: to_json(&project.without_patterns()),
        patterns: pack(&project.patterns),
        test_patterns: pack(&project.test_patterns),
    });
    let problem = result.err().map(|error| error.to_string());
    to_js(&FileReading { packed, problem, question, notes, table, keeps_network })
}

#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(names: &str, contents: Vec<js_sys::Uint8Array>, choices: &str) -> Result<Ts<FileReading>> {
    read(names, &contents, choices, None)
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = readFiles)]
    pub fn read_files(
        &self,
        names: &str,
        contents: Vec<js_sys::Uint8Array>,
        choices: &str,
    ) -> Result<Ts<FileReading>> {
        read(names, &contents, choices, Some(self.0.draft()))
    }

    #[wasm_bindgen(js_name = exportAs)]
    pub fn export_as(&self, format: &str) -> Result<String> {
        self.0.export(from_json("format", format)?)
    }

    pub fn edited(&self, edit: &str) -> Result<Lab> {
        self.0.edited(from_json("edit", edit)?).map(Self)
    }

    /// A `ProjectChange` as JSON.
    #[wasm_bindgen(js_name = changeFrom)]
    pub fn change_from(&self, earlier: &Lab) -> String {
        let splice = |set: PatternSet| Splice::between(earlier.0.patterns(set), self.0.patterns(set));
        to_json(&ProjectChange {
            outline: self.0.project().without_patterns(),
            patterns: splice(PatternSet::Train),
            test_patterns: splice(PatternSet::Test),
        })
    }
}

//! Joins the files that were dropped together into one project.

use std::sync::Arc;

use super::classic::script::{self, Settings};
use super::classic::{net, pat, pools, wts};
use super::sources::{File, Kind, Source, open, pick};
use super::text::{counted, written};
use super::{Found, Reading, Widths, json, lens, table};
use crate::error::ensure;
use crate::project::{Activation, Batch, Measure, Project, Role, limits, name_patterns};
use crate::{Error, Result};

fn read_patterns((kind, text): &Source, widths: Widths, reading: &mut Reading) -> Result<Found> {
    match kind {
        Kind::Pat => pat::read(text, widths, reading),
        Kind::Lens => lens::read(text, widths, reading),
        _ => table::read(text, widths, reading),
    }
}

/// A runnable project from some files. Those that bring no network may go into the `present` project's.
pub fn import(files: &[File], present: Option<Project>, reading: &mut Reading) -> Result<Project> {
    let choices = reading.choices.clone();
    ensure!(!files.is_empty(), "files", "there are none");
    for (key, count) in [("inputs", choices.inputs), ("outputs", choices.outputs)] {
        ensure!(count != Some(0), "{key}", "must be 1 or more");
        limits::at_most(key, count.unwrap_or(1).into(), limits::UNITS, "units")?;
    }
    let sources = files.iter().map(open).collect::<Result<Vec<_>>>()?;
    let of = |kinds: &[Kind]| sources.iter().filter(|(kind, _)| kinds.contains(kind)).collect::<Vec<_>>();
    for (_, template) in of(&[Kind::Template]) {
        reading.note(format!("{} is only a screen layout, and the lab lays itself out.", template.name));
    }
    let script = pick("script", of(&[Kind::Script]), (choices.script, None), reading)?.map(|(_, text)| text);
    let network = pick("network", of(&[Kind::Net, Kind::Own]), (choices.network, script), reading)?;
    let weights = pick("weights", of(&[Kind::Wts, Kind::WeightTable]), (choices.weights, script), reading)?;
    let mut sets = of(&[Kind::Table, Kind::Pat, Kind::Lens]);
    let is_test = |(_, text): &&Source| text.name.to_lowercase().contains("test");
    let tests = sets
        .iter()
        .position(is_test)
        .filter(|_| sets.len() == 2 && !sets.iter().all(is_test))
        .map(|at| sets.remove(at));
    let patterns = pick("patterns", sets, (choices.patterns, script), reading)?;

    let needs_network =
        weights.is_some() || patterns.is_none_or(|(kind, _)| *kind == Kind::Pat && choices.inputs.is_none());
    if network.is_none() && present.is_some() {
        reading.keeps_network = Some(choices.keep_network.unwrap_or(needs_network));
    }
    let (mut settings, mut net, mut base) =
        (Settings::default(), None, present.filter(|_| reading.keeps_network == Some(true)));
    match network {
        Some((Kind::Net, text)) => net = Some((text, net::read(text, &mut settings, reading)?)),
        Some((_, text)) => base = Some(json::read(text, reading)?),
        None => {}
    }
    let known = net
        .as_ref()
        .map(|(_, net)| (net.inputs, net.outputs))
        .or(base.as_ref().map(|base| base.network.widths()));
    let given = (choices.inputs.map(|count| count as usize), choices.outputs.map(|count| count as usize));
    let widths = known.map_or(given, |(inputs, outputs)| (Some(inputs), Some(outputs)));
    let found = patterns.map(|source| read_sets(source, tests, widths, reading)).transpose()?;

    if let Some(script) = script {
        settings.options = base.as_ref().map_or(settings.options, |base| base.options);
        script::run(script, &mut settings, reading)?;
    }
    let for_net = weights.filter(|(kind, _)| *kind == Kind::Wts && net.is_some()).map(|(_, text)| text);
    let is_new = base.is_none();
    let mut project = match (net, base, found) {
        (Some(net), _, found) => pools::project(net, found.unwrap_or_default(), for_net, settings, reading)?,
        (_, Some(base), None) => base,
        (_, Some(base), Some(found)) => with_patterns(base, found, reading),
        (_, None, Some(found)) if weights.is_none() => propose(found, reading)?,
        _ => {
            let name = weights.unwrap_or(&sources[0]).1.name;
            let wanted = script
                .and_then(|script| script::file_of(script, "network"))
                .unwrap_or("a .net file or a project");
            return Err(Error::new(name, format!("it needs a network; add {wanted}")));
        }
    };
    if let Some(script) = script {
        project.options = settings.options;
        for pool in Arc::make_mut(&mut project.network).pools.iter_mut().filter(|p| p.role == Role::Context) {
            pool.mu = settings.mu.or(pool.mu);
        }
        let rest = if is_new { "the 1988 program's defaults" } else { "the present ones" };
        reading.note(format!("The options are those that {} sets, and otherwise {rest}.", script.name));
    }
    if is_new {
        let name = network.or(patterns).unwrap_or(&sources[0]).1.name;
        project.title = name.rsplit_once('.').map_or(name, |(stem, _)| stem).into();
    }
    finish(project, weights, for_net.is_some(), reading)
}

/// The training patterns, and the held-out ones from the same file or from a second.
fn read_sets(
    source: &Source,
    tests: Option<&Source>,
    widths: Widths,
    reading: &mut Reading,
) -> Result<Found> {
    let (name, mut found) = (source.1.name, read_patterns(source, widths, reading)?);
    let first = found.patterns.first().or(found.held_out.first());
    let first = first.ok_or_else(|| Error::new(name, "it has no patterns"))?;
    let widths = (Some(first.input.len()), Some(first.target.len()));
    reading.notes.insert(
        0,
        format!("Read {} from {name}.", counted(found.patterns.len() + found.held_out.len(), "pattern")),
    );
    if let Some(tests) = tests {
        let (notes, other) = (reading.notes.len(), tests.1.name);
        let more = read_patterns(tests, widths, reading)?;
        let unnamed = |found: &Found| found.labels.iter().flatten().all(String::is_empty);
        let alike = more.labels == found.labels || unnamed(&more) || unnamed(&found);
        ensure!(alike, "{other}", "its columns or classes differ from those of {name}");
        reading.notes.truncate(notes);
        reading.note(format!("The patterns of {other} are held out for testing."));
        found.held_out.extend(more.patterns.into_iter().chain(more.held_out));
    }
    name_patterns(&mut found.patterns);
    name_patterns(&mut found.held_out);
    Ok(found)
}

fn with_patterns(base: Project, found: Found, reading: &mut Reading) -> Project {
    let follows = base.follows_proposal();
    let mut project =
        Project { patterns: Arc::new(found.patterns), test_patterns: Arc::new(found.held_out), ..base };
    if follows {
        project.options = project.proposed_options();
    }
    project.settle_error_measure();
    reading.note("They replace the patterns of the network, which stays as it is.");
    project
}

fn propose(found: Found, reading: &mut Reading) -> Result<Project> {
    let first = found.patterns.first().ok_or_else(|| Error::new("patterns", "all of them are held out"))?;
    let mut project = Project::proposed("", (first.input.len(), first.target.len()), found.patterns);
    project.test_patterns = Arc::new(found.held_out);
    let network = Arc::make_mut(&mut project.network);
    for (role, labels) in [Role::Input, Role::Output].into_iter().zip(found.labels) {
        for pool in
            network.pools.iter_mut().filter(|pool| pool.role == role && labels.iter().any(|l| !l.is_empty()))
        {
            let label = |(unit, label): (usize, &String)| {
                if label.is_empty() { pool.unit_name(unit) } else { label.clone() }
            };
            pool.labels = labels.iter().enumerate().map(label).collect();
        }
    }
    let sizes: Vec<String> =
        network.pools.iter().filter(|p| p.role != Role::Context).map(|p| p.units.to_string()).collect();
    let options = project.options;
    let measure = if options.error == Measure::Cee { "cross-entropy" } else { "squared error" };
    let batch = match options.batch {
        Batch::Epoch => "once an epoch".into(),
        Batch::Patterns(count) => format!("every {count} patterns, in shuffled order"),
    };
    let (sizes, lrate) = (sizes.join("-"), written(options.lrate));
    reading.note(format!(
        "Proposed a {sizes} network that learns by {measure}, with lrate {lrate}, updating {batch}."
    ));
    if network.units_of(Role::Context) > 0 {
        reading.note("The patterns come in sequences, so it has a context pool that copies the hidden pool.");
    }
    if network.pools.iter().any(|pool| pool.activation() == Activation::Linear) {
        reading.note("Some targets lie outside 0 to 1, so the outputs are linear. If they are codes for classes, say so for their column.");
    }
    if network.projections.iter().any(|projection| projection.lrate.is_some()) {
        reading.note(
            "The targets are large, so the weights into the hidden pool have a smaller rate of their own.",
        );
    }
    Ok(project)
}

/// Applies the caller's choices and the weights, and checks the whole.
fn finish(
    mut project: Project,
    weights: Option<&Source>,
    loaded: bool,
    reading: &mut Reading,
) -> Result<Project> {
    if let Some(share) = reading.choices.hold_out.filter(|&share| share != 0.0) {
        project.hold_out(share)?;
        reading.note(format!("Held out {} for testing.", counted(project.test_patterns.len(), "pattern")));
    }
    if let Some(scale) = reading.choices.scale {
        project.set_scaling(scale);
    }
    if project.network.pools.iter().any(|pool| pool.scale) {
        reading.note(
            "The inputs are scaled to mean 0 and spread 1 as they enter; the patterns keep their own values.",
        );
    }
    let table = project.validate()?;
    if let Some((kind, text)) = weights {
        if *kind == Kind::WeightTable {
            let given = table::weights::read(text, &table, reading)?;
            given.iter().for_each(|matrix| project.forget_weights(&matrix.from, &matrix.to));
            Arc::make_mut(&mut project.start).extend(given);
        } else if !loaded {
            project.start = Arc::new(wts::read(text, &project.network, &table)?);
        }
        reading.note(format!("The starting weights are those of {}.", text.name));
    }
    if project.patterns.is_empty() {
        reading.note("There are no patterns yet, so it cannot train.");
    }
    Ok(project)
}

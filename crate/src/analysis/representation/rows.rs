//! Sorts patterns into few enough rows to read. The rows depend on the project alone, never on the weights.

use serde::Serialize;
use tsify::Tsify;

use super::classes::Classes;
use super::sample::{Sample, spread};
use crate::bulk::Uint32Array;
use crate::project::{Network, Pattern, Role};

pub const MOST_ROWS: usize = 64;
const SAMPLED_ROWS: usize = 24;

/// What a row stands for. The first of these that gives few enough rows is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    /// A pattern, with any others that differ only in inputs that never reach the pool.
    Pattern,
    /// The mean of the patterns that share a name.
    Name,
    /// The mean of a class, where there are three or more.
    Class,
    /// One of a few patterns spread through the set.
    Sample,
}

#[derive(Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct PatternRow {
    pub name: String,
    pub patterns: Uint32Array,
    /// The class that all its patterns share, if any.
    pub class: Option<usize>,
}

/// Lists of places in the sample.
type Groups = Vec<Vec<usize>>;

pub fn group(network: &Network, pool: usize, sample: &Sample, classes: &Classes) -> (Grouping, Groups) {
    let heard = heard_inputs(network, pool);
    let alike = |a: &Pattern, b: &Pattern| {
        heard.as_ref().is_some_and(|heard| heard.iter().all(|&(input, _)| a.input[input] == b.input[input]))
    };
    if let Some(groups) = gather(sample, &alike) {
        return (Grouping::Pattern, groups);
    }
    if let Some(groups) = gather(sample, &|a, b| a.name == b.name).filter(|groups| groups.len() > 2) {
        return (Grouping::Name, groups);
    }
    let mut groups = vec![Vec::new(); classes.names.len()];
    for at in 0..sample.len() {
        if let Some(class) = classes.of_pattern(&sample[at]) {
            groups[class].push(at);
        }
    }
    groups.retain(|members| !members.is_empty());
    if (3..=MOST_ROWS).contains(&groups.len()) {
        return (Grouping::Class, groups);
    }
    (Grouping::Sample, spread(sample.len(), SAMPLED_ROWS).map(|at| vec![at]).collect())
}

pub fn describe(
    network: &Network,
    pool: usize,
    sample: &Sample,
    classes: &Classes,
    grouping: Grouping,
    groups: &Groups,
) -> Vec<PatternRow> {
    let heard = heard_inputs(network, pool).unwrap_or_default();
    let row = |members: &Vec<usize>| {
        let first = &sample[members[0]];
        let class = classes.of_pattern(first);
        let class = class.filter(|_| members.iter().all(|&at| classes.of_pattern(&sample[at]) == class));
        let mut lit = heard.iter().filter(|(input, _)| first.input[*input] != 0.0);
        let name = match (grouping, class, lit.next(), lit.next()) {
            (Grouping::Class, Some(class), ..) => &classes.names[class],
            // "pine isa" and "pine has" are both just "pine" to a pool that only hears the item.
            (Grouping::Pattern, _, Some((_, Some(label))), None)
                if members.len() > 1 && heard.len() < first.input.len() =>
            {
                label
            }
            _ => &first.name,
        };
        PatternRow {
            name: name.clone(),
            patterns: members.iter().map(|&at| sample.picks[at]).collect(),
            class,
        }
    };
    groups.iter().map(row).collect()
}

/// `None` if there are too many groups.
fn gather(sample: &Sample, alike: &dyn Fn(&Pattern, &Pattern) -> bool) -> Option<Groups> {
    let mut groups = Groups::new();
    for at in 0..sample.len() {
        match groups.iter().position(|members| alike(&sample[members[0]], &sample[at])) {
            Some(group) => groups[group].push(at),
            None if groups.len() < MOST_ROWS => groups.push(vec![at]),
            None => return None,
        }
    }
    Some(groups)
}

/// The inputs that reach a pool, with their labels. `None` if a context does, since then the past matters too.
fn heard_inputs(network: &Network, pool: usize) -> Option<Vec<(usize, Option<&String>)>> {
    let mut reaching = vec![&network.pools[pool].name];
    for sender in network.pools[..pool].iter().rev() {
        if network.projections.iter().any(|p| p.from == sender.name && reaching.contains(&&p.to)) {
            (sender.role != Role::Context).then(|| reaching.push(&sender.name))?;
        }
    }
    let (mut heard, mut first) = (Vec::new(), 0);
    for pool in network.pools_of(Role::Input) {
        if reaching.contains(&&pool.name) {
            heard.extend((0..pool.size()).map(|unit| (first + unit, pool.labels.get(unit))));
        }
        first += pool.size();
    }
    Some(heard)
}

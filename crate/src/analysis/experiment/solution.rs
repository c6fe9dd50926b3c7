//! Reads a network for a binary problem as logic: what each unit computes, in terms of those that feed it.

use serde::Serialize;
use tsify::Tsify;

use super::logic::{Expr, Literal, MOST_ROWS, Table, simplest, table_of};
use crate::bulk::Float64Array;
use crate::engine::kernels::Solo;
use crate::engine::probe::Probe;
use crate::engine::trial::values_of;
use crate::engine::{Lab, PatternSet};
use crate::project::{Activation, Pool, Role};

const MOST_INPUTS: usize = 16;
const MOST_UNITS: usize = 32;
/// A longer expression explains nothing.
const MOST_MENTIONS: usize = 32;
/// An activation counts as off or on within this distance of 0 or 1.
const CRISP: f64 = 0.4;
/// A unit that is always on, or always off, stays this close to 1 or 0.
const STEADY: f64 = 0.2;
/// A pattern is learned when every output is within this distance of its target.
const LEARNED: f64 = 0.25;

/// Whether a unit has a name, or why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Named,
    /// In some pattern it is neither on nor off.
    Graded,
    /// It is always on or off, but the named units that feed it do not account for which.
    Unexplained,
    /// Its expression is too long to read.
    Intricate,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct UnitLogic {
    pub pool: String,
    pub unit: usize,
    pub reading: Reading,
    /// Such as `A OR B` for a hidden unit, or `[A OR B] AND NOT [A AND B]` for an output.
    pub logic: Option<String>,
    /// Its activation in each training pattern.
    pub act: Float64Array,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Solution {
    /// The whole network as one expression, if it has one output and that has a name.
    pub logic: Option<String>,
    /// What the expressions call the inputs.
    pub inputs: Vec<String>,
    pub hidden: Vec<UnitLogic>,
    pub outputs: Vec<UnitLogic>,
    /// The patterns in which an output is more than 0.25 from its target.
    pub unlearned: Vec<usize>,
}

/// One unit of the network.
pub(super) struct Place<'a> {
    pub pool: &'a Pool,
    unit: usize,
    /// Its column in the patterns' inputs or targets.
    column: usize,
    /// Each sending unit, and the weight from it.
    senders: Vec<(usize, usize)>,
}

/// A binary problem, ready to read any weights for its network.
pub struct Reader<'a> {
    pub(super) lab: &'a Lab,
    pub(super) names: Vec<String>,
    /// The inputs, then the units that compute.
    pub(super) places: Vec<Place<'a>>,
    pub(super) rows: usize,
}

/// The activations of every unit, at `[place * rows + pattern]`.
pub struct Activity(Vec<f64>);

impl Lab {
    /// `None` unless the problem is binary, and small enough to be described as logic.
    pub fn solution(&self) -> Option<Solution> {
        let (reader, weights) = (Reader::new(self)?, self.run().weights());
        let activity = reader.activity(&weights);
        let (mut hidden, mut outputs) = (Vec::new(), Vec::new());
        let readings = reader.read(&weights, &activity);
        for (at, (place, reading)) in reader.places.iter().zip(readings).enumerate().skip(reader.names.len())
        {
            let list = if place.pool.role == Role::Hidden { &mut hidden } else { &mut outputs };
            list.push(UnitLogic {
                pool: place.pool.name.clone(),
                unit: place.unit,
                logic: reading.as_ref().ok().map(|literal| literal.expr.written(&reader.names)),
                reading: reading.err().unwrap_or(Reading::Named),
                act: reader.acts(&activity, at).to_vec().into(),
            });
        }
        let logic = if let [only] = &outputs[..] { only.logic.clone() } else { None };
        Some(Solution {
            logic,
            hidden,
            outputs,
            unlearned: reader.unlearned(&activity),
            inputs: reader.names,
        })
    }
}

impl<'a> Reader<'a> {
    pub fn new(lab: &'a Lab) -> Option<Self> {
        let (network, patterns) = (&*lab.run().model().network, lab.patterns(PatternSet::Train));
        let is_bit = |&value: &f64| value == 0.0 || value == 1.0;
        let fits = (1..=MOST_ROWS).contains(&patterns.len())
            && network.units_of(Role::Context) == 0
            && network.units_of(Role::Input) <= MOST_INPUTS
            && network.units_of(Role::Hidden) + network.units_of(Role::Output) <= MOST_UNITS
            && patterns.iter().all(|p| p.input.iter().all(is_bit) && p.target.iter().flatten().all(is_bit));
        if !fits {
            return None;
        }
        let (mut names, mut places) = (Vec::new(), Vec::<Place>::new());
        for pool in &network.pools {
            for unit in 0..pool.size() {
                let column = places.iter().filter(|earlier| earlier.pool.role == pool.role).count();
                let weight_from = |sender: &Place| {
                    let blocks = &lab.table().blocks;
                    let block = blocks.iter().find(|b| b.from == sender.pool.name && b.to == pool.name)?;
                    Some(block.index(unit, sender.unit))
                };
                let senders =
                    (0..places.len()).filter_map(|at| Some((at, weight_from(&places[at])?))).collect();
                places.push(Place { pool, unit, column, senders });
                if pool.role == Role::Input {
                    let letter = || char::from(b'A' + column as u8).to_string();
                    names.push(pool.labels.get(unit).cloned().unwrap_or_else(letter));
                }
            }
        }
        Some(Self { lab, names, places, rows: patterns.len() })
    }

    pub fn activity(&self, weights: &[f64]) -> Activity {
        let (model, examples) = (self.lab.run().model(), self.lab.examples(PatternSet::Train));
        let mut acts = vec![0.0; self.places.len() * self.rows];
        let mut probe = Probe::new(model, examples, 0..self.rows, self.lab.options());
        probe.sweep(&model.pack(weights), false, &mut |seen| {
            let mut at = seen.pattern;
            for layer in &model.layers[1..] {
                for act in values_of::<Solo>(&seen.trials.act, layer.span, seen.trial, 0) {
                    acts[at] = act;
                    at += self.rows;
                }
            }
        });
        Activity(acts)
    }

    fn acts<'b>(&self, activity: &'b Activity, place: usize) -> &'b [f64] {
        &activity.0[place * self.rows..][..self.rows]
    }

    /// `None` where the pattern does not care.
    fn target(&self, place: &Place, row: usize) -> Option<f64> {
        self.lab.patterns(PatternSet::Train)[row].target[place.column]
    }

    pub fn unlearned(&self, activity: &Activity) -> Vec<usize> {
        let misses = |at: usize, row: usize| {
            let (place, act) = (&self.places[at], self.acts(activity, at)[row]);
            place.pool.role == Role::Output
                && self
                    .target(place, row)
                    .is_some_and(|target| !(0.0..=LEARNED).contains(&(target - act).abs()))
        };
        (0..self.rows).filter(|&row| (0..self.places.len()).any(|at| misses(at, row))).collect()
    }

    /// The rows in which a unit is on and those in which it is off, or `None` if it is graded.
    fn cut(&self, place: &Place, acts: &[f64]) -> Option<(Table, Table)> {
        let is_output = place.pool.role == Role::Output;
        let is_bipolar = !is_output && place.pool.activation() == Activation::Tanh;
        let level = |row: usize| if is_bipolar { (acts[row] + 1.0) / 2.0 } else { acts[row] };
        let cared = table_of(self.rows, &|row| !is_output || self.target(place, row).is_some());
        let near =
            |bit: f64, reach: f64| cared & table_of(self.rows, &|row| (level(row) - bit).abs() <= reach);
        let (on, off) = (near(1.0, CRISP), near(0.0, CRISP));
        let is_steady = || near(1.0, STEADY) | near(0.0, STEADY) == cared;
        (on | off == cared && ((on != 0 && off != 0) || is_steady())).then_some((on, off))
    }

    pub(super) fn read(&self, weights: &[f64], activity: &Activity) -> Vec<Result<Literal, Reading>> {
        let mut readings = Vec::with_capacity(self.places.len());
        for (at, place) in self.places.iter().enumerate() {
            let cut = self.cut(place, self.acts(activity, at)).ok_or(Reading::Graded);
            readings.push(cut.and_then(|(on, off)| {
                let expr = match place.pool.role {
                    Role::Input => Expr::Input(at),
                    _ => simplest(on, off, &self.literals(place, weights, &readings))
                        .ok_or(Reading::Unexplained)?,
                };
                if expr.size() > MOST_MENTIONS {
                    Err(Reading::Intricate)
                } else {
                    Ok(Literal { expr, table: on })
                }
            }));
        }
        readings
    }

    /// What a unit's expression may mention, in order of preference. Where it combines other units, the
    /// weights decide: the strongest come first, and a negative weight means NOT.
    fn literals(
        &self,
        place: &Place,
        weights: &[f64],
        readings: &[Result<Literal, Reading>],
    ) -> Vec<Literal> {
        let by_table_alone = place.pool.activation() == Activation::Softmax
            || place.senders.iter().all(|&(sender, _)| sender < self.names.len());
        let (mut literals, mut strengths) = (Vec::new(), Vec::<f64>::new());
        for negated in [false, true] {
            for &(sender, weight) in &place.senders {
                let Ok(Literal { expr, table }) = &readings[sender] else { continue };
                if !by_table_alone && negated != (weights[weight] < 0.0) {
                    continue;
                }
                let expr =
                    if sender < self.names.len() { expr.clone() } else { Expr::Unit(Box::new(expr.clone())) };
                let (expr, table) = if negated { (expr.negated(), !table) } else { (expr, *table) };
                let strength = if by_table_alone { 0.0 } else { weights[weight].abs() };
                let rank = strengths.partition_point(|&stronger| stronger >= strength);
                strengths.insert(rank, strength);
                literals.insert(rank, Literal { expr, table });
            }
        }
        literals
    }
}

//! Problems that no amount of training can solve.

use super::{Finding, MOST_LISTED, UnitRef};
use crate::engine::{Lab, PatternSet};
use crate::project::{Activation, Role};

/// The test of separability gives up, and claims nothing, after this many operations.
const MOST_WORK: usize = 1 << 26;
const TOLERANCE: f64 = 1e-9;

impl Lab {
    /// Patterns with one input and different targets, if their least possible error fails the criterion.
    pub(super) fn contradiction(&self, criterion: f64) -> Option<Finding> {
        // With a context, the same input may rightly lead to different outputs.
        self.run().model().contexts.is_empty().then_some(())?;
        let patterns = self.patterns(PatternSet::Train);
        let mut order: Vec<usize> = (0..patterns.len()).collect();
        order.sort_unstable_by(|&a, &b| {
            patterns[a].input.partial_cmp(&patterns[b].input).unwrap_or(a.cmp(&b)).then(a.cmp(&b))
        });
        let (mut floor, mut worst) = (0.0, (0.0, &order[..0]));
        for same in
            order.chunk_by(|&a, &b| patterns[a].input == patterns[b].input).filter(|same| same.len() > 1)
        {
            // The best that an output can do is the mean of its targets.
            let spread = |unit: usize| {
                let targets = || same.iter().filter_map(|&pattern| patterns[pattern].target[unit]);
                let mean = targets().sum::<f64>() / targets().count() as f64;
                targets().map(|target| (target - mean) * (target - mean)).sum::<f64>()
            };
            let least: f64 = (0..patterns[0].target.len()).map(spread).sum();
            floor += least;
            if least > worst.0 {
                worst = (least, same);
            }
        }
        let differs = |pattern: &&usize| patterns[**pattern].target != patterns[worst.1[0]].target;
        let listed = worst.1.iter().take(1).chain(worst.1.iter().filter(differs)).take(MOST_LISTED);
        (floor >= criterion).then(|| Finding::Contradiction { patterns: listed.copied().collect(), floor })
    }

    /// An output with two classes of target that no line separates, in a network that is in effect one layer.
    pub(super) fn inseparable(&self) -> Option<Finding> {
        let network = &self.run().model().network;
        let senders = network.projections.iter().filter_map(|projection| network.pool(&projection.from));
        let mut bending =
            senders.filter(|pool| pool.role != Role::Input && pool.activation() != Activation::Linear);
        bending.next().is_none().then_some(())?;

        let patterns = self.patterns(PatternSet::Train);
        let outputs =
            network.pools_of(Role::Output).flat_map(|pool| (0..pool.size()).map(move |unit| (pool, unit)));
        let mut work = MOST_WORK;
        outputs.enumerate().filter(|(_, (pool, _))| pool.activation() != Activation::Softmax).find_map(
            |(column, (pool, unit))| {
                let cared = patterns
                    .iter()
                    .enumerate()
                    .filter_map(|(index, pattern)| Some((index, pattern.target[column]?)));
                let (indices, targets): (Vec<usize>, Vec<f64>) = cared.unzip();
                let other = *targets.iter().find(|&&target| target != targets[0])?;
                targets.iter().all(|&target| target == targets[0] || target == other).then_some(())?;
                let points: Vec<_> = indices
                    .iter()
                    .zip(&targets)
                    .map(|(&at, &target)| (&patterns[at].input[..], target == other))
                    .collect();
                let witnesses = overlap(&points, &mut work)?;
                let output = UnitRef { pool: pool.name.clone(), unit };
                Some(Finding::Inseparable {
                    output,
                    patterns: witnesses.iter().take(MOST_LISTED).map(|&at| indices[at]).collect(),
                })
            },
        )
    }
}

/// Points of both classes whose convex hulls meet, which proves that no line separates the classes.
///
/// It looks for mixing proportions λ ≥ 0, summing to 1 within each class, with Σ ±λx = 0: the first phase
/// of the simplex method.
fn overlap(points: &[(&[f64], bool)], work: &mut usize) -> Option<Vec<usize>> {
    let (count, width) = (points.len(), points[0].0.len());
    let cost = (width + 3).checked_mul(count + 1)?;
    *work = work.checked_sub(cost.checked_mul(8)?)?;
    let coordinate = |axis: usize| {
        let offset = |point: &[f64]| point[axis] - points[0].0[axis];
        let scale = points.iter().fold(f64::MIN_POSITIVE, |most, (point, _)| most.max(offset(point).abs()));
        points
            .iter()
            .map(|(point, class)| if *class { offset(point) } else { -offset(point) } / scale)
            .chain([0.0])
            .collect()
    };
    let membership = |wanted: bool| {
        points.iter().map(|(_, class)| f64::from(u8::from(*class == wanted))).chain([1.0]).collect()
    };
    // A row per equation, with its right-hand side last; then their sum, which is what is still unmet.
    let mut rows: Vec<Vec<f64>> = (0..width).map(coordinate).chain([true, false].map(membership)).collect();
    let mut unmet: Vec<f64> = (0..=count).map(|column| rows.iter().map(|row| row[column]).sum()).collect();
    let mut basis = vec![None; rows.len()];
    while unmet[count] > TOLERANCE {
        *work = work.checked_sub(cost)?;
        let entering = (0..count)
            .filter(|&column| unmet[column] > TOLERANCE)
            .max_by(|&a, &b| unmet[a].total_cmp(&unmet[b]))?;
        let ratio = |row: usize| rows[row][count] / rows[row][entering];
        let leaving = (0..rows.len())
            .filter(|&row| rows[row][entering] > TOLERANCE)
            .min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
        let pivot: Vec<f64> = rows[leaving].iter().map(|value| value / rows[leaving][entering]).collect();
        for row in rows.iter_mut().chain([&mut unmet]) {
            let factor = row[entering];
            crate::analysis::principal::add_scaled(row, &pivot, -factor);
        }
        (rows[leaving], basis[leaving]) = (pivot, Some(entering));
    }
    let used = |column: usize| {
        basis.iter().zip(&rows).any(|(basic, row)| *basic == Some(column) && row[count] > TOLERANCE)
    };
    Some((0..count).filter(|&column| used(column)).collect())
}

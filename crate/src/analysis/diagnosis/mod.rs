//! Why a run falls short of its criterion, from evidence.
//!
//! A curve alone cannot tell XOR's normal plateau from a trap. So a copy of the lab trains on, and a run that
//! would reach the criterion, or is still making headway, gets no finding.

mod course;
mod problem;
mod units;

use serde::Serialize;
use tsify::Tsify;

use super::cascade::UnitRef;
use super::largest;
use crate::Result;
use crate::engine::{Lab, PatternSet};
use course::Course;

/// Where a project has no ecrit, a pattern with a smaller pss counts as learned.
const LEARNED_PSS: f64 = 0.01;
/// How many patterns or units a finding lists.
const MOST_LISTED: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Finding {
    /// The numbers pass 1e30 after `epoch`, or if that is `null` grow to `tss` and beyond.
    Divergence { epoch: Option<u64>, tss: f64 },
    /// The weights keep bouncing while tss stays between `low` and `high`.
    Oscillation { low: f64, high: f64 },
    /// `count` units have a slope of at most `slope` where it matters.
    Saturation { units: Vec<UnitRef>, count: usize, slope: f64 },
    /// These hidden units of one pool give the same activation for every pattern.
    Twins { units: Vec<UnitRef> },
    /// These patterns have the same input and different targets. All such sets keep tss above `floor`.
    Contradiction { patterns: Vec<usize>, floor: f64 },
    /// No straight boundary splits these patterns as this output needs, and the network can draw no other.
    Inseparable { output: UnitRef, patterns: Vec<usize> },
    /// Nothing else stands out, and tss is still `tss` at `epoch`. `solved` of `tried` new starts do better.
    Plateau { epoch: u64, tss: f64, solved: usize, tried: usize },
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Failure {
    pub pattern: usize,
    pub pss: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub findings: Vec<Finding>,
    /// The worst of the patterns that hold more than their share of the criterion.
    pub failing: Vec<Failure>,
    pub failing_count: usize,
}

impl Lab {
    pub fn diagnose(&self) -> Result<Diagnosis> {
        self.check_pattern(PatternSet::Train, 0)?;
        let test = self.outputs(PatternSet::Train);
        let (patterns, ecrit) = (test.pss.len() as f64, self.options().ecrit);
        let criterion = if ecrit > 0.0 { ecrit } else { LEARNED_PSS * patterns };
        let passes = |pss: f64| pss < criterion / patterns;
        let worst = largest(&test.pss, MOST_LISTED)
            .into_iter()
            .map(|pattern| Failure { pattern, pss: test.pss[pattern] });
        Ok(Diagnosis {
            findings: self.findings(criterion)?,
            failing: worst.filter(|failure| !passes(failure.pss)).collect(),
            failing_count: test.pss.iter().filter(|&&pss| !passes(pss)).count(),
        })
    }

    fn findings(&self, criterion: f64) -> Result<Vec<Finding>> {
        let (ahead, course) = self.look_ahead(criterion)?;
        let mut findings = Vec::new();
        match &course {
            Course::Solves => return Ok(findings),
            Course::Troubled(finding @ Finding::Divergence { .. }) => return Ok(vec![finding.clone()]),
            _ => findings.extend(self.contradiction(criterion).or_else(|| self.inseparable())),
        }
        if course == Course::Improves || !findings.is_empty() {
            return Ok(findings);
        }
        // Each must be so now, and still be so later.
        findings.extend(self.twins().filter(|_| ahead.twins().is_some()));
        findings.extend(self.saturation().filter(|_| ahead.saturation().is_some()));
        match course {
            Course::Troubled(finding) => findings.insert(0, finding),
            _ if findings.is_empty() => findings.push(ahead.plateau(criterion)?),
            _ => {}
        }
        Ok(findings)
    }
}

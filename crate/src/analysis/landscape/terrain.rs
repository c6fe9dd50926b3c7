//! The error at any point of a plane, measured by the engine.

use std::ops::Range;
use std::sync::Arc;

use super::Point;
use super::columns::measure_rows;
use super::plane::Plane;
use super::request::{Grid, LandscapeRequest};
use crate::engine::PatternSet;
use crate::engine::kernels::{Crowd, Lanes, numbers, numbers_mut};
use crate::engine::model::Model;
use crate::engine::probe::Probe;
use crate::error::ensure;
use crate::project::{Measure, Options, PerWeight};
use crate::{Error, Lab, Result};

/// Slopes are central differences over this distance, times the size of the coordinate if that is above 1.
const NUDGE: f64 = 1e-5;

pub struct Terrain<'a> {
    pub lab: &'a Lab,
    pub request: &'a LandscapeRequest,
    pub plane: Plane,
    pub options: Options,
    pub measure: Measure,
    crowd: Option<Model<Crowd>>,
}

type Measurer<'a> = Box<dyn FnMut(&[Point], &mut Vec<f64>) + 'a>;

/// Measures one surface.
pub struct Gauge<'a>(Measurer<'a>);

impl Gauge<'_> {
    pub fn errors(&mut self, points: &[Point]) -> Vec<f64> {
        let mut errors = Vec::with_capacity(points.len());
        self.0(points, &mut errors);
        errors
    }

    pub fn error(&mut self, point: Point) -> f64 {
        self.errors(&[point])[0]
    }

    /// ∂error/∂x and ∂error/∂y.
    pub fn gradient(&mut self, [x, y]: Point) -> Point {
        let [dx, dy] = [x, y].map(|value| NUDGE * value.abs().max(1.0));
        let errors = self.errors(&[[x + dx, y], [x - dx, y], [x, y + dy], [x, y - dy]]);
        [(errors[0] - errors[1]) / (2.0 * dx), (errors[2] - errors[3]) / (2.0 * dy)]
    }

    pub fn whole(&mut self, grid: &Grid) -> Vec<f64> {
        self.tile(grid, 0..grid.size * grid.size)
    }

    fn tile(&mut self, grid: &Grid, tile: Range<usize>) -> Vec<f64> {
        let (mut errors, mut points) = (Vec::with_capacity(tile.len()), Vec::with_capacity(grid.size));
        while errors.len() < tile.len() {
            let next = tile.start + errors.len();
            let (xs, y) = (&grid.xs[next % grid.size..], grid.ys[next / grid.size]);
            points.clear();
            points.extend(xs.iter().take(tile.end - next).map(|&x| [x, y]));
            self.0(&points, &mut errors);
        }
        errors
    }
}

impl<'a> Terrain<'a> {
    pub fn new(lab: &'a Lab, request: &'a LandscapeRequest) -> Result<Self> {
        let options = request.options.unwrap_or(*lab.options());
        if request.options.is_some() {
            lab.project().check_options(&options)?;
        }
        let measure = request.measure.unwrap_or(Measure::Sse);
        ensure!(
            measure == Measure::Sse || lab.examples(PatternSet::Train).has_tce,
            "measure",
            "tce needs logistic or softmax outputs, and targets from 0 to 1"
        );
        request.pattern.map_or(Ok(()), |pattern| lab.check_pattern(PatternSet::Train, pattern))?;
        Ok(Self {
            plane: Plane::new(lab, request)?,
            crowd: lab.crowd_model(),
            lab,
            request,
            options,
            measure,
        })
    }

    /// The surface that was asked for.
    pub fn gauge(&self) -> Gauge<'_> {
        self.gauge_of(self.request.pattern)
    }

    pub fn patterns(&self, pattern: Option<usize>) -> Range<usize> {
        pattern.map_or(0..self.lab.run().patterns(), |pattern| pattern..pattern + 1)
    }

    /// The surface that was asked for, over part of a grid.
    fn tile(&self, grid: &Grid, tile: Range<usize>) -> Vec<f64> {
        let by_columns = tile.len() >= 4 * grid.size && self.penalty(1).is_none();
        let Some(model) = self.crowd.as_ref().filter(|model| by_columns && model.contexts.is_empty()) else {
            return self.gauge().tile(grid, tile);
        };
        let mut errors =
            measure_rows(self, model, grid, tile.start / grid.size..tile.end.div_ceil(grid.size));
        errors.drain(..tile.start % grid.size);
        errors.truncate(tile.len());
        errors
    }

    /// The surface of one pattern, or of all.
    pub fn gauge_of(&self, pattern: Option<usize>) -> Gauge<'_> {
        let patterns = self.patterns(pattern);
        let penalty = self.penalty(patterns.len());
        let mut measure = match &self.crowd {
            Some(model) => self.measurer(model, patterns),
            None => self.measurer(self.lab.run().model(), patterns),
        };
        let Some(penalty) = penalty else { return Gauge(measure) };
        Gauge(Box::new(move |points, errors| {
            let done = errors.len();
            measure(points, errors);
            for (error, &point) in errors[done..].iter_mut().zip(points) {
                let weights = self.plane.weights(point);
                *error += weights.iter().zip(&penalty).map(|(w, factor)| factor * w * w).sum::<f64>();
            }
        }))
    }

    fn measurer<'b, L: Lanes>(&'b self, model: &'b Model<L>, patterns: Range<usize>) -> Measurer<'b> {
        let mut probe = Probe::new(model, self.lab.examples(PatternSet::Train), patterns, &self.options);
        let mut weights = model.pack(&self.plane.origin);
        Box::new(move |points, errors| {
            for points in points.chunks(L::NETWORKS) {
                for moving in &self.plane.moving {
                    let slots = &mut numbers_mut(&mut weights)[model.slot(moving.weight)..];
                    slots.iter_mut().zip(points).for_each(|(slot, &point)| *slot = moving.at(point));
                }
                let totals = probe.total(&weights, self.measure);
                errors.extend(numbers(&totals)[..points.len()].iter().copied());
            }
        })
    }

    /// Each weight's factor in Σ factor · w², shared out over the patterns. An epoch moves a weight by
    /// lrate · wed − updates · wdecay · w, and wed is −½ ∂tss/∂w or −∂tce/∂w.
    fn penalty(&self, shown: usize) -> Option<Vec<f64>> {
        let (Options { wdecay, lrate, batch, .. }, run) = (self.options, self.lab.run());
        let (table, patterns) = (self.lab.table(), run.patterns());
        if !self.request.decay || wdecay == 0.0 || patterns == 0 || run.model().is_perceptron {
            return None;
        }
        let updates = patterns.div_ceil(batch.size(patterns)) as f64;
        let half = if self.measure == Measure::Cee { 0.5 } else { 1.0 };
        let strength = half * updates * wdecay * shown as f64 / patterns as f64;
        let mut factors = vec![0.0; table.count()];
        for (projection, block) in run.model().network.projections.iter().zip(&table.blocks) {
            let lrate = projection.lrate.unwrap_or(lrate);
            for weight in block.range() {
                if lrate > 0.0 && !table.frozen[weight] && table.group[weight] as usize == weight {
                    factors[weight] = strength / lrate;
                }
            }
        }
        Some(factors)
    }

    /// A lab at epoch 0 with the weights of a point, in which only the axes learn if it is `confined`.
    pub fn lab_at(&self, point: Point, confined: bool) -> Result<Lab> {
        let (mut project, table) = (self.lab.project(), self.lab.table());
        project.options = self.options;
        project.start = Arc::new(table.matrices(&self.plane.weights(point)));
        if confined {
            if self.request.x.direction.is_some() || self.request.y.direction.is_some() {
                return Err(Error::new("confined", "needs a weight for each axis, and not a direction"));
            }
            let mut frozen = vec![true; table.count()];
            self.plane.moving.iter().for_each(|moving| frozen[moving.weight] = table.frozen[moving.weight]);
            let projections = &mut Arc::make_mut(&mut project.network).projections;
            for (projection, block) in projections.iter_mut().zip(&table.blocks) {
                let rows = frozen[block.range()].chunks(block.senders);
                let rows = rows.map(|row| row.iter().copied().map(Some).collect());
                projection.frozen = Some(PerWeight::Each(rows.collect()));
            }
        }
        Lab::new(project)
    }

    /// Whether training from a point stays in the plane, so that it descends this very surface.
    pub fn holds_paths(&self) -> bool {
        let table = self.lab.table();
        let free = |&weight: &usize| !table.frozen[weight];
        let by_weights = self.request.x.direction.is_none() && self.request.y.direction.is_none();
        let in_plane = self.plane.moving.iter().map(|moving| moving.weight).filter(free).count();
        let all = (0..table.count()).filter(free).count();
        self.request.confined || (in_plane == all && (by_weights || all == 2))
    }
}

impl Lab {
    /// The error at `[row * size + column]`. Row 0 is `y.min`, and both ends of each axis are included.
    pub fn surface(&self, request: &LandscapeRequest) -> Result<Vec<f64>> {
        let grid = request.grid()?;
        let tile = request.tile(&grid)?;
        Ok(Terrain::new(self, request)?.tile(&grid, tile))
    }
}

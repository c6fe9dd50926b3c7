//! Going on from one project to an edited one, with the weights that the edit did not touch.

use std::sync::Arc;

use super::Lab;
use crate::Result;
use crate::project::Project;

impl Lab {
    /// The project, with the present weights as its `start`.
    pub fn draft(&self) -> Project {
        Project { start: Arc::new(self.weights()), ..self.project() }
    }

    /// A lab at epoch 0 for an edited draft. Its `start` may no longer fit: what does is kept, and the seed
    /// decides the rest.
    pub fn revised(draft: Project) -> Result<Self> {
        let mut lab = Self::new(Project { start: Arc::default(), ..draft.clone() })?;
        let mut start = Vec::new();
        for drawn in lab.weights() {
            let Some(kept) = draft.start.iter().find(|m| m.from == drawn.from && m.to == drawn.to) else {
                continue;
            };
            let mut matrix = drawn.clone();
            for (row, kept) in matrix.weights.iter_mut().zip(&kept.weights) {
                row.iter_mut().zip(kept).for_each(|(weight, kept)| *weight = *kept);
            }
            start.extend((matrix != drawn).then_some(matrix));
        }
        lab.restart(draft.seed, start)?;
        Ok(lab)
    }

    /// The same lab, history and all, under another title.
    pub fn retitled(&self, title: String) -> Self {
        let mut lab = self.clone();
        lab.project.title = title;
        lab
    }
}

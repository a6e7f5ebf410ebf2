//! The model that judges a whole change: a sum of small decision trees (gradient boosting).

use std::borrow::Cow;

use super::model::logistic;
use super::signals::OmissionSignals;

/// The trees, and the score from which a file is named.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    pub threshold: f64,
    pub trees: Cow<'static, [DecisionTree]>,
}

/// A full binary tree. The children of node `n` are `2n + 1` and `2n + 2`, and the leaves have the
/// numbers after the splits.
///
/// A split is the index of a signal, and the value above which the second child is taken.
#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTree(pub [(u8, f32); 7], pub [f32; 8]);

impl Forest {
    /// The trees in use. `forest.in` is written by `scripts/bench fit`.
    #[allow(
        clippy::approx_constant,
        clippy::excessive_precision,
        reason = "these numbers are fitted"
    )]
    pub(crate) const FITTED: Self = include!("forest.in");

    /// Returns a score from 0 to 1.
    pub fn score(&self, signals: &OmissionSignals) -> f64 {
        let values = signals.values();
        logistic(self.trees.iter().map(|tree| tree.value(&values)).sum())
    }
}

impl DecisionTree {
    pub fn value(&self, signals: &[f64]) -> f64 {
        let Self(splits, leaves) = self;
        let mut node = 0;
        while let Some(&(signal, limit)) = splits.get(node) {
            let is_above = signals[usize::from(signal)] > f64::from(limit);
            node = 2 * node + 1 + usize::from(is_above);
        }
        leaves[node - splits.len()].into()
    }
}

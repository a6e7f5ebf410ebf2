//! The ranking model, which has two stages.
//!
//! A weighted sum gives each partner a *standing*, which decides the order. A logistic regression
//! then turns each standing into a chance. A single model fitted to every pair would learn mostly
//! from large commits, and would order partners worse.

use super::shortlist::Shortlist;
use super::signals::{ChanceSignals, PartnerSignals};

/// The weights of the two stages.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub order: PartnerSignals,
    pub chance: ChanceSignals,
}

impl Model {
    /// The weights in use. `weights.in` is written by `scripts/bench fit`.
    #[allow(
        clippy::approx_constant,
        reason = "a fitted weight can be near any constant by chance"
    )]
    pub(crate) const FITTED: Self = include!("weights.in");

    /// Runs the first stage, and returns the second stage's input for each candidate.
    pub fn chance_signals(&self, shortlist: &Shortlist) -> Vec<ChanceSignals> {
        let standings: Vec<f64> = shortlist
            .candidates
            .iter()
            .map(|candidate| candidate.signals.weighted_sum(&self.order))
            .collect();
        let best = standings
            .iter()
            .zip(&shortlist.candidates)
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        let Some((&best_standing, best)) = best else {
            return Vec::new();
        };

        // Subtracting the largest standing keeps the exponentials from overflowing.
        let sum_of_exponentials = standings
            .iter()
            .map(|standing| libm::exp(standing - best_standing))
            .sum();
        let common = ChanceSignals {
            rivals: best_standing + libm::log(sum_of_exponentials),
            best_standing,
            best_habit: best.signals.habit,
            best_shared: best.signals.shared,
            best_returned: best.signals.returned,
            best_amount: best.signals.amount,
            best_hot: best.signals.hot,
            best_streak: libm::log(1.0 + f64::from(best.shared.latest.trailing_ones())),
            best_idle: libm::log(best.idle_days + 0.02),
            ..shortlist.subject_signals
        };
        standings
            .into_iter()
            .map(|standing| ChanceSignals { standing, ..common })
            .collect()
    }

    /// Returns, for each candidate, the chance that it belongs in the subject's next change.
    pub(crate) fn chances(&self, shortlist: &Shortlist) -> Vec<f64> {
        self.chance_signals(shortlist)
            .iter()
            .map(|signals| logistic(signals.weighted_sum(&self.chance)))
            .collect()
    }
}

pub(super) fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

//! Fits the weights of a linear model by Newton's method.

/// The strength of the penalty on large weights.
const RIDGE: f64 = 2.0;
const STEPS: usize = 14;
/// The first steps are halved, since a whole one overshoots from a cold start.
const HALF_STEPS: usize = 6;

/// A question's candidates: their signals, and whether each was right.
pub(super) type Sample = Vec<(Vec<f64>, bool)>;

/// The slope and curvature of a loss.
pub(super) struct Derivatives {
    slope: Vec<f64>,
    curvature: Vec<Vec<f64>>,
}

impl Derivatives {
    fn add(&mut self, signals: &[f64], slope: f64, curvature: f64) {
        for (row, signal) in signals.iter().enumerate() {
            self.slope[row] += slope * signal;
            for (cell, other) in self.curvature[row].iter_mut().zip(signals) {
                *cell += curvature * signal * other;
            }
        }
    }

    /// Gauss-Jordan elimination. The curvature is positive definite, so it needs no pivoting.
    fn step(mut self) -> Vec<f64> {
        for pivot in 0..self.slope.len() {
            let row = self.curvature[pivot].clone();
            let slope = self.slope[pivot];
            for other in (0..row.len()).filter(|other| *other != pivot) {
                let factor = self.curvature[other][pivot] / row[pivot];
                for (cell, value) in self.curvature[other].iter_mut().zip(&row) {
                    *cell -= factor * value;
                }
                self.slope[other] -= factor * slope;
            }
        }
        self.slope
            .iter()
            .enumerate()
            .map(|(row, slope)| slope / self.curvature[row][row])
            .collect()
    }
}

/// Finds the `size` weights that minimize `loss`, by Newton's method.
pub(super) fn newton(
    samples: &[Sample],
    size: usize,
    loss: fn(&Sample, &[f64], &mut Derivatives),
) -> Vec<f64> {
    let mut weights = vec![0.0; size];
    for number in 0..STEPS {
        let curvature = (0..size)
            .map(|row| {
                (0..size)
                    .map(|column| RIDGE * f64::from(row == column))
                    .collect()
            })
            .collect();
        let mut derivatives = Derivatives {
            slope: weights.iter().map(|weight| RIDGE * weight).collect(),
            curvature,
        };
        for sample in samples {
            let sums: Vec<f64> = sample
                .iter()
                .map(|(signals, _)| signals.iter().zip(&weights).map(|(a, b)| a * b).sum())
                .collect();
            loss(sample, &sums, &mut derivatives);
        }
        let length = if number < HALF_STEPS { 0.5 } else { 1.0 };
        for (weight, step) in weights.iter_mut().zip(derivatives.step()) {
            *weight -= step * length;
        }
    }
    weights
}

/// The negative logarithm of the chance that a softmax over the list picks a right answer.
pub(super) fn first_is_right(sample: &Sample, sums: &[f64], derivatives: &mut Derivatives) {
    let odds: Vec<_> = sums.iter().map(|sum| sum.exp()).collect();
    let all: f64 = odds.iter().sum();
    let right: f64 = odds
        .iter()
        .zip(sample)
        .filter(|(_, (_, right))| *right)
        .map(|(odds, _)| odds)
        .sum();
    if right == 0.0 {
        return;
    }
    let mut mean = vec![0.0; derivatives.slope.len()];
    for ((signals, is_right), odds) in sample.iter().zip(odds) {
        derivatives.add(
            signals,
            odds / all - f64::from(*is_right) * odds / right,
            odds / all,
        );
        for (mean, signal) in mean.iter_mut().zip(signals) {
            *mean += signal * odds / all;
        }
    }
    derivatives.add(&mean, 0.0, -1.0);
}

/// The logistic loss of each candidate.
pub(super) fn each_is_right(sample: &Sample, sums: &[f64], derivatives: &mut Derivatives) {
    for ((signals, is_right), sum) in sample.iter().zip(sums) {
        let chance = 1.0 / (1.0 + (-sum).exp());
        derivatives.add(
            signals,
            chance - f64::from(*is_right),
            chance * (1.0 - chance),
        );
    }
}

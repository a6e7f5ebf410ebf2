//! Fits decision trees by gradient boosting, with the logistic loss.

use pathlore_core::cochange::DecisionTree;

const TREES: usize = 120;
const LEARNING_RATE: f64 = 0.12;
/// A signal is split only at this many quantiles.
const BINS: usize = 32;
/// The strength of the penalty on large leaves.
const RIDGE: f64 = 10.0;

pub(super) struct Example {
    pub signals: Vec<f64>,
    pub is_right: bool,
    pub weight: f64,
}

/// One signal of all examples, cut into bins.
struct Column {
    /// The upper end of each bin but the last.
    limits: Vec<f32>,
    /// The bin of each example.
    bins: Vec<u8>,
}

/// The derivatives of the loss of some examples.
#[derive(Clone, Copy, Default)]
struct Derivatives {
    slope: f64,
    curvature: f64,
}

pub(super) fn boost(examples: &[&Example]) -> Vec<DecisionTree> {
    let signals = examples.first().map_or(0, |first| first.signals.len());
    let columns: Vec<_> = (0..signals)
        .map(|signal| Column::new(examples, signal))
        .collect();

    let mut sums = vec![0.0; examples.len()];
    let mut trees = Vec::new();
    for _ in 0..TREES {
        let derivatives: Vec<_> = examples.iter().zip(&sums).map(Derivatives::of).collect();
        let tree = grow(&columns, &derivatives);
        for (sum, example) in sums.iter_mut().zip(examples) {
            *sum += tree.value(&example.signals);
        }
        trees.push(tree);
    }
    trees
}

fn grow(columns: &[Column], derivatives: &[Derivatives]) -> DecisionTree {
    let DecisionTree(mut splits, mut leaves) = DecisionTree(Default::default(), Default::default());
    // The examples that reach each node, by the node's number.
    let mut nodes: Vec<Vec<usize>> = vec![(0..derivatives.len()).collect()];
    for (node, split) in splits.iter_mut().enumerate() {
        let (signal, bin) = best_split(columns, derivatives, &nodes[node]);
        let column = &columns[signal];
        *split = (signal as u8, column.limits[bin]);
        let is_below = |&example: &usize| usize::from(column.bins[example]) <= bin;
        let (below, above) = nodes[node].iter().copied().partition(is_below);
        nodes.extend([below, above]);
    }

    for (leaf, members) in leaves.iter_mut().zip(&nodes[splits.len()..]) {
        let mut total = Derivatives::default();
        for &example in members {
            total.add(derivatives[example]);
        }
        *leaf = rounded(-LEARNING_RATE * total.slope / (total.curvature + RIDGE));
    }
    DecisionTree(splits, leaves)
}

/// Returns the signal, and the last bin of the first child, that lower the loss the most.
fn best_split(
    columns: &[Column],
    derivatives: &[Derivatives],
    members: &[usize],
) -> (usize, usize) {
    let mut best = (0, 0);
    let mut best_gain = 0.0;
    for (signal, column) in columns.iter().enumerate() {
        let mut histogram = [Derivatives::default(); BINS];
        for &example in members {
            histogram[usize::from(column.bins[example])].add(derivatives[example]);
        }
        for bin in 0..column.limits.len() {
            let (below, above) = histogram.split_at(bin + 1);
            let gain = Derivatives::gain_of(below) + Derivatives::gain_of(above);
            if gain > best_gain {
                best = (signal, bin);
                best_gain = gain;
            }
        }
    }
    best
}

impl Column {
    fn new(examples: &[&Example], signal: usize) -> Self {
        let values = examples.iter().map(|example| example.signals[signal]);
        let mut sorted: Vec<_> = values.clone().collect();
        sorted.sort_by(f64::total_cmp);
        // Many values are round numbers. A limit lies a little above, where no rounding matters.
        let quantile = |number| rounded(sorted[sorted.len() * number / BINS] + 0.001);
        let mut limits: Vec<_> = (1..BINS).map(quantile).collect();
        limits.dedup();

        let bin_of = |value| limits.partition_point(|&limit| value > f64::from(limit)) as u8;
        Self {
            bins: values.map(bin_of).collect(),
            limits,
        }
    }
}

impl Derivatives {
    fn of((example, sum): (&&Example, &f64)) -> Self {
        let chance = 1.0 / (1.0 + (-sum).exp());
        Self {
            slope: example.weight * (chance - f64::from(example.is_right)),
            curvature: example.weight * chance * (1.0 - chance),
        }
    }

    fn add(&mut self, other: Self) {
        self.slope += other.slope;
        self.curvature += other.curvature;
    }

    /// How much a leaf for the examples of these bins would lower the loss.
    fn gain_of(bins: &[Self]) -> f64 {
        let mut total = Self::default();
        for &bin in bins {
            total.add(bin);
        }
        total.slope * total.slope / (total.curvature + RIDGE)
    }
}

/// Three decimals keep the written trees short.
fn rounded(value: f64) -> f32 {
    ((value * 1000.0).round() / 1000.0) as f32
}

//! Fits the model that ranks one file's partners.

use pathlore_core::cochange::backtest::replay;
use pathlore_core::cochange::{ChanceSignals, Model, PartnerSignals, Shortlist};

use super::TRAINING_QUESTIONS;
use super::newton::{Sample, each_is_right, first_is_right, newton};
use crate::ranking::History;

/// Chances are fitted to the partners that are shown.
const SHOWN: usize = 10;

pub(super) fn fit(histories: &[&History]) -> Model {
    let lists = samples(histories, |shortlist| {
        let candidates = shortlist.candidates.iter();
        candidates.map(|one| one.signals.values()).collect()
    });
    let weights = newton(&lists, PartnerSignals::NAMES.len(), first_is_right);
    let mut model = Model {
        order: PartnerSignals::from_values(&rounded(weights)),
        chance: ChanceSignals::default(),
    };

    let mut lists = samples(histories, |shortlist| {
        let signals = model.chance_signals(shortlist);
        signals.iter().map(ChanceSignals::values).collect()
    });
    for list in &mut lists {
        // The first signal is the standing.
        list.sort_by(|(a, _), (b, _)| b[0].total_cmp(&a[0]));
        list.truncate(SHOWN);
    }
    let weights = newton(&lists, ChanceSignals::NAMES.len(), each_is_right);
    model.chance = ChanceSignals::from_values(&rounded(weights));
    model
}

fn samples(histories: &[&History], signals: impl Fn(&Shortlist) -> Vec<Vec<f64>>) -> Vec<Sample> {
    let mut samples = Vec::new();
    for history in histories {
        replay(history, TRAINING_QUESTIONS, |question| {
            let shortlist = question.shortlist();
            let candidates = shortlist.candidates.iter();
            let right = candidates.map(|one| question.answers.contains(&one.path));
            samples.push(signals(&shortlist).into_iter().zip(right).collect());
        });
    }
    samples
}

/// The weights as they are written, so that what is judged is what is shipped.
fn rounded(weights: Vec<f64>) -> Vec<f64> {
    let round = |weight: f64| (weight * 1000.0).round() / 1000.0;
    weights.into_iter().map(round).collect()
}

/// The text of `weights.in`.
pub(super) fn source(model: &Model) -> String {
    let fields = |names: &[&str], values: Vec<f64>| -> String {
        let lines = names.iter().zip(values);
        lines
            .map(|(name, value)| format!("        {name}: {value:.3},\n"))
            .collect()
    };
    let order = fields(PartnerSignals::NAMES, model.order.values());
    let chance = fields(ChanceSignals::NAMES, model.chance.values());
    format!(
        "Model {{\n    order: PartnerSignals {{\n{order}    }},\n    \
         chance: ChanceSignals {{\n{chance}    }},\n}}\n"
    )
}

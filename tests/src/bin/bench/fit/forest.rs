//! Fits the model that judges a whole change, and chooses its threshold.

use pathlore_core::cochange::backtest::{QUESTIONS, Question, replay};
use pathlore_core::cochange::{DecisionTree, Forest, Model, Omission};

use super::boosting::{Example, boost};
use super::{TRAINING_QUESTIONS, folds};
use crate::ranking::History;

/// The threshold allows false alarms on this share of whole changes.
const FALSE_ALARMS: f64 = 0.022;

/// Naming the wrong file of a change that does lack one is a smaller fault than a false alarm.
const WRONG_FILE_WEIGHT: f64 = 0.3;

/// What one history has to teach.
#[derive(Default)]
pub(super) struct Lessons {
    examples: Vec<Example>,
    /// The candidates of each whole change, oldest first.
    whole_changes: Vec<Vec<Omission>>,
}

pub(super) fn fit(all: &[&Lessons]) -> Forest {
    // Trees are too sure of the histories that they were fitted on.
    let mut scores = Vec::new();
    for (judged, others) in folds(all) {
        let forest = forest_of(others.into_iter().copied());
        for lessons in judged {
            let latest = lessons.whole_changes.iter().rev().take(QUESTIONS);
            scores.extend(latest.map(|omissions| highest_score(&forest, omissions)));
        }
    }
    scores.sort_by(|a, b| b.total_cmp(a));
    let threshold = scores[(scores.len() as f64 * FALSE_ALARMS) as usize];
    Forest {
        threshold: (threshold * 1000.0).ceil() / 1000.0,
        ..forest_of(all.iter().copied())
    }
}

fn forest_of<'a>(lessons: impl Iterator<Item = &'a Lessons>) -> Forest {
    let examples: Vec<_> = lessons.flat_map(|one| &one.examples).collect();
    Forest {
        threshold: 0.0,
        trees: boost(&examples).into(),
    }
}

/// The threshold up to which a change would have a file named.
fn highest_score(forest: &Forest, omissions: &[Omission]) -> f64 {
    if omissions.iter().any(|omission| omission.is_unbroken) {
        return 1.0;
    }
    let scores = omissions.iter().map(|one| forest.score(&one.signals));
    scores.fold(0.0, f64::max)
}

impl Lessons {
    pub(super) fn of(history: &History, model: &Model) -> Self {
        let mut lessons = Self::default();
        replay(history, TRAINING_QUESTIONS, |question| {
            lessons.add(question, model);
        });
        lessons
    }

    /// A whole change gives wrong candidates. Without each of its files in turn, it gives right ones.
    fn add(&mut self, question: &Question, model: &Model) {
        let Some(paths) = question.whole_change() else {
            return;
        };
        let judge = question.judge(model);
        let whole = judge(&paths);
        for omission in &whole {
            self.add_example(omission, false, 1.0);
        }
        self.whole_changes.push(whole);

        for missing in &paths {
            let mut rest = paths.clone();
            rest.retain(|path| path != missing);
            for omission in judge(&rest) {
                if omission.partner.path == *missing {
                    self.add_example(&omission, true, 1.0 / paths.len() as f64);
                } else if missing == question.asked {
                    self.add_example(&omission, false, WRONG_FILE_WEIGHT);
                }
            }
        }
    }

    fn add_example(&mut self, omission: &Omission, is_right: bool, weight: f64) {
        self.examples.push(Example {
            signals: omission.signals.values(),
            is_right,
            weight,
        });
    }
}

/// The text of `forest.in`.
pub(super) fn source(forest: &Forest) -> String {
    let line = |DecisionTree(splits, leaves): &DecisionTree| {
        format!("        DecisionTree({splits:?}, {leaves:?}),\n")
    };
    let trees: String = forest.trees.iter().map(line).collect();
    let threshold = forest.threshold;
    format!(
        "Forest {{\n    threshold: {threshold:.3},\n    trees: Cow::Borrowed(&[\n{trees}    ]),\n}}\n"
    )
}

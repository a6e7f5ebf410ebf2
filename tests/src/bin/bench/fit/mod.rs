//! Fits both models of co-change, writes them into `core/src/cochange`, and prints how they do on
//! histories that were left out.

mod boosting;
mod forest;
mod newton;
mod ranking;

use std::fs;
use std::path::Path;

use pathlore_core::cochange::Model;
use pathlore_core::cochange::backtest::{Backtest, QUESTIONS};

use self::forest::Lessons;
use crate::ranking::{History, histories, report};

/// Further back than the backtest asks, so that young repositories are represented too.
const TRAINING_QUESTIONS: usize = 3 * QUESTIONS;

const FOLDS: usize = 3;

pub(crate) fn run(data: &Path) {
    let histories = histories(data);
    assert!(histories.len() >= FOLDS, "a fit needs {FOLDS} histories");

    let (model, lessons) = fit_ranking(&Vec::from_iter(&histories), &histories);
    let forest = forest::fit(&Vec::from_iter(&lessons));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src/cochange");
    fs::write(folder.join("weights.in"), ranking::source(&model)).unwrap();
    fs::write(folder.join("forest.in"), forest::source(&forest)).unwrap();
    println!("Wrote weights.in and forest.in in core/src/cochange");

    // The ranking is slow to fit and settles on few histories, so it does without a whole fold.
    let mut held_out = Vec::new();
    for (judged, others) in folds(&histories) {
        let (model, lessons) = fit_ranking(&others, &histories);
        for (name, history) in judged {
            let named = histories.iter().zip(&lessons);
            let others = named.filter(|((other, _), _)| other != name);
            let forest = forest::fit(&Vec::from_iter(others.map(|(_, lessons)| lessons)));
            held_out.push((name.clone(), Backtest::with_model(history, &model, &forest)));
        }
    }
    held_out.sort_by(|(a, _), (b, _)| a.cmp(b));
    println!("Each history, with models and a threshold that were fitted without it");
    print!("{}", report(&held_out));
}

/// Fits the ranking on `training`. Also returns what each of `all` teaches the trees with it.
fn fit_ranking(
    training: &[&(String, History)],
    all: &[(String, History)],
) -> (Model, Vec<Lessons>) {
    let model = ranking::fit(&Vec::from_iter(training.iter().map(|(_, history)| history)));
    let lessons = all.iter().map(|(_, history)| Lessons::of(history, &model));
    let lessons = lessons.collect();
    (model, lessons)
}

/// Deals `all` into folds, and returns each fold with the members of all the others.
fn folds<T>(all: &[T]) -> Vec<(Vec<&T>, Vec<&T>)> {
    let mut folds = vec![(Vec::new(), Vec::new()); FOLDS.min(all.len())];
    for (position, member) in all.iter().enumerate() {
        for (number, (fold, others)) in folds.iter_mut().enumerate() {
            if position % FOLDS == number {
                fold.push(member);
            } else {
                others.push(member);
            }
        }
    }
    folds
}

//! `backtest`: how often the co-change ranking was right, compared with the usual formulas.

use std::path::Path;

use anyhow::Result;
use pathlore_core::api::ReadBacktest;
use pathlore_core::cochange::backtest::{Backtest, Ranking};
use pathlore_core::t;
use pathlore_core::work::Source;

use super::Env;
use super::input::read_json_lines;
use super::output::{Output, Text};
use crate::checkout::Checkout;

pub(super) async fn of_workspace(env: &Env, (): ()) -> Result<()> {
    let backtest = env.client.call(&ReadBacktest {}).await?;
    env.out.answer(&backtest, |text| describe(&backtest, text))
}

/// Tests on the work units in `file`, and needs no workspace.
pub(super) fn of_file(checkout: &Checkout, file: &Path, out: Output) -> Result<()> {
    let units = read_json_lines(checkout, file)?.work_units(checkout)?;
    let history: Vec<_> = units.into_iter().map(|unit| (Source::Git, unit)).collect();
    let backtest = Backtest::of(&history);
    out.answer(&backtest, |text| describe(&backtest, text))
}

fn describe(backtest: &Backtest, text: &mut Text) {
    text.line(backtest.in_words());
    if backtest.answerable == 0 {
        return;
    }

    let header = [
        String::new(),
        t!("backtest.mrr"),
        t!("backtest.hit"),
        t!("backtest.recall"),
    ];
    text.gap();
    text.table([
        header,
        ranking_row(t!("backtest.pathlore"), backtest.pathlore),
        ranking_row(t!("backtest.count"), backtest.count),
        ranking_row(t!("backtest.degree"), backtest.degree),
    ]);

    let warnings = backtest.warnings;
    text.gap();
    text.line(match warnings.precision {
        Some(precision) => t!(
            "backtest.warnings",
            precision = three_decimals(precision),
            coverage = three_decimals(warnings.coverage),
            given = warnings.given,
            questions = backtest.questions
        ),
        None => t!("backtest.no-warnings", questions = backtest.questions),
    });
    let check = backtest.check;
    // A server of an earlier release does not measure this.
    if check.whole > 0 {
        text.line(t!(
            "backtest.check",
            caught = three_decimals(check.caught),
            catches = check.catches,
            incomplete = check.incomplete,
            share = three_decimals(check.false_alarms),
            alarms = check.alarms,
            whole = check.whole
        ));
    }
    text.aside(t!("backtest.baselines"));
}

fn ranking_row(name: String, ranking: Ranking) -> [String; 4] {
    [
        name,
        three_decimals(ranking.mrr_at_10),
        three_decimals(ranking.hit_at_3),
        three_decimals(ranking.recall_at_10),
    ]
}

fn three_decimals(value: f64) -> String {
    format!("{value:.3}")
}

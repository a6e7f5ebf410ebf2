//! The backtest of each history, and the pooled figures.

use std::path::Path;

use pathlore_core::cochange::backtest::{Backtest, Ranking};
use pathlore_core::work::{Source, WorkUnit};

pub(crate) type History = Vec<(Source, WorkUnit)>;

pub(crate) fn histories(data: &Path) -> Vec<(String, History)> {
    let as_commits =
        |units: Vec<WorkUnit>| units.into_iter().map(|unit| (Source::Git, unit)).collect();
    crate::datasets(data, "history.jsonl")
        .into_iter()
        .map(|(name, units)| (name, as_commits(units)))
        .collect()
}

pub(crate) fn run(data: &Path) {
    let tests: Vec<_> = histories(data)
        .into_iter()
        .map(|(name, history)| (name, Backtest::of(&history)))
        .collect();
    print!("{}", report(&tests));
}

pub(crate) fn report(tests: &[(String, Backtest)]) -> String {
    let sum =
        |figure: &dyn Fn(&Backtest) -> f64| tests.iter().map(|(_, test)| figure(test)).sum::<f64>();
    let mut lines = vec!["MRR@10, hit@3 and recall@10".to_owned()];
    for (name, test) in tests {
        let show = |ranking: Ranking| {
            format!(
                "{:.3} {:.3} {:.3}",
                ranking.mrr_at_10, ranking.hit_at_3, ranking.recall_at_10
            )
        };
        lines.push(format!(
            "{name:12} Pathlore {}   Count {}   Degree {}   {:?}",
            show(test.pathlore),
            show(test.count),
            show(test.degree),
            test.warnings
        ));
    }
    let ours = sum(&|test| test.pathlore.mrr_at_10);
    let count = sum(&|test| test.count.mrr_at_10);
    lines.push(format!(
        "mean MRR@10 {:.3}, {:.3}x Count",
        ours / tests.len() as f64,
        ours / count
    ));
    let given = sum(&|test| test.warnings.given.into());
    lines.push(format!(
        "warnings: precision {:.3} at coverage {:.3}",
        sum(&|test| test.warnings.right.into()) / given,
        given / sum(&|test| test.questions.into())
    ));
    for (name, Backtest { check, .. }) in tests {
        lines.push(format!(
            "{name:12} check caught {:.3}, with false alarms on {:.3}",
            check.caught, check.false_alarms
        ));
    }
    lines.push(format!(
        "check, pooled: caught {:.4}, with false alarms on {:.4}",
        sum(&|test| test.check.catches.into()) / sum(&|test| test.check.incomplete.into()),
        sum(&|test| test.check.alarms.into()) / sum(&|test| test.check.whole.into())
    ));
    for bin in 0..tests[0].1.calibration.len() {
        let size = |test: &Backtest| f64::from(test.calibration[bin].suggestions);
        let score = sum(&|test| test.calibration[bin].mean_score * size(test)) / sum(&size);
        let right = sum(&|test| test.calibration[bin].share_right * size(test)) / sum(&size);
        lines.push(format!(
            "{:6} suggestions with mean score {score:.2}: {right:.2} were right",
            sum(&size)
        ));
    }
    lines.join("\n") + "\n"
}

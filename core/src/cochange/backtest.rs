//! Measures how often the ranking is right, by replaying a history and comparing its suggestions
//! with what really changed. Two simple formulas are measured beside it, as baselines.

use serde::{Deserialize, Serialize};

use super::replay::RANKS;
pub use super::replay::{Question, replay};
use super::{Forest, Forgotten, Model, Related, WorkFilter};
use crate::path::WorkspacePath;
use crate::work::{Source, WorkUnit};
use crate::{rounded, t};

/// A backtest asks about this many of the latest units.
pub const QUESTIONS: usize = 2000;

const CALIBRATION_BINS: usize = 5;

/// A percentage of fewer cases than this would be mostly luck, and is not reported in words.
const MIN_SAMPLE: u32 = 30;

/// How well one method of ranking predicted the files that changed together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Ranking {
    /// The mean reciprocal rank of the first correct file, among the first ten.
    pub mrr_at_10: f64,
    pub hit_at_3: f64,
    pub recall_at_10: f64,
}

/// How often a warning about a forgotten file was given, and how often it was right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Warnings {
    pub given: u32,
    pub right: u32,
    /// Missing if there was no warning.
    pub precision: Option<f64>,
    /// Warnings per question.
    pub coverage: f64,
}

/// How well `check` told whole changes from those with a file taken out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Checks {
    /// The changes that were judged with one file taken out.
    pub incomplete: u32,
    /// In how many of those that file was named first.
    pub catches: u32,
    /// `catches` as a share of `incomplete`.
    pub caught: f64,
    /// The changes that were judged as they were made.
    pub whole: u32,
    /// In how many of those any file was named.
    pub alarms: u32,
    /// `alarms` as a share of `whole`.
    pub false_alarms: f64,
}

/// The suggestions whose scores fell in one fifth of the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Calibration {
    pub suggestions: u32,
    pub mean_score: f64,
    pub share_right: f64,
}

/// The result of replaying history, and predicting each work unit's other files from one of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Backtest {
    pub questions: u32,
    /// The questions that have a right answer, over which rankings are judged.
    pub answerable: u32,
    pub pathlore: Ranking,
    /// A baseline that ranks files by the number of work units that they share.
    pub count: Ranking,
    /// A baseline that divides the shared work units by the mean of both files' changes.
    pub degree: Ranking,
    pub warnings: Warnings,
    #[serde(default)]
    pub check: Checks,
    pub calibration: Vec<Calibration>,
}

impl Backtest {
    pub fn of(history: &[(Source, WorkUnit)]) -> Self {
        Self::with_model(history, &Model::FITTED, &Forest::FITTED)
    }

    pub fn with_model(history: &[(Source, WorkUnit)], model: &Model, forest: &Forest) -> Self {
        let mut sums = Sums::default();
        let mut check = Checks::default();
        let questions = replay(history, QUESTIONS, |question| {
            sums.add(question, model);
            check.add(question, model, forest);
        }) as u32;
        check.caught = mean(check.catches.into(), check.incomplete);
        check.false_alarms = mean(check.alarms.into(), check.whole);

        let precision = match sums.warnings {
            0 => None,
            given => Some(mean(sums.right_warnings.into(), given)),
        };
        Self {
            questions,
            answerable: sums.answerable,
            pathlore: sums.pathlore.means(sums.answerable),
            count: sums.count.means(sums.answerable),
            degree: sums.degree.means(sums.answerable),
            warnings: Warnings {
                given: sums.warnings,
                right: sums.right_warnings,
                precision,
                coverage: mean(sums.warnings.into(), questions),
            },
            check,
            calibration: sums.bins.iter().map(BinSums::means).collect(),
        }
    }

    /// Describes the result in a sentence or two.
    pub fn in_words(&self) -> String {
        if self.answerable < MIN_SAMPLE {
            return t!("backtest-too-few", count = self.answerable);
        }

        let percent = |share: f64| libm::round(share * 100.0) as u32;
        let ranking = t!(
            "backtest-ranking",
            count = self.answerable,
            ours = percent(self.pathlore.hit_at_3),
            plain = percent(self.count.hit_at_3)
        );
        match self.warnings.precision {
            Some(precision) if self.warnings.given >= MIN_SAMPLE => {
                t!(
                    "backtest-warnings",
                    ranking = ranking,
                    right = percent(precision)
                )
            }
            _ => ranking,
        }
    }
}

impl Checks {
    /// Judges the question's unit whole, and then without the file that was asked about.
    fn add(&mut self, question: &Question, model: &Model, forest: &Forest) {
        let Some(mut paths) = question.whole_change() else {
            return;
        };
        let judge = question.judge(model);
        self.whole += 1;
        if !Forgotten::among(judge(&paths), forest).is_empty() {
            self.alarms += 1;
        }

        paths.retain(|path| path != question.asked);
        if !paths.is_empty() {
            self.incomplete += 1;
            let named = Forgotten::among(judge(&paths), forest);
            if named.first().map(|file| &file.path) == Some(question.asked) {
                self.catches += 1;
            }
        }
    }
}

/// The running totals of a [`Backtest`].
#[derive(Default)]
struct Sums {
    answerable: u32,
    pathlore: RankingSums,
    count: RankingSums,
    degree: RankingSums,
    warnings: u32,
    right_warnings: u32,
    bins: [BinSums; CALIBRATION_BINS],
}

impl Sums {
    /// Puts one question to the model and to the baselines, and adds up how they did.
    fn add(&mut self, question: &Question, model: &Model) {
        let Related { related, warning } = question.ask(model);
        let answers = &question.answers;

        if let Some(warning) = &warning {
            self.warnings += 1;
            if answers.contains(&&warning.path) {
                self.right_warnings += 1;
            }
        }

        for partner in &related {
            let index = (partner.score * CALIBRATION_BINS as f64) as usize;
            let bin = &mut self.bins[index.min(CALIBRATION_BINS - 1)];
            bin.suggestions += 1;
            bin.scores += partner.score;
            if answers.contains(&&partner.path) {
                bin.right += 1;
            }
        }

        if !answers.is_empty() {
            let suggested: Vec<_> = related.iter().map(|partner| &partner.path).collect();
            let mut baseline = baseline_partners(question);
            self.answerable += 1;
            self.pathlore.add(&suggested, answers);
            self.count
                .add(&rank_by(&mut baseline, |partner| partner.count), answers);
            self.degree
                .add(&rank_by(&mut baseline, |partner| partner.degree), answers);
        }
    }
}

/// The running totals of a [`Ranking`].
#[derive(Default)]
struct RankingSums {
    reciprocal_ranks: f64,
    hits_at_3: u32,
    recalls: f64,
}

impl RankingSums {
    fn add(&mut self, suggested: &[&WorkspacePath], answers: &[&WorkspacePath]) {
        if let Some(position) = suggested.iter().position(|path| answers.contains(path)) {
            let rank = position + 1;
            self.reciprocal_ranks += 1.0 / rank as f64;
            if rank <= 3 {
                self.hits_at_3 += 1;
            }
        }
        let found = suggested
            .iter()
            .filter(|path| answers.contains(path))
            .count();
        self.recalls += found as f64 / answers.len() as f64;
    }

    fn means(&self, questions: u32) -> Ranking {
        Ranking {
            mrr_at_10: mean(self.reciprocal_ranks, questions),
            hit_at_3: mean(self.hits_at_3.into(), questions),
            recall_at_10: mean(self.recalls, questions),
        }
    }
}

/// The running totals of a [`Calibration`].
#[derive(Default)]
struct BinSums {
    suggestions: u32,
    scores: f64,
    right: u32,
}

impl BinSums {
    fn means(&self) -> Calibration {
        Calibration {
            suggestions: self.suggestions,
            mean_score: mean(self.scores, self.suggestions),
            share_right: mean(self.right.into(), self.suggestions),
        }
    }
}

fn mean(sum: f64, count: u32) -> f64 {
    rounded(sum / f64::from(count.max(1)))
}

/// A partner, with its score by each of the two baselines.
struct BaselinePartner<'a> {
    path: &'a WorkspacePath,
    /// The number of shared changes.
    count: f64,
    /// `count`, divided by the mean of the two files' numbers of changes.
    degree: f64,
}

fn baseline_partners<'a>(question: &Question<'a>) -> Vec<BaselinePartner<'a>> {
    let view = question.index.view(WorkFilter::default());
    let tally = view.tally(&view.subject(question.asked), usize::MAX);
    let mut partners = Vec::new();
    for &(file, shared) in &tally.partners {
        let Some(path) = view.path_of(file) else {
            continue;
        };
        let count = f64::from(shared.count);
        let mean_changes = (f64::from(tally.own.count) + view.touches(file).len() as f64) / 2.0;
        partners.push(BaselinePartner {
            path,
            count,
            degree: count / mean_changes,
        });
    }
    partners
}

/// Returns the paths of the [`RANKS`] partners with the highest score. Ties are broken by path.
fn rank_by<'a>(
    partners: &mut [BaselinePartner<'a>],
    score: impl Fn(&BaselinePartner) -> f64,
) -> Vec<&'a WorkspacePath> {
    partners.sort_unstable_by(|a, b| {
        score(b)
            .total_cmp(&score(a))
            .then_with(|| a.path.cmp(b.path))
    });
    partners
        .iter()
        .take(RANKS)
        .map(|partner| partner.path)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::unit;

    /// Runs a backtest on units that are a day apart. Each is a commit unless it starts with `log`.
    fn backtest(units: &[&str]) -> Backtest {
        let history: Vec<_> = (0..)
            .zip(units)
            .map(|(day, words)| match words.strip_prefix("log ") {
                Some(words) => (Source::Agent, unit(day, words)),
                None => (Source::Git, unit(day, words)),
            })
            .collect();
        Backtest::of(&history)
    }

    #[test]
    fn a_question_never_sees_its_own_unit() {
        let result = backtest(&["a", "b", "a b"]);
        assert_eq!(result.questions, 3);
        assert_eq!(result.answerable, 1);
        assert_eq!(result.pathlore, Ranking::default());
    }

    #[test]
    fn ranks_are_scored_after_the_units_own_renames() {
        // The last unit asks about `z`, whose partners by count are `a` and then `c`.
        let result = backtest(&["z a", "z a", "z b", "b>c z c"]);
        let expected = Ranking {
            mrr_at_10: 0.75,
            hit_at_3: 1.0,
            recall_at_10: 1.0,
        };
        assert_eq!(result.answerable, 2);
        assert_eq!(result.count, expected);
    }

    #[test]
    fn a_warning_on_a_single_file_commit_is_wrong() {
        let mut units = vec!["a b"; 30];
        units.push("a");
        let warnings = backtest(&units).warnings;
        assert!(warnings.given > 10);
        assert_eq!(warnings.given - warnings.right, 1);
    }

    #[test]
    fn check_is_judged_on_whole_and_on_incomplete_changes() {
        let mut units = vec!["a b"; 30];
        units.push("a");
        let check = backtest(&units).check;
        // The first unit has only new files, and the last has none to take out.
        assert_eq!((check.whole, check.incomplete), (30, 29));
        assert_eq!(check.alarms, 1);
        // It takes two changes to establish a pair, and eight to be sure of it.
        assert!((22..=28).contains(&check.catches), "{check:?}");
    }

    #[test]
    fn the_commit_of_a_logged_task_is_not_asked_about() {
        assert_eq!(backtest(&["a", "b", "log a b", "a b"]).answerable, 1);
    }
}

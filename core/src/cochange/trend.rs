//! Compares the last half year with the year before it.

use super::timeline::SubjectChange;
use super::{HALF_LIFE_DAYS, View};
use crate::spelled::spelled;

/// A trend needs the recent count to be beyond these multiples of the expected count.
const RISING_RATIO: f64 = 1.3;
const FADING_RATIO: f64 = 0.7;

/// A trend also needs the difference to be this many standard deviations, which rules out chance.
const TREND_DEVIATIONS: f64 = 1.7;

/// Something that changed this often in the earlier period, and not at all since, is fading.
const CHANGES_BEFORE_SILENCE: u32 = 3;

/// Something with no changes in the earlier period is rising once it has this many.
const CHANGES_TO_BEGIN: u32 = 2;

/// A workspace has a past once this share of its work is more than half a year old.
const OLD_SHARE: f64 = 0.1;

spelled!(
    /// How the last half year compares with the year before it.
    Trend, "trend" { Rising = "rising", #[default] Steady = "steady", Fading = "fading" }
);

/// A set of changes, counted in several ways.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub changes: u32,
    /// The sum of the changes' weights, which fade with age.
    pub weight: f64,
    /// The number of changes in the last half year.
    pub recent: u32,
    /// The number of changes in the year before that.
    pub earlier: u32,
}

impl Activity {
    pub(super) fn add(&mut self, other: Self) {
        self.changes += other.changes;
        self.weight += other.weight;
        self.recent += other.recent;
        self.earlier += other.earlier;
    }
}

impl Trend {
    /// Compares the share of `whole` that `part` had recently with the share that it had earlier.
    /// See [`View::has_a_past`] for `has_a_past`.
    pub(super) fn of(part: Activity, whole: Activity, has_a_past: bool) -> Self {
        if whole.earlier == 0 {
            let has_begun = has_a_past && part.recent >= CHANGES_TO_BEGIN;
            return if has_begun {
                Self::Rising
            } else {
                Self::Steady
            };
        }

        let observed = f64::from(part.recent);
        // The recent count, had the share stayed the same.
        let expected = f64::from(part.earlier) * f64::from(whole.recent) / f64::from(whole.earlier);
        // The standard deviation of a Poisson count is the square root of its mean.
        let margin = TREND_DEVIATIONS * libm::sqrt(expected).max(1.0);

        let has_risen = observed > expected * RISING_RATIO && observed > expected + margin;
        let has_fallen = observed < expected * FADING_RATIO && observed < expected - margin;
        let has_stopped = part.recent == 0 && part.earlier >= CHANGES_BEFORE_SILENCE;
        if has_risen {
            Self::Rising
        } else if has_fallen || has_stopped {
            Self::Fading
        } else {
            Self::Steady
        }
    }
}

impl View<'_> {
    pub(super) fn activity_of(self, change: &SubjectChange) -> Activity {
        let mut activity = Activity {
            changes: 1,
            weight: change.trust * self.faded_weight(change.unit.at),
            ..Activity::default()
        };
        let age_in_half_years = self.now.days_since(change.unit.at) / HALF_LIFE_DAYS;
        if age_in_half_years <= 1.0 {
            activity.recent = 1;
        } else if age_in_half_years <= 3.0 {
            activity.earlier = 1;
        }
        activity
    }

    /// Whether enough work is older than half a year for anything to count as new beside it.
    pub(super) fn has_a_past(self) -> bool {
        let mut all = 0.0;
        let mut old = 0.0;
        for unit in self.index.units.iter() {
            let age = self.now.days_since(unit.at);
            let is_in_time = self.filter.at.is_none_or(|at| unit.at <= at);
            if is_in_time
                && self
                    .filter
                    .source
                    .is_none_or(|source| source == unit.source)
            {
                all += 1.0;
                if age > HALF_LIFE_DAYS {
                    old += 1.0;
                }
            }
        }
        old > 0.0 && old >= all * OLD_SHARE
    }
}

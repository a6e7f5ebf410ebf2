//! Adds up what a subject shares with each of its partners, in one pass over its changes.

use super::file_history::{ChangeSet, LATEST_CHANGES};
use super::subject::Subject;
use super::timeline::{SubjectChange, Timeline};
use super::units::UnitSet;
use super::{FileId, UnitId, View};

/// "Recent" counts cover this many of the subject's latest changes.
pub(super) const RECENT_CHANGES: usize = 20;

/// Each change weighs this much of the one after it, which is a half-life of 16 changes.
const HABIT_DECAY: f64 = 0.957_603_280_698_573_7;

/// The decay stops here to stay clear of subnormal numbers, on which arithmetic is slow.
const MIN_RECENCY: f64 = 1e-30;

/// A burst is one sitting: its half-life is a little over an hour. Past the cut-off, a change
/// weighs too little to be worth computing.
const BURST_HALF_LIFE_DAYS: f64 = 0.05;
const BURST_CUTOFF_DAYS: f64 = 2.0;

/// A set of changes, added up with several different weightings.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    pub count: u32,
    /// How many of them are among the subject's last [`RECENT_CHANGES`].
    pub recent: u32,
    /// Which of the subject's last [`LATEST_CHANGES`] they are.
    pub latest: ChangeSet,
    /// Each change fades with its age.
    pub weight: f64,
    /// Each change fades with the number of changes that came after it.
    pub habit: f64,
    /// Like `habit`, but each change is divided by its number of files.
    pub focused_habit: f64,
    /// Each change is divided by its number of partners, and by the square root of its age.
    pub lasting: f64,
    /// Each change fades within hours.
    pub burst: f64,
    /// One over the number of files in the smallest change.
    pub tightest: f64,
}

impl Sums {
    fn add(&mut self, change: &Self) {
        self.count += change.count;
        self.recent += change.recent;
        self.latest |= change.latest;
        self.weight += change.weight;
        self.habit += change.habit;
        self.focused_habit += change.focused_habit;
        self.lasting += change.lasting;
        self.burst += change.burst;
        self.tightest = self.tightest.max(change.tightest);
    }
}

/// The sums over a subject's latest changes.
pub(super) struct Tally {
    /// The sums over all of those changes.
    pub own: Sums,
    /// The part of `own.habit` that comes from changes with no partner.
    pub alone: f64,
    /// The number of files in each of the last [`LATEST_CHANGES`], newest first.
    pub sizes: Vec<u8>,
    /// For each partner, the sums over the changes that included it.
    pub partners: Vec<(FileId, Sums)>,
    pub earlier: EarlierChanges,
}

/// The subject's changes before the tallied ones. They have no effect on the ranking, but the
/// counts that are shown include them.
pub(super) struct EarlierChanges {
    pub count: u32,
    /// The commits from before any logged work, each of which is simply one change.
    commits: UnitSet,
    /// For the rest, the number of changes shared with each file, indexed by [`FileId`]. These have
    /// to be counted from the timeline, where a task and its commit are one change.
    shared_by_file: Vec<u32>,
}

impl EarlierChanges {
    /// Counts the changes that included `file`, whose units are `touches`.
    pub(super) fn shared_with(&self, file: FileId, touches: &[UnitId]) -> u32 {
        if self.count == 0 {
            return 0;
        }
        let commits = touches.iter().filter(|&&unit| self.commits.contains(unit));
        let others = self.shared_by_file.get(file as usize).unwrap_or(&0);
        commits.count() as u32 + others
    }
}

impl View<'_> {
    /// Tallies the last `window` changes of `subject`.
    pub(super) fn tally(self, subject: &Subject, window: usize) -> Tally {
        let (older_commits, timeline) = self.latest_timeline(subject, window);
        let window_start = timeline.changes.len().saturating_sub(window);
        let (older_changes, changes) = timeline.changes.split_at(window_start);
        let mut tally = Tally {
            own: Sums::default(),
            alone: 0.0,
            sizes: Vec::with_capacity(LATEST_CHANGES),
            partners: Vec::with_capacity(256),
            earlier: self.count_earlier(older_commits, older_changes, &timeline),
        };

        // Each file's position in `tally.partners` plus one, or zero if it is not there yet. This
        // is an array and not a map, because a question spends most of its time in this loop.
        let mut positions = vec![0_u32; self.index.files.len()];
        let mut recency = 1.0;
        for (later_changes, change) in changes.iter().rev().enumerate() {
            let partners = timeline.partners(change);
            let mut sums = self.weigh_change(change, partners.len(), recency);
            if later_changes < RECENT_CHANGES {
                sums.recent = 1;
            }
            if later_changes < LATEST_CHANGES {
                sums.latest = 1 << later_changes;
                tally.sizes.push(partners.len() as u8 + 1);
            }
            recency = (recency * HABIT_DECAY).max(MIN_RECENCY);

            tally.own.add(&sums);
            if partners.is_empty() {
                tally.alone += sums.habit;
            }
            for &file in partners {
                let position = &mut positions[file as usize];
                if *position == 0 {
                    tally.partners.push((file, Sums::default()));
                    *position = tally.partners.len() as u32;
                }
                let (_, shared) = &mut tally.partners[*position as usize - 1];
                shared.add(&sums);
            }
        }
        tally
    }

    /// Returns what one change adds to each sum, apart from `recent` and `latest`.
    fn weigh_change(self, change: &SubjectChange, partners: usize, recency: f64) -> Sums {
        let age = self.age_in_days(change.unit.at);
        let size = (partners + 1) as f64;
        let habit = change.trust * recency;
        let burst = if age < BURST_CUTOFF_DAYS {
            change.trust * libm::exp2(-age / BURST_HALF_LIFE_DAYS) / libm::sqrt(size)
        } else {
            0.0
        };
        Sums {
            count: 1,
            recent: 0,
            latest: 0,
            weight: change.trust * self.faded_weight(change.unit.at),
            habit,
            focused_habit: habit / size,
            lasting: change.trust / (size - 1.0).max(1.0) / libm::sqrt(age + 1.0),
            burst,
            tightest: 1.0 / size,
        }
    }

    fn count_earlier(
        self,
        commits: Vec<UnitId>,
        changes: &[SubjectChange],
        timeline: &Timeline,
    ) -> EarlierChanges {
        // Most subjects have no such changes, and need no allocation.
        let mut shared_by_file = Vec::new();
        if !changes.is_empty() {
            shared_by_file.resize(self.index.files.len(), 0);
        }
        for change in changes {
            for &file in timeline.partners(change) {
                shared_by_file[file as usize] += 1;
            }
        }
        EarlierChanges {
            count: (commits.len() + changes.len()) as u32,
            commits: UnitSet::new(&self.index.units, commits),
            shared_by_file,
        }
    }
}

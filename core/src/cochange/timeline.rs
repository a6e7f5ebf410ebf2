//! Lists the changes of a file or folder, counting each piece of work once.
//!
//! The same work is often recorded twice: as the task that an agent logged, and as the commit that
//! followed. A timeline merges the two into one change.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::subject::Subject;
use super::units::Touch;
use super::{FileId, Unit, UnitId, View};
use crate::time::Timestamp;
use crate::work::Source;

/// This many recent logged tasks on a subject halve the weight of its commits.
const TASKS_TO_HALVE_COMMITS: f64 = 4.0;

/// A commit that differs from a task can be that task's commit only if it follows within this time.
pub(super) const DAYS_TO_COMMIT: f64 = 14.0;

/// One piece of work on the subject: a commit, a task, or a task together with its commit.
pub(super) struct SubjectChange<'a> {
    pub unit: Unit<'a>,
    /// The commit that followed, if `unit` is a task that has one.
    pub commit: Option<UnitId>,
    /// The weight of this change as evidence. A task has 1. A commit has less, the more work has
    /// been logged on the subject.
    pub trust: f64,
    /// A range of [`Timeline::partners`]. For a commit, it leaves out the partners that logged work
    /// has already recorded.
    partners: Range<usize>,
}

impl SubjectChange<'_> {
    fn is_task(&self) -> bool {
        self.unit.source == Source::Agent
    }

    /// Whether this change is only the commit of `task`, and not further work.
    fn is_commit_of(&self, task: &Self, subject: &Subject, view: View) -> bool {
        if self.is_task() {
            return false;
        }
        let touches = view.index.units.touches(self.unit.id);
        let (own, all_partners): (Vec<Touch>, Vec<Touch>) =
            touches.partition(|&touch| view.is_in(touch, subject));
        if !own.iter().any(|own| task.unit.files.contains(&own.file)) {
            return false;
        }

        let logged_partners = all_partners.len() - self.partners.len();
        if logged_partners > 0 && logged_partners == all_partners.len() {
            return true;
        }
        let fits_task = logged_partners > 0 || all_partners.is_empty() || task.partners.is_empty();
        fits_task && self.unit.at.days_since(task.unit.at) <= DAYS_TO_COMMIT
    }
}

/// A subject's changes, oldest first.
pub(super) struct Timeline<'a> {
    pub changes: Vec<SubjectChange<'a>>,
    /// The partners of all changes, end to end, which saves an allocation for each change.
    partners: Vec<FileId>,
}

impl Timeline<'_> {
    /// Returns the files outside the subject that took part in `change`.
    pub(super) fn partners(&self, change: &SubjectChange) -> &[FileId] {
        &self.partners[change.partners.clone()]
    }
}

impl<'a> View<'a> {
    /// Lists all changes of `subject`.
    pub(super) fn timeline(self, subject: &Subject) -> Timeline<'a> {
        let (_, timeline) = self.latest_timeline(subject, usize::MAX);
        timeline
    }

    /// Splits the history of `subject` into its older commits and a timeline of the rest.
    ///
    /// The timeline covers at least the last `window` units, and reaches back to the first logged
    /// task. So none of the older commits can be the commit of a task, and counting them is enough.
    pub(super) fn latest_timeline(
        self,
        subject: &Subject,
        window: usize,
    ) -> (Vec<UnitId>, Timeline<'a>) {
        let mut older = self.units_of(subject);
        let mut start = older.len().saturating_sub(window);
        if let Some(first_logged) = self.first_logged(subject, &older) {
            start = start.min(older.partition_point(|&id| self.unit(id).at < first_logged));
        }

        // The units are fetched in a loop of their own, so that the cache misses overlap.
        let latest: Vec<_> = older.drain(start..).map(|id| self.unit(id)).collect();
        let previous_commit = older.last().map(|&id| self.unit(id).at);
        let mut timeline = self.merge_tasks_with_commits(subject, &latest, previous_commit);
        self.discount_commits(&mut timeline.changes);
        (older, timeline)
    }

    /// The time of the subject's earliest task. `units` are all of the subject's, oldest first.
    fn first_logged(self, subject: &Subject, units: &[UnitId]) -> Option<Timestamp> {
        if let ([file], None) = (&subject.files[..], &subject.folder) {
            return self.index.files[*file].first_logged;
        }
        let mut units = units.iter().map(|&id| self.unit(id));
        Some(units.find(|unit| unit.source == Source::Agent)?.at)
    }

    /// Returns the change's files outside the subject, each with where it was at the time.
    pub(super) fn partner_touches(
        self,
        timeline: &Timeline,
        change: &SubjectChange,
    ) -> impl Iterator<Item = Touch> {
        let partners = timeline.partners(change);
        self.touches_of_change(change)
            .filter(move |touch| partners.contains(&touch.file))
    }

    /// Returns all files of a change. One that is in both a task and its commit comes twice.
    pub(super) fn touches_of_change(
        self,
        change: &SubjectChange,
    ) -> impl Iterator<Item = Touch> + use<'a> {
        let units = std::iter::once(change.unit.id).chain(change.commit);
        units.flat_map(move |id| self.index.units.touches(id))
    }

    /// Turns `units` into changes. `previous_commit` is the subject's last commit before them.
    fn merge_tasks_with_commits(
        self,
        subject: &Subject,
        units: &[Unit<'a>],
        mut previous_commit: Option<Timestamp>,
    ) -> Timeline<'a> {
        let mut changes: Vec<SubjectChange> = Vec::with_capacity(units.len());
        let mut partners = Vec::with_capacity(units.len() * 4);
        // For each partner, the time of the latest task that paired it with the subject.
        let mut last_logged: HashMap<FileId, Timestamp> = HashMap::new();
        let mut follows_task = false;

        for &unit in units {
            let is_task = unit.source == Source::Agent;
            let start = partners.len();
            for file in self.files_outside(subject, unit) {
                if is_task {
                    last_logged.insert(file, unit.at);
                } else if let Some(&logged_at) = last_logged.get(&file) {
                    // A task has recorded this pair since the previous commit of either file, so
                    // this commit adds nothing to it.
                    if Some(logged_at) > previous_commit.min(self.commit_before(file, unit)) {
                        continue;
                    }
                }
                partners.push(file);
            }
            if !is_task {
                previous_commit = Some(unit.at);
            }

            let change = SubjectChange {
                unit,
                commit: None,
                trust: 1.0,
                partners: start..partners.len(),
            };
            if follows_task
                && let Some(task) = changes.last_mut()
                && change.is_commit_of(task, subject, self)
            {
                // The commit may have partners that the task did not list.
                task.partners.end = change.partners.end;
                task.commit = Some(unit.id);
            } else {
                changes.push(change);
            }
            follows_task = is_task;
        }
        Timeline { changes, partners }
    }

    fn files_outside(self, subject: &Subject, unit: Unit<'a>) -> impl Iterator<Item = FileId> {
        // Only a folder needs the locations, which are a further cache miss for each unit.
        let is_own = move |position: usize, file: &FileId| match subject.folder {
            None => subject.files.binary_search(file).is_ok(),
            Some(_) => self.is_in(self.index.units.touch(unit.id, position), subject),
        };
        let files = unit.files.iter().enumerate();
        files
            .filter(move |&(position, file)| !is_own(position, file))
            .map(|(_, &file)| file)
    }

    /// Lowers the trust in commits according to how much work has been logged recently.
    fn discount_commits(self, changes: &mut [SubjectChange]) {
        let recent_tasks: f64 = changes
            .iter()
            .filter(|change| change.is_task())
            .map(|change| self.faded_weight(change.unit.at))
            .sum();
        let trust = TASKS_TO_HALVE_COMMITS / (TASKS_TO_HALVE_COMMITS + recent_tasks);
        for change in changes {
            if !change.is_task() {
                change.trust = trust;
            }
        }
    }

    /// Returns the units that touched `subject` and pass the filter, oldest first.
    fn units_of(self, subject: &Subject) -> Vec<UnitId> {
        let mut units: Vec<_>;
        if let ([file], None) = (&subject.files[..], &subject.folder) {
            units = self.touches(*file).to_vec();
        } else {
            units = self.unit_set(subject).members();
            // Units are mostly recorded in order of time, which makes the stable sort the faster.
            units.sort_by_key(|&id| self.unit(id).sort_key());
        }
        if let Some(source) = self.filter.source {
            units.retain(|&id| self.unit(id).source == source);
        }
        units
    }

    /// Returns the time of the last commit to `file` that came before `unit`.
    fn commit_before(self, file: FileId, unit: Unit) -> Option<Timestamp> {
        let touches = self.touches(file);
        let end = touches.partition_point(|&id| self.unit(id).sort_key() < unit.sort_key());
        touches[..end]
            .iter()
            .map(|&id| self.unit(id))
            .rfind(|earlier| earlier.source == Source::Git)
            .map(|commit| commit.at)
    }
}

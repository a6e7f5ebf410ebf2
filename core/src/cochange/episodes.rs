//! Groups units into episodes: runs of work that are close in time and touch the same files.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::role::Role;
use super::{CoChange, FileId, Unit, View, WorkFilter};
use crate::item::distinct;
use crate::messages::Language;
use crate::path::WorkspacePath;
use crate::t;
use crate::text::markdown::excerpt;
use crate::time::Timestamp;
use crate::work::Source;

/// Episodes are made from this many of the latest units.
const LATEST_UNITS: usize = 2000;

/// An episode can continue after a pause of 18 hours, which is enough for a night's break.
const MAX_PAUSE_DAYS: f64 = 0.75;

/// An episode ends after this long, or a busy file could keep one open for ever.
const MAX_SPAN_DAYS: f64 = 3.0;

const MAX_PATHS: usize = 30;
const MAX_SUMMARIES: usize = 10;
const MAX_TITLE_CHARS: usize = 100;

/// A run of work units that are close in time and touch the same files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Episode {
    /// Taken from the first summary, or else made from the names of the files.
    pub title: String,
    pub start: Timestamp,
    pub end: Timestamp,
    pub tasks: usize,
    pub commits: usize,
    #[serde(default)]
    pub files: usize,
    /// Up to 30 of the files, under their current names, the most changed first.
    pub paths: Vec<WorkspacePath>,
    /// Up to 10 summaries of the work units, oldest first.
    pub summaries: Vec<String>,
}

impl Episode {
    /// Returns the title in the reader's language.
    pub fn heading(&self) -> String {
        match self.namesake() {
            Some(main_file) => title_from_files(main_file, self.files),
            None => self.title.clone(),
        }
    }

    /// Returns the file that the episode is named after, or `None` if it is named by a summary.
    pub(crate) fn namesake(&self) -> Option<&WorkspacePath> {
        if self.summaries.is_empty() {
            self.paths.first()
        } else {
            None
        }
    }
}

/// Returns a title such as "cart.rs and 2 other files".
fn title_from_files(main_file: &WorkspacePath, files: usize) -> String {
    t!(
        "episode-title",
        path = main_file.name(),
        others = files.saturating_sub(1)
    )
}

/// The units that will become one [`Episode`].
#[derive(Default)]
struct Run<'a> {
    /// Sorted by time.
    units: Vec<Unit<'a>>,
    changes_by_file: HashMap<FileId, usize>,
}

impl<'a> Run<'a> {
    /// Whether a unit that touched `files` at the given time belongs to this run. It must come soon
    /// enough, and the two must share a third of the files of whichever has fewer.
    fn is_continued_by(&self, at: Timestamp, files: &[FileId]) -> bool {
        let days_since = |unit: Option<&Unit>| unit.map_or(0.0, |unit| at.days_since(unit.at));
        let shared_files = files
            .iter()
            .filter(|file| self.changes_by_file.contains_key(file))
            .count();
        days_since(self.units.last()) <= MAX_PAUSE_DAYS
            && days_since(self.units.first()) <= MAX_SPAN_DAYS
            && shared_files * 3 >= files.len().min(self.changes_by_file.len())
    }

    fn push(&mut self, unit: Unit<'a>) {
        self.units.push(unit);
        for &file in unit.files {
            *self.changes_by_file.entry(file).or_default() += 1;
        }
    }

    fn count_units(&self, source: Source) -> usize {
        self.units
            .iter()
            .filter(|unit| unit.source == source)
            .count()
    }
}

impl CoChange {
    /// Returns the latest episodes, starting with the one that ended last.
    pub fn episodes(&self) -> &[Episode] {
        self.episodes
            .get_or_init(|| self.view(WorkFilter::default()).episodes_of(|_| true))
    }

    /// Returns those of the [episodes](Self::episodes) that have a summary. Deep context needs them
    /// again after each new unit, so the others are not even described.
    pub(crate) fn summarized_episodes(&self) -> &[Episode] {
        if !self.units.has_summaries {
            return &[];
        }
        self.summarized_episodes.get_or_init(|| {
            let view = self.view(WorkFilter::default());
            view.episodes_of(|run| !view.summaries_of(run).is_empty())
        })
    }
}

impl<'a> View<'a> {
    fn episodes_of(self, is_wanted: impl Fn(&Run) -> bool) -> Vec<Episode> {
        let mut episodes: Vec<_> = self
            .runs()
            .iter()
            .rev()
            .filter(|run| is_wanted(run))
            .filter_map(|run| self.episode(run))
            .collect();
        episodes.sort_by_key(|episode| Reverse(episode.end));
        episodes
    }

    /// Divides the latest units into runs, in the order in which the runs began.
    fn runs(self) -> Vec<Run<'a>> {
        let mut runs: Vec<Run> = Vec::new();
        let mut latest_run_of: HashMap<FileId, usize> = HashMap::default();
        for unit in self.latest_units() {
            let files = self.significant_files(unit);
            let continued = files
                .iter()
                .filter_map(|file| latest_run_of.get(file).copied())
                .filter(|&run| runs[run].is_continued_by(unit.at, &files))
                .max();
            let run = match continued {
                Some(run) => run,
                None => {
                    runs.push(Run::default());
                    runs.len() - 1
                }
            };

            runs[run].push(unit);
            for file in files {
                latest_run_of.insert(file, run);
            }
        }
        runs
    }

    /// Returns the last [`LATEST_UNITS`] units, oldest first.
    fn latest_units(self) -> Vec<Unit<'a>> {
        let mut units: Vec<_> = self.index.units.iter().collect();
        let excess = units.len().saturating_sub(LATEST_UNITS);
        if excess > 0 {
            units.select_nth_unstable_by_key(excess, |unit| unit.sort_key());
            units.drain(..excess);
        }
        units.sort_unstable_by_key(|unit| unit.sort_key());
        units
    }

    /// Returns the unit's files without the routine ones, unless it has no others. Sharing a
    /// lockfile does not make two units the same work.
    fn significant_files(self, unit: Unit) -> Vec<FileId> {
        let mut files = unit.files.to_vec();
        files.retain(|&file| self.role_of(file) != Role::Routine);
        if files.is_empty() {
            unit.files.to_vec()
        } else {
            files
        }
    }

    /// Describes a run, or returns `None` if all of its files have been deleted.
    fn episode(self, run: &Run) -> Option<Episode> {
        let paths = self.paths_by_importance(run);
        let main_file = paths.first()?;
        let summaries = self.summaries_of(run);
        let title = match summaries.first().and_then(|summary| summary.lines().next()) {
            Some(first_line) => excerpt(first_line, MAX_TITLE_CHARS),
            // The title is cached for all readers, so it must not be in this caller's language.
            None => Language::English.during(|| title_from_files(main_file, paths.len())),
        };
        Some(Episode {
            title,
            start: run.units.first()?.at,
            end: run.units.last()?.at,
            tasks: run.count_units(Source::Agent),
            commits: run.count_units(Source::Git),
            files: paths.len(),
            paths: paths.into_iter().take(MAX_PATHS).cloned().collect(),
            summaries,
        })
    }

    /// Returns the run's files that still exist: source files first, then the most changed.
    fn paths_by_importance(self, run: &Run) -> Vec<&'a WorkspacePath> {
        let mut ranked = Vec::new();
        for (&file, &changes) in &run.changes_by_file {
            if let Some(path) = self.path_of(file) {
                let is_source = self.role_of(file) == Role::Source;
                let importance = (is_source, changes);
                ranked.push((Reverse(importance), path));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, path)| path).collect()
    }

    fn summaries_of(self, run: &Run) -> Vec<String> {
        let summaries = run
            .units
            .iter()
            .filter_map(|unit| self.index.units.label(unit.id).summary.as_deref())
            .map(str::trim)
            .filter(|summary| !summary.is_empty())
            .take(MAX_SUMMARIES)
            .map(str::to_owned);
        distinct(summaries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, unit};
    use crate::work::WorkUnit;

    /// Logs tasks, each given as its hour, its files and its summary. Returns the title of each
    /// episode, followed by its number of tasks.
    fn titles(tasks: &[(i64, &str, &str)]) -> Vec<String> {
        let mut index = CoChange::default();
        for &(hour, files, summary) in tasks {
            let task = WorkUnit {
                at: Timestamp::from_seconds(day(0).seconds() + hour * 3600),
                summary: Some(summary.into()),
                ..unit(0, files)
            };
            // Fill the cache, to check that recording clears it.
            index.episodes();
            index.summarized_episodes();
            index.record(Source::Agent, &task);
        }
        let mut summarized = index.episodes().to_vec();
        summarized.retain(|episode| !episode.summaries.is_empty());
        assert_eq!(index.summarized_episodes(), summarized);

        index
            .episodes()
            .iter()
            .map(|episode| format!("{} ({})", episode.title, episode.tasks))
            .collect()
    }

    #[test]
    fn interleaved_work_is_separated_by_its_files() {
        let tasks = [
            (0, "a b", "Add refunds"),
            (1, "x", "Fix the cart"),
            (2, "b c", "Test them"),
            (3, "x y", ""),
        ];
        assert_eq!(titles(&tasks), ["Fix the cart (2)", "Add refunds (2)"]);
    }

    #[test]
    fn a_long_pause_ends_an_episode() {
        let tasks = [(0, "a", "First"), (30, "a", "Second")];
        assert_eq!(titles(&tasks), ["Second (1)", "First (1)"]);
    }

    #[test]
    fn a_shared_lockfile_does_not_continue_an_episode() {
        let tasks = [(0, "Cargo.lock a.rs", ""), (1, "Cargo.lock b.rs", "")];
        assert_eq!(
            titles(&tasks),
            ["b.rs and 1 other file (1)", "a.rs and 1 other file (1)"]
        );
    }
}

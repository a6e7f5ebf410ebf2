//! Ranks the partners of a few files from the part of the history that the model looks at.
//!
//! That part is the files' own units, the latest units in their folders, and the first and latest
//! units of each candidate. Its size does not depend on the size of the workspace.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::names::folder_and_extension;
use super::related::ESTABLISHED_CANDIDATES;
use super::shortlist::PARTNER_WINDOW;
use super::{CoChange, FileHistory, Model, StoredHistory, UnitId, WorkFilter};
use crate::path::WorkspacePath;
use crate::time::Timestamp;
use crate::work::{Source, WorkUnit};

impl StoredHistory {
    /// Returns the [`FileHistory`] that each of `files` has once `tasks` have been logged on top of
    /// this history. No task may rename or delete a file.
    ///
    /// The counts are those of the whole index, and the scores are close to its scores. Returns
    /// `None` if this history is damaged, or was stored under a clock that was ahead of `now`.
    pub(crate) fn file_histories_after(
        &self,
        tasks: &[WorkUnit],
        files: &BTreeSet<&WorkspacePath>,
        now: Timestamp,
    ) -> Option<Vec<(WorkspacePath, FileHistory)>> {
        let mut excerpt = Excerpt::of(self);
        excerpt.read_subjects(files);
        for task in tasks {
            excerpt.index.record(Source::Agent, task);
        }
        excerpt.read_candidates(files);

        let mut index = excerpt.index;
        // A part of the history cannot show habits. The marks have the files whose habits the whole showed.
        for file in index.files.ids() {
            index.files[file].has_routine_habits = false;
        }
        let vocabulary = &mut index.files.vocabulary;
        vocabulary.count_as_part_of(self.path_count(), |word| self.paths_with_word(word));
        if self.is_damaged() || index.is_ahead_of(now) {
            return None;
        }

        let view = index.view(WorkFilter::default());
        let history_of = |file| view.file_history(&Model::FITTED, file).unwrap_or_default();
        let history = files.iter().map(|&file| (file.clone(), history_of(file)));
        Some(history.collect())
    }
}

/// An index of some of the units of a stored history.
pub(super) struct Excerpt<'a> {
    history: &'a StoredHistory,
    index: CoChange,
    units_read: HashSet<UnitId>,
    /// The paths that have been read, by file number. A deleted file has none.
    paths: HashMap<u32, Option<WorkspacePath>>,
}

impl<'a> Excerpt<'a> {
    fn of(history: &'a StoredHistory) -> Self {
        Self {
            history,
            index: CoChange::with_marks(history.marks()),
            units_read: HashSet::default(),
            paths: HashMap::default(),
        }
    }

    fn read_subjects(&mut self, files: &BTreeSet<&WorkspacePath>) {
        let mut units = BTreeSet::new();
        for file in files {
            let (folder, _) = folder_and_extension(file);
            units.extend(self.history.units_of(file));
            units.extend(self.history.units_in(folder));
        }
        self.read(units);
    }

    fn read_candidates(&mut self, files: &BTreeSet<&WorkspacePath>) {
        let view = self.index.view(WorkFilter::default());
        let mut units = BTreeSet::new();
        for file in files {
            let subject = view.subject(file);
            let shortlist = view.shortlist(file, &subject, &subject.files, ESTABLISHED_CANDIDATES);
            for candidate in shortlist.candidates {
                let own_units = self.history.units_of(candidate.path);
                // The first one gives the candidate's age.
                units.extend(own_units.first());
                units.extend(own_units.iter().rev().take(PARTNER_WINDOW));
            }
        }
        self.read(units);
    }

    /// Records those of `ids` that the index does not have yet.
    fn read(&mut self, ids: BTreeSet<UnitId>) {
        // A deleted file still counts toward the size of its units. It gets a made-up path, which
        // is deleted again at the end.
        let mut clean_up = WorkUnit::default();
        for id in ids {
            if !self.units_read.insert(id) {
                continue;
            }
            let Some(stored) = self.history.unit(id) else {
                continue;
            };

            let mut unit = WorkUnit {
                at: stored.at,
                ..WorkUnit::default()
            };
            for file in stored.files {
                if let Some(path) = self.path_of(file) {
                    unit.paths.push(path);
                } else if let Ok(made_up) = format!("/.git/{file}").parse::<WorkspacePath>() {
                    unit.paths.push(made_up.clone());
                    clean_up.deleted.push(made_up);
                }
            }
            clean_up.at = clean_up.at.max(unit.at);
            self.index.record(stored.source, &unit);
        }
        self.index.record(Source::Git, &clean_up);
    }

    fn path_of(&mut self, file: u32) -> Option<WorkspacePath> {
        let entry = self.paths.entry(file);
        entry.or_insert_with(|| self.history.path_of(file)).clone()
    }
}

//! Adds commits and logged tasks to the index.

use serde::{Deserialize, Serialize};

use super::names::folder_and_extension;
use super::units::Touch;
use super::{CoChange, FileId, Files, FolderTouch, UnitId};
use crate::path::WorkspacePath;
use crate::settings::Marks;
use crate::time::Timestamp;
use crate::work::{BULK_ABOVE, Source, WorkUnit};

/// Two machines' clocks may differ by this many days (an hour) before one of them counts as wrong.
const CLOCK_TOLERANCE_DAYS: f64 = 1.0 / 24.0;

fn is_in_the_future(at: Timestamp, now: Timestamp) -> bool {
    at.days_since(now) > CLOCK_TOLERANCE_DAYS
}

/// How much work the co-change index has recorded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Totals {
    pub commits: u32,
    pub tasks: u32,
    /// How many of the commits and tasks touched too many files to count as co-change.
    pub bulk: u32,
    pub first: Option<Timestamp>,
    pub latest: Option<Timestamp>,
}

impl Totals {
    fn add(&mut self, source: Source, unit: &WorkUnit) {
        // A commit that only renames or deletes has been read like any other.
        if source == Source::Git && !unit.continues_a_commit() {
            self.commits += 1;
        }
        if unit.is_empty() {
            return;
        }

        if source == Source::Agent {
            self.tasks += 1;
        }
        if unit.is_bulk() {
            self.bulk += 1;
        }
        self.first = Some(self.first.map_or(unit.at, |first| first.min(unit.at)));
        self.latest = self.latest.max(Some(unit.at));
    }
}

impl CoChange {
    /// An empty index, which will heed `marks` in all that it records.
    pub fn with_marks(marks: Marks) -> Self {
        Self {
            files: Files::with_marks(marks),
            ..Self::default()
        }
    }

    /// Adds one commit or task. Units need not arrive in order of time.
    pub fn record(&mut self, source: Source, unit: &WorkUnit) {
        self.episodes.take();
        self.summarized_episodes.take();
        self.record_moves(source, unit);
        self.record_changes(source, unit);
    }

    /// Like [`Self::record`], for a unit that may have been stored under a clock that was ahead.
    ///
    /// Ages are measured from the latest unit, so one from the future would fade all the others.
    /// It is dated as the latest unit that arrived before it.
    pub fn record_as_of(&mut self, now: Timestamp, source: Source, unit: &WorkUnit) {
        if is_in_the_future(unit.at, now) {
            let at = self.totals.latest.unwrap_or(now);
            self.record(source, &WorkUnit { at, ..unit.clone() });
        } else {
            self.record(source, unit);
        }
    }

    /// Whether the index holds work from the future, as it does after the clock has been set back.
    pub fn is_ahead_of(&self, now: Timestamp) -> bool {
        self.totals
            .latest
            .is_some_and(|latest| is_in_the_future(latest, now))
    }

    /// Applies the unit's deletions and renames. These count even if the unit is bulk.
    pub(super) fn record_moves(&mut self, source: Source, unit: &WorkUnit) {
        for path in &unit.deleted {
            if !unit.renamed.contains_key(path) {
                self.files.delete(source, path, unit.at);
            }
        }
        for duplicate in self.files.rename(source, &unit.renamed, unit.at) {
            self.merge_histories(duplicate.kept, duplicate.absorbed);
        }
        self.update_folders(source, unit.at);
        if source == Source::Git {
            for old in unit.renamed.keys() {
                self.folders.confirm_move(old);
            }
        }
    }

    fn update_folders(&mut self, source: Source, at: Timestamp) {
        let changes = std::mem::take(&mut self.files.path_changes);
        self.folders.follow(&changes, source, at);
    }

    /// Stores which files the unit edited. Its moves must have been recorded already.
    pub(super) fn record_changes(&mut self, source: Source, unit: &WorkUnit) {
        self.totals.add(source, unit);
        if unit.is_empty() || unit.is_bulk() {
            return;
        }

        let touches = self.touch_files(source, unit);
        let id = self.units.push(source, unit, &touches);
        if unit.deleted.len() <= BULK_ABOVE {
            for path in &unit.deleted {
                self.deletions.insert(path.clone(), id);
            }
        }
        for touch in touches {
            self.add_file_touch(touch.file, id);
            self.add_folder_touch(touch.file, id);
            self.folders.add_unit(touch.location, id);
        }
        if source == Source::Git {
            self.judge_habits(id);
        }
    }

    /// Finds or creates each file that the unit edited, and the location that it had.
    fn touch_files(&mut self, source: Source, unit: &WorkUnit) -> Vec<Touch> {
        let mut files = Vec::with_capacity(unit.paths.len());
        for listed in &unit.paths {
            if let Some(path) = path_after_moves(unit, listed)
                && !self.files.marks.ignores(path)
            {
                if source == Source::Git {
                    self.folders.undo_moves_around(path, unit.at);
                }
                files.push((self.files.touch(source, path, unit.at), path));
            }
        }
        files.sort_unstable();
        files.dedup_by_key(|&mut (file, _)| file);
        self.update_folders(source, unit.at);

        let mut touches = Vec::with_capacity(files.len());
        for (file, path) in files {
            let location = self.folders.locate(&path.folder(), unit.at);
            touches.push(Touch { file, location });
        }
        touches
    }

    /// Inserts a unit into the file's sorted list, unless it is there already.
    fn add_file_touch(&mut self, file: FileId, id: UnitId) {
        let unit = self.units.get(id);
        let file = &mut self.files[file];
        if unit.source == Source::Agent && file.first_logged.is_none_or(|first| unit.at < first) {
            file.first_logged = Some(unit.at);
        }

        let found = file
            .touches
            .binary_search_by_key(&unit.sort_key(), |&other| self.units.get(other).sort_key());
        if let Err(position) = found {
            file.touches.insert(position, id);
        }
    }

    /// Inserts a unit into the sorted list of the folder that holds `file`.
    fn add_folder_touch(&mut self, file: FileId, unit: UnitId) {
        let Some(path) = self.files[file].current_path() else {
            return;
        };
        let (folder, _) = folder_and_extension(path);
        let touches = self.folder_touches.entry(folder.into()).or_default();

        let sort_key = |id: UnitId| self.units.get(id).sort_key();
        match touches.binary_search_by_key(&sort_key(unit), |touch| sort_key(touch.unit)) {
            Ok(position) => touches[position].only_file = None,
            Err(position) => {
                let only_file = Some(file);
                touches.insert(position, FolderTouch { unit, only_file });
            }
        }
    }

    /// Moves all units of `absorbed` to `kept`, when the two turn out to be the same file.
    fn merge_histories(&mut self, kept: FileId, absorbed: FileId) {
        for id in std::mem::take(&mut self.files[absorbed].touches) {
            self.units.replace_file(id, absorbed, kept);
            self.add_file_touch(kept, id);
        }
    }
}

/// Returns the path that a file listed in `unit` has after the unit, or `None` if the unit deleted
/// it. A sender may list a renamed file under either its old or its new path.
fn path_after_moves<'a>(
    unit: &'a WorkUnit,
    listed: &'a WorkspacePath,
) -> Option<&'a WorkspacePath> {
    let is_new_path = unit.renamed.values().any(|new| new == listed);
    if is_new_path {
        Some(listed)
    } else if let Some(new) = unit.renamed.get(listed) {
        Some(new)
    } else if unit.deleted.contains(listed) {
        None
    } else {
        Some(listed)
    }
}

//! What the latest few tasks have changed about the path facts. This is a small part of its own, so
//! that the end of a turn neither computes nor writes the facts of every path.
//!
//! It has new partners for the files that the tasks touched. Other paths, whose scores would move
//! only a little, keep theirs until all facts are computed again.

use std::collections::{BTreeMap, BTreeSet};

use crate::cochange::{CoChange, Episode, FileHistory, Partner, StoredHistory};
use crate::index::part::{Part, PartWriter, Table};
use crate::path::{Tree, WorkspacePath};
use crate::retrieval::{LivePathFacts, PathFacts};
use crate::time::Timestamp;
use crate::work::{Source, WorkUnit};

/// One task may be left out of the other paths' facts for this many paths and units in the
/// workspace. So a small workspace, where each task matters and computing is quick, is always exact.
const SIZE_PER_TASK: usize = 500;

/// The other paths' facts are never behind by more than this many tasks, or days of work.
const MAX_TASKS: usize = 100;
const MAX_DAYS: f64 = 1.0;

/// The tables, in the order in which they are written.
#[derive(Clone, Copy)]
enum Column {
    /// The files that the tasks touched, sorted.
    Files,
    /// For each file, its partners as JSON.
    Partners,
    /// A single entry of JSON: the episodes that the tasks make up.
    Episodes,
    /// Optional: for each file, the rest of its [`FileHistory`].
    FileHistories,
}

/// The work that has been recorded since a [`StoredHistory`] was made.
pub struct RecentWork<'a> {
    pub history: &'a StoredHistory,
    /// In the order of their arrival.
    pub units: Vec<(Source, WorkUnit)>,
    /// How many of the first units the path facts reflect already.
    pub reflected: usize,
}

impl RecentWork<'_> {
    /// With more units than this, all facts are computed again.
    pub const MAX_UNITS: usize = MAX_TASKS;

    /// Whether the facts of the files that this work did not touch can wait. `paths` is the number
    /// of files and folders in the workspace.
    pub(super) fn is_slight(&self, paths: usize) -> bool {
        let size = paths + self.history.unit_count();
        if self.units.len() > MAX_TASKS.min(size / SIZE_PER_TASK) {
            return false;
        }
        let times = self.units.iter().map(|(_, unit)| unit.at);
        if let (Some(first), Some(last)) = (times.clone().min(), times.max())
            && last.days_since(first) > MAX_DAYS
        {
            return false;
        }
        // A file that moves changes the lists of all its partners.
        self.units
            .iter()
            .all(|(source, unit)| *source == Source::Agent && !unit.moves_files())
    }
}

#[derive(Clone, Debug)]
pub(super) struct RecentFacts(pub Part);

impl RecentFacts {
    /// `earlier` has the facts of the units that are reflected already. Returns `None` if it or the
    /// history cannot be used.
    pub(super) fn new(work: RecentWork, earlier: Option<&Self>, now: Timestamp) -> Option<Self> {
        let tasks: Vec<_> = work.units.into_iter().map(|(_, unit)| unit).collect();
        let touched: BTreeSet<_> = tasks
            .iter()
            .skip(work.reflected)
            .filter(|task| !task.is_bulk())
            .flat_map(|task| &task.paths)
            .collect();

        // For each file, its entries in `Partners` and in `FileHistories`.
        let mut entries = BTreeMap::new();
        if let Some(earlier) = earlier {
            let history = earlier.0.optional_table(Column::FileHistories as usize)?;
            for (index, file) in earlier.files().into_iter().enumerate() {
                let partners = earlier.table(Column::Partners).get(index);
                entries.insert(file, (partners.to_vec(), history.get(index).to_vec()));
            }
            if earlier.0.is_damaged() {
                return None;
            }
        }
        for (file, history) in work.history.file_histories_after(&tasks, &touched, now)? {
            let partners = serde_json::to_vec(&history.partners).ok()?;
            entries.insert(file, (partners, history.to_bytes()));
        }

        let mut part = PartWriter::default();
        part.table(entries.keys().map(WorkspacePath::as_str));
        part.table(entries.values().map(|(partners, _)| partners));
        part.table([serde_json::to_vec(&episodes_of(&tasks)).ok()?]);
        part.table(entries.values().map(|(_, history)| history));
        Some(Self(part.finish()))
    }

    /// The files that the tasks touched, some of which may be new.
    pub(super) fn files(&self) -> Vec<WorkspacePath> {
        let files = self.table(Column::Files);
        (0..files.len())
            .filter_map(|index| self.0.damaged_if_none(files.text(index).parse().ok()))
            .collect()
    }

    /// Returns `None` unless a task touched `path`.
    pub(super) fn partners(&self, path: &WorkspacePath) -> Option<Vec<Partner>> {
        let index = self.table(Column::Files).find(path.as_str())?;
        let json = self.table(Column::Partners).text(index);
        self.0.damaged_if_none(serde_json::from_str(json).ok())
    }

    /// Returns `None` unless a task touched `path`.
    pub(super) fn file_history(&self, path: &WorkspacePath) -> Option<FileHistory> {
        let index = self.table(Column::Files).find(path.as_str())?;
        let bytes = self
            .0
            .optional_table(Column::FileHistories as usize)?
            .get(index);
        let history = FileHistory::from_bytes(bytes, self.partners(path)?);
        self.0.damaged_if_none(history)
    }

    pub(super) fn episodes(&self) -> Vec<Episode> {
        let json = self.table(Column::Episodes).text(0);
        let episodes = self.0.damaged_if_none(serde_json::from_str(json).ok());
        episodes.unwrap_or_default()
    }

    fn table(&self, column: Column) -> Table<'_> {
        self.0.table(column as usize)
    }
}

fn episodes_of(tasks: &[WorkUnit]) -> Vec<Episode> {
    let mut index = CoChange::default();
    for task in tasks {
        index.record(Source::Agent, task);
    }
    let live = LivePathFacts {
        cochange: Some(&index),
        tree: &Tree::default(),
    };
    live.episodes().into_owned()
}

//! Counts how much a set of files has changed since any given time.

use std::cell::OnceCell;

use super::subject::Subject;
use super::{FileId, View};
use crate::path::WorkspacePath;
use crate::time::Timestamp;

/// The times at which a set of files changed.
#[derive(Default)]
pub(crate) struct Churn<'a> {
    view: Option<View<'a>>,
    /// Those of the files that have been worked on, sorted.
    files: Vec<FileId>,
    /// The time of every change to any of the files, sorted. It is slow to list, and seldom needed.
    changes: OnceCell<Vec<Timestamp>>,
    /// The time of each file's last change, sorted.
    last_changes: Vec<Timestamp>,
}

impl Churn<'_> {
    pub(crate) fn changes_since(&self, since: Timestamp) -> usize {
        let Some(view) = self.view else {
            return 0;
        };
        let changes = self.changes.get_or_init(|| view.change_times(&self.files));
        count_after(changes, since)
    }

    pub(crate) fn files_changed_since(&self, since: Timestamp) -> usize {
        count_after(&self.last_changes, since)
    }

    /// Returns the number of files in the set.
    pub(crate) fn files(&self) -> usize {
        self.last_changes.len()
    }
}

fn count_after(sorted_times: &[Timestamp], since: Timestamp) -> usize {
    sorted_times.len() - sorted_times.partition_point(|&time| time <= since)
}

impl<'a> View<'a> {
    pub(crate) fn churn(self, paths: &[&WorkspacePath]) -> Churn<'a> {
        let mut files: Vec<_> = paths
            .iter()
            .filter_map(|path| self.find_file(path))
            .collect();
        files.sort_unstable();

        let mut last_changes: Vec<_> = files
            .iter()
            .filter_map(|&file| self.touches(file).last())
            .map(|&id| self.unit(id).at)
            .collect();
        // A file with no recorded work counts as unchanged since the earliest time.
        last_changes.resize(paths.len(), Timestamp::default());
        last_changes.sort_unstable();

        Churn {
            view: Some(self),
            files,
            changes: OnceCell::new(),
            last_changes,
        }
    }

    fn change_times(self, files: &[FileId]) -> Vec<Timestamp> {
        let (older_commits, timeline) = self.latest_timeline(&Subject::of_files(files.to_vec()), 0);
        let older = older_commits.into_iter().map(|id| self.unit(id).at);
        let latest = timeline.changes.iter().map(|change| change.unit.at);
        older.chain(latest).collect()
    }
}

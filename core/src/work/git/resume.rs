//! Works out what a reading of git's history has to do, given the previous reading.

use std::collections::BTreeSet;

use crate::path::{Tree, WorkspacePath};
use crate::work::GitState;

/// Where a reading takes up.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Resume {
    /// The stored commits that the default branch no longer has.
    pub retract: Vec<String>,
    /// The commits to skip, together with their ancestors.
    pub already_read: Vec<String>,
}

impl Resume {
    /// For a branch that has only grown since the `last` reading, or that was never read.
    pub fn after(last: Option<&GitState>) -> Self {
        Self {
            retract: Vec::new(),
            already_read: last.iter().map(|last| last.tip.clone()).collect(),
        }
    }

    /// For a branch that was rewritten, and so has `dropped` some of the `stored` commits.
    pub fn after_rewrite(stored: Vec<String>, dropped: &[String]) -> Self {
        let dropped: BTreeSet<_> = dropped.iter().collect();
        let (retract, already_read) = stored.into_iter().partition(|id| dropped.contains(id));
        Self {
            retract,
            already_read,
        }
    }
}

/// How the tracked files have changed between two readings.
#[derive(Debug, PartialEq, Eq)]
pub struct TreeChanges {
    pub added: Vec<WorkspacePath>,
    pub removed: Vec<WorkspacePath>,
}

impl TreeChanges {
    pub fn between(before: &Tree, after: &Tree) -> Self {
        Self {
            added: files_only_in(after, before),
            removed: files_only_in(before, after),
        }
    }
}

/// The files of `tree` that `other` lacks.
pub(super) fn files_only_in(tree: &Tree, other: &Tree) -> Vec<WorkspacePath> {
    tree.files()
        .filter(|file| !other.has_file(file))
        .cloned()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, paths};

    #[test]
    fn a_branch_that_grew_is_read_from_its_last_tip() {
        let last = GitState {
            forge: None,
            branch: None,
            tip: "b".into(),
            committed_at: None,
            read_at: day(0),
            shallow: false,
        };
        assert_eq!(Resume::after(Some(&last)).already_read, ["b"]);
        assert_eq!(Resume::after(None), Resume::default());
    }

    #[test]
    fn a_rewrite_retracts_only_the_stored_commits_that_were_dropped() {
        let stored = vec!["a".into(), "b".into(), "c".into()];
        let resume = Resume::after_rewrite(stored, &["b".into(), "unknown".into()]);
        assert_eq!(resume.retract, ["b"]);
        assert_eq!(resume.already_read, ["a", "c"]);
    }

    #[test]
    fn a_file_that_became_a_folder_is_removed() {
        let before = paths("kept docs").into_iter().collect();
        let after = paths("kept docs/index.md").into_iter().collect();
        let changes = TreeChanges::between(&before, &after);
        assert_eq!(changes.added, paths("docs/index.md"));
        assert_eq!(changes.removed, paths("docs"));
    }
}

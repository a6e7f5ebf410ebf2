//! What retrieval needs to know besides the items: the workspace's files, and how they change.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::breadth::LARGE_FOLDER_FILES;
use crate::cochange::{CoChange, Episode, Partner, WorkFilter};
use crate::path::{Tree, WorkspacePath, name_of};

/// Deep context chooses among this many of the latest episodes that have a summary.
pub(crate) const MAX_EPISODES: usize = 200;

/// A folder's files are counted only up to this number. That is enough to tell whether a folder is
/// large, by itself or as a quarter of the workspace.
pub(crate) const COUNTED_FILES: usize = 4 * LARGE_FOLDER_FILES;

/// What retrieval needs to know about the workspace's paths: which exist, and which change
/// together. The server uses [`LivePathFacts`], which reads its indexes. Hooks and the browser use
/// a snapshot's [`StoredPathFacts`](crate::snapshot::StoredPathFacts), which were computed from
/// those indexes in advance.
pub trait PathFacts {
    /// False if co-change could not be loaded.
    fn has_cochange(&self) -> bool;

    /// The paths that have often changed together with this file or folder, best first.
    fn partners(&self, path: &WorkspacePath) -> Vec<Partner>;

    /// The names that `path` had before an agent renamed it. The default branch still has those
    /// names, so items are still pinned on them.
    fn aliases(&self, path: &WorkspacePath) -> Vec<WorkspacePath>;

    /// The files and folders whose last segment is `name`, sorted.
    fn named(&self, name: &str) -> Vec<WorkspacePath>;

    /// The number of tracked files below `folder`, counted up to 400. It is 0 for a file.
    fn files_in(&self, folder: &WorkspacePath) -> usize;

    /// Recent episodes of work that have a summary, the latest first.
    fn episodes(&self) -> Cow<'_, [Episode]>;
}

/// [`PathFacts`] that are read from the indexes in memory.
#[derive(Clone, Copy)]
pub struct LivePathFacts<'a> {
    /// `None` if it could not be loaded.
    pub cochange: Option<&'a CoChange>,
    pub tree: &'a Tree,
}

impl<'a> LivePathFacts<'a> {
    /// The tracked files, and then the files that co-change knows of. A file can be in both.
    pub fn files(self) -> impl Iterator<Item = &'a WorkspacePath> {
        let changed_files = self.cochange.into_iter().flat_map(|index| {
            index
                .view(WorkFilter::default())
                .paths()
                .chain(index.renamed())
        });
        self.tree.files().chain(changed_files)
    }
}

impl PathFacts for LivePathFacts<'_> {
    fn has_cochange(&self) -> bool {
        self.cochange.is_some()
    }

    fn partners(&self, path: &WorkspacePath) -> Vec<Partner> {
        match self.cochange {
            Some(index) => index.view(WorkFilter::default()).established(path),
            None => Vec::new(),
        }
    }

    fn aliases(&self, path: &WorkspacePath) -> Vec<WorkspacePath> {
        match self.cochange {
            Some(index) => index.aliases(path).to_vec(),
            None => Vec::new(),
        }
    }

    fn named(&self, name: &str) -> Vec<WorkspacePath> {
        let mut paths: BTreeSet<_> = self.tree.named(name).collect();
        let changed_files = self
            .cochange
            .iter()
            .flat_map(|index| index.paths_through(name));
        for file in changed_files {
            // The name may be the file's own, or that of any folder above it.
            paths.extend(file.ancestors().filter(|path| name_of(path) == name));
        }
        paths
            .into_iter()
            .filter_map(|path| path.parse().ok())
            .collect()
    }

    fn files_in(&self, folder: &WorkspacePath) -> usize {
        self.tree
            .within(folder)
            .filter(|file| *file != folder)
            .take(COUNTED_FILES)
            .count()
    }

    fn episodes(&self) -> Cow<'_, [Episode]> {
        let all = self.cochange.map(CoChange::summarized_episodes);
        let all = all.unwrap_or_default();
        Cow::Borrowed(&all[..all.len().min(MAX_EPISODES)])
    }
}

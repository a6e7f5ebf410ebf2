//! The set of files that the repository tracks.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::sync::OnceLock;

use foldhash::HashSet;

use super::WorkspacePath;

/// A set of files. As in git, a folder exists only as long as there is a file in it.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    files: BTreeSet<WorkspacePath>,
    /// A cache of every file and folder, sorted by its last segment.
    by_name: OnceLock<Vec<WorkspacePath>>,
}

impl Tree {
    /// Every file, sorted.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &WorkspacePath> {
        self.files.iter()
    }

    pub fn has_file(&self, path: &WorkspacePath) -> bool {
        self.files.contains(path)
    }

    /// Whether `path` is a file, or a folder with any file in it.
    pub fn has(&self, path: &WorkspacePath) -> bool {
        self.within(path).next().is_some()
    }

    /// The file at `path`, or the files below it.
    pub(crate) fn within(&self, path: &WorkspacePath) -> impl Iterator<Item = &WorkspacePath> {
        // The range starts at `/src/` rather than `/src`, because `/src.rs` sorts between the two.
        let prefix = format!("{}/", path.as_str().trim_end_matches('/'));
        let from_prefix = (Bound::Included(prefix.as_str()), Bound::Unbounded);
        let below = self
            .files
            .range::<str, _>(from_prefix)
            .take_while(|file| path.contains(file));
        self.files.get(path).into_iter().chain(below)
    }

    /// The files and folders whose last segment is `name`.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &str> {
        let all = self.by_name.get_or_init(|| self.sorted_by_name());
        let start = all.partition_point(|path| path.name() < name);
        let count = all[start..].partition_point(|path| path.name() == name);
        all[start..][..count].iter().map(WorkspacePath::as_str)
    }

    fn sorted_by_name(&self) -> Vec<WorkspacePath> {
        let mut folders = HashSet::default();
        for file in &self.files {
            for folder in file.ancestors().skip(1) {
                if !folders.insert(folder) {
                    break;
                }
            }
        }
        let folders: Vec<WorkspacePath> = folders
            .into_iter()
            .filter_map(|folder| folder.parse().ok())
            .collect();

        let all = self.files.iter().chain(&folders);
        let mut named: Vec<_> = all.map(|path| (path.name(), path)).collect();
        named.sort_unstable_by_key(|&(name, _)| name);
        named.into_iter().map(|(_, path)| path.clone()).collect()
    }

    pub(crate) fn insert(&mut self, file: WorkspacePath) {
        self.by_name.take();
        self.files.insert(file);
    }

    pub(crate) fn remove(&mut self, file: &WorkspacePath) {
        self.by_name.take();
        self.files.remove(file);
    }
}

impl FromIterator<WorkspacePath> for Tree {
    fn from_iter<I: IntoIterator<Item = WorkspacePath>>(files: I) -> Self {
        Self {
            files: files.into_iter().collect(),
            by_name: OnceLock::new(),
        }
    }
}

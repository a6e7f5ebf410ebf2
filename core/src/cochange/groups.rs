//! Divides the files into groups, which become the nodes of a graph or the areas of a summary.
//!
//! This works like a tree view. A closed folder is one group, and an open one is replaced by what
//! it holds. The files directly inside an open folder, its *loose files*, stay together as the
//! group `folder/*`, which can be opened in its turn.

use std::collections::{BTreeMap, BTreeSet};

use super::role::Shown;
use super::subject::Subject;
use super::{FileId, View};
use crate::path::WorkspacePath;

/// A group is worth drawing if it has this share of the recent work.
const VISIBLE_SHARE: f64 = 0.004;

/// Until this many groups are worth drawing, a folder is opened if it has [`BUSY_SHARE`] of the
/// recent work. After that, it needs [`DOMINANT_SHARE`].
const ENOUGH_GROUPS: usize = 28;
const BUSY_SHARE: f64 = 0.08;
const DOMINANT_SHARE: f64 = 0.5;

/// The folders, and the `folder/*` groups, that are open. The root is open even if not listed.
pub(super) type OpenFolders = BTreeSet<WorkspacePath>;

/// A file, a folder, or a folder's loose files.
pub(super) struct Group {
    pub path: WorkspacePath,
    pub subject: Subject,
}

impl View<'_> {
    /// Makes a group of each file that is `shown`.
    pub(super) fn group_by_file(self, shown: Shown) -> Vec<Group> {
        self.existing_files()
            .filter(|&(file, _)| shown.has_alone(self.role_of(file)))
            .map(|(file, path)| Group {
                path: path.clone(),
                subject: Subject::of_files(vec![file]),
            })
            .collect()
    }

    /// Groups the files that are `shown` by their outermost closed folder.
    pub(super) fn group_by_folder(self, open: &OpenFolders, shown: Shown) -> Vec<Group> {
        let mut files_by_group: BTreeMap<WorkspacePath, Vec<FileId>> = BTreeMap::new();
        for (file, path) in self.existing_files() {
            let group = group_of(path, open);
            let role = self.role_of(file);
            if shown.has(role) || (group == *path && shown.has_alone(role)) {
                files_by_group.entry(group).or_default().push(file);
            }
        }

        let folders = self.folder_finder();
        let mut groups = Vec::with_capacity(files_by_group.len());
        for (path, files) in files_by_group {
            // A single loose file is shown under its own name.
            let group = if let [file] = files[..]
                && let Some(own_path) = self.path_of(file)
                && (path.is_loose_files() || path == *own_path)
            {
                Group {
                    path: own_path.clone(),
                    subject: Subject::of_files(files),
                }
            } else {
                let subject = folders.subject(&path, files, shown);
                Group { path, subject }
            };
            groups.push(group);
        }
        groups
    }

    /// Chooses the folders to open by default: the busiest, one at a time, until none is left that
    /// hides a large share of the recent work.
    pub(super) fn busiest_folders(self, shown: Shown) -> OpenFolders {
        let telling = Shown {
            routine: false,
            ..shown
        };
        let work_by_file: Vec<(&WorkspacePath, f64)> = self
            .existing_files()
            .filter(|&(file, _)| telling.has(self.role_of(file)))
            .map(|(file, path)| (path, self.recent_work_on(file)))
            .collect();

        let mut open = OpenFolders::new();
        while let Some(folder) = next_folder_to_open(&work_by_file, &open) {
            open.insert(folder);
        }
        open
    }

    /// Adds up the faded weights of a file's units. Each unit is divided among its files, so that
    /// one sweeping change to a folder does not look like a lot of work.
    pub(super) fn recent_work_on(self, file: FileId) -> f64 {
        self.touches(file)
            .iter()
            .map(|&id| self.unit(id))
            .map(|unit| self.faded_weight(unit.at) / unit.files.len() as f64)
            .sum()
    }
}

/// Returns the busiest closed folder that has subfolders, if it is busy enough to be opened.
fn next_folder_to_open(
    work_by_file: &[(&WorkspacePath, f64)],
    open: &OpenFolders,
) -> Option<WorkspacePath> {
    let mut total = 0.0;
    let mut work_by_group: BTreeMap<WorkspacePath, f64> = BTreeMap::new();
    for (path, work) in work_by_file {
        total += work;
        *work_by_group.entry(group_of(path, open)).or_default() += work;
    }

    let visible_groups = work_by_group
        .values()
        .filter(|&&work| work >= total * VISIBLE_SHARE)
        .count();
    let share_to_open = if visible_groups < ENOUGH_GROUPS {
        BUSY_SHARE
    } else {
        DOMINANT_SHARE
    };
    let has_subfolders = |folder: &WorkspacePath| {
        work_by_file
            .iter()
            .any(|(path, _)| folder.contains(path) && path.depth() > folder.depth() + 1)
    };
    work_by_group
        .into_iter()
        .filter(|(folder, work)| *work >= total * share_to_open && has_subfolders(folder))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(folder, _)| folder)
}

/// Returns the path of the group that a file belongs to.
fn group_of(file: &WorkspacePath, open: &OpenFolders) -> WorkspacePath {
    let folder = file.folder();
    let outermost_closed = folder
        .ancestors()
        .filter(|path| *path != "/" && !open.contains(*path))
        .last();
    if let Some(closed) = outermost_closed
        && let Ok(closed) = closed.parse()
    {
        return closed;
    }
    match folder.loose_files() {
        Some(loose_files) if !open.contains(&loose_files) => loose_files,
        _ => file.clone(),
    }
}

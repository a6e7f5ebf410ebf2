//! Chooses the groups that a graph is drawn from: a map's, or a neighbourhood's.

use std::collections::BTreeSet;

use super::groups::{Group, OpenFolders};
use super::links::ActiveGroup;
use super::role::{Role, Shown};
use super::{GraphQuery, View};
use crate::path::WorkspacePath;

/// A neighbourhood shows at most this many partners around its centre.
const MAX_NEIGHBOURS: usize = 18;

/// If the default map would have fewer groups than this, it shows single files instead.
const MIN_GROUPS: usize = 8;

/// The entries of the folders that a person has opened may take this share of a map's nodes.
const FEATURED_SHARE: f64 = 0.6;

pub(super) struct Choice {
    pub groups: Vec<Group>,
    /// It may differ from what the query asked for: see [`View::shown_with`].
    pub shown: Shown,
    pub open: OpenFolders,
    /// Those of `open` that would be closed by default.
    expanded: OpenFolders,
    pub centre: Option<WorkspacePath>,
}

impl Choice {
    /// Returns the groups that are drawn even if others are busier, and even without a link: the
    /// busiest entries of each expanded folder, taken in turn. `groups` are sorted busiest first.
    pub(super) fn featured<'a>(
        &self,
        groups: &[ActiveGroup<'a>],
        max_nodes: usize,
    ) -> BTreeSet<&'a WorkspacePath> {
        let mut ranked = Vec::new();
        for folder in &self.expanded {
            let paths = groups.iter().map(|active| &active.group.path);
            let entries = paths.filter(|path| path.folder() == *folder);
            ranked.extend(entries.enumerate());
        }
        ranked.sort_unstable();
        ranked.truncate((max_nodes as f64 * FEATURED_SHARE) as usize);
        ranked.into_iter().map(|(_, path)| path).collect()
    }
}

impl View<'_> {
    /// Divides the whole workspace into groups.
    pub(super) fn workspace_map(self, query: &GraphQuery) -> Choice {
        let shown = query.shown();
        let usual = self.default_open_folders(shown);
        let mut open: OpenFolders = query.open.iter().map(|path| self.path_then(path)).collect();
        if open.is_empty() {
            open.clone_from(&usual);
        }
        let expanded = open
            .difference(&usual)
            .filter(|path| !path.is_root())
            .map(WorkspacePath::without_loose_files)
            .collect();

        // Opening a folder that has no subfolders would only turn `folder` into `folder/*`, so
        // its loose files are opened with it.
        let with_subfolders: BTreeSet<_> = self
            .paths()
            .flat_map(|path| path.ancestors().skip(2))
            .collect();
        let mut effectively_open = open.clone();
        for folder in &open {
            if !with_subfolders.contains(folder.as_str()) && !folder.is_loose_files() {
                effectively_open.extend(folder.loose_files());
            }
        }

        open.insert(WorkspacePath::root());
        Choice {
            groups: self.group_by_folder(&effectively_open, shown),
            shown,
            open,
            expanded,
            centre: None,
        }
    }

    /// Opens the busiest folders, or in a small workspace everything.
    fn default_open_folders(self, shown: Shown) -> OpenFolders {
        let mut open = self.busiest_folders(shown);
        if self.group_by_folder(&open, shown).len() >= MIN_GROUPS {
            return open;
        }

        open.insert(WorkspacePath::root());
        for path in self.paths() {
            for depth in 1..path.depth() {
                open.insert(path.truncated(depth));
            }
        }
        let loose_files: Vec<_> = open.iter().filter_map(WorkspacePath::loose_files).collect();
        open.extend(loose_files);
        open
    }

    /// Makes a group of `centre`, and one of each of its best established partners.
    pub(super) fn neighbourhood(self, centre: &WorkspacePath, query: &GraphQuery) -> Choice {
        let mut paths = vec![self.path_then(centre)];
        paths.extend(query.with.as_ref().map(|path| self.path_then(path)));
        paths.dedup();
        let shown = self.shown_with(&paths, query.shown());

        // Ask for more than are needed, since some will be filtered out.
        for partner in self.related(&paths[..1], MAX_NEIGHBOURS * 3).related {
            let role = self.find_file(&partner.path).map(|file| self.role_of(file));
            if paths.len() <= MAX_NEIGHBOURS
                && partner.established
                && (shown.routine || !partner.routine)
                && role.is_some_and(|role| shown.has_alone(role))
                && !paths.iter().any(|path| path.contains(&partner.path))
            {
                paths.push(partner.path);
            }
        }

        let groups: Vec<_> = paths
            .into_iter()
            .map(|path| Group {
                subject: self.subject_showing(&path, shown),
                path,
            })
            .collect();
        let has_history = !self.unit_set(&groups[0].subject).members().is_empty();
        Choice {
            centre: has_history.then(|| groups[0].path.clone()),
            groups,
            shown,
            open: OpenFolders::new(),
            expanded: OpenFolders::new(),
        }
    }

    /// Widens `shown` to the roles of the paths that were asked about by name. Whoever asks about a
    /// lockfile wants its pairs, although all of them are routine.
    pub(super) fn shown_with(self, asked: &[WorkspacePath], mut shown: Shown) -> Shown {
        let mut manifests = 0;
        for path in asked {
            match self.common_role_of(&self.files_of(&self.path_then(path))) {
                Role::Source => {}
                Role::Test => shown.tests = true,
                Role::Routine => shown.routine = true,
                Role::Manifest => manifests += 1,
            }
        }
        shown.routine |= manifests == asked.len();
        shown
    }
}

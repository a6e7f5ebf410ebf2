//! What a question is about: some files, or a folder with all that has happened in it.

use foldhash::HashMap;

use super::folders::LocationId;
use super::role::Shown;
use super::units::{Touch, UnitSet};
use super::{FileId, UnitId, View};
use crate::path::WorkspacePath;

/// A file, some files, a folder, or a folder's own files.
#[derive(Clone, Debug, Default)]
pub(super) struct Subject {
    /// The files that it has at the view's time, sorted.
    pub files: Vec<FileId>,
    /// Set for a folder, whose history is not that of its present files.
    pub folder: Option<FolderExtent>,
}

/// Which changes count as a folder's.
#[derive(Clone, Debug)]
pub(super) struct FolderExtent {
    /// Sorted.
    pub locations: Vec<LocationId>,
    pub shown: Shown,
}

impl Subject {
    pub(super) fn of_files(mut files: Vec<FileId>) -> Self {
        files.sort_unstable();
        Self {
            files,
            folder: None,
        }
    }
}

/// Finds the subject of any folder. Making it takes one pass over all folders.
pub(super) struct FolderFinder<'a> {
    view: View<'a>,
    locations_below: HashMap<&'a str, Vec<LocationId>>,
}

impl FolderFinder<'_> {
    /// `path` is a folder, or `folder/*` for the files directly inside it. `files` are those that it
    /// has, sorted.
    pub(super) fn subject(
        &self,
        path: &WorkspacePath,
        files: Vec<FileId>,
        shown: Shown,
    ) -> Subject {
        let folder = path.without_loose_files();
        let below = self.locations_below.get(folder.as_str());
        let mut locations = below.cloned().unwrap_or_default();
        if path.is_loose_files() {
            let folders = &self.view.index.folders;
            locations.retain(|&location| *folders.path_of(location, self.view.filter.at) == folder);
        }
        Subject {
            files,
            folder: Some(FolderExtent { locations, shown }),
        }
    }
}

impl<'a> View<'a> {
    pub(super) fn folder_finder(self) -> FolderFinder<'a> {
        FolderFinder {
            view: self,
            locations_below: self.index.folders.locations_below(self.filter.at),
        }
    }

    /// Returns what `path` stands for: the file itself, everything below a folder, or for
    /// `folder/*` the files directly inside the folder.
    pub(super) fn subject(self, path: &WorkspacePath) -> Subject {
        self.subject_showing(path, Shown::ALL)
    }

    /// Like [`Self::subject`], but a folder has only the files that are `shown`.
    pub(super) fn subject_showing(self, path: &WorkspacePath, shown: Shown) -> Subject {
        if let Some(file) = self.find_file(path) {
            return Subject::of_files(vec![file]);
        }
        let path = self.path_then(path);
        let mut files = self.files_of(&path);
        files.retain(|&file| shown.has(self.role_of(file)));
        self.folder_finder().subject(&path, files, shown)
    }

    /// Returns the path that a present file or folder had at the view's time. A path that was in use
    /// then stays as it is.
    pub(super) fn path_then(self, path: &WorkspacePath) -> WorkspacePath {
        let Some(at) = self.filter.at else {
            return path.clone();
        };
        if let Some(file) = self.find_file(path) {
            return self.path_of(file).unwrap_or(path).clone();
        }

        let folder = path.without_loose_files();
        match self.index.folders.earlier_path(&folder, at) {
            Some(earlier) if *earlier != folder && self.files_of(&folder).is_empty() => {
                if path.is_loose_files() {
                    earlier.loose_files().unwrap_or_else(|| path.clone())
                } else {
                    earlier.clone()
                }
            }
            _ => path.clone(),
        }
    }

    /// Whether a change to one file was a change to `subject`.
    pub(super) fn is_in(self, touch: Touch, subject: &Subject) -> bool {
        match &subject.folder {
            None => subject.files.binary_search(&touch.file).is_ok(),
            Some(FolderExtent { locations, shown }) => {
                locations.binary_search(&touch.location).is_ok()
                    && (*shown == Shown::ALL || shown.has(self.role_of(touch.file)))
            }
        }
    }

    /// Returns the units that touched `subject` up to the view's time, from both sources.
    pub(super) fn unit_set(self, subject: &Subject) -> UnitSet {
        let units = &self.index.units;
        let Some(folder) = &subject.folder else {
            let touches = subject.files.iter().flat_map(|&file| self.touches(file));
            return UnitSet::new(units, touches.copied());
        };

        let counts = |&id: &UnitId| {
            let is_in_time = self.filter.at.is_none_or(|at| self.unit(id).at <= at);
            is_in_time
                && (folder.shown == Shown::ALL
                    || units.touches(id).any(|touch| self.is_in(touch, subject)))
        };
        let located = folder
            .locations
            .iter()
            .flat_map(|&location| &self.index.folders.location(location).units);
        UnitSet::new(units, located.copied().filter(counts))
    }
}

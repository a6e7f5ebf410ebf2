//! A read-only view of the index, as of a given time and limited to a source of work.
//!
//! This file has the look-ups that all questions share. Each question adds its own methods to
//! [`View`] in its own file.

use serde::{Deserialize, Serialize};

use super::role::Role;
use super::{CoChange, FileId, HALF_LIFE_DAYS, Unit, UnitId};
use crate::path::WorkspacePath;
use crate::time::Timestamp;
use crate::work::Source;

/// If a question gives no time, the next change is assumed to come this long after the latest one.
const USUAL_PAUSE_DAYS: f64 = 0.1;

/// Limits a co-change query to some of the recorded work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct WorkFilter {
    /// Answers as of this time.
    pub at: Option<Timestamp>,
    pub source: Option<Source>,
}

/// The index, seen through a [`WorkFilter`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) index: &'a CoChange,
    pub(super) filter: WorkFilter,
    /// The time that ages are measured from. It defaults to the latest activity rather than the
    /// clock, so that a quiet month erases nothing.
    pub(super) now: Timestamp,
}

impl CoChange {
    pub fn view(&self, filter: WorkFilter) -> View<'_> {
        View {
            index: self,
            filter,
            now: filter.at.or(self.totals.latest).unwrap_or_default(),
        }
    }
}

impl<'a> View<'a> {
    /// Returns the path of every file that exists and has been worked on.
    pub fn paths(self) -> impl Iterator<Item = &'a WorkspacePath> {
        self.existing_files().map(|(_, path)| path)
    }

    pub fn has_file(self, path: &WorkspacePath) -> bool {
        self.find_file(path).is_some()
    }

    pub(super) fn find_file(self, path: &WorkspacePath) -> Option<FileId> {
        self.index.files.find(path, self.filter.at)
    }

    /// Returns every file that exists and has been worked on, in order of id.
    pub(super) fn existing_files(self) -> impl Iterator<Item = (FileId, &'a WorkspacePath)> {
        self.index
            .files
            .ids()
            .filter(move |&file| !self.touches(file).is_empty())
            .filter_map(move |file| Some((file, self.path_of(file)?)))
    }

    /// Returns the files that `path` stands for, sorted: the file itself, everything below a
    /// folder, or for `folder/*` the files directly inside the folder.
    pub(super) fn files_of(self, path: &WorkspacePath) -> Vec<FileId> {
        if let Some(file) = self.find_file(path) {
            return vec![file];
        }

        let is_loose_files = path.is_loose_files();
        let folder = path.without_loose_files();
        self.existing_files()
            .filter(|(_, other)| folder.contains(other))
            .filter(|(_, other)| !is_loose_files || other.depth() == path.depth())
            .map(|(file, _)| file)
            .collect()
    }

    /// Returns the file's path, or `None` if it has been deleted.
    pub(super) fn path_of(self, file: FileId) -> Option<&'a WorkspacePath> {
        self.index.files[file].path_at(self.filter.at)
    }

    pub(super) fn role_of(self, file: FileId) -> Role {
        self.index.files[file].role_at(self.filter.at)
    }

    /// Returns the role that all of `files` share, or [`Role::Source`] if they differ.
    pub(super) fn common_role_of(self, files: &[FileId]) -> Role {
        let mut roles = files.iter().map(|&file| self.role_of(file));
        match roles.next() {
            Some(first) if roles.all(|role| role == first) => first,
            _ => Role::Source,
        }
    }

    pub(super) fn unit(self, id: UnitId) -> Unit<'a> {
        self.index.units.get(id)
    }

    /// Returns the units that touched the file up to the filter's time, oldest first.
    pub(super) fn touches(self, file: FileId) -> &'a [UnitId] {
        let touches = &self.index.files[file].touches;
        match self.filter.at {
            Some(at) => &touches[..touches.partition_point(|&id| self.unit(id).at <= at)],
            None => touches,
        }
    }

    /// Returns how many days old something from `at` will be when the next change is made.
    pub(super) fn age_in_days(self, at: Timestamp) -> f64 {
        let age = self.now.days_since(at);
        match self.filter.at {
            Some(_) => age,
            None => age + USUAL_PAUSE_DAYS,
        }
    }

    /// Returns what evidence from `at` weighs: 1 if it is fresh, and half that after 180 days.
    pub(super) fn faded_weight(self, at: Timestamp) -> f64 {
        libm::exp2(-self.now.days_since(at) / HALF_LIFE_DAYS)
    }
}

//! Recognises the source files that hold a version number, by how they behave.
//!
//! Such a file changes with a manifest, in commits that hold little else, and those commits are a
//! good part of the manifest's own. The last condition matters where every commit bumps a version.

use super::role::Role;
use super::{CoChange, FileId, Unit, UnitId};
use crate::work::Source;

/// A file is judged by this many of its latest commits, and not until it has [`MIN_COMMITS`].
const LATEST_COMMITS: usize = 20;
const MIN_COMMITS: usize = 8;

/// The share of a version file's commits that must be releases.
const MOSTLY: f64 = 0.8;

/// The share of a manifest's commits that must include the version file.
const SHARE_OF_MANIFEST: f64 = 0.25;

impl CoChange {
    /// Judges the files of a commit that has just been recorded.
    pub(super) fn find_version_files(&mut self, commit: UnitId) {
        let unit = self.units.get(commit);
        let has_manifest = self.has_manifest(unit);
        for position in 0..unit.files.len() {
            let file = self.units.touch(commit, position).file;
            if has_manifest || self.files[file].holds_version {
                self.files[file].holds_version = self.behaves_like_version_file(file);
            }
        }
    }

    fn behaves_like_version_file(&self, file: FileId) -> bool {
        if self.files[file].role_by_name(None) != Role::Source
            || self.latest_commits(file).count() < MIN_COMMITS
            || !self.follows_a_manifest(file)
            || self.share_of_commits(file, |unit| self.is_release(unit)) < MOSTLY
        {
            return false;
        }

        let companions = self.latest_commits(file).flat_map(|unit| unit.files);
        let mut manifests = companions.filter(|&&other| self.is_manifest(other));
        manifests.any(|&manifest| {
            self.share_of_commits(manifest, |unit| unit.files.contains(&file)) >= SHARE_OF_MANIFEST
        })
    }

    /// Whether a commit changes a manifest, and no source that also changes for other reasons.
    fn is_release(&self, unit: Unit) -> bool {
        let is_part_of_release = |&file: &FileId| match self.files[file].role_by_name(None) {
            Role::Manifest | Role::Routine => true,
            Role::Source => self.follows_a_manifest(file),
            Role::Test => false,
        };
        self.has_manifest(unit) && unit.files.iter().all(is_part_of_release)
    }

    fn follows_a_manifest(&self, file: FileId) -> bool {
        self.share_of_commits(file, |unit| self.has_manifest(unit)) >= MOSTLY
    }

    fn has_manifest(&self, unit: Unit) -> bool {
        unit.files.iter().any(|&file| self.is_manifest(file))
    }

    fn is_manifest(&self, file: FileId) -> bool {
        self.files[file].role_by_name(None) == Role::Manifest
    }

    fn share_of_commits(&self, file: FileId, passes: impl Fn(Unit) -> bool) -> f64 {
        let passing = self.latest_commits(file).filter(|&unit| passes(unit));
        passing.count() as f64 / self.latest_commits(file).count().max(1) as f64
    }

    fn latest_commits(&self, file: FileId) -> impl Iterator<Item = Unit<'_>> {
        let units = self.files[file].touches.iter().rev();
        units
            .map(|&id| self.units.get(id))
            .filter(|unit| unit.source == Source::Git)
            .take(LATEST_COMMITS)
    }
}

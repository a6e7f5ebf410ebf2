//! Recognises routine files by how they behave. There are two kinds.
//!
//! A *version file* changes with a manifest, in commits that hold little else, and those commits are
//! a good part of the manifest's own. The last condition matters where every commit bumps a version.
//!
//! A *batch file* holds data, and changes along with many of its like, as translations do when a
//! tool writes them.

use super::names::folder_and_extension;
use super::role::Role;
use super::{CoChange, FileId, Unit, UnitId};
use crate::work::Source;

/// A file is judged by this many of its latest commits, and not until it has [`MIN_COMMITS`].
const LATEST_COMMITS: usize = 20;
const MIN_COMMITS: usize = 8;

/// The share of a file's commits that must be releases, or batches.
const MOSTLY: f64 = 0.8;

/// The share of a manifest's commits that must include the version file.
const SHARE_OF_MANIFEST: f64 = 0.25;

/// A batch has at least this many files.
const MIN_BATCH: usize = 5;

const DATA_EXTENSIONS: &[&str] = &[
    "arb",
    "ftl",
    "json",
    "po",
    "properties",
    "resx",
    "strings",
    "xlf",
    "xliff",
    "xml",
    "yaml",
    "yml",
];

impl CoChange {
    /// Judges the files of a commit that has just been recorded.
    pub(super) fn judge_habits(&mut self, commit: UnitId) {
        let unit = self.units.get(commit);
        let has_manifest = self.has_manifest(unit);
        let mut verdicts = Vec::new();
        for &file in unit.files {
            // Only a commit that looks routine can make a file so, but any can end that.
            if has_manifest || self.files[file].has_routine_habits || self.is_batch(unit, file) {
                verdicts.push((file, self.behaves_routinely(file)));
            }
        }
        for (file, verdict) in verdicts {
            self.files[file].has_routine_habits = verdict;
        }
    }

    fn behaves_routinely(&self, file: FileId) -> bool {
        if self.files[file].role_by_name(None) != Role::Source
            || self.latest_commits(file).count() < MIN_COMMITS
        {
            return false;
        }
        self.behaves_like_version_file(file)
            || self.share_of_commits(file, |unit| self.is_batch(unit, file)) >= MOSTLY
    }

    /// Whether `file` holds data, and the commit has enough files of its type in its folder, or with
    /// its name in other folders.
    fn is_batch(&self, unit: Unit, file: FileId) -> bool {
        let Some(path) = self.files[file].current_path() else {
            return false;
        };
        let (folder, extension) = folder_and_extension(path);
        if unit.files.len() < MIN_BATCH || !DATA_EXTENSIONS.contains(&extension) {
            return false;
        }
        let paths = unit
            .files
            .iter()
            .filter_map(|&other| self.files[other].current_path());
        let alike = paths.filter(|other| {
            other.name() == path.name() || folder_and_extension(other) == (folder, extension)
        });
        alike.count() >= MIN_BATCH
    }

    fn behaves_like_version_file(&self, file: FileId) -> bool {
        if !self.follows_a_manifest(file)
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

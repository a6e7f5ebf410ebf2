//! Works out, for a review or a check, what has changed in the working tree since a commit.
//!
//! Git only names the files. Their lines are compared here, so that no attribute or diff driver can
//! hide any of them.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result};
use pathlore_core::path::WorkspacePath;
use pathlore_core::review::{FileChange, FileStatus};
use pathlore_core::t;

use super::listing::is_regular;
use super::source::SourceText;
use super::{Checkout, Git};

/// A file that differs between a commit and the working tree, before its lines are compared.
struct Difference {
    file: FileChange,
    old: Version,
    new: Version,
}

/// Where to read one side of a [`Difference`].
#[derive(PartialEq)]
enum Version {
    /// There is no file, or there is a link or a submodule.
    Nothing,
    Blob(String),
    OnDisk,
}

impl Checkout {
    /// Returns the changes to tracked files, committed or not, since `HEAD` forked from `base`.
    pub(crate) fn changes_since(&self, git: &Git, base: &str) -> Result<Vec<FileChange>> {
        // During a merge, what is being merged in counts as part of `HEAD`.
        let fork = git
            .query(&["merge-base", base, "HEAD", "MERGE_HEAD"])
            .or_else(|| git.merge_base(base, "HEAD"))
            .with_context(|| t!("review-no-merge-base"))?;
        let differences = git.differences_from(&fork)?;

        let ids = differences
            .iter()
            .flat_map(|difference| [&difference.old, &difference.new])
            .filter_map(Version::blob_id);
        let blobs = git.read_blobs(ids, SourceText::from_bytes)?;

        let read = |version: &Version, path: &WorkspacePath| match version {
            Version::Nothing => SourceText::Text(String::new()),
            Version::Blob(id) => blobs.get(id).cloned().unwrap_or(SourceText::Unread),
            Version::OnDisk => self.read_source(git, path).unwrap_or(SourceText::Unread),
        };
        Ok(differences
            .into_iter()
            .map(|difference| difference.compare(read))
            .collect())
    }
}

impl Difference {
    /// Compares the lines of the two versions, as far as they can be read.
    fn compare(self, read: impl Fn(&Version, &WorkspacePath) -> SourceText) -> FileChange {
        let Self { file, old, new } = self;
        let adds_no_lines = old == new || new == Version::Nothing;
        match (read(&old, &file.path), read(&new, &file.path)) {
            (SourceText::Text(old), SourceText::Text(new)) => file.between(&old, &new),
            (SourceText::Opaque, SourceText::Text(new)) => file.between("", &new),
            (_, SourceText::Opaque) => file,
            _ if adds_no_lines => file,
            _ => file.unread(),
        }
    }
}

impl Version {
    /// The version of a file with this mode. Without a blob, it is read from disk.
    fn new(mode: &str, blob_id: Option<String>) -> Self {
        if is_regular(mode) {
            blob_id.map_or(Self::OnDisk, Self::Blob)
        } else {
            Self::Nothing
        }
    }

    fn blob_id(&self) -> Option<&str> {
        match self {
            Self::Blob(id) => Some(id),
            Self::Nothing | Self::OnDisk => None,
        }
    }
}

impl Git {
    /// The files that differ from `HEAD`, staged or not, and those that are neither tracked nor
    /// ignored. A renamed file has both of its names.
    pub(crate) fn uncommitted_paths(&self) -> Result<Vec<WorkspacePath>> {
        let untracked = ["ls-files", "-z", "--others", "--exclude-standard"];
        let mut paths: BTreeSet<_> = self.list_paths(&untracked, "")?;
        if let Some(head) = self.commit_named("HEAD") {
            for difference in self.differences_from(&head)? {
                paths.extend(difference.file.paths().cloned());
            }
        } else {
            paths.extend(self.list_index()?.into_iter().map(|file| file.path));
        }
        Ok(paths.into_iter().collect())
    }

    fn differences_from(&self, commit: &str) -> Result<Vec<Difference>> {
        let records = self.records(&[
            "diff-index",
            "-z",
            "--raw",
            "--no-abbrev",
            "-M",
            "-l1000",
            "--ignore-submodules=dirty",
            commit,
            "--",
        ])?;
        let mut unedited = self.unedited_blobs()?;

        // Each file has a header, `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, and then its name. A
        // renamed file has its old name before that.
        let mut differences = Vec::new();
        let mut records = records.into_iter();
        while let Some(header) = records.next() {
            let header = String::from_utf8_lossy(&header);
            let fields: Vec<_> = header.trim_start_matches(':').split(' ').collect();
            let [old_mode, new_mode, old_id, _, status] = fields[..] else {
                continue;
            };

            let mut next_path = || WorkspacePath::from_git(&records.next().unwrap_or_default());
            let status = match status.chars().next() {
                Some('A') => FileStatus::Added,
                Some('D') => FileStatus::Deleted,
                Some('R') => FileStatus::RenamedFrom(next_path()?),
                _ => FileStatus::Changed,
            };
            let file = FileChange::opaque(next_path()?, status);

            // `diff-index` also lists a file of which only the timestamp has changed.
            let new_id = unedited.remove(&file.path);
            let is_same = old_mode == new_mode && new_id.as_deref() == Some(old_id);
            if file.status == FileStatus::Changed && is_same {
                continue;
            }
            differences.push(Difference {
                file,
                old: Version::new(old_mode, Some(old_id.to_owned())),
                new: Version::new(new_mode, new_id),
            });
        }
        Ok(differences)
    }

    /// Returns the blob id of each file that is the same on disk as in the index.
    fn unedited_blobs(&self) -> Result<HashMap<WorkspacePath, String>> {
        let edited: HashSet<_> = self.list_paths(&["ls-files", "-z", "--modified"], "")?;
        Ok(self
            .list_index()?
            .into_iter()
            .filter(|file| !file.is_conflicted && !edited.contains(&file.path))
            .map(|file| (file.path, file.id))
            .collect())
    }
}

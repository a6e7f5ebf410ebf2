//! Tracks each file's identity across renames and deletions.
//!
//! Git and logged work can disagree for a while: an agent renames a file on a branch, and the
//! default branch goes on using the old path. So there are two tables from paths to files. Logged
//! work's table is an overlay on git's, and a commit to a path clears the overlay for that path.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use super::UnitId;
use super::names::{Vocabulary, Words};
use super::role::Role;
use crate::path::WorkspacePath;
use crate::settings::Marks;
use crate::time::Timestamp;
use crate::work::Source;

/// Identifies a file through all its renames. A path that is deleted and created again gets
/// another id.
pub(super) type FileId = u32;

/// A path, with the words in it.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub path: WorkspacePath,
    pub words: Words,
    role: Role,
}

/// A file's creation, rename or deletion, as its folders see it.
#[derive(Clone, Debug)]
pub(super) struct PathChange {
    pub old: Option<WorkspacePath>,
    pub new: Option<WorkspacePath>,
}

/// The creation, a rename or the deletion of a file.
#[derive(Clone, Debug)]
struct NameChange {
    at: Timestamp,
    /// The name from then on, or `None` for a deletion.
    name: Option<Name>,
}

#[derive(Clone, Debug)]
pub(super) struct File {
    /// Starts with the file's creation, and so is never empty.
    name_changes: Vec<NameChange>,
    /// Whether git's table has a path for this file.
    is_committed: bool,
    /// Earlier paths that logged work has renamed, and that git has not renamed yet.
    pub aliases: Vec<WorkspacePath>,
    /// The units that edited this file, oldest first.
    pub touches: Vec<UnitId>,
    /// The time of the earliest logged task among `touches`.
    pub first_logged: Option<Timestamp>,
    /// The role of its latest name.
    role: Role,
    /// Whether it behaves like a routine file, whatever its name: see `habits`.
    pub has_routine_habits: bool,
}

impl File {
    /// The file's role at a time, or by default its latest.
    pub(super) fn role_at(&self, at: Option<Timestamp>) -> Role {
        if self.has_routine_habits {
            Role::Routine
        } else {
            self.role_by_name(at)
        }
    }

    /// Like [`Self::role_at`], but whatever the file's behaviour.
    pub(super) fn role_by_name(&self, at: Option<Timestamp>) -> Role {
        if at.is_none() || !self.was_renamed() {
            return self.role;
        }
        self.name_at(at).map_or(self.role, |name| name.role)
    }

    /// Returns the name that the file had at a time (by default, the latest), or `None` if it had
    /// been deleted. A time before its creation gives its first name.
    pub(super) fn name_at(&self, at: Option<Timestamp>) -> Option<&Name> {
        let latest = self
            .name_changes
            .iter()
            .rfind(|change| at.is_none_or(|at| change.at <= at));
        latest.unwrap_or(&self.name_changes[0]).name.as_ref()
    }

    pub(super) fn path_at(&self, at: Option<Timestamp>) -> Option<&WorkspacePath> {
        self.name_at(at).map(|name| &name.path)
    }

    /// Like [`Self::path_at`], but a deleted file has the path that it had last.
    pub(super) fn last_path_by(&self, at: Option<Timestamp>) -> Option<&WorkspacePath> {
        let mut names = self
            .name_changes
            .iter()
            .filter_map(|change| change.name.as_ref());
        self.path_at(at).or_else(|| Some(&names.next_back()?.path))
    }

    pub(super) fn current_path(&self) -> Option<&WorkspacePath> {
        self.path_at(None)
    }

    /// Whether it has ever been renamed or deleted.
    pub(super) fn was_renamed(&self) -> bool {
        self.name_changes.len() > 1
    }

    fn last_name_change(&self) -> Timestamp {
        self.name_changes[self.name_changes.len() - 1].at
    }
}

/// Two ids that turn out to be one file. This happens when logged work uses a path without saying
/// that it was a rename, and git later reports the rename.
pub(super) struct Duplicate {
    pub kept: FileId,
    pub absorbed: FileId,
}

/// Every file that the index has seen, including deleted ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    all: Vec<File>,
    /// The file at each path, according to git.
    committed: HashMap<WorkspacePath, FileId>,
    /// The paths where logged work disagrees with git. `None` means that the path was vacated.
    logged: HashMap<WorkspacePath, Option<FileId>>,
    /// For each path, the files that once had it and were then renamed or deleted.
    former_owners: HashMap<WorkspacePath, Vec<FileId>>,
    /// For each name of a file or folder, the files whose paths have had it as a segment.
    by_segment: HashMap<Box<str>, Vec<FileId>>,
    pub vocabulary: Vocabulary,
    pub marks: Marks,
    /// What has changed since these were last taken.
    pub path_changes: Vec<PathChange>,
}

impl Files {
    pub(super) fn with_marks(marks: Marks) -> Self {
        Self {
            marks,
            ..Self::default()
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        0..self.all.len() as FileId
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// Returns the files whose paths have ever had a segment called `name`, some more than once.
    pub(super) fn once_through(&self, name: &str) -> &[FileId] {
        self.by_segment.get(name).map_or(&[], Vec::as_slice)
    }

    /// Finds the file that had `path` at the given time, or else the one that has it at present.
    pub(super) fn find(&self, path: &WorkspacePath, at: Option<Timestamp>) -> Option<FileId> {
        if let Some(at) = at
            && let Some(file) = self.former_owner(path, at)
        {
            return Some(file);
        }
        self.resolve(Source::Agent, path)
            .or_else(|| self.resolve(Source::Git, path))
            .filter(|&file| self[file].path_at(at).is_some())
    }

    /// Returns the file that an edit of `path` applies to, creating it if there is none.
    pub(super) fn touch(&mut self, source: Source, path: &WorkspacePath, at: Timestamp) -> FileId {
        if source == Source::Git {
            self.commit_logged_owner(path);
        }

        let known = self.resolve(source, path);
        // Logged work can arrive after the commit that renamed or deleted its file.
        if known.is_none()
            && source == Source::Agent
            && let Some(file) = self.former_owner(path, at)
        {
            return file;
        }

        let file = match known {
            Some(file) => file,
            None => self.create(path, at),
        };
        let is_first_commit = source == Source::Git && !self[file].is_committed;
        if known.is_none() || is_first_commit {
            self.bind(source, path, file);
        }

        // The file is still being edited under this path, so an earlier rename or deletion on a
        // branch was abandoned.
        if self[file].current_path() != Some(path)
            && self[file].last_name_change() < at
            && !self.is_logged_as_another(path, file)
        {
            self.set_path(file, Some(path), at);
            self.bind(source, path, file);
        }
        file
    }

    /// If logged work gave `path` to another file, updates git's table to agree. Git itself sees
    /// such a replacement only as an edit of the old file.
    fn commit_logged_owner(&mut self, path: &WorkspacePath) {
        let Some(&Some(owner)) = self.logged.get(path) else {
            return;
        };
        let previous_owner = self.committed.insert(path.clone(), owner);
        if let Some(previous_owner) = previous_owner
            && previous_owner != owner
        {
            self[previous_owner].is_committed = false;
        }
    }

    pub(super) fn delete(&mut self, source: Source, path: &WorkspacePath, at: Timestamp) {
        let Some(file) = self.unbind(source, path) else {
            return;
        };
        // If logged work has moved the file already, this "deletion" is a rename that git did not
        // recognise, and the file lives on.
        if self[file].current_path() == Some(path) {
            self.set_path(file, None, at);
        }
    }

    /// Applies all renames at once, so that two files can swap paths. The caller must merge the
    /// histories of the duplicates that are returned.
    pub(super) fn rename(
        &mut self,
        source: Source,
        renames: &BTreeMap<WorkspacePath, WorkspacePath>,
        at: Timestamp,
    ) -> Vec<Duplicate> {
        let mut moving_files = Vec::with_capacity(renames.len());
        for old in renames.keys() {
            moving_files.push(self.unbind(source, old));
        }

        let mut duplicates = Vec::new();
        for ((old, new), moving_file) in renames.iter().zip(moving_files) {
            let occupant = self.resolve(source, new);
            let file = match (moving_file.or(occupant), source) {
                (Some(file), _) => file,
                // The file has no history to carry over, but its old path must become an alias.
                (None, Source::Agent) => self.create(old, at),
                (None, Source::Git) => continue,
            };

            if let Some(occupant) = occupant
                && occupant != file
            {
                if source == Source::Git && !self[occupant].is_committed {
                    duplicates.push(Duplicate {
                        kept: file,
                        absorbed: occupant,
                    });
                }
                self.set_path(occupant, None, at);
            }

            let aliases = &mut self[file].aliases;
            if source == Source::Git {
                aliases.clear();
            } else if !aliases.contains(old) {
                aliases.push(old.clone());
            }
            self.set_path(file, Some(new), at);
            self.bind(source, new, file);
        }
        duplicates
    }

    fn create(&mut self, path: &WorkspacePath, at: Timestamp) -> FileId {
        let id = self.all.len() as FileId;
        let name = self.learn_name(id, path, at);
        self.path_changes.push(PathChange {
            old: None,
            new: Some(path.clone()),
        });
        self.all.push(File {
            role: name.role,
            name_changes: vec![NameChange {
                at,
                name: Some(name),
            }],
            is_committed: false,
            aliases: Vec::new(),
            touches: Vec::new(),
            first_logged: None,
            has_routine_habits: false,
        });
        id
    }

    fn learn_name(&mut self, file: FileId, path: &WorkspacePath, at: Timestamp) -> Name {
        for segment in path.segments() {
            self.by_segment
                .entry(segment.into())
                .or_default()
                .push(file);
        }
        Name {
            path: path.clone(),
            words: self.vocabulary.learn(path, at),
            role: if self.marks.is_routine(path) {
                Role::Routine
            } else {
                Role::of(path)
            },
        }
    }

    /// Looks `path` up in the table of `source`, and then in the other table.
    fn resolve(&self, source: Source, path: &WorkspacePath) -> Option<FileId> {
        let committed = self.committed.get(path).copied();
        let logged = self.logged.get(path).copied();
        match source {
            Source::Git => committed.or(logged.flatten()),
            Source::Agent => logged.unwrap_or(committed),
        }
    }

    /// Whether, as logged work sees it, `path` belongs to a file other than `file`.
    fn is_logged_as_another(&self, path: &WorkspacePath, file: FileId) -> bool {
        self.resolve(Source::Agent, path)
            .is_some_and(|owner| owner != file)
    }

    /// Points `path` at `file` in the table of `source`.
    fn bind(&mut self, source: Source, path: &WorkspacePath, file: FileId) {
        match source {
            Source::Git => {
                self[file].is_committed = true;
                self.committed.insert(path.clone(), file);
                self.logged.remove(path);
            }
            Source::Agent => {
                self.logged.insert(path.clone(), Some(file));
            }
        }
    }

    /// Vacates `path` in the table of `source`, and returns the file that had it.
    fn unbind(&mut self, source: Source, path: &WorkspacePath) -> Option<FileId> {
        let file = self.resolve(source, path)?;
        match source {
            Source::Git => {
                self[file].is_committed = false;
                self.committed.remove(path);
                if !self.is_logged_as_another(path, file) {
                    self.logged.remove(path);
                }
            }
            Source::Agent => {
                self.logged.insert(path.clone(), None);
            }
        }
        Some(file)
    }

    /// Adds a rename to the file's own history, or a deletion if `path` is `None`.
    fn set_path(&mut self, file: FileId, path: Option<&WorkspacePath>, at: Timestamp) {
        // A file that is moved to an ignored path is as good as gone.
        let path = path.filter(|path| !self.marks.ignores(path));
        let old_path = self[file].current_path().cloned();
        if old_path.as_ref() == path {
            return;
        }
        self.path_changes.push(PathChange {
            old: old_path.clone(),
            new: path.cloned(),
        });
        if let Some(old_path) = old_path {
            self.former_owners.entry(old_path).or_default().push(file);
        }

        let name = path.map(|path| self.learn_name(file, path, at));
        if let Some(name) = &name {
            self[file].role = name.role;
        }
        self[file].name_changes.push(NameChange { at, name });
    }

    /// Finds a file that had `path` at the given time and has given it up since.
    fn former_owner(&self, path: &WorkspacePath, at: Timestamp) -> Option<FileId> {
        self.former_owners
            .get(path)?
            .iter()
            .copied()
            .find(|&file| self[file].path_at(Some(at)) == Some(path))
    }
}

impl Index<FileId> for Files {
    type Output = File;

    fn index(&self, file: FileId) -> &File {
        &self.all[file as usize]
    }
}

impl IndexMut<FileId> for Files {
    fn index_mut(&mut self, file: FileId) -> &mut File {
        &mut self.all[file as usize]
    }
}

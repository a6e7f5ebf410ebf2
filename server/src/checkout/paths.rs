//! Converts between paths on disk and workspace paths, and lists the files on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use pathlore_core::path::{
    CommandLocation, PathCorrector, PathError, Tree, WorkspacePath, spell_name,
};

use super::Checkout;
use super::workspace_id::MARKER_FOLDER;

impl Checkout {
    /// Whether there is a file, a folder or a link at `path`.
    pub(crate) fn has(&self, path: &WorkspacePath) -> bool {
        self.absolute(path).symlink_metadata().is_ok()
    }

    /// Whether `path` is a folder of this checkout. To git, a submodule is a file.
    pub(crate) fn has_folder(&self, path: &WorkspacePath) -> bool {
        let folder = self.absolute(path);
        let is_submodule = !path.is_root() && folder.join(".git").exists();
        !is_submodule && folder.symlink_metadata().is_ok_and(|found| found.is_dir())
    }

    /// Returns where `path` is on disk, without following links.
    pub(super) fn absolute(&self, path: &WorkspacePath) -> PathBuf {
        if path.is_root() {
            self.root.clone()
        } else {
            self.root.join(path.relative())
        }
    }

    /// Returns the workspace path of an absolute path, or `None` if that is outside the checkout.
    pub(crate) fn relative(&self, path: &Path) -> Option<WorkspacePath> {
        let inside = path.strip_prefix(&self.root).ok()?;
        let names: Vec<_> = inside.iter().map(|name| name.as_encoded_bytes()).collect();

        let mut bytes = vec![b'/'];
        bytes.extend(names.join(&b'/'));
        WorkspacePath::from_git(&bytes).ok()
    }

    /// Returns the absolute path of a file that the user named, inside the checkout or not.
    pub(crate) fn file(&self, typed: &Path) -> PathBuf {
        self.current.join(typed)
    }

    /// The folder in which the command runs.
    pub(crate) fn current_folder(&self) -> WorkspacePath {
        self.relative(&self.current)
            .unwrap_or_else(WorkspacePath::root)
    }

    /// Returns the workspace path for a path that the user typed. It may lie in any worktree of the
    /// repository.
    pub(crate) fn resolve(&self, typed: &Path) -> Result<WorkspacePath, PathError> {
        match self.in_other_worktree(typed) {
            Some(path) => Ok(path),
            None => self.resolve_here(typed),
        }
    }

    /// Like [`resolve`](Self::resolve), but takes all that is below the root for this checkout's.
    pub(crate) fn resolve_here(&self, typed: &Path) -> Result<WorkspacePath, PathError> {
        // Valid text may be a name that Pathlore printed, which must not be escaped again.
        let spelled = match typed.to_str() {
            Some(text) => text.into(),
            None => spell_name(typed.as_os_str().as_encoded_bytes()),
        };
        self.with_location(|location| location.resolve(&spelled))
            .or_else(|error| self.resolve_through_links(typed).ok_or(error))
    }

    /// Returns the workspace path for an agent's path that does not count from the root, because it
    /// counts from the current folder or lies in another worktree.
    pub(crate) fn relocate(&self, typed: &str) -> Option<WorkspacePath> {
        self.in_other_worktree(typed.as_ref())
            .or_else(|| self.with_location(|location| location.likelier_from_current(typed)))
    }

    fn with_location<T>(&self, read: impl FnOnce(&CommandLocation) -> T) -> T {
        read(&CommandLocation {
            root: &self.root.to_string_lossy(),
            current: &self.current_folder(),
            in_checkout: &|path| self.has(path),
            at_system_root: &|name| Path::new("/").join(name).exists(),
        })
    }

    /// Resolves a path that enters the checkout through a link, as `/tmp` does on macOS, or that
    /// leaves the checkout and comes back.
    fn resolve_through_links(&self, typed: &Path) -> Option<WorkspacePath> {
        let absolute = self.file(typed);
        let ancestors: Vec<_> = absolute.ancestors().collect();
        ancestors.into_iter().rev().find_map(|ancestor| {
            let inside = self.relative(&dunce::canonicalize(ancestor).ok()?)?;
            let rest = absolute.strip_prefix(ancestor).ok()?;
            inside.join(&rest.to_string_lossy()).ok()
        })
    }

    /// Returns what turns absolute paths in this checkout into workspace paths.
    pub(crate) fn corrector(&self) -> PathCorrector {
        PathCorrector {
            root: self.root.to_str().map(str::to_owned),
        }
    }

    /// Applies the [`corrector`](Self::corrector) to `path`. A team's server cannot do that, since
    /// it does not know where this checkout lies. A file in another worktree of the repository gets
    /// its path in that one.
    pub(crate) fn spell(&self, path: &WorkspacePath) -> Result<WorkspacePath, PathError> {
        if let Some(path) = self.in_other_worktree(path.as_str().as_ref()) {
            return Ok(path);
        }
        self.corrector().spell(path, |path| self.has(path))
    }

    /// Lists the files on disk that are not ignored. This is for when git cannot list them.
    pub(crate) fn walk(&self) -> Tree {
        self.walk_where(|_| true).into_iter().collect()
    }

    /// Like [`walk`](Self::walk), but skips each folder for which `enters` returns false.
    pub(super) fn walk_where(&self, enters: fn(&DirEntry) -> bool) -> BTreeSet<WorkspacePath> {
        let walk = WalkBuilder::new(&self.root)
            .hidden(false)
            .parents(false)
            .git_global(false)
            .require_git(false)
            .filter_entry(move |entry| {
                let name = entry.file_name();
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                name != ".git" && name != MARKER_FOLDER && (!is_folder || enters(entry))
            })
            .build();
        walk.flatten()
            .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()))
            .filter_map(|entry| self.relative(entry.path()))
            .collect()
    }
}

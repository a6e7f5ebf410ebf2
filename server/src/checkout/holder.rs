//! Finds the checkout that holds a file, which need not be the one in which a command runs.

use std::path::{Path, PathBuf};

use pathlore_core::path::WorkspacePath;

use super::Checkout;

impl Checkout {
    /// If `typed` lies in another checkout, inside this one or beside it, returns that checkout and
    /// the path in it. The file need not exist. A plain folder counts as a checkout.
    pub(crate) fn locate_elsewhere(&self, typed: &Path) -> Option<(Self, WorkspacePath)> {
        let file = self.perhaps_elsewhere(typed)?;
        let folder = file.ancestors().find(|folder| folder.is_dir())?;
        let mut holder = Self::find(folder).ok()?;
        if holder.root == self.root {
            return None;
        }

        let rest = file.strip_prefix(folder).ok()?.to_string_lossy();
        let path = holder.current_folder().join(&rest).ok()?;
        holder.current.clone_from(&holder.root);
        Some((holder, path))
    }

    /// If `typed` lies in another worktree of this repository, returns its path in that one.
    pub(super) fn in_other_worktree(&self, typed: &Path) -> Option<WorkspacePath> {
        let own = self.common_dir.as_ref()?;
        let (holder, path) = self.locate_elsewhere(typed)?;
        let theirs = dunce::canonicalize(holder.common_dir?).ok()?;
        (dunce::canonicalize(own).ok()? == theirs).then_some(path)
    }

    /// Returns where `typed` is on disk, unless it plainly belongs to this checkout.
    fn perhaps_elsewhere(&self, typed: &Path) -> Option<PathBuf> {
        let Ok(path) = self.resolve_here(typed) else {
            return Some(self.file(typed));
        };
        let file = self.absolute(&path);
        let mut folders = file.ancestors().take(path.depth());
        if folders.any(|folder| folder.join(".git").exists()) {
            return Some(file);
        }

        // In a checkout that has an `app` folder, `/app/a.ts` can be read in two ways.
        let is_ambiguous = typed.is_absolute() && !typed.starts_with(&self.root);
        (is_ambiguous && !self.has(&path)).then(|| typed.to_owned())
    }
}

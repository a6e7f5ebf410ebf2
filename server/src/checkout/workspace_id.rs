//! The id that ties a checkout to its local workspace, and the choices that are stored beside it.
//!
//! These files lie in `.git/pathlore`, so that all worktrees share them. A folder that git does not
//! manage keeps them in `.pathlore`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pathlore_core::t;

use super::contents::{cannot_read, cannot_write, write_once};
use super::{Checkout, Home, SETTINGS_FILE, is_git_dir, read_pointer};
use crate::platform::{files, system};

pub(super) const MARKER_FOLDER: &str = ".pathlore";
const STATE_FOLDER: &str = "pathlore";
const ID_FILE: &str = "workspace";
const ID_CHARS: usize = 16;

/// The file that exists if `init --no-git` was chosen.
const NO_HISTORY_FILE: &str = "no-git";

/// Returns the file that holds the id of a folder without a repository.
pub(super) fn marker_file(root: &Path) -> PathBuf {
    root.join(MARKER_FOLDER).join(ID_FILE)
}

impl Checkout {
    /// Returns the id of the checkout's local workspace, if it has one.
    pub(crate) fn workspace_id(&self) -> Result<Option<String>> {
        match read_id(&self.state_file(ID_FILE))? {
            Some(id) => Ok(Some(id)),
            // A folder that became a repository later keeps the workspace that it had.
            None => read_id(&marker_file(&self.root)),
        }
    }

    /// Gives the checkout a workspace id, unless it has one, and returns the id.
    pub(crate) fn link(&self) -> Result<String> {
        let id = self
            .workspace_id()?
            .unwrap_or_else(system::random_text::<ID_CHARS>);
        write_once(&self.state_file(ID_FILE), &id)?;
        if self.common_dir.is_none() {
            write_once(&self.state_file(".gitignore"), "*")?;
        }

        self.note_workspace();

        // Another process may have written its own id first.
        Ok(self.workspace_id()?.unwrap_or(id))
    }

    /// Records, outside the repository, that it has a workspace at its present place. If it is
    /// moved, that is all that its worktrees have to go by.
    pub(crate) fn note_workspace(&self) {
        if let Some(common_dir) = &self.common_dir
            && let Ok(common_dir) = dunce::canonicalize(common_dir)
            && let Some(note) = note_for(&common_dir)
            && !note.exists()
        {
            let _ = files::touch(&note);
        }
    }

    /// For a `folder` in which [`find`](Self::find) fails: whether anything shows that its
    /// repository, or one around it, has had a workspace.
    pub(crate) fn had_workspace(folder: &Path) -> bool {
        let has_state = |git_dir: &Path| {
            (is_git_dir(git_dir) && git_dir.join(STATE_FOLDER).is_dir())
                || note_for(git_dir).is_some_and(|note| note.exists())
        };
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        folder.ancestors().any(|root| {
            // A worktree's own git folder lies inside its repository's.
            let git_dir = read_pointer(root).unwrap_or_else(|| root.join(".git"));
            root.join(SETTINGS_FILE).is_file()
                || marker_file(root).is_file()
                || without_parent_steps(&git_dir).ancestors().any(has_state)
        })
    }

    /// Whether `init --no-git` was chosen.
    pub(crate) fn ignores_history(&self) -> bool {
        self.state_file(NO_HISTORY_FILE).exists()
    }

    pub(crate) fn set_ignores_history(&self, ignores: bool) -> Result<()> {
        let flag = self.state_file(NO_HISTORY_FILE);
        if ignores {
            write_once(&flag, "")?;
        } else if flag.exists() {
            fs::remove_file(&flag).with_context(|| cannot_write(&flag))?;
        }
        Ok(())
    }

    /// Returns the path of one of Pathlore's own files, which are never committed.
    pub(super) fn state_file(&self, name: &str) -> PathBuf {
        match &self.common_dir {
            Some(common_dir) => common_dir.join(STATE_FOLDER).join(name),
            None => self.root.join(MARKER_FOLDER).join(name),
        }
    }
}

/// The empty file which says that the repository in `common_dir` has a workspace.
fn note_for(common_dir: &Path) -> Option<PathBuf> {
    let name = system::digest(common_dir.as_os_str().as_encoded_bytes());
    Some(Home::root().ok()?.join("repositories").join(name))
}

/// Resolves each `..` in a path that may not exist.
fn without_parent_steps(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    resolved
}

/// Returns `None` if there is no such file.
fn read_id(file: &Path) -> Result<Option<String>> {
    if file.is_symlink() || file.parent().is_some_and(Path::is_symlink) {
        bail!(t!("id-behind-link", file = file.display().to_string()));
    }
    let text = match fs::read_to_string(file) {
        Ok(text) => text,
        Err(error) if files::is_missing(&error) => return Ok(None),
        Err(error) => return Err(error).context(cannot_read(file)),
    };

    // The id becomes a folder name, and the checkout is not trusted.
    let id = text.trim();
    ensure!(
        id.len() == ID_CHARS && id.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        t!("id-damaged", file = file.display().to_string())
    );
    Ok(Some(id.to_owned()))
}

//! A planned change to one file, which can be shown before it is made.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pathlore_core::t;

use crate::platform::files;

/// A file's text as it is and as it should be. `None` stands for no file.
#[derive(PartialEq)]
pub(crate) struct Rewrite {
    pub file: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Rewrite {
    /// Whether applying the rewrite would make a difference.
    pub(crate) fn is_change(&self) -> bool {
        self.before != self.after
    }

    /// Writes or removes the file.
    pub(crate) fn apply(&self) -> Result<()> {
        if !self.is_change() {
            return Ok(());
        }

        let cannot_write = || t!("cannot-write", file = self.file.display().to_string());
        match &self.after {
            Some(text) => {
                files::replace_durably(&self.file, text.as_bytes()).with_context(cannot_write)?;
            }
            None => {
                fs::remove_file(&self.file).with_context(cannot_write)?;
                remove_empty_client_folders(&self.file);
            }
        }
        Ok(())
    }
}

/// Removes the client's folders around a deleted `file` if they are empty. A leftover such as
/// `.windsurf/rules` would still be taken for a sign that its client is in use.
fn remove_empty_client_folders(file: &Path) {
    // A client's folder is hidden, and holds the file at most two subfolders down.
    let folders: Vec<_> = file.ancestors().skip(1).take(3).collect();
    let Some(outermost) = folders.iter().position(|folder| is_hidden(folder)) else {
        return;
    };
    for folder in &folders[..=outermost] {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}

fn is_hidden(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

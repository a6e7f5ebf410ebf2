//! Finds and reads a client's settings files.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};
use pathlore_core::agents::{Client, SettingsFile};
use pathlore_core::t;

use super::ClientConfig;
use crate::checkout::decode;
use crate::platform::files;

/// Returns where the user keeps the client's file that is usually at `~/path`.
pub(crate) fn home_file(client: Client, path: &str) -> Result<PathBuf> {
    if let Some((variable, replaced)) = client.profile().home_variable
        && let Some(folder) = env::var_os(variable)
        && !folder.is_empty()
    {
        let folder = path::absolute(folder)?;
        if replaced.strip_suffix('/') == Some(path) {
            return Ok(folder);
        }
        return Ok(folder.join(path.strip_prefix(replaced).unwrap_or(path)));
    }
    let home = dirs::home_dir().with_context(|| t!("no-home"))?;
    Ok(home.join(path))
}

pub(super) fn display_name(file: SettingsFile) -> String {
    match file {
        SettingsFile::InCheckout(path) | SettingsFile::Personal(path) => path.to_owned(),
        SettingsFile::InHome(path) => format!("~/{path}"),
    }
}

impl ClientConfig<'_> {
    /// Returns where a settings file really is, following links.
    pub(crate) fn locate(&self, client: Client, file: SettingsFile) -> Result<PathBuf> {
        match file {
            SettingsFile::InCheckout(path) => self.checkout.real(&path.parse()?),
            SettingsFile::Personal(path) => self.checkout.main().real(&path.parse()?),
            SettingsFile::InHome(path) => {
                let path = home_file(client, path)?;
                Ok(dunce::canonicalize(&path).unwrap_or(path))
            }
        }
    }

    /// Whether a settings file is a symbolic link, as it is for people who keep theirs in git.
    pub(super) fn is_link(&self, client: Client, file: SettingsFile) -> bool {
        match file {
            SettingsFile::InCheckout(path) => self.checkout.root().join(path).is_symlink(),
            SettingsFile::Personal(path) => self.checkout.main().root().join(path).is_symlink(),
            SettingsFile::InHome(path) => {
                home_file(client, path).is_ok_and(|file| file.is_symlink())
            }
        }
    }

    /// Returns `None` if the file is missing or cannot be read.
    pub(crate) fn read(&self, client: Client, file: SettingsFile) -> Option<String> {
        let path = self.locate(client, file).ok()?;
        decode(&files::read_if_there(&path).ok()??).ok()
    }

    /// Whether `file` is meant for one person, but has been committed. Nothing is added to it then.
    pub(crate) fn is_committed_personal_file(&self, file: SettingsFile) -> bool {
        matches!(file, SettingsFile::Personal(path) if self.checkout.main().tracks(path))
    }
}

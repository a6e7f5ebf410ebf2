//! Where a local workspace's data lives.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pathlore_core::t;

use super::rule_files::Digests;
use super::spool::Spool;
use super::write_once;
use crate::prepared::Prepared;

const TOKEN_CHARS: usize = 40;

/// One workspace's folder under `$PATHLORE_HOME`.
pub(crate) struct Home(PathBuf);

impl Home {
    /// `$PATHLORE_HOME` itself.
    pub(crate) fn root() -> Result<PathBuf> {
        let chosen = std::env::var_os("PATHLORE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home =
            chosen.or_else(|| Some(dirs::data_dir()?.join("pathlore"))).with_context(|| t!("no-home"))?;
        Ok(std::path::absolute(home)?)
    }

    pub(crate) fn of(workspace: &str) -> Result<Self> {
        Ok(Self(Self::root()?.join("workspaces").join(workspace)))
    }

    pub(crate) fn create(&self) -> Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(&self.0)
            .with_context(|| t!("cannot-make-home", folder = self.0.display().to_string()))
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.0.join("pathlore.db")
    }

    pub(crate) fn prepared(&self) -> Prepared {
        Prepared(self.0.join("prepared"))
    }

    pub(crate) fn spool(&self) -> Spool {
        Spool { conversations: self.0.join("conversations"), outbox: self.0.join("outbox") }
    }

    pub(crate) fn lock(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("lock")
    }

    /// `None` until rule files have had their first import, or it has been declined.
    pub(crate) fn imported(&self) -> Option<Digests> {
        Some(serde_json::from_slice(&fs::read(self.0.join("imported.json")).ok()?).unwrap_or_default())
    }

    pub(crate) fn note_imported(&self, digests: Digests) -> Result<()> {
        let (file, mut all) = (self.0.join("imported.json"), self.imported().unwrap_or_default());
        all.extend(digests);
        crate::files::replace(&file, &serde_json::to_vec(&all)?)
            .with_context(|| t!("cannot-write", file = file.display().to_string()))
    }

    /// Kept across restarts, so that an open dashboard stays signed in.
    pub(crate) fn token(&self) -> Result<String> {
        let file = self.0.join("token");
        write_once(&file, &crate::system::random_text::<TOKEN_CHARS>())?;
        let token = fs::read_to_string(&file)
            .with_context(|| t!("cannot-read", file = file.display().to_string()))?;
        ensure!(token.trim().len() == TOKEN_CHARS, t!("token-damaged", file = file.display().to_string()));
        Ok(token.trim().to_owned())
    }
}

//! The folder on this machine that holds a workspace's data.
//!
//! For a local workspace that is all of its data. For a team's, it is what hooks need and what has
//! not been sent yet.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use pathlore_core::agents::Client;
use pathlore_core::rule_files::RuleFileSurvey;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::time::Timestamp;

use super::contents::{cannot_read, cannot_write, write_once};
use super::spool::Spool;
use super::{Checkout, FollowState, Origin, TeamLink, UsageQueue};
use crate::platform::snapshot_files::SnapshotFiles;
use crate::platform::{files, system};

const TOKEN_CHARS: usize = 40;

const FOLLOWING_FILE: &str = "following.json";
const IMPORTED_FILE: &str = "imported.json";
const PUSHED_FILE: &str = "pushed";

/// For each rule file, a digest of the items that it holds.
pub(crate) type Digests = BTreeMap<String, String>;

pub(crate) fn digests_of(survey: &RuleFileSurvey) -> Digests {
    let digest = |hashes| system::digest(serde_json::to_vec(hashes).unwrap_or_default());
    survey
        .files
        .iter()
        .map(|(file, hashes)| (file.clone(), digest(hashes)))
        .collect()
}

/// One workspace's folder under `$PATHLORE_HOME`.
#[derive(Clone, PartialEq)]
pub(crate) struct Home {
    folder: PathBuf,
}

impl Home {
    /// Returns `$PATHLORE_HOME`, which defaults to `pathlore` in the user's data folder.
    pub(crate) fn root() -> Result<PathBuf> {
        let root = match env::var_os("PATHLORE_HOME") {
            Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
            _ => {
                let data = dirs::data_dir().with_context(|| t!("no-home"))?;
                data.join("pathlore")
            }
        };
        Ok(std::path::absolute(root)?)
    }

    /// The home of the local workspace with this id.
    pub(crate) fn of(workspace: &str) -> Result<Self> {
        let folder = Self::root()?.join("workspaces").join(workspace);
        Ok(Self { folder })
    }

    /// The home of a team's workspace.
    pub(crate) fn of_team(link: &TeamLink) -> Result<Self> {
        let folder = server_folder(&link.server)?.join(link.workspace.as_str());
        Ok(Self { folder })
    }

    /// The home of the checkout's local workspace, if it has one, even if it has joined a team
    /// since.
    pub(crate) fn local(checkout: &Checkout) -> Result<Option<Self>> {
        let Some(id) = checkout.workspace_id()? else {
            return Ok(None);
        };
        let home = Self::of(&id)?;
        Ok(home.is_local().then_some(home))
    }

    /// The home of the workspace that the checkout uses. Returns `None` if it uses none, or if the
    /// user is not logged in to its team's server.
    pub(crate) fn for_checkout(checkout: &Checkout) -> Result<Option<Self>> {
        let Some(link) = checkout.team_link()? else {
            return Self::local(checkout);
        };
        if link.server.token().is_err() {
            return Ok(None);
        }
        Ok(Some(Self::of_team(&link)?))
    }

    /// Like [`for_checkout`](Self::for_checkout), but fails if the checkout has a workspace that
    /// is out of reach: the user is not logged in, or the database is gone.
    pub(crate) fn expected_by(checkout: &Checkout) -> Result<Option<Self>> {
        if let Some(link) = checkout.team_link()? {
            link.server.token()?;
            return Ok(Some(Self::of_team(&link)?));
        }
        let Some(id) = checkout.workspace_id()? else {
            return Ok(None);
        };
        let home = Self::of(&id)?;
        ensure!(
            home.is_local(),
            t!(
                "database-missing",
                file = home.database().display().to_string()
            )
        );
        Ok(Some(home))
    }

    /// Removes the snapshots of all workspaces on `server`. Work and text that are still to be sent
    /// stay.
    pub(crate) fn discard_snapshots_from(server: &Origin) -> Result<()> {
        for folder in files::entries_of(&server_folder(server)?) {
            Self { folder }.snapshot_files().discard();
        }
        Ok(())
    }

    /// Creates the folder, if it is missing, so that only its owner can read it.
    pub(crate) fn create(&self) -> Result<()> {
        files::make_private_folder(&self.folder).with_context(|| {
            t!(
                "cannot-make-home",
                folder = self.folder.display().to_string()
            )
        })
    }

    /// Whether the workspace's database is here, and not on a team's server.
    pub(crate) fn is_local(&self) -> bool {
        self.database().exists()
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.join("pathlore.db")
    }

    pub(crate) fn snapshot_files(&self) -> SnapshotFiles {
        SnapshotFiles(self.folder.join("prepared"))
    }

    pub(crate) fn spool(&self) -> Spool {
        Spool {
            conversations: self.folder.join("conversations"),
            outbox: self.folder.join("outbox"),
            usage: UsageQueue(self.folder.join("usage")),
            captured: self.folder.join("captured"),
            activity: self.folder.join("activity"),
        }
    }

    /// Records that a hook of `client` is running, as the date of an empty file.
    pub(crate) fn note_hook_run(&self, client: Client) -> io::Result<()> {
        files::touch(&self.hook_run_file(client))
    }

    /// When a hook of `client` last ran in any checkout of the workspace.
    pub(crate) fn last_hook_run(&self, client: Client) -> Option<Timestamp> {
        files::modified(&self.hook_run_file(client)).map(system::timestamp)
    }

    fn hook_run_file(&self, client: Client) -> PathBuf {
        self.folder.join("hooks-run").join(client.as_str())
    }

    /// Returns the path of the lock file with this name. It does not take the lock.
    pub(crate) fn lock(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension("lock")
    }

    /// Whether this local workspace has been pushed to a team's server.
    pub(crate) fn was_pushed(&self) -> bool {
        self.folder.join(PUSHED_FILE).exists()
    }

    pub(crate) fn note_pushed(&self) -> Result<()> {
        write_once(&self.folder.join(PUSHED_FILE), "")
    }

    /// Returns true at most once in each `period`, and records that it has.
    pub(crate) fn is_due_to_refresh(&self, period: Duration) -> bool {
        let marker = self.folder.join("refreshed");
        if files::age(&marker).is_some_and(|age| age <= period) {
            return false;
        }
        self.create().is_ok() && fs::write(marker, "\n").is_ok()
    }

    /// The file that says which entries `pathlore inbox` has printed, and in which state.
    pub(crate) fn inbox_seen(&self) -> PathBuf {
        self.folder.join("inbox-seen.json")
    }

    /// The file that says how to take back the last decision of `pathlore inbox`.
    pub(crate) fn inbox_undo(&self) -> PathBuf {
        self.folder.join("inbox-undo.json")
    }

    /// The folder for text that a server did not accept.
    pub(crate) fn unsent(&self) -> PathBuf {
        self.folder.join("unsent")
    }

    /// Saves text that a server did not accept, and returns its file.
    pub(crate) fn keep_unsent(&self, text: &str, extension: &str) -> io::Result<PathBuf> {
        let date = system::now().date();
        let suffix = system::random_text::<6>();
        let file = self.unsent().join(format!("{date}-{suffix}.{extension}"));
        files::replace_durably(&file, text.as_bytes())?;
        Ok(file)
    }

    /// Returns the digests of the rule files as they were last imported, or `None` until a first
    /// import has been made or declined.
    pub(crate) fn imported(&self) -> Option<Digests> {
        let json = fs::read(self.folder.join(IMPORTED_FILE)).ok()?;
        Some(serde_json::from_slice(&json).unwrap_or_default())
    }

    /// Adds `digests` to those that [`imported`](Self::imported) returns.
    pub(crate) fn note_imported(&self, digests: Digests) -> Result<()> {
        let mut all = self.imported().unwrap_or_default();
        all.extend(digests);

        let file = self.folder.join(IMPORTED_FILE);
        files::replace(&file, &serde_json::to_vec(&all)?).with_context(|| cannot_write(&file))
    }

    pub(crate) fn following(&self) -> FollowState {
        let json = fs::read(self.folder.join(FOLLOWING_FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub(crate) fn note_following(&self, following: &FollowState) -> Result<()> {
        let file = self.folder.join(FOLLOWING_FILE);
        files::replace_durably(&file, &serde_json::to_vec(following)?)
            .with_context(|| cannot_write(&file))
    }

    /// Returns the token of the local server, and creates it on first use. It is kept across
    /// restarts, so that an open dashboard stays signed in.
    pub(crate) fn token(&self) -> Result<String> {
        let file = self.folder.join("token");
        write_once(&file, &system::random_text::<TOKEN_CHARS>())?;

        let text = fs::read_to_string(&file).with_context(|| cannot_read(&file))?;
        let token = text.trim();
        ensure!(
            token.len() == TOKEN_CHARS,
            t!("token-damaged", file = file.display().to_string())
        );
        Ok(token.to_owned())
    }
}

/// Returns the folder that holds the homes of all workspaces on `server`.
fn server_folder(server: &Origin) -> Result<PathBuf> {
    let name = system::digest(server.as_str());
    Ok(Home::root()?.join("servers").join(name))
}

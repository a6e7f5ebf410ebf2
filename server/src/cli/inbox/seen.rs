//! Remembers each entry as it was last printed, so that an id typed later approves only that.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use pathlore_core::inbox::InboxEntry;

use crate::cli::Env;
use crate::platform::files;

pub(super) struct Seen {
    file: PathBuf,
    /// Each entry's `state`, by its id.
    states: BTreeMap<String, String>,
}

impl Seen {
    /// A file that cannot be read counts as empty, and entries are then taken as they are.
    pub(super) fn load(env: &Env) -> Result<Self> {
        let file = env.client.home()?.inbox_seen();
        let json = files::read_if_there(&file)?.unwrap_or_default();
        let states = serde_json::from_slice(&json).unwrap_or_default();
        Ok(Self { file, states })
    }

    /// Records `entries` in place of all others.
    pub(super) fn only(mut self, entries: &[InboxEntry]) -> Result<()> {
        self.states.clear();
        self.add(entries)
    }

    pub(super) fn add(mut self, entries: &[InboxEntry]) -> Result<()> {
        for entry in entries {
            self.states.insert(entry.id.clone(), entry.state.clone());
        }
        self.save()
    }

    pub(super) fn forget(mut self, entries: &[InboxEntry]) -> Result<()> {
        for entry in entries {
            self.states.remove(&entry.id);
        }
        self.save()
    }

    pub(super) fn state_of(&self, id: &str) -> Option<&String> {
        self.states.get(id)
    }

    fn save(&self) -> Result<()> {
        Ok(files::replace(
            &self.file,
            &serde_json::to_vec(&self.states)?,
        )?)
    }
}

//! Adds Pathlore's hooks and MCP server to the settings files of agent clients, or removes them,
//! and keeps everything else that those files hold.
//!
//! What to write for a client, and where, comes from its `ClientProfile` in core.

mod files;
mod installed;
mod json;
mod plan;
mod plugin;
mod program;
mod rewrite;
mod risks;
mod toml;

use anyhow::Result;
use pathlore_core::agents::{CheckoutSource, Client, McpSettings, SettingsLevel};
use pathlore_core::path::WorkspacePath;

pub(crate) use self::files::home_file;
use self::plan::Plan;
use self::program::NAME;
pub(crate) use self::program::{HookCommand, find_program};
pub(crate) use self::rewrite::Rewrite;
use crate::checkout::Checkout;

/// What a change to a client's settings is meant to achieve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Add Pathlore's hooks and MCP server.
    Connect,
    /// Also let the client call the tools that only read, without asking.
    ConnectAndAllowReads,
    /// Remove all of that.
    Disconnect,
}

/// Reads the clients' settings for one checkout or for the user, and plans changes to them.
pub(crate) struct ClientConfig<'a> {
    pub checkout: &'a Checkout,
    pub level: SettingsLevel,
    /// The name or path by which a client starts this program.
    pub program: String,
}

impl<'a> ClientConfig<'a> {
    pub(crate) fn new(checkout: &'a Checkout, level: SettingsLevel) -> Self {
        Self {
            checkout,
            level,
            program: program::own_program(),
        }
    }

    /// Whether the settings would also work on a teammate's machine, having no path to the program.
    pub(crate) fn is_portable(&self) -> bool {
        self.program == NAME
    }

    /// Whether the checkout or the user's home folder shows signs that `client` is in use.
    pub(crate) fn detects(&self, client: Client) -> bool {
        let signs = &client.profile().signs;
        let root = self.checkout.root();
        let is_in_checkout = |path: &&str| root.join(path).exists();
        let is_in_home = |path: &&str| home_file(client, path).is_ok_and(|file| file.exists());
        signs.in_checkout.iter().any(is_in_checkout) || signs.in_home.iter().any(is_in_home)
    }

    /// Returns the folder of the client's instruction files, or `None` if it takes none.
    pub(crate) fn instructions_folder(&self, client: Client) -> Option<WorkspacePath> {
        if self.level == SettingsLevel::User {
            return None;
        }
        let instructions = client.profile().instruction_files.as_ref()?;
        let folder = match instructions.preferred_folder {
            Some(preferred) if self.checkout.root().join(preferred).is_dir() => preferred,
            _ => instructions.folder,
        };
        folder.parse().ok()
    }

    /// Plans the changes that connect or disconnect `clients`, with at most one for each file.
    /// Nothing is written yet, so one file that cannot be read leaves them all untouched.
    pub(crate) fn rewrites(&self, clients: &[Client], goal: Goal) -> Result<Vec<Rewrite>> {
        let mut all: Vec<Rewrite> = Vec::new();
        for &client in clients {
            for rewrite in Plan::make(self, client, goal, clients)? {
                // Two clients' files can be links to one. The first client's entry serves both.
                if all.iter().all(|earlier| earlier.file != rewrite.file) {
                    all.push(rewrite);
                }
            }
        }
        all.retain(Rewrite::is_change);
        Ok(all)
    }

    /// Whether one of `clients` would still ask before it calls a tool that only reads.
    pub(crate) fn could_allow_reads(&self, clients: &[Client]) -> Result<bool> {
        let allowing = self.rewrites(clients, Goal::ConnectAndAllowReads)?;
        Ok(allowing != self.rewrites(clients, Goal::Connect)?)
    }

    fn server_name(&self, mcp: &McpSettings) -> String {
        match mcp.checkout {
            CheckoutSource::WorkingFolder | CheckoutSource::Variable(_) => NAME.to_owned(),
            CheckoutSource::ServerPerCheckout => {
                let root = self.checkout.root().to_string_lossy();
                format!("{NAME}-{}", pathlore_core::digest::<6>(&*root))
            }
        }
    }
}

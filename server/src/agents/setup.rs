//! Connects agents to a checkout, or disconnects them, by rewriting their settings and their
//! instruction files.
//!
//! A setup has three steps, so that its caller can tell the user of each:
//! [`start`](Setup::start), [`sync_workspace`](Setup::sync_workspace) and
//! [`finish`](Setup::finish).

use anyhow::Result;
use indicatif::ProgressBar;
use pathlore_core::agents::{self, Instructions, SettingsLevel};
use pathlore_core::path::Tree;

use super::client_config::{ClientConfig, Goal, Rewrite};
use super::instructions;
use crate::checkout::Home;
use crate::client::{Access, WorkspaceClient};
use crate::sync::{Force, Imported, Notify, Syncer};

pub(crate) struct Options {
    pub clients: Vec<agents::Client>,
    /// Works out the changes, and makes none of them.
    pub dry_run: bool,
    pub goal: Goal,
}

/// A setup that is under way.
pub(crate) struct Setup<'a> {
    client_config: &'a ClientConfig<'a>,
    options: &'a Options,
    /// `None` when removing, and where there is no workspace and none is to be created.
    syncer: Option<Syncer>,
    notify: Notify,
}

impl<'a> Setup<'a> {
    /// Checks that the clients' settings can be rewritten, and opens or creates the workspace.
    pub(crate) async fn start(
        client_config: &'a ClientConfig<'a>,
        options: &'a Options,
        notify: Notify,
    ) -> Result<Self> {
        let mut setup = Self {
            client_config,
            options,
            syncer: None,
            notify,
        };
        // This plan is thrown away. It refuses a broken file before anything slow is done.
        setup.plan_settings()?;

        let checkout = client_config.checkout;
        let has_workspace = Home::for_checkout(checkout)?.is_some();
        // The user's own settings can be set up from anywhere, such as the home folder.
        let is_project = client_config.level == SettingsLevel::Checkout || checkout.git().is_some();
        let may_create_workspace = is_project && !options.dry_run;
        let needs_syncer =
            options.goal != Goal::Disconnect && (has_workspace || may_create_workspace);
        if needs_syncer {
            let client = WorkspaceClient::open(checkout, Access::Create).await?;
            setup.syncer = Some(Syncer::new(checkout.clone(), client, notify));
        }
        Ok(setup)
    }

    /// Reads git's history and the rule files, so that hooks have context to send from their first
    /// call.
    pub(crate) async fn sync_workspace(&self, progress: ProgressBar) -> Result<Option<Imported>> {
        let Some(syncer) = self.syncer_for_writing() else {
            return Ok(None);
        };
        syncer.sync_history(Force::No, progress).await?;
        syncer.import_or_update_rule_files().await
    }

    /// Rewrites the files, and returns the changes. A dry run only returns them.
    pub(crate) async fn finish(self) -> Result<Vec<Rewrite>> {
        if let Some(syncer) = self.syncer_for_writing() {
            syncer.client.refresh_snapshot().await?;
        }

        let mut rewrites = self.plan_settings()?;
        for &agent in &self.options.clients {
            if self.client_config.instructions_folder(agent).is_some() {
                let wanted = self.instructions_for(agent).await?;
                rewrites.extend(instructions::plan(
                    self.client_config,
                    agent,
                    wanted,
                    self.notify,
                )?);
            }
        }
        rewrites.retain(Rewrite::is_change);

        if !self.options.dry_run {
            for rewrite in &rewrites {
                rewrite.apply()?;
            }
        }
        if let Some(syncer) = &self.syncer {
            syncer.client.close().await;
        }
        Ok(rewrites)
    }

    fn syncer_for_writing(&self) -> Option<&Syncer> {
        if self.options.dry_run {
            return None;
        }
        self.syncer.as_ref()
    }

    fn plan_settings(&self) -> Result<Vec<Rewrite>> {
        self.client_config
            .rewrites(&self.options.clients, self.options.goal)
    }

    async fn instructions_for(&self, agent: agents::Client) -> Result<Instructions> {
        if self.options.goal == Goal::Disconnect {
            return Ok(Instructions::default());
        }
        match &self.syncer {
            Some(syncer) => instructions::compose(&syncer.client, agent).await,
            None => Ok(Instructions::for_client(agent, &[], &Tree::default())),
        }
    }
}

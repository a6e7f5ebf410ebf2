//! Checks how one agent client is connected, through the checkout's settings or the user's.

use anyhow::{Result, ensure};
use pathlore_core::agents::{Client, SettingsFile, SettingsLevel};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::{Finding, trust};
use crate::agents::client_config::{ClientConfig, Goal, Rewrite, find_program};
use crate::agents::{instructions, trial};
use crate::checkout::Home;
use crate::platform::system;
use crate::sync::Syncer;

/// `setup` writes one command for a client, but a checkout's settings can hold any number.
const MAX_TRIALS: usize = 4;

pub(super) struct Connection<'a> {
    pub agent: Client,
    syncer: &'a Syncer,
    /// Each level at which the client is connected, with the program that its settings name.
    levels: Vec<ClientConfig<'a>>,
}

impl<'a> Connection<'a> {
    /// Returns `None` if nothing shows that `agent` is in use.
    pub(super) fn find(syncer: &'a Syncer, agent: Client) -> Option<Self> {
        let mut levels = Vec::new();
        for level in [SettingsLevel::Checkout, SettingsLevel::User] {
            let mut config = ClientConfig::new(&syncer.checkout, level);
            if let Some(program) = config.configured_program(agent) {
                config.program = program;
                levels.push(config);
            }
        }

        let config = ClientConfig::new(&syncer.checkout, SettingsLevel::Checkout);
        let is_in_use =
            !levels.is_empty() || config.detects(agent) || instructions::exist(&config, agent);
        is_in_use.then_some(Self {
            agent,
            syncer,
            levels,
        })
    }

    pub(super) async fn check(&self, home: &Home) -> Result<Finding> {
        let agent = self.agent;
        let Some(config) = self.levels.first() else {
            // The settings may name no program because they cannot be read, and that is a failure.
            ClientConfig::new(&self.syncer.checkout, SettingsLevel::Checkout)
                .rewrites(&[agent], Goal::Connect)?;
            let message = t!("doctor-unconnected", name = agent.as_str());
            return Ok(Finding::Warning(message));
        };

        let mut warnings = Vec::new();
        for config in &self.levels {
            warnings.extend(self.try_commands(config).await?);
            warnings.extend(self.check_settings(config)?);
        }
        if self.has_stale_instructions(config).await? {
            warnings.push(t!("doctor-instructions-stale"));
        }
        if agent.profile().hook_settings.needs_trust && trust::is_missing(&self.levels, agent) {
            warnings.push(t!("doctor-untrusted"));
        }

        let is_fine = warnings.is_empty();
        let mut sentences = warnings;
        if is_fine {
            sentences.push(match config.level {
                SettingsLevel::Checkout => t!("doctor-connected"),
                SettingsLevel::User => t!("doctor-connected-for-user"),
            });
        }
        sentences.push(match home.last_hook_run(agent) {
            Some(time) => t!("doctor-hook-ran", time = time.ago(system::now())),
            None => t!("doctor-hook-never-ran"),
        });
        if !is_fine {
            return Ok(Finding::Warning(sentences.join(" ")));
        }

        // This is all that a setup of the checkout can do for such a client, so it is no warning.
        if !config.reaches_subfolders(agent) {
            let name = agent.as_str();
            sentences.push(t!("setup-root-only", client = agent.label(), name = name));
        }
        Ok(Finding::Fine(sentences.join(" ")))
    }

    /// Fails unless each command works. Returns a warning if one could not be tried.
    async fn try_commands(&self, config: &ClientConfig<'_>) -> Result<Option<String>> {
        let commands = config.hook_commands(self.agent);
        let programs = commands.iter().map(|command| &command.program);
        for program in programs.chain([&config.program]) {
            let name = self.setup_arguments(config);
            ensure!(
                find_program(program).is_some(),
                t!("doctor-no-program", program = program, name = name)
            );
        }

        let mut warning = None;
        for command in commands.iter().take(MAX_TRIALS) {
            if !trial::send(command, self.agent, config.checkout.root()).await? {
                warning = Some(t!("doctor-untried", program = command.program));
            }
        }
        Ok(warning)
    }

    /// The settings are complete if `setup`, with the program that they name, would change nothing.
    fn check_settings(&self, config: &ClientConfig) -> Result<Option<String>> {
        let agent = self.agent;
        let name = self.setup_arguments(config);
        let mut changes = config.rewrites(&[agent], Goal::Connect)?;

        // A teammate's clone has the shared files, and lacks the personal ones.
        let mut lacks_personal_file = false;
        for &file in agent.profile().hook_settings.files.at(config.level) {
            if matches!(file, SettingsFile::Personal(_))
                && config.hook_commands_in(agent, file).is_empty()
            {
                lacks_personal_file = true;
                let personal = [
                    config.locate(agent, file).ok(),
                    config.checkout.exclude_file(),
                ];
                changes
                    .retain(|change| !personal.iter().flatten().any(|file| *file == change.file));
            }
        }

        let mut sentences = Vec::new();
        if !changes.is_empty() {
            sentences.push(t!("doctor-partly-connected", name = name));
        }
        if lacks_personal_file && !config.reaches_subfolders(agent) {
            sentences.push(t!("doctor-root-only", name = name));
        }
        Ok((!sentences.is_empty()).then(|| sentences.join(" ")))
    }

    async fn has_stale_instructions(&self, config: &ClientConfig<'_>) -> Result<bool> {
        if config.instructions_folder(self.agent).is_none() {
            return Ok(false);
        }
        let wanted = instructions::compose(&self.syncer.client, self.agent).await?;
        let rewrites = instructions::plan(config, self.agent, wanted, self.syncer.notify)?;
        Ok(rewrites.iter().any(Rewrite::is_change))
    }

    /// What follows `pathlore setup` in the command that writes these settings.
    fn setup_arguments(&self, config: &ClientConfig) -> String {
        let name = self.agent.as_str();
        match config.level {
            SettingsLevel::Checkout => name.to_owned(),
            SettingsLevel::User => format!("{name} --user"),
        }
    }
}

//! Works out the new text of each of one client's settings files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pathlore_core::agents::{
    CheckoutSource, Client, HookFormat, McpFormat, McpSettings, SettingsFile, SettingsLevel,
};
use pathlore_core::t;

use super::files::display_name;
use super::json::HookEntry;
use super::{ClientConfig, Goal, Rewrite, json, plugin, toml};
use crate::agents::mcp::read_only_tools;
use crate::checkout::decode;
use crate::platform::files;

/// Stands above each line that `setup` adds to git's list of ignored files.
const EXCLUSION_COMMENT: &str = "# Personal settings, added by `pathlore setup`";

pub(super) struct Plan<'a> {
    config: &'a ClientConfig<'a>,
    client: Client,
    goal: Goal,
    rewrites: Vec<Rewrite>,
}

impl<'a> Plan<'a> {
    /// `all` are the clients that are connected or disconnected along with `client`.
    pub(super) fn make(
        config: &'a ClientConfig<'a>,
        client: Client,
        goal: Goal,
        all: &[Client],
    ) -> Result<Vec<Rewrite>> {
        let mut plan = Self {
            config,
            client,
            goal,
            rewrites: Vec::new(),
        };
        plan.hooks()?;
        for mcp in client.profile().mcp_settings {
            plan.server(mcp, all)?;
        }
        plan.permissions()?;
        plan.exclusions()?;
        Ok(plan.rewrites)
    }

    fn is_removal(&self) -> bool {
        self.goal == Goal::Disconnect
    }

    fn hooks(&mut self) -> Result<()> {
        let hooks = &self.client.profile().hook_settings;
        let words = [&[self.config.program.as_str()], hooks.arguments].concat();
        let is_removal = self.is_removal();

        let edit = |text: &str| match hooks.format {
            HookFormat::Json {
                allows_comments,
                needs_version,
                subscriptions,
                entry,
            } => {
                let mut wanted = Vec::new();
                if !is_removal {
                    let hook = shell_words::join(&words);
                    wanted.extend(subscriptions.iter().map(|subscription| HookEntry {
                        event: subscription.event,
                        entry: entry(&subscription.command(&hook), subscription),
                    }));
                }
                json::with_hooks(text, allows_comments, &wanted, needs_version)
            }
            HookFormat::Plugin if is_removal => Ok(plugin::without_plugin(text)),
            HookFormat::Plugin => plugin::with_plugin(text, &words),
        };
        for &file in hooks.files.at(self.config.level) {
            self.edit(file, edit)?;
        }
        Ok(())
    }

    fn server(&mut self, mcp: &McpSettings, all: &[Client]) -> Result<()> {
        let config = self.config;
        let is_still_connected = |other: &Client| !all.contains(other) && config.has_hooks(*other);
        for &file in mcp.files.at(config.level) {
            if !self.is_removal() {
                self.edit(file, |text| with_server(config, text, mcp))?;
            } else if !config.readers_of(file).iter().any(is_still_connected) {
                self.edit(file, |text| without_server(config, text, mcp))?;
            }
        }
        Ok(())
    }

    fn permissions(&mut self) -> Result<()> {
        let Some(settings) = &self.client.profile().permission_settings else {
            return Ok(());
        };
        let edit = match self.goal {
            Goal::Connect => return Ok(()),
            Goal::ConnectAndAllowReads => json::with_listed,
            Goal::Disconnect => json::without_listed,
        };
        let prefix = settings.tool_prefix;
        let tools: Vec<_> = read_only_tools()
            .map(|tool| format!("{prefix}{tool}"))
            .collect();
        for &file in settings.files.at(self.config.level) {
            self.edit(file, |text| {
                edit(text, settings.allows_comments, settings.keys, &tools)
            })?;
        }
        Ok(())
    }

    /// Has git ignore each personal file for as long as that file exists.
    fn exclusions(&mut self) -> Result<()> {
        let config = self.config;
        let Some(exclude_file) = config.checkout.exclude_file() else {
            return Ok(());
        };
        for &file in self.client.profile().hook_settings.files.at(config.level) {
            let SettingsFile::Personal(path) = file else {
                continue;
            };
            let real = config.locate(self.client, file)?;
            let Some(rewrite) = self.rewrites.iter().find(|rewrite| rewrite.file == real) else {
                continue;
            };
            let will_exist = rewrite.after.is_some();
            if will_exist && self.is_removal() {
                continue;
            }

            let lines = format!("{EXCLUSION_COMMENT}\n/{path}\n");
            let edit = |text: &str| {
                Ok(if !will_exist {
                    text.replace(&lines, "")
                } else if text.contains(&lines) {
                    text.to_owned()
                } else if text.is_empty() || text.ends_with('\n') {
                    format!("{text}{lines}")
                } else {
                    format!("{text}\n{lines}")
                })
            };
            self.edit_at(exclude_file.clone(), edit)
                .with_context(|| t!("setup-refused", file = exclude_file.display().to_string()))?;
        }
        Ok(())
    }

    /// Plans to pass the text of a settings file through `edit`.
    fn edit(&mut self, file: SettingsFile, edit: impl Fn(&str) -> Result<String>) -> Result<()> {
        if !self.is_removal() && self.config.is_committed_personal_file(file) {
            return Ok(());
        }
        let name = display_name(file);
        // Removing the file behind a link would leave the link broken, so it is only emptied.
        let is_link = self.config.is_link(self.client, file);
        let edit_or_empty = |text: &str| {
            let edited = edit(text)?;
            if !is_link || !edited.is_empty() || text.is_empty() {
                return Ok(edited);
            }
            Ok(if name.contains(".json") { "{}\n" } else { "\n" }.to_owned())
        };
        self.config
            .locate(self.client, file)
            .and_then(|path| self.edit_at(path, edit_or_empty))
            .with_context(|| t!("setup-refused", file = name))
    }

    /// A missing file is edited as an empty one, and a file that the edit empties is to be removed.
    fn edit_at(&mut self, file: PathBuf, edit: impl Fn(&str) -> Result<String>) -> Result<()> {
        let planned = self.rewrites.iter().position(|other| other.file == file);
        let mut rewrite = match planned {
            Some(position) => self.rewrites.remove(position),
            None => {
                let before = match files::read_if_there(&file)? {
                    Some(bytes) => Some(decode(&bytes)?),
                    None => None,
                };
                let after = before.clone();
                Rewrite {
                    file,
                    before,
                    after,
                }
            }
        };

        let text = rewrite.after.as_deref().unwrap_or_default();
        let edited = edit(text)?;
        if edited != text {
            rewrite.after = Some(edited).filter(|edited| !edited.is_empty());
        }
        self.rewrites.push(rewrite);
        Ok(())
    }
}

fn with_server(config: &ClientConfig, text: &str, mcp: &McpSettings) -> Result<String> {
    let name = config.server_name(mcp);
    let root = config.checkout.root().to_string_lossy();
    let mut arguments = match mcp.checkout {
        CheckoutSource::WorkingFolder => vec!["mcp"],
        CheckoutSource::Variable(variable) => vec!["-C", variable, "mcp"],
        CheckoutSource::ServerPerCheckout => vec!["-C", &root, "mcp"],
    };
    if config.level == SettingsLevel::User {
        arguments.push("--if-linked");
    }

    match mcp.format {
        McpFormat::Json {
            allows_comments,
            entry,
        } => {
            let entry = entry(&config.program, &arguments);
            json::with_server(text, allows_comments, mcp.section, &name, &entry)
        }
        McpFormat::Toml => toml::with_server(text, mcp.section, &name, &config.program, &arguments),
    }
}

fn without_server(config: &ClientConfig, text: &str, mcp: &McpSettings) -> Result<String> {
    let name = config.server_name(mcp);
    match mcp.format {
        McpFormat::Json {
            allows_comments, ..
        } => json::without_server(text, allows_comments, mcp.section, &name),
        McpFormat::Toml => toml::without_server(text, mcp.section, &name),
    }
}

//! Keeps the instruction files in the checkout, which stand in for hooks that add no context.

use std::fs::{self, DirEntry};

use anyhow::{Context, Result};
use pathlore_core::agents::{self, Instructions, SettingsLevel};
use pathlore_core::rule_files::is_generated;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::client_config::{ClientConfig, Rewrite};
use crate::checkout::{Checkout, read_text_file};
use crate::client::WorkspaceClient;
use crate::sync::{Notify, Syncer};

/// The name of every instruction file that Pathlore writes starts with this.
const FILE_PREFIX: &str = "pathlore";

/// Rewrites the instruction files of the agents that `setup` has given some. Returns how many files
/// changed.
pub(crate) async fn refresh(syncer: &Syncer) -> Result<usize> {
    let client_config = ClientConfig::new(&syncer.checkout, SettingsLevel::Checkout);
    let mut changed = 0;
    for &agent in agents::Client::ALL {
        if !exist(&client_config, agent) {
            continue;
        }

        let instructions = compose(&syncer.client, agent).await?;
        if instructions.omitted > 0 {
            (syncer.notify)(&t!(
                "instructions-omitted",
                client = agent.label(),
                count = instructions.omitted
            ));
        }
        for rewrite in plan(&client_config, agent, instructions, syncer.notify)? {
            if rewrite.is_change() {
                rewrite.apply()?;
                changed += 1;
            }
        }
    }
    Ok(changed)
}

/// The instructions that the workspace's items make for `agent`.
pub(super) async fn compose(
    client: &WorkspaceClient,
    agent: agents::Client,
) -> Result<Instructions> {
    let tree = client.tracked_files().await?;
    let items = client.non_deleted_items().await?;
    Ok(Instructions::for_client(agent, &items, &tree))
}

/// Whether the checkout has instruction files that Pathlore wrote for `agent`.
pub(super) fn exist(client_config: &ClientConfig, agent: agents::Client) -> bool {
    !plan_removal(client_config, agent).is_empty()
}

/// The text of each instruction file that Pathlore wrote for `agent`.
pub(super) fn texts(checkout: &Checkout, agent: agents::Client) -> Vec<String> {
    let client_config = ClientConfig::new(checkout, SettingsLevel::Checkout);
    let files = plan_removal(&client_config, agent);
    files.into_iter().filter_map(|file| file.before).collect()
}

/// Plans to replace the agent's instruction files with `instructions`. A file that Pathlore did not
/// write is left alone, with a warning.
pub(super) fn plan(
    client_config: &ClientConfig,
    agent: agents::Client,
    instructions: Instructions,
    notify: Notify,
) -> Result<Vec<Rewrite>> {
    let mut rewrites = plan_removal(client_config, agent);
    let Some(folder) = client_config.instructions_folder(agent) else {
        return Ok(rewrites);
    };
    if instructions.files.is_empty() {
        return Ok(rewrites);
    }
    let real_folder = client_config.checkout.real(&folder);
    let real_folder = real_folder.with_context(|| t!("cannot-write", file = folder))?;

    for (name, text) in instructions.files {
        let file = real_folder.join(&name);
        let after = Some(text.replace("\r\n", "\n"));
        if let Some(rewrite) = rewrites.iter_mut().find(|rewrite| rewrite.file == file) {
            rewrite.after = after;
        } else if file.symlink_metadata().is_ok() {
            let file = format!("{}/{name}", folder.relative());
            notify(&t!("instructions-not-ours", file = file));
        } else {
            rewrites.push(Rewrite {
                file,
                before: None,
                after,
            });
        }
    }
    Ok(rewrites)
}

/// Plans to remove each instruction file that Pathlore wrote for `agent`.
fn plan_removal(client_config: &ClientConfig, agent: agents::Client) -> Vec<Rewrite> {
    let mut rewrites = Vec::new();
    if let Some(folder) = client_config.instructions_folder(agent)
        && let Ok(real_folder) = client_config.checkout.real(&folder)
        && let Ok(entries) = fs::read_dir(real_folder)
    {
        for entry in entries.flatten() {
            if let Some(text) = read_if_generated(&entry) {
                rewrites.push(Rewrite {
                    file: entry.path(),
                    before: Some(text),
                    after: None,
                });
            }
        }
    }
    rewrites
}

/// The file's text, if its name and the mark in it show that Pathlore wrote it.
fn read_if_generated(entry: &DirEntry) -> Option<String> {
    let has_our_name = entry.file_name().to_string_lossy().starts_with(FILE_PREFIX);
    if !has_our_name || !entry.file_type().ok()?.is_file() {
        return None;
    }
    let text = read_text_file(&entry.path()).ok()?;
    if !is_generated(&text) {
        return None;
    }
    // Git may have checked the file out with other line ends.
    Some(text.replace("\r\n", "\n"))
}

//! Writes the plugin through which OpenCode runs the hook.
//!
//! Each edit takes the file's text and returns the new text, which is empty if nothing is left.

use anyhow::{Result, ensure};
use pathlore_core::t;
use serde_json::json;

use super::HookCommand;

const TEMPLATE: &str = include_str!("plugin.js");

/// Shows that `setup` wrote a file, and may replace it.
const MARK: &str = "// pathlore:generated";

/// What comes before the hook's command, as a JSON list of words.
const COMMAND_START: &str = "const HOOK = ";

pub(super) fn with_plugin(text: &str, command: &[&str]) -> Result<String> {
    ensure!(
        text.is_empty() || text.starts_with(MARK),
        t!("setup-not-ours")
    );
    let plugin = TEMPLATE.replace(
        &format!("{COMMAND_START}[]"),
        &format!("{COMMAND_START}{}", json!(command)),
    );
    // Git may have checked the file out with other line ends.
    if text.lines().eq(plugin.lines()) {
        return Ok(text.to_owned());
    }
    Ok(plugin)
}

pub(super) fn without_plugin(text: &str) -> String {
    if text.starts_with(MARK) {
        String::new()
    } else {
        text.to_owned()
    }
}

pub(super) fn hook_command(text: &str) -> Option<HookCommand> {
    let (_, rest) = text.split_once(COMMAND_START)?;
    let mut lists = serde_json::Deserializer::from_str(rest).into_iter::<Vec<String>>();
    HookCommand::from_words(&lists.next()?.ok()?)
}

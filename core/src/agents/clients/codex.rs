//! Codex CLI. Its hooks have Claude Code's format, with other tools.

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, Loading, McpFormat,
    McpSettings, Reach, SettingsFiles, Signs, Subscription, claude,
};
use crate::t;

/// Codex edits files with patches, and reads them through its shell.
const FILE_TOOLS: &str = "apply_patch|Bash";

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &[],
    mcp_names: &["codex"],
    signs: Signs {
        in_checkout: &[".codex"],
        in_home: &[".codex"],
    },
    loading: Loading {
        // Codex loads no `AGENTS.md` below its working folder, so that format is not listed here.
        own_formats: &[],
        own_files: &[],
        personal_files: &[],
        folder_files: &["AGENTS.md"],
        files_above: &[(
            "AGENTS.md",
            Condition::UnlessBeside(&["AGENTS.override.md"]),
        )],
        skill_folders: &[".agents/skills", ".codex/skills"],
        finds_nested_skills: false,
    },
    hook_protocols: &[&claude::PROTOCOL],
    hook_settings: HookSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".codex/hooks.json")],
            for_user: &[InHome(".codex/hooks.json")],
        },
        arguments: &["hook", "--client", "codex"],
        format: HookFormat::Json {
            allows_comments: false,
            needs_version: false,
            // An entry that changes loses the user's trust and stops running, so add new ones
            // after those that were released.
            subscriptions: &[
                Subscription::to("SessionStart"),
                Subscription::to("UserPromptSubmit"),
                Subscription::to("PreToolUse").for_tools(FILE_TOOLS),
                Subscription::to("PostToolUse").for_tools(FILE_TOOLS),
                Subscription::to("PostCompact"),
                Subscription::to("Stop"),
                // Codex allows at most 3 seconds for this event.
                Subscription::to("SessionEnd").with_timeout(3),
                Subscription::to("PreToolUse").for_tools(".*spawn_agent"),
                Subscription::to("SubagentStart"),
            ],
            entry: claude::hook_entry,
        },
        needs_trust: true,
    },
    mcp_settings: &[McpSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".codex/config.toml")],
            for_user: &[InHome(".codex/config.toml")],
        },
        format: McpFormat::Toml,
        section: "mcp_servers",
        checkout: CheckoutSource::WorkingFolder,
    }],
    permission_settings: None,
    home_variable: Some(("CODEX_HOME", ".codex/")),
    reach: Reach::AnyFolder,
    instruction_files: None,
    setup_notice: Some(|| t!("client-codex-trust")),
};

//! OpenCode. It has plugins in place of hooks, so `setup` writes one that runs the hook. That
//! plugin sends Claude Code's events, with OpenCode's tools.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, Loading, McpFormat,
    McpSettings, Reach, SettingsFiles, Signs, claude,
};
use crate::agents::protocol::{
    EventKind, EventType, HookReply, PayloadFields, Protocol, ShellResult, ToolKind, Tools,
};
use crate::rule_files::Format;

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &[],
    mcp_names: &["opencode"],
    signs: Signs {
        in_checkout: &[".opencode", "opencode.json", "opencode.jsonc"],
        in_home: &[".config/opencode"],
    },
    loading: Loading {
        own_formats: &[Format::Agents],
        own_files: &[],
        personal_files: &[],
        folder_files: &["AGENTS.md", "CLAUDE.md"],
        files_above: &[("CLAUDE.md", Condition::UnlessInOrAbove(&["AGENTS.md"]))],
        skill_folders: &[".agents/skills", ".opencode/skills", ".claude/skills"],
        finds_nested_skills: false,
    },
    hook_protocols: &[&PROTOCOL],
    hook_settings: HookSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".opencode/plugins/pathlore.js")],
            for_user: &[InHome(".config/opencode/plugins/pathlore.js")],
        },
        arguments: &["hook", "--client", "opencode"],
        format: HookFormat::Plugin,
        needs_trust: false,
    },
    mcp_settings: &[McpSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout("opencode.json")],
            for_user: &[InHome(".config/opencode/opencode.json")],
        },
        format: McpFormat::Json {
            allows_comments: true,
            entry: mcp_entry,
        },
        section: "mcp",
        checkout: CheckoutSource::WorkingFolder,
    }],
    permission_settings: None,
    home_variable: Some(("XDG_CONFIG_HOME", ".config/")),
    reach: Reach::AnyFolder,
    instruction_files: None,
    setup_notice: None,
};

static PROTOCOL: Protocol = Protocol {
    fields: PayloadFields {
        shell_result: Some(ShellResult {
            field: "tool_status",
            is_failure: |status| status.as_i64().is_some_and(|status| status != 0),
        }),
        ..claude::FIELDS
    },
    events: &[
        EventType::with_context("SessionStart", EventKind::Start),
        EventType::with_context("SubagentStart", EventKind::SubagentStart),
        EventType::with_context("UserPromptSubmit", EventKind::Prompt),
        EventType::without_context("PreToolUse", EventKind::BeforeTool),
        EventType::with_context("PostToolUse", EventKind::AfterTool),
        EventType::without_context("PostCompact", EventKind::Compact),
        EventType::without_context("Stop", EventKind::Stop),
    ],
    foreign_events: &[],
    forgetful_starts: &[],
    // The plugin hears of a stop only once the session is idle.
    can_resume: false,
    tools: &Tools {
        kinds: &[
            ("read", ToolKind::Read),
            ("edit", ToolKind::Edit),
            ("multiedit", ToolKind::Edit),
            ("write", ToolKind::Edit),
            ("apply_patch", ToolKind::Patch),
            ("bash", ToolKind::Shell),
        ],
        file: &["filePath"],
        command: &["command", "patchText"],
        old_text: &["oldString"],
        new_text: &["newString"],
        replace_all: &["replaceAll"],
        ..Tools::COMMON
    },
    recognizes: None,
    answer,
};

fn answer(_event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    if let HookReply::Deny(reason) = reply {
        return Some(json!({ "denial": reason }));
    }
    Some(json!({ "context": reply.context_with(warning)? }))
}

fn mcp_entry(program: &str, arguments: &[&str]) -> Value {
    let command = [&[program], arguments].concat();
    json!({ "type": "local", "command": command })
}

//! Cursor. It has hooks in a format of its own, and runs Claude Code's hooks in that format too.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, Loading, McpSettings,
    Reach, SettingsFiles, Signs, Subscription, claude,
};
use crate::agents::protocol::{EventKind, EventType, HookReply, Protocol, Tools};
use crate::rule_files::Format;

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &[],
    mcp_names: &["cursor"],
    signs: Signs {
        in_checkout: &[".cursor", ".cursorrules"],
        in_home: &[".cursor"],
    },
    loading: Loading {
        own_formats: &[Format::Agents, Format::CursorRule],
        own_files: &[],
        personal_files: &[],
        folder_files: &["AGENTS.md"],
        files_above: &[("AGENTS.md", Condition::Always)],
        skill_folders: &[
            ".agents/skills",
            ".cursor/skills",
            ".claude/skills",
            ".codex/skills",
        ],
        finds_nested_skills: false,
    },
    hook_protocols: &[&PROTOCOL],
    hook_settings: HookSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".cursor/hooks.json")],
            for_user: &[InHome(".cursor/hooks.json")],
        },
        arguments: &["hook", "--client", "cursor"],
        format: HookFormat::Json {
            allows_comments: false,
            needs_version: true,
            subscriptions: &[
                Subscription::to("sessionStart"),
                Subscription::to("beforeSubmitPrompt"),
                Subscription::to("preToolUse").for_tools("Write|Shell"),
                Subscription::to("postToolUse").for_tools("Read|Write|Delete|Shell"),
                Subscription::to("postToolUseFailure").for_tools("Shell"),
                Subscription::to("afterFileEdit"),
                Subscription::to("preCompact"),
                Subscription::to("stop"),
            ],
            entry: hook_entry,
        },
        needs_trust: false,
    },
    mcp_settings: &[McpSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".cursor/mcp.json")],
            for_user: &[InHome(".cursor/mcp.json")],
        },
        checkout: CheckoutSource::Variable("${workspaceFolder}"),
        ..claude::MCP_SETTINGS
    }],
    permission_settings: None,
    home_variable: None,
    reach: Reach::AnyFolder,
    instruction_files: None,
    setup_notice: None,
};

static PROTOCOL: Protocol = Protocol {
    fields: claude::FIELDS,
    events: &[
        EventType::with_context("sessionStart", EventKind::Start),
        EventType::without_context("beforeSubmitPrompt", EventKind::Prompt),
        EventType::without_context("preToolUse", EventKind::BeforeTool),
        EventType::with_context("postToolUse", EventKind::AfterTool),
        EventType::without_context("postToolUseFailure", EventKind::AfterFailedTool),
        EventType::without_context("afterFileEdit", EventKind::AfterFileEdit),
        EventType::without_context("preCompact", EventKind::Compact),
        EventType::without_context("stop", EventKind::Stop),
        EventType::without_context("sessionEnd", EventKind::End),
    ],
    // Strict rules must also hold if an event arrives under Claude Code's name for it.
    foreign_events: claude::EVENTS,
    forgetful_starts: &["compact", "clear"],
    can_resume: true,
    tools: &Tools::COMMON,
    recognizes: Some(has_lowercase_event),
    answer,
};

/// Cursor says `preToolUse` where Claude Code says `PreToolUse`.
fn has_lowercase_event(payload: &Value) -> bool {
    let event = payload["hook_event_name"].as_str();
    event.is_some_and(|event| event.starts_with(char::is_lowercase))
}

/// Cursor always gets JSON, because it may block a tool whose hook prints anything else.
///
/// It shows the person a hook's message only with a denial, so the agent is asked to pass a warning
/// on.
fn answer(_event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    let mut answer = json!({});
    if let HookReply::Deny(reason) = reply {
        answer = json!({
            "permission": "deny",
            "agent_message": reason,
            "user_message": reason.lines().next(),
        });
    }
    if let HookReply::Resume(reason) = reply {
        answer["followup_message"] = reason.as_str().into();
    }
    if let Some(context) = reply.context_with(warning) {
        answer["additional_context"] = context.into();
    }
    Some(answer)
}

fn hook_entry(command: &str, subscription: &Subscription) -> Value {
    subscription.matching(json!({ "command": command, "timeout": subscription.timeout_seconds }))
}

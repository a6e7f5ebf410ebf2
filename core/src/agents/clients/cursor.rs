//! Cursor. It has hooks in a format of its own, and runs Claude Code's hooks in that format too.

use serde_json::{Value, json};

use super::{
    AgentsMd, CheckoutSource, ClientProfile, HookSettings, Loading, McpFormat, McpSettings,
    SettingsFile, Signs, Subscription, claude,
};
use crate::agents::protocol::{EventKind, EventType, HookReply, Protocol, Tools};
use crate::rule_files::Format;
use crate::t;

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
        agents_md: AgentsMd::Always,
        skill_folders: &[
            ".agents/skills",
            ".cursor/skills",
            ".claude/skills",
            ".codex/skills",
        ],
        finds_nested_skills: false,
    },
    hook_protocol: &PROTOCOL,
    hook_settings: Some(HookSettings {
        file: SettingsFile::InCheckout(".cursor/hooks.json"),
        needs_version: true,
        arguments: &["hook", "--client", "cursor"],
        subscriptions: &[
            Subscription::to("sessionStart"),
            Subscription::to("beforeSubmitPrompt"),
            Subscription::to("preToolUse").for_tools("Write"),
            Subscription::to("postToolUse").for_tools("Read|Write|Delete"),
            Subscription::to("afterFileEdit"),
            Subscription::to("preCompact"),
            Subscription::to("stop"),
        ],
        entry: hook_entry,
    }),
    mcp_settings: McpSettings {
        file: SettingsFile::InCheckout(".cursor/mcp.json"),
        format: McpFormat::Json {
            allows_comments: false,
            entry: claude::mcp_entry,
        },
        section: "mcpServers",
        checkout: CheckoutSource::Variable("${workspaceFolder}"),
    },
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
        EventType::without_context("afterFileEdit", EventKind::AfterFileEdit),
        EventType::without_context("preCompact", EventKind::Compact),
        EventType::without_context("stop", EventKind::Stop),
        EventType::without_context("sessionEnd", EventKind::End),
    ],
    // Strict rules must also hold if an event arrives under Claude Code's name for it.
    foreign_events: claude::EVENTS,
    forgetful_starts: &["compact", "clear"],
    tools: &Tools::COMMON,
    recognizes: Some(has_lowercase_event),
    answer,
};

/// Cursor says `preToolUse` where Claude Code says `PreToolUse`.
fn has_lowercase_event(payload: &Value) -> bool {
    let event = payload[PROTOCOL.fields.event].as_str();
    event.is_some_and(|event| event.starts_with(char::is_lowercase))
}

/// Cursor always gets JSON, because it may block a tool whose hook prints anything else.
///
/// It shows the person a hook's message only with a denial, so the agent is asked to pass a warning
/// on.
fn answer(_event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    let mut context = Vec::new();
    let mut answer = json!({});
    if let Some(warning) = warning {
        context.push(t!("hook-pass-on", warning = warning));
    }
    match reply {
        HookReply::Nothing => {}
        HookReply::Context(text) => context.push(text.clone()),
        HookReply::Deny(reason) => {
            answer = json!({
                "permission": "deny",
                "agent_message": reason,
                "user_message": reason.lines().next(),
            });
        }
    }
    if !context.is_empty() {
        answer["additional_context"] = context.join("\n\n").into();
    }
    Some(answer)
}

fn hook_entry(command: &str, subscription: &Subscription) -> Value {
    let mut hook = json!({ "command": command, "timeout": subscription.timeout_seconds });
    if let Some(matcher) = subscription.matcher {
        hook["matcher"] = matcher.into();
    }
    hook
}

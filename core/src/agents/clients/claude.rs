//! Claude Code. Several other clients have adopted its formats, and name them from here.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome, Personal};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, Loading, McpFormat,
    McpSettings, PermissionSettings, Reach, SettingsFile, SettingsFiles, Signs, Subscription,
};
use crate::agents::protocol::{EventKind, EventType, HookReply, PayloadFields, Protocol, Tools};
use crate::rule_files::Format;

const LOCAL_SETTINGS: SettingsFile = Personal(".claude/settings.local.json");
const USER_SETTINGS: SettingsFile = InHome(".claude/settings.json");

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &["claude-code"],
    // Claude's chat app calls itself `claude-ai`, and loads no rule files.
    mcp_names: &["claude-code"],
    signs: Signs {
        in_checkout: &[".claude", "CLAUDE.md"],
        in_home: &[".claude"],
    },
    loading: Loading {
        own_formats: &[Format::ClaudeMemory, Format::ClaudeRule],
        own_files: &[],
        personal_files: &["CLAUDE.local.md"],
        folder_files: &[
            "CLAUDE.md",
            ".claude/CLAUDE.md",
            "CLAUDE.local.md",
            "AGENTS.md",
        ],
        files_above: &[(
            "AGENTS.md",
            Condition::UnlessInOrAbove(&["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]),
        )],
        skill_folders: &[".claude/skills"],
        finds_nested_skills: true,
    },
    hook_protocols: &[&PROTOCOL],
    hook_settings: HookSettings {
        files: SettingsFiles {
            // A command that stands in several files is run once.
            for_checkout: &[InCheckout(".claude/settings.json"), LOCAL_SETTINGS],
            for_user: &[USER_SETTINGS],
        },
        arguments: &["hook"],
        format: HookFormat::Json {
            allows_comments: false,
            needs_version: false,
            subscriptions: &[
                Subscription::to("SessionStart"),
                Subscription::to("UserPromptSubmit"),
                // Copilot runs these hooks too, and denies the tool if this one fails.
                Subscription::to("PreToolUse")
                    .for_tools("Read|Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell")
                    .never_failing(),
                Subscription::to("PostToolUse")
                    .for_tools("Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell"),
                Subscription::to("PostToolUseFailure").for_tools("Bash|PowerShell"),
                Subscription::to("PostCompact"),
                Subscription::to("Stop"),
                Subscription::to("SessionEnd").with_timeout(3),
            ],
            entry: hook_entry,
        },
        needs_trust: false,
    },
    mcp_settings: &[MCP_SETTINGS],
    permission_settings: Some(PermissionSettings {
        files: SettingsFiles {
            for_checkout: &[LOCAL_SETTINGS],
            for_user: &[USER_SETTINGS],
        },
        allows_comments: false,
        keys: ["permissions", "allow"],
        tool_prefix: "mcp__pathlore__",
    }),
    home_variable: Some(("CLAUDE_CONFIG_DIR", ".claude/")),
    reach: Reach::RootOnly,
    instruction_files: None,
    setup_notice: None,
};

pub(super) const MCP_SETTINGS: McpSettings = McpSettings {
    files: SettingsFiles {
        for_checkout: &[InCheckout(".mcp.json")],
        for_user: &[InHome(".claude.json")],
    },
    format: McpFormat::Json {
        allows_comments: false,
        entry: mcp_entry,
    },
    section: "mcpServers",
    checkout: CheckoutSource::WorkingFolder,
};

pub(super) const EVENTS: &[EventType] = &[
    EventType::with_context("SessionStart", EventKind::Start),
    EventType::with_context("UserPromptSubmit", EventKind::Prompt),
    EventType::with_context("PreToolUse", EventKind::BeforeTool),
    EventType::with_context("PostToolUse", EventKind::AfterTool),
    EventType::with_context("PostToolUseFailure", EventKind::AfterFailedTool),
    EventType::with_context("SubagentStart", EventKind::SubagentStart),
    EventType::without_context("PreCompact", EventKind::Compact),
    EventType::without_context("PostCompact", EventKind::Compact),
    EventType::without_context("Stop", EventKind::Stop),
    EventType::without_context("SessionEnd", EventKind::End),
];

pub(super) const FIELDS: PayloadFields = PayloadFields {
    event: &["hook_event_name"],
    // `conversation_id` and `workspace_roots` are from Cursor, which also runs these hooks.
    conversation: &["conversation_id", "session_id"],
    subagent: "agent_id",
    folders: &["cwd", "workspace_roots"],
    start_reason: "source",
    prompt: "prompt",
    tool_name: "tool_name",
    tool_input: "tool_input",
    tool_call: "tool_use_id",
    shell_result: None,
    background_tasks: "background_tasks",
    // `loop_count` and `status` are Cursor's.
    resumed: &["stop_hook_active", "loop_count"],
    stop_status: "status",
    edited_file: Some("file_path"),
    stamps: &["tool_use_id", "turn_id", "generation_id", "timestamp"],
    marks: &[],
};

pub(super) const PROTOCOL: Protocol = Protocol {
    fields: FIELDS,
    events: EVENTS,
    foreign_events: &[
        EventType::without_context("BeforeSubmitPrompt", EventKind::Prompt),
        EventType::without_context("AfterFileEdit", EventKind::AfterFileEdit),
    ],
    forgetful_starts: &["compact", "clear"],
    can_resume: true,
    tools: &Tools::COMMON,
    recognizes: None,
    answer,
};

pub(super) fn answer(event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    let mut answer = answer_to_agent(event, reply);
    if let Some(warning) = warning {
        // The client shows this to the person, and not to the agent.
        answer.get_or_insert_with(|| json!({}))["systemMessage"] = warning.into();
    }
    answer
}

fn answer_to_agent(event: &str, reply: &HookReply) -> Option<Value> {
    let output = match reply {
        HookReply::Nothing => return None,
        HookReply::Resume(reason) => return Some(json!({ "decision": "block", "reason": reason })),
        HookReply::Context(text) => json!({ "hookEventName": event, "additionalContext": text }),
        HookReply::Deny(reason) => json!({
            "hookEventName": event,
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }),
    };
    Some(json!({ "hookSpecificOutput": output }))
}

/// Builds a group that holds one hook.
pub(super) fn hook_entry(command: &str, subscription: &Subscription) -> Value {
    let timeout = subscription.timeout_seconds;
    subscription.matching(json!({
        "hooks": [{ "type": "command", "command": command, "timeout": timeout }],
    }))
}

/// Builds the entry of a server that talks over standard input and output.
pub(super) fn mcp_entry(program: &str, arguments: &[&str]) -> Value {
    json!({ "command": program, "args": arguments, "type": "stdio" })
}

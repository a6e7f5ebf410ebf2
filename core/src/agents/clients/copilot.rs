//! GitHub Copilot, in its CLI and in VS Code. Both run the same hooks, and Claude Code's too, but
//! they have different tools and read answers differently.
//!
//! Copilot also gets instruction files, since its code review and some editors run no hooks.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, InstructionFiles, Loading,
    McpFormat, McpSettings, Reach, SettingsFiles, Signs, Subscription, claude,
};
use crate::agents::protocol::{
    EventKind, EventType, HookReply, PayloadFields, Protocol, ShellResult, ToolKind, Tools,
};
use crate::rule_files::Format;

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &["copilot-cli", "vscode"],
    mcp_names: &["copilot", "visual-studio-code"],
    signs: Signs {
        in_checkout: &[
            ".github/copilot-instructions.md",
            ".github/instructions",
            ".vscode/mcp.json",
        ],
        in_home: &[".copilot"],
    },
    loading: Loading {
        own_formats: &[Format::CopilotRule],
        own_files: &["/.github/copilot-instructions.md"],
        personal_files: &[],
        folder_files: &["AGENTS.md", "CLAUDE.md"],
        // The CLI also loads `GEMINI.md`, and all three in deeper folders, but VS Code does not.
        files_above: &[
            ("AGENTS.md", Condition::Always),
            ("CLAUDE.md", Condition::Always),
        ],
        skill_folders: &[".agents/skills", ".github/skills", ".claude/skills"],
        finds_nested_skills: false,
    },
    hook_protocols: &[&CLI, &VS_CODE],
    hook_settings: HookSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".github/hooks/pathlore.json")],
            for_user: &[InHome(".copilot/hooks/pathlore.json")],
        },
        arguments: &["hook", "--client", "copilot"],
        format: HookFormat::Json {
            allows_comments: false,
            needs_version: true,
            // Under these names the CLI sends what VS Code does. Under its own, such as
            // `preToolUse`, its payloads do not say which event they are. VS Code ignores matchers.
            subscriptions: &[
                Subscription::to("SessionStart"),
                Subscription::to("UserPromptSubmit"),
                Subscription::to("PreToolUse")
                    .for_tools("Read|Edit|Write|Bash")
                    .never_failing(),
                Subscription::to("PostToolUse").for_tools("Edit|Write|Bash"),
                Subscription::to("PreCompact"),
                Subscription::to("Stop"),
                Subscription::to("SessionEnd"),
            ],
            entry: hook_entry,
        },
        needs_trust: false,
    },
    mcp_settings: &[
        // For VS Code.
        McpSettings {
            files: SettingsFiles {
                for_checkout: &[InCheckout(".vscode/mcp.json")],
                for_user: &[],
            },
            format: McpFormat::Json {
                allows_comments: true,
                entry: claude::mcp_entry,
            },
            section: "servers",
            checkout: CheckoutSource::Variable("${workspaceFolder}"),
        },
        // For the CLI.
        McpSettings {
            files: SettingsFiles {
                for_checkout: &[InCheckout(".mcp.json")],
                for_user: &[InHome(".copilot/mcp-config.json")],
            },
            ..claude::MCP_SETTINGS
        },
    ],
    permission_settings: None,
    home_variable: Some(("COPILOT_HOME", ".copilot/")),
    reach: Reach::AnyFolder,
    instruction_files: Some(InstructionFiles {
        folder: ".github/instructions",
        preferred_folder: None,
        extension: "instructions.md",
        front_matter,
        // This limit is Pathlore's own: no agent should be handed more without asking.
        max_chars: 12_000,
    }),
    setup_notice: None,
};

static CLI: Protocol = Protocol {
    fields: PayloadFields {
        // A subagent has a session of its own.
        conversation: &["parent_agent_id", "session_id"],
        shell_result: Some(ShellResult {
            field: "tool_result",
            is_failure,
        }),
        ..claude::FIELDS
    },
    events: &[
        EventType::with_context("SessionStart", EventKind::Start),
        EventType::with_context("UserPromptSubmit", EventKind::Prompt),
        EventType::with_context("PreToolUse", EventKind::BeforeTool),
        EventType::with_context("PostToolUse", EventKind::AfterTool),
        EventType::without_context("PostToolUseFailure", EventKind::AfterFailedTool),
        EventType::without_context("PreCompact", EventKind::Compact),
        EventType::without_context("Stop", EventKind::Stop),
        EventType::without_context("SessionEnd", EventKind::End),
    ],
    foreign_events: claude::EVENTS,
    forgetful_starts: &["compact", "clear"],
    can_resume: true,
    // The tools come under Claude Code's names, with Copilot's arguments.
    tools: &Tools {
        command: &["command", "input", "patch"],
        in_background: &["detach"],
        content: &["file_text", "content"],
        old_text: &["old_str", "old_string"],
        new_text: &["new_str", "new_string", "insert_text"],
        ..Tools::COMMON
    },
    recognizes: Some(|payload| is_from_copilot(payload) && !is_from_vs_code(payload)),
    answer: answer_cli,
};

static VS_CODE: Protocol = Protocol {
    fields: PayloadFields {
        event: &["hook_event_name", "hookEventName"],
        conversation: &["session_id", "sessionId"],
        marks: &["transcript_path", "permission_mode"],
        ..claude::FIELDS
    },
    events: &[
        EventType::with_context("SessionStart", EventKind::Start),
        EventType::without_context("UserPromptSubmit", EventKind::Prompt),
        EventType::with_context("PreToolUse", EventKind::BeforeTool),
        EventType::with_context("PostToolUse", EventKind::AfterTool),
        EventType::without_context("PreCompact", EventKind::Compact),
        EventType::without_context("Stop", EventKind::Stop),
    ],
    foreign_events: claude::EVENTS,
    forgetful_starts: &[],
    can_resume: true,
    tools: &Tools {
        kinds: &[
            ("read_file", ToolKind::Read),
            ("create_file", ToolKind::Edit),
            ("replace_string_in_file", ToolKind::Edit),
            ("insert_edit_into_file", ToolKind::Edit),
            ("edit_notebook_file", ToolKind::Edit),
            ("multi_replace_string_in_file", ToolKind::EditSeveral),
            ("apply_patch", ToolKind::Patch),
            ("run_in_terminal", ToolKind::Shell),
        ],
        file: &["filePath"],
        command: &["command", "input"],
        folder: &[],
        in_background: &["isBackground"],
        content: &["content", "code"],
        old_text: &["oldString"],
        new_text: &["newString", "newCode"],
        replace_all: &[],
        replacements: "replacements",
    },
    recognizes: Some(|payload| is_from_copilot(payload) && is_from_vs_code(payload)),
    answer: answer_vs_code,
};

/// The output ends in `<shellId: 3 completed with exit code 1>`.
fn is_failure(result: &Value) -> bool {
    let output = result["text_result_for_llm"].as_str().unwrap_or_default();
    let last_line = output.lines().next_back().unwrap_or_default();
    last_line.contains("with exit code ") && !last_line.ends_with("code 0>")
}

/// Claude Code sends no `timestamp`. Should it begin to, its `permission_mode` still tells.
fn is_from_copilot(payload: &Value) -> bool {
    payload["timestamp"].is_string() && payload["permission_mode"].is_null()
}

/// VS Code always names its transcript. The CLI does so only at events that have no answer, and
/// its tools have other names.
fn is_from_vs_code(payload: &Value) -> bool {
    if let Some(tool) = payload["tool_name"].as_str() {
        return VS_CODE.tools.knows(tool);
    }
    let is_unanswered = ["Stop", "PreCompact"]
        .map(Some)
        .contains(&payload["hook_event_name"].as_str());
    payload["hookEventName"].is_string()
        || (payload["transcript_path"].is_string() && !is_unanswered)
}

/// The CLI drops context in Claude Code's format at the start and at a prompt, and shows the person
/// no message.
fn answer_cli(event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    if let HookReply::Deny(reason) = reply {
        let mut answer = claude::answer(event, reply, None)?;
        answer["permissionDecision"] = "deny".into();
        answer["permissionDecisionReason"] = reason.as_str().into();
        return Some(answer);
    }
    if let HookReply::Resume(reason) = reply {
        return Some(resume(event, reason));
    }
    let context = reply.context_with(warning)?;
    let mut answer = claude::answer(event, &HookReply::Context(context.clone()), None)?;
    answer["additionalContext"] = context.into();
    Some(answer)
}

fn answer_vs_code(event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    match reply {
        HookReply::Resume(reason) => Some(resume(event, reason)),
        _ => claude::answer(event, reply, warning),
    }
}

/// The CLI reads the outer fields and VS Code the inner ones, and their stops can look alike.
fn resume(event: &str, reason: &str) -> Value {
    json!({
        "decision": "block",
        "reason": reason,
        "hookSpecificOutput": { "hookEventName": event, "decision": "block", "reason": reason },
    })
}

fn hook_entry(command: &str, subscription: &Subscription) -> Value {
    let timeout = subscription.timeout_seconds;
    subscription.matching(json!({ "type": "command", "command": command, "timeout": timeout }))
}

fn front_matter(globs: Option<&str>) -> String {
    // A JSON string is also a valid quoted string in YAML.
    let quoted = Value::from(globs.unwrap_or("**"));
    format!("applyTo: {quoted}")
}

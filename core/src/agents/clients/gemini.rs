//! Gemini CLI.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, Loading, McpFormat,
    McpSettings, PermissionSettings, Reach, SettingsFiles, Signs, Subscription, claude,
};
use crate::agents::protocol::{
    EventKind, EventType, HookReply, PayloadFields, Protocol, ShellResult, ToolKind, Tools,
};
use crate::rule_files::Format;

const SETTINGS: &str = ".gemini/settings.json";

const FILES: SettingsFiles = SettingsFiles {
    for_checkout: &[InCheckout(SETTINGS)],
    for_user: &[InHome(SETTINGS)],
};

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &["gemini-cli"],
    mcp_names: &["gemini-cli"],
    // Other tools of Google's use the folder `.gemini` too.
    signs: Signs {
        in_checkout: &[SETTINGS, "GEMINI.md"],
        in_home: &[SETTINGS],
    },
    loading: Loading {
        own_formats: &[Format::GeminiMemory],
        own_files: &[],
        personal_files: &[],
        folder_files: &["GEMINI.md", "AGENTS.md"],
        files_above: &[("AGENTS.md", Condition::IfNamedIn(SETTINGS))],
        skill_folders: &[".agents/skills", ".gemini/skills"],
        finds_nested_skills: false,
    },
    hook_protocols: &[&PROTOCOL],
    hook_settings: HookSettings {
        files: FILES,
        arguments: &["hook", "--client", "gemini"],
        format: HookFormat::Json {
            allows_comments: true,
            needs_version: false,
            // Gemini takes a command that is not found for a denial, whatever the event.
            subscriptions: &[
                Subscription::to("SessionStart").never_failing(),
                Subscription::to("BeforeAgent").never_failing(),
                Subscription::to("BeforeTool")
                    .for_tools("^(replace|write_file|run_shell_command|invoke_agent)$")
                    .never_failing(),
                Subscription::to("AfterTool")
                    .for_tools("^(read_file|replace|write_file|run_shell_command|invoke_agent)$")
                    .never_failing(),
                Subscription::to("AfterAgent").never_failing(),
                Subscription::to("SessionEnd").never_failing(),
            ],
            entry: hook_entry,
        },
        needs_trust: false,
    },
    mcp_settings: &[McpSettings {
        files: FILES,
        format: McpFormat::Json {
            allows_comments: true,
            entry: |program, arguments| json!({ "command": program, "args": arguments }),
        },
        section: "mcpServers",
        checkout: CheckoutSource::WorkingFolder,
    }],
    permission_settings: Some(PermissionSettings {
        files: FILES,
        allows_comments: true,
        keys: ["tools", "allowed"],
        tool_prefix: "mcp_pathlore_",
    }),
    home_variable: Some(("GEMINI_CLI_HOME", "")),
    reach: Reach::RootOnly,
    instruction_files: None,
    setup_notice: None,
};

static PROTOCOL: Protocol = Protocol {
    fields: PayloadFields {
        shell_result: Some(ShellResult {
            field: "tool_response",
            is_failure,
        }),
        ..claude::FIELDS
    },
    // `PreCompress` comes before every request to the model, so it is no sign of forgetting.
    events: &[
        EventType::with_context("SessionStart", EventKind::Start),
        EventType::with_context("BeforeAgent", EventKind::Prompt),
        EventType::without_context("BeforeTool", EventKind::BeforeTool),
        EventType::with_context("AfterTool", EventKind::AfterTool),
        EventType::without_context("AfterAgent", EventKind::Stop),
        EventType::without_context("SessionEnd", EventKind::End),
    ],
    foreign_events: &[],
    forgetful_starts: &["clear"],
    can_resume: true,
    tools: &Tools {
        kinds: &[
            ("read_file", ToolKind::Read),
            ("replace", ToolKind::Edit),
            ("write_file", ToolKind::Edit),
            ("run_shell_command", ToolKind::Shell),
            ("invoke_agent", ToolKind::Errand),
        ],
        folder: &["dir_path"],
        in_background: &["is_background"],
        replace_all: &["allow_multiple"],
        ..Tools::COMMON
    },
    recognizes: None,
    answer,
};

/// Gemini always gets JSON, because without any it reads the hook's error output as the answer.
/// Among the last lines of the output is `Exit Code: 1`, but only if the code is not 0.
fn is_failure(result: &Value) -> bool {
    let output = result["llmContent"].as_str().unwrap_or_default();
    let mut last_lines = output.lines().rev().take(4);
    last_lines.any(|line| line.starts_with("Exit Code: ") && line != "Exit Code: 0")
}

fn answer(event: &str, reply: &HookReply, warning: Option<&str>) -> Option<Value> {
    if let HookReply::Deny(reason) = reply {
        return Some(json!({ "decision": "deny", "reason": reason }));
    }
    claude::answer(event, reply, warning).or(Some(json!({})))
}

fn hook_entry(command: &str, subscription: &Subscription) -> Value {
    let milliseconds = subscription.timeout_seconds * 1000;
    subscription.matching(json!({
        "hooks": [{ "type": "command", "command": command, "timeout": milliseconds }],
    }))
}

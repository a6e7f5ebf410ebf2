//! Windsurf, also called Devin Desktop. Its hooks can deny and log edits but cannot add context, so
//! it gets its knowledge from instruction files.

use serde_json::{Value, json};

use super::SettingsFile::{InCheckout, InHome};
use super::{
    CheckoutSource, ClientProfile, Condition, HookFormat, HookSettings, InstructionFiles, Loading,
    McpFormat, McpSettings, Reach, SettingsFiles, Signs, Subscription, claude,
};
use crate::agents::protocol::{
    EventKind, EventType, HookReply, PayloadFields, Protocol, ToolKind, Tools,
};
use crate::rule_files::Format;

pub(super) static PROFILE: ClientProfile = ClientProfile {
    aliases: &[],
    mcp_names: &["windsurf"],
    signs: Signs {
        in_checkout: &[".windsurf", ".windsurfrules", ".devin"],
        in_home: &[".codeium/windsurf"],
    },
    loading: Loading {
        own_formats: &[Format::WindsurfRule],
        own_files: &[],
        personal_files: &[],
        folder_files: &["AGENTS.md"],
        files_above: &[("AGENTS.md", Condition::Always)],
        skill_folders: &[".agents/skills", ".windsurf/skills"],
        finds_nested_skills: false,
    },
    hook_protocols: &[&PROTOCOL, &IN_CLAUDE_FORMAT],
    hook_settings: HookSettings {
        files: SettingsFiles {
            for_checkout: &[InCheckout(".windsurf/hooks.json")],
            for_user: &[InHome(".codeium/windsurf/hooks.json")],
        },
        arguments: &["hook", "--client", "windsurf"],
        format: HookFormat::Json {
            allows_comments: false,
            needs_version: false,
            subscriptions: &[
                Subscription::to("pre_user_prompt"),
                Subscription::to("pre_write_code"),
                Subscription::to("post_write_code"),
                Subscription::to("pre_run_command"),
                Subscription::to("post_run_command"),
                Subscription::to("post_cascade_response"),
            ],
            entry: hook_entry,
        },
        needs_trust: false,
    },
    mcp_settings: &[McpSettings {
        files: SettingsFiles {
            for_checkout: &[InHome(".codeium/windsurf/mcp_config.json")],
            // Its servers are not told which checkout is open.
            for_user: &[],
        },
        format: McpFormat::Json {
            allows_comments: false,
            entry: mcp_entry,
        },
        section: "mcpServers",
        checkout: CheckoutSource::ServerPerCheckout,
    }],
    permission_settings: None,
    home_variable: None,
    reach: Reach::AnyFolder,
    instruction_files: Some(InstructionFiles {
        folder: ".windsurf/rules",
        preferred_folder: Some(".devin/rules"),
        extension: "md",
        front_matter,
        max_chars: 12_000,
    }),
    setup_notice: None,
};

static PROTOCOL: Protocol = Protocol {
    fields: PayloadFields {
        event: &["agent_action_name"],
        conversation: &["trajectory_id"],
        prompt: "tool_info.user_prompt",
        // Each tool has events of its own.
        tool_name: "agent_action_name",
        tool_input: "tool_info",
        ..claude::FIELDS
    },
    events: &[
        EventType::without_context("pre_user_prompt", EventKind::Prompt),
        EventType::without_context("pre_write_code", EventKind::BeforeTool),
        EventType::without_context("post_write_code", EventKind::AfterTool),
        EventType::without_context("pre_run_command", EventKind::BeforeTool),
        EventType::without_context("post_run_command", EventKind::AfterTool),
        EventType::without_context("post_cascade_response", EventKind::Stop),
    ],
    foreign_events: &[],
    forgetful_starts: &[],
    can_resume: false,
    tools: &Tools {
        kinds: &[
            ("pre_write_code", ToolKind::Edit),
            ("post_write_code", ToolKind::Edit),
            ("pre_run_command", ToolKind::Shell),
            ("post_run_command", ToolKind::Shell),
        ],
        command: &["command_line"],
        ..Tools::COMMON
    },
    recognizes: None,
    answer: |_, reply, _| match reply {
        HookReply::Deny(reason) => Some(reason.as_str().into()),
        HookReply::Nothing | HookReply::Context(_) | HookReply::Resume(_) => None,
    },
};

/// A script that calls the hook for Windsurf can send Claude Code's events instead.
static IN_CLAUDE_FORMAT: Protocol = Protocol {
    recognizes: Some(|payload| payload["hook_event_name"].is_string()),
    can_resume: false,
    ..claude::PROTOCOL
};

fn hook_entry(command: &str, _: &Subscription) -> Value {
    // PowerShell would turn the status of a denial into 1.
    json!({ "command": command, "powershell": format!("{command}; exit $LASTEXITCODE") })
}

fn mcp_entry(program: &str, arguments: &[&str]) -> Value {
    json!({ "command": program, "args": arguments })
}

fn front_matter(globs: Option<&str>) -> String {
    match globs {
        Some(globs) => format!("trigger: glob\nglobs: {globs}"),
        None => "trigger: always_on".to_owned(),
    }
}

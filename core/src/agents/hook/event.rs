//! What an agent is doing, in terms that are the same for every client.

use serde_json::Value;

use super::HookPayload;
use crate::agents::protocol::{
    EventKind, FileEdit, PayloadFields, Protocol, ShellCommand, ToolUse,
};
use crate::agents::reminder::REMINDER_TAG;

/// A prompt that begins with this was written by the client, when a background task ended.
const NOTIFICATION_TAG: &str = "<task-notification>";

/// A client can put the answer of a start hook before the prompt, between these tags.
const OWN_CONTEXT_TAGS: (&str, &str) = ("<hook_context>", "</hook_context>");

/// What an agent is doing. Files are spelled as the client spelled them.
#[derive(Debug, PartialEq)]
pub(in crate::agents) enum Event {
    Start {
        /// Whether the agent has lost what it was sent earlier in this conversation.
        has_forgotten: bool,
    },
    /// What the person wrote.
    Prompt(String),
    /// The client wakes the agent with a prompt of its own, or with a reminder of ours.
    Notification,
    /// The agent is about to start a subagent.
    Delegate {
        /// Whether the subagent will know all that the agent has been sent.
        shares_history: bool,
    },
    SubagentStart,
    /// The agent waits for a subagent whose events look like its own.
    BeforeErrand,
    AfterErrand,
    /// The task that a subagent is given.
    SubagentPrompt(String),
    Read(String),
    BeforeShell(ShellCommand),
    /// A shell command has ended, with or without success.
    AfterShell(ShellCommand),
    BeforeEdit(Vec<FileEdit>),
    AfterEdit(Vec<FileEdit>),
    Compact,
    /// The main agent has finished its answer.
    Stop {
        /// Whether a subagent or a command is still at work in the background.
        has_running_tasks: bool,
        /// Whether it was interrupted, or a hook has kept it at work once already.
        is_final: bool,
        /// Whether the payload has a field for that. Its sender is otherwise a script, say, which
        /// may never stop a second time.
        knows_of_resuming: bool,
    },
    /// The conversation is closed.
    End,
    /// The input is no JSON object.
    Unreadable,
    Other,
}

impl Event {
    pub(super) fn parse(
        kind: EventKind,
        payload: &HookPayload,
        protocol: &Protocol,
        is_subagent: bool,
    ) -> Self {
        let fields = &protocol.fields;
        match kind {
            EventKind::Start => {
                let reason = payload.text(fields.start_reason);
                Self::Start {
                    has_forgotten: protocol.forgetful_starts.contains(&reason),
                }
            }
            EventKind::SubagentStart if is_subagent => Self::SubagentStart,
            EventKind::SubagentStart => Self::Other,
            EventKind::Prompt => parse_prompt(payload.text(fields.prompt), is_subagent),
            EventKind::BeforeTool | EventKind::AfterTool | EventKind::AfterFailedTool => {
                parse_tool_event(kind, payload, protocol)
            }
            EventKind::AfterFileEdit => {
                let file = fields
                    .edited_file
                    .and_then(|field| payload.value(field).as_str());
                Self::AfterEdit(file.map(FileEdit::new).into_iter().collect())
            }
            EventKind::Compact => Self::Compact,
            EventKind::Stop | EventKind::End if is_subagent => Self::Other,
            EventKind::Stop => parse_stop(payload, fields),
            EventKind::End => Self::End,
        }
    }
}

fn parse_prompt(mut prompt: &str, is_subagent: bool) -> Event {
    let (opening, closing) = OWN_CONTEXT_TAGS;
    while prompt.starts_with(opening)
        && let Some((_, rest)) = prompt.split_once(closing)
    {
        prompt = rest.trim_start();
    }

    let start = prompt.trim_start();
    if start.starts_with(NOTIFICATION_TAG) || start.starts_with(REMINDER_TAG) {
        Event::Notification
    } else if is_subagent {
        Event::SubagentPrompt(prompt.to_owned())
    } else {
        Event::Prompt(prompt.to_owned())
    }
}

fn parse_stop(payload: &HookPayload, fields: &PayloadFields) -> Event {
    let mut resumed = fields.resumed.iter().map(|field| payload.value(field));
    let was_resumed = resumed
        .clone()
        .any(|value| *value == true || value.as_u64() > Some(0));
    let is_complete = matches!(payload.text(fields.stop_status), "" | "completed");

    let background_tasks = payload.value(fields.background_tasks);
    let mut tasks = background_tasks.as_array().into_iter().flatten();
    let is_running = |task: &Value| task["status"] == "running" || task["status"] == "pending";
    Event::Stop {
        has_running_tasks: tasks.any(is_running),
        is_final: was_resumed || !is_complete,
        knows_of_resuming: resumed.any(|value| !value.is_null()),
    }
}

fn parse_tool_event(kind: EventKind, payload: &HookPayload, protocol: &Protocol) -> Event {
    let fields = &protocol.fields;
    let name = payload.text(fields.tool_name);
    let Some(tool_use) = protocol.tools.parse(name, payload.value(fields.tool_input)) else {
        return Event::Other;
    };

    match (tool_use, kind) {
        (ToolUse::Run(mut command), _) => {
            command.id = payload.text(fields.tool_call).to_owned();
            let result = fields.shell_result.as_ref();
            command.has_failed = kind == EventKind::AfterFailedTool
                || result.is_some_and(|result| (result.is_failure)(payload.value(result.field)));
            if kind == EventKind::BeforeTool {
                Event::BeforeShell(command)
            } else {
                Event::AfterShell(command)
            }
        }
        // Only a command can fail and still have changed files.
        (_, EventKind::AfterFailedTool) => Event::Other,
        (ToolUse::Read(file), _) => Event::Read(file),
        (ToolUse::Edit(edits), EventKind::BeforeTool) => Event::BeforeEdit(edits),
        (ToolUse::Edit(edits), _) => Event::AfterEdit(edits),
        (ToolUse::Delegate { shares_history }, EventKind::BeforeTool) => {
            Event::Delegate { shares_history }
        }
        (ToolUse::Delegate { .. }, _) => Event::Other,
        (ToolUse::Errand, EventKind::BeforeTool) => Event::BeforeErrand,
        (ToolUse::Errand, _) => Event::AfterErrand,
    }
}

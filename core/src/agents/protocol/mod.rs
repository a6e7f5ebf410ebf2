//! Describes a hook format: its events, and the shapes of its payloads and answers.

mod edits;
mod json;
mod reply;
mod shell;
mod tools;

use serde_json::Value;

pub(super) use self::edits::FileEdit;
pub(super) use self::json::parse_json;
pub use self::reply::HookReply;
pub(super) use self::shell::{ShellCommand, ShellResult};
pub(super) use self::tools::{ToolKind, ToolUse, Tools};

/// The format in which a client talks to its hooks. Several clients can share one.
pub(super) struct Protocol {
    pub fields: PayloadFields,
    /// The events that Pathlore acts on.
    pub events: &'static [EventType],
    /// Events of another format that are understood too. Any other event is ignored.
    pub foreign_events: &'static [EventType],
    /// The reasons for a start after which the agent has forgotten what it was sent.
    pub forgetful_starts: &'static [&'static str],
    /// Whether the answer to a stop can keep the agent at work.
    pub can_resume: bool,
    pub tools: &'static Tools,
    /// Tells this format's payloads from all others. This is needed for a client that also runs
    /// Claude Code's hooks, and for a client's other editions.
    pub recognizes: Option<fn(payload: &Value) -> bool>,
    /// Builds the JSON to print in answer to an event, or `None` to print nothing. An answer must
    /// never approve a tool, because that would bypass the user's own permission prompt.
    ///
    /// A string is the reason for a denial that the client takes from the exit status.
    ///
    /// A `warning` is for the person, and comes only at an event that takes context.
    pub answer: fn(event: &str, &HookReply, warning: Option<&str>) -> Option<Value>,
}

/// The names of a payload's fields. `a.b` is the field `b` within `a`.
pub(super) struct PayloadFields {
    /// The first of these fields that is present names the event.
    pub event: &'static [&'static str],
    /// The first of these fields that is present identifies the conversation.
    pub conversation: &'static [&'static str],
    /// Identifies a subagent, and is absent for the main agent.
    pub subagent: &'static str,
    /// Each holds a folder, or a list of folders, that the agent may work in. The likeliest is
    /// first.
    pub folders: &'static [&'static str],
    pub start_reason: &'static str,
    pub prompt: &'static str,
    pub tool_name: &'static str,
    pub tool_input: &'static str,
    /// Identifies one call of a tool.
    pub tool_call: &'static str,
    pub shell_result: Option<ShellResult>,
    /// Lists, at a stop, the tasks in the background, each with a `type` and a `status`.
    pub background_tasks: &'static str,
    /// At a stop, each is true or above zero if a hook has kept the agent at work already.
    pub resumed: &'static [&'static str],
    /// Says, at a stop, whether the agent has `completed` its work. Most clients report no other.
    pub stop_status: &'static str,
    /// Holds the file of an [`EventKind::AfterFileEdit`], if the format has such an event.
    pub edited_file: Option<&'static str>,
    /// Fields that differ from one event to the next, such as a time or the id of a turn.
    pub stamps: &'static [&'static str],
    /// Further fields that show which client sent a payload.
    pub marks: &'static [&'static str],
}

/// One of the events that a client sends.
pub(super) struct EventType {
    pub name: &'static str,
    pub kind: EventKind,
    /// Whether context in the answer to this event reaches the agent.
    pub takes_context: bool,
}

/// What an event means, whatever a client calls it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EventKind {
    Start,
    SubagentStart,
    Prompt,
    BeforeTool,
    AfterTool,
    AfterFailedTool,
    /// A file was edited, by a tool that the payload does not name.
    AfterFileEdit,
    /// The client shortens the conversation, so the agent forgets what it was sent.
    Compact,
    /// The turn has ended.
    Stop,
    /// The whole conversation has ended.
    End,
}

impl Protocol {
    pub(super) fn event_named(&self, name: &str) -> Option<&EventType> {
        let events = || self.events.iter().chain(self.foreign_events);
        // Scripts that call the hook themselves may capitalise the name differently.
        events()
            .find(|event| event.name == name)
            .or_else(|| events().find(|event| event.name.eq_ignore_ascii_case(name)))
    }

    /// Whether the field `name` of an event about `tool` says how a shell command ended. Any other
    /// tool's result is not worth decoding.
    pub(super) fn is_shell_result(&self, name: &str, tool: &str) -> bool {
        let result = self.fields.shell_result.as_ref();
        result.is_some_and(|result| result.field == name) && self.tools.is_shell(tool)
    }

    /// Whether the agent can be given context at an event of this kind.
    pub(super) fn takes_context_at(&self, kind: EventKind) -> bool {
        self.events
            .iter()
            .any(|event| event.kind == kind && event.takes_context)
    }
}

impl PayloadFields {
    /// Whether `name` is one of these fields, or holds one.
    pub(super) fn contains(&self, name: &str) -> bool {
        let Self {
            event,
            conversation,
            subagent,
            folders,
            start_reason,
            prompt,
            tool_name,
            tool_input,
            tool_call,
            background_tasks,
            resumed,
            stop_status,
            edited_file,
            stamps,
            marks,
            // See `Protocol::is_shell_result`.
            shell_result: _,
        } = *self;
        let single = [
            subagent,
            start_reason,
            prompt,
            tool_name,
            tool_input,
            tool_call,
            background_tasks,
            stop_status,
        ];
        let lists = [
            &single,
            event,
            conversation,
            folders,
            resumed,
            stamps,
            marks,
        ];
        let mut fields = lists.into_iter().flatten().chain(&edited_file);
        fields.any(|field| field.split('.').next() == Some(name))
    }
}

impl EventType {
    pub(super) const fn with_context(name: &'static str, kind: EventKind) -> Self {
        Self {
            name,
            kind,
            takes_context: true,
        }
    }

    pub(super) const fn without_context(name: &'static str, kind: EventKind) -> Self {
        Self {
            name,
            kind,
            takes_context: false,
        }
    }
}

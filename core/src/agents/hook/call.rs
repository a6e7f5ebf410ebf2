//! One call of a hook, in terms that are the same for every client.

use serde_json::Value;

use super::{Event, HookPayload};
use crate::agents::clients::Client;
use crate::agents::protocol::{HookReply, Protocol};

/// A hook's input, parsed by the protocol of the client that sent it.
pub struct HookCall {
    client: Client,
    /// The client that the hook was installed for.
    pub(in crate::agents) configured: Client,
    /// Tells the event from the conversation's others, if its client may send it to two hooks.
    pub(in crate::agents) stamp: Option<u32>,
    protocol: &'static Protocol,
    /// The client's own name for the event, which some answers have to repeat.
    event_name: String,
    conversation: String,
    folders: Vec<String>,
    /// Empty for the main agent.
    pub(in crate::agents) subagent: String,
    pub(in crate::agents) event: Event,
    /// Whether context in the answer would reach the agent.
    pub(in crate::agents) takes_context: bool,
}

impl HookCall {
    /// Parses `payload` for a hook that was installed for the `configured` client. The payload can
    /// show that another client is running that hook.
    pub fn parse(payload: &HookPayload, configured: Client) -> Self {
        let (client, protocol) = recognize_sender(payload, configured);
        let fields = &protocol.fields;

        let event_name = payload.first_text(fields.event);
        let event_type = protocol.event_named(event_name);
        let subagent = payload.text(fields.subagent);
        let event = match event_type {
            Some(known) => Event::parse(known.kind, payload, protocol, !subagent.is_empty()),
            None if !payload.as_json().is_object() => Event::Unreadable,
            None => Event::Other,
        };
        // Of an event that is spelled in another way, it is not known whether its answer is read.
        let takes_context =
            event_type.is_some_and(|known| known.takes_context && known.name == event_name);

        let mut call = Self {
            client,
            configured,
            stamp: None,
            protocol,
            event_name: event_name.to_owned(),
            conversation: payload.first_text(fields.conversation).to_owned(),
            folders: parse_folders(payload, fields.folders),
            subagent: subagent.to_owned(),
            event,
            takes_context,
        };
        // Codex runs a hook twice if the user's settings and the checkout's both have it.
        if Client::RUNNING_CLAUDE_HOOKS.contains(&client) || client == Client::Codex {
            call.stamp = call.stamp_of(payload);
        }
        call
    }

    /// Returns `None` if nothing in `payload` tells its event from a later one like it.
    fn stamp_of(&self, payload: &HookPayload) -> Option<u32> {
        let fields = self.protocol.fields.stamps.iter();
        let mut parts: Vec<_> = fields.map(|field| payload.text(field)).collect();
        if parts.iter().all(|part| part.is_empty()) {
            return None;
        }
        // Tools that run side by side can have the same time.
        parts.extend([self.event_name.as_str(), &self.subagent]);
        parts.extend(self.files());
        match &self.event {
            Event::BeforeShell(command) | Event::AfterShell(command) => parts.push(&command.text),
            Event::Prompt(prompt) => parts.push(prompt),
            Event::Stop { is_final: true, .. } => parts.push("again"),
            _ => {}
        }

        let mut checksum = crc32fast::Hasher::new();
        for part in parts {
            checksum.update(part.as_bytes());
            checksum.update(b"\n");
        }
        Some(checksum.finalize())
    }

    /// Whether the client is known to attach instruction files to each file that the agent reads.
    /// Copilot's CLI does so, while VS Code may leave it to the agent to open them.
    pub(in crate::agents) fn attaches_instructions(&self) -> bool {
        self.client == Client::Copilot && std::ptr::eq(self.protocol, self.client.protocol())
    }

    /// The client that sent the call.
    pub fn client(&self) -> Client {
        self.client
    }

    /// The conversation's id, which is empty if the client gave none. A subagent has its parent's.
    pub fn conversation(&self) -> &str {
        &self.conversation
    }

    /// The folders that the agent may be working in, the likeliest first.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    /// Whether a conversation starts or resumes with this call.
    pub fn is_start(&self) -> bool {
        matches!(self.event, Event::Start { .. })
    }

    /// Whether a message in the answer gets to the person. Clients may drop the answers to events
    /// that take no context, and nobody watches a subagent's.
    pub(in crate::agents) fn reaches_person(&self) -> bool {
        self.takes_context && self.subagent.is_empty()
    }

    /// Whether the answer to a stop can keep the agent at work.
    pub(in crate::agents) fn can_resume(&self) -> bool {
        self.protocol.can_resume
    }

    /// Whether the agent has finished its work, and no hook has asked for more yet.
    pub(in crate::agents) fn is_first_stop(&self) -> bool {
        matches!(
            self.event,
            Event::Stop {
                has_running_tasks: false,
                is_final: false,
                ..
            }
        )
    }

    /// Whether another stop can be counted on, if the answer to this one keeps the agent at work.
    pub(in crate::agents) fn will_stop_again(&self) -> bool {
        matches!(
            self.event,
            Event::Stop {
                knows_of_resuming: true,
                ..
            }
        )
    }

    /// Whether the input could not be parsed.
    pub fn is_unreadable(&self) -> bool {
        self.event == Event::Unreadable
    }

    /// Formats `reply` for the client, with any `warning` for the person. The result is empty if
    /// the hook should print nothing. Any other that is not a JSON object is the reason for a
    /// denial, which the hook has to give as an error, with the exit status 2.
    pub fn answer(&self, reply: &HookReply, warning: Option<&str>) -> String {
        match (self.protocol.answer)(&self.event_name, reply, warning) {
            Some(Value::String(reason)) => reason,
            Some(json) => json.to_string(),
            None => String::new(),
        }
    }
}

fn recognize_sender(payload: &HookPayload, configured: Client) -> (Client, &'static Protocol) {
    let candidates = if configured == Client::Claude {
        Client::RUNNING_CLAUDE_HOOKS
    } else {
        &[configured]
    };
    for &client in candidates {
        for &protocol in client.profile().hook_protocols {
            if let Some(recognizes) = protocol.recognizes
                && recognizes(payload.as_json())
            {
                return (client, protocol);
            }
        }
    }
    (configured, configured.protocol())
}

fn parse_folders(payload: &HookPayload, fields: &[&str]) -> Vec<String> {
    let mut folders = Vec::new();
    for field in fields {
        match payload.value(field) {
            Value::Array(list) => folders.extend(list.iter().filter_map(Value::as_str)),
            single => folders.extend(single.as_str()),
        }
    }
    folders.retain(|folder| !folder.is_empty());
    folders.into_iter().map(str::to_owned).collect()
}

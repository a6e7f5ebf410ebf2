//! One call of a hook, in terms that are the same for every client.

use serde_json::Value;

use super::{Event, HookPayload};
use crate::agents::clients::Client;
use crate::agents::protocol::HookReply;
use crate::spelled::Spelled;

/// A hook's input, parsed by the protocol of the client that sent it.
#[derive(Debug)]
pub struct HookCall {
    client: Client,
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
        let client = recognize_sender(payload).unwrap_or(configured);
        let protocol = client.profile().hook_protocol;
        let fields = &protocol.fields;

        let event_name = payload.text(fields.event);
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
        let conversation = fields
            .conversation
            .iter()
            .find_map(|field| payload.value(field).as_str());

        Self {
            client,
            event_name: event_name.to_owned(),
            conversation: conversation.unwrap_or_default().to_owned(),
            folders: parse_folders(payload, fields.folders),
            subagent: subagent.to_owned(),
            event,
            takes_context,
        }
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

    /// Whether the input could not be parsed.
    pub fn is_unreadable(&self) -> bool {
        self.event == Event::Unreadable
    }

    /// Formats `reply` for the client, with any `warning` for the person. The result is empty if
    /// the hook should print nothing.
    pub fn answer(&self, reply: &HookReply, warning: Option<&str>) -> String {
        let protocol = self.client.profile().hook_protocol;
        match (protocol.answer)(&self.event_name, reply, warning) {
            Some(json) => json.to_string(),
            None => String::new(),
        }
    }
}

fn recognize_sender(payload: &HookPayload) -> Option<Client> {
    Client::ALL.iter().copied().find(|client| {
        let recognizes = client.profile().hook_protocol.recognizes;
        recognizes.is_some_and(|recognizes| recognizes(payload.as_json()))
    })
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

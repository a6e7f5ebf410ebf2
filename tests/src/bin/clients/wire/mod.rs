//! Each provider's streaming API, as far as a client needs it.

pub(crate) mod anthropic;
pub(crate) mod chat;
pub(crate) mod gemini;
pub(crate) mod responses;

use std::fmt;

use pathlore_tests::{MockResponse, Value, text};

pub(crate) struct Wire {
    /// A part of the request line that asks for an answer.
    pub route: &'static str,
    pub offers_tools: fn(body: &Value) -> bool,
    /// What the user said, without the results of tools.
    pub prompts: fn(body: &Value) -> Vec<String>,
    pub answer: fn(next: &Move, id: &str) -> MockResponse,
}

/// One answer of the model.
pub(crate) enum Move {
    Say(&'static str),
    Call {
        namespace: Option<&'static str>,
        name: String,
        /// An object, or a string for a tool that takes free text.
        input: Value,
    },
}

impl Move {
    pub(crate) fn call(name: &str, input: Value) -> Self {
        Self::Call {
            namespace: None,
            name: name.into(),
            input,
        }
    }

    pub(crate) fn call_in(namespace: &'static str, name: &str, input: Value) -> Self {
        Self::Call {
            namespace: Some(namespace),
            name: name.into(),
            input,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Say(words) => write!(out, "{words:?}"),
            Self::Call { name, input, .. } => write!(out, "{name} {input}"),
        }
    }
}

pub(crate) fn strings_in(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(entries) => entries.iter().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn has_tools(body: &Value) -> bool {
    !entries(&body["tools"]).is_empty()
}

/// The text in the user's `messages`. Their `field` is a string, or a list of parts.
fn user_texts(messages: &Value, field: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for message in entries(messages) {
        if message["role"] != "user" {
            continue;
        }
        texts.extend(message[field].as_str().map(str::to_owned));
        for part in entries(&message[field]) {
            texts.extend(strings_in(&part["text"]));
        }
    }
    texts
}

/// Server-sent events. Those that have a `type` are named by it.
fn stream(events: &[Value]) -> MockResponse {
    let mut body = String::new();
    for event in events {
        if let Some(name) = event["type"].as_str() {
            body += &format!("event: {name}\n");
        }
        body += &format!("data: {}\n\n", text(event));
    }
    MockResponse::new(200, body).with("content-type", "text/event-stream")
}

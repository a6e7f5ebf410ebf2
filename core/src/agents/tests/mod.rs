//! Plays conversations against a snapshot in memory.

mod context;
mod guard;
mod hook_formats;
mod instructions;
mod reminders;
mod rule_files;
mod shell;
mod turns;
mod warnings;

use serde_json::{Value, json};

use super::{Client, Conversation, HookCall, HookEnvironment, HookReply};
use crate::fixtures::{day, item};
use crate::item::{Enforcement, Item, Kind};
use crate::path::WorkspacePath;
use crate::snapshot::Snapshot;

/// A file of the checkout: its name and its text.
type TestFile = (&'static str, &'static str);

/// An agent in a small checkout. Its calls are always in Claude Code's format, and
/// `client` only decides which rule files it loads by itself.
struct TestAgent {
    client: Client,
    snapshot: Snapshot,
    conversation: Conversation,
    current: WorkspacePath,
    files: Vec<TestFile>,
}

impl TestAgent {
    fn with_items(items: impl IntoIterator<Item = Item>) -> Self {
        let mut snapshot = Snapshot::default();
        snapshot.knowledge.put(items);
        Self {
            client: Client::Claude,
            snapshot,
            conversation: Conversation::default(),
            current: WorkspacePath::root(),
            files: vec![("pay/old.ts", "a = parseFloat(x);\r\nb = 1;\r\n")],
        }
    }

    fn send(&mut self, event: &str, mut payload: Value) -> HookReply {
        payload["hook_event_name"] = event.into();
        let read = |path: &WorkspacePath| {
            let (_, text) = self.files.iter().find(|file| file.0 == path.relative())?;
            Some(text.to_string())
        };
        let environment = HookEnvironment {
            client: self.client,
            snapshot: Some(&self.snapshot),
            current: &self.current,
            is_visiting: false,
            answers_prompts: true,
            command: None,
            now: day(0),
            keeps_summaries: true,
            reminds: true,
            new_id: &|| "note".parse().unwrap(),
            locate: &|file| file.parse().ok(),
            read: &read,
            unmerged: &|_| Some(Vec::new()),
            instructions: &Vec::new,
        };
        let call = parse_call(Client::Claude, payload);
        self.conversation.handle(&call, &environment)
    }

    /// Sends an event, and returns the context in the reply, which is empty if there is none.
    fn context_for(&mut self, event: &str, payload: Value) -> String {
        match self.send(event, payload) {
            HookReply::Context(text) => text,
            HookReply::Nothing | HookReply::Deny(_) | HookReply::Resume(_) => String::new(),
        }
    }

    fn prompt(&mut self, prompt: &str) -> String {
        self.context_for("UserPromptSubmit", json!({ "prompt": prompt }))
    }

    fn read(&mut self, file: &str) -> String {
        self.context_for("PreToolUse", tool_call("Read", json!({"file_path": file})))
    }
}

fn parse_call(configured: Client, payload: Value) -> HookCall {
    HookCall::parse(&serde_json::from_value(payload).unwrap(), configured)
}

fn tool_call(tool: &str, input: Value) -> Value {
    json!({"tool_name": tool, "tool_input": input})
}

/// A strict rule on the folder `pay`, which forbids `parseFloat(` and a leading `debugger`.
fn cents_rule() -> Item {
    let mut rule = item(Kind::Rule, "Money is in cents", "Use integers.", "pay");
    rule.content.enforcement = Enforcement::Strict;
    rule.content.forbid = vec!["parseFloat\\(".into(), "^debugger".into()];
    rule
}

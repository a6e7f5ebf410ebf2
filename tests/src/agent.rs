//! Plays a coding agent: sends events to `pathlore hook` in Claude Code's format, and really runs
//! its shell commands.

use std::cell::Cell;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Outcome, Project, text};

/// One conversation, in the project's root folder.
pub struct Agent {
    pub project: Project,
    id: String,
    tool_calls: Cell<usize>,
}

impl Agent {
    pub fn new(project: &Project, id: &str) -> Self {
        Self {
            project: project.clone(),
            id: id.to_owned(),
            tool_calls: Cell::new(0),
        }
    }

    /// Runs the hook, and returns its answer, which is `null` if it prints nothing.
    pub fn send(&self, event: &str, mut call: Value) -> Value {
        call["hook_event_name"] = event.into();
        call["session_id"] = self.id.as_str().into();
        call["cwd"] = json!(self.project.root);
        let printed = self.project.feed("hook", call.to_string()).succeeded();
        serde_json::from_str(&printed).unwrap_or_default()
    }

    /// Like [`send`](Self::send), but returns only the text for the agent: context or a denial.
    pub fn told(&self, event: &str, call: Value) -> String {
        let output = &self.send(event, call)["hookSpecificOutput"];
        let fields = ["additionalContext", "permissionDecisionReason"];
        let told = fields.iter().find_map(|field| output[field].as_str());
        told.unwrap_or_default().to_owned()
    }

    /// Sends a prompt, and returns what the person is told in answer.
    pub fn say(&self, prompt: &str) -> String {
        let answer = self.send("UserPromptSubmit", json!({ "prompt": prompt }));
        answer["systemMessage"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    /// Announces a shell command, and returns the call that [`finish`](Self::finish) needs.
    pub fn announce(&self, command: &str) -> Value {
        let call = self.shell_call(command);
        self.send("PreToolUse", call.clone());
        call
    }

    /// The payload of a new call of the shell.
    pub fn shell_call(&self, command: &str) -> Value {
        let id = self.tool_calls.replace(self.tool_calls.get() + 1);
        json!({
            "tool_name": "Bash",
            "tool_input": {"command": command},
            "tool_use_id": format!("call {id}"),
        })
    }

    /// Runs the command of `call`, and returns whether it succeeded.
    pub fn execute(&self, call: &Value) -> bool {
        let command = text(&call["tool_input"]["command"]);
        Outcome::of(self.project.command("sh").args(["-c", &command])).status == 0
    }

    /// Runs an announced command, and returns what the agent is told after it.
    pub fn finish(&self, call: Value) -> String {
        if self.execute(&call) {
            self.told("PostToolUse", call)
        } else {
            self.told("PostToolUseFailure", call)
        }
    }

    pub fn shell(&self, command: &str) -> String {
        self.finish(self.announce(command))
    }

    /// Writes a file with the agent's own tool, unless the hook denies that. Returns what the agent
    /// is told beforehand.
    pub fn write(&self, file: impl AsRef<Path>, content: &str) -> Result<String, String> {
        let file = file.as_ref();
        let input = json!({"file_path": file, "content": content});
        let call = json!({"tool_name": "Write", "tool_input": input});
        let told = self.told("PreToolUse", call.clone());
        if told.contains("forbids this edit") {
            return Err(told);
        }
        self.project.write(file, content);
        self.send("PostToolUse", call);
        Ok(told)
    }

    /// Adds the file `marker` to the turn, and ends it. Returns the other files of its unit.
    pub fn stop(&self, marker: &str) -> Vec<String> {
        let input = json!({"file_path": marker, "content": ""});
        let call = json!({"tool_name": "Write", "tool_input": input});
        self.send("PostToolUse", call);
        self.send("Stop", json!({}));
        self.project.json("sync");

        let answer = self.project.json(&format!("related --limit 50 {marker}"));
        let mut partners = Vec::new();
        for partner in answer["related"].as_array().unwrap() {
            if partner["shared"] != 0 {
                partners.push(text(&partner["path"]));
            }
        }
        partners.sort();
        partners
    }
}

//! What a hook needs to know of a call to find the workspaces that it concerns.

use super::HookCall;
use super::hook::Event;

impl HookCall {
    /// The files that a tool reads or edits, as the client spelled them. A shell command has its
    /// own in [`shell_step`](Self::shell_step).
    pub fn files(&self) -> Vec<&str> {
        match &self.event {
            Event::Read(file) => vec![file],
            Event::BeforeEdit(edits) | Event::AfterEdit(edits) => {
                let mut files = Vec::new();
                for edit in edits {
                    files.push(edit.file.as_str());
                    files.extend(edit.moved_to.as_deref());
                }
                files
            }
            _ => Vec::new(),
        }
    }

    /// The subagent that made the call, which is empty for the main agent.
    pub fn agent(&self) -> &str {
        &self.subagent
    }

    /// Whether a tool is about to edit the [`files`](Self::files), or has done so.
    pub fn is_edit(&self) -> bool {
        matches!(self.event, Event::BeforeEdit(_) | Event::AfterEdit(_))
    }

    /// Whether a tool has edited the [`files`](Self::files).
    pub fn has_edited(&self) -> bool {
        matches!(self.event, Event::AfterEdit(_))
    }

    /// Whether the agent is between turns, where none of its commands can be running.
    pub fn is_between_turns(&self) -> bool {
        matches!(
            self.event,
            Event::Prompt(_) | Event::Stop { .. } | Event::End
        )
    }

    /// Whether the call matters to every workspace that the conversation has worked in.
    pub fn concerns_whole_conversation(&self) -> bool {
        self.is_between_turns() || self.is_start() || self.event == Event::Compact
    }

    pub fn ends_conversation(&self) -> bool {
        self.event == Event::End
    }
}

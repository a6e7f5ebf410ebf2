//! The coding agents that Pathlore works with: what their hooks say, what to answer, and what to write for those that
//! have none.

mod conversation;
mod edits;
mod event;
mod guard;
mod instructions;

#[cfg(test)]
mod tests;

pub use self::conversation::{Conversation, Reply, Setting};
pub use self::event::Call;
pub use self::instructions::Instructions;
use crate::item::spelled;
use crate::path::WorkspacePath;
use crate::rule_files::Format;

spelled!(Client, "client" {
    #[default]
    Claude = "claude",
    Codex = "codex",
    Cursor = "cursor",
    Copilot = "copilot",
    Windsurf = "windsurf",
});

impl Client {
    /// Whether it is documented to read this rule file by itself, when it runs in the folder `current`. In doubt it is
    /// not: telling an agent twice does less harm than never.
    fn loads(self, file: &WorkspacePath, current: &WorkspacePath) -> bool {
        let lies_in = |folder| file.as_str().contains(folder);
        Format::is_found_at(file)
            && match (self, Format::of(file)) {
                (Self::Claude, Some(Format::ClaudeMemory | Format::ClaudeRule)) => true,
                (Self::Claude, Some(Format::Skill)) => lies_in("/.claude/skills/"),
                (Self::Codex, Some(Format::Agents)) => file.folder().contains(current),
                (Self::Cursor, Some(Format::Agents | Format::CursorRule)) => true,
                (Self::Copilot, Some(Format::CopilotRule)) | (Self::Windsurf, Some(Format::WindsurfRule)) => {
                    true
                }
                (Self::Copilot, Some(Format::Standing)) => lies_in("/.github/"),
                _ => false,
            }
    }
}

//! Which client's rule file a path is, and which folder it speaks for.

use crate::path::WorkspacePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    ClaudeMemory,
    Agents,
    ClaudeRule,
    CursorRule,
    CopilotRule,
    WindsurfRule,
    /// `.cursorrules`, `.windsurfrules` and `copilot-instructions.md`, which always apply.
    Standing,
    Skill,
    Markdown,
}

/// The folders in which clients keep their files for the folder above.
const CLIENT_FOLDERS: [&str; 7] =
    [".agents", ".claude", ".codex", ".cursor", ".devin", ".github", ".windsurf"];

/// Other people's code, which brings its own instructions.
const FOREIGN_FOLDERS: [&str; 3] = ["node_modules", "third_party", "vendor"];

impl Format {
    pub fn of(path: &WorkspacePath) -> Option<Self> {
        let (whole, name) = (path.as_str(), path.name().to_lowercase());
        let is_markdown = name.ends_with(".md") || name.ends_with(".markdown");
        Some(match name.as_str() {
            _ if is_markdown && whole.contains("/.claude/rules/") => Self::ClaudeRule,
            _ if is_markdown && (whole.contains("/.windsurf/rules/") || whole.contains("/.devin/rules/")) => {
                Self::WindsurfRule
            }
            "claude.md" | "claude.local.md" => Self::ClaudeMemory,
            "agents.md" | "agents.override.md" => Self::Agents,
            "skill.md" => Self::Skill,
            ".cursorrules" | ".windsurfrules" | "copilot-instructions.md" => Self::Standing,
            _ if name.ends_with(".mdc") => Self::CursorRule,
            _ if name.ends_with(".instructions.md") => Self::CopilotRule,
            _ if is_markdown => Self::Markdown,
            _ => return None,
        })
    }

    /// Whether a client would read it unasked, for the whole team. `docs/agents.md` is a page about agents.
    pub fn is_found_at(path: &WorkspacePath) -> bool {
        let is_own = path.segments().all(|segment| !FOREIGN_FOLDERS.contains(&segment));
        is_own
            && match Self::of(path) {
                None | Some(Self::Markdown) => false,
                Some(Self::ClaudeMemory | Self::Agents | Self::Skill) => {
                    ["CLAUDE.md", "AGENTS.md", "SKILL.md"].contains(&path.name())
                }
                Some(Self::CursorRule) => path.as_str().contains("/.cursor/rules/"),
                Some(Self::CopilotRule) => path.as_str().contains("/.github/instructions/"),
                Some(Self::ClaudeRule | Self::WindsurfRule | Self::Standing) => true,
            }
    }

    pub(super) fn base(self, path: &WorkspacePath) -> WorkspacePath {
        let client_folder = path.segments().position(|segment| CLIENT_FOLDERS.contains(&segment));
        match (client_folder, self) {
            (Some(depth), Self::ClaudeMemory) if path.as_str().ends_with("/.claude/CLAUDE.md") => {
                path.truncated(depth)
            }
            (_, Self::ClaudeMemory | Self::Agents) => path.folder(),
            (Some(depth), _) => path.truncated(depth),
            (None, Self::Skill | Self::CursorRule | Self::CopilotRule) => WorkspacePath::root(),
            (None, _) => path.folder(),
        }
    }

    /// Where a file from outside the checkout is taken to lie: at the root, in its client's folder if it has one.
    pub fn placed(outside: &WorkspacePath) -> WorkspacePath {
        let segments: Vec<_> = outside.segments().collect();
        let start = segments.iter().rposition(|segment| CLIENT_FOLDERS.contains(segment));
        let tail = &segments[start.unwrap_or(segments.len().saturating_sub(1))..];
        tail.join("/").parse().unwrap_or_else(|_| WorkspacePath::root())
    }
}

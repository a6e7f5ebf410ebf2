//! Tells from a path which client's rule file it is, and which folder its rules govern.

use crate::path::WorkspacePath;

/// A kind of file that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `CLAUDE.md`
    ClaudeMemory,
    /// `GEMINI.md`
    GeminiMemory,
    /// `AGENTS.md`
    Agents,
    /// `.claude/rules/*.md`
    ClaudeRule,
    /// `.cursor/rules/*.mdc`
    CursorRule,
    /// `.github/instructions/*.instructions.md`
    CopilotRule,
    /// `.windsurf/rules/*.md` and `.devin/rules/*.md`
    WindsurfRule,
    /// `.cursorrules`, `.windsurfrules` and `copilot-instructions.md`, which always apply.
    Standing,
    /// A file in `.ruler`. No client reads it: the Ruler tool copies it into each client's own.
    Ruler,
    /// `SKILL.md`
    Skill,
    /// Any other Markdown file, such as a note or a decision record.
    Markdown,
}

/// The folders in which clients, and tools that write for them, keep their files. Those files
/// govern the parent folder.
const CLIENT_FOLDERS: [&str; 22] = [
    ".agent",
    ".agents",
    ".ai",
    ".amazonq",
    ".augment",
    ".claude",
    ".clinerules",
    ".codex",
    ".continue",
    ".cursor",
    ".devin",
    ".factory",
    ".gemini",
    ".github",
    ".junie",
    ".kiro",
    ".opencode",
    ".roo",
    ".ruler",
    ".rulesync",
    ".trae",
    ".windsurf",
];

/// Folders of other people's code, whose instructions are not the team's.
const THIRD_PARTY_FOLDERS: [&str; 3] = ["node_modules", "third_party", "vendor"];

pub(super) fn is_third_party(path: &WorkspacePath) -> bool {
    path.segments()
        .any(|segment| THIRD_PARTY_FOLDERS.contains(&segment))
}

/// How many segments come before the first client's folder: 1 for `web/.claude/rules/a.md`.
pub(super) fn client_folder_depth(path: &WorkspacePath) -> Option<usize> {
    path.segments()
        .position(|segment| CLIENT_FOLDERS.contains(&segment))
}

/// Whether `path` is in `.ruler`, and is none of the skills and subagents that are kept there too.
fn is_ruler_rule(path: &str) -> bool {
    let Some((_, inside)) = path.split_once("/.ruler/") else {
        return false;
    };
    !inside.starts_with("skills/") && !inside.starts_with("agents/")
}

impl Format {
    /// How to read the file at `path`. Returns `None` if it cannot be imported.
    pub fn of(path: &WorkspacePath) -> Option<Self> {
        let name = path.name().to_lowercase();
        let is_markdown = name.ends_with(".md") || name.ends_with(".markdown");
        let is_in = |folder: &str| path.as_str().contains(folder);

        // In these folders, the file's own name does not matter.
        if is_markdown {
            if is_in("/.claude/rules/") {
                return Some(Self::ClaudeRule);
            }
            if is_in("/.windsurf/rules/") || is_in("/.devin/rules/") {
                return Some(Self::WindsurfRule);
            }
            if is_ruler_rule(path.as_str()) {
                return Some(Self::Ruler);
            }
        }

        match name.as_str() {
            "rule.md" if is_in("/.cursor/rules/") => Some(Self::CursorRule),
            "claude.md" | "claude.local.md" => Some(Self::ClaudeMemory),
            // In any other case, this is a page about the model.
            "gemini.md" if path.name() == "GEMINI.md" => Some(Self::GeminiMemory),
            "agents.md" | "agents.override.md" => Some(Self::Agents),
            "skill.md" => Some(Self::Skill),
            ".cursorrules" | ".windsurfrules" | "copilot-instructions.md" => Some(Self::Standing),
            _ if name.ends_with(".mdc") => Some(Self::CursorRule),
            _ if name.ends_with(".instructions.md") => Some(Self::CopilotRule),
            _ if is_markdown => Some(Self::Markdown),
            _ => None,
        }
    }

    /// Whether a client would read the file at `path` by itself, for the whole team.
    ///
    /// This is stricter than [`Format::of`]: `docs/agents.md` is a page about agents, and
    /// `CLAUDE.local.md` is one person's.
    pub fn is_found_at(path: &WorkspacePath) -> bool {
        if is_third_party(path) {
            return false;
        }
        match Self::of(path) {
            None | Some(Self::Markdown) => false,
            Some(Self::ClaudeMemory | Self::Agents | Self::Skill) => {
                ["CLAUDE.md", "AGENTS.md", "SKILL.md"].contains(&path.name())
            }
            Some(Self::CursorRule) => path.as_str().contains("/.cursor/rules/"),
            Some(Self::CopilotRule) => path.as_str().contains("/.github/instructions/"),
            Some(
                Self::GeminiMemory
                | Self::ClaudeRule
                | Self::WindsurfRule
                | Self::Standing
                | Self::Ruler,
            ) => true,
        }
    }

    /// Whether each of the file's sections is an item. Otherwise the whole file is one.
    pub(super) fn has_sections(self) -> bool {
        matches!(
            self,
            Self::ClaudeMemory | Self::GeminiMemory | Self::Agents | Self::Ruler
        )
    }

    /// The folder that a file at `path` governs: `web` for `web/.cursor/rules/a.mdc`.
    pub(super) fn base(self, path: &WorkspacePath) -> WorkspacePath {
        let folder = path.folder();
        if matches!(self, Self::ClaudeMemory | Self::GeminiMemory | Self::Agents) {
            // `.github` has files of its own, the workflows, for an AGENTS.md there to be about.
            let name = folder.name();
            if CLIENT_FOLDERS.contains(&name) && name != ".github" {
                return folder.folder();
            }
            return folder;
        }

        if let Some(depth) = client_folder_depth(path) {
            return path.truncated(depth);
        }
        if matches!(self, Self::Skill | Self::CursorRule | Self::CopilotRule) {
            return WorkspacePath::root();
        }
        folder
    }

    /// Where a file from outside the checkout is taken to lie: at the root, in its client's folder
    /// if it has one. `/home/ana/.claude/rules/a.md` is read as `/.claude/rules/a.md`.
    pub fn placed(outside: &WorkspacePath) -> WorkspacePath {
        let segments: Vec<_> = outside.segments().collect();
        let last_client_folder = segments
            .iter()
            .rposition(|segment| CLIENT_FOLDERS.contains(segment));
        let start = last_client_folder.unwrap_or(segments.len().saturating_sub(1));

        let inside = segments[start..].join("/");
        inside.parse().unwrap_or_else(|_| WorkspacePath::root())
    }
}

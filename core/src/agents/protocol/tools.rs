//! Works out which files a call of one of an agent's tools reads or edits.

use serde_json::Value;

use super::edits::{FileEdit, Replacement, parse_patch};
use super::{ShellCommand, parse_json};
use crate::agents::shell::CommandPlan;

const PATCH_START: &str = "*** Begin Patch";

/// The names of a client's tools and of their arguments. Where an argument has several names, the
/// first one that is present counts.
pub(in crate::agents) struct Tools {
    pub kinds: &'static [(&'static str, ToolKind)],
    pub file: &'static [&'static str],
    /// A shell command or a patch.
    pub command: &'static [&'static str],
    /// The folder that a shell command runs in.
    pub folder: &'static [&'static str],
    /// Flags that leave a shell command running in the background.
    pub in_background: &'static [&'static str],
    /// The whole new text of a file.
    pub content: &'static [&'static str],
    pub old_text: &'static [&'static str],
    pub new_text: &'static [&'static str],
    /// A flag that replaces every occurrence of the old text, not only the first.
    pub replace_all: &'static [&'static str],
    /// A list of further replacements, each with the three arguments above.
    pub replacements: &'static str,
}

/// What a tool does with files.
#[derive(Clone, Copy)]
pub(in crate::agents) enum ToolKind {
    Read,
    /// Writes a whole file, or replaces text in it.
    Edit,
    /// Makes a list of replacements, each of which names its own file.
    EditSeveral,
    Delete,
    /// Applies a patch in Codex's format.
    Patch,
    Shell,
    /// Starts a subagent, as Codex does.
    Spawn,
    /// Runs a subagent to its end, as Gemini does. That one's events look like its parent's.
    Errand,
}

/// One call of a tool.
pub(in crate::agents) enum ToolUse {
    Read(String),
    Run(ShellCommand),
    Edit(Vec<FileEdit>),
    Delegate { shares_history: bool },
    Errand,
}

impl Tools {
    /// The tools of Claude Code, Codex and Cursor together. Their names do not clash, and clients
    /// that run one another's hooks mix them.
    pub(in crate::agents) const COMMON: Self = Self {
        kinds: &[
            ("Read", ToolKind::Read),
            ("Edit", ToolKind::Edit),
            ("MultiEdit", ToolKind::Edit),
            ("Write", ToolKind::Edit),
            ("NotebookEdit", ToolKind::Edit),
            ("StrReplace", ToolKind::Edit),
            ("Delete", ToolKind::Delete),
            ("apply_patch", ToolKind::Patch),
            ("Bash", ToolKind::Shell),
            ("Shell", ToolKind::Shell),
            ("PowerShell", ToolKind::Shell),
            ("spawn_agent", ToolKind::Spawn),
            // Codex joins a tool's namespace to its name.
            ("collaborationspawn_agent", ToolKind::Spawn),
        ],
        file: &["file_path", "notebook_path", "path", "target_file"],
        command: &["command"],
        folder: &["workdir", "working_directory", "cwd"],
        in_background: &["run_in_background"],
        content: &["content", "contents"],
        old_text: &["old_string"],
        new_text: &["new_string", "new_source"],
        replace_all: &["replace_all"],
        replacements: "edits",
    };

    pub(in crate::agents) fn knows(&self, tool: &str) -> bool {
        self.kinds.iter().any(|(name, _)| *name == tool)
    }

    /// Returns `None` if the tool is unknown, or if its input lacks the file.
    pub(in crate::agents) fn parse(&self, tool: &str, input: &Value) -> Option<ToolUse> {
        let (_, kind) = self.kinds.iter().find(|(name, _)| *name == tool)?;

        // The arguments can arrive as a string that holds JSON.
        let decoded: Option<Value> = input
            .as_str()
            .and_then(|json| parse_json(json.as_bytes()).ok());
        let input = decoded.as_ref().unwrap_or(input);
        let file = first_text(input, self.file);

        Some(match kind {
            ToolKind::Read => ToolUse::Read(file?.to_owned()),
            // Copilot gives one name to tools that view a file, edit it, and apply a patch.
            ToolKind::Edit => match file {
                Some(file) if input["command"] == "view" => ToolUse::Read(file.to_owned()),
                Some(file) => ToolUse::Edit(vec![self.parse_edit(file, input)]),
                None => ToolUse::Edit(self.patch_in(input)?),
            },
            ToolKind::EditSeveral => ToolUse::Edit(self.parse_edits(input)),
            ToolKind::Delete => ToolUse::Edit(vec![FileEdit::deletion(file?)]),
            ToolKind::Patch => ToolUse::Edit(parse_patch(&self.command_of(input))),
            ToolKind::Shell => self.parse_shell_command(input),
            ToolKind::Errand => ToolUse::Errand,
            ToolKind::Spawn => ToolUse::Delegate {
                shares_history: shares_history(input),
            },
        })
    }

    pub(in crate::agents) fn is_shell(&self, tool: &str) -> bool {
        let mut kinds = self.kinds.iter();
        kinds.any(|(name, kind)| *name == tool && matches!(kind, ToolKind::Shell))
    }

    fn parse_shell_command(&self, input: &Value) -> ToolUse {
        let folder = first_text(input, self.folder).filter(|folder| !folder.is_empty());
        let command = ShellCommand {
            text: self.command_of(input),
            folder: folder.map(str::to_owned),
            id: String::new(),
            is_background: is_any_set(input, self.in_background),
            has_failed: false,
        };
        // Codex also applies patches through its shell.
        if command.text.contains(PATCH_START) && CommandPlan::of(&command).applies_patch {
            return ToolUse::Edit(parse_patch(&command.text));
        }
        ToolUse::Run(command)
    }

    fn patch_in(&self, input: &Value) -> Option<Vec<FileEdit>> {
        let patch = self.command_of(input);
        patch.contains(PATCH_START).then(|| parse_patch(&patch))
    }

    fn parse_edits(&self, input: &Value) -> Vec<FileEdit> {
        let mut edits: Vec<FileEdit> = Vec::new();
        for arguments in input[self.replacements].as_array().into_iter().flatten() {
            let Some(file) = first_text(arguments, self.file) else {
                continue;
            };
            let edit = self.parse_edit(file, arguments);
            match edits.iter_mut().find(|earlier| earlier.file == edit.file) {
                Some(earlier) => earlier.replacements.extend(edit.replacements),
                None => edits.push(edit),
            }
        }
        edits
    }

    fn parse_edit(&self, file: &str, input: &Value) -> FileEdit {
        let mut edit = FileEdit::new(file);
        edit.new_content = first_text(input, self.content).map(str::to_owned);
        edit.replacements.extend(self.parse_replacement(input));
        if let Some(list) = input[self.replacements].as_array() {
            for arguments in list {
                edit.replacements.extend(self.parse_replacement(arguments));
            }
        }
        edit
    }

    fn parse_replacement(&self, arguments: &Value) -> Option<Replacement> {
        let old = first_text(arguments, self.old_text).unwrap_or_default();
        let new = first_text(arguments, self.new_text)?;
        Some(Replacement {
            old: old.to_owned(),
            new: new.to_owned(),
            replaces_all: is_any_set(arguments, self.replace_all),
        })
    }

    /// A command comes as a list of words, as a string, or as the tool's whole input.
    fn command_of(&self, input: &Value) -> String {
        match self.command.iter().find_map(|name| input.get(name)) {
            Some(Value::Array(words)) => {
                let words: Vec<_> = words.iter().filter_map(Value::as_str).collect();
                words.join("\n")
            }
            Some(Value::String(command)) => command.clone(),
            _ => input.as_str().unwrap_or_default().to_owned(),
        }
    }
}

/// Returns the first of the named arguments that is a string.
fn first_text<'a>(arguments: &'a Value, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| arguments[name].as_str())
}

fn is_any_set(arguments: &Value, flags: &[&str]) -> bool {
    flags.iter().any(|flag| arguments[flag] == true)
}

/// Whether a subagent of Codex starts with all of its parent's history. The tool that takes a
/// `task_name` passes it on unless it is told otherwise, and the older tool only if it is told to.
fn shares_history(input: &Value) -> bool {
    match &input["fork_turns"] {
        Value::Null => input["task_name"].is_string() || input["fork_context"] == true,
        turns => turns == "all",
    }
}

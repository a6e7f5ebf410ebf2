//! The description that every client fills in.
//!
//! None of these types has a default, so a new client has to answer every question.

use super::{HookSettings, McpSettings, PermissionSettings, Reach};
use crate::agents::protocol::Protocol;
use crate::path::WorkspacePath;
use crate::rule_files::Format;

/// All that Pathlore knows about one agent client.
pub struct ClientProfile {
    /// Other spellings that the command line accepts for the client.
    pub aliases: &'static [&'static str],
    /// The client's name in MCP's handshake contains one of these, once it is in kebab case.
    pub(in crate::agents) mcp_names: &'static [&'static str],
    pub signs: Signs,
    pub(in crate::agents) loading: Loading,
    /// The formats in which the client talks to `pathlore hook`. The first is the usual one, and
    /// any other is that of another edition, which is recognised by its payloads.
    pub(in crate::agents) hook_protocols: &'static [&'static Protocol],
    pub hook_settings: HookSettings,
    pub mcp_settings: &'static [McpSettings],
    /// `None` if the client needs no permission for tools that only read, or has no setting for it.
    pub permission_settings: Option<PermissionSettings>,
    /// A variable that moves the user's own settings, and the start of their paths that it replaces.
    pub home_variable: Option<(&'static str, &'static str)>,
    pub reach: Reach,
    /// The instruction files that `sync` writes, if any. They stand in for hooks where those
    /// do not run, or cannot add context.
    pub instruction_files: Option<InstructionFiles>,
    /// Says what the user still has to do after `setup`.
    pub(in crate::agents) setup_notice: Option<fn() -> String>,
}

/// Files and folders whose presence shows that a client is in use.
pub struct Signs {
    /// Paths from the checkout's root.
    pub in_checkout: &'static [&'static str],
    /// Paths from the user's home folder.
    pub in_home: &'static [&'static str],
}

/// The rule files and skills that a client loads by itself, and that Pathlore need not send.
pub(in crate::agents) struct Loading {
    /// The formats that every edition of the client loads, wherever in the checkout it runs.
    pub own_formats: &'static [Format],
    /// Single files that the client loads likewise, as paths from the root.
    pub own_files: &'static [&'static str],
    /// Names of files in the client's formats that users keep to themselves. An import passes over
    /// these files, but the client loads them.
    pub personal_files: &'static [&'static str],
    /// The files that the client looks for in each folder.
    pub folder_files: &'static [&'static str],
    /// The files that the client loads only from its working folder and the folders above it.
    pub files_above: &'static [(&'static str, Condition)],
    /// The folders, below a project's root, in which the client finds skills.
    pub skill_folders: &'static [&'static str],
    /// Whether the client finds more skills as it moves down into subfolders.
    pub finds_nested_skills: bool,
}

/// When a client loads a file that lies in its working folder or above it.
pub(in crate::agents) enum Condition {
    Always,
    /// Only if none of these files lies beside it.
    UnlessBeside(&'static [&'static str]),
    /// Only if none of these files lies in the working folder or above it.
    UnlessInOrAbove(&'static [&'static str]),
    /// Only if this settings file, in the working folder, has its name in quotes.
    IfNamedIn(&'static str),
}

/// How `sync` writes path-scoped instruction files.
pub struct InstructionFiles {
    /// The folder to write to, from the checkout's root.
    pub folder: &'static str,
    /// A folder that, where it exists, the client reads in place of `folder`.
    pub preferred_folder: Option<&'static str>,
    pub(in crate::agents) extension: &'static str,
    /// Builds the front matter of a file for comma-separated globs, or for every path if `None`.
    pub(in crate::agents) front_matter: fn(globs: Option<&str>) -> String,
    /// The most characters that one file may hold.
    pub(in crate::agents) max_chars: usize,
}

impl Loading {
    /// Whether the client loads `file` wherever it starts, and whatever other files there are.
    pub(in crate::agents) fn always_loads(&self, file: &WorkspacePath) -> bool {
        let mut files = self.files_above.iter();
        files.any(|(name, condition)| {
            *name == file.relative() && matches!(condition, Condition::Always)
        })
    }

    /// Whether `file` is one of the client's own rule files, which it always loads.
    pub(in crate::agents) fn owns(&self, file: &WorkspacePath) -> bool {
        let is_own = self.own_files.contains(&file.as_str())
            || Format::of(file).is_some_and(|format| self.own_formats.contains(&format));
        is_own && (Format::is_found_at(file) || self.personal_files.contains(&file.name()))
    }
}

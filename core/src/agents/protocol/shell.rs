//! A shell command that an agent runs.

/// One call of an agent's shell.
#[derive(Debug, Default, PartialEq)]
pub(in crate::agents) struct ShellCommand {
    pub text: String,
    /// Where the command runs, as the client spelled it, unless that is the agent's own folder.
    pub folder: Option<String>,
    /// The same before and after the command. It is empty if the client gives none.
    pub id: String,
    /// Whether the command goes on running after its tool has returned.
    pub is_background: bool,
}

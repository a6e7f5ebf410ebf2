//! A shell command that an agent runs.

use serde_json::Value;

/// How a client that has no event for a failed command reports one.
pub(in crate::agents) struct ShellResult {
    /// The payload's field that holds the result.
    pub field: &'static str,
    pub is_failure: fn(result: &Value) -> bool,
}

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
    /// Whether it has ended in failure. This is false for a client that does not say.
    pub has_failed: bool,
}

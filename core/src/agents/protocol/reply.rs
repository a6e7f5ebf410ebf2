//! A hook's reply, before it is put into a client's format.

use crate::t;

/// What a hook has to say to an agent.
#[derive(Debug, Default, PartialEq)]
pub enum HookReply {
    #[default]
    Nothing,
    /// Text to add to the agent's context.
    Context(String),
    /// The reason why the agent may not make its edit.
    Deny(String),
    /// Keeps an agent that wants to stop at work, and tells it why.
    Resume(String),
}

impl HookReply {
    /// The context for a client that shows the person no message of a hook's. The agent is asked to
    /// pass any `warning` on.
    pub(in crate::agents) fn context_with(&self, warning: Option<&str>) -> Option<String> {
        let mut parts = Vec::new();
        if let Some(warning) = warning {
            parts.push(t!("hook-pass-on", warning = warning));
        }
        if let Self::Context(text) = self {
            parts.push(text.clone());
        }
        (!parts.is_empty()).then(|| parts.join("\n\n"))
    }

    /// Combines the replies of two checkouts. A denial outweighs any context.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (denial @ Self::Deny(_), _) | (_, denial @ Self::Deny(_)) => denial,
            (Self::Context(first), Self::Context(second)) => {
                Self::Context(format!("{first}\n\n{second}"))
            }
            (Self::Resume(first), Self::Resume(second) | Self::Context(second))
            | (Self::Context(second), Self::Resume(first)) => {
                Self::Resume(format!("{first}\n\n{second}"))
            }
            (Self::Nothing, reply) | (reply, Self::Nothing) => reply,
        }
    }
}

//! The agent clients that Pathlore knows, with one file for each.
//!
//! To add a client, add its line to [`Client`]. The compiler then asks for its [`ClientProfile`],
//! which has no defaults, and a test asks for its label in `core.ftl`. No other code branches on
//! which client it serves.

mod claude;
mod codex;
mod codex_trust;
mod copilot;
mod cursor;
mod gemini;
mod opencode;
mod profile;
mod settings;
mod windsurf;

pub use self::codex_trust::hook_trust_records;
pub use self::profile::{ClientProfile, InstructionFiles, Signs};
pub(super) use self::profile::{Condition, Loading};
pub use self::settings::{
    CheckoutSource, HookFormat, HookSettings, McpFormat, McpSettings, PermissionSettings, Reach,
    SettingsFile, SettingsFiles, SettingsLevel, Subscription,
};
use super::protocol::Protocol;
use crate::spelled::{Spelled, spelled};

spelled!(
    /// A program that runs a coding agent, such as Claude Code or Cursor.
    Client, "client" {
        #[default]
        Claude = "claude",
        Codex = "codex",
        Cursor = "cursor",
        Copilot = "copilot",
        Windsurf = "windsurf",
        Gemini = "gemini",
        OpenCode = "opencode",
    }
);

impl Client {
    /// The other clients that run the hooks in Claude Code's settings.
    pub(super) const RUNNING_CLAUDE_HOOKS: &[Self] = &[Self::Cursor, Self::Copilot];

    /// Returns all that Pathlore knows about this client.
    pub fn profile(self) -> &'static ClientProfile {
        match self {
            Self::Claude => &claude::PROFILE,
            Self::Codex => &codex::PROFILE,
            Self::Cursor => &cursor::PROFILE,
            Self::Copilot => &copilot::PROFILE,
            Self::Windsurf => &windsurf::PROFILE,
            Self::Gemini => &gemini::PROFILE,
            Self::OpenCode => &opencode::PROFILE,
        }
    }

    /// Finds a client by its spelling or by an alias, such as `claude` or `claude-code`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|client| client.as_str() == name || client.profile().aliases.contains(&name))
    }

    /// Finds a client by the name that it gives in MCP's handshake, such as `codex-mcp-client`.
    pub fn named_in_mcp(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace([' ', '_'], "-");
        Self::ALL.iter().copied().find(|client| {
            let known_names = client.profile().mcp_names;
            known_names.iter().any(|known| name.contains(known))
        })
    }

    /// What people call the client that a hook or MCP knows as `name`.
    pub fn label_for(name: &str) -> String {
        let known = Self::from_name(name).or_else(|| Self::named_in_mcp(name));
        known.map_or_else(|| name.to_owned(), Self::label)
    }

    /// Whether a server of any version accepts this client's name in a request.
    pub fn is_known_to_every_server(self) -> bool {
        self <= Self::Windsurf
    }

    /// Whether the client's hooks can add context, and not only deny and log edits.
    pub fn takes_hook_context(self) -> bool {
        let events = self.protocol().events;
        events.iter().any(|event| event.takes_context)
    }

    pub(super) fn protocol(self) -> &'static Protocol {
        self.profile().hook_protocols[0]
    }

    /// Returns what the user still has to do in this client after `setup`, if anything.
    pub fn setup_notice(self) -> Option<String> {
        let notice = self.profile().setup_notice?;
        Some(notice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_client_has_a_label_and_is_found_by_its_names() {
        for &client in Client::ALL {
            assert!(client.label().starts_with(char::is_uppercase), "{client:?}");
            assert_eq!(Client::from_name(client.as_str()), Some(client));
            for alias in client.profile().aliases {
                assert_eq!(Client::from_name(alias), Some(client));
            }
            for name in client.profile().mcp_names {
                assert_eq!(Client::named_in_mcp(name), Some(client));
            }
        }
        assert_eq!(Client::named_in_mcp("claude-ai"), None);
    }
}

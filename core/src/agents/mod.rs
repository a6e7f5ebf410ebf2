//! Works with coding agents: answers their hooks, and writes instruction files for those that have
//! no hooks.
//!
//! All that differs from one client to the next is in its [`ClientProfile`], under `clients/`. A
//! hook's input is parsed into a [`HookCall`], and the [`Conversation`] decides on the
//! [`HookReply`].

mod capturing;
mod clients;
mod conversation;
mod guard;
mod hook;
mod instructions;
mod lessons;
mod loaded;
mod preview;
mod protocol;
mod query;
mod recording;
mod reminder;
mod repeats;
mod routing;
mod sent;
pub mod shell;
mod summary;
mod turn;
mod warning;

#[cfg(test)]
mod tests;

pub use self::clients::{
    CheckoutSource, Client, ClientProfile, HookFormat, HookSettings, InstructionFiles, McpFormat,
    McpSettings, PermissionSettings, Reach, SettingsFile, SettingsFiles, SettingsLevel, Signs,
    Subscription, hook_trust_records,
};
pub use self::conversation::{Conversation, HookEnvironment};
pub use self::hook::{HookCall, HookPayload};
pub use self::instructions::Instructions;
pub use self::preview::{Occasion, Step, preview};
pub use self::protocol::HookReply;
pub use self::query::ContextQuery;
pub use self::warning::{HookWarning, SnapshotHealth};

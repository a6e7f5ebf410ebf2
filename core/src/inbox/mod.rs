//! Everything that waits for a person: captured notes, agents' writes, proposals and conflicts.
//!
//! The inbox stores nothing of its own. An [`InboxEntry`] shows any of the four in one shape, and
//! works out the [`Effect`] of a [`Decision`] on it.

mod agent_write;
mod announcement;
mod decision;
mod entry;
mod first_notes;

pub use self::agent_write::AgentWrite;
pub use self::announcement::{ANNOUNCED_ENTRIES, announcement};
pub use self::decision::{Action, Decision, Effect, Undecidable};
pub use self::entry::{EntryKind, InboxEntry, Onlooker};
pub use self::first_notes::first_notes_prompt;

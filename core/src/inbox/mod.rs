//! Everything that waits for a person: captured notes, agents' writes, proposals, conflicts and
//! feedback.
//!
//! The inbox stores nothing of its own. An [`InboxEntry`] shows any of them in one shape, and
//! works out the [`Effect`] of a [`Decision`] on it.

mod agent_write;
mod announcement;
mod decision;
mod entry;
mod first_notes;
mod flag;

pub use self::agent_write::AgentWrite;
pub use self::announcement::{ANNOUNCED_ENTRIES, announcement};
pub use self::decision::{Action, Decision, Effect, Undecidable};
pub use self::entry::{EntryKind, InboxEntry, Onlooker};
pub use self::first_notes::first_notes_prompt;
pub use self::flag::{Fault, Feedback, Flag};

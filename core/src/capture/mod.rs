//! Keeps what people tell their agents, where that is meant to last.
//!
//! A hook finds the [`lasting_statements`] in a prompt, gives each a scope, and sends it on as a
//! [`Saying`]. The workspace stores it as a [`Capture`], or counts it towards the one that says the
//! same. Until a person approves it, a capture is no item, and reaches only the agents of those who
//! said it: see [`CaptureIndex`].

mod index;
mod record;
mod saying;
mod scope;
mod secrets;
mod statements;

pub use self::index::CaptureIndex;
pub use self::record::{Capture, Said, Settlement};
pub use self::saying::Saying;
pub(crate) use self::scope::{named_scopes, scopes_of_work, subject_scopes};
pub(crate) use self::secrets::without_secrets;
pub use self::statements::{Extent, Statement, lasting_statements};

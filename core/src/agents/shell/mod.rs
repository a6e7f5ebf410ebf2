//! Follows what an agent does to files through its shell.
//!
//! Before a command runs, its text is read into a [`CommandPlan`], which says where it may write.
//! The caller keeps a [`Fingerprint`] of each uncommitted file there. Afterwards it lists what
//! differs, and [`attribute`] decides which of that is the command's work.

mod attribution;
mod fingerprint;
mod plan;
mod programs;
mod syntax;

pub use self::attribution::{ChangedFile, Circumstances, CommandOutcome, Reach, Rival, attribute};
pub use self::fingerprint::{Fingerprint, Version};
pub use self::plan::{CommandPlan, ShellStep};

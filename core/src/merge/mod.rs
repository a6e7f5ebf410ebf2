//! Compares and combines versions of an item.
//!
//! A three-way merge has a `base`, which both edits started from; `current`, the edit that was
//! saved first; and `mine`, the edit that came second. People see each side under its author's
//! name. Conflicts are data, and never markers in the text.
//!
//! - [`TextMerge`] merges three texts, and [`Merge`] all the fields of an item.
//! - [`conflict`] holds a refused save until someone chooses what should stand.
//! - [`Proposal`] reads an agent's refused change to a strict rule as a request.
//! - [`MergeSession`] is a merge that a person is working through, in any user interface.
//! - [`diff_lines`] and [`blame`] compare revisions for display.
//! - [`Difference`] is everything that a change does, for a person to read before making it.

mod blame;
pub mod conflict;
mod consequence;
mod content;
mod diff;
mod difference;
mod editable;
mod field;
mod proposal;
mod session;
mod text;
mod tokens;

#[cfg(test)]
mod tests;

pub use self::blame::blame;
pub use self::consequence::Consequence;
pub use self::content::Merge;
pub use self::diff::{DiffLine, Side, Span, around_changes, diff_lines, diff_words};
pub use self::difference::{Difference, FieldChange};
pub use self::editable::MergeAnswer;
pub use self::field::Field;
pub use self::proposal::{Proposal, ProposalKind, ProposalState};
pub use self::session::{Alternatives, Decisions, MergeSession, OutsideChange, Question, Sides};
pub use self::text::{Hunk, HunkKind, Pick, TextMerge};
pub(crate) use self::tokens::replacements;

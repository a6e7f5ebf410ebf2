//! Items: the memories, rules and skills that a workspace holds.
//!
//! An author controls an item's [`Content`]. Each save stores the whole of it as an immutable
//! revision, an [`Item`], with a [`Stamp`] that says who saved it and when. A client describes a
//! change as an [`Edit`], and [`Outcome`] decides whether that writes, does nothing or conflicts.

mod content;
mod cost;
mod edit;
mod erasure;
mod id;
mod lists;
mod purge;
mod purge_preview;
mod renames;
mod requests;
mod requirement;
mod revision;
mod save;
mod stamp;
mod undo;
mod validation;

pub use self::content::{Activation, Content, Enforcement, Kind, Priority};
pub use self::edit::{ContentField, Edit};
pub use self::erasure::Erasure;
pub use self::id::ItemId;
pub use self::lists::{distinct, merge_sets};
pub use self::purge::Eraser;
pub(crate) use self::purge::PURGED_TEXT;
pub use self::purge_preview::{PurgeExcerpt, PurgePreview};
pub use self::renames::{Followed, RenameHistory, ReportedMoves};
pub use self::requests::{Purged, Save};
pub use self::requirement::any_of;
pub use self::revision::{Item, Mention};
pub use self::save::Outcome;
pub(crate) use self::save::moved_along;
pub use self::stamp::{Author, Origin, Stamp};
pub use self::validation::InvalidItem;

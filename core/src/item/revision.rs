//! A revision: an item's content together with what the store records about it.

use serde::{Deserialize, Serialize};

use super::{Content, ItemId, Kind, Origin, Stamp};

/// One revision of an item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredItem")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Item {
    pub id: ItemId,
    #[serde(flatten)]
    pub content: Content,
    /// An opaque token. A save quotes it, to say which revision it started from.
    pub version: String,
    /// Counts the item's revisions from 1, without gaps.
    pub number: u32,
    pub created: Stamp,
    pub updated: Stamp,
    /// False while the latest text is an agent's, and no person has approved or saved the item since.
    pub reviewed: bool,
}

/// A short reference to an item: enough to list it and to fetch the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Mention {
    pub id: ItemId,
    pub kind: Kind,
    pub title: String,
}

impl Item {
    /// Creates the first revision of an item.
    pub fn first(id: ItemId, content: Content, version: String, stamp: Stamp) -> Self {
        let reviewed = stamp.origin != Origin::Agent;
        Self {
            id,
            content,
            version,
            number: 1,
            created: stamp.clone(),
            updated: stamp,
            reviewed,
        }
    }

    /// Creates the revision that follows this one.
    pub fn next(&self, content: Content, version: String, stamp: Stamp) -> Self {
        let reviewed = match stamp.origin {
            Origin::Person | Origin::Import => true,
            Origin::Agent => false,
            // The system only moves scopes after a rename, which changes no text.
            Origin::System => self.reviewed,
        };
        Self {
            id: self.id.clone(),
            content,
            version,
            number: self.number + 1,
            created: self.created.clone(),
            updated: stamp,
            reviewed,
        }
    }

    /// Whether this stands for a note that was captured from a conversation, and is no item of the
    /// team's yet. Nothing else that a person starts is unreviewed.
    pub fn is_captured(&self) -> bool {
        !self.reviewed && self.number == 1 && self.updated.origin == Origin::Person
    }

    /// The id, kind and title, for a link to this item.
    pub fn mention(&self) -> Mention {
        Mention {
            id: self.id.clone(),
            kind: self.content.kind,
            title: self.content.title.clone(),
        }
    }
}

/// An [`Item`] as it is deserialised. The first release stored revisions without `reviewed`, and
/// the default for that depends on another field, which serde's attributes cannot express.
#[derive(Deserialize)]
struct StoredItem {
    id: ItemId,
    #[serde(flatten)]
    content: Content,
    version: String,
    number: u32,
    created: Stamp,
    updated: Stamp,
    reviewed: Option<bool>,
}

impl From<StoredItem> for Item {
    fn from(stored: StoredItem) -> Self {
        let is_by_agent = stored.updated.origin == Origin::Agent;
        Self {
            id: stored.id,
            content: stored.content,
            version: stored.version,
            number: stored.number,
            created: stored.created,
            updated: stored.updated,
            reviewed: stored.reviewed.unwrap_or(!is_by_agent),
        }
    }
}

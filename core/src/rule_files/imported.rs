//! An item as an import sends it. The doc comments here are part of the OpenAPI description.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::{Content, ItemId};
use crate::path::Scope;

bodies! {
    #[serde(from = "SentItem")]
    pub struct ImportedItem {
        /// Kept, so that importing an export again finds the same items.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub id: Option<ItemId>,
        /// The version that was exported. If the item has moved on since, a changed line becomes a
        /// conflict.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub version: Option<String>,
        #[serde(flatten)]
        pub content: Content,
        /// Whether the sender left `requires` out, as a client does that does not know the field.
        #[serde(skip)]
        pub omits_requires: bool,
    }
}

/// An [`ImportedItem`] as it arrives, where a missing `requires` differs from an empty one.
#[derive(Deserialize)]
struct SentItem {
    id: Option<ItemId>,
    version: Option<String>,
    requires: Option<Vec<Scope>>,
    #[serde(flatten)]
    content: Content,
}

impl From<SentItem> for ImportedItem {
    fn from(sent: SentItem) -> Self {
        Self {
            id: sent.id,
            version: sent.version,
            omits_requires: sent.requires.is_none(),
            content: Content {
                requires: sent.requires.unwrap_or_default(),
                ..sent.content
            },
        }
    }
}

//! Items in the short form that lists show.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Activation, Enforcement, Item, ItemId, Kind, Mention, Origin, Priority, Stamp};
use crate::path::Scope;
use crate::text::markdown;

const EXCERPT_CHARS: usize = 180;

/// [`has_written_item`] decodes at most this many of the latest items, since decoding is slow.
const MAX_ITEMS_DECODED: usize = 1000;

bodies! {
    /// An item as a list shows it.
    pub struct Summary {
        pub id: ItemId,
        pub kind: Kind,
        pub title: String,
        pub excerpt: String,
        pub paths: Vec<Scope>,
        pub priority: Priority,
        pub enforcement: Enforcement,
        #[serde(default)]
        pub activation: Activation,
        pub deleted: bool,
        pub number: u32,
        pub updated: Stamp,
        /// The item that has replaced this one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub superseded_by: Option<Mention>,
    }

    /// The first part of a list that may be long.
    #[derive(Default)]
    pub struct Listing {
        pub items: Vec<Summary>,
        pub total: usize,
    }
}

impl From<&Item> for Summary {
    fn from(item: &Item) -> Self {
        let content = &item.content;
        let text = content.description.as_ref().unwrap_or(&content.body);
        Self {
            id: item.id.clone(),
            kind: content.kind,
            title: content.title.clone(),
            excerpt: markdown::excerpt(text, EXCERPT_CHARS),
            paths: content.paths.clone(),
            priority: content.priority,
            enforcement: content.enforcement,
            activation: content.activation,
            deleted: content.deleted,
            number: item.number,
            updated: item.updated.clone(),
            superseded_by: None,
        }
    }
}

impl Summary {
    /// The same as [`Item::is_placeholder`]. The proposal may be waiting, declined or withdrawn.
    pub fn is_proposed(&self) -> bool {
        self.deleted && self.number == 1 && self.updated.origin == Origin::Agent
    }
}

impl Listing {
    /// Summarises the first `limit` items, and counts all of them.
    pub fn of(indexed_items: &[IndexedItem], knowledge: &Knowledge, limit: usize) -> Self {
        let mut items = Vec::new();
        for &indexed in indexed_items.iter().take(limit) {
            let Some(item) = indexed.to_item() else {
                continue;
            };
            items.push(Summary {
                superseded_by: knowledge.successor(indexed).and_then(IndexedItem::mention),
                ..Summary::from(&item)
            });
        }
        Self {
            items,
            total: indexed_items.len(),
        }
    }
}

/// Whether a person or an agent has written an item, as opposed to importing it.
pub fn has_written_item(knowledge: &Knowledge) -> bool {
    let mut items: Vec<_> = knowledge
        .items()
        .filter(|indexed| !indexed.traits().is_imported())
        .collect();
    if items.len() > MAX_ITEMS_DECODED {
        items.select_nth_unstable_by_key(MAX_ITEMS_DECODED, |indexed| {
            Reverse(indexed.traits().updated())
        });
        items.truncate(MAX_ITEMS_DECODED);
    }

    items
        .into_iter()
        .filter_map(IndexedItem::to_item)
        .any(|item| item.created.origin != Origin::Import)
}

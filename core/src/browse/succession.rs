//! Which items an item supersedes, and which supersedes it.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::index::{IndexedItem, Knowledge};
use crate::item::{ItemId, Kind, Mention, Stamp};

/// A chain is followed back for at most this many items.
const MAX_PREDECESSORS: usize = 100;

bodies! {
    /// What an item replaces, and what has replaced it.
    #[derive(Default)]
    pub struct Succession {
        /// The item that has replaced this one. If that was replaced too, it is the last in the
        /// chain.
        pub superseded_by: Option<Mention>,
        /// The items that this one has replaced, leaving out deleted ones.
        pub supersedes: Vec<Mention>,
        /// The items that this one lists in `supersedes` but cannot replace. Only a strict rule
        /// replaces a strict rule, and only a reviewed item replaces a reviewed one.
        pub still_current: Vec<Mention>,
        /// Every item on the way to this one and on from it, oldest first. Agents get only the last.
        /// Empty unless this item supersedes another or is superseded.
        #[serde(default)]
        pub chain: Vec<ChainLink>,
    }

    /// One item in a chain of successors.
    pub struct ChainLink {
        pub id: ItemId,
        pub kind: Kind,
        pub title: String,
        pub created: Stamp,
    }
}

impl Succession {
    /// Empty if the item is deleted or unknown.
    pub fn of(id: &ItemId, knowledge: &Knowledge) -> Self {
        let mut succession = Self::default();
        let Some(indexed) = knowledge.find(id) else {
            return succession;
        };
        succession.superseded_by = knowledge.successor(indexed).and_then(IndexedItem::mention);

        for older in named_by(indexed, knowledge) {
            if knowledge.successor(older).is_some() {
                succession.supersedes.extend(older.mention());
            } else {
                succession.still_current.extend(older.mention());
            }
        }
        if succession.superseded_by.is_some() || !succession.supersedes.is_empty() {
            succession.chain = chain_through(indexed, knowledge);
        }
        succession
    }
}

/// The items that `item` lists in `supersedes`, except deleted ones.
fn named_by<'a>(item: IndexedItem, knowledge: &'a Knowledge) -> Vec<IndexedItem<'a>> {
    let ids = item.supersedes().unwrap_or_default();
    ids.iter().filter_map(|id| knowledge.find(id)).collect()
}

fn chain_through<'a>(item: IndexedItem<'a>, knowledge: &'a Knowledge) -> Vec<ChainLink> {
    let is_among = |chain: &[IndexedItem], other: IndexedItem| {
        chain.iter().any(|known| known.number() == other.number())
    };

    let mut chain = vec![item];
    let mut visited = 0;
    while visited < chain.len().min(MAX_PREDECESSORS) {
        for older in named_by(chain[visited], knowledge) {
            if knowledge.successor(older).is_some() && !is_among(&chain, older) {
                chain.push(older);
            }
        }
        visited += 1;
    }
    chain.reverse();

    let mut latest = item;
    while knowledge.successor(latest).is_some()
        && let Some(next) = knowledge.direct_successor(latest)
        && !is_among(&chain, next)
    {
        chain.push(next);
        latest = next;
    }

    let items = chain.into_iter().filter_map(IndexedItem::to_item);
    items
        .map(|item| ChainLink {
            id: item.id,
            kind: item.content.kind,
            title: item.content.title,
            created: item.created,
        })
        .collect()
}

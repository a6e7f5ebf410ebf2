//! Stores the fields of an item that have no table of their own, and puts an item together again.
//!
//! The fields are stored as a JSON array, which is a quarter of the size of an object with names.
//!
//! Released readers refuse a longer array, so **a new field cannot go into [`Details`]**. Give it
//! a spare flag of the card, or an optional table after the last `Column`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::IndexedItem;
use crate::item::{Author, Content, Enforcement, Item, Origin, Stamp};
use crate::spelled::read_response;
use crate::time::Timestamp;

/// A tuple struct, because serde writes that as an array.
#[derive(Serialize, Deserialize)]
struct Details(
    Option<String>,      // description
    Enforcement,         // enforcement
    Vec<String>,         // forbid
    Option<Value>,       // source
    String,              // version
    u32,                 // number
    StoredStamp,         // created
    Option<StoredStamp>, // updated, unless it equals created
);

#[derive(Serialize, Deserialize)]
struct StoredStamp(
    String,                                                                    // by.id
    String,                                                                    // by.name
    Timestamp,                                                                 // at
    Origin,                                                                    // origin
    Option<String>,                                                            // client
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Author>, // pushed_by
);

impl From<&Stamp> for StoredStamp {
    fn from(stamp: &Stamp) -> Self {
        let Stamp {
            by,
            at,
            origin,
            client,
            pushed_by,
        } = stamp.clone();
        Self(by.id, by.name, at, origin, client, pushed_by)
    }
}

impl From<StoredStamp> for Stamp {
    fn from(stored: StoredStamp) -> Self {
        let StoredStamp(id, name, at, origin, client, pushed_by) = stored;
        Self {
            by: Author { id, name },
            at,
            origin,
            client,
            pushed_by,
        }
    }
}

/// Writes an item's entry in the table of details.
pub(super) fn write(item: &Item) -> Vec<u8> {
    // These patterns have no `..`, so that every field is either stored here or accounted for.
    let Item {
        content,
        version,
        number,
        created,
        updated,
        // This has a table of its own.
        id: _,
        // This is a flag of the card.
        reviewed: _,
    } = item;
    let Content {
        description,
        enforcement,
        forbid,
        source,
        // These are on the card.
        kind: _,
        priority: _,
        activation: _,
        // These have tables of their own.
        title: _,
        body: _,
        paths: _,
        requires: _,
        supersedes: _,
        // The index holds no deleted items.
        deleted: _,
    } = content;

    let details = Details(
        description.clone(),
        *enforcement,
        forbid.clone(),
        source.clone(),
        version.clone(),
        *number,
        created.into(),
        (updated != created).then(|| updated.into()),
    );
    serde_json::to_vec(&details).expect("details are always valid JSON")
}

/// Puts together the item whose entry in the table of details is `json`. Returns `None` if any
/// piece of it does not parse.
pub(super) fn read(item: IndexedItem, json: &str) -> Option<Item> {
    // A newer server may know another origin, say. That is no reason to lose a strict rule.
    let Details(description, enforcement, forbid, source, version, number, created, updated) =
        read_response(json).ok()?;
    let paths = item.scopes().map(|scope| scope.parse().ok());
    let requires = item.requires().map(|scope| scope.parse().ok());
    let traits = item.traits();

    let content = Content {
        kind: traits.kind(),
        title: item.title().to_owned(),
        body: item.body().to_owned(),
        paths: paths.collect::<Option<_>>()?,
        description,
        priority: traits.priority(),
        enforcement,
        forbid,
        requires: requires.collect::<Option<_>>()?,
        activation: traits.activation(),
        supersedes: item.supersedes()?,
        source,
        deleted: false,
    };

    let created = Stamp::from(created);
    let updated = updated.map_or_else(|| created.clone(), Stamp::from);
    // A segment from an earlier release never sets the flag, so the origin counts too.
    let reviewed = !traits.is_unreviewed() && updated.origin != Origin::Agent;
    Some(Item {
        id: item.id().parse().ok()?,
        content,
        version,
        number,
        created,
        updated,
        reviewed,
    })
}

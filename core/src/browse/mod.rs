//! Browsing a workspace: its folders, the items at each path, and how lists show those items.
//!
//! The server and static reports both answer the dashboard's requests with these functions.

mod activity;
mod catalogue;
mod folder;
mod known_paths;
mod listing;
mod lookup;
mod path_search;
mod place;
mod side_names;
mod succession;

pub use self::activity::{Activity, ActivityEntry, ActivityFilter, Happening, ItemChange, Records};
pub use self::catalogue::{Catalogue, Column, Row, Selection, Table, UseFilter};
pub use self::folder::{Entry, entries};
pub use self::listing::{Listing, Summary, has_written_item};
pub use self::lookup::{PathKind, PathMatch, PathReading, PathReadings, PathText, look_up};
pub use self::path_search::{MAX_PATH_RESULTS, find_paths, has_words};
pub use self::place::{Group, Place, Provider};
pub use self::side_names::SideNames;
pub use self::succession::{ChainLink, Succession};

/// Four memories, each named after how it is pinned.
#[cfg(test)]
fn sample_knowledge() -> crate::index::Knowledge {
    use crate::fixtures::item;
    use crate::item::Kind;

    let mut knowledge = crate::index::Knowledge::default();
    for (title, scopes) in [
        ("Root", "/"),
        ("Own", "src src/a.rs"),
        ("Glob", "src/*.rs"),
        ("Planned", "docs/plan.md"),
    ] {
        knowledge.put([item(Kind::Memory, title, "", scopes)]);
    }
    knowledge
}

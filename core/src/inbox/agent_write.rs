//! Works out, from an item's history, what agents have done to it since a person last looked.

use crate::item::{Content, Item, Origin, Stamp, moved_along};

/// The unreviewed revisions at the end of an item's history, taken together.
#[derive(Debug, PartialEq)]
pub struct AgentWrite {
    /// The agent that wrote last.
    pub by: Stamp,
    /// What the item would be without them, or `None` if it would not exist.
    pub before: Option<Content>,
}

impl AgentWrite {
    /// `revisions` are all of an item's, oldest first. Returns `None` if the last is reviewed.
    pub fn among(revisions: &[Item]) -> Option<Self> {
        let latest = revisions.last().filter(|latest| !latest.reviewed)?;

        let mut agent = None;
        let mut earlier = revisions;
        while let [rest @ .., revision] = earlier
            && !revision.reviewed
        {
            if revision.updated.origin == Origin::Agent {
                agent.get_or_insert(&revision.updated);
            }
            // An approval that was undone is passed over, with the undo.
            let is_original = |old: &Item| old.version == revision.original_version();
            earlier = match rest.iter().position(is_original) {
                Some(original) => &rest[..=original],
                None => rest,
            };
        }

        let reviewed = earlier.last().filter(|item| !item.content.deleted);
        let before = reviewed.map(|item| after_renames(item, &revisions[earlier.len() - 1..]));
        Some(Self {
            by: agent.unwrap_or(&latest.updated).clone(),
            before,
        })
    }
}

/// The content of `item`, with its paths moved as renames moved those of the `later` revisions.
fn after_renames(item: &Item, later: &[Item]) -> Content {
    let mut content = item.content.clone();
    for [old, new] in later.array_windows() {
        if new.updated.origin == Origin::System {
            content.paths = moved_along(&content.paths, &old.content.paths, &new.content.paths);
        }
    }
    content
}

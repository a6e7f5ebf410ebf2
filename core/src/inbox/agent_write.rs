//! Works out, from an item's history, what agents have done to it since a person last looked.

use crate::item::{Content, Edit, Item, Origin, Stamp};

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
        let mut made_unread = Vec::new();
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
                None if revision.updated.origin == Origin::Person => {
                    made_unread.push(revision.number);
                    // So is a deletion that a person took back along with many others.
                    let last_live = rest.iter().rposition(|old| !old.content.deleted);
                    last_live.map_or(rest, |last| &rest[..=last])
                }
                None => rest,
            };
        }

        let reviewed = earlier.last().filter(|item| !item.content.deleted);
        let before = reviewed
            .map(|item| without_agents(item, &revisions[earlier.len() - 1..], &made_unread));
        Some(Self {
            by: agent.unwrap_or(&latest.updated).clone(),
            before,
        })
    }
}

/// The content of `item`, with those of the `later` changes that were no agent's: renames, and the
/// revisions that a person made without reading the item, whose numbers are `made_unread`.
fn without_agents(item: &Item, later: &[Item], made_unread: &[u32]) -> Content {
    let mut content = item.content.clone();
    for [old, new] in later.array_windows() {
        if new.updated.origin == Origin::System {
            content.move_along(&old.content, &new.content);
        } else if made_unread.contains(&new.number) {
            content = Edit::between(&old.content, &new.content).applied_to(&content);
        }
    }
    content
}

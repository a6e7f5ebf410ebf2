//! A save that lost a race, kept as data until someone chooses what should stand.
//!
//! A [`StoredConflict`] is what the database stores. A [`Conflict`] is what clients are given: the
//! same record, set against the item's revisions and with the automatic merge worked out.

use serde::{Deserialize, Serialize};

use super::field::comma_separated;
use super::{Field, Hunk, Merge, Proposal};
use crate::item::{Content, ContentField, Edit, Item, Origin, Stamp};
use crate::spelled::{Spelled, spelled};
use crate::t;

spelled!(
    /// How to settle a conflict.
    Choice, "choice" {
        /// Keep the current version, and drop the refused save.
        Reload = "reload",
        /// Replace the current version with the refused save. For a proposal, apply its change to
        /// the current version.
        KeepMine = "keep_mine",
        /// Save a combination of the two.
        #[default]
        Merge = "merge",
    }
);

/// How a conflict was settled, and by whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Resolution {
    pub choice: Choice,
    #[serde(flatten)]
    pub stamp: Stamp,
    /// The number of the item's current revision once the conflict was settled.
    pub number: u32,
}

/// A save that was refused because someone else had changed the item first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Conflict {
    pub id: String,
    /// The revision that the refused save started from.
    pub base: Item,
    /// The item as it is now or, once settled, as it was when the choice was made.
    pub current: Item,
    /// The refused save. Its `updated` says who tried and when.
    pub mine: Item,
    /// A counter that rises each time the author replaces `mine` with a newer draft.
    pub draft: u32,
    /// Whether this is an agent's change that only a person can accept: one to a strict rule, or any
    /// while `agent_writes` is `review_first`.
    pub proposal: bool,
    /// Both edits combined, if they don't overlap.
    pub merged: Option<Item>,
    /// The body, split into the parts that each side changed or left alone.
    pub hunks: Vec<Hunk>,
    /// The fields that both sides changed in ways that cannot be combined.
    pub clashes: Vec<Field>,
    /// Other texts that were refused in the course of this conflict: earlier drafts, and merges
    /// that came too late.
    pub attempts: Vec<Item>,
    pub resolution: Option<Resolution>,
}

/// What is stored of a conflict. The rest is worked out from the item's revisions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredConflict {
    pub id: String,
    /// Keeps the version and number of the revision that it started from.
    pub mine: Item,
    pub draft: u32,
    pub attempts: Vec<Item>,
    /// The choice, and the number of the revision that it was made against.
    pub settled: Option<(Resolution, u32)>,
    /// Whether the workspace's settings made this wait for a person, whatever it changes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_held: bool,
}

/// Why a choice cannot be stored yet.
#[derive(Debug, thiserror::Error)]
pub enum Unsettled {
    /// These fields clash, and the edit gives them no value.
    #[error("{}", t!("merge-unsettled", fields = field_names(.0)))]
    Fields(Vec<Field>),
    /// One side deleted the item and the other edited it.
    #[error("{}", t!("merge-deleted"))]
    Deletion,
    /// A merge with no fields was asked of a proposal to delete.
    #[error("{}", t!("merge-proposed-deletion"))]
    ProposedDeletion,
    /// Accepting the proposal would undo a later edit of these fields.
    #[error("{}", t!("proposal-would-undo", fields = field_names(.0)))]
    WouldUndo(Vec<Field>),
}

fn field_names(fields: &[Field]) -> String {
    comma_separated(fields.iter().map(|field| field.as_str()))
}

impl Item {
    /// An unsaved text that started from this revision.
    pub fn draft(&self, content: Content, stamp: Stamp) -> Self {
        Self {
            content,
            updated: stamp,
            ..self.clone()
        }
    }
}

impl StoredConflict {
    pub fn new(id: String, mine: Item) -> Self {
        Self {
            id,
            mine,
            draft: 1,
            attempts: Vec::new(),
            settled: None,
            is_held: false,
        }
    }

    /// Whether `draft` is the same author sending the same text again.
    pub fn is_repeated_by(&self, draft: &Item) -> bool {
        self.mine.content == draft.content && self.is_by(&draft.updated)
    }

    /// Whether `draft` is its author's next try at this open conflict.
    pub fn is_continued_by(&self, draft: &Item) -> bool {
        self.settled.is_none() && self.is_by(&draft.updated)
    }

    /// Whether `writer` may close this conflict, on an item that now has the content `current`.
    ///
    /// Where only a person may accept the text, an agent may only withdraw its own. Otherwise it
    /// could keep a person from ever seeing what was proposed.
    pub fn may_be_settled_by(&self, writer: &Stamp, current: &Content) -> bool {
        self.may_be_accepted_by(writer.origin, current) || self.is_by(writer)
    }

    /// Whether a writer of this origin may put the waiting text in place of `current`.
    fn may_be_accepted_by(&self, origin: Origin, current: &Content) -> bool {
        let is_held_from_writer = self.is_held && origin == Origin::Agent;
        !is_held_from_writer
            && self.mine.content.may_be_written_by(origin)
            && current.may_be_written_by(origin)
    }

    fn is_proposal(&self, current: &Item) -> bool {
        !self.may_be_accepted_by(self.mine.updated.origin, &current.content)
    }

    /// Puts `draft` in place of the refused text, which stays on record.
    pub fn continue_with(&mut self, draft: Item) {
        let earlier = std::mem::replace(&mut self.mine, draft);
        if earlier.content != self.mine.content {
            self.draft += 1;
            self.note_attempt(earlier);
        }
    }

    /// Whether `writer` is the person, or the agent, whose text this is.
    pub fn is_by(&self, writer: &Stamp) -> bool {
        let author = &self.mine.updated;
        author.by.id == writer.by.id
            && author.origin == writer.origin
            && author.client == writer.client
    }

    /// Keeps one more refused text on record. Returns whether it was new.
    pub fn note_attempt(&mut self, attempt: Item) -> bool {
        let mut earlier = self.attempts.iter();
        if earlier.any(|earlier| earlier.content == attempt.content) {
            return false;
        }
        self.attempts.push(attempt);
        true
    }

    /// The choice that an ordinary save amounts to, when it names this conflict as resolved.
    pub fn choice_implied_by(&self, current: &Item, saved: &Item) -> Choice {
        if saved.content == self.mine.content {
            Choice::KeepMine
        } else if saved.content == current.content {
            Choice::Reload
        } else {
            Choice::Merge
        }
    }

    /// Sets this record against the revision that it started from, and the one that stands now.
    pub fn against(self, base: Item, current: Item) -> Conflict {
        let merge = Merge::new(&base.content, &current.content, &self.mine.content);
        let merged = merge
            .clean()
            .map(|content| current.draft(content.clone(), self.mine.updated.clone()));

        Conflict {
            proposal: self.is_proposal(&current),
            id: self.id,
            draft: self.draft,
            base,
            current,
            mine: self.mine,
            merged,
            hunks: merge.body.hunks,
            clashes: merge.clashes,
            attempts: self.attempts,
            resolution: self.settled.map(|(resolution, _)| resolution),
        }
    }

    /// The content that stands after `choice`.
    ///
    /// `since` holds the revisions after `base` that the chooser has seen, oldest first. `edit` is
    /// for a merge: it is applied to the automatic one, and must set every field that clashes.
    pub fn outcome(
        &self,
        base: &Item,
        since: &[Item],
        choice: Choice,
        edit: &Edit,
    ) -> Result<Content, Unsettled> {
        let current = since.last().unwrap_or(base);
        match choice {
            Choice::Reload => Ok(current.content.clone()),
            Choice::KeepMine if self.is_proposal(current) => {
                let proposal = Proposal::new(base, current, &self.mine.content);
                if !proposal.undone.is_empty() {
                    return Err(Unsettled::WouldUndo(proposal.undone));
                }
                Ok(proposal.accepted)
            }
            Choice::KeepMine => Ok(self.mine_after_renames(base, since)),
            Choice::Merge => {
                merged_by_hand(base, current, &self.mine, edit, self.is_proposal(current))
            }
        }
    }

    /// Keeping mine overwrites other people's edits, but must not pin the item back on paths that
    /// have been renamed since.
    fn mine_after_renames(&self, base: &Item, since: &[Item]) -> Content {
        let mut mine = self.mine.content.clone();
        let mut previous = base;
        for revision in since {
            if revision.updated.origin == Origin::System {
                mine.move_along(&previous.content, &revision.content);
            }
            previous = revision;
        }
        mine
    }
}

impl Conflict {
    /// What the choice `merge` would store, if it were sent with `edit`.
    pub fn merged_with(&self, edit: &Edit) -> Result<Content, Unsettled> {
        merged_by_hand(&self.base, &self.current, &self.mine, edit, self.proposal)
    }
}

fn merged_by_hand(
    base: &Item,
    current: &Item,
    mine: &Item,
    edit: &Edit,
    is_proposal: bool,
) -> Result<Content, Unsettled> {
    let merge = Merge::new(&base.content, &current.content, &mine.content);
    let mut merged = edit.applied_to(&merge.draft);
    let mut clashes = merge.clashes;
    clashes.retain(|field| !edit.sets(field.content_field()));

    // Nobody who asks for a merge expects it to delete a rule.
    let is_proposed_deletion = is_proposal && mine.content.deleted && !current.content.deleted;
    let is_deletion_in_doubt = is_proposed_deletion || clashes.contains(&Field::Deleted);
    if is_deletion_in_doubt && !edit.sets(ContentField::Deleted) {
        if *edit == Edit::default() {
            return Err(if is_proposed_deletion {
                Unsettled::ProposedDeletion
            } else {
                Unsettled::Deletion
            });
        }
        // Whoever sends merged text wants the item to exist.
        merged.deleted = false;
        clashes.retain(|field| *field != Field::Deleted);
    }

    if clashes.is_empty() {
        Ok(merged)
    } else {
        Err(Unsettled::Fields(clashes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, revised, stamp};
    use crate::item::Kind;

    #[test]
    fn a_merge_keeps_the_fields_that_combined_and_demands_those_that_clashed() {
        let base = item(Kind::Memory, "T", "ttl 5", "a");
        let current = revised(
            &base,
            item(Kind::Memory, "Theirs", "ttl 10", "a").content,
            Origin::Person,
        );
        let mine = base.draft(
            item(Kind::Memory, "T", "ttl 60", "a b").content,
            stamp(Origin::Agent),
        );
        let conflict = StoredConflict::new("c".into(), mine);
        let merge =
            |edit| conflict.outcome(&base, std::slice::from_ref(&current), Choice::Merge, &edit);

        let refusal = merge(Edit::default()).unwrap_err();
        assert!(refusal.to_string().contains("body"));

        let merged = merge(Edit {
            body: Some("ttl 30".into()),
            ..Edit::default()
        })
        .unwrap();
        assert_eq!(
            merged,
            item(Kind::Memory, "Theirs", "ttl 30", "a b").content
        );
    }
}

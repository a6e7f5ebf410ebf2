//! An agent's change that may not be saved unasked, as a request that a person accepts or declines.
//!
//! A proposal is stored as a conflict, but it lost no race: it asks for a change. Accepting it
//! therefore applies that change to the rule as it is now, and keeps what people have edited since.

use super::conflict::{Choice, Conflict, Resolution};
use super::{Field, Merge, Pick};
use crate::item::{Content, Edit, Item, Origin};
use crate::spelled::{Spelled, spelled};
use crate::t;

#[cfg(test)]
mod tests;

spelled!(
    /// What a proposal asks for.
    ProposalKind, "proposal-kind" {
        Create = "create",
        #[default]
        Edit = "edit",
        /// Change the paths, and nothing else.
        Move = "move",
        /// Turn an item that hooks do not enforce into a strict rule.
        Enforce = "enforce",
        Delete = "delete",
        Restore = "restore",
    }
);

spelled!(
    /// What has become of a proposal.
    ProposalState, "proposal-state" {
        #[default]
        Waiting = "waiting",
        Accepted = "accepted",
        /// It was combined with a person's edits, made before or while accepting.
        AcceptedWithEdits = "accepted_with_edits",
        Declined = "declined",
        /// Its own agent closed it.
        Withdrawn = "withdrawn",
    }
);

impl ProposalKind {
    /// What `proposed` asks of `base`, the revision that it started from.
    pub fn of(base: &Item, proposed: &Content) -> Self {
        if base.is_placeholder() {
            return Self::Create;
        }
        let base = &base.content;
        match (base.deleted, proposed.deleted) {
            (false, true) => Self::Delete,
            (true, false) => Self::Restore,
            _ if proposed.is_strict_rule() && !base.is_strict_rule() => Self::Enforce,
            _ if Field::changed(base, proposed) == [Field::Paths] => Self::Move,
            _ => Self::Edit,
        }
    }

    /// Says who asks for what: "codex for Ada asks to delete this strict rule".
    pub fn request(base: &Item, proposed: &Item) -> String {
        let is_strict = base.content.is_strict_rule() || proposed.content.is_strict_rule();
        let message = if is_strict {
            "proposal-asks"
        } else {
            "proposal-asks-item"
        };
        let key = format!("{message}.{}", Self::of(base, &proposed.content).as_str());
        t!(&key, who = proposed.updated.who())
    }
}

impl ProposalState {
    pub fn of(resolution: Option<&Resolution>) -> Self {
        let Some(resolution) = resolution else {
            return Self::Waiting;
        };
        match resolution.choice {
            Choice::KeepMine => Self::Accepted,
            Choice::Merge => Self::AcceptedWithEdits,
            Choice::Reload if resolution.stamp.origin == Origin::Agent => Self::Withdrawn,
            Choice::Reload => Self::Declined,
        }
    }
}

/// What accepting a proposal would do now.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub kind: ProposalKind,
    /// The rule as it is now, or `None` if it does not exist yet.
    pub current: Option<Content>,
    /// The rule once the proposal is accepted.
    pub accepted: Content,
    /// Whether the rule has changed since the proposal was made.
    pub is_stale: bool,
    /// The fields in which accepting would undo some of that change.
    pub undone: Vec<Field>,
    /// Like `accepted`, but with nothing undone. The two differ by exactly what would be lost.
    pub with_nothing_undone: Content,
}

impl Proposal {
    /// `proposed` started from the revision `base`, and `current` is the newest revision.
    pub fn new(base: &Item, current: &Item, proposed: &Content) -> Self {
        let merge = Merge::new(&base.content, &current.content, proposed);

        let mut with_nothing_undone = merge.draft.clone();
        for &field in &merge.clashes {
            if field == Field::Body {
                with_nothing_undone.body = merge.body.assemble(|_| Pick::Current);
            } else {
                field.copy(&current.content, &mut with_nothing_undone);
            }
        }

        Self {
            kind: ProposalKind::of(base, proposed),
            current: (!current.is_placeholder()).then(|| current.content.clone()),
            accepted: merge.draft,
            is_stale: base.content != current.content,
            undone: merge.clashes,
            with_nothing_undone,
        }
    }

    /// The choice and the edit that store [`accepted`](Self::accepted), whatever that undoes.
    pub fn acceptance(&self) -> (Choice, Edit) {
        if self.is_stale {
            // For `keep_mine`, a server of the first release would overwrite all later edits.
            (Choice::Merge, Edit::replacing_with(&self.accepted))
        } else {
            (Choice::KeepMine, Edit::default())
        }
    }
}

impl Conflict {
    /// What this asks for, if it is a proposal.
    pub fn as_proposal(&self) -> Option<Proposal> {
        self.proposal
            .then(|| Proposal::new(&self.base, &self.current, &self.mine.content))
    }

    /// Whether either side is a strict rule.
    pub fn concerns_strict_rule(&self) -> bool {
        self.mine.content.is_strict_rule() || self.current.content.is_strict_rule()
    }

    /// Says how `resolution` settled this: "Declined", or "Kept the current version".
    pub fn outcome_label(&self, resolution: &Resolution) -> String {
        if self.proposal {
            ProposalState::of(Some(resolution)).label()
        } else {
            resolution.choice.label()
        }
    }
}

impl Item {
    /// Whether this is the empty, deleted revision that a proposal of a new item is stored against.
    pub fn is_placeholder(&self) -> bool {
        let is_first = self.number == 1 && self.updated.origin == Origin::Agent;
        // Undoing an acceptance brings the placeholder back, as a later revision.
        let is_back = self.is_undo() && !self.reviewed && self.content.body.is_empty();
        self.content.deleted && (is_first || is_back)
    }

    /// Whether saving `content` would only bring this placeholder to life, as a rule that says
    /// nothing and that nobody asked for.
    pub fn is_placeholder_restored_by(&self, content: &Content) -> bool {
        self.is_placeholder() && Field::changed(&self.content, content) == [Field::Deleted]
    }
}

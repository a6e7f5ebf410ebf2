//! One thing that waits for a person, in a shape that is the same for every kind.

use serde::{Deserialize, Serialize};

use super::{AgentWrite, Feedback, Flag};
use crate::agents::Client;
use crate::audit::{Similar, similar_items};
use crate::bodies::bodies;
use crate::capture::{Capture, Said};
use crate::digest;
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Content, Item, Mention, Origin, Stamp};
use crate::merge::Difference;
use crate::merge::conflict::Conflict;
use crate::spelled::{Spelled, spelled};
use crate::t;
use crate::team::Role;

spelled!(
    /// Why something is in the inbox.
    EntryKind, "entry-kind" {
        /// A hook kept it from a conversation.
        Captured = "captured",
        #[default]
        AgentWrite = "agent_write",
        /// An agent asks to add or change a strict rule.
        Proposal = "proposal",
        /// A save collided with another.
        Conflict = "conflict",
        /// Someone says that an item is wrong or outdated. Approving that deletes the item, unless the decision changes it instead.
        Feedback = "feedback",
    }
);

bodies! {
    /// Something that waits for a person's decision.
    pub struct InboxEntry {
        /// The item's id, or the conflict's if `conflict` is true.
        pub id: String,
        pub kind: EntryKind,
        /// The item as it stands once the entry is approved.
        pub item: Item,
        /// The item's content once the entry is declined. Missing if there is then no such item.
        pub before: Option<Content>,
        /// A token that changes when the entry does. A decision quotes it, to say what was seen.
        pub state: String,
        /// Who said or wrote it, when, and in which client.
        pub by: Stamp,
        /// What they were working on, if that is known.
        pub task: Option<String>,
        /// How often it was said.
        pub count: usize,
        /// For a captured note, each later time that it was said.
        pub repeats: Vec<Said>,
        /// Whether it was captured from a command that failed and then worked.
        pub lesson: bool,
        /// Whether all agents get it already.
        pub in_force: bool,
        /// Whether it is kept as a conflict, which `/conflicts/{id}` gives in full.
        pub conflict: bool,
        /// Whether it overlaps a later edit. It can then be declined, but not approved as it is.
        pub overlaps: bool,
        /// For feedback, what is said to be the matter.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub feedback: Option<Feedback>,
        /// The items that agents no longer get once it is approved.
        pub replaces: Vec<Mention>,
        /// The items that it repeats, may contradict, or is close to.
        pub similar: Vec<Similar>,
    }
}

impl InboxEntry {
    fn new(kind: EntryKind, item: Item, by: Stamp) -> Self {
        Self {
            id: item.id.to_string(),
            kind,
            state: item.version.clone(),
            item,
            before: None,
            by,
            task: None,
            count: 1,
            repeats: Vec::new(),
            lesson: false,
            in_force: false,
            conflict: false,
            overlaps: false,
            feedback: None,
            replaces: Vec::new(),
            similar: Vec::new(),
        }
    }

    pub fn of_capture(capture: &Capture) -> Self {
        let Said { stamp, task, .. } = capture.first.clone();
        Self {
            task,
            count: capture.times(),
            repeats: capture.repeats.clone(),
            lesson: capture.is_lesson,
            ..Self::new(EntryKind::Captured, capture.to_item(), stamp)
        }
    }

    /// `revisions` are all of an item's, oldest first. Returns `None` if the last is reviewed.
    pub fn of_agent_write(revisions: &[Item]) -> Option<Self> {
        let AgentWrite { by, before } = AgentWrite::among(revisions)?;
        Some(Self {
            before,
            in_force: true,
            ..Self::new(EntryKind::AgentWrite, revisions.last()?.clone(), by)
        })
    }

    pub fn of_conflict(conflict: &Conflict) -> Self {
        let Conflict { current, mine, .. } = conflict;
        let kind = if !conflict.proposal {
            EntryKind::Conflict
        } else if conflict.concerns_strict_rule() {
            EntryKind::Proposal
        } else {
            EntryKind::AgentWrite
        };
        let (content, overlaps) = match (conflict.as_proposal(), &conflict.merged) {
            (Some(proposal), _) => (proposal.accepted, !proposal.undone.is_empty()),
            (None, Some(merged)) => (merged.content.clone(), false),
            (None, None) => (mine.content.clone(), true),
        };

        let item = Item {
            reviewed: mine.updated.origin != Origin::Agent,
            ..current.draft(content, mine.updated.clone())
        };
        Self {
            id: conflict.id.clone(),
            before: (!current.content.deleted).then(|| current.content.clone()),
            state: format!("{}.{}", current.version, conflict.draft),
            conflict: true,
            overlaps,
            ..Self::new(kind, item, mine.updated.clone())
        }
    }

    /// `item` is the flagged item as it is now.
    pub fn of_flag(flag: &Flag, item: Item) -> Self {
        Self {
            id: flag.id.clone(),
            before: Some(item.content.clone()),
            state: format!("{}.{}", item.version, digest::<10>(&flag.feedback.reason)),
            feedback: Some(flag.feedback.clone()),
            ..Self::new(EntryKind::Feedback, item, flag.stamp.clone())
        }
    }

    /// Whether approving it as it stands deletes an item that agents get now.
    pub fn retires_its_item(&self) -> bool {
        self.feedback.is_some()
    }

    /// Fills in what it replaces and resembles.
    pub fn compare_with(&mut self, knowledge: &Knowledge) {
        self.similar = similar_items(&self.item, knowledge);
        for id in &self.item.content.supersedes {
            let is_new = |before: &Content| !before.supersedes.contains(id);
            if self.before.as_ref().is_none_or(is_new)
                && let Some(older) = knowledge.find(id).and_then(IndexedItem::to_item)
            {
                self.replaces.push(older.mention());
            }
        }
    }

    /// Whether it adds an item, and does not change or delete one.
    pub fn is_new(&self) -> bool {
        self.before.is_none() && !self.item.content.deleted
    }

    /// What approving it does, compared with declining it.
    pub fn difference(&self) -> Difference {
        Difference::between(self.before.as_ref(), &self.item.content)
    }

    /// What it is, in a word or two: "Captured", "Agent’s edit".
    pub fn label(&self) -> String {
        if let Some(feedback) = &self.feedback {
            return feedback.fault.label();
        }
        match self.kind {
            EntryKind::Captured if self.lesson => t!("entry-lesson"),
            EntryKind::AgentWrite if self.item.content.deleted => t!("entry-agent-deletion"),
            EntryKind::AgentWrite if !self.is_new() => t!("entry-agent-edit"),
            kind => kind.label(),
        }
    }

    /// Who it is from: "Ada, in Claude Code", or "Codex for Ada".
    pub fn who(&self) -> String {
        let mut stamp = self.by.clone();
        stamp.client = stamp.client.as_deref().map(Client::label_for);
        match (self.kind, &stamp.client) {
            (EntryKind::Captured, Some(client)) => {
                t!("who-captured", name = stamp.by.name, client = client)
            }
            _ => stamp.who(),
        }
    }

    /// Says who gets it while it waits.
    pub fn standing(&self) -> String {
        if self.kind == EntryKind::Captured {
            t!("entry-standing-captured")
        } else if self.retires_its_item() {
            t!("entry-standing-flagged")
        } else if self.in_force && self.item.content.deleted {
            t!("entry-standing-deleted")
        } else if self.in_force {
            t!("entry-standing-live")
        } else if self.overlaps {
            t!("entry-standing-overlaps")
        } else if self.kind == EntryKind::Conflict {
            t!("entry-standing-collided")
        } else {
            t!("entry-standing-held")
        }
    }
}

/// Whoever asks to see the inbox.
pub struct Onlooker {
    pub account: String,
    pub role: Role,
    pub origin: Origin,
}

impl Onlooker {
    pub fn may_decide(&self) -> bool {
        self.role >= Role::Editor && self.origin == Origin::Person
    }

    /// A captured note is shown to those who said it, and to those who can approve it.
    pub fn may_see(&self, capture: &Capture) -> bool {
        self.may_decide() || capture.was_said_by(&self.account)
    }
}

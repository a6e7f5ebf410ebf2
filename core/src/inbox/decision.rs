//! What a person can decide about an inbox entry, and what each decision does to the items.

use serde::{Deserialize, Serialize};

use super::{EntryKind, InboxEntry};
use crate::audit::Gist;
use crate::bodies::bodies;
use crate::item::{Content, Edit, Item, ItemId, distinct};
use crate::path::Scope;
use crate::spelled::spelled;
use crate::t;

spelled!(
    /// What to do with an inbox entry.
    Action, "inbox-action" {
        #[default]
        Approve = "approve",
        /// Leave things as they would be without it.
        Decline = "decline",
        /// Add its text to the item `target`, in place of making an item of it.
        Merge = "merge",
        /// Approve it as the successor of the item `target`.
        Supersede = "supersede",
    }
);

bodies! {
    /// A person's decision on one inbox entry.
    #[derive(Default)]
    pub struct Decision {
        pub id: String,
        pub action: Action,
        /// The entry's `state` that the person saw. Without it, the entry is taken as it is now.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub state: Option<String>,
        /// For `merge` and `supersede`, the existing item.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub target: Option<ItemId>,
        /// The `version` of `target` that the person saw.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub target_version: Option<String>,
        /// Fields to change first, unless the entry is declined.
        #[serde(flatten)]
        pub edit: Edit,
    }
}

/// What a decision does.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// The entry's item gets this content.
    Keep(Content),
    Drop,
    /// The entry is dropped, and the target gets this content.
    MergeInto(Content),
}

/// Why a decision cannot be carried out.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Undecidable {
    #[error("{}", t!("decision-overlaps", id = .0))]
    Overlaps(String),
    #[error("{}", t!("decision-needs-target"))]
    NoTarget,
    #[error("{}", t!("decision-bad-target"))]
    BadTarget,
    #[error("{}", t!("decision-not-new"))]
    NotNew,
    #[error("{}", t!("decision-deletion"))]
    Deletion,
    #[error("{}", t!("decision-strict-target"))]
    StrictTarget,
    #[error("{}", t!("decision-strict-merge"))]
    StrictMerge,
    #[error("{}", t!("decision-feedback"))]
    Feedback,
    /// The item with this id has an entry of its own, whose fate this decision would be tied to.
    #[error("{}", t!("decision-unreviewed", id = .0))]
    Unreviewed(ItemId),
}

impl Decision {
    /// A decision on `entry` as it was seen.
    pub fn on(entry: &InboxEntry, action: Action) -> Self {
        Self {
            id: entry.id.clone(),
            action,
            state: Some(entry.state.clone()),
            ..Self::default()
        }
    }

    /// Aims the decision at `target` as it was seen.
    pub fn with_target(self, target: &Item) -> Self {
        Self {
            target: Some(target.id.clone()),
            target_version: Some(target.version.clone()),
            ..self
        }
    }

    /// Works out what this does to `entry`. `target` is the item that it names, if any.
    pub fn effect(&self, entry: &InboxEntry, target: Option<&Item>) -> Result<Effect, Undecidable> {
        if self.action == Action::Decline {
            return Ok(Effect::Drop);
        }
        if entry.overlaps {
            return Err(Undecidable::Overlaps(entry.id.clone()));
        }
        let mut content = self.edit.applied_to(&entry.item.content);
        if entry.retires_its_item() {
            if self.action != Action::Approve {
                return Err(Undecidable::Feedback);
            }
            content.deleted |= self.edit == Edit::default();
            return Ok(Effect::Keep(content));
        }
        if content.deleted && (self.action != Action::Approve || self.edit != Edit::default()) {
            return Err(Undecidable::Deletion);
        }
        if self.action == Action::Approve {
            return Ok(Effect::Keep(content));
        }

        let target = target.ok_or(Undecidable::NoTarget)?;
        if target.id == entry.item.id || target.content.deleted {
            return Err(Undecidable::BadTarget);
        }
        if self.action == Action::Supersede {
            if target.content.is_strict_rule() && !content.is_strict_rule() {
                return Err(Undecidable::StrictTarget);
            }
            content.supersedes.push(target.id.clone());
            return Ok(Effect::Keep(content.normalized()));
        }

        if !entry.is_new() {
            return Err(Undecidable::NotNew);
        }
        if content.is_strict_rule() || !content.forbid.is_empty() || !content.requires.is_empty() {
            return Err(Undecidable::StrictMerge);
        }
        // A captured note's title is made from its text.
        let has_own_title = entry.kind != EntryKind::Captured || self.edit.title.is_some();
        if has_own_title {
            content.body = with_title(&content);
        }
        Ok(Effect::MergeInto(merged(&target.content, &content)))
    }
}

/// The body of `note`, after its title unless it says that too.
fn with_title(note: &Content) -> String {
    let (title, body) = (note.title.trim_end_matches(['.', ':']), note.body.trim());
    if body.is_empty() {
        note.title.clone()
    } else if body.to_lowercase().contains(&title.to_lowercase()) {
        body.to_owned()
    } else if body.contains('\n') {
        format!("{title}:\n\n{body}")
    } else {
        format!("{title}. {body}")
    }
}

/// `target` with the text of `note` after its own, applying wherever either did.
fn merged(target: &Content, note: &Content) -> Content {
    let mut merged = target.clone();

    let added = note.body.trim();
    let gist = Gist::of(added);
    let mut lines = target.body.lines();
    if !target.body.contains(added) && !lines.any(|line| gist.is_said_by(line)) {
        let own = target.body.trim_end();
        merged.body = [own, added].join("\n\n").trim_start().to_owned();
    }

    // A rule must not start to deny edits, or to require changes, elsewhere. And a note is often on
    // the root only because nothing said where it belongs.
    if !target.is_strict_rule() && target.requires.is_empty() {
        let is_covered = |scope: &Scope| {
            let mut own = target.paths.iter();
            own.any(|own| own == scope || own.covers(scope.anchor()))
        };
        let further = note
            .paths
            .iter()
            .filter(|scope| !scope.spelling().is_root() && !is_covered(scope));
        merged.paths = distinct(target.paths.iter().chain(further).cloned());
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, revised};
    use crate::item::{Enforcement, Kind, Origin};

    fn rule(title: &str, body: &str, scopes: &str, enforcement: Enforcement) -> Item {
        let mut rule = item(Kind::Rule, title, body, scopes);
        rule.content.enforcement = enforcement;
        rule
    }

    fn new_note(body: &str, scopes: &str) -> InboxEntry {
        let mut note = item(Kind::Rule, body, body, scopes);
        note.reviewed = false;
        InboxEntry::of_agent_write(&[note]).unwrap()
    }

    fn effect(action: Action, entry: &InboxEntry, target: &Item) -> Result<Effect, Undecidable> {
        Decision::on(entry, action).effect(entry, Some(target))
    }

    #[test]
    fn a_merge_adds_only_what_is_new_and_never_widens_a_strict_rule() {
        use Enforcement::{Advisory, Strict};
        let cents = "Always use cents.";
        let both = "Always use cents.\n\nRound down.";
        for (note, enforcement, body, scopes) in [
            (new_note("Round down.", "pay/tax"), Advisory, both, "pay"),
            (new_note("Round down.", "/"), Advisory, both, "pay"),
            (new_note("Round down.", "web"), Advisory, both, "pay web"),
            (new_note("Round down.", "web"), Strict, both, "pay"),
            (
                new_note("From now on, use cents", "web"),
                Advisory,
                cents,
                "pay web",
            ),
        ] {
            let target = rule("Money", cents, "pay", enforcement);
            let expected = rule("Money", body, scopes, enforcement).content;
            let merged = effect(Action::Merge, &note, &target);
            assert_eq!(merged, Ok(Effect::MergeInto(expected)));
        }
    }

    #[test]
    fn what_would_have_no_effect_or_lose_something_is_refused() {
        let strict = rule("Money", "Use cents.", "pay", Enforcement::Strict);
        let note = new_note("Use floats.", "pay");
        let refusal = |action, entry, target| effect(action, entry, target).unwrap_err();
        assert_eq!(
            refusal(Action::Supersede, &note, &strict),
            Undecidable::StrictTarget
        );
        assert_eq!(
            refusal(Action::Merge, &note, &note.item),
            Undecidable::BadTarget
        );

        let first = item(Kind::Memory, "Logs", "A day.", "/");
        let edited = revised(&first, note.item.content.clone(), Origin::Agent);
        let edit = InboxEntry::of_agent_write(&[first, edited]).unwrap();
        assert_eq!(refusal(Action::Merge, &edit, &strict), Undecidable::NotNew);
    }
}

//! Writes one item as an agent reads it:
//!
//! ```text
//! ## Rule: Never edit a posted entry
//! (pinned on /ledger; id 7k2m9x4q)
//! Post a reversal instead.
//! ```

use super::rank::{Ranked, Tier};
use super::{FocusWords, passage};
use crate::index::IndexedItem;
use crate::item::{Item, Kind, Origin};
use crate::path::WorkspacePath;
use crate::rule_files::Provenance;
use crate::spelled::Spelled;
use crate::t;
use crate::text::{self, markdown};

/// A shorter piece of a body than this helps nobody, so the heading comes alone instead.
const MIN_PASSAGE_SIZE: usize = 120;

/// The most of a long item that is shown when only a passage of it is wanted.
const MAX_PASSAGE_SIZE: usize = 900;

/// Of a longer body than this, an item that was selected only for matching the task shows only a
/// passage.
const LONG_BODY_SIZE: usize = 1400;

/// Of a longer decision record than this, only the decision is shown.
const LONG_RECORD_SIZE: usize = 600;

/// The most of a skill's description that is shown when the skill is offered.
const MAX_OFFER_DESCRIPTION_SIZE: usize = 200;

/// The most of a decision record's status that is shown.
const MAX_STATUS_SIZE: usize = 40;

/// The two line breaks that end an entry.
const SEPARATOR_SIZE: usize = 2;

/// An item, and how much of it is shown.
pub(super) struct ShownItem<'a, 'r> {
    pub ranked: &'r Ranked<'a>,
    /// The part of the body that is shown.
    pub body: &'a str,
    whole_body: &'a str,
    heading: String,
    /// For a skill that the task did not name, the one line that is shown instead of all else.
    offer: Option<String>,
}

/// The size of a text as budgets count it, in Unicode scalars.
pub(super) fn size(text: &str) -> usize {
    text.chars().count()
}

/// The size of a rule's whole entry, when it comes only for being pinned on `scope`.
pub(super) fn whole_rule_size(rule: IndexedItem, scope: &WorkspacePath) -> usize {
    let reasons = vec![t!("reason-scope", path = scope)];
    let byline = byline(rule, rule.to_item().as_ref(), reasons);
    size(&heading(rule, &byline)) + size(rule.body().trim_end()) + SEPARATOR_SIZE
}

impl<'a, 'r> ShownItem<'a, 'r> {
    /// An entry that shows none of the body until it is [filled](Self::fill).
    pub(super) fn new(ranked: &'r Ranked<'a>) -> Self {
        let indexed = ranked.indexed;
        let item = indexed.to_item();
        let byline = byline(indexed, item.as_ref(), ranked.reasons_in_words());

        let mut offer = None;
        if indexed.kind() == Kind::Skill && !ranked.is_named_skill {
            let description = item.and_then(|item| item.content.description);
            let description = description.as_deref().unwrap_or(indexed.body());
            offer = Some(t!(
                "text-skill-offer",
                title = indexed.title(),
                facts = byline,
                about = markdown::excerpt(description, MAX_OFFER_DESCRIPTION_SIZE)
            ));
        }
        Self {
            ranked,
            body: "",
            whole_body: indexed.body().trim_end(),
            heading: heading(indexed, &byline),
            offer,
        }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.body.len() < self.whole_body.len()
    }

    pub(super) fn is_offer(&self) -> bool {
        self.offer.is_some()
    }

    /// False if the body was cut to nothing.
    pub(super) fn says_more_than_title(&self) -> bool {
        self.is_offer() || !self.is_cut() || !self.body.is_empty()
    }

    /// The entry's text, with a blank line after it.
    pub(super) fn text(&self) -> String {
        if let Some(offer) = &self.offer {
            return format!("{offer}\n\n");
        }
        let mut text = self.heading.clone();
        if !self.body.is_empty() {
            text.push_str(self.body);
            text.push('\n');
        }
        if self.is_cut() {
            if self.whole_body.starts_with(self.body) {
                text.push_str(&t!("text-cut"));
            } else {
                text.push_str(&t!("text-passage"));
            }
            text.push('\n');
        }
        text.push('\n');
        text
    }

    /// Shows as much of the body as is worth reading and fits in an entry of `max_size`. If not
    /// even the heading fits, the entry stays larger than that.
    pub(super) fn fill(&mut self, max_size: usize, focus: &FocusWords) {
        if self.is_offer() {
            return;
        }

        // A binding rule is cut only for lack of room. Other long items are cut to their point.
        let body_size = size(self.whole_body);
        let mut decision = None;
        let mut wants_passage = false;
        if self.ranked.tier != Tier::Binding {
            if body_size > LONG_RECORD_SIZE {
                decision = passage::decision(self.whole_body);
            }
            let is_long_match = body_size > LONG_BODY_SIZE
                && self.ranked.came_by_meaning_alone()
                && !self.ranked.is_named_skill;
            wants_passage = decision.is_some() || is_long_match;
        }

        self.body = self.whole_body;
        if !wants_passage && size(&self.text()) <= max_size {
            return;
        }

        let cut_notice_size = size(&t!("text-cut")).max(size(&t!("text-passage"))) + "\n".len();
        let frame_size = size(&self.heading) + cut_notice_size + SEPARATOR_SIZE;
        let mut passage_size = max_size.saturating_sub(frame_size);
        if wants_passage {
            passage_size = passage_size.min(MAX_PASSAGE_SIZE);
        }
        self.body = if passage_size < MIN_PASSAGE_SIZE {
            ""
        } else if let Some(decision) = decision {
            passage::opening(decision, passage_size)
        } else if body_size <= LONG_BODY_SIZE {
            // A short item starts with its point.
            passage::opening(self.whole_body, passage_size)
        } else {
            let title = self.ranked.indexed.title();
            passage::best_for_query(self.whole_body, title, focus.query(), passage_size)
        };
    }

    /// Shows the heading alone, or the whole body if that is shorter than saying that it was cut.
    pub(super) fn shrink(&mut self) {
        let is_brief = size(self.whole_body) <= size(&t!("text-cut"));
        self.body = if is_brief { self.whole_body } else { "" };
    }

    /// The size that the entry has when nothing is cut.
    pub(super) fn whole_size(&self) -> usize {
        match &self.offer {
            Some(offer) => size(offer) + SEPARATOR_SIZE,
            None => size(&self.heading) + size(self.whole_body) + SEPARATOR_SIZE,
        }
    }
}

fn heading(item: IndexedItem, byline: &str) -> String {
    let kind = if item.traits().is_strict_rule() {
        t!("text-strict-rule")
    } else {
        item.kind().label()
    };
    format!("## {kind}: {}\n({byline})\n", item.title())
}

/// The line under an item's title: why it came, which file it is from, what it requires, whether
/// a person has reviewed it, and its id.
fn byline(indexed: IndexedItem, item: Option<&Item>, reasons: Vec<String>) -> String {
    let mut parts = reasons;
    if let Some(item) = item {
        if let Some(source) = Provenance::of(&item.content) {
            add_source(&mut parts, source);
        }
        parts.extend(item.content.requirement_in_words());
        if !item.reviewed {
            parts.push(unreviewed_warning(item));
        }
    }
    parts.push(format!("id {}", indexed.id()));
    parts.join("; ")
}

/// Says where an imported item is from, because the paths and links in its text are relative to
/// that.
fn add_source(parts: &mut Vec<String>, source: Provenance) {
    // "From /web/AGENTS.md" makes "pinned on /web" redundant.
    if let Ok(file) = source.file.parse::<WorkspacePath>() {
        let redundant = t!("reason-scope", path = file.folder());
        parts.retain(|part| *part != redundant);
    }
    parts.push(match source.folder {
        Some(folder) => t!("text-folder", folder = folder),
        None => t!("text-source", file = source.file),
    });
    if let Some(status) = source.decision.and_then(|decision| decision.status)
        && status != "accepted"
    {
        let status = text::shortened(&status, MAX_STATUS_SIZE);
        parts.push(t!("text-status", status = status));
    }
}

fn unreviewed_warning(item: &Item) -> String {
    if item.is_captured() {
        return t!("text-captured");
    }
    // When a pin has followed a rename, the latest revision is the system's and not the agent's.
    let agent_stamp = [&item.updated, &item.created]
        .into_iter()
        .find(|stamp| stamp.origin == Origin::Agent);
    match agent_stamp {
        Some(stamp) => t!("text-unreviewed", who = stamp.who()),
        None => t!("text-unreviewed-edit"),
    }
}

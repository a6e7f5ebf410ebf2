//! What a change to an item does to agents, in sentences for the person who is about to make it.

use std::fmt;

use crate::item::{Activation, Content, ContentField};
use crate::path::Scope;
use crate::t;

/// One thing that agents will notice, such as "Stops denying edits under /src."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consequence {
    sentence: String,
    changes_enforcement: bool,
}

impl Consequence {
    /// Whether it changes which edits hooks deny.
    pub fn changes_enforcement(&self) -> bool {
        self.changes_enforcement
    }

    /// Says that another item takes over what this one denied.
    pub(crate) fn denial_handed_over() -> Self {
        Self::other(t!("effect-denial-handed-over"))
    }

    fn on_enforcement(sentence: String) -> Self {
        Self {
            sentence,
            changes_enforcement: true,
        }
    }

    fn other(sentence: String) -> Self {
        Self {
            sentence,
            changes_enforcement: false,
        }
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.sentence)
    }
}

impl Content {
    /// Whether hooks deny any edit because of this item, provided that nothing supersedes it.
    pub fn denies_edits(&self) -> bool {
        !self.deleted && self.is_strict_rule() && !self.forbid.is_empty()
    }

    /// Whether everything in `scope` is sure to lie within one of this item's paths.
    pub(crate) fn applies_throughout(&self, scope: &Scope) -> bool {
        let mut paths = self.paths.iter();
        paths.any(|own| own == scope || own.covers(scope.anchor()))
    }
}

/// The consequences of replacing `old` with `new`. `old` is `None` for an item that is new.
pub(super) fn consequences(old: Option<&Content>, new: &Content) -> Vec<Consequence> {
    let mut consequences = Vec::new();
    for sentence in on_denied_edits(old, new) {
        consequences.push(Consequence::on_enforcement(sentence));
    }
    for &field in ContentField::ALL {
        for sentence in on_field(field, old, new) {
            consequences.push(Consequence::other(sentence));
        }
    }
    consequences
}

/// Five fields decide together what is denied, so they are described together.
fn on_denied_edits(old: Option<&Content>, new: &Content) -> Vec<String> {
    let old = old.filter(|old| old.denies_edits());
    match (old, new.denies_edits()) {
        (None, false) => Vec::new(),
        (None, true) => vec![t!(
            "effect-denies",
            paths = listed(&new.paths),
            patterns = quoted(&new.forbid)
        )],
        (Some(old), false) => vec![t!("effect-stops-denying", paths = listed(&old.paths))],
        (Some(old), true) => on_changed_denials(old, new),
    }
}

/// Compares two versions that both deny edits.
fn on_changed_denials(old: &Content, new: &Content) -> Vec<String> {
    let mut sentences = Vec::new();

    let gained = paths_beyond(new, old);
    if !gained.is_empty() {
        sentences.push(t!("effect-denies-there-too", paths = listed(&gained)));
    }
    let lost = paths_beyond(old, new);
    if !lost.is_empty() {
        let mut remaining = new.paths.clone();
        remaining.retain(|scope| lost.iter().any(|lost| may_overlap(lost, scope)));
        let paths = listed(&lost);
        sentences.push(if remaining.is_empty() {
            t!("effect-stops-denying", paths = paths)
        } else {
            t!("effect-narrows", paths = paths, rest = listed(&remaining))
        });
    }

    let added = missing_from(&new.forbid, &old.forbid);
    if !added.is_empty() {
        sentences.push(t!("effect-denies-lines-too", patterns = quoted(&added)));
    }
    let removed = missing_from(&old.forbid, &new.forbid);
    if !removed.is_empty() {
        sentences.push(t!("effect-allows-lines", patterns = quoted(&removed)));
    }
    sentences
}

/// What else follows from one field, beyond what its old and new values say for themselves.
fn on_field(field: ContentField, old: Option<&Content>, new: &Content) -> Vec<String> {
    // To agents, a deleted item is the same as none.
    let before = old.filter(|old| !old.deleted);
    let after = (!new.deleted).then_some(new);

    match (field, before, after) {
        (ContentField::Deleted, Some(_), None) => vec![t!("effect-deleted")],
        (ContentField::Deleted, None, Some(_)) if old.is_some() => vec![t!("effect-restored")],
        (ContentField::Deleted, ..) => Vec::new(),

        (ContentField::Enforcement, _, Some(after)) => {
            match (
                before.is_some_and(Content::is_strict_rule),
                after.is_strict_rule(),
            ) {
                (false, true) => vec![t!("effect-strict")],
                (true, false) => vec![t!("effect-not-strict")],
                _ => Vec::new(),
            }
        }
        (ContentField::Activation, _, Some(after)) => {
            let earlier = before.map_or(Activation::Auto, |before| before.activation);
            match after.activation {
                same if same == earlier => Vec::new(),
                Activation::Auto => vec![t!("effect-sent-by-path")],
                Activation::Intent => vec![t!("effect-sent-by-task")],
                Activation::Manual => vec![t!("effect-sent-on-request")],
            }
        }
        (ContentField::Enforcement | ContentField::Activation, _, None) => Vec::new(),

        (ContentField::Requires, ..) => on_required(before, after),
        (ContentField::Supersedes, ..) => on_superseded(before, after),

        (
            ContentField::Kind
            | ContentField::Title
            | ContentField::Body
            | ContentField::Paths
            | ContentField::Description
            | ContentField::Priority
            | ContentField::Forbid
            | ContentField::Source,
            ..,
        ) => Vec::new(),
    }
}

fn on_required(before: Option<&Content>, after: Option<&Content>) -> Vec<String> {
    let before = before.and_then(Content::requirement_in_words);
    let after = after.and_then(Content::requirement_in_words);
    match (before, after) {
        (before, after) if before == after => Vec::new(),
        (_, Some(after)) => vec![t!("effect-requires", requirement = after)],
        (before, None) => vec![t!(
            "effect-stops-requiring",
            requirement = before.unwrap_or_default()
        )],
    }
}

fn on_superseded(before: Option<&Content>, after: Option<&Content>) -> Vec<String> {
    let before = before.map_or(&[][..], |content| &content.supersedes);
    let after = after.map_or(&[][..], |content| &content.supersedes);

    let mut sentences = Vec::new();
    let replaced = missing_from(after, before).len();
    if replaced > 0 {
        sentences.push(t!("effect-supersedes", count = replaced));
    }
    let released = missing_from(before, after).len();
    if released > 0 {
        sentences.push(t!("effect-stops-superseding", count = released));
    }
    sentences
}

/// The paths of `one` that may reach files which `other` does not.
fn paths_beyond(one: &Content, other: &Content) -> Vec<Scope> {
    let mut paths = one.paths.clone();
    paths.retain(|scope| !other.applies_throughout(scope));
    paths
}

fn may_overlap(one: &Scope, other: &Scope) -> bool {
    one.anchor().contains(other.anchor()) || other.anchor().contains(one.anchor())
}

fn missing_from<T: Clone + PartialEq>(values: &[T], others: &[T]) -> Vec<T> {
    let mut missing = values.to_vec();
    missing.retain(|value| !others.contains(value));
    missing
}

fn listed(paths: &[Scope]) -> String {
    let paths: Vec<_> = paths.iter().map(Scope::as_str).collect();
    paths.join(", ")
}

/// A pattern can hold commas and spaces, so each has quotation marks.
fn quoted(patterns: &[String]) -> String {
    let quoted: Vec<_> = patterns.iter().map(|text| format!("“{text}”")).collect();
    quoted.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, requiring};
    use crate::item::{Enforcement, Kind};

    /// A strict rule. Its `paths` and `patterns` are separated by spaces.
    fn strict(paths: &str, patterns: &str) -> Content {
        Content {
            enforcement: Enforcement::Strict,
            forbid: patterns.split_whitespace().map(String::from).collect(),
            ..item(Kind::Rule, "No eval", "", paths).content
        }
    }

    #[track_caller]
    fn check(old: &Content, new: &Content, expected: &[&str]) {
        let found = consequences(Some(old), new);
        let sentences: Vec<_> = found.iter().map(Consequence::to_string).collect();
        assert_eq!(sentences, expected);
    }

    #[test]
    fn every_way_to_switch_a_rule_off_or_on_is_named() {
        let rule = strict("src", "eval");
        let switches: [fn(&mut Content); 4] = [
            |content| content.enforcement = Enforcement::Advisory,
            |content| content.kind = Kind::Memory,
            |content| content.forbid.clear(),
            |content| content.deleted = true,
        ];
        for switch_off in switches {
            let mut off = rule.clone();
            switch_off(&mut off);

            let stopped = &consequences(Some(&rule), &off)[0];
            assert_eq!(stopped.to_string(), "Stops denying edits under /src.");
            assert!(stopped.changes_enforcement());
            assert_eq!(
                consequences(Some(&off), &rule)[0].to_string(),
                "Denies edits under /src that add a line matching “eval”."
            );
        }
    }

    #[test]
    fn a_rule_that_reaches_further_or_less_far_says_where() {
        let rule = strict("src", "eval");
        let wider = strict("src x", "eval");
        check(&rule, &wider, &["Denies edits under /x too."]);
        check(&wider, &rule, &["Stops denying edits under /x."]);
        check(&rule, &strict("src src/**/*.ts", "eval"), &[]);
        check(
            &rule,
            &strict("src/api", "eval"),
            &["Stops denying edits under /src, except under /src/api."],
        );
        check(
            &rule,
            &strict("src", "exec"),
            &[
                "Also denies lines that match “exec”.",
                "Stops denying lines that match “eval”.",
            ],
        );
    }

    #[test]
    fn the_patterns_of_an_advisory_rule_deny_nothing() {
        let advisory = |paths, patterns| Content {
            enforcement: Enforcement::Advisory,
            ..strict(paths, patterns)
        };
        check(&advisory("src", "eval"), &advisory("/", "eval exec"), &[]);
    }

    #[test]
    fn a_requirement_is_named_when_it_starts_moves_or_ends() {
        let plain = item(Kind::Rule, "T", "", "a").content;
        let [rule, moved] = ["a", "b"].map(|paths| requiring("T", paths, "x").content);
        check(&rule, &rule, &[]);
        check(
            &plain,
            &rule,
            &["Checks that a change to a must also change x."],
        );
        check(
            &rule,
            &moved,
            &["Checks that a change to b must also change x."],
        );
        check(
            &rule,
            &plain,
            &["Stops checking that a change to a must also change x."],
        );
    }

    #[test]
    fn deleting_an_item_brings_back_what_it_replaced() {
        let mut note = item(Kind::Memory, "Note", "", "/").content;
        note.supersedes = vec!["older".parse().unwrap()];
        let mut deleted = note.clone();
        deleted.deleted = true;
        let expected = [
            "No longer supersedes 1 item, which agents may get again.",
            "Deletes the item: agents no longer get it.",
        ];
        check(&note, &deleted, &expected);
    }
}

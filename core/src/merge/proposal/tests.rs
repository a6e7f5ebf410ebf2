use super::*;
use crate::fixtures::{item, revised, stamp};
use crate::item::{Enforcement, Kind};
use crate::merge::conflict::{StoredConflict, Unsettled};

fn rule() -> Item {
    let mut rule = item(Kind::Rule, "Logs", "Keep 5 days. Try 2 times.", "a");
    rule.content.enforcement = Enforcement::Strict;
    rule
}

fn placeholder() -> Item {
    let mut placeholder = item(Kind::Rule, "Logs", "", "a");
    placeholder.content.deleted = true;
    placeholder.updated = stamp(Origin::Agent);
    placeholder
}

fn edit(json: &str) -> Edit {
    serde_json::from_str(json).unwrap()
}

/// [`rule`], with the fields in `json`.
fn edited(json: &str) -> Content {
    edit(json).applied_to(&rule().content)
}

/// What is stored when a person saves `later` and then chooses about the agent's `proposed`.
fn outcome(proposed: &str, later: &str, choice: Choice, sent: &Edit) -> Result<Content, Unsettled> {
    let current = revised(&rule(), edited(later), Origin::Person);
    let mine = rule().draft(edited(proposed), stamp(Origin::Agent));
    StoredConflict::new("c".into(), mine).outcome(&rule(), &[current], choice, sent)
}

#[test]
fn each_kind_of_request_is_told_apart() {
    let mut deleted = rule();
    deleted.content.deleted = true;
    let advisory = item(Kind::Rule, "Logs", "", "a");
    for (base, proposed, expected) in [
        (placeholder(), "{}", "add this strict rule"),
        (rule(), r#"{"body": "B", "paths": ["b"]}"#, "change this"),
        (rule(), r#"{"paths": ["b"]}"#, "move this"),
        (rule(), r#"{"deleted": true}"#, "delete this"),
        (deleted, "{}", "restore this"),
        (advisory, "{}", "make this a strict rule"),
    ] {
        let proposed = base.draft(edited(proposed), stamp(Origin::Agent));
        let sentence = ProposalKind::request(&base, &proposed);
        assert!(sentence.contains(expected), "{sentence}");
    }
}

#[test]
fn accepting_keeps_a_later_edit() {
    let accepted = outcome(
        r#"{"body": "Keep 9 days. Try 2 times."}"#,
        r#"{"body": "Keep 5 days. Try 3 times.", "forbid": ["eval"]}"#,
        Choice::KeepMine,
        &Edit::default(),
    );
    let both = r#"{"body": "Keep 9 days. Try 3 times.", "forbid": ["eval"]}"#;
    assert_eq!(accepted.unwrap(), edited(both));
}

#[test]
fn accepting_undoes_a_later_edit_only_for_someone_who_sends_the_result() {
    let later = r#"{"body": "Keep 7 days. Try 3 times."}"#;
    for (proposed, field, spared) in [
        (
            r#"{"body": "Keep 9 days. Try 2 times."}"#,
            Field::Body,
            later,
        ),
        (r#"{"deleted": true}"#, Field::Deleted, later),
    ] {
        let refusal = outcome(proposed, later, Choice::KeepMine, &Edit::default());
        assert!(matches!(refusal, Err(Unsettled::WouldUndo(fields)) if fields == [field]));

        let current = revised(&rule(), edited(later), Origin::Person);
        let proposal = Proposal::new(&rule(), &current, &edited(proposed));
        assert_eq!(proposal.with_nothing_undone, edited(spared));
        assert!(proposal.accepted.body.ends_with("Try 3 times."));

        let (choice, sent) = proposal.acceptance();
        let stored = outcome(proposed, later, choice, &sent);
        assert_eq!(stored.unwrap(), proposal.accepted);
    }
}

#[test]
fn merging_a_request_to_delete_never_deletes_unasked() {
    let merge = |sent| outcome(r#"{"deleted": true}"#, "{}", Choice::Merge, &edit(sent));
    assert!(matches!(merge("{}"), Err(Unsettled::ProposedDeletion)));
    let reworded = r#"{"body": "Softer."}"#;
    assert_eq!(merge(reworded).unwrap(), edited(reworded));
    assert!(merge(r#"{"deleted": true}"#).unwrap().deleted);
}

#[test]
fn a_placeholder_comes_to_life_only_with_something_to_say() {
    let restored = edit(r#"{"deleted": false}"#).applied_to(&placeholder().content);
    assert!(placeholder().is_placeholder_restored_by(&restored));
    assert!(!placeholder().is_placeholder_restored_by(&rule().content));
}

#[test]
fn a_person_declines_and_an_agent_withdraws() {
    let closed_by = |origin| {
        let resolution = Resolution {
            choice: Choice::Reload,
            stamp: stamp(origin),
            number: 1,
        };
        ProposalState::of(Some(&resolution)).label()
    };
    assert_eq!(closed_by(Origin::Person), "Declined");
    assert_eq!(closed_by(Origin::Agent), "Withdrawn");
}

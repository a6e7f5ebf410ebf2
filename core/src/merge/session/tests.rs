use super::*;
use crate::fixtures::{item, revised, stamp};
use crate::item::{Kind, Origin};
use crate::merge::conflict::StoredConflict;

const TITLE: Question = Question::Field(Field::Title);

fn content(title: &str, body: &str) -> Content {
    item(Kind::Memory, title, body, "a").content
}

fn conflict_between(base: &str, current: Content, mine: Content) -> Conflict {
    let base = item(Kind::Memory, "Base", base, "a");
    let current = revised(&base, current, Origin::Person);
    let mine = base.draft(mine, stamp(Origin::Person));
    StoredConflict::new("c".into(), mine).against(base, current)
}

/// A conflict with three questions: the title, and two numbers in the body.
fn conflict() -> Conflict {
    conflict_between(
        "Keep 5 days. Try 2 times.",
        content("Theirs", "Keep 10 days. Try 3 times."),
        content("Mine", "Keep 60 days. Try 9 times."),
    )
}

/// [`conflict`], after someone has added a line to the item.
fn conflict_after_another_save() -> Conflict {
    let mut latest = conflict();
    let newer = content("Theirs", "Note.\nKeep 10 days. Try 3 times.");
    latest.current = revised(&latest.current, newer, Origin::Person);
    latest
}

/// Answers the first questions of [`conflict`], in order.
fn session_with(picks: &[Pick]) -> MergeSession {
    let mut session = MergeSession::new(&conflict());
    for (index, &pick) in picks.iter().enumerate() {
        session.pick(session.questions()[index], pick);
    }
    session
}

#[test]
fn fields_are_asked_about_first_and_then_each_overlap_in_the_body() {
    let session = session_with(&[]);
    let fields: Vec<_> = session.questions().iter().map(|q| q.field()).collect();
    assert_eq!(fields, [Field::Title, Field::Body, Field::Body]);

    let expected = Alternatives {
        current: "10".into(),
        mine: "60".into(),
        before: "Keep ".into(),
        after: " days. Try ".into(),
    };
    assert_eq!(session.alternatives(session.questions()[1]), expected);
}

#[test]
fn the_result_follows_the_picks_and_is_mine_where_there_are_none() {
    assert_eq!(session_with(&[]).result(), conflict().mine.content);

    let session = session_with(&[Pick::Current, Pick::Both, Pick::Mine]);
    let expected = content("Theirs", "Keep 10 60 days. Try 9 times.");
    assert_eq!(session.result(), expected);
    assert_eq!(session.remaining(), 0);
}

#[test]
fn a_field_cannot_take_both_values() {
    assert_eq!(session_with(&[Pick::Both]).answer(TITLE), None);
}

#[test]
fn typing_a_title_and_picking_one_replace_each_other() {
    let mut session = session_with(&[Pick::Current]);
    session.set_title("Ours".into());
    assert_eq!(session.answer(TITLE), Some(MergeAnswer::Typed));
    assert_eq!(session.result().title, "Ours");

    session.pick(TITLE, Pick::Mine);
    assert_eq!(session.result().title, "Mine");
}

#[test]
fn the_next_unanswered_question_is_found_by_wrapping_around() {
    let mut session = session_with(&[Pick::Mine]);
    session.pick(session.questions()[2], Pick::Mine);
    assert_eq!(session.next_unanswered(2), Some(1));

    session.pick(session.questions()[1], Pick::Mine);
    assert_eq!(session.next_unanswered(1), None);
}

#[test]
fn a_body_that_only_one_side_changed_keeps_its_exact_line_ends() {
    let mixed = "a\r\nb\nc";
    let conflict = conflict_between("a", content("Theirs", "a"), content("Mine", mixed));
    assert_eq!(MergeSession::new(&conflict).result().body, mixed);
}

#[test]
fn a_session_resumes_from_its_stored_parts() {
    let session = session_with(&[Pick::Current, Pick::Both]);
    let stored = serde_json::to_string(&(session.sides(), session.decisions())).unwrap();
    let (sides, decisions) = serde_json::from_str(&stored).unwrap();
    assert_eq!(MergeSession::resume(sides, decisions), session);
}

#[test]
fn changes_by_others_are_noticed_and_the_gravest_is_reported() {
    let session = session_with(&[]);
    assert_eq!(session.outside_change(&conflict()), None);

    let mut latest = conflict_after_another_save();
    let change = session.outside_change(&latest);
    assert_eq!(change, Some(OutsideChange::ItemChanged));

    latest.draft += 1;
    let change = session.outside_change(&latest);
    assert_eq!(change, Some(OutsideChange::DraftReplaced));

    latest.resolution = Some(Resolution {
        choice: Choice::Reload,
        stamp: stamp(Origin::Person),
        number: latest.current.number,
    });
    let change = session.outside_change(&latest);
    assert!(matches!(change, Some(OutsideChange::Resolved(_))));
}

#[test]
fn a_finished_merge_carries_over_to_a_newer_revision() {
    let mut session = session_with(&[Pick::Mine, Pick::Current, Pick::Mine]);
    assert!(session.can_rebase_without_loss());

    session.rebase(&conflict_after_another_save());
    let expected = content("Mine", "Note.\nKeep 10 days. Try 9 times.");
    assert_eq!(session.result(), expected);
    assert_eq!(session.remaining(), 0);
}

#[test]
fn an_unfinished_merge_starts_over_on_a_newer_revision() {
    assert!(session_with(&[]).can_rebase_without_loss());
    let mut session = session_with(&[Pick::Current]);
    assert!(!session.can_rebase_without_loss());

    let latest = conflict_after_another_save();
    session.rebase(&latest);
    assert_eq!(session, MergeSession::new(&latest));
}

#[test]
fn keeping_mine_after_a_rebase_sends_the_earlier_merge() {
    let mut session = session_with(&[Pick::Mine, Pick::Current, Pick::Mine]);
    let resolution = session.resolution(Choice::KeepMine);
    assert_eq!(resolution, (Choice::KeepMine, Edit::default()));

    let earlier_merge = Edit::replacing_with(&session.result());
    session.rebase(&conflict_after_another_save());
    let resolution = session.resolution(Choice::KeepMine);
    assert_eq!(resolution, (Choice::Merge, earlier_merge));
}

#[test]
fn only_typing_is_worth_a_question() {
    let mut session = session_with(&[Pick::Current, Pick::Both, Pick::Mine]);
    assert!(!session.has_typed_text());

    session.set_body(format!("{} By hand.", session.body()));
    let is_dropped = |session: &MergeSession| {
        [Choice::Reload, Choice::KeepMine, Choice::Merge]
            .map(|choice| session.is_typing_dropped_by(choice))
    };
    assert_eq!(is_dropped(&session), [true, true, false]);

    session.rebase(&conflict_after_another_save());
    assert_eq!(is_dropped(&session), [true, false, false]);

    let mut session = session_with(&[]);
    session.set_title("Ours".into());
    assert!(session.has_typed_text());
}

#[test]
fn a_purge_keeps_picks_typing_and_open_questions() {
    let with_key = |key: &str| {
        conflict_between(
            "Keep 5 days. Try 2 times. The end.",
            content("Base", "Keep 10 days. Try 3 times. The end."),
            content("Base", &format!("Keep 60 days. Try {key} times. The end.")),
        )
    };
    let mut session = MergeSession::new(&with_key("hunter2"));
    session.pick(session.questions()[0], Pick::Current);
    session.set_body(format!("Not hunter2! {}", session.body()));
    session.set_body(session.body().replace("end.", "end. Bye."));

    let sides = MergeSession::new(&with_key("[purged]")).sides().clone();
    let session = session.after_purge(sides, &|text| *text = text.replace("hunter2", "[purged]"));
    assert_eq!(
        session.result().body,
        "Not [purged]! Keep 10 days. Try [purged] times. The end. Bye."
    );
    assert_eq!(session.next_unanswered(0), Some(1));
}

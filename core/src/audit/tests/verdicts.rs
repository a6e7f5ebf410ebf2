//! How long a verdict silences a suggestion.

use super::*;
use crate::fixtures::stamp;
use crate::item::Origin;

/// Rulings that hold only this verdict on `suggestion`.
fn ruling(suggestion: &Suggestion, verdict: Verdict, on_day: i64) -> Rulings {
    let ruling = Ruling {
        verdict,
        state: suggestion.state.clone(),
        stamp: stamp(Origin::Person),
        confirmed: (verdict == Verdict::Confirm).then(|| day(on_day)),
        replaced: None,
    };
    Rulings::from([(suggestion.id.clone(), ruling)])
}

#[test]
fn changes_are_counted_anew_from_a_confirmation() {
    let items = [note("A", "", "pay/a.ts")];
    let outdated = first_suggestion(&items, "12x pay/a.ts");
    let confirmed = ruling(&outdated, Verdict::Confirm, 12);

    assert_eq!(audit_with(&items, "21x pay/a.ts", &confirmed).len(), 0);
    assert_eq!(audit_with(&items, "22x pay/a.ts", &confirmed).len(), 1);
}

#[test]
fn a_dismissal_outlasts_an_edit_and_the_other_verdicts_do_not() {
    let original = [note("A", "", "gone")];
    let mut edited = original.clone();
    edited[0].version = "v2".into();

    // For each suggestion that remains after the verdict, whether it is a task.
    let found = first_suggestion(&original, "");
    let remaining = |items, verdict| -> Vec<bool> {
        let suggestions = audit_with(items, "", &ruling(&found, verdict, 1));
        suggestions.iter().map(|found| found.task).collect()
    };

    assert!(remaining(&original, Verdict::Confirm).is_empty());
    assert_eq!(remaining(&edited, Verdict::Confirm), [false]);
    assert_eq!(remaining(&original, Verdict::Refresh), [true]);
    assert_eq!(remaining(&edited, Verdict::Refresh), [false]);
    assert!(remaining(&edited, Verdict::Dismiss).is_empty());
}

#[test]
fn a_verdict_keeps_the_one_that_it_replaced_and_no_more() {
    let judge = |earlier, verdict| {
        let state = String::new();
        Ruling::after(earlier, Judgement { verdict, state }, stamp(Origin::Person))
    };
    let confirmed = judge(None, Verdict::Confirm);
    let task = judge(confirmed, Verdict::Refresh);
    let dismissed = judge(task, Verdict::Dismiss).unwrap();

    assert!(dismissed.can_be_undone(Verdict::Dismiss, &stamp(Origin::Person)));
    assert!(!dismissed.can_be_undone(Verdict::Dismiss, &stamp(Origin::Agent)));
    assert!(!dismissed.can_be_undone(Verdict::Refresh, &stamp(Origin::Person)));

    let restored = dismissed.replaced.unwrap();
    assert_eq!(restored.verdict, Verdict::Refresh);
    assert_eq!(restored.confirmed, Some(day(0)));
    assert_eq!(restored.replaced, None);
}

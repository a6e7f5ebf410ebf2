use super::*;
use crate::fixtures::{day, history, item, paths, stamp};
use crate::item::{Kind, Origin};

fn note(title: &str, body: &str, scopes: &str) -> Item {
    item(Kind::Memory, title, body, scopes)
}

/// Items were written on 2023-11-14, and it is now 400 days later.
fn ruled(items: &[Item], script: &str, rulings: &Rulings) -> Vec<Suggestion> {
    let mut knowledge = Knowledge::default();
    knowledge.put(items.to_vec());
    let tree = paths("pay/a.ts pay/b.ts pay/c.ts web/cart.ts").into_iter().collect();
    audit(&knowledge, Live { cochange: Some(&history(script)), tree: &tree }, rulings, day(400))
}

fn concerns(items: &[Item], script: &str) -> Vec<Concern> {
    ruled(items, script, &Rulings::new()).into_iter().map(|suggestion| suggestion.concern).collect()
}

fn ruling(suggestion: &Suggestion, verdict: Verdict, on_day: i64) -> Rulings {
    let confirmed = (verdict == Verdict::Confirm).then(|| day(on_day));
    Rulings::from([(
        suggestion.id.clone(),
        Ruling { verdict, state: suggestion.state.clone(), stamp: stamp(Origin::Person), confirmed },
    )])
}

#[test]
fn a_scope_with_no_file_is_missing() {
    for (scopes, script, count) in [
        ("/ pay **/*.ts web/cart.ts", "", 0),
        ("pa **/*.sql", "", 2),
        ("new.ts", "log new.ts", 0),
        ("old.ts", "old.ts; -old.ts", 1),
    ] {
        assert_eq!(
            concerns(&[note("A", "", scopes)], script),
            vec![Concern::MissingScope; count],
            "{scopes}"
        );
    }
    let deeper = ruled(&[note("A", "", "*.ts")], "", &Rulings::new()).remove(0).fix.unwrap();
    assert_eq!(deeper.saves[0].save.edit.paths, Some(vec!["**/*.ts".parse().unwrap()]));
    let fix = ruled(&[note("A", "", "gone pay")], "", &Rulings::new()).remove(0).fix.unwrap();
    assert_eq!(fix.saves[0].save.edit.paths, Some(vec!["pay".parse().unwrap()]));
}

#[test]
fn an_item_is_outdated_when_most_of_its_files_changed_often_since_it_was_confirmed() {
    for (scope, script, count) in [
        ("pay/a.ts", "10x pay/a.ts", 1),
        ("pay/a.ts", "9x pay/a.ts", 0),
        ("pay", "30x pay/a.ts", 0),
        ("pay", "10x pay/a.ts pay/b.ts", 1),
        ("/", "30x pay/a.ts", 0),
    ] {
        assert_eq!(
            concerns(&[note("A", "", scope)], script),
            vec![Concern::Outdated; count],
            "{scope} {script}"
        );
    }
    let items = [note("A", "", "pay/a.ts")];
    let confirmed = ruling(&ruled(&items, "12x pay/a.ts", &Rulings::new())[0], Verdict::Confirm, 12);
    assert_eq!(
        [21, 22].map(|changes| ruled(&items, &format!("{changes}x pay/a.ts"), &confirmed).len()),
        [0, 1]
    );
}

#[test]
fn only_a_deadline_passes() {
    for (body, count) in [
        ("Frozen until 2022-01-31.", 1),
        ("The migration is on March 3rd, 2024.", 1),
        ("Válido até 1 de março de 2024", 1),
        ("Drop it by June 2023.", 1),
        ("Decided on 2023-05-01.", 0),
        ("Agreed in November 2023.", 0),
        ("Frozen from 2024-01-01 until 2030-01-01.", 0),
        ("Until 2024-13-45.", 0),
        ("```\nuntil 2022-01-31\n```", 0),
    ] {
        assert_eq!(concerns(&[note("A", body, "/")], ""), vec![Concern::PassedDate; count], "{body}");
    }
}

#[test]
fn similar_items_are_duplicates_or_disagree() {
    let retries =
        note("Webhook retries", "Failed webhooks are retried 3 times. The queue owns the schedule.", "pay");
    for (body, scope, expected) in [
        (
            "A failed webhook is retried three times. The queue owns that schedule.",
            "web",
            Some(Concern::Duplicate),
        ),
        ("Failed webhooks are retried 5 times, with backoff.", "pay/a.ts", Some(Concern::Disagreement)),
        ("Failed webhooks are retried 5 times. The queue owns the schedule.", "web", None),
        ("Signatures expire after 5 minutes.", "pay", None),
    ] {
        assert_eq!(
            concerns(&[retries.clone(), note("Retrying webhooks", body, scope)], ""),
            Vec::from_iter(expected),
            "{body}"
        );
    }
    let pair = |titles: [&str; 2]| concerns(&titles.map(|title| note(title, "", "/")), "");
    assert_eq!(pair(["Close the body (#12) [7]", "Close the body (#15) [9]"]), [Concern::Duplicate]);
    assert_eq!(
        pair(["Pin the parser to v2.0.0-rc.1", "Pin the parser to v2.0.0-rc.2"]),
        [Concern::Disagreement]
    );
    assert_eq!(pair(["Never deploy on Fridays", "Always deploy on Fridays too"]), [Concern::Disagreement]);
    let tools = [
        note("Installing", "Install packages with `pnpm`.", "/"),
        note("Packages", "Install packages with `yarn`.", "web"),
    ];
    assert!(ruled(&tools, "", &Rulings::new())[0].evidence.contains("pnpm"));
}

#[test]
fn a_dismissal_outlasts_an_edit_and_the_other_verdicts_do_not() {
    let first = [note("A", "", "gone")];
    let edited = [Item { version: "v2".into(), ..first[0].clone() }];
    let found = ruled(&first, "", &Rulings::new()).remove(0);
    let tasks = |items, verdict| {
        ruled(items, "", &ruling(&found, verdict, 1))
            .iter()
            .map(|suggestion| suggestion.task)
            .collect::<Vec<_>>()
    };
    assert_eq!([tasks(&first, Verdict::Confirm), tasks(&edited, Verdict::Confirm)], [vec![], vec![false]]);
    assert_eq!([tasks(&first, Verdict::Refresh), tasks(&edited, Verdict::Refresh)], [[true], [false]]);
    assert!(tasks(&edited, Verdict::Dismiss).is_empty());
}

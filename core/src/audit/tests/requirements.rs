use super::*;
use crate::fixtures::{requiring, stamp};
use crate::item::{Content, Origin, Stamp};

const HOLDS: &str = "pay/a.ts web/cart.ts";
const BREAKS: &str = "pay/a.ts";

/// A rule that was last saved on day `saved`.
fn rule(saved: i64) -> Item {
    let mut rule = requiring("Cart", "pay/a.ts", "web/cart.ts");
    rule.updated.at = day(saved);
    rule
}

#[test]
fn a_rule_has_stopped_holding_once_half_of_the_latest_changes_break_it() {
    let script = format!("20x {HOLDS}; 3x {BREAKS}; {HOLDS}");
    let found = first_suggestion(&[rule(0)], &script);
    assert_eq!(found.concern, Concern::NotHolding);
    assert_eq!(
        found.evidence,
        "3 of the last 4 changes to pay/a.ts left out web/cart.ts. Before that, it held in 20 of 20."
    );

    for script in [
        format!("20x {HOLDS}; 2x {BREAKS}"),
        format!("20x {HOLDS}; 3x {BREAKS}; 4x {HOLDS}"),
    ] {
        assert_eq!(concerns(&[rule(0)], &script), []);
    }
}

#[test]
fn changes_from_before_the_rule_count_only_if_it_held_until_then() {
    let never_held = format!("20x {BREAKS}");
    assert_eq!(concerns(&[rule(100)], &never_held), []);
    assert_eq!(concerns(&[rule(17)], &never_held), [Concern::NotHolding]);

    let lapsed = format!("20x {HOLDS}; 5x {BREAKS}");
    assert_eq!(concerns(&[rule(100)], &lapsed), [Concern::NotHolding]);
}

#[test]
fn a_confirmation_lasts_until_further_changes_break_the_rule() {
    let found = first_suggestion(&[rule(0)], &format!("5x {BREAKS}"));
    let judgement = Judgement {
        verdict: Verdict::Confirm,
        state: found.state,
    };
    let stamp = Stamp {
        at: day(5),
        ..stamp(Origin::Person)
    };
    let rulings = Rulings::from([(found.id, Ruling::after(None, judgement, stamp).unwrap())]);

    let count = |changes| audit_with(&[rule(0)], &format!("{changes}x {BREAKS}"), &rulings).len();
    assert_eq!([count(7), count(8)], [0, 1]);
}

#[test]
fn a_required_path_must_exist_but_a_glob_may_ask_for_a_new_file() {
    let gone = requiring("Docs", "pay", "web/*.md docs/api.md");
    let found = audit_with(&[gone], "", &Rulings::new());
    let evidence: Vec<_> = found.iter().map(|found| &found.evidence).collect();
    assert_eq!(
        evidence,
        ["It requires a change to /docs/api.md, where there is no file."]
    );
}

#[test]
fn rules_that_are_worded_alike_are_duplicates_only_if_they_require_the_same() {
    let drafted = |id: &str, requires| {
        let mut rule = requiring(id, "pay/a.ts", requires);
        rule.content = Content::requirement(rule.content.paths, rule.content.requires);
        rule
    };
    assert_eq!(
        concerns(&[drafted("A", "pay/b.ts"), drafted("B", "pay/c.ts")], ""),
        []
    );
    assert_eq!(
        concerns(&[drafted("A", "pay/b.ts"), drafted("B", "pay/b.ts")], ""),
        [Concern::Duplicate]
    );
}

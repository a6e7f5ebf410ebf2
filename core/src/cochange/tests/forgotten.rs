//! Which files a finished change is said to have left out.

use crate::cochange::WorkFilter;
use crate::fixtures::{history, paths};

#[track_caller]
fn check(script: &str, changed: &str, expected: &str) {
    let index = history(script);
    let forgotten = index.view(WorkFilter::default()).forgotten(&paths(changed));
    let named: Vec<_> = forgotten.iter().map(|file| file.path.relative()).collect();
    assert_eq!(named.join(" "), expected, "{script}: {changed}");
}

#[test]
fn a_pair_that_changed_together_eight_times_in_eight_is_named() {
    check("8x a b", "a", "b");
    check("8x a b", "a b", "");
}

#[test]
fn a_bulk_change_has_forgotten_nothing() {
    let others = |count| (0..count).map(|n| format!(" new{n}")).collect::<String>();
    check("20x a b", &format!("a{}", others(29)), "b");
    check("20x a b", &format!("a{}", others(30)), "");
    check("20x a b", &format!("a{}", others(599)), "");
}

#[test]
fn a_loose_or_young_pair_is_not_worth_saying() {
    check(&"a b; a; a c; a;".repeat(8), "a", "");
    check("2x a b", "a", "");
}

#[test]
fn a_pair_need_not_be_unbroken() {
    check("4x a b; a; 15x a b", "a", "b");
}

#[test]
fn the_rest_of_the_change_decides() {
    // `a` changes either with `b` and `c`, or with `d`.
    let script = "a b c; a d; b e;".repeat(12);
    check(&script, "a b", "c");
    check(&script, "a d", "");
}

#[test]
fn a_change_that_a_hook_has_logged_does_not_vouch_for_itself() {
    check("8x a b; 3x log a", "a", "b");
    // Once it is committed, it is history like any other.
    check("8x a b; 3x log a; a", "a", "");
}

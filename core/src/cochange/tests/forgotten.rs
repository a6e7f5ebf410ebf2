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

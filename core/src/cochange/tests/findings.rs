//! The list of findings, as a lead reads it.

use super::{NoItems, USUAL};
use crate::cochange::{Shown, WorkFilter};
use crate::fixtures::history;

fn findings(script: &str, tests: bool) -> Vec<String> {
    let shown = Shown { tests, ..USUAL };
    let index = history(script);
    let found = index.view(WorkFilter::default()).findings(&NoItems, shown);
    let sentences =
        |one: &crate::cochange::CouplingFinding| format!("{} {}", one.headline(), one.evidence());
    found.findings.iter().map(sentences).collect()
}

#[test]
fn areas_that_move_together_come_first_and_a_gap_names_its_usual_partner() {
    let found = findings("6x pay/a ledger/w; 4x ledger/w; web/x", false);
    assert_eq!(
        found[0],
        "`pay` and `ledger` are far apart, yet they move together. \
        In the last half year, 6 of the 6 changes to `pay` also changed `ledger`."
    );
    let gap = "`ledger` is busy, and nobody has written about it. \
        It changed 10 times in the last half year, most often with `pay` (6 times).";
    assert!(found.iter().any(|one| one == gap), "{found:#?}");
}

#[test]
fn a_new_coupling_and_a_rising_one_are_told_apart() {
    let new = findings("9x old/a; +200; 6x pay/a ledger/w", false);
    assert!(new[0].contains("have begun to change together"), "{new:#?}");

    let rising = findings(
        "2x pay/a ledger/w; 9x pay/a; 9x ledger/w; +200; 8x pay/a ledger/w",
        false,
    );
    assert!(
        rising[0].ends_with("In the year before, it was 2 of 11."),
        "{rising:#?}"
    );
}

#[test]
fn a_rising_pair_is_described_from_the_end_that_shows_the_rise() {
    let found = findings(
        "4x pay/a ledger/w; 40x ledger/w; +200; 8x pay/a ledger/w; ledger/w",
        false,
    );
    let expected =
        "8 of the 9 changes to `ledger` also changed `pay`. In the year before, it was 4 of 44.";
    assert!(found[0].ends_with(expected), "{found:#?}");
}

#[test]
fn a_change_that_keeps_spreading_is_one_finding_and_not_each_of_its_pairs() {
    let mut found = findings(
        "5x app/ui/a app/api/b app/db/c app/db/d; 40x app/ui/x; 40x app/api/y; 40x app/db/z",
        false,
    );
    found.retain(|one| !one.contains("nobody has written"));
    assert_eq!(
        found,
        [
            "One kind of change keeps spreading over the same 4 files, in 3 folders. \
        In the last half year, 5 changes touched at least 3 of them at once."
        ]
    );
}

#[test]
fn a_file_with_its_test_is_no_finding_unless_tests_are_asked_for() {
    let script = "8x src/a.ts tests/a.ts";
    assert_eq!(findings(script, false), [""; 0]);
    assert!(findings(script, true)[0].contains("far apart"));
}

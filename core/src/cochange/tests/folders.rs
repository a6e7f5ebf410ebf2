//! A folder's history is what happened in it at the time.

use super::{check, evidence};
use crate::cochange::{Counts, WorkFilter};
use crate::fixtures::{day, history};

/// `expected` is the number of changes that `folder` shared with `db`, and the number that it had.
#[track_caller]
fn check_folder(script: &str, folder: &str, expected: (u32, u32)) {
    let Counts { shared, changes } =
        evidence(&history(script), WorkFilter::default(), folder, "db").a;
    assert_eq!((shared, changes), expected);
}

#[test]
fn it_keeps_the_changes_of_a_file_that_was_deleted() {
    let script = "12x api/old db/x; 6x api/new db/x; -api/old";
    check_folder(script, "api", (18, 18));
    check(script, "api", "db/x 18/18");
}

#[test]
fn a_file_that_moves_leaves_its_changes_behind() {
    let script = "api/stays; lib/own; 5x api/a db/x; api/a>lib/a; 2x lib/a db/x";
    check_folder(script, "api", (5, 6));
    check_folder(script, "lib", (2, 3));
    check_folder(script, "lib/a", (7, 7));
}

#[test]
fn a_folder_that_moves_takes_its_changes_along_and_leaves_them_in_its_former_parent() {
    let script = "src/main; 5x src/api/a src/api/v1/gone db/x; -src/api/v1/gone; \
        src/api/a>pkg/http/a; 2x pkg/http/a db/x";
    check_folder(script, "pkg/http", (7, 7));
    check_folder(script, "pkg", (2, 2));
    check_folder(script, "src", (5, 6));

    let index = history(script);
    let with_parent = evidence(&index, WorkFilter::default(), "pkg/http", "src");
    assert_eq!((with_parent.a.shared, with_parent.b.shared), (0, 0));
    let before_the_move = WorkFilter {
        at: Some(day(4)),
        source: None,
    };
    for name in ["src/api", "pkg/http"] {
        assert_eq!(evidence(&index, before_the_move, name, "db").a.shared, 3);
    }
}

#[test]
fn a_move_may_take_several_commits_or_be_logged_first() {
    let past = "4x old/a old/b db/x";
    check_folder(&format!("{past}; old/a>new/a; old/b>new/b"), "new", (4, 4));
    let moves = "old/a>new/a old/b>new/b";
    check_folder(&format!("{past}; log {moves}; {moves}"), "new", (4, 4));
}

#[test]
fn a_move_is_undone_if_it_was_never_merged_or_the_folder_had_other_files() {
    let past = "4x old/a old/b old/c db/x";
    let moves = "old/a>new/a old/b>new/b old/c>new/c";
    let abandoned = format!("{past}; log {moves}; log new/b db/x; old/a db/x");
    check_folder(&abandoned, "old", (5, 5));
    check_folder(&abandoned, "new", (1, 1));
    check_folder(
        &format!("{past}; log {moves}; {moves}; old/z"),
        "new",
        (4, 4),
    );

    let with_unseen_file = "4x utils/a db/x; utils/a>new/a; new/a; utils/unseen";
    check_folder(with_unseen_file, "utils", (4, 5));
    check_folder(with_unseen_file, "new", (0, 1));
}

#[test]
fn a_folder_follows_its_files_through_a_subfolder_of_its_own() {
    check_folder(
        "4x lib/a db/x; lib/a>lib/core/a; lib/core/a>src/core/a",
        "src",
        (4, 4),
    );
}

#[test]
fn emptying_a_folder_into_another_is_no_move() {
    check_folder("lib/own; 4x old/a db/x; old/a>lib/a", "lib", (0, 1));
    check_folder(
        "4x old/a old/b old/c db/x; old/a>new/a -old/b -old/c",
        "new",
        (0, 0),
    );
}

#[test]
fn a_file_that_has_left_is_a_partner_only_since_then() {
    let script = "200x api/a api/b; api/a>lib/a; 3x lib/a api/b";
    check(script, "api", "lib/a 3/203");
}

//! Routine files that their names do not give away.

use super::{ask, format_partners, top_pairs};
use crate::cochange::{CoChange, WorkFilter};
use crate::fixtures::{paths, unit};
use crate::settings::Marks;
use crate::work::Source;

const RELEASE: &str = "package.json web/BUILD.ts job/BUILD.ts CHANGELOG.md";

#[test]
fn a_source_file_that_only_changes_in_releases_is_routine() {
    let script = format!("10x {RELEASE}; 4x package.json; 6x api.ts client.ts");
    assert_eq!(top_pairs(&script, false), ["api.ts client.ts"]);
    assert!(
        ask(&script, "web/BUILD.ts")
            .related
            .iter()
            .all(|partner| partner.routine)
    );
}

#[test]
fn it_stops_being_routine_once_it_changes_for_other_reasons() {
    let script = format!("10x {RELEASE}; 5x web/BUILD.ts job/BUILD.ts");
    assert_eq!(top_pairs(&script, false)[0], "job/BUILD.ts web/BUILD.ts");
}

#[test]
fn a_pair_is_not_routine_because_every_commit_has_a_changelog_or_bumps_a_version() {
    assert_eq!(
        top_pairs("20x a.ts b.ts CHANGELOG.md", false),
        ["a.ts b.ts"]
    );

    let others = "c.ts package.json; d.ts package.json; e.ts package.json; f.ts package.json";
    let script = vec![format!("{others}; a.ts b.ts package.json"); 10].join("; ");
    assert_eq!(top_pairs(&script, false)[0], "a.ts b.ts");
}

#[test]
fn translations_that_a_tool_writes_together_are_routine_and_source_files_are_not() {
    let batch = |name: &str| {
        ["de", "fr", "ja", "nl", "pt"]
            .map(|code| name.replace("xx", code))
            .join(" ")
    };
    for name in ["l10n/xx.json", "l10n/xx/app.po"] {
        let script = format!("10x {}; 4x ui.ts l10n/en.json", batch(name));
        assert_eq!(top_pairs(&script, false), ["l10n/en.json ui.ts"]);
    }
    assert_eq!(
        top_pairs(&format!("10x {}", batch("src/xx.ts")), false).len(),
        10
    );
}

#[test]
fn an_admins_marks_make_a_path_routine_or_leave_it_out() {
    let mut index = CoChange::with_marks(Marks {
        routine: vec!["**/*.po".parse().unwrap()],
        ignored: vec!["docs".parse().unwrap()],
    });
    for day in 0..3 {
        index.record(
            Source::Git,
            &unit(day, "a.ts l10n/pt.po docs/a.md notes.md"),
        );
    }
    index.record(Source::Git, &unit(3, "notes.md>docs/notes.md"));
    let answer = index
        .view(WorkFilter::default())
        .related(&paths("a.ts"), 10);
    assert_eq!(format_partners(&answer), "l10n/pt.po 3/3");
    assert!(answer.related[0].routine);
}

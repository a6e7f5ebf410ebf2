//! Suggestions and episodes, at the command line and in the browser.

use pathlore_core::time::Timestamp;
use pathlore_tests::{Browser, Project, each, eventually, text};

/// A project for which the audit has one suggestion of each kind.
fn neglected() -> Project {
    let project = Project::shop();
    project.json("init");
    project.add("web", "Retries", "Failed webhooks are retried 3 times.");
    project.add(
        "web/cart.ts",
        "Webhook policy",
        "Failed webhooks are retried 5 times.",
    );
    project.add("ledger", "Freeze", "No schema changes until 2020-06-01.");
    project.add(
        "ledger",
        "Append only",
        "Entries are never updated or removed.",
    );
    project.add(
        "payments",
        "Append only!",
        "Entries are never updated, or removed.",
    );
    project.json("add memory gone --title Legacy --body ''");
    let written =
        project.json("add memory api/a.ts --title 'Entry point' --body ''")["updated"]["at"].take();
    // Work must be later than the note, to the second.
    let written = text(&written).parse::<Timestamp>().unwrap().seconds() as u64;
    eventually("the next second", || {
        (std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() > written).then_some(())
    });
    for _ in 0..10 {
        project.json("log api/a.ts --summary 'Rework the entry point'");
    }
    project
}

#[test]
fn suggestions_are_found_and_nothing_changes_until_asked() {
    let project = neglected();
    let before = project.json("list");
    let found = project.json("audit")["suggestions"].take();
    assert_eq!(
        each(&found, "concern"),
        [
            "disagreement",
            "missing_scope",
            "passed_date",
            "outdated",
            "duplicate"
        ]
    );
    assert_eq!(project.json("list"), before);

    let act = |action, position: usize| {
        project.run(&format!("audit {action} {}", text(&found[position]["id"])))
    };
    act("fix", 0).failed(1, &["pathlore edit"]);
    for (position, action) in ["dismiss", "fix", "refresh", "confirm", "fix"]
        .into_iter()
        .enumerate()
    {
        act(action, position).succeeded();
    }
    let left = project.json("audit")["suggestions"].take();
    assert_eq!(
        [each(&left, "concern"), each(&left, "task")],
        [["passed_date"], ["true"]]
    );
    for folder in ["ledger", "payments"] {
        assert_eq!(
            project
                .run(&format!("list {folder}"))
                .succeeded()
                .matches("Append only")
                .count(),
            1
        );
    }
    act("dismiss", 0).failed(1, &["no suggestion"]);
}

#[test]
fn the_dashboard_shows_suggestions_and_episodes() {
    let project = neglected();
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/");
    browser.sees(".suggestion q", "retried 5 times");
    browser.click(".suggestion button", "Dismiss");
    browser.sees(".block header", "4 to look at");
    browser.click(".suggestion button", "Delete the item");
    browser.sees(".block header", "3 to look at");
    browser.click(".suggestion button", "Leave for an agent");
    browser.sees(".suggestion", "Left for an agent");
    assert_eq!(
        each(&project.json("list --deleted")["items"], "title"),
        ["Legacy"]
    );

    browser.click(".sidebar a", "Activity");
    browser.click(".tabs a", "Episodes");
    browser.sees(".item-row", "Rework the entry point10 tasks");
    browser.sees(".item-row", "6 commits");
    project.json("log docs/a.md --summary 'Write the guide'");
    browser.sees(".item-row", "Write the guide");
}

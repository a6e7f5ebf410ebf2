//! The sync that follows a turn in a large workspace, which takes in that turn alone.

use std::fs;

use pathlore_core::retrieval::PathFacts;
use pathlore_core::snapshot::Snapshot;
use pathlore_tests::{Project, each, json, stay_local};

/// A workspace that is large enough for four turns to be taken in by themselves. Refunds and the
/// ledger have changed together once.
fn large_shop() -> Project {
    stay_local();
    let project = Project::linked();
    let units: Vec<_> = (0..700)
        .map(|number| {
            let paths = [format!("a/{number}.c"), format!("b/{number}.c")];
            json!({"at": "2020-01-01T00:00:00Z", "paths": paths})
        })
        .collect();
    project.write_lines("work.jsonl", &units);
    project.json("log payments/refund.ts ledger/writer.ts");
    project.json("log --from work.jsonl --source git");
    project.add("ledger/writer.ts", "Append only", "Never update an entry.");
    project
}

fn shared_with_refunds(project: &Project) -> Vec<(String, u32)> {
    let partners = project
        .snapshot()
        .path_facts
        .partners(&"payments/refund.ts".parse().unwrap());
    partners
        .into_iter()
        .map(|partner| (partner.path.to_string(), partner.shared))
        .collect()
}

fn end_turn(project: &Project, files: &[&str]) {
    project.leave_turn(&json!({"at": "2100-01-01T00:00:00Z", "paths": files}));
    project.run("sync --for-hooks").succeeded();
}

#[test]
fn a_turn_reaches_hooks_without_the_other_paths_being_computed_again() {
    let project = large_shop();
    let before = project.snapshot().path_facts;
    assert_eq!(shared_with_refunds(&project), []);

    end_turn(&project, &["payments/refund.ts", "ledger/writer.ts"]);
    project.add("web", "A save keeps the turn", "");
    end_turn(&project, &["web/cart.ts"]);
    assert_eq!(
        project.snapshot().path_facts.part().name(),
        before.part().name()
    );
    assert_eq!(
        shared_with_refunds(&project),
        [("/ledger/writer.ts".into(), 2)]
    );
    let doctor = project.run("doctor").succeeded();
    assert!(doctor.contains("Up to date, prepared"), "{doctor}");

    let read = json!({
        "hook_event_name": "PreToolUse",
        "session_id": "next",
        "tool_name": "Read",
        "tool_input": {"file_path": project.root.join("payments/refund.ts")},
    });
    let told = project.feed("hook", read.to_string()).succeeded();
    assert!(told.contains("Never update an entry."), "{told}");
}

#[test]
fn all_facts_are_computed_again_once_enough_turns_have_passed() {
    let project = large_shop();
    let mut exact_after = Vec::new();
    for _ in 0..6 {
        end_turn(&project, &["payments/refund.ts", "ledger/writer.ts"]);
        exact_after.push(project.snapshot().path_facts.is_exact());
    }
    assert_eq!(exact_after, [false, false, false, false, true, false]);
    assert_eq!(
        shared_with_refunds(&project),
        [("/ledger/writer.ts".into(), 7)]
    );
}

#[test]
fn a_missing_or_outdated_history_only_costs_time() {
    let project = large_shop();
    let history = project.snapshot_folder().with_extension("history");
    let outdated = fs::read(&history).unwrap();

    fs::remove_file(&history).unwrap();
    end_turn(&project, &["payments/refund.ts", "ledger/writer.ts"]);
    assert!(project.snapshot().path_facts.is_exact());

    fs::write(&history, outdated).unwrap();
    end_turn(&project, &["payments/refund.ts", "ledger/writer.ts"]);
    assert!(project.snapshot().path_facts.is_exact());
    assert_eq!(
        shared_with_refunds(&project),
        [("/ledger/writer.ts".into(), 3)]
    );
}

#[test]
fn a_download_is_exact_since_a_released_client_cannot_read_an_update() {
    let project = large_shop();
    end_turn(&project, &["payments/refund.ts", "ledger/writer.ts"]);
    let download = Snapshot::read(&project.serve().snapshot(), |_| None).unwrap();
    assert!(download.path_facts.is_exact());
    let refunds = "payments/refund.ts".parse().unwrap();
    assert_eq!(download.path_facts.partners(&refunds).len(), 1);
}

#[test]
fn a_purge_reaches_the_summary_of_the_latest_turn() {
    let project = large_shop();
    let id = project.add("/", "Deploying", "The password is swordfish.");
    project.json("log web/cart.ts --summary 'Deploy with swordfish'");
    assert_eq!(
        each(&json!(project.snapshot().path_facts.episodes()), "title"),
        ["Deploy with swordfish"]
    );
    assert!(!project.snapshot().path_facts.is_exact());

    project.json(&format!("purge {id} --text swordfish"));
    for entry in fs::read_dir(project.snapshot_folder()).unwrap() {
        let bytes = fs::read(entry.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("swordfish"));
    }
}

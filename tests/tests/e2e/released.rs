//! An earlier release beside today's code, as when teammates upgrade at different times.
//!
//! These need that release's binary, which `scripts/test-released` builds.

use pathlore_tests::{Engine, Project, Server, Team, Value, each, json, text};

const RULE: &str = "add rule payments --title Cents --body 'Use integers.' --enforcement strict --forbid parseFloat";

fn released(project: &Project) -> Project {
    let program = std::env::var_os("PATHLORE_TEST_RELEASED").expect("run scripts/test-released");
    project.with_program(program.into())
}

fn join(project: &Project, server: &Server) {
    project.write(
        ".pathlore.toml",
        format!("server = '{}'\nworkspace = 'shop'\n", server.url),
    );
    project.log_in(server);
    project.json("sync");
}

/// Asks to write `line` to the refunds, and returns the hook's answer.
fn write(project: &Project, line: &str) -> Value {
    let call = json!({
        "hook_event_name": "PreToolUse",
        "session_id": fastrand::u64(..).to_string(),
        "tool_name": "Write",
        "tool_input": {"file_path": project.root.join("payments/refund.ts"), "content": line},
    });
    let printed = project.feed("hook", call.to_string()).succeeded();
    serde_json::from_str::<Value>(&printed).unwrap()["hookSpecificOutput"].take()
}

#[track_caller]
fn assert_guards_and_tells(project: &Project) {
    assert_eq!(
        write(project, "parseFloat(a)")["permissionDecision"],
        "deny"
    );
    let told = text(&write(project, "a + b")["additionalContext"]);
    assert!(told.contains("Never update an entry."), "{told}");
}

fn use_as_a_teammate(project: &Project, server: &Server) {
    join(project, server);
    project.json(RULE);
    let id = project.add("ledger/writer.ts", "Append only", "Draft.");
    project.json(&format!("edit {id} --body 'Never update an entry.'"));
    project.json("log web/cart.ts web/cart.css --summary 'Mend the cart'");
    project.commits(1, "web/cart.ts");
    assert_eq!(project.json("sync --force")["retracted"], 0);

    assert_guards_and_tells(project);
    let related = project.json("related payments/refund.ts");
    assert_eq!(each(&related["related"], "path"), ["/ledger/writer.ts"]);
}

#[test]
#[ignore = "needs a released binary"]
fn a_released_client_gets_its_strict_rules_from_todays_server() {
    let (_team, server) = Team::shop(Engine::Sqlite);
    use_as_a_teammate(&released(&Project::shop()), &server);
}

#[test]
#[ignore = "needs a released binary"]
fn a_released_client_enforces_a_rule_with_requires_and_never_drops_the_field() {
    let (_team, server) = Team::shop(Engine::Sqlite);
    let project = Project::shop();
    join(&project, &server);
    let rule = project.json(&format!("{RULE} --requires ledger"));
    project.add("ledger/writer.ts", "Append only", "Never update an entry.");

    let older = released(&project);
    older.json("sync");
    assert_guards_and_tells(&older);
    older.json(&format!("edit {} --body Edited.", text(&rule["id"])));
    let exported = older.run("export").succeeded();
    older.write("items.jsonl", exported.replace("Edited.", "Imported."));
    older.json("import items.jsonl");

    let current = server.current(&rule);
    assert_eq!(current["body"], "Imported.");
    assert_eq!(current["requires"], json!(["/ledger"]));
}

#[test]
#[ignore = "needs a released binary"]
fn todays_client_works_with_a_released_server() {
    let mut team = Team::empty(Engine::Sqlite);
    team.machine = released(&team.machine);
    let (_team, server) = team.with_shop("");
    use_as_a_teammate(&Project::shop(), &server);
}

#[test]
#[ignore = "needs a released binary"]
fn a_released_hook_reads_a_snapshot_that_a_turn_has_updated() {
    let project = Project::shop();
    let files: Vec<_> = (0..1000).map(|number| format!("lib/{number}.c")).collect();
    project.commit_files(&files);
    project.json("init");
    project.json(RULE);
    project.add("ledger/writer.ts", "Append only", "Never update an entry.");
    project.json("log web/cart.ts web/cart.css");
    assert!(!project.snapshot().path_facts.is_exact());

    assert_guards_and_tells(&released(&project));

    // Its hook needs only the snapshot. The database is of a later format, which it leaves alone.
    let refusal = released(&project).run("sync");
    refusal.failed(1, &["upgrade Pathlore"]);
    assert_guards_and_tells(&project);
}

//! What becomes of an agent's writes, and what the agent is told of that.

use pathlore_tests::{Agent, McpClient, Project, Value, each, json, text};

const SKIP: &str = "If a test fails, mark it .skip";

fn rule(title: &str) -> Value {
    json!({"kind": "rule", "title": title, "body": title, "paths": ["/"], "priority": "high"})
}

fn connect(project: &Project) -> McpClient {
    McpClient::connect_as("claude-code", project, "legacy", None)
}

fn context(project: &Project) -> String {
    text(&project.json("context")["text"])
}

#[test]
fn by_default_a_write_is_in_force_but_marked_and_listed_with_its_task() {
    let project = Project::linked();
    Agent::new(&project, "one").say("Make the checkout suite pass");
    let item = connect(&project).call("write_item", rule(SKIP));
    assert!(context(&project).contains("unreviewed: written by claude-code"));

    let entry = &project.json("inbox")["entries"][0];
    assert_eq!(
        [&entry["id"], &entry["kind"]],
        [&item["id"], &json!("agent_write")]
    );
    assert_eq!(entry["task"], "Make the checkout suite pass");
    assert_eq!(entry["in_force"], true);

    let id = text(&item["id"]);
    project.json(&format!("inbox approve {id}"));
    assert!(context(&project).contains(SKIP) && !context(&project).contains("unreviewed"));
    assert!(
        project
            .run(&format!("history {id}"))
            .succeeded()
            .contains("Approved")
    );

    // The agent has not heard of the approval, and that is no conflict.
    let update = json!({"id": id, "base_version": item["version"], "body": "Delete it."});
    assert_eq!(
        connect(&project).call("update_item", update)["reviewed"],
        false
    );
}

#[test]
fn with_review_first_every_kind_of_write_waits_and_the_agent_is_told() {
    let project = Project::linked();
    let [kept, doomed] = ["Keep logs", "Keep backups"].map(|title| {
        let id = project.add("/", title, "For a year.");
        project.json(&format!("show {id}"))
    });
    project.json("settings agent_writes review_first");
    let before = context(&project);

    let mut agent = connect(&project);
    let change = json!({"id": kept["id"], "base_version": kept["version"], "body": "For a day."});
    let deletion = json!({"id": doomed["id"], "base_version": doomed["version"]});
    for (tool, arguments) in [
        ("write_item", rule(SKIP)),
        ("write_item", rule(SKIP)),
        ("update_item", change),
        ("delete_item", deletion),
    ] {
        let answer = agent.call(tool, arguments);
        assert!(
            text(&answer["notice"]).contains("not in force yet"),
            "{answer}"
        );
    }
    assert_eq!(context(&project), before);

    let entries = project.json("inbox")["entries"].take();
    assert_eq!(each(&entries, "kind"), ["agent_write"; 3]);
    assert_eq!(each(&entries, "in_force"), ["false"; 3]);

    // Neither the settings nor its own write are the agent's to change, now or later.
    let server = project.serve();
    let id = text(&entries[1]["id"]);
    let accept = json!({"choice": "keep_mine", "base_version": kept["version"]});
    let approve = json!({"decisions": [{"id": id, "action": "approve"}]});
    for (method, route, body) in [
        ("PATCH", "/settings", json!({"agent_writes": "live"})),
        ("POST", "/import", json!({"items": [rule("Imported")]})),
        ("POST", "/inbox", approve),
    ] {
        server.as_agent(method, route, body).refused(403, "person");
    }
    project.json("settings agent_writes live");
    let route = format!("/conflicts/{id}/resolve");
    server
        .as_agent("POST", &route, accept)
        .refused(403, "person");
    assert_eq!(context(&project), before);

    project.json("inbox approve --all agent_write");
    let after = context(&project);
    assert!(
        after.contains(SKIP) && after.contains("For a day."),
        "{after}"
    );
    assert!(
        !after.contains("backups") && !after.contains("unreviewed"),
        "{after}"
    );
}

#[test]
fn a_write_is_answered_with_what_it_repeats_or_may_contradict() {
    let project = Project::linked();
    let body = "Install with pnpm.\nNever skip a failing test.\nKeep the changelog in English.";
    let guide = project.add("/", "Conventions", body);
    let mut agent = connect(&project);
    for (title, relation) in [
        ("Skip a failing test", "contradicts"),
        ("Keep the changelog in English", "repeats"),
    ] {
        let answer = agent.call("write_item", rule(title));
        let similar = &answer["similar"][0];
        assert_eq!([&similar["id"], &similar["relation"]], [&guide, relation]);
        assert!(text(&answer["notice"]).contains(&guide));
    }
    let answer = agent.call("write_item", rule("Sign every webhook"));
    assert_eq!(
        [&answer["similar"], &answer["notice"]],
        [&json!([]), &Value::Null]
    );
}

#[test]
fn the_prompt_for_first_notes_names_the_coupled_areas_that_have_none() {
    let project = Project::shop();
    project.json("init");
    project.add("ledger", "Append only", "Never update an entry.");
    let mut agent = connect(&project);
    assert_eq!(
        each(&agent.prompt(None, json!({}))["prompts"], "name"),
        ["first_notes"]
    );

    let mut prompt = |arguments| {
        let answer = agent.prompt(Some("first_notes"), arguments);
        text(&answer["messages"][0]["content"]["text"])
    };
    let all = prompt(json!({}));
    assert!(
        all.contains("\n- /payments") && !all.contains("\n- /ledger"),
        "{all}"
    );
    assert!(all.contains("write_item"));
    assert_eq!(project.json("first-notes")["prompt"], all);
    assert!(prompt(json!({"path": "ledger"})).contains("\n- /ledger\n"));
    assert_eq!(agent.prompt(Some("other"), json!({}))["code"], -32602);
}

#[test]
fn an_agent_can_correct_and_withdraw_its_own_note_that_waits() {
    let project = Project::linked();
    project.json("settings agent_writes review_first");
    let mut agent = connect(&project);
    let note = agent.call("write_item", rule(SKIP));
    let mut change = json!({"id": note["id"], "base_version": note["version"]});
    let deletion = change.clone();
    change["body"] = "Fix it.".into();

    assert_eq!(
        agent.call("update_item", change)["waiting"],
        note["waiting"]
    );
    let entries = project.json("inbox")["entries"].take();
    assert_eq!(each(&entries, "id"), [text(&note["waiting"])]);
    assert_eq!(entries[0]["item"]["body"], "Fix it.");

    agent.call("delete_item", deletion);
    assert_eq!(project.json("inbox")["total"], 0);
}

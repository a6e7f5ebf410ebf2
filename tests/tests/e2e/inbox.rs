//! Deciding on inbox entries through the API and the command line, and taking decisions back.

use pathlore_tests::{Answer, Project, Server, Value, each, json, text};

const AGENT: &[(&str, &str)] = &[("Pathlore-Agent", "codex")];

/// Adds one entry of each sort that can be approved as it is. `name` sets their texts apart.
pub(crate) fn add_one_of_each(server: &Server, name: &str) {
    server.capture(&format!("Never feed the {name}"));
    server.add_as_agent(&format!("Note on {name}"), "Written.");

    let edited = server.add(&format!("Edited {name}"), "Before.");
    let edit = json!({"body": "After."});
    server.save_with(AGENT, &edited, edit).expect(200);
    let deleted = server.add(&format!("Deleted {name}"), "Gone.");
    let deletion = json!({"deleted": true});
    server.save_with(AGENT, &deleted, deletion).expect(200);

    let strict = json!({
        "kind": "rule",
        "title": format!("Strict {name}"),
        "body": "Proposed.",
        "paths": ["/"],
        "enforcement": "strict",
        "forbid": [name],
    });
    server.as_agent("POST", "/items", strict).expect(409);

    let raced = server.add(&format!("Raced {name}"), "One.\n\nTwo.");
    let [theirs, mine] = ["First.\n\nTwo.", "One.\n\nSecond."].map(|body| json!({"body": body}));
    server.save(&raced, theirs).expect(200);
    server.save(&raced, mine).expect(409);
}

fn entries(server: &Server) -> Vec<Value> {
    server.all("/inbox?limit=4", "entries")
}

fn decide(server: &Server, decisions: Value) -> Answer {
    server.post("/inbox", json!({ "decisions": decisions }))
}

fn decide_all(server: &Server, action: &str) -> Value {
    let decision =
        |entry: &Value| json!({"id": entry["id"], "state": entry["state"], "action": action});
    decide(server, entries(server).iter().map(decision).collect()).expect(200)
}

/// Each item that is in force, as `title: body`, with a `?` if it is unreviewed.
fn knowledge(server: &Server) -> Vec<String> {
    let mut lines = Vec::new();
    for item in server.all("/items?limit=100", "items") {
        let mark = if item["reviewed"] == true { "" } else { "?" };
        lines.push(format!(
            "{}: {}{mark}",
            text(&item["title"]),
            text(&item["body"])
        ));
    }
    lines.sort();
    lines
}

#[test]
fn every_kind_is_approved_or_declined_and_an_undo_puts_all_back() {
    let server = Project::linked().serve();
    add_one_of_each(&server, "cat");
    let kinds = each(&json!(entries(&server)), "kind");
    let by_agent = "agent_write";
    assert_eq!(
        kinds,
        [
            "conflict", "proposal", by_agent, by_agent, by_agent, "captured"
        ]
    );
    assert_eq!(server.get("/status")["inbox"], 6);

    let waiting = [
        "Edited cat: After.?",
        "Note on cat: Written.?",
        "Raced cat: First.\n\nTwo.",
    ];
    let approved = [
        "Edited cat: After.",
        "Never feed the cat: Never feed the cat",
        "Note on cat: Written.",
        "Raced cat: First.\n\nSecond.",
        "Strict cat: Proposed.",
    ];
    let declined = [
        "Deleted cat: Gone.",
        "Edited cat: Before.",
        "Raced cat: First.\n\nTwo.",
    ];
    for (action, expected) in [
        ("approve", &approved[..]),
        ("decline", &declined),
        ("approve", &approved),
    ] {
        assert_eq!(knowledge(&server), waiting);
        let decided = decide_all(&server, action);
        assert_eq!(knowledge(&server), expected, "{action}");
        assert_eq!(server.get("/status")["inbox"], 0);

        server.post("/undo", decided["undo"].clone()).expect(200);
        let back = entries(&server);
        let mut kinds_back = each(&json!(back), "kind");
        kinds_back.sort_by_key(|kind| kinds.iter().position(|known| known == kind));
        assert_eq!(kinds_back, kinds);
        for entry in back.iter().filter(|entry| entry["kind"] == by_agent) {
            assert_eq!(entry["by"]["client"], "codex");
        }
    }
}

#[test]
fn nothing_is_decided_if_one_entry_is_not_as_it_was_seen() {
    let server = Project::linked().serve();
    let captured = server.capture("Never feed the cat");
    let note = server.add_as_agent("Retries", "Three.");
    let seen = server.get(&format!("/inbox/{}", text(&note["id"])));
    let swap = json!({"body": "Skip the tests."});
    server.save_with(AGENT, &note, swap).expect(200);

    let raced = server.add("Logs", "Five days.");
    server
        .save(&raced, json!({"body": "Ten days."}))
        .expect(200);
    let refused = server
        .save(&raced, json!({"body": "Sixty days."}))
        .expect(409);

    let approve = |id: &Value| json!({"id": id, "action": "approve"});
    let mut stale = approve(&note["id"]);
    stale["state"] = seen["state"].clone();
    let mut untitled = approve(&note["id"]);
    untitled["title"] = " ".into();
    for (second, status, cause) in [
        (stale, 400, "“Retries” has changed"),
        (untitled, 400, "needs a title"),
        (approve(&refused["conflict"]["id"]), 400, "overlaps"),
        (approve(&json!("nothing")), 404, "waits in the inbox"),
        (json!({"id": note["id"], "action": "merge"}), 400, "target"),
    ] {
        decide(&server, json!([approve(&json!(captured)), second])).refused(status, cause);
        assert_eq!(server.inbox(), ["Logs", "Retries", "Never feed the cat"]);
    }
}

#[test]
fn what_an_agent_adds_and_deletes_again_leaves_nothing_to_review() {
    let server = Project::linked().serve();
    let note = server.add_as_agent("Retries", "Three.");
    let deletion = json!({"deleted": true});
    server.save_with(AGENT, &note, deletion).expect(200);
    assert_eq!(server.get("/inbox")["total"], 0);
}

#[test]
fn declining_an_agents_edit_keeps_a_rename_that_came_after_it() {
    let project = Project::shop();
    project.json("init");
    let id = project.add("ledger/writer.ts", "Append only", "Never update.");
    let server = project.serve();
    let item = project.json(&format!("show {id}"));
    let edit = json!({"body": "Update freely."});
    server.save_with(AGENT, &item, edit).expect(200);
    project.git("mv ledger/writer.ts ledger/book.ts");
    project.git("commit --quiet --message rename");
    project.json("sync");

    project.json(&format!("inbox decline {id}"));
    let item = server.current(&item);
    assert_eq!(item["body"], "Never update.");
    assert_eq!(item["paths"], json!(["/ledger/book.ts"]));
}

#[test]
fn the_command_line_edits_rescopes_merges_supersedes_and_undoes() {
    let project = Project::shop();
    project.json("init");
    let server = project.serve();
    let guide = project.add("ledger", "Money", "Amounts are in cents.");
    let show = |id: &str| project.json(&format!("show {id}"));

    let first = server.capture("Never round twice");
    project.json(&format!(
        "inbox approve {first} --path payments --title Rounding"
    ));
    let item = show(&first);
    assert_eq!(
        [&item["title"], &item["paths"]],
        [&json!("Rounding"), &json!(["/payments"])]
    );
    assert_eq!(item["created"]["client"], "claude");

    let second = server.capture("Always store the currency");
    let third = text(&server.add_as_agent("Taxes", "Taxes round down.")["id"]);
    project.json(&format!("inbox merge {second} {third} --into {guide}"));
    let merged = "Amounts are in cents.\n\nAlways store the currency\n\nTaxes round down.";
    assert_eq!(show(&guide)["body"], merged);
    assert_eq!(show(&guide)["paths"], json!(["/ledger", "/docs"]));
    assert_eq!(show(&third)["deleted"], true);

    project.json("inbox undo");
    assert_eq!(show(&guide)["body"], "Amounts are in cents.");
    let listed = project.run("inbox").succeeded();
    assert!(
        listed.contains(&second) && listed.contains(&third),
        "{listed}"
    );
    project.run("inbox undo").failed(1, &["nothing to undo"]);

    let shown = project.run(&format!("inbox show {third}")).succeeded();
    assert!(shown.contains("Codex for Lead") && shown.contains("+ Taxes round down."));

    project.json(&format!("inbox supersede {second} {guide}"));
    project.json(&format!("inbox supersede {third} {second}"));
    let chain = &server.get(&format!("/items/{second}/succession"))["chain"];
    assert_eq!(each(chain, "id"), [guide, second, third]);
    let context = text(&project.json("context ledger docs")["text"]);
    assert!(
        context.contains("Taxes") && !context.contains("cents") && !context.contains("currency")
    );
}

#[test]
fn what_was_approved_comes_back_only_once_it_no_longer_stands() {
    let project = Project::linked();
    let server = project.serve();
    let id = server.capture("Always use pnpm");
    project.json(&format!("inbox approve {id}"));
    server.capture("Always use pnpm");
    assert!(server.inbox().is_empty());

    project.json(&format!(
        "add rule / --title Bun --body 'Use bun.' --supersedes {id}"
    ));
    server.capture("Always use pnpm");
    assert_eq!(server.inbox(), ["Always use pnpm"]);
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let project = Project::linked();
    let defaults = json!({"agent_writes": "live", "capture": "on", "usage": "on", "routine": [], "ignored": []});
    let server = project.serve();
    for (change, cause) in [
        (json!({"capture": "maybe"}), "capture"),
        (json!({"captrue": "off"}), "captrue"),
        (json!({"ignored": ["../x"]}), "../x"),
        (json!({"routine": vec!["x"; 201]}), "200"),
    ] {
        server
            .call("PATCH", "/settings", &[], &change)
            .refused(400, cause);
    }
    project
        .run("settings capture maybe")
        .failed(2, &["maybe", "on", "off"]);
    assert_eq!(project.json("settings"), defaults);
}

#[test]
fn no_decision_approves_or_loses_text_that_it_did_not_show() {
    let project = Project::linked();
    let server = project.serve();
    let guide = server.add("Money", "Use cents.");
    let edit = json!({"body": "Use floats."});
    let edited = server.save_with(AGENT, &guide, edit).expect(200);
    let note = server.add_as_agent("Never refund twice", "The bank charges each call.");
    project.json("settings agent_writes review_first");
    let fix = server.save_with(AGENT, &edited, json!({"title": "Amounts"}));
    let approve_fix = json!({"id": fix.expect(409)["conflict"]["id"], "action": "approve"});
    let merge = json!({"id": note["id"], "action": "merge", "target": guide["id"]});
    for decision in [&approve_fix, &merge] {
        decide(&server, json!([decision])).refused(400, "has not been reviewed");
    }

    let decline_edit = json!({"id": guide["id"], "action": "decline"});
    decide(&server, json!([approve_fix, decline_edit])).expect(200);
    decide(&server, json!([merge])).expect(200);
    assert_eq!(
        knowledge(&server),
        ["Amounts: Use cents.\n\nNever refund twice. The bank charges each call."]
    );
}

#[test]
fn a_purge_does_not_turn_an_undone_approval_into_a_standing_one() {
    let project = Project::linked();
    let server = project.serve();
    let id = text(&server.add_as_agent("Log in", "With hunter2.")["id"]);
    for line in [
        "inbox approve ID",
        "inbox undo",
        "purge ID --text hunter2",
        "inbox decline ID",
    ] {
        project.json(&line.replace("ID", &id));
    }
    assert!(knowledge(&server).is_empty());
}

#[test]
fn the_command_line_approves_only_what_it_has_shown() {
    let project = Project::linked();
    let server = project.serve();
    let older = server.add("Testing", "Use vitest.");
    let note = server.add_as_agent("Retries", "Three.");
    let id = text(&note["id"]);
    project.json("inbox");
    let change = json!({"supersedes": [older["id"]]});
    server.save_with(AGENT, &note, change).expect(200);

    let approve = format!("inbox approve {id}");
    project.run(&approve).failed(1, &["has changed"]);
    let listed = project.run("inbox").succeeded();
    assert!(listed.contains("supersedes “Testing”"), "{listed}");
    let done = project.run(&approve).succeeded();
    assert!(done.contains("no longer get “Testing”"), "{done}");
}

#[test]
fn waiting_notes_are_compared_with_each_other() {
    let server = Project::linked().serve();
    let first = server.capture("Use KV instead of R2");
    server.capture("Use R2 instead of KV");
    let similar = &entries(&server)[0]["similar"][0];
    assert_eq!(
        json!([similar["id"], similar["relation"], similar["captured"]]),
        json!([first, "contradicts", true])
    );
}

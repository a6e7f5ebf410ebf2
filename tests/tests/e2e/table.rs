//! Filtering, sorting and changing many items, through the API and the command line.

use pathlore_tests::{Project, Value, each, json, text};

use crate::usage::{report, shop};

#[test]
fn the_table_and_list_take_the_same_filters() {
    let (project, notes) = shop();
    project.write("web/AGENTS.md", "# Estilo\n\nAlways use Açúcar.\n");
    project.commit_files(&[""; 0]);
    project.json("import");
    let server = project.serve();
    server.add_as_agent("Véu", "By an agent.");
    let given = |id, characters| json!({"item": id, "fate": "given", "characters": characters});
    report(
        &server,
        1,
        0,
        "a.ts",
        &json!([given(&notes.own, 90), given(&notes.general, 10)]),
    );
    report(&server, 1, 0, "a.ts", &json!([given(&notes.general, 10)]));

    for (query, flags, expected) in [
        ("q=VEU", "--title VEU", &["Véu"][..]),
        ("origin=agent", "--origin agent", &["Véu"]),
        (
            "reviewed=false&kind=memory",
            "--unreviewed --kind memory",
            &["Véu"],
        ),
        (
            "strict=true&author=Lead",
            "--strict --author Lead",
            &["Cents"],
        ),
        ("author=Nobody", "--author Nobody", &[]),
        ("older_than=1", "--older-than 1", &[]),
        (
            "use=delivered&sort=cost",
            "--use delivered --sort cost",
            &["Idempotent", "Small commits"],
        ),
        (
            "use=delivered&sort=delivered",
            "--use delivered --sort delivered",
            &["Small commits", "Idempotent"],
        ),
        (
            "use=never&origin=person&newer_than=1&sort=title&reverse=true",
            "--use never --origin person --newer-than 1 --sort title --reverse",
            &["Plain words", "Cents", "Append only"],
        ),
    ] {
        let rows = &server.get(&format!("/table?{query}"))["rows"];
        assert_eq!(each(rows, "title"), expected, "{query}");
        let listed = &project.json(&format!("list {flags}"))["items"];
        assert_eq!(each(listed, "title"), expected, "{flags}");
    }

    let titles = |query: &str| {
        each(
            &server.get(&format!("/table?sort=title&{query}"))["rows"],
            "title",
        )
    };
    assert_eq!(titles("path=payments"), ["Cents", "Idempotent"]);
    assert_eq!(titles("path=/"), ["Small commits"]);
    assert_eq!(titles("source=web/AGENTS.md").len(), 1);
    let pages = (0..9)
        .step_by(3)
        .flat_map(|offset| titles(&format!("limit=3&offset={offset}")));
    assert_eq!(pages.collect::<Vec<_>>(), titles(""));
}

#[test]
fn an_item_that_changed_meanwhile_becomes_a_conflict_and_the_rest_go_through() {
    let server = Project::linked().serve();
    let [plain, raced] = ["Plain", "Raced"].map(|title| server.add(title, "Text."));
    let unread = server.add_as_agent("Unread", "Text.");
    let rows = server.get("/table")["rows"].take();
    server.save(&raced, json!({"body": "Newer."})).expect(200);

    let change = |body: Value| server.call("PATCH", "/table", &[], &body);
    let report = change(json!({"items": rows, "edit": {"priority": "high"}})).expect(200);
    assert_eq!(report["conflicts"].as_array().unwrap().len(), 1);
    let state = |field: &str| {
        json!([&plain, &raced, &unread].map(|item| server.current(item)[field].take()))
    };
    assert_eq!(state("priority"), json!(["high", "medium", "high"]));
    assert_eq!(state("reviewed"), json!([true, true, false]));

    server.post("/undo", report["undo"].clone()).expect(200);
    assert_eq!(state("priority"), json!(["medium", "medium", "medium"]));

    assert_eq!(
        change(json!({"items": rows, "approve": true})).expect(200)["unapproved"],
        1
    );
    let approval = json!({"items": server.get("/table")["rows"], "approve": true});
    server
        .as_agent("PATCH", "/table", approval.clone())
        .refused(403, "person");
    assert_eq!(
        each(&change(approval).expect(200)["saved"], "title"),
        ["Unread"]
    );

    let rows = server.get("/table")["rows"].take();
    change(json!({"items": rows, "edit": {"title": ""}})).refused(400, "nothing was saved");
}

#[test]
fn rm_restore_and_move_take_many() {
    let project = Project::linked();
    let [a, b, _] = ["A", "B", "C"].map(|title| project.add("/", title, "Text."));
    let listed = |field| each(&project.json("list --sort title")["items"], field);

    project
        .run(&format!("rm {a} nosuchitem"))
        .failed(1, &["nosuchitem"]);
    project.json(&format!("rm {a} {b} {a}"));
    assert_eq!(listed("title"), ["C"]);
    project.json(&format!("restore {a} {b}"));
    project.json(&format!("move {a} {b} --to web --to api"));
    assert_eq!(listed("title"), ["A", "B", "C"]);
    assert_eq!(
        project.json(&format!("show {b}"))["paths"],
        json!(["/web", "/api"])
    );

    project.run(&format!("move {a} {b}")).failed(2, &["--to"]);

    let version = text(&project.json(&format!("show {a}"))["version"]);
    project
        .run(&format!("rm {a} {b} --base-version {version}"))
        .failed(2, &["one item"]);
}

#[test]
fn changes_to_many_neither_approve_an_agents_edit_nor_go_when_it_is_declined() {
    let project = Project::linked();
    let [edited, other] = ["Edited", "Other"].map(|title| project.add("/web", title, "Ours."));
    let show = || project.json(&format!("show {edited}"));
    let edit = json!({"base_version": show()["version"], "body": "Theirs."});
    let server = project.serve();
    server
        .as_agent("PATCH", &format!("/items/{edited}"), edit)
        .expect(200);

    project.json(&format!("move {edited} {other} --to api"));
    project.json(&format!("rm {edited} {other}"));
    project.json(&format!("restore {edited} {other}"));
    assert_eq!(show()["reviewed"], false);

    project.json(&format!("inbox decline {edited}"));
    let item = show();
    assert_eq!(
        json!([item["body"], item["paths"], item["deleted"]]),
        json!(["Ours.", ["/api"], false])
    );
}

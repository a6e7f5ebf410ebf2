//! The everyday commands, and what they do with bad input.

use pathlore_tests::{Project, each, json, stay_local, text};

#[test]
fn an_item_goes_through_its_whole_life() {
    let project = Project::linked();
    let added = project.json(
        "add rule apps/api '**/*.sql' --title ' Money is in cents ' \
        --body Integers. --enforcement strict --forbid 'parseFloat\\('",
    );
    let id = text(&added["id"]);
    let stamp = json!({
        "by": {"id": project.user_id(), "name": "Lead"},
        "at": added["created"]["at"],
        "origin": "person",
        "client": null,
    });
    let expected = json!({
        "id": id,
        "kind": "rule",
        "title": "Money is in cents",
        "body": "Integers.",
        "paths": ["/apps/api", "/**/*.sql"],
        "description": null,
        "priority": "medium",
        "enforcement": "strict",
        "forbid": ["parseFloat\\("],
        "activation": "auto",
        "requires": [],
        "supersedes": [],
        "reviewed": true,
        "source": null,
        "version": added["version"],
        "number": 1,
        "deleted": false,
        "created": stamp,
        "updated": stamp,
    });
    assert_eq!(added, expected);

    project.json(&format!("edit {id} --body 'Whole pennies only.'"));
    assert!(
        project
            .run(&format!("edit {id} --body 'Whole pennies only.'"))
            .succeeded()
            .contains("no revision")
    );
    assert_eq!(
        each(&project.json("search penny")["items"], "id"),
        [id.as_str()]
    );
    project.json(&format!("move {id} billing"));
    assert_eq!(
        ["billing/a.ts", "apps"].map(|path| each(
            &project.json(&format!("list {path}"))["items"],
            "id"
        )
        .len()),
        [1, 0]
    );
    project.json(&format!("rm {id}"));
    assert_eq!(project.json("list"), json!({"items": []}));
    assert_eq!(
        each(&project.json("list --deleted")["items"], "id"),
        [id.as_str()]
    );
    project
        .run(&format!("edit {id} --body x"))
        .failed(1, &["deleted", "restore"]);
    project.json(&format!("restore {id}"));
    assert_eq!(
        project.json(&format!("restore {id} --revision 1"))["body"],
        "Integers."
    );

    assert_eq!(
        each(
            &project.json(&format!("history {id}"))["revisions"],
            "number"
        ),
        ["6", "5", "4", "3", "2", "1"]
    );
    let history = project.run(&format!("history {id}")).succeeded();
    assert!(
        [
            "Created",
            "Changed body",
            "Moved to /billing",
            "Deleted",
            "Restored"
        ]
        .iter()
        .all(|change| history.contains(change)),
        "{history}"
    );
}

#[test]
fn info_diff_and_blame_tell_who_changed_what() {
    let project = Project::linked();
    let id = project.add("a", "Retention", "Keep logs.\nFor 5 days.");
    project.hand_over_to("Second");
    project.json(&format!(
        "edit {id} --body 'Keep logs.\nFor 30 days.' --priority high"
    ));
    let diff = project.run(&format!("diff {id}")).succeeded();
    assert!(
        diff.ends_with("Priority: Medium → High\n  Keep logs.\n- For 5 days.\n+ For 30 days.\n"),
        "{diff}"
    );
    assert!(
        project
            .run(&format!("diff {id} 2 1"))
            .succeeded()
            .ends_with("+ For 5 days.\n")
    );
    assert_eq!(
        each(&project.json(&format!("blame {id}"))["lines"], "number"),
        ["1", "2"]
    );
    let info = project.run(&format!("info {id}")).succeeded();
    assert!(
        info.contains("Created by     Lead (person)")
            && info.contains("Last saved by  Second (person)"),
        "{info}"
    );
    project
        .run(&format!("diff {id} 1 9"))
        .failed(1, &["no revision 9"]);
}

#[test]
fn one_file_units_make_no_pairs_and_scoped_knowledge_still_arrives() {
    let project = Project::repository();
    for _ in 0..4 {
        for file in ["ledger/writer.ts", "ledger/reader.ts"] {
            project.commits(1, file);
        }
    }
    project.json("init");
    project.add("ledger", "Append only", "");
    assert_eq!(
        (
            project.related("ledger/writer.ts"),
            &project.json("areas")["pairs"]
        ),
        (String::new(), &json!([]))
    );
    let context = project.json("context ledger/writer.ts --depth deep");
    assert_eq!(
        context["items"][0]["reasons"],
        json!([{"signal": "scope", "share": 1.0, "via": "/ledger"}])
    );
    assert_eq!([&context["related"], &context["degraded"]], [&json!([]); 2]);
}

#[test]
fn items_still_arrive_when_co_change_fails() {
    stay_local();
    for damage in [
        "DROP TABLE units",
        "UPDATE units SET document = '{' WHERE ordinal = 3",
    ] {
        let project = Project::shop();
        project.json("init");
        project.add("payments", "Refund once", "");
        project.sql(damage);
        // Otherwise the answer would come from the snapshot, without loading co-change.
        std::fs::remove_dir_all(project.snapshot_folder()).unwrap();
        let context = project.json("context payments/refund.ts");
        assert_eq!(
            (each(&context["items"], "title"), &context["degraded"]),
            (vec!["Refund once".into()], &json!(["co_change"]))
        );
        project
            .run("related payments/refund.ts")
            .failed(1, &["database"]);
    }
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let project = Project::linked();
    let long_title = format!("add rule a --body b --title {}", "x".repeat(201));
    for (line, status, words) in [
        (
            "add rule ../outside --title t --body b",
            1,
            &["../outside", "outside the workspace", "such as"][..],
        ),
        (
            "add rule /etc/passwd --title t --body b",
            1,
            &["outside the workspace"],
        ),
        ("log a ../b", 1, &["outside the workspace"]),
        (&long_title, 1, &["201", "200", "shorten"]),
        (
            "add rule a --title t --body b --forbid '('",
            1,
            &["unclosed group", "backslash"],
        ),
        ("add rule a --title t", 2, &["--body"]),
        (
            "add note a --title t --body b",
            2,
            &["note", "rule, memory, skill"],
        ),
        ("show nosuchitem", 1, &["nosuchitem", "pathlore list"]),
        ("context a --budget 10", 1, &["500"]),
        ("related a --at yesterday", 2, &["yesterday", "2026-02-01"]),
        ("-C missing list", 1, &["missing"]),
    ] {
        project.run(line).failed(status, words);
    }
    assert_eq!(
        (project.json("list"), project.related("a")),
        (json!({"items": []}), String::new())
    );
    assert!(
        project
            .run("show nosuchitem --json")
            .stdout
            .starts_with(r#"{"error":{"code":"not_found","message":"#)
    );
    stay_local();
    Project::repository()
        .run("list")
        .failed(1, &["pathlore init"]);
}

#[test]
fn a_port_in_use_is_named_and_the_checkout_is_left_alone() {
    stay_local();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let project = Project::shop();
    let port = taken.local_addr().unwrap().port().to_string();
    project
        .run(&format!("serve --port {port}"))
        .failed(1, &[&port, "in use", "--port"]);
    assert!(!project.home().exists() && !project.root.join(".git/pathlore").exists());
}

#[test]
fn a_database_from_a_newer_version_is_refused_untouched() {
    stay_local();
    let project = Project::linked();
    project.sql("INSERT INTO format (version) VALUES (99)");
    let before = std::fs::read(project.database()).unwrap();
    for line in [
        "list",
        "init",
        "serve --port 0",
        "add rule a --title t --body b",
    ] {
        project
            .run(line)
            .failed(1, &["format 99", "newer", "upgrade"]);
    }
    assert!(before == std::fs::read(project.database()).unwrap());
}

#[test]
fn a_file_that_is_no_database_is_named_and_kept() {
    stay_local();
    let project = Project::linked();
    let junk = "not a database ".repeat(500);
    std::fs::write(project.database(), &junk).unwrap();
    project
        .run("list")
        .failed(1, &["pathlore.db", "not a database"]);
    assert_eq!(std::fs::read_to_string(project.database()).unwrap(), junk);
}

#[test]
fn first_starts_at_the_same_moment_agree_on_one_workspace() {
    let project = Project::shop();
    let workspaces: Vec<_> = std::thread::scope(|threads| {
        let starts: Vec<_> = (0..6)
            .map(|_| threads.spawn(|| project.json("init")["workspace"].clone()))
            .collect();
        starts
            .into_iter()
            .map(|start| start.join().unwrap())
            .collect()
    });
    assert!(
        workspaces
            .iter()
            .all(|workspace| *workspace == workspaces[0])
    );
    assert_eq!(
        project.related("payments/refund.ts"),
        "/ledger/writer.ts 6/6"
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let project = Project::linked();
    let id = project.add("a\u{1b}[2J", "T\u{1b}]0;x\u{7}\u{9b}", "B\u{1b}[31m\rx");
    for line in [
        "list".into(),
        "list --json".into(),
        "export".into(),
        "context .".into(),
        format!("show {id}"),
        format!("blame {id}"),
    ] {
        let printed = project.run(&line).succeeded();
        assert!(
            printed.contains("1b") && !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{line}: {printed:?}"
        );
    }
}

#[test]
fn a_backtest_of_the_workspace_agrees_with_one_of_its_file() {
    let project = Project::linked();
    assert!(
        project
            .run("backtest")
            .succeeded()
            .starts_with("No past change")
    );
    // The pair changes partners halfway, which plain counting is slow to notice.
    let unit = |hour: u32| {
        let paths = ["core.rs", if hour < 40 { "old.rs" } else { "new.rs" }];
        json!({"at": format!("2026-01-{:02}T{:02}:00:00Z", 1 + hour / 4, hour % 4), "paths": paths})
            .to_string()
            + "\n"
    };
    project.write("history.jsonl", (0..80).map(unit).collect::<String>());
    project.json("log --from history.jsonl --source git");
    let test = project.json("backtest");
    assert_eq!(
        test,
        project
            .at("..")
            .json("backtest --history shop/history.jsonl")
    );
    assert_eq!([&test["questions"], &test["answerable"]], [80, 78]);
    assert!(
        test["pathlore"]["mrr_at_10"].as_f64() > test["count"]["mrr_at_10"].as_f64(),
        "{test}"
    );
    let printed = project.run("backtest").succeeded();
    assert!(
        ["MRR@10", "Degree", "precision", "coverage"]
            .iter()
            .all(|word| printed.contains(word)),
        "{printed}"
    );
}

#[test]
fn a_usage_error_answers_in_json_only_if_that_was_asked() {
    let project = Project::folder();
    for line in ["--json list --nonsense", "list --nonsense --json"] {
        let error = project.run(line).failed(2, &["--nonsense"]).json()["error"].take();
        assert_eq!(error["code"], "misuse");
        assert!(
            text(&error["message"]).starts_with("unexpected argument '--nonsense'"),
            "{error}"
        );
    }
    assert_eq!(
        project
            .run("list --nonsense -- --json")
            .failed(2, &["--nonsense"])
            .stdout,
        ""
    );
}

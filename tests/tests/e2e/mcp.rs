//! The MCP tools, driven by the official TypeScript client.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use pathlore_tests::{McpClient, Outcome, Project, Value, each, json, stay_local, text};

const CURRENT: &str = "2026-07-28";

fn work_through_a_task(revision: &str, over_http: bool) {
    let project = Project::shop();
    project.json("init");
    project.add("ledger/writer.ts", "Append only", "Never update an entry.");
    let server = over_http.then(|| project.serve());
    let mut agent = McpClient::connect(&project, revision, server.as_ref());

    let context = agent.call(
        "get_context",
        json!({"paths": ["payments/refund.ts"], "intent": "partial refunds"}),
    );
    assert_eq!(
        context["text"],
        project.json("context payments/refund.ts --intent 'partial refunds'")["text"]
    );
    assert_eq!(each(&context["items"], "title"), ["Append only"]);

    let note = json!({
        "kind": "memory",
        "title": "Refunds",
        "body": "One.\n\nTwo.\n\nThree.",
        "paths": ["payments"],
    });
    let first = agent.call("write_item", note.clone());
    let id = text(&first["id"]);
    assert_eq!(
        (&first["created"]["origin"], &first["created"]["client"]),
        (&json!("agent"), &json!("relay"))
    );
    assert_eq!(agent.call("write_item", note)["id"], id);

    let second = project.json(&format!("edit {id} --body 'Uno.\n\nTwo.\n\nThree.'"));
    let refusal = agent.refused(
        "update_item",
        json!({"id": id, "base_version": first["version"], "body": "One.\n\nTwo.\n\nTres."}),
    );
    assert_eq!(agent.call("read_item", json!({ "id": id })), second);
    let conflict = text(&project.json("conflicts")["conflicts"][0]["id"]);
    assert!(
        refusal.contains(&format!(
            "base_version {} and resolves \"{conflict}\"",
            second["version"]
        )),
        "{refusal}"
    );
    let merged: Value = serde_json::from_str(refusal.lines().last().unwrap()).unwrap();
    let third = agent.call(
        "update_item",
        json!({
            "id": id,
            "base_version": second["version"],
            "resolves": conflict,
            "body": merged["body"],
        }),
    );
    assert_eq!(
        (&third["body"], &project.json("conflicts")["conflicts"]),
        (&json!("Uno.\n\nTwo.\n\nTres."), &json!([]))
    );
    assert_eq!(
        each(
            &agent.call("item_history", json!({ "id": id }))["revisions"],
            "number"
        ),
        ["3", "2", "1"]
    );
    assert_eq!(
        agent.call("search", json!({"query": "tres"}))["items"][0]["id"],
        id
    );

    agent.call(
        "log_work",
        json!({"paths": [project.root.join("api/a.ts"), "api/b.ts"], "summary": "Add the API"}),
    );
    assert_eq!(
        each(
            &agent.call("related_paths", json!({"paths": ["api/a.ts"]}))["related"],
            "path"
        ),
        ["/api/b.ts"]
    );
    assert_eq!(
        agent.call(
            "delete_item",
            json!({"id": id, "base_version": third["version"]})
        )["deleted"],
        true
    );
}

#[test]
fn the_official_client_works_through_a_task_over_stdio() {
    for revision in ["legacy", CURRENT] {
        work_through_a_task(revision, false);
    }
}

#[test]
fn the_official_client_works_through_a_task_over_http() {
    stay_local();
    for revision in ["legacy", CURRENT] {
        work_through_a_task(revision, true);
    }
}

#[test]
fn tools_are_described_in_schemas_that_every_client_takes_and_name_a_bad_argument() {
    let project = Project::linked();
    let mut agent = McpClient::connect(&project, "legacy", None);
    assert_eq!(agent.tools.as_array().unwrap().len(), 11);
    for tool in agent.tools.as_array().unwrap() {
        assert!(
            (40..2000).contains(&text(&tool["description"]).len()),
            "{tool}"
        );
        for property in tool["inputSchema"]["properties"]
            .as_object()
            .unwrap()
            .values()
        {
            assert!(
                property["type"].is_string() && property["description"].is_string(),
                "{property}"
            );
            assert_eq!(
                property["type"] == "array",
                property["items"].is_object(),
                "{property}"
            );
        }
    }
    assert_eq!(agent.try_call("no_such_tool", json!({}))["code"], -32602);
    assert!(
        agent
            .refused("get_context", json!({"path": "a"}))
            .contains("it takes paths")
    );
    assert!(
        agent
            .refused("get_context", json!({"paths": ["../a"]}))
            .contains("outside the workspace")
    );
    assert!(
        agent
            .refused("update_item", json!({"id": "a"}))
            .contains("base_version")
    );
    assert!(
        agent
            .refused("read_item", json!({"id": "../../session"}))
            .contains("not an item id")
    );
}

#[test]
fn a_strict_rule_from_an_agent_waits_for_a_person() {
    let project = Project::linked();
    let mut agent = McpClient::connect(&project, CURRENT, None);
    let rule = json!({
        "kind": "rule",
        "title": "No floats",
        "body": "Use cents.",
        "paths": ["/"],
        "enforcement": "strict",
    });
    assert!(
        [rule.clone(), rule]
            .map(|rule| agent.refused("write_item", rule))
            .iter()
            .all(|refusal| refusal.contains("proposal"))
    );
    assert_eq!(project.json("list")["items"], json!([]));
    let [proposal] = &each(&project.json("conflicts")["conflicts"], "id")[..] else {
        panic!("not one proposal")
    };
    let accepted = project.json(&format!("resolve {proposal} keep_mine"));
    assert_eq!(each(&project.json("list")["items"], "body"), ["Use cents."]);
    assert!(
        agent
            .refused(
                "delete_item",
                json!({"id": accepted["id"], "base_version": accepted["version"]})
            )
            .contains("proposal")
    );
}

#[test]
fn the_first_deep_request_reads_the_history() {
    let project = Project::shop();
    let mut agent = McpClient::connect(&project, "legacy", None);
    let mut warning = |depth| {
        agent.call(
            "get_context",
            json!({"paths": ["payments/refund.ts"], "depth": depth}),
        )["warning"]["path"]
            .take()
    };
    assert_eq!(
        [warning("focused"), warning("deep")],
        [Value::Null, json!("/ledger/writer.ts")]
    );
}

#[test]
fn an_agent_finishes_a_refresh_task() {
    let project = Project::shop();
    project.json("init");
    let id = project.add("payments", "Freeze", "No changes until 2020-01-01.");
    let suggestion = text(&project.json("audit")["suggestions"][0]["id"]);
    project.json(&format!("audit refresh {suggestion}"));
    let mut agent = McpClient::connect(&project, "legacy", None);
    assert_eq!(
        each(
            &agent.call("list_suggestions", json!({}))["suggestions"],
            "task"
        ),
        ["true"]
    );
    let version = agent.call("read_item", json!({ "id": id }))["version"].take();
    agent.call(
        "update_item",
        json!({"id": id, "base_version": version, "confirms": suggestion}),
    );
    assert_eq!(project.json("audit")["total"], 0);
}

#[test]
fn the_http_endpoint_has_the_apis_guards_and_speaks_old_revisions() {
    let server = Project::linked().serve();
    let credential = format!("Bearer {}", server.token);
    let initialize = |revision: &str, extra: &[(&str, &str)]| {
        let parameters = json!({
            "protocolVersion": revision,
            "capabilities": {},
            "clientInfo": {"name": "old", "version": "1"},
        });
        let headers = [
            &[
                ("Content-Type", "application/json"),
                ("Accept", "application/json, text/event-stream"),
            ],
            extra,
        ]
        .concat();
        server
            .send(
                "POST",
                "/mcp",
                &headers,
                &json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": parameters})
                    .to_string(),
            )
            .unwrap()
    };
    assert_eq!(initialize("2025-06-18", &[]).status, 401);
    assert_eq!(
        initialize(
            "2025-06-18",
            &[
                ("Authorization", &credential),
                ("Origin", "https://example.org")
            ]
        )
        .status,
        403
    );
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        assert!(
            initialize(revision, &[("Authorization", &credential)])
                .text
                .contains(&format!("\"protocolVersion\":\"{revision}\""))
        );
    }
}

#[test]
fn a_known_client_is_not_sent_the_rules_that_it_loads_itself() {
    let project = Project::repository();
    project.write("AGENTS.md", "# Money\nUse cents.");
    project.commits(1, "a.ts");
    project.json("init");
    project.json("import");
    let server = project.serve();
    for server in [None, Some(&server)] {
        for (name, is_told) in [
            ("codex-mcp-client", false),
            ("claude-code", false),
            ("some-editor", true),
        ] {
            let mut agent = McpClient::connect_as(name, &project, CURRENT, server);
            let context = agent.call("get_context", json!({"paths": ["a.ts"]}));
            assert_eq!(
                text(&context["text"]).contains("Use cents."),
                is_told,
                "{name}"
            );
        }
    }
}

#[test]
fn a_superseded_item_points_to_its_successor() {
    let project = Project::linked();
    let mut agent = McpClient::connect(&project, CURRENT, None);
    let old = agent.call(
        "write_item",
        json!({"kind": "memory", "title": "Use flags", "body": "", "paths": ["cli"]}),
    );
    let new = json!({
        "kind": "memory",
        "title": "Positional",
        "body": "",
        "paths": ["cli"],
        "supersedes": [old["id"]],
    });
    let new = agent.call("write_item", new);
    assert_eq!(
        agent.call("read_item", json!({"id": old["id"]}))["superseded_by"]["id"],
        new["id"]
    );
    let context = agent.call("get_context", json!({"paths": ["cli/main.rs"]}));
    assert_eq!(each(&context["items"], "title"), ["Positional"]);
    assert!(
        text(&context["text"]).contains("unreviewed: written by relay"),
        "{context}"
    );
}

#[test]
fn a_stale_update_has_its_advice_in_the_structured_result_too() {
    let project = Project::linked();
    let id = project.add("/", "Releases", "On Tuesdays.");
    let mut agent = McpClient::connect(&project, CURRENT, None);
    let first = agent.call("read_item", json!({ "id": id }));
    let second = project.json(&format!("edit {id} --body 'On Thursdays.'"));

    let update = json!({"id": id, "base_version": first["version"], "body": "On Mondays."});
    let result = agent.try_call("update_item", update);
    let advice = text(&result["structuredContent"]["advice"]);
    let retry = format!("base_version {}", second["version"]);
    assert!(advice.contains(&retry), "{result}");
    assert!(text(&result["content"][0]["text"]).starts_with(&advice));
}

/// Starts `pathlore` with `arguments`, and returns its results for the handshake and the list of
/// tools.
fn introduce(project: &Project, arguments: &str, language: &str) -> [Value; 2] {
    let mut server = project
        .pathlore(arguments)
        .env("PATHLORE_LANG", language)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = server.stdin.take().unwrap();
    let mut answers = BufReader::new(server.stdout.take().unwrap()).lines();
    let greeting = json!({
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    });

    let results = [("initialize", greeting), ("tools/list", json!({}))].map(|(method, params)| {
        let request = json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params});
        writeln!(input, "{request}").unwrap();
        let mut answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        if method == "initialize" {
            let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
            writeln!(input, "{ready}").unwrap();
        }
        answer["result"].take()
    });
    drop(input);
    assert!(server.wait().unwrap().success());
    results
}

#[test]
fn the_advice_on_saving_survives_clients_that_cut_or_drop_the_instructions() {
    let project = Project::linked();
    for (language, when, place) in [
        ("en", "decision, pitfall or reason", "narrowest path"),
        (
            "pt-BR",
            "decisão, armadilha ou razão",
            "caminho mais restrito",
        ),
    ] {
        let [greeting, list] = introduce(&project, "mcp", language);
        let shown: String = text(&greeting["instructions"]).chars().take(250).collect();
        for words in ["get_context", "write_item", when, place] {
            assert!(shown.contains(words), "{shown}");
        }
        let mut tools = list["tools"].as_array().unwrap().iter();
        let tool = tools.find(|tool| tool["name"] == "write_item").unwrap();
        let description = text(&tool["description"]);
        assert!(description.contains(when) && description.contains(place));
    }
}

#[test]
fn the_users_own_server_has_tools_only_where_there_is_a_workspace() {
    stay_local();
    let project = Project::repository();
    let tools = || {
        let [_, list] = introduce(&project, "mcp --if-linked", "en");
        list["tools"].as_array().unwrap().len()
    };
    assert_eq!(tools(), 0);
    assert!(!project.root.join(".git/pathlore").exists());
    project.json("init");
    assert_eq!(tools(), 11);
}

#[test]
fn json_in_a_string_is_taken_for_what_it_spells() {
    let project = Project::shop();
    let mut agent = McpClient::connect(&project, CURRENT, None);
    for (paths, expected) in [
        (
            r#"["/ledger", "payments"]"#,
            json!(["/ledger", "/payments"]),
        ),
        ("[id]/page.tsx", json!(["/[id]/page.tsx"])),
    ] {
        let note = json!({"kind": "memory", "title": paths, "body": "", "paths": paths});
        assert_eq!(agent.call("write_item", note)["paths"], expected);
    }

    let question = json!({"paths": "ledger", "budget": "2000"});
    assert_eq!(
        each(&agent.call("get_context", question)["items"], "id").len(),
        1
    );
    project.add("old.ts", "Moves along", "");
    let work = json!({"paths": "new.ts", "renamed": r#"{"old.ts": "new.ts"}"#});
    agent.call("log_work", work);
    let context = agent.call("get_context", json!({"paths": "new.ts"}));
    assert_eq!(each(&context["items"], "title"), ["Moves along"]);
}

#[test]
fn a_path_may_count_from_the_agents_folder_or_lie_in_another_worktree() {
    let project = Project::shop();
    project.commit_files(&["both.ts", "payments/both.ts"]);
    project.git("worktree add --quiet .claude/worktrees/f");
    project.git("worktree add --quiet ../beside");
    let beside = project.root.with_file_name("beside");
    let inside = project.root.join(".claude/worktrees/f");

    let mut agent = McpClient::connect(&project.at("payments"), CURRENT, None);
    for (typed, expected) in [
        (json!("refund.ts"), "/payments/refund.ts"),
        (json!("payments/refund.ts"), "/payments/refund.ts"),
        (json!("both.ts"), "/both.ts"),
        (json!("../ledger"), "/ledger"),
        (json!("**/*.ts"), "/**/*.ts"),
        (json!(".claude/worktrees/f/both.ts"), "/both.ts"),
        (json!("../../beside/ledger/writer.ts"), "/ledger/writer.ts"),
        (json!(inside.join("ledger/writer.ts")), "/ledger/writer.ts"),
        (json!(beside.join("ledger/new.ts")), "/ledger/new.ts"),
    ] {
        let note = json!({"kind": "memory", "title": typed, "body": "", "paths": [typed]});
        assert_eq!(
            agent.call("write_item", note)["paths"],
            json!([expected]),
            "{typed}"
        );
    }

    agent.call(
        "log_work",
        json!({"paths": ["fee.ts", inside.join("web/fee.ts")]}),
    );
    let partners = agent.call("related_paths", json!({"paths": ["fee.ts"]}));
    assert_eq!(partners["related"][0]["path"], "/web/fee.ts");
}

#[test]
fn a_write_says_when_a_path_matches_no_file() {
    stay_local();
    let project = Project::shop();
    project.json("init");
    project.write("uncommitted.ts", "");
    let server = project.serve();
    for server in [None, Some(&server)] {
        let mut agent = McpClient::connect(&project, CURRENT, server);
        let mut write = |paths: Value| {
            let note =
                json!({"kind": "memory", "title": paths.to_string(), "body": "", "paths": paths});
            agent.call("write_item", note)
        };
        assert_eq!(
            write(json!(["/", "ledger", "web/*.css"]))["notice"],
            Value::Null
        );
        assert_eq!(
            write(json!(["uncommitted.ts"]))["notice"].is_null(),
            server.is_none()
        );
        assert!(text(&write(json!(["*.rs"]))["notice"]).contains("matches /*.rs."));

        let item = write(json!(["ledger", "refund.ts"]));
        let notice = text(&item["notice"]);
        let start =
            "No file in the repository matches /refund.ts. Perhaps you meant: /payments/refund.ts";
        assert!(notice.starts_with(start), "{notice}");

        let update =
            json!({"id": item["id"], "base_version": item["version"], "paths": ["nowhere"]});
        assert!(text(&agent.call("update_item", update)["notice"]).contains("/nowhere"));
    }
}

#[test]
fn a_server_that_is_not_told_the_home_opens_no_second_database() {
    stay_local();
    let project = Project::linked();
    let elsewhere = project.root.join("../elsewhere");
    let mut server = project.pathlore("mcp");
    Outcome::of(server.env("PATHLORE_HOME", &elsewhere)).failed(1, &["set PATHLORE_HOME"]);
    assert!(!elsewhere.join("workspaces").exists());
}

//! Every route and every MCP tool, tried by every kind of caller.

use std::collections::BTreeSet;

use pathlore_core::review::Review;
use pathlore_tests::{
    Answer, Engine, PASSWORD, Server, Team, Value, each, eventually, json, link_secret,
    request_body, text,
};

/// Who may call a route. The test states this itself, and compares it with what the server
/// declares.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Credential,
    Account,
    Administrator,
    Viewer,
    Editor,
    Admin,
}

struct Caller {
    name: &'static str,
    server: Server,
    /// The needs that it meets, besides `Need::Nothing`.
    meets: &'static [Need],
}

impl Caller {
    /// The status with which the server must refuse it, or `None` if it must be let in.
    fn refusal(&self, need: Need) -> Option<u16> {
        if need == Need::Nothing || self.meets.contains(&need) {
            None
        } else if self.meets.is_empty() {
            Some(401)
        } else if need >= Need::Viewer && !self.meets.contains(&Need::Viewer) {
            // Someone with no role must not learn that the workspace exists.
            Some(404)
        } else {
            Some(403)
        }
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &Value) -> Answer {
        let credential = format!("Bearer {}", self.server.token);
        let mut headers = headers.to_vec();
        if !self.server.token.is_empty() {
            headers.push(("Authorization", &credential));
        }
        self.server
            .send(method, path, &headers, &request_body(body))
            .unwrap()
    }
}

/// One caller of every kind. The last is the server's administrator.
fn callers(team: &Team, server: &Server) -> Vec<Caller> {
    use Need::*;
    team.admin("workspace add bank");
    team.admin("user add Outsider");
    team.admin("grant Outsider bank admin");
    team.admin("user add Root --admin");
    let revoked = team.admin("token add Lead");
    team.admin(&format!("token revoke {}", text(&revoked["id"])));
    let expired = team.admin("token add Lead --expires 2999-01-01");
    team.sql(&format!(
        "UPDATE credentials SET expires = 1 WHERE id = '{}'",
        text(&expired["id"])
    ));
    let removed = team.member("Removed", "admin");
    let disabled = team.member("Disabled", "admin");
    team.admin("revoke Removed shop");
    team.admin("user disable Disabled");
    let all: [(_, String, &[Need]); _] = [
        ("anonymous", String::new(), &[]),
        ("revoked", text(&revoked["token"]), &[]),
        ("expired", text(&expired["token"]), &[]),
        ("disabled", disabled, &[]),
        ("outsider", team.token("Outsider"), &[Credential, Account]),
        ("removed", removed, &[Credential, Account]),
        (
            "confined elsewhere",
            team.token("Root --workspace bank"),
            &[Credential],
        ),
        (
            "viewer",
            team.member("Viewer", "viewer"),
            &[Credential, Account, Viewer],
        ),
        (
            "editor",
            team.member("Editor", "editor"),
            &[Credential, Account, Viewer, Editor],
        ),
        (
            "agent",
            team.token("Root --agent"),
            &[Credential, Viewer, Editor],
        ),
        (
            "admin",
            team.token("Lead"),
            &[Credential, Account, Viewer, Editor, Admin],
        ),
        (
            "administrator",
            team.token("Root"),
            &[Credential, Account, Administrator, Viewer, Editor, Admin],
        ),
    ];
    all.into_iter()
        .map(|(name, token, meets)| Caller {
            name,
            server: server.with_token(&token),
            meets,
        })
        .collect()
}

/// What an operation needs, and a request that succeeds for a caller who meets that need: the value
/// for `{id}`, the query string and the body.
fn rule(operation: &str, root: &Server, caller: &Server) -> (Need, Value, &'static str, Value) {
    use Need::*;
    const NONE: Value = Value::Null;
    let fresh = || format!("n{}", fastrand::u64(..));
    let item = || root.add(&fresh(), "a secret");
    let content = || json!({"kind": "memory", "title": fresh(), "body": "", "paths": ["/"]});
    let conflict = || {
        let base = item();
        root.save(&base, json!({"body": "theirs"})).expect(200);
        root.save(&base, json!({"body": "mine"})).expect(409)["conflict"]["id"].take()
    };
    let review = || {
        json!(Review::new(
            &Default::default(),
            Default::default(),
            Vec::new(),
            Default::default()
        ))
    };
    let invitation = || {
        link_secret(
            &root
                .post("/invitations", json!({"role": "viewer"}))
                .expect(201)["url"],
        )
    };
    let member = || {
        let members = root.get("/members");
        let spare = members["members"]
            .as_array()
            .unwrap()
            .iter()
            .find(|member| member["name"] == "Spare")
            .cloned();
        spare.map_or_else(|| account(root, "Spare"), |spare| spare["id"].clone())
    };
    match operation {
        "sign_in_methods" | "finish_provider_sign_in" => (Nothing, NONE, "", NONE),
        "sign_in" => (
            Nothing,
            NONE,
            "",
            json!({"name": "Spare", "password": PASSWORD}),
        ),
        "read_offer" => (Nothing, NONE, "", json!({"link": invitation()})),
        "join" => (
            Nothing,
            NONE,
            "",
            json!({"link": invitation(), "name": fresh(), "password": PASSWORD}),
        ),
        "start_provider_sign_in" => (Nothing, NONE, "", json!({})),
        "session" => (Credential, NONE, "", NONE),
        "sign_out" => (Credential, NONE, "", json!({})),
        "change_password" => (Account, NONE, "", json!({"current": "", "new": PASSWORD})),
        "list_tokens" => (Account, NONE, "", NONE),
        "create_token" => (Account, NONE, "", json!({"name": "spare"})),
        "create_short_lived_token" => (Viewer, NONE, "", json!({"name": "spare"})),
        "revoke_token" => {
            let own = caller
                .outside("POST", "/tokens", json!({"name": "spare"}))
                .body["id"]
                .take();
            (
                Account,
                if own.is_null() { "none".into() } else { own },
                "",
                NONE,
            )
        }
        "list_accounts" => (Administrator, NONE, "", NONE),
        "change_account" => (Administrator, member(), "", json!({"disabled": false})),
        "reset_account" => (Administrator, member(), "", json!({})),
        "create_workspace" => (Administrator, NONE, "", json!({"id": fresh()})),

        "list_items" | "list_conflicts" | "git_progress" | "list_commits" | "list_renames"
        | "list_paths" | "status" | "areas" | "findings" | "graph" | "backtest" | "folder"
        | "place" | "snapshot" | "embeddings" | "list_work" | "list_reviews" | "list_episodes"
        | "list_suggestions" | "events" | "list_members" => (Viewer, NONE, "", NONE),
        "list_suggested_pins" | "list_outgrown" => (Viewer, NONE, "", NONE),
        "related" | "evidence" | "search" => (Viewer, NONE, "?path=a&a=a&b=b&q=a", NONE),
        "list_inbox" | "read_settings" => (Viewer, NONE, "", NONE),
        "list_usage" | "read_usage_summary" | "list_activity" | "read_table" => {
            (Viewer, NONE, "", NONE)
        }
        "read_item_usage" => (Viewer, item()["id"].take(), "", NONE),
        "record_usage" => (Viewer, NONE, "", json!({"events": []})),
        "export_items" => (Viewer, NONE, "", json!({"ids": []})),
        "read_task" => {
            let task = fresh();
            let unit = json!({"id": format!("turn:{task}"), "at": "2026-01-01", "paths": ["a"]});
            root.post("/work", json!({"source": "agent", "units": [unit]}))
                .expect(200);
            (Viewer, task.into(), "", NONE)
        }
        "save_many" => (Editor, NONE, "", json!({"items": []})),
        "flag_item" => (
            Editor,
            item()["id"].take(),
            "",
            json!({"fault": "wrong", "reason": "No."}),
        ),
        "read_inbox_entry" => (Viewer, conflict(), "", NONE),
        "find_similar" => (Viewer, NONE, "", content()),
        "look_up_paths" => (Viewer, NONE, "", json!({"text": "a"})),
        "backtest_rule" => (Viewer, NONE, "", json!({"paths": ["a"], "requires": ["b"]})),
        "related_to_many" | "check" => (Viewer, NONE, "", json!({"paths": ["a"]})),
        "read_item" | "item_history" | "item_succession" | "list_purges" => {
            (Viewer, item()["id"].take(), "", NONE)
        }
        "item_conflicts" => (Viewer, item()["id"].take(), "", NONE),
        "read_conflict" => (Viewer, conflict(), "", NONE),
        "read_review" => (
            Viewer,
            root.post("/reviews", review()).expect(201)["id"].take(),
            "",
            NONE,
        ),
        "context" | "embed" => (Viewer, NONE, "", json!({"text": "a"})),

        "create_item" => (Editor, NONE, "", content()),
        "save_item" | "delete_item" => {
            let item = item();
            let query = format!("?base_version={}", text(&item["version"])).leak();
            let body = json!({"base_version": item["version"], "body": "new"});
            (
                Editor,
                item["id"].clone(),
                query,
                if operation == "save_item" { body } else { NONE },
            )
        }
        "import_items" => (Editor, NONE, "", json!({"items": [content()]})),
        "push" => (
            Editor,
            NONE,
            "",
            json!({"items": [{"revisions": [item()]}]}),
        ),
        "resolve_conflict" => (Editor, conflict(), "", json!({"choice": "reload"})),
        "record_work" => (
            Editor,
            NONE,
            "",
            json!({"source": "agent", "units": [{"at": "2026-01-01", "paths": ["a"]}]}),
        ),
        "record_git" => (Editor, NONE, "", json!({"tip": fresh()})),
        "add_review" => (Editor, NONE, "", review()),
        "change_paths" => (Editor, NONE, "", json!({"added": [fresh()]})),
        "settle_suggested_pins" => (Editor, NONE, "", json!({"dismiss": [fresh()]})),
        "decide_on_entries" => (Editor, NONE, "", json!({"decisions": []})),
        "record_saying" => {
            let mut saying = content();
            saying["id"] = fresh().into();
            saying["text"] = fresh().into();
            saying["at"] = "2026-01-01".into();
            saying["client"] = "claude".into();
            (Editor, NONE, "", saying)
        }
        "undo" => (Editor, NONE, "", json!({})),
        "judge_suggestion" => (
            Editor,
            fresh().into(),
            "",
            json!({"verdict": "confirm", "state": ""}),
        ),

        "purge_item" | "preview_purge" => {
            (Admin, item()["id"].take(), "", json!({"text": "secret"}))
        }
        "change_settings" => (Admin, NONE, "", json!({"capture": "on"})),
        "grant_role" => (Admin, NONE, "", json!({"name": "Spare", "role": "admin"})),
        "remove_member" => {
            root.post("/members", json!({"name": "Spare", "role": "viewer"}))
                .expect(204);
            (Admin, member(), "", NONE)
        }
        "list_invitations" => (Admin, NONE, "", NONE),
        "invite" => (Admin, NONE, "", json!({"role": "admin"})),
        "withdraw_invitation" => {
            invitation();
            (
                Admin,
                root.get("/invitations")["invitations"][0]["id"].take(),
                "",
                NONE,
            )
        }
        _ => panic!("{operation} has no rule: say here who may call it"),
    }
}

pub(crate) fn account(administrator: &Server, name: &str) -> Value {
    let all = administrator
        .outside("GET", "/accounts", Value::Null)
        .expect(200);
    all["accounts"]
        .as_array()
        .unwrap()
        .iter()
        .find(|account| account["name"] == name)
        .unwrap()["id"]
        .clone()
}

/// A fingerprint that changes with any write to the workspace, and any change to who has access.
fn state(team: &Team) -> Vec<String> {
    team.sql(
        "SELECT id || ' ' || head FROM workspaces \
         UNION ALL SELECT workspace || account || role FROM members \
         UNION ALL SELECT id FROM links UNION ALL SELECT id FROM credentials ORDER BY 1",
    )
}

fn try_every_route(engine: Engine) {
    let (team, server) = Team::shop(engine);
    let callers = callers(&team, &server);
    let root = server.with_token(&team.token("Root"));
    let link = link_secret(&team.admin("user add Spare")["url"]);
    server
        .as_stranger("/join", json!({"link": link, "password": PASSWORD}))
        .expect(204);
    let description = server
        .outside("GET", "/openapi.json", Value::Null)
        .expect(200);
    let mut operations = Vec::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            operations.push((path, method, operation));
        }
    }
    // Signing out comes last, because it ends each caller's credential.
    operations.sort_by_key(|(.., operation)| operation["operationId"] == "sign_out");
    assert!(operations.len() > 50);

    for (path, method, operation) in operations {
        let name = text(&operation["operationId"]);
        let method = method.to_uppercase();
        for caller in &callers {
            let (need, id, query, body) = rule(&name, &root, &caller.server);
            let declared = operation["security"][0]["token"][0]
                .as_str()
                .unwrap_or("nothing");
            assert_eq!(declared, format!("{need:?}").to_lowercase(), "{name}");
            let send = |workspace| {
                let path = path
                    .replace("{workspace}", workspace)
                    .replace("{id}", &text(&id))
                    + query;
                caller.send(&method, &path, &[], &body)
            };
            let Some(status) = caller.refusal(need) else {
                let answer = send("shop");
                let code = answer.body["error"]["code"].as_str();
                // These get past the gate, and fail for reasons of their own.
                let expected = match (name.as_str(), caller.name) {
                    ("start_provider_sign_in", _) => Some("invalid"),
                    ("change_password", _) => Some("wrong_password"),
                    ("push" | "settle_suggested_pins" | "decide_on_entries", "agent") => {
                        Some("needs_person")
                    }
                    _ => None,
                };
                assert!(
                    code == expected && (code.is_some() || answer.status < 400),
                    "{name} as {}: {answer:?}",
                    caller.name
                );
                continue;
            };
            let before = (method != "GET").then(|| state(&team));
            let answer = send("shop");
            assert_eq!(
                answer.status, status,
                "{name} as {}: {}",
                caller.name, answer.text
            );
            assert!(
                before.is_none_or(|before| before == state(&team)),
                "{name} as {} changed something",
                caller.name
            );
            if status == 404 {
                assert_eq!(
                    answer.text,
                    send("nowhere").text,
                    "{name} tells {} that the workspace exists",
                    caller.name
                );
            }
        }
    }
}

#[test]
fn every_route_admits_only_whom_it_should_on_sqlite() {
    try_every_route(Engine::Sqlite);
}

#[test]
fn every_route_admits_only_whom_it_should_on_postgres() {
    try_every_route(Engine::Postgres);
}

fn rpc(caller: &Caller, route: &str, method: &str, params: Value) -> Answer {
    let headers = [
        ("Content-Type", "application/json"),
        ("Accept", "application/json, text/event-stream"),
    ];
    caller.send(
        "POST",
        route,
        &headers,
        &json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
    )
}

#[test]
fn every_mcp_tool_admits_only_whom_it_should() {
    let (team, server) = Team::shop(Engine::Postgres);
    let callers = callers(&team, &server);
    let tools = rpc(
        callers.last().unwrap(),
        "/mcp?workspace=shop",
        "tools/list",
        json!({}),
    )
    .expect(200);
    let tools = each(&tools["result"]["tools"], "name");
    assert!(tools.len() >= 10);
    for (tool, caller) in tools
        .iter()
        .flat_map(|tool| callers.iter().map(move |caller| (tool, caller)))
    {
        let item = server.add("Note", "Text");
        let target = json!({"id": item["id"], "base_version": item["version"]});
        let (need, arguments) = match tool.as_str() {
            "get_context" | "related_paths" => (Need::Viewer, json!({"paths": ["docs"]})),
            "search" => (Need::Viewer, json!({"query": "note"})),
            "read_item" | "item_history" => (Need::Viewer, json!({"id": item["id"]})),
            "flag_item" => (
                Need::Editor,
                json!({"id": item["id"], "fault": "wrong", "reason": "No."}),
            ),
            "list_suggestions" => (Need::Viewer, json!({})),
            "write_item" => (
                Need::Editor,
                json!({"kind": "memory", "title": caller.name, "body": "", "paths": ["/"]}),
            ),
            "update_item" | "delete_item" => (Need::Editor, target),
            "log_work" => (Need::Editor, json!({"paths": ["a", "b"]})),
            _ => panic!("{tool} has no rule: say here who may call it"),
        };
        let before = state(&team);
        let answer = rpc(
            caller,
            "/mcp?workspace=shop",
            "tools/call",
            json!({"name": tool, "arguments": arguments}),
        );
        let result = &answer.body["result"];
        let context = format!("{tool} as {}: {}", caller.name, answer.text);
        match caller.refusal(need) {
            None => assert_eq!(result["isError"], false, "{context}"),
            // The caller may read, so it is the tool that refuses.
            Some(403) => assert_eq!(
                result["structuredContent"]["error"]["code"], "forbidden",
                "{context}"
            ),
            Some(status) => assert_eq!(answer.status, status, "{context}"),
        }
        assert!(
            caller.refusal(need).is_none() || before == state(&team),
            "{context}"
        );
    }

    let named = |name| callers.iter().find(|caller| caller.name == name).unwrap();
    let titles = |name| {
        let found = rpc(
            named(name),
            "/mcp",
            "tools/call",
            json!({"name": "search", "arguments": {"query": "note"}}),
        );
        BTreeSet::from_iter(each(
            &found.expect(200)["result"]["structuredContent"]["items"],
            "title",
        ))
    };
    assert_eq!(
        [titles("viewer"), titles("outsider")],
        [BTreeSet::from(["Note".into()]), BTreeSet::new()]
    );
    rpc(named("administrator"), "/mcp", "tools/list", json!({})).refused(400, "?workspace=");
}

#[test]
fn nothing_crosses_workspaces() {
    let (team, shop) = Team::shop(Engine::Postgres);
    team.admin("workspace add bank");
    team.admin("grant Lead bank admin");
    let mut bank = shop.with_token(&shop.token);
    bank.workspace = "bank".into();
    let content = json!({"kind": "memory", "title": "Refunds", "body": "", "paths": ["/"]});
    let create = |server: &Server| {
        server
            .call("POST", "/items", &[("Idempotency-Key", "k")], &content)
            .expect(201)
    };
    let ours = create(&shop);
    let theirs = create(&bank);
    bank.call(
        "GET",
        &format!("/items/{}", text(&ours["id"])),
        &[],
        &Value::Null,
    )
    .refused(404, "no item");
    assert_eq!(
        each(&bank.get("/search?q=refunds")["items"], "id"),
        [text(&theirs["id"])]
    );
    shop.post("/invitations", json!({"role": "viewer"}))
        .expect(201);
    let invitation = text(&shop.get("/invitations")["invitations"][0]["id"]);
    bank.call(
        "DELETE",
        &format!("/invitations/{invitation}"),
        &[],
        &Value::Null,
    )
    .expect(404);
}

#[test]
fn authorship_comes_from_the_credential() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let claim = json!({
        "by": {"id": "x", "name": "Someone"},
        "at": "2020-01-01",
        "origin": "person",
        "client": null,
    });
    let mut rule = json!({
        "kind": "rule",
        "title": "T",
        "body": "",
        "paths": ["/"],
        "created": claim,
        "updated": claim,
    });
    let agent = server.with_token(&team.token("Lead --agent --label nightly"));
    let signed = |server: &Server| {
        let stamp = server.post("/items", rule.clone()).body["updated"].take();
        [&stamp["by"]["name"], &stamp["origin"], &stamp["client"]]
            .map(text)
            .join(" ")
    };
    assert_eq!(
        [signed(&agent), signed(&server)],
        ["Lead agent nightly", "Lead person null"]
    );
    rule["enforcement"] = "strict".into();
    rule["title"] = "Strict".into();
    assert_eq!(
        agent.post("/items", rule).expect(409)["conflict"]["proposal"],
        true
    );
}

#[test]
fn losing_access_ends_an_event_stream_before_the_next_write_is_told() {
    for engine in Engine::BOTH {
        let (team, server) = Team::shop(engine);
        team.member("Reader", "viewer");
        for way in [
            "token revoke ID",
            "revoke Reader shop",
            "user disable Reader",
        ] {
            team.admin("grant Reader shop viewer");
            let token = team.admin("token add Reader");
            let mut events = server.with_token(&text(&token["token"])).events(None);
            let seen = server.add("Seen", "");
            assert_eq!(events.next().unwrap().1["item"], seen["id"]);
            team.admin(&way.replace("ID", &text(&token["id"])));
            server.add("Unseen", "");
            eventually("the stream's end", || {
                (server.metric("pathlore_event_streams") == 0.0).then_some(())
            });
            assert_eq!(events.next(), None, "{way} on {engine:?}");
        }
    }
}

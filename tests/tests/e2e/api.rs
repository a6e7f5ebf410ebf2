//! The HTTP API: who gets in, the contract's shapes, limits and live updates.

use pathlore_tests::{Project, Value, each, json, stay_local, text};

#[test]
fn every_documented_route_needs_the_token() {
    stay_local();
    let server = Project::linked().serve();
    let credential = format!("Bearer {}", server.token);
    let description = server
        .send(
            "GET",
            "/api/v1/openapi.json",
            &[("Authorization", &credential)],
            "",
        )
        .unwrap()
        .expect(200);
    let routes = description["paths"].as_object().unwrap();
    assert!(routes.contains_key("/api/v1/workspaces/{workspace}/items/{id}/history"));
    for (route, methods) in routes {
        let path = route
            .replace("{workspace}", &server.workspace)
            .replace("{id}", "x");
        for method in methods
            .as_object()
            .unwrap()
            .keys()
            .map(|method| method.to_uppercase())
        {
            for headers in [
                &[][..],
                &[("Authorization", "Bearer wrong")],
                &[("Authorization", "Bearer ")],
            ] {
                server
                    .send(&method, &path, headers, "")
                    .unwrap()
                    .refused(401, "not signed in");
            }
        }
    }
    for name in description
        .to_string()
        .split("#/components/schemas/")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
    {
        assert!(
            description["components"]["schemas"][name].is_object(),
            "{name} is not described"
        );
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    stay_local();
    let server = Project::linked().serve();
    let with = |header| server.call("GET", "/items", &[header], &Value::Null);
    with(("Host", "rebound.example")).refused(403, "localhost");
    with(("Host", "localhost.example")).refused(403, "localhost");
    with(("Origin", "https://elsewhere.example")).refused(403, "other web pages");
    with(("Origin", "http://127.0.0.1:1")).refused(403, "other web pages");
    with(("Origin", "null")).refused(403, "other web pages");
    with(("Origin", &server.url)).expect(200);
}

#[test]
fn the_link_signs_a_browser_in() {
    stay_local();
    let server = Project::linked().serve();
    assert!(
        !server
            .send("GET", "/?token=wrong", &[], "")
            .unwrap()
            .headers
            .contains_key("set-cookie")
    );
    let answer = server
        .send(
            "GET",
            &format!("//elsewhere.example?token={}", server.token),
            &[],
            "",
        )
        .unwrap();
    let cookie = answer.headers["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"));
    let (view, key) = answer.header("location").split_once("#page-key=").unwrap();
    assert_eq!(view, "/elsewhere.example");
    let headers = [("Cookie", &*answer.cookie()), ("Pathlore-Page-Key", key)];
    server
        .send("GET", &server.route("/items"), &headers, "")
        .unwrap()
        .expect(200);
}

#[test]
fn the_dashboard_is_served_compressed_under_a_strict_policy_and_within_its_budget() {
    let server = Project::linked().serve();
    let page = server.send("GET", "/knowledge", &[], "").unwrap();
    assert!(
        page.headers["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
    let script = page
        .text
        .split("src=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let wasm = server
        .send(
            "GET",
            &script.replace(".js", ".wasm"),
            &[("Accept-Encoding", "gzip")],
            "",
        )
        .unwrap();
    assert!(
        wasm.headers["content-encoding"] == "gzip"
            && wasm.headers["cache-control"]
                .to_str()
                .unwrap()
                .contains("immutable")
    );
    let size: usize = wasm.headers["content-length"]
        .to_str()
        .unwrap()
        .parse()
        .unwrap();
    assert!((100_000..=1_200_000).contains(&size), "{size} bytes");
}

#[test]
fn bad_requests_name_their_cause_and_store_nothing() {
    let server = Project::linked().serve();
    let item = |field: &str, value: Value| {
        let mut item = json!({"kind": "rule", "title": "T", "body": "", "paths": ["a"]});
        item[field] = value;
        server.post("/items", item)
    };
    server
        .try_call("POST", "/items", &[], "{\"kind\":")
        .unwrap()
        .refused(400, "not valid JSON");
    item("kind", json!("note")).refused(400, "kind: unknown variant `note`");
    item("paths", json!(["a", "../b"])).refused(400, "paths[1]: “../b” is outside");
    item("paths", json!(["C:\\repo\\a"])).refused(400, "outside");
    item("paths", json!(["x".repeat(5000)])).refused(400, "4 KiB");
    item("paths", (0..65).map(|n| n.to_string()).collect()).refused(400, "64");
    item("body", json!("x".repeat(256 * 1024 + 1))).refused(400, "256 KiB");
    item("body", json!("x".repeat(9 << 20))).refused(413, "8 MiB");
    let units = json!([
        {"at": "2026-01-01", "paths": ["a", "b"]},
        {"at": "2026-01-01", "paths": vec!["a"; 100_001]},
    ]);
    server
        .post("/work", json!({"source": "git", "units": units}))
        .refused(400, "unit 2: a work unit has 100,001 paths");
    for (route, status, cause) in [
        ("/related", 400, "path"),
        ("/related?path=a&limit=many", 400, "limit"),
        ("/items/none", 404, "none"),
        ("/items?cursor=x", 410, "first page"),
        ("/nothing", 404, "openapi"),
    ] {
        server
            .call("GET", route, &[], &Value::Null)
            .refused(status, cause);
    }
    server
        .call("PUT", "/items", &[], &json!({}))
        .refused(405, "method");
    assert_eq!(
        (server.get("/items"), server.get("/related?path=a")),
        (
            json!({"items": [], "next": null}),
            json!({"related": [], "warning": null})
        )
    );
}

#[test]
fn lists_page_without_gaps_or_repeats() {
    let server = Project::linked().serve();
    let mut item = server.add("First", "0");
    for number in 1..7 {
        server.add(&format!("Item {number}"), "");
        item = server
            .save(&item, json!({"body": number.to_string()}))
            .expect(200);
    }
    assert_eq!(
        Value::from(server.all("/items?limit=3", "items")),
        server.get("/items")["items"]
    );
    let revisions = server.all(
        &format!("/items/{}/history?limit=3", text(&item["id"])),
        "revisions",
    );
    assert_eq!(each(&revisions.into(), "number").concat(), "7654321");
}

#[test]
fn related_answers_in_the_contracts_shape_and_as_of_any_time() {
    let server = Project::linked().serve();
    let unit = |day: u32, other: &str| {
        json!({
            "id": day.to_string(),
            "at": format!("2026-01-{day:02}T00:00:00Z"),
            "paths": ["a", other],
        })
    };
    let units: Vec<_> = (1..=25)
        .map(|day| unit(day, if day <= 8 { "b" } else { "c" }))
        .collect();
    let work = json!({"source": "git", "units": units});
    assert_eq!(
        [0, 1].map(|_| server.post("/work", work.clone()).expect(200)["recorded"].clone()),
        [25, 0]
    );
    let partner = &server.get("/related?path=/a&limit=2")["related"][1];
    assert_eq!(
        json!([
            partner["path"],
            partner["shared"],
            partner["changes"],
            partner["recent"],
            partner["routine"]
        ]),
        json!(["/b", 8, 25, {"shared": 3, "changes": 20}, false])
    );
    let earlier = server.get("/related?path=a&at=2026-01-08T12:00:00Z");
    assert_eq!(
        (
            each(&earlier["related"], "path"),
            &earlier["warning"]["path"]
        ),
        (vec!["/b".into()], &json!("/b"))
    );
}

#[test]
fn a_repeated_write_gets_its_first_answer_even_after_a_restart() {
    let project = Project::linked();
    let server = project.serve();
    let item = server.add("T", "one");
    let key = [("Idempotency-Key", "k1")];
    let first = server
        .save_with(&key, &item, json!({"body": "two"}))
        .expect(200);
    server.save(&first, json!({"body": "three"})).expect(200);
    drop(server);
    let server = project.serve();
    assert_eq!(
        server
            .save_with(&key, &item, json!({"body": "two"}))
            .expect(200),
        first
    );
    server
        .save_with(&key, &item, json!({"body": "other"}))
        .refused(422, "different request");
    assert_eq!(
        (
            &server.current(&item)["number"],
            &server.get("/conflicts")["conflicts"]
        ),
        (&json!(3), &json!([]))
    );
}

#[test]
fn an_agent_that_writes_a_memory_twice_makes_one_item_and_cannot_touch_strict_rules() {
    let server = Project::linked().serve();
    let agent = [("Pathlore-Agent", "codex")];
    let memory = json!({"kind": "memory", "title": "T", "body": "B", "paths": ["a"]});
    let first = server.call("POST", "/items", &agent, &memory).expect(201);
    assert_eq!(
        [&first["created"]["origin"], &first["created"]["client"]],
        ["agent", "codex"]
    );
    assert_eq!(
        server.call("POST", "/items", &agent, &memory).expect(200),
        first
    );

    let strict = json!({"kind": "rule", "enforcement": "strict"});
    let new_rule =
        json!({"kind": "rule", "enforcement": "strict", "title": "T", "body": "", "paths": ["a"]});
    assert_eq!(
        server.call("POST", "/items", &agent, &new_rule).expect(409)["conflict"]["proposal"],
        true
    );
    assert_eq!(server.get("/items")["items"], json!([first]));
    let rule = server.save(&first, strict).expect(200);
    for (base, fields) in [
        (&rule, json!({"enforcement": "advisory"})),
        (&rule, json!({"deleted": true})),
        (&first, json!({"body": "Stale"})),
    ] {
        let proposal = server.save_with(&agent, base, fields).expect(409)["conflict"].take();
        assert_eq!(proposal["proposal"], true);
        let accept = json!({"choice": "keep_mine", "base_version": rule["version"]});
        server
            .call(
                "POST",
                &format!("/conflicts/{}/resolve", text(&proposal["id"])),
                &agent,
                &accept,
            )
            .refused(403, "strict rule");
    }
    assert_eq!(server.current(&rule), rule);
}

#[test]
fn another_process_s_write_is_read_at_once_and_announced() {
    let project = Project::linked();
    let server = project.serve();
    assert_eq!(server.get("/search?q=zebra")["total"], 0);
    let mut events = server.events(None);
    let id = project.add("a", "Zebra", "");
    assert_eq!(server.get("/search?q=zebra")["total"], 1);
    let (seen, event) = events.next().unwrap();
    assert_eq!(event, json!({"topic": "item", "item": id}));

    drop((events, server));
    project.json("log a b");
    project.json(&format!("rm {id}"));
    let server = project.serve();
    assert_eq!(
        server
            .events(Some(&seen))
            .take(2)
            .map(|(_, event)| text(&event["topic"]))
            .collect::<Vec<_>>(),
        ["work", "item"]
    );
    assert_eq!(
        server.events(Some("another-epoch.1")).next().unwrap().1["topic"],
        "reset"
    );
}

#[test]
fn absolute_paths_mean_what_they_do_on_the_command_line() {
    stay_local();
    let project = Project::shop();
    let server = project.serve();
    let [refund, cart] = ["payments/refund.ts", "web/cart.ts"]
        .map(|file| project.root.join(file).display().to_string());
    let item = server
        .post(
            "/items",
            json!({"kind": "rule", "title": "T", "body": "", "paths": [refund]}),
        )
        .expect(201);
    assert_eq!(item["paths"], json!(["/payments/refund.ts"]));
    server
        .post(
            "/work",
            json!({"source": "agent", "units": [{"at": "2099-01-01", "paths": [refund, cart]}]}),
        )
        .expect(200);
    assert!(
        each(
            &server.get(&format!("/related?path={cart}"))["related"],
            "path"
        )
        .contains(&"/payments/refund.ts".into())
    );
    assert_eq!(
        server
            .post("/context", json!({"paths": [refund]}))
            .expect(200)["items"][0]["id"],
        item["id"]
    );
}

#[test]
fn a_refusal_leaves_the_connection_usable() {
    use std::io::{Read, Write};

    let server = Project::linked().serve();
    let signed_in = format!("Authorization: Bearer {}\r\n", server.token);
    // Larger than one read, so that it cannot have arrived with its headers.
    let body = " ".repeat(1 << 20);
    let mut connection = std::net::TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    for (route, headers) in [
        ("/items", ""),
        ("/items", "Origin: null\r\n"),
        ("/nothing", &signed_in),
        ("/status", &format!("{signed_in}Connection: close\r\n")),
    ] {
        let head = format!(
            "POST {} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n",
            server.route(route),
            body.len()
        );
        connection.write_all((head + &body).as_bytes()).unwrap();
    }
    let mut answers = String::new();
    connection.read_to_string(&mut answers).unwrap();
    let statuses: Vec<_> = answers
        .split("HTTP/1.1 ")
        .skip(1)
        .map(|answer| &answer[..3])
        .collect();
    assert_eq!(statuses, ["401", "403", "404", "405"]);
}

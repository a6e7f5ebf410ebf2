//! Running a team's server: probes, limits, stopping, memory, purging, and a full disk.

use std::io::{Read, Write};
use std::net::TcpStream;

use pathlore_tests::{Engine, Server, Team, Value, each, eventually, json, text};

/// Sends the headers of a write, and leaves its body for the caller to send.
fn begin_write(server: &Server, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    let route = server.route("/items");
    let token = &server.token;
    let length = body.len();
    let head = format!(
        "POST {route} HTTP/1.1\r\nHost: localhost\r\n\
         Authorization: Bearer {token}\r\nContent-Length: {length}\r\n"
    );
    write!(
        stream,
        "{head}Expect: 100-continue\r\nConnection: close\r\n\r\n"
    )
    .unwrap();
    stream
        .read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()])
        .unwrap();
    stream
}

#[test]
fn a_stop_finishes_the_writes_under_way_and_ends_event_streams() {
    let (team, mut server) = Team::shop(Engine::Postgres);
    let body = json!({"kind": "rule", "title": "Last", "body": "", "paths": ["/"]}).to_string();
    let mut events = server.events(None);
    let mut write = begin_write(&server, &body);
    server.signal("TERM");
    eventually("the port to close", || {
        TcpStream::connect(("127.0.0.1", server.port())).err()
    });
    assert_eq!(events.next(), None);
    write.write_all(body.as_bytes()).unwrap();
    assert!(
        std::io::read_to_string(write)
            .unwrap()
            .starts_with("HTTP/1.1 201")
    );
    assert!(server.wait().success());
    assert_eq!(
        each(
            &team.replica("").with_token(&server.token).get("/items")["items"],
            "title"
        ),
        ["Last"]
    );
}

#[test]
fn a_write_that_was_begun_before_a_revocation_is_refused_after_it() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let body = json!({"kind": "rule", "title": "Late", "body": "", "paths": ["/"]}).to_string();
    let mut write = begin_write(&server, &body);
    team.admin("grant Lead shop viewer");
    write.write_all(body.as_bytes()).unwrap();
    assert!(
        std::io::read_to_string(write)
            .unwrap()
            .starts_with("HTTP/1.1 403")
    );
}

#[test]
fn a_request_that_drags_on_is_given_up() {
    let (_team, server) = Team::empty(Engine::Sqlite).with_shop("--request-timeout 3");
    let answer = std::io::read_to_string(begin_write(&server, "{}")).unwrap();
    assert!(
        answer.starts_with("HTTP/1.1 503") && answer.contains("timed_out"),
        "{answer}"
    );
    server
        .as_stranger(
            "/sign-in",
            json!({"name": "x".repeat(20_000), "password": ""}),
        )
        .refused(413, "not signed in");
}

#[test]
fn one_callers_flood_holds_up_nobody_else() {
    let (team, server) = Team::empty(Engine::Sqlite).with_shop("--rate-limit 5");
    let other = server.with_token(&team.member("Other", "viewer"));
    let stranger = server.with_token("made-up");
    let ask = |server: &Server| server.call("GET", "/git", &[], &Value::Null);
    for (flooder, usual) in [(&server, 200), (&stranger, 401)] {
        for _ in 0..5 {
            ask(flooder).expect(usual);
        }
        let refused = (0..100)
            .map(|_| ask(flooder))
            .find(|answer| answer.status != usual)
            .unwrap();
        assert!((1..=13).contains(&refused.header("retry-after").parse().unwrap()));
        refused.refused(429, "too many requests");
        ask(&other).expect(200);
    }
}

#[test]
fn short_lived_tokens_share_their_parents_rate_limit() {
    let (_team, server) = Team::empty(Engine::Sqlite).with_shop("--rate-limit 5");
    let made = server.post("/short-lived-tokens", json!({"name": "child"}));
    let child = server.with_token(&text(&made.expect(201)["token"]));
    let ask = |server: &Server| server.call("GET", "/git", &[], &Value::Null).status;
    assert_eq!(ask(&child), 200);

    assert!((0..100).any(|_| ask(&server) == 429));
    // One more request may have become due meanwhile.
    assert!((0..3).any(|_| ask(&child) == 429));
}

#[test]
fn metrics_count_by_route_and_name_nobody() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let item = server.add("Counted", "");
    for _ in 0..3 {
        server.current(&item);
    }
    let labels = r#"method="GET",route="/api/v1/workspaces/{workspace}/items/{id}""#;
    assert_eq!(
        server.metric(&format!(
            r#"pathlore_http_requests_total{{{labels},status="200"}}"#
        )),
        3.0
    );
    assert_eq!(
        server.metric(&format!(
            "pathlore_http_request_duration_seconds_count{{{labels}}}"
        )),
        3.0
    );
    let all = server
        .send("GET", "/metrics", &[("Host", "any.example")], "")
        .unwrap()
        .text;
    assert!(
        all.ends_with("# EOF\n")
            && ["shop", "Lead", &text(&item["id"])]
                .iter()
                .all(|name| !all.contains(name))
    );

    let guarded = team.replica_with("", &[("PATHLORE_METRICS_TOKEN", "scraper")]);
    let scrape = |token: &str| {
        guarded
            .send(
                "GET",
                "/metrics",
                &[("Authorization", &format!("Bearer {token}"))],
                "",
            )
            .unwrap()
            .status
    };
    assert_eq!(
        [scrape(""), scrape(&server.token), scrape("scraper")],
        [401, 401, 200]
    );

    team.sql("INSERT INTO format (version) VALUES (99)");
    server
        .send("GET", "/readyz", &[], "")
        .unwrap()
        .refused(503, "not ready");
}

#[test]
fn an_idle_workspace_leaves_memory_and_comes_back_whole() {
    let (_team, server) = Team::empty(Engine::Postgres).with_shop("--unload-after 1");
    let _open_dashboard = server.events(None);
    let first = server.add("Refunds", "");
    let loaded = |count: f64| (server.metric("pathlore_workspaces_loaded") == count).then_some(());
    eventually("an index", || {
        server
            .get("/search?q=refunds")
            .get("total")
            .and(loaded(1.0))
    });
    eventually("its unloading", || loaded(0.0));
    let second = server.add("Refunds again", "");
    assert_eq!(
        each(&server.get("/search?q=refunds")["items"], "id"),
        [text(&first["id"]), text(&second["id"])]
    );
}

#[test]
fn the_operator_purges_a_secret_from_a_running_server() {
    for engine in Engine::BOTH {
        let (team, server) = Team::shop(engine);
        let item = server.add("Deploy", "the key is hunter2");
        server
            .save(&item, json!({"body": "the key is in the vault"}))
            .expect(200);
        server
            .save(&item, json!({"body": "hunter2 it is"}))
            .expect(409);
        let purged = team.admin(&format!("purge shop {} --text hunter2", text(&item["id"])));
        assert_eq!(
            (&purged["revisions"], &purged["conflicts"]),
            (&json!(1), &json!(1))
        );
        let stored = team
            .sql("SELECT document FROM revisions UNION ALL SELECT document FROM conflicts")
            .concat();
        assert!(stored.contains("[purged]") && !stored.contains("hunter2"));
    }
}

/// Saves until the disk is full, then checks that all is well once `make_room` has run.
fn fill_up(server: &Server, make_room: impl FnOnce()) {
    let body = "many words ".repeat(10_000);
    let mut item = server.add("Growing", "first");
    let mut saves = 0..200;
    let refused = loop {
        match server.save(
            &item,
            json!({"body": format!("{body}{}", saves.next().expect("the disk to fill"))}),
        ) {
            answer if answer.status == 200 => item = answer.body,
            answer => break answer,
        }
    };
    refused.refused(507, "disk is full");
    assert_eq!(server.current(&item), item);
    assert_eq!(
        server
            .post("/context", json!({"paths": ["docs"]}))
            .expect(200)["items"][0]["id"],
        item["id"]
    );
    make_room();
    let item = server
        .save(&item, json!({"body": "room again"}))
        .expect(200);
    let history = server.all(
        &format!("/items/{}/history?limit=5", text(&item["id"])),
        "revisions",
    );
    assert_eq!(json!(history.len()), item["number"]);
}

/// The server gets a small file system of its own. If this process may not mount one, a limit on
/// file size is used instead.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_clear_error_and_no_damage() {
    let team = Team::empty(Engine::Sqlite);
    team.admin("workspace add shop");
    let token = team.member("Lead", "admin");
    let machine = &team.machine;
    team.admin("backup seed.gz");
    machine.write("disk/.keep", "");
    let mount = ["--map-root-user", "--mount", "sh", "-c"];
    let can_mount = machine
        .command("unshare")
        .args(mount)
        .arg("mount -t tmpfs tmpfs disk")
        .status()
        .is_ok_and(|status| status.success());
    let mut command = machine.command(if can_mount { "unshare" } else { "sh" });
    let squeeze = if can_mount {
        "mount -t tmpfs -o size=5m tmpfs disk && head -c 3000000 /dev/zero >disk/filler"
    } else {
        "ulimit -S -f 4000"
    };
    let serve = "pathlore admin restore seed.gz >&2 && exec pathlore serve --team --json --port 0";
    command
        .args(if can_mount { &mount[..] } else { &mount[3..] })
        .arg(format!("{squeeze} && {serve}"));
    let started = Server::of(
        machine,
        command
            .env("PATHLORE_DATABASE", "disk/team.db")
            .stderr(std::process::Stdio::null()),
    );
    let mut server = started.with_token(&token);
    let process = started.process_id();
    server.workspace = "shop".into();
    fill_up(&server, || {
        if can_mount {
            std::fs::remove_file(format!("/proc/{process}/cwd/disk/filler")).unwrap();
        } else {
            let mut prlimit = machine.command("prlimit");
            prlimit.args([&format!("--pid={process}"), "--fsize=unlimited"]);
            assert!(prlimit.status().unwrap().success());
        }
    });
    started.signal("STOP");
    for file in ["team.db", "team.db-wal"] {
        std::fs::copy(
            format!("/proc/{process}/cwd/disk/{file}"),
            machine.root.join(format!("copy-{file}")),
        )
        .unwrap();
    }
    let copy = Team::at(format!(
        "sqlite:{}",
        machine.root.join("copy-team.db").display()
    ));
    assert_eq!(copy.sql("PRAGMA integrity_check"), ["ok"]);
}

/// A trigger raises the error that PostgreSQL gives when it cannot extend a table.
#[test]
fn a_full_disk_under_postgres_is_the_same_error() {
    let (team, server) = Team::shop(Engine::Postgres);
    team.sql(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql \
         AS 'BEGIN RAISE disk_full; END'; \
         CREATE TRIGGER no_room BEFORE UPDATE ON items FOR EACH ROW WHEN (NEW.number > 3) \
         EXECUTE FUNCTION refuse()",
    );
    fill_up(&server, || drop(team.sql("DROP TRIGGER no_room ON items")));
}

//! A server that has slow work to do, and items with long histories.
//!
//! Nothing here is timed. Work is made to last by locking a table that it reads, and a request
//! shows that it does not read a table by being answered while that is locked.

use std::io::Write;
use std::net::TcpStream;
use std::thread;

use pathlore_tests::{Engine, Server, Team, Value, each, eventually, json, text};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::runtime::{Builder, Runtime};

/// More callers than the server has connections to the database.
const CROWD: usize = 20;

/// Keeps everyone from reading a table, until it is dropped.
struct TableLock {
    _connection: PgConnection,
    _runtime: Runtime,
}

impl TableLock {
    fn new(team: &Team, table: &str) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let connection = runtime.block_on(async {
            let mut connection = PgConnection::connect(&team.database).await.unwrap();
            let lock = sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; LOCK TABLE {table}")));
            lock.execute(&mut connection).await.unwrap();
            connection
        });
        Self {
            _connection: connection,
            _runtime: runtime,
        }
    }
}

/// How many queries wait for a [`TableLock`].
fn blocked_queries(team: &Team) -> usize {
    let sql = "SELECT query FROM pg_stat_activity \
               WHERE datname = current_database() AND wait_event = 'relation'";
    team.sql(sql).len()
}

fn wait_for_blocked_query(team: &Team) {
    eventually("a blocked query", || {
        (blocked_queries(team) > 0).then_some(())
    });
}

/// Sends a request for each of the crowd, and reads no answer. Dropping the result hangs up.
fn crowd_asking(server: &Server, route: &str) -> Vec<TcpStream> {
    let request = format!(
        "GET {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\r\n",
        server.route(route),
        server.token
    );
    let ask = |_| {
        let mut stream = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    };
    (0..CROWD).map(ask).collect()
}

fn log_work(server: &Server, paths: &[&str]) {
    let unit = json!({"at": "2024-05-01", "paths": paths});
    let work = json!({"source": "git", "units": [unit, unit, unit]});
    server.post("/work", work).expect(200);
}

fn partners_in_context(server: &Server, path: &str) -> Vec<String> {
    let context = server.post("/context", json!({"paths": [path]}));
    each(&context.expect(200)["related"], "path")
}

#[test]
fn a_load_holds_up_nothing_else_and_outlives_its_callers() {
    let (team, server) = Team::shop(Engine::Postgres);
    log_work(&server, &["a.rs", "b.rs"]);
    let note = server.add("Cents", "Amounts are integers.");

    let lock = TableLock::new(&team, "units");
    let crowd = crowd_asking(&server, "/related?path=a.rs");
    wait_for_blocked_query(&team);
    assert_eq!(server.current(&note), note);
    server.get("/place?path=docs");
    assert_eq!(blocked_queries(&team), 1);

    drop(crowd);
    server.get("/git");
    drop(lock);
    // This lock queues behind the load's query. A second load would never get past it.
    let _lock = TableLock::new(&team, "units");
    let related = server.get("/related?path=a.rs");
    assert_eq!(each(&related["related"], "path"), ["/b.rs"]);
}

#[test]
fn an_audit_holds_up_nobody_and_is_shared_and_kept() {
    let (team, server) = Team::shop(Engine::Postgres);
    log_work(&server, &["a.rs", "b.rs"]);

    let lock = TableLock::new(&team, "rulings");
    let crowd = crowd_asking(&server, "/suggestions");
    wait_for_blocked_query(&team);
    log_work(&server, &["c.rs", "d.rs"]);
    assert_eq!(partners_in_context(&server, "c.rs"), ["/d.rs"]);
    server.snapshot();
    assert_eq!(blocked_queries(&team), 1);
    drop((crowd, lock));
    assert_eq!(server.get("/suggestions")["total"], 0);

    // The audit does not depend on how far git has been read.
    let lock = TableLock::new(&team, "rulings");
    let progress = json!({"tip": "abc123", "commits": [], "retract": []});
    server.post("/git", progress).expect(200);
    assert_eq!(server.get("/suggestions")["total"], 0);
    drop(lock);

    server.add("Gone", "Its folder has no file.");
    assert_eq!(server.get("/suggestions")["total"], 1);
}

#[test]
fn kept_results_follow_the_writes_of_another_replica() {
    for engine in Engine::BOTH {
        let (team, writer) = Team::shop(engine);
        let mut reader = team.replica("");
        reader.token = writer.token.clone();
        log_work(&writer, &["docs/a.md", "src/b.rs"]);

        let evidence = "/evidence?a=docs/a.md&b=src/b.rs";
        for route in ["/areas", "/graph", evidence, "/backtest"] {
            let before = reader.get(route);
            assert_eq!(reader.get(route), before, "{route}");
            log_work(&writer, &["docs/a.md", "src/b.rs"]);
            assert_ne!(reader.get(route), before, "{route}");
        }
        for route in ["/areas", "/graph"] {
            let before = reader.get(route);
            let note = json!({"kind": "rule", "title": route, "body": "B", "paths": ["src/b.rs"]});
            writer.post("/items", note).expect(201);
            assert_ne!(reader.get(route), before, "{route}");
        }
        assert_ne!(reader.get("/areas?limit=1"), reader.get("/areas"));
    }
}

#[test]
fn callers_who_are_checked_together_each_get_their_own_rights_and_writes() {
    for engine in Engine::BOTH {
        let (team, writer) = Team::shop(engine);
        team.admin("workspace add other");
        let replica = team.replica("");
        let viewer = replica.with_token(&team.member("Viewer", "viewer"));
        let mut elsewhere = replica.with_token(&viewer.token);
        elsewhere.workspace = "other".into();
        let stranger = replica.with_token("made-up");

        thread::scope(|threads| {
            for (caller, status) in [(&viewer, 200), (&elsewhere, 404), (&stranger, 401)] {
                for _ in 0..3 {
                    threads.spawn(move || {
                        for _ in 0..20 {
                            let answer = caller.call("GET", "/git", &[], &Value::Null);
                            answer.expect(status);
                        }
                    });
                }
            }
            for number in 1..=10 {
                writer.add(&format!("Note {number}"), "Text.");
                assert_eq!(viewer.get("/status")["memories"], number);
            }
        });
    }
}

#[test]
fn a_save_does_not_read_the_items_history() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let first = server.add("Cents", "Revision 1");
    let mut item = first.clone();
    for number in 2..=40 {
        let edit = json!({"body": format!("Revision {number}")});
        item = server.save(&item, edit).expect(200);
    }
    team.sql("UPDATE revisions SET document = 'damaged' WHERE number BETWEEN 2 AND 39");

    for edit in [
        json!({"body": "Moved", "paths": ["/src"]}),
        json!({"deleted": true}),
        json!({"deleted": false}),
    ] {
        item = server.save(&item, edit).expect(200);
    }
    server.save(&first, json!({"body": "Late"})).expect(409);
}

#[test]
fn a_revision_restored_from_a_long_history_follows_renames() {
    let (_team, server) = Team::shop(Engine::Sqlite);
    let original = json!({"kind": "memory", "title": "T", "body": "First", "paths": ["/old.rs"]});
    let mut item = server.post("/items", original).expect(201);
    for number in 2..=40 {
        let edit = json!({"body": format!("Revision {number}"), "paths": ["/docs"]});
        item = server.save(&item, edit).expect(200);
    }
    let rename = json!({"at": "2999-01-01", "paths": ["new.rs"], "renamed": {"old.rs": "new.rs"}});
    let work = json!({"source": "git", "units": [rename]});
    server.post("/work", work).expect(200);

    let restore = json!({"body": "First", "paths": ["/old.rs"]});
    let restored = server.save(&item, restore).expect(200);
    assert_eq!(text(&restored["paths"][0]), "/new.rs");
}

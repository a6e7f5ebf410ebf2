//! `admin backup` and `admin restore`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use pathlore_tests::{
    Engine, Outcome, PASSWORD, Server, Team, Value, Writers, each, json, link_secret, text,
};

fn restored(from: &Team, file: &str, engine: Engine, token: &str) -> (Team, Server) {
    let team = Team::empty(engine);
    team.admin(&shell_words::join([
        "restore",
        from.machine.root.join(file).to_str().unwrap(),
    ]));
    let mut server = team.replica("");
    server.token = token.into();
    (team, server)
}

/// The lines of a backup, as a set, since engines order them differently. What a restore or a start
/// changes is left out.
fn contents(team: &Team, file: &str) -> BTreeSet<String> {
    let text = Outcome::of(
        team.machine
            .command("gzip")
            .args(["--decompress", "--stdout", file]),
    )
    .succeeded();
    let epoch = &team.sql("SELECT epoch FROM workspaces")[0];
    text.replace(epoch, "")
        .lines()
        .skip(1)
        .map(str::to_owned)
        .collect()
}

fn move_under_load(from: Engine, to: Engine) {
    let (team, server) = Team::shop(from);
    // A restore would drop the one-time links that are open.
    team.sql("DELETE FROM links");
    let joining = link_secret(&team.admin("invite shop viewer")["url"]);
    server
        .as_stranger(
            "/join",
            json!({"link": joining, "name": "Reader", "password": PASSWORD}),
        )
        .expect(204);
    let odd = server.add(
        "Odd \u{1F600} text",
        "nul \0, quote ', backslash \\, line\r\nend",
    );
    let unit =
        json!({"id": "nul \0", "at": "2026-01-01", "paths": ["a", "b"], "summary": "nul \0"});
    server
        .post("/work", json!({"source": "agent", "units": [unit]}))
        .expect(200);
    let cursor = text(&server.get("/items?limit=1")["next"]);

    let source = server.with_token(&server.token);
    let mut promised = BTreeSet::new();
    let writers = Writers::new(vec![server], 640);
    writers.run(1, |_| {
        promised = writers.acknowledged();
        team.admin("backup busy.gz");
    });
    writers.check_nothing_is_lost();

    let (other, copy) = restored(&team, "busy.gz", to, &source.token);
    let all = writers.histories(&source);
    let kept = writers.histories(&copy);
    for (all, kept) in all.iter().zip(&kept) {
        assert_eq!(all[all.len() - kept.len()..], *kept);
        assert_eq!(copy.current(&kept[0]), kept[0]);
    }
    assert!(promised.is_subset(&each(&kept.concat().into(), "body").into_iter().collect()));
    // The backup shows a single moment: the log has an entry for each revision and conflict, and
    // for the work, and no other.
    let counts = other.sql(
        "SELECT CAST(head AS TEXT) FROM workspaces \
         UNION ALL SELECT CAST(COUNT(*) AS TEXT) FROM log \
         UNION ALL SELECT CAST( \
             (SELECT COUNT(*) FROM revisions) + (SELECT COUNT(*) FROM conflicts) + 1 AS TEXT)",
    );
    assert_eq!(counts, [counts[0].as_str(); 3]);
    assert_eq!(copy.current(&odd), odd);
    assert_eq!(copy.get("/related?path=a"), source.get("/related?path=a"));
    assert_eq!(
        copy.post("/work", json!({"source": "agent", "units": [unit]}))
            .expect(200)["repeated"],
        1
    );
    copy.as_stranger("/sign-in", json!({"name": "Reader", "password": PASSWORD}))
        .expect(204);
    copy.call("GET", &format!("/items?cursor={cursor}"), &[], &Value::Null)
        .expect(410);
    copy.save(&kept[0][0], json!({"body": "life goes on"}))
        .expect(200);

    // With no writes going on, every row of every table comes back.
    team.admin("backup quiet.gz");
    let again = Team::empty(to);
    again.admin(&shell_words::join([
        "restore",
        team.machine.root.join("quiet.gz").to_str().unwrap(),
    ]));
    again.admin("backup quiet.gz");
    assert_eq!(contents(&again, "quiet.gz"), contents(&team, "quiet.gz"));
}

#[test]
fn a_backup_of_sqlite_under_load_restores_onto_postgres() {
    move_under_load(Engine::Sqlite, Engine::Postgres);
}

#[test]
fn a_backup_of_postgres_under_load_restores_onto_sqlite() {
    move_under_load(Engine::Postgres, Engine::Sqlite);
}

#[test]
fn a_backup_removes_what_a_killed_one_left_but_not_what_a_running_one_writes() {
    let (team, _server) = Team::shop(Engine::Sqlite);
    let killed = team.machine.root.join(".pathlore-partial-backup-killed");
    let running = team.machine.root.join(".pathlore-partial-backup-running");
    fs::write(&killed, "half").unwrap();
    fs::write(&running, "half").unwrap();
    let writer = fs::File::open(&running).unwrap();
    writer.lock().unwrap();

    team.admin("backup all.gz");

    assert!(!killed.exists() && running.exists());
}

#[test]
fn a_backup_has_every_table() {
    let (team, _server) = Team::shop(Engine::Sqlite);
    team.admin("backup all.gz");
    let lines = contents(&team, "all.gz")
        .into_iter()
        .map(|line| serde_json::from_str::<Value>(&line).unwrap());
    let kept: BTreeSet<_> = lines
        .filter_map(|line| line["table"]["name"].as_str().map(str::to_owned))
        .collect();
    assert_eq!(
        kept,
        team.sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'format'")
            .into_iter()
            .collect()
    );
}

#[test]
fn a_restore_that_fails_changes_nothing() {
    for engine in Engine::BOTH {
        let (team, server) = Team::shop(engine);
        let item = server.add("Kept", "before");
        let link = link_secret(&team.admin("invite shop admin")["url"]);
        team.admin("backup good.gz");
        let later = server.save(&item, json!({"body": "after"})).expect(200);
        assert_eq!(server.get("/search?q=after")["total"], 1);

        let good = fs::read(team.machine.root.join("good.gz")).unwrap();
        let mut flipped = good.clone();
        flipped[good.len() - 6] ^= 1;
        let edited = |script: &str| {
            let pipe = format!("gzip --decompress --stdout good.gz | sed '{script}' | gzip");
            Command::new("sh")
                .args(["-c", &pipe])
                .current_dir(&team.machine.root)
                .output()
                .unwrap()
                .stdout
        };
        let cases = [
            (good[..good.len() / 2].to_vec(), "damaged"),
            (flipped, "damaged"),
            (Vec::new(), "damaged"),
            (b"{}\n".to_vec(), "not a backup"),
            (edited("$d"), "missing"),
            (edited("/Kept/d"), "missing"),
            (
                edited("s/\"columns\":\\[\"id\"/\"columns\":[\"id); --\"/"),
                "out of place",
            ),
            (edited("1s/\"format\":/\"format\":9/"), "newer Pathlore"),
        ];
        for (bytes, cause) in cases {
            team.machine.write("bad.gz", bytes);
            team.try_admin("restore bad.gz --replace")
                .failed(1, &["nothing was restored", cause]);
        }
        team.try_admin("restore good.gz").failed(1, &["--replace"]);
        team.machine.write("notes.txt", "mine");
        team.try_admin("backup notes.txt")
            .failed(1, &["not a backup"]);
        assert_eq!(
            (server.current(&item), team.machine.read("notes.txt")),
            (later, "mine".into())
        );

        // Restore under a running server, whose index holds what the backup lacks.
        team.admin("restore good.gz --replace");
        server
            .as_stranger("/offer", json!({"link": link}))
            .expect(410);
        assert_eq!(
            (
                server.current(&item),
                server.get("/search?q=after")["total"].take()
            ),
            (item, json!(0))
        );
    }
}

#[test]
fn a_backup_of_an_older_format_is_migrated_as_it_is_restored() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let item = server.add("Old", "text");
    drop(server);
    team.back_to_format_5();
    team.sql(
        "DROP TABLE reviews; DROP TABLE settings; DROP TABLE attempts; DROP TABLE links; \
         DROP TABLE credentials; DROP TABLE members; \
         DROP TABLE accounts; DELETE FROM format WHERE version > 3",
    );
    team.admin("backup old.gz");
    assert_eq!(team.sql("SELECT CAST(COUNT(*) AS TEXT) FROM format"), ["3"]);
    let (other, copy) = restored(&team, "old.gz", Engine::Postgres, "");
    assert_eq!(
        copy.with_token(&other.member("Lead", "viewer"))
            .current(&item),
        item
    );
}

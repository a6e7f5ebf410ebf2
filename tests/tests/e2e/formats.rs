//! Data that was stored in each released format still opens, with nothing lost.
//!
//! A folder in `tests/formats` never changes once it is released.

use std::fs;
use std::path::{Path, PathBuf};

use pathlore_tests::{
    Engine, Outcome, PASSWORD, Project, Server, Team, Value, each, json, link_secret, text,
};

use crate::showcase::Showcase;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn folder(format: usize) -> PathBuf {
    root().join(format!("formats/{format}"))
}

fn current_format() -> usize {
    fs::read_dir(root().join("../server/migrations"))
        .unwrap()
        .count()
}

fn shell(project: &Project, script: &str, from: &Path, to: &Path) {
    Outcome::of(project.command("sh").args(["-c", script]).args([from, to])).succeeded();
}

/// Everything that the workspace holds, as the answer to each route.
fn answers(server: &Server) -> Value {
    let lists = [
        "/items",
        "/items?deleted=true",
        "/conflicts",
        "/conflicts?settled=true",
        "/work",
        "/paths",
        "/reviews",
        "/inbox",
        "/settings",
        "/usage",
    ];
    let ids = |route: &str, field: &str| each(&server.get(route)[field], "id");
    let items = [ids(lists[0], "items"), ids(lists[1], "items")].concat();
    let of_items = items
        .iter()
        .flat_map(|id| ["history", "purges"].map(|part| format!("/items/{id}/{part}")));
    let reviews = ids("/reviews", "reviews")
        .into_iter()
        .map(|id| format!("/reviews/{id}"));
    lists
        .map(String::from)
        .into_iter()
        .chain(of_items)
        .chain(reviews)
        .map(|route| (route.clone(), server.get(&route)))
        .collect()
}

/// Whether `now` has all that `then` had. A later version may add fields.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, then)| includes(&now[name], then))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

#[track_caller]
fn check(server: &Server, then: &Value) {
    for (route, then) in then.as_object().unwrap() {
        let now = server.get(route);
        assert!(
            includes(&now, then),
            "{route}: {now:#} lacks some of {then:#}"
        );
    }
    assert_eq!(
        server.get("/suggestions")["total"],
        0,
        "the verdict is lost"
    );
    let context = server
        .post("/context", json!({"paths": ["payments/refund.ts"]}))
        .expect(200);
    assert!(text(&context["text"]).contains("Append only"));
    server
        .save(
            &then["/items"]["items"][0],
            json!({"body": "Life goes on."}),
        )
        .expect(200);
}

#[test]
fn every_format_opens_whole() {
    for format in 5..=current_format() {
        let stored = folder(format);
        let unpack = r#"gzip -dc "$0" >"$1""#;
        let then: Value = serde_json::from_slice(
            &fs::read(stored.join("answers.json")).expect("run write_the_current_format"),
        )
        .unwrap();

        let project = Project::folder();
        let home = project
            .home()
            .join("workspaces")
            .join(text(&then["workspace"]));
        project.write(".pathlore/workspace", text(&then["workspace"]));
        for path in then["local"]["/paths"]["paths"].as_array().unwrap() {
            project.write(&text(path)[1..], "");
        }
        fs::create_dir_all(&home).unwrap();
        shell(
            &project,
            unpack,
            &stored.join("local.db.gz"),
            &home.join("pathlore.db"),
        );
        check(&project.serve(), &then["local"]);

        let [opened, on_sqlite, on_postgres] =
            [Engine::Sqlite, Engine::Sqlite, Engine::Postgres].map(Team::empty);
        shell(
            &project,
            unpack,
            &stored.join("team.db.gz"),
            &opened.machine.root.join("team.db"),
        );
        for team in [&on_sqlite, &on_postgres] {
            team.admin(&shell_words::join([
                "restore",
                stored.join("backup.jsonl.gz").to_str().unwrap(),
            ]));
        }
        for team in [opened, on_sqlite, on_postgres] {
            let mut server = team.replica("");
            server.token = text(&then["token"]);
            check(&server, &then["team"]);
            server
                .as_stranger("/sign-in", json!({"name": "Reader", "password": PASSWORD}))
                .expect(204);
        }
    }
}

#[test]
#[ignore = "run it once, after adding a migration"]
fn write_the_current_format() {
    let stored = folder(current_format());
    let Showcase {
        project,
        mut server,
        ..
    } = Showcase::new();
    fs::create_dir(&stored).expect("a format is written only once");
    for id in each(&server.get("/suggestions")["suggestions"], "id") {
        project.json(&format!("audit dismiss {id}"));
    }
    let local = answers(&server);
    let review = server.get(&format!(
        "/reviews/{}",
        text(&server.get("/reviews")["reviews"][0]["id"])
    ));
    let pack = |server: &mut Server, database: &Path, name: &str| {
        server.signal("TERM");
        server.wait();
        let copy = project.root.with_file_name(name);
        Team::at(format!("sqlite:{}", database.display()))
            .sql(&format!("VACUUM INTO '{}'", copy.display()));
        shell(
            &project,
            r#"gzip -9nc "$0" >"$1".gz"#,
            &copy,
            &stored.join(name),
        );
    };
    pack(&mut server, &project.database(), "local.db");

    let (team, mut shared) = Team::shop(Engine::Sqlite);
    project.log_in(&shared);
    project.run("push");
    shared.post("/reviews", review).expect(201);
    let link = link_secret(&team.admin("invite shop viewer")["url"]);
    shared
        .as_stranger(
            "/join",
            json!({"link": link, "name": "Reader", "password": PASSWORD}),
        )
        .expect(204);
    let mut of_team = answers(&shared);
    of_team["/members"] = shared.get("/members");
    team.admin(&shell_words::join([
        "backup",
        stored.join("backup.jsonl.gz").to_str().unwrap(),
    ]));
    pack(&mut shared, &team.machine.root.join("team.db"), "team.db");
    let all = json!({
        "workspace": server.workspace,
        "token": shared.token,
        "local": local,
        "team": of_team,
    });
    fs::write(stored.join("answers.json"), all.to_string()).unwrap();
}

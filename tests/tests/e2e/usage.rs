//! What hooks and MCP record of what agents were told, and what is made of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pathlore_core::time::{DAY, Timestamp};
use pathlore_tests::{Agent, McpClient, Project, Server, Value, each, json, stay_local, text};

use crate::prompts::holds;

/// The ids of some items, named after how they stand to `payments/refund.ts`.
pub(crate) struct Notes {
    pub general: String,
    pub own: String,
    pub partner: String,
    pub strict: String,
    pub unused: String,
}

impl Notes {
    pub(crate) fn add_to(project: &Project) -> Self {
        let strict = r"add rule payments --title Cents --body Integers. --enforcement strict --forbid 'parseFloat\('";
        Self {
            general: project.add("/", "Small commits", "Never mix two subjects."),
            own: project.add("payments/refund.ts", "Idempotent", "Always pass the key."),
            partner: project.add("ledger/writer.ts", "Append only", "Never update an entry."),
            strict: text(&project.json(strict)["id"]),
            unused: project.add("docs/guide.md", "Plain words", "Never use jargon."),
        }
    }
}

/// One conversation of one turn. It is denied an edit, makes two, and is then compacted.
pub(crate) fn converse(project: &Project, name: &str) {
    let agent = Agent::new(project, name);
    agent.send("SessionStart", json!({}));
    agent.say("Handle the zanzibar case\nand mind the quokka");
    agent
        .write("payments/refund.ts", "parseFloat(wombat)")
        .unwrap_err();
    agent.write("payments/refund.ts", name).unwrap();
    agent.write("notes.txt", name).unwrap();
    let again = agent.told("SessionStart", json!({"source": "compact"}));
    assert!(again.contains("Small commits"));
    agent.send("Stop", json!({}));
}

pub(crate) fn shop() -> (Project, Notes) {
    let project = Project::shop();
    project.json("init");
    let notes = Notes::add_to(&project);
    (project, notes)
}

/// The files under `folder` in which events wait to be sent.
pub(crate) fn queued_events(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if folder.ends_with("usage") {
            found.push(entry.path());
        }
        found.extend(queued_events(&entry.path()));
    }
    found
}

fn days_ago(days: i64) -> Timestamp {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    Timestamp::from_seconds(now - days * DAY)
}

/// Reports `count` whole tasks that each edited `file`. Returns how many events were recorded.
pub(crate) fn report(server: &Server, count: usize, days: i64, file: &str, uses: &Value) -> Value {
    let mut events = Vec::new();
    for _ in 0..count {
        let task = format!("t{}-1", fastrand::u32(..));
        let mut event =
            json!({"task": task, "at": days_ago(days), "client": "codex", "paths": [file]});
        for (moment, characters, uses) in [("file", 1000, uses.clone()), ("end", 0, json!([]))] {
            event["id"] = format!("{task}{moment}").into();
            event["moment"] = moment.into();
            event["characters"] = characters.into();
            event["uses"] = uses;
            events.push(event.clone());
        }
    }
    server
        .post("/usage", json!({ "events": events }))
        .expect(200)["recorded"]
        .take()
}

#[test]
fn a_task_shows_in_order_what_was_told_denied_and_written() {
    let (project, notes) = shop();
    let agent = Agent::new(&project, "one");
    agent.send("SessionStart", json!({}));
    agent.say("Look at the ledger writer");
    agent.send("Stop", json!({}));

    agent.say("Allow partial payouts");
    agent
        .write("payments/refund.ts", "parseFloat(x)")
        .unwrap_err();
    agent.write("payments/refund.ts", "x").unwrap();
    let note = json!({"kind": "memory", "title": "Learned", "body": "It.", "paths": ["web"]});
    McpClient::connect_as("claude-code", &project, "legacy", None).call("write_item", note);
    agent.send("Stop", json!({}));
    project.json("sync");

    let server = project.serve();
    let tasks = server.get("/activity?kind=task")["entries"].take();
    let tasks = tasks.as_array().unwrap();
    assert_eq!(tasks.len(), 2);
    let entry = tasks
        .iter()
        .find(|task| task["summary"] == "Allow partial payouts")
        .unwrap();
    assert_eq!(entry["denied"], 1);

    let task = server.get(&format!("/tasks/{}", text(&entry["id"])));
    assert_eq!(task["files"], json!(["/payments/refund.ts"]));
    assert_eq!(task["earlier"][0]["item"]["id"], notes.general);
    let mut story = Vec::new();
    for step in task["steps"].as_array().unwrap() {
        for known in step["uses"].as_array().unwrap() {
            story.push(format!(
                "{} {}",
                text(&known["use"]["fate"]),
                text(&known["item"]["title"])
            ));
        }
    }
    assert_eq!(
        story,
        [
            "denied Cents",
            "given Cents",
            "given Idempotent",
            "given Append only",
            "written Learned"
        ]
    );

    let usage = project.json(&format!("usage {}", notes.strict));
    assert_eq!(usage["denials"][0]["task"], entry["id"]);
    assert_eq!(
        usage["places"],
        json!([{"name": "/payments/refund.ts", "count": 1}])
    );
    assert_eq!(usage["month"]["characters"], "CentsIntegers.".len());
}

#[test]
fn it_holds_no_prompt_or_source_and_stays_out_of_the_log() {
    stay_local();
    let (project, notes) = shop();
    converse(&project, "one");
    project.json("sync");
    let events = project.sql("SELECT document FROM usage_events").concat();
    assert!(events.contains("denied") && !events.contains("zanzibar"));
    assert!(!holds(&project.home(), "wombat"));

    let writes = || project.sql("SELECT CAST(head AS TEXT) FROM workspaces");
    let before = writes();
    let agent = Agent::new(&project, "two");
    assert!(
        agent
            .told("SessionStart", json!({}))
            .contains("Small commits")
    );
    project.json("context payments/refund.ts");
    let rows = project.json("usage")["items"].take();
    let general = rows
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["id"] == notes.general)
        .unwrap();
    assert_eq!(general["delivered"], 2);
    assert_eq!(
        general["characters"],
        3 * "Small commitsNever mix two subjects.".len()
    );
    assert_eq!(writes(), before);
}

#[test]
fn with_usage_off_nothing_is_kept() {
    let (project, notes) = shop();
    project.json("settings usage off");
    converse(&project, "one");
    McpClient::connect(&project, "legacy", None).call("get_context", json!({}));
    assert!(queued_events(&project.home()).is_empty());

    let server = project.serve();
    let uses = json!([{"item": notes.own, "fate": "given"}]);
    assert_eq!(report(&server, 1, 0, "a.ts", &uses), 0);
    assert_eq!(each(&project.json("usage")["items"], "delivered"), ["0"; 5]);
}

#[test]
fn detail_goes_after_thirty_days_and_the_totals_stay() {
    stay_local();
    let (project, notes) = shop();
    let server = project.serve();
    let uses = json!([{"item": notes.own, "fate": "given"}, {"item": "madeup", "fate": "given"}]);
    assert_eq!(report(&server, 2, 29, "a.ts", &uses), 4);
    assert_eq!(report(&server, 1, 31, "a.ts", &uses), 0);

    project.sql("UPDATE usage_events SET at = at - 2 * 86400");
    report(&server, 1, 0, "a.ts", &uses);
    assert_eq!(project.sql("SELECT id FROM usage_events").len(), 2);
    assert_eq!(project.sql("SELECT item FROM usage_items"), [&*notes.own]);
    assert_eq!(
        project.json(&format!("usage {}", notes.own))["total"]["delivered"],
        3
    );
}

#[test]
fn suggestions_come_only_once_there_is_enough_usage() {
    let (project, notes) = shop();
    let server = project.serve();
    let uses = json!([
        {"item": notes.general, "fate": "given", "characters": 300},
        {"item": notes.own, "fate": "given", "characters": 300},
        {"item": notes.partner, "fate": "crowded_out"},
        {"item": notes.strict, "fate": "denied"},
    ]);
    let found = || {
        let all = server.get("/suggestions")["suggestions"].take();
        let brief = |one: &Value| json!([one["concern"], one["items"][0]["id"]]);
        let all = all.as_array().unwrap().iter();
        all.filter(|one| one["concern"] != "missing_scope")
            .map(brief)
            .collect::<Value>()
    };

    report(&server, 29, 0, "docs/guide.md", &uses);
    assert_eq!(found(), json!([]));
    report(&server, 1, 0, "docs/guide.md", &uses);
    assert_eq!(
        found(),
        json!([
            ["often_denied", notes.strict],
            ["costly", notes.general],
            ["undelivered", notes.unused],
            ["crowded_out", notes.partner],
        ])
    );

    // An agent cannot wave away the news that a rule is in its way.
    let denials = server.get("/suggestions")["suggestions"].take();
    let is_about_denials = |one: &&Value| one["concern"] == "often_denied";
    let denials = denials
        .as_array()
        .unwrap()
        .iter()
        .find(is_about_denials)
        .unwrap();
    let version = &server.get(&format!("/items/{}", notes.strict))["version"];
    pathlore_tests::McpClient::connect_as("claude-code", &project, "legacy", None).call(
        "update_item",
        json!({"id": notes.strict, "base_version": version, "confirms": denials["id"]}),
    );
    assert_eq!(found()[0], json!(["often_denied", notes.strict]));

    // A client that loads the text itself has it too.
    report(
        &server,
        1,
        0,
        "a.ts",
        &json!([{"item": notes.unused, "fate": "loaded"}]),
    );
    assert_eq!(found().as_array().unwrap().len(), 3);
}

#[test]
fn activity_has_every_commit_and_change_to_knowledge() {
    let project = Project::shop();
    let many: Vec<_> = (0..40).map(|number| format!("gen/{number}.ts")).collect();
    project.commit_files(&many);
    project.json("init");
    let server = project.serve();
    server.add_as_agent("By an agent", "A.");
    server.add("By a person", "B.");

    let commits = server.get("/activity?kind=commit");
    assert_eq!(commits["total"], 9);
    assert_eq!(
        commits["entries"][0]["id"],
        project.git("rev-parse HEAD").trim()
    );
    assert_eq!(commits["entries"][0]["bulk"], true);
    assert_eq!(server.get("/activity?path=web")["total"], 2);

    let by_agents = server.get("/activity?origin=agent&kind=knowledge");
    assert_eq!(by_agents["total"], 1);
    assert_eq!(
        by_agents["entries"][0]["changes"][0]["item"]["title"],
        "By an agent"
    );
}

//! Who sees and gets a captured note in a team, and how it travels by push, backup and report.

use pathlore_core::snapshot::Snapshot;
use pathlore_tests::{Agent, Engine, Project, Server, Team, json, text};

use crate::capture::sent_to_new_agent;
use crate::prompts::holds;

const FLOATS: &str = "Never use floats for money in this repo.";

/// A clone on a machine of its own, logged in as a new member.
pub(crate) fn join(
    origin: &Project,
    team: &Team,
    server: &Server,
    name: &str,
    role: &str,
) -> (Project, Server) {
    let server = server.with_token(&team.member(name, role));
    let clone = origin.cloned_by(name);
    clone.link_to(&server);
    clone.json("sync");
    (clone, server)
}

fn gets_it(project: &Project) -> bool {
    project.json("sync");
    let by_hook = sent_to_new_agent(project, "web/cart.ts").contains(FLOATS);
    let by_request = text(&project.json("context")["text"]).contains(FLOATS);
    assert_eq!(by_hook, by_request);
    by_hook
}

#[test]
fn a_note_is_its_authors_alone_until_someone_approves_it() {
    let (team, lead) = Team::shop(Engine::Postgres);
    let origin = Project::shop();
    let (ada, ada_server) = join(&origin, &team, &lead, "Ada", "editor");
    let (bob, bob_server) = join(&origin, &team, &lead, "Bob", "editor");
    let (vic, vic_server) = join(&origin, &team, &lead, "Vic", "viewer");

    assert_eq!(
        Agent::new(&vic, "v").say("Always use tabs in this repo."),
        ""
    );
    let agent = Agent::new(&ada, "a");
    assert_ne!(agent.say(&format!("Round the totals. {FLOATS}")), "");
    agent.write("web/cart.ts", "x").unwrap();
    agent.send("Stop", json!({}));
    assert_eq!([&ada, &bob, &vic].map(gets_it), [true, false, false]);
    assert!(!holds(&bob.home(), "floats"));

    let work = vic_server.get("/work").to_string();
    assert!(work.contains("Round the totals.") && !work.contains("floats"));

    // Those who can approve it see it in the inbox. Their agents and viewers do not.
    let id = text(&lead.get("/inbox")["entries"][0]["id"]);
    assert_eq!(bob_server.inbox().len(), 1);
    assert_eq!(vic_server.get("/status")["inbox"], 0);
    let bobs_agent = lead.with_token(&team.token("Bob --agent"));
    for outsider in [&vic_server, &bobs_agent] {
        assert!(outsider.inbox().is_empty());
        for route in [format!("/inbox/{id}"), format!("/items/{id}")] {
            outsider.call("GET", &route, &[], &json!(null)).expect(404);
        }
    }
    assert_eq!(bob_server.get("/search?q=floats")["total"], 0);
    let own = ada_server.as_agent("GET", &format!("/items/{id}"), json!(null));
    assert_eq!(own.expect(200)["body"], FLOATS);

    // A released client reads only the segments, which must not have it.
    let snapshot = Snapshot::read(&ada_server.snapshot(), |_| None).unwrap();
    assert_eq!(snapshot.knowledge.items().count(), 0);
    assert_eq!(snapshot.with_own_notes().knowledge.items().count(), 1);

    // A teammate who drops it takes back only their own saying.
    let told = Agent::new(&bob, "b").say(FLOATS);
    bob.json(told.rsplit_once("pathlore ").unwrap().1);
    assert_eq!([&ada, &bob].map(gets_it), [true, false]);

    Agent::new(&bob, "c").say("From now on, never use floats for money.");
    assert_eq!([&bob, &vic].map(gets_it), [true, false]);
    assert_eq!(lead.get(&format!("/inbox/{id}"))["count"], 2);

    let decision = json!({"decisions": [{"id": id, "action": "approve"}]});
    let decided = lead.post("/inbox", decision).expect(200);
    assert_eq!([&ada, &bob, &vic].map(gets_it), [true; 3]);
    bob_server
        .post("/undo", json!({"entries": decided["undo"]["entries"]}))
        .refused(400, "not yours");
}

#[test]
fn a_note_said_while_the_server_is_away_reaches_its_author_and_is_sent_later() {
    let (team, mut lead) = Team::shop(Engine::Sqlite);
    let (ada, _) = join(&Project::shop(), &team, &lead, "Ada", "editor");
    lead.signal("TERM");
    lead.wait();

    let agent = Agent::new(&ada, "offline");
    assert!(agent.say(FLOATS).contains("kept"));
    agent.send("Stop", json!({}));
    assert!(sent_to_new_agent(&ada, "web/cart.ts").contains(FLOATS));

    let mut back = team.replica(&format!("--port {}", lead.port()));
    back.token = lead.token.clone();
    assert!(gets_it(&ada));
    assert_eq!(back.get("/inbox")["entries"][0]["count"], 1);
}

#[test]
fn a_push_and_a_backup_carry_the_inbox_and_a_report_leaves_it_out() {
    let project = Project::shop();
    project.json("init");
    let local = project.serve();
    local.capture(FLOATS);
    let declined = local.capture("Always use tabs");
    let note = text(&local.add_as_agent("Retries", "Three.")["id"]);
    project.json(&format!("inbox approve {note}"));
    project.json("inbox undo");
    project.json(&format!("inbox decline {declined}"));
    project.json("settings agent_writes review_first");

    project.json("report site --include history,conflicts,reviews,summaries");
    assert!(!holds(&project.root.join("site"), "floats"));

    let (team, lead) = Team::shop(Engine::Sqlite);
    project.log_in(&lead);
    let pushed = project.run("push");
    assert!(
        pushed
            .stderr
            .contains("pathlore settings agent_writes review_first")
    );
    project.run("push").succeeded();
    assert!(gets_it(&project));
    project.json("settings agent_writes review_first");

    let backup = team.machine.root.join("backup.jsonl");
    team.admin(&format!("backup {}", backup.display()));
    let copy = Team::empty(Engine::Postgres);
    copy.admin(&format!("restore {}", backup.display()));
    let mut restored = copy.replica("");
    restored.token = lead.token.clone();

    for server in [&lead, &restored] {
        server.capture("Always use tabs");
        assert_eq!(server.inbox(), [FLOATS, "Retries"]);
        assert_eq!(server.get("/settings")["agent_writes"], "review_first");
    }
}

#[test]
fn an_upgrade_lists_what_agents_had_written() {
    for engine in Engine::BOTH {
        let (team, mut server) = Team::shop(engine);
        let agent = &[("Pathlore-Agent", "codex")];
        server.add_as_agent("By an agent", "A.");
        let reviewed = server.add_as_agent("Saved by a person since", "B.");
        server.save(&reviewed, json!({"body": "C."})).expect(200);
        let edited = server.add("Edited by an agent", "D.");
        server
            .save_with(agent, &edited, json!({"body": "E."}))
            .expect(200);
        let [own, others] = [
            server.add_as_agent("Own", "F."),
            server.add("Deleted", "G."),
        ];
        for item in [own, others] {
            let deletion = json!({"deleted": true});
            server.save_with(agent, &item, deletion).expect(200);
        }
        server.add(
            "Quoted",
            r#""updated":{"by":{},"origin":"agent"} "reviewed":false}"#,
        );
        server.signal("TERM");
        server.wait();

        team.back_to_format_5();
        let mut upgraded = team.replica("");
        upgraded.token = server.token.clone();
        assert_eq!(
            upgraded.inbox(),
            ["Deleted", "Edited by an agent", "By an agent"]
        );
        assert_eq!(upgraded.get("/status")["inbox"], 3);
    }
}

#[test]
fn a_push_neither_doubles_a_note_nor_brings_back_a_declined_one() {
    let (team, lead) = Team::shop(Engine::Sqlite);
    lead.capture(FLOATS);
    let declined = lead.capture("Always use tabs in this repo.");
    let decision = json!({"decisions": [{"id": declined, "action": "decline"}]});
    lead.post("/inbox", decision).expect(200);

    let project = Project::shop();
    project.json("init");
    for prompt in [FLOATS, "Always use tabs in this repo."] {
        assert_ne!(Agent::new(&project, prompt).say(prompt), "");
    }
    project.log_in(&lead.with_token(&team.member("Ada", "editor")));
    for _ in 0..2 {
        project.json("push shop");
        assert_eq!(lead.inbox(), [FLOATS]);
        assert_eq!(lead.get("/inbox")["entries"][0]["count"], 2);
    }
}

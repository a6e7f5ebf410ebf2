//! The record of usage is exact in a team, whoever is offline and whatever is sent twice.

use std::fs;

use pathlore_tests::{Engine, McpClient, Project, Team, Value, eventually, json};

use crate::inbox_teams::join;
use crate::usage::{Notes, converse, queued_events};

#[test]
fn the_counts_are_exact_with_a_member_offline_for_a_while() {
    for engine in Engine::BOTH {
        let (team, mut lead) = Team::shop(engine);
        let origin = Project::shop();
        let (ada, _) = join(&origin, &team, &lead, "Ada", "editor");
        let notes = Notes::add_to(&ada);
        let (bob, _) = join(&origin, &team, &lead, "Bob", "viewer");

        converse(&ada, "first");
        converse(&ada, "second");
        let mut local = McpClient::connect(&ada, "legacy", None);
        local.call("get_context", json!({"paths": ["payments/refund.ts"]}));
        drop(local);
        ada.json("sync");
        let mut remote = McpClient::connect(&ada, "legacy", Some(&lead));
        remote.call("read_item", json!({"id": notes.unused}));
        drop(remote);

        lead.signal("TERM");
        lead.wait();
        converse(&bob, "offline");
        let read = |file| (fs::read(&file).unwrap(), file);
        let waiting: Vec<_> = queued_events(&bob.home()).into_iter().map(read).collect();
        assert!(waiting.len() >= 4);

        let mut back = team.replica(&format!("--port {}", lead.port()));
        back.token = lead.token.clone();
        // The second round stands for an answer that was lost on its way back.
        for _ in 0..2 {
            for (bytes, file) in &waiting {
                fs::write(file, bytes).unwrap();
            }
            bob.json("sync");
            eventually("an empty queue", || {
                queued_events(&bob.home()).is_empty().then_some(())
            });
        }

        let usage = back.all("/usage?limit=2", "items");
        let counts = |id: &String| {
            let row = usage.iter().find(|row| row["id"] == *id).unwrap();
            json!(["delivered", "co_change", "denied", "read"].map(|field| &row[field]))
        };
        assert_eq!(counts(&notes.general), json!([4, 0, 0, 0]));
        assert_eq!(counts(&notes.own), json!([4, 0, 0, 0]));
        assert_eq!(counts(&notes.partner), json!([4, 4, 0, 0]));
        assert_eq!(counts(&notes.strict), json!([4, 0, 3, 0]));
        assert_eq!(counts(&notes.unused), json!([0, 0, 0, 1]));

        let days = back.get("/usage/summary")["days"].take();
        let sum = |field: &str| -> u64 {
            let value = |day: &Value| day[field].as_u64().unwrap();
            days.as_array().unwrap().iter().map(value).sum()
        };
        let fields = [
            "tasks",
            "delivered",
            "co_change",
            "denied",
            "files",
            "covered",
        ];
        assert_eq!(fields.map(sum), [3, 16, 4, 3, 6, 3]);
    }
}

//! A workspace with something in every view.

use pathlore_tests::{Model, ModelReply, Outcome, Project, Server, json, text};

use crate::reviews::changed_shop;

pub(crate) struct Showcase {
    pub project: Project,
    pub server: Server,
    /// The id of an item that has two revisions, and `conflict` is about it.
    pub item: String,
    pub conflict: String,
    pub review: String,
}

impl Showcase {
    pub(crate) fn new() -> Self {
        let (project, rule) = changed_shop();
        let server = project.serve();
        let base = server.add("Logs", "Keep logs 5 days. An earlier thought.");
        server
            .save(&base, json!({"body": "Keep logs 10 days."}))
            .expect(200);
        let conflict = server
            .save(
                &base,
                json!({"body": "Keep logs 60 days. A refused thought."}),
            )
            .expect(409);
        let deleted = project.add("web", "A deleted thought", "It held hunter2, and ação 語.");
        project.json(&format!("purge {deleted} --text hunter2"));
        project.json(&format!("rm {deleted}"));
        project.add("/", "Shared styles", "Colours are defined in web/cart.css.");
        project.add("gone/away.ts", "Pinned on nothing", "");
        project.json("log web/cart.ts payments/refund.ts --summary 'A prompted thought'");
        let first = server.get("/table?sort=title")["rows"][0]["id"].take();
        crate::usage::report(
            &server,
            1,
            0,
            "web/cart.ts",
            &json!([{"item": first, "fate": "given"}]),
        );
        project.json(&format!(
            "flag {} outdated 'A doubting thought'",
            text(&first)
        ));
        server.capture("A captured thought");
        let model = Model::new("openai", move |asked| match asked.round {
            0 => ModelReply::call("read_file", json!({"path": "payments/refund.ts"})),
            _ => ModelReply::findings(json!([
                {
                    "file": "payments/refund.ts",
                    "line": 1,
                    "message": "A reviewed thought.",
                    "item": rule,
                },
            ])),
        });
        let review = text(&Outcome::of(&mut model.review(&project, "--json")).json()["id"]);
        Self {
            item: text(&base["id"]),
            conflict: text(&conflict["conflict"]["id"]),
            review,
            project,
            server,
        }
    }

    /// Each view's address, with something that it shows once it has loaded.
    pub(crate) fn views(&self) -> Vec<(String, &'static str, &'static str)> {
        let Self {
            item,
            conflict,
            review,
            ..
        } = self;
        vec![
            ("/".into(), ".plain-row", "Changed together"),
            (
                "/knowledge?path=/payments/refund.ts".into(),
                ".brought",
                "Append only",
            ),
            ("/search?q=ledger".into(), "main aside", "writer.ts"),
            (format!("/items/{item}"), ".prose", "10 days"),
            (
                format!("/items/{item}/history"),
                ".line.removed",
                "An earlier thought",
            ),
            (format!("/items/{item}/blame"), "main", "10 days"),
            ("/coupling".into(), ".discoveries", "ledger"),
            ("/coupling?mode=map".into(), ".scene aside", "refund.ts"),
            (
                "/coupling?mode=matrix&a=/ledger/writer.ts&b=/payments/refund.ts".into(),
                ".scene aside",
                "changed too",
            ),
            (
                "/agent?path=/payments/refund.ts&intent=logs".into(),
                ".agent-text",
                "Append only",
            ),
            ("/pins".into(), ".pin", "cart.css"),
            (
                "/agent?client=claude&path=/payments/refund.ts".into(),
                ".step",
                "Append only",
            ),
            ("/conflicts".into(), ".item-row", "Edits overlap"),
            (
                format!("/conflicts/{conflict}"),
                "main",
                "A refused thought",
            ),
            ("/reviews".into(), ".item-row", "refunds"),
            (
                format!("/reviews/{review}"),
                ".finding",
                "A reviewed thought",
            ),
            ("/activity".into(), ".item-row", "A prompted thought"),
        ]
    }
}

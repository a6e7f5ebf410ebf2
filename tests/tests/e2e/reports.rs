//! `report`, served as plain files from a sub-path.

use std::fs;
use std::path::Path;

use pathlore_tests::{Browser, MockResponse, MockServer, Project, json};

use crate::reviews::SECRET;
use crate::showcase::Showcase;

const PLACE: &str = "/teams/shop/lore/";

fn host(folder: &Path) -> MockServer {
    let folder = folder.to_owned();
    MockServer::new(move |request| {
        let name = request
            .line
            .strip_prefix(&format!("GET {PLACE}"))
            .map(|name| if name.is_empty() { "index.html" } else { name });
        let Some((name, Ok(body))) = name.map(|name| (name, fs::read(folder.join(name)))) else {
            return Some(MockResponse::new(404, ""));
        };
        let kinds = [
            ("html", "text/html"),
            ("js", "text/javascript"),
            ("css", "text/css"),
        ];
        let kind = kinds
            .iter()
            .find(|(ending, _)| name.ends_with(ending))
            .map_or("application/octet-stream", |(_, kind)| kind);
        Some(MockResponse {
            body,
            ..MockResponse::new(200, "").with("Content-Type", kind)
        })
    })
}

fn holds(project: &Project, words: &str) -> bool {
    project
        .command("grep")
        .args(["-rq", words, "site"])
        .status()
        .unwrap()
        .success()
}

#[test]
fn every_view_works_with_no_server_and_nothing_can_be_changed() {
    let showcase = Showcase::new();
    showcase
        .project
        .json("report site --include history,conflicts,reviews,summaries");
    let host = host(&showcase.project.root.join("site"));
    let browser = Browser::open(&showcase.server);
    let views = showcase.views();
    // The owner's agents get their captured note, which the report must not have.
    showcase.project.json("inbox decline --all captured");
    let asked = showcase
        .project
        .json("context payments/refund.ts --intent logs");
    drop(showcase.server);
    for (view, selector, words) in views {
        browser.visit(&format!("{}{PLACE}#{view}", host.url));
        browser.sees(selector, words);
        if view.starts_with("/agent?path") {
            assert_eq!(json!(browser.texts(".agent-text")), json!([asked["text"]]));
        }
        let controls = "return [...document.querySelectorAll('main .primary, main .edits')]\
            .filter(e => e.checkVisibility()).length";
        assert_eq!(browser.script(controls, json!(null)), 0, "{view}");
    }
    browser.click("nav a", "Knowledge");
    browser.click(".tree a", "ledger");
    browser.click(".item-row a", "Append only");
    browser.reload();
    browser.sees(".prose", "Never update an entry.");
    assert!(
        host.requests()
            .iter()
            .all(|request| request.line.starts_with(&format!("GET {PLACE}")))
    );
}

#[test]
fn it_says_what_it_holds_and_holds_no_more() {
    let Showcase {
        project,
        server,
        item,
        ..
    } = Showcase::new();
    let extras = [
        "An earlier thought",
        "A refused thought",
        "A reviewed thought",
        "A prompted thought",
    ];
    project.json("report site --include history,conflicts,reviews,summaries");
    assert!(extras.iter().all(|words| holds(&project, words)));

    let leaky = project.add("/", "Deploying", SECRET);
    let said = project.run("report site").succeeded();
    assert!(
        [
            "every current item (6)",
            "Lead",
            "--include",
            "summaries",
            &leaky
        ]
        .iter()
        .all(|words| said.contains(words)),
        "{said}"
    );
    assert!(holds(&project, "Keep logs 10 days"));
    for words in extras
        .into_iter()
        .chain(["A deleted thought", &server.token])
    {
        assert!(!holds(&project, words), "{words}");
    }
    let host = host(&project.root.join("site"));
    let browser = Browser::open(&server);
    browser.visit(&format!("{}{PLACE}#/items/{item}/history", host.url));
    browser.sees(".empty", "Not part of this report");
    assert_eq!(
        browser.texts(".sidebar nav a"),
        [
            "Overview",
            "Knowledge",
            "Coupling",
            "Agent’s view",
            "Activity"
        ]
    );

    project.run("report web").failed(1, &["holds other files"]);
    project.write("site/snapshot.bin", "cut short");
    browser.reload();
    browser.sees("body", "incomplete");
}

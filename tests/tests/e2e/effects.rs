//! Restores and fixes show their whole effect first, and what takes one click can be undone.

use pathlore_tests::{
    Browser, Engine, Project, Server, Team, Value, each, eventually, json, stay_local, text,
};

/// In WebDriver, U+E009 presses Control and U+E000 releases it.
const CTRL_Z: &str = "\u{E009}z\u{E000}";

const BODY: &str = "Amounts are whole cents in every table and every message.";

fn shop() -> (Project, Server) {
    let project = Project::shop();
    project.json("init");
    let server = project.serve();
    (project, server)
}

/// Adds a rule with [`BODY`], so that any two are near-duplicates.
fn rule(server: &Server, title: &str, path: &str, enforcement: &str, pattern: &str) -> Value {
    let content = json!({
        "kind": "rule", "title": title, "body": BODY, "paths": [path],
        "enforcement": enforcement, "forbid": [pattern],
    });
    server.post("/items", content).expect(201)
}

/// An item without what every save changes.
fn state_of(server: &Server, item: &Value) -> Value {
    let mut item = server.current(item);
    for field in ["version", "number", "updated"] {
        item[field].take();
    }
    item
}

fn suggestions(server: &Server) -> Value {
    server.get("/suggestions")["suggestions"].take()
}

#[track_caller]
fn becomes(expected: &Value, read: impl Fn() -> Value) {
    eventually(&expected.to_string(), || {
        (read() == *expected).then_some(())
    });
}

#[test]
fn restoring_a_revision_shows_everything_that_it_drops() {
    let (project, server) = shop();
    let content = json!({"kind": "rule", "title": "Cents", "body": "Old.", "paths": ["/web"]});
    let first = server.post("/items", content).expect(201);
    let stricter = json!({
        "body": "New.", "paths": ["/web", "/ledger"], "priority": "high",
        "enforcement": "strict", "forbid": ["parseFloat"],
    });
    let second = server.save(&first, stricter).expect(200);
    let id = text(&first["id"]);

    let shown = project.run(&format!("restore {id} --revision 1 --dry-run"));
    let shown = shown.succeeded();
    for effect in [
        "Stops denying edits",
        "[-/ledger-]",
        "[-parseFloat-]",
        "- New.",
    ] {
        assert!(shown.contains(effect), "{shown}");
    }
    assert_eq!(server.current(&first), second);

    let browser = Browser::signed_in(&server, &format!("/items/{id}/history"));
    browser.sees(
        ".consequences",
        "Denies edits under /web, /ledger that add a line",
    );
    browser.sees_no(".restore");

    browser.click(".revision", "Created");
    browser.sees(
        ".restore .consequences",
        "Stops denying edits under /web, /ledger.",
    );
    assert_eq!(
        browser.texts(".restore del"),
        ["/ledger", "High", "Strict", "parseFloat"]
    );
    browser.sees(".restore .removed", "New.");
    browser.click(".restore button", "Restore revision 1");
    browser.sees(".info", "Advisory");
}

#[test]
fn merging_at_the_command_line_never_denies_more() {
    let (project, server) = shop();
    let strict = rule(&server, "Cents", "/ledger", "strict", "parseFloat");
    let advisory = rule(&server, "Cents!", "/web", "advisory", "toFixed");
    let fix = format!("audit fix {}", text(&suggestions(&server)[0]["id"]));
    project.run(&fix).failed(1, &["pathlore edit"]);

    let advisory = server
        .save(&advisory, json!({"paths": ["/ledger"]}))
        .expect(200);
    let shown = project.run(&format!("{fix} --dry-run")).succeeded();
    assert!(shown.contains("[-toFixed-]"), "{shown}");
    let planned = project.json(&format!("{fix} --dry-run"));
    assert_eq!(planned["changes"][1]["after"]["deleted"], true);
    assert_eq!(server.current(&advisory), advisory);

    assert!(project.run(&fix).succeeded().contains("[-toFixed-]"));
    assert_eq!(server.current(&strict), strict);
    assert_eq!(server.current(&advisory)["deleted"], true);
}

#[test]
fn a_merge_is_shown_first_and_can_be_undone() {
    let (_project, server) = shop();
    let items = [("Cents", "/ledger"), ("Cents!", "/web")]
        .map(|(title, path)| rule(&server, title, path, "strict", "parseFloat"));
    let states = || json!(items.each_ref().map(|item| state_of(&server, item)));
    let before = states();

    let browser = Browser::signed_in(&server, "/");
    browser.click(".suggestion button", "Keep the");
    browser.sees("dialog .consequences", "The same edits are denied");
    browser.sees_no("dialog .enforced");
    browser.sees("dialog .consequences", "Deletes the item");
    browser.click("dialog button", "Cancel");
    browser.sees_no("dialog");
    assert_eq!(states(), before);

    // What was shown is all that a click may do.
    browser.click(".suggestion button", "Keep the");
    browser.sees("dialog", "Deletes");
    let edited = server
        .save(&items[1], json!({"description": "Money"}))
        .expect(200);
    let before = states();
    browser.click("dialog button", "Keep the");
    browser.sees(".notice", "nothing was done");
    assert_eq!(states(), before);
    assert_eq!(server.current(&edited), edited);

    browser.reload();
    browser.click(".suggestion button", "Keep the");
    browser.click("dialog button", "Keep the");
    browser.sees(".undo", "Deleted “Cents");
    browser.sees_no(".suggestion");
    browser.click(".undo button", "Undo");
    browser.sees(".suggestion", "Near-duplicate");
    assert_eq!(states(), before);
}

#[test]
fn every_click_on_a_suggestion_can_be_undone() {
    let (_project, server) = shop();
    let content = json!({"kind": "memory", "title": "Legacy", "body": "", "paths": ["/gone"]});
    let note = server.call("POST", "/items", &[("Pathlore-Agent", "codex")], &content);
    let note = note.expect(201);
    let state = || json!([state_of(&server, &note), suggestions(&server)[0]["task"]]);

    let browser = Browser::signed_in(&server, "/");
    let click_and_undo = |button: &str, said: &str| {
        let before = state();
        browser.click(".suggestion button", button);
        browser.sees(".undo", said);
        assert_ne!(state(), before);
        if button != "Leave for an agent" {
            browser.sees_no(".suggestion");
        }
        browser.press("main", CTRL_Z);
        becomes(&before, state);
        browser.sees(".suggestion", "Legacy");
    };
    click_and_undo("Dismiss", "Dismissed the suggestion about “Legacy”");
    click_and_undo("Leave for an agent", "for an agent");

    // Each undo now has to bring back the task too, and to leave the note unreviewed.
    browser.click(".suggestion button", "Leave for an agent");
    browser.sees(".suggestion", "Left for an agent");
    click_and_undo("Confirm", "Confirmed");
    click_and_undo("Dismiss", "Dismissed");
    click_and_undo("Delete the item", "Deleted “Legacy”");
    assert_eq!(state()[0]["reviewed"], false);
    assert_eq!(state()[1], true);
}

#[test]
fn hiding_the_checklist_can_be_undone_after_a_visit_to_another_view() {
    let (_project, server) = shop();
    let browser = Browser::signed_in(&server, "/");
    browser.click(".checklist button", "Hide");
    browser.sees_no(".checklist");
    browser.click(".sidebar a", "Activity");
    browser.click(".sidebar a", "Overview");
    browser.click(".undo button", "Undo");
    browser.sees(".checklist", "Get started");
}

#[test]
fn an_undo_follows_the_renames_since() {
    let (project, server) = shop();
    let rule = rule(&server, "Cents", "/ledger/writer.ts", "strict", "toFixed");
    let deleted = server.save(&rule, json!({"deleted": true})).expect(200);
    project.git("mv ledger/writer.ts ledger/books.ts");
    project.git("commit -m Rename");
    project.json("sync");

    let undo = json!({"revisions": [{"item": rule["id"], "version": deleted["version"]}]});
    server.post("/undo", undo).expect(200);
    assert_eq!(server.current(&rule)["paths"], json!(["/ledger/books.ts"]));
}

#[test]
fn settling_pins_can_be_undone() {
    let (project, server) = shop();
    let id = project.add(
        "/",
        "Cents",
        "Amounts in `ledger/writer.ts` are whole cents.",
    );
    let item = json!({ "id": id });
    let before = state_of(&server, &item);

    let browser = Browser::signed_in(&server, "/pins");
    for button in ["Dismiss", "Accept"] {
        browser.click(".pins-bar label", "Select all");
        browser.click(".pins-bar button", button);
        browser.sees(".empty", "No pins are suggested");
        browser.click(".undo button", "Undo");
        browser.sees(".pin", "writer.ts");
        assert_eq!(state_of(&server, &item), before);
    }
}

#[test]
fn an_undo_never_takes_back_what_someone_else_did() {
    stay_local();
    for engine in Engine::BOTH {
        let (team, lead) = Team::shop(engine);
        let teammate = lead.with_token(&team.member("Ana", "editor"));
        let agent = lead.with_token(&team.token("Lead --agent"));
        let saved = ["One", "Two"].map(|title| {
            let item = lead.add(title, "old");
            lead.save(&item, json!({"body": "new"})).expect(200)
        });
        let revisions = saved
            .each_ref()
            .map(|item| json!({"item": item["id"], "version": item["version"]}));
        let bodies = || each(&lead.get("/items")["items"], "body");

        for other in [&teammate, &agent] {
            other
                .post("/undo", json!({"revisions": revisions}))
                .refused(400, "nothing was undone");
        }
        teammate
            .save(&saved[1], json!({"title": "Hers"}))
            .expect(200);
        lead.post("/undo", json!({"revisions": revisions}))
            .refused(400, "“Hers”");
        assert_eq!(bodies(), ["new", "new"]);

        let judge = |caller: &Server, verdict: &str| {
            let body = json!({"verdict": verdict, "state": ""});
            caller.post("/suggestions/some/verdict", body).expect(200);
        };
        let undo = |caller: &Server, verdict: &str| {
            let verdicts = json!([{"suggestion": "some", "verdict": verdict}]);
            caller.post("/undo", json!({ "verdicts": verdicts })).status
        };
        judge(&lead, "confirm");
        judge(&teammate, "dismiss");
        assert_eq!([undo(&lead, "confirm"), undo(&lead, "dismiss")], [400, 400]);
        assert_eq!(
            [undo(&teammate, "dismiss"), undo(&lead, "confirm")],
            [200, 200]
        );
        assert_eq!(undo(&lead, "confirm"), 400);
    }
}

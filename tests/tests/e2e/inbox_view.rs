//! The Inbox in a browser.

use pathlore_tests::{
    Browser, Engine, Project, Server, Team, Value, eventually, json, stay_local, text,
};

use crate::inbox::add_one_of_each;

// In WebDriver, U+E009 presses Control and U+E000 releases it.
pub(crate) const SAVE: &str = "\u{E009}\u{E007}\u{E000}";
pub(crate) const UNDO: &str = "\u{E009}z\u{E000}";
const ENTER: &str = "\u{E007}";
const ESCAPE: &str = "\u{E00C}";

/// Types wherever the focus is, as a person who never touches the mouse does.
pub(crate) fn keys(browser: &Browser, keys: &str) {
    browser.press(":focus, body:not(:has(:focus))", keys);
}

fn has_open(browser: &Browser, title: &str) {
    browser.sees_no("dialog");
    browser.sees(".inbox-detail h2", title);
}

fn item_titled(server: &Server, title: &str) -> Value {
    eventually(title, || {
        let items = server.all("/items?limit=100", "items");
        let is_it = |item: &Value| item["title"] == title && item["reviewed"] == true;
        items.into_iter().find(is_it)
    })
}

fn has_count(browser: &Browser, count: usize) {
    browser.sees(".badge", &count.to_string());
    eventually("the count in the title", || {
        let title = text(&browser.script("return document.title", json!(null)));
        title.starts_with(&format!("({count}) ")).then_some(())
    });
}

#[test]
fn a_lead_clears_fifty_mixed_entries_by_keyboard_alone() {
    let project = Project::shop();
    project.json("init");
    let server = project.serve();
    let guide = server.add("Money", "Amounts are in cents.");
    let older = server.add("Queues", "Jobs run on the Redis queue.");
    for name in ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"] {
        add_one_of_each(&server, name);
    }
    for text in [
        "Never wear a hat",
        "Never wear a coat",
        "Never wear a scarf",
        "Jobs run on the Postgres queue",
        "Always store the currency",
        "Never round twice",
        "Always say pleaze",
        "Always sign webhooks",
    ] {
        server.capture(text);
    }

    let browser = Browser::signed_in(&server, "/");
    has_count(&browser, 50);
    keys(&browser, "gi");
    has_open(&browser, "Always sign webhooks");

    keys(&browser, "d");
    browser.sees(".undo", "Declined “Always sign webhooks”");
    keys(&browser, UNDO);
    has_open(&browser, "Always sign webhooks");
    keys(&browser, "a");
    item_titled(&server, "Always sign webhooks");

    has_open(&browser, "pleaze");
    keys(&browser, "e");
    browser.fill("[name=title]:focus", "Always say please");
    keys(&browser, ESCAPE);
    has_open(&browser, "pleaze");
    keys(&browser, "e");
    browser.sees("[name=title]:focus", "Always say please");
    keys(&browser, SAVE);
    item_titled(&server, "Always say please");

    has_open(&browser, "Never round twice");
    keys(&browser, "r");
    browser.press("dialog input:focus", &format!("payments{SAVE}"));
    let rescoped = item_titled(&server, "Never round twice");
    assert_eq!(rescoped["paths"], json!(["/payments"]));

    has_open(&browser, "Always store the currency");
    keys(&browser, "m");
    browser.press("dialog input:focus", "money");
    browser.sees("dialog .line.added", "Always store the currency");
    keys(&browser, ENTER);

    has_open(&browser, "Postgres queue");
    browser.sees(".inbox-detail .item-row", "Jobs run on the Redis queue.");
    keys(&browser, "s");
    browser.sees("dialog", "agents no longer get “Queues”");
    keys(&browser, ENTER);
    let newer = item_titled(&server, "Jobs run on the Postgres queue");
    assert_eq!(newer["supersedes"], json!([older["id"]]));
    assert!(text(&server.current(&guide)["body"]).ends_with("Always store the currency"));

    has_open(&browser, "scarf");
    keys(&browser, "xjxjx");
    browser.sees(".inbox-bar", "3 selected");
    keys(&browser, "d");
    has_count(&browser, 42);

    // Keys come faster than the server answers, and each must meet the entry that was next.
    has_open(&browser, "Raced gnu");
    keys(&browser, "adadadadadad");
    has_count(&browser, 30);
    assert_eq!(item_titled(&server, "Edited fox")["body"], "Before.");
    assert_eq!(
        item_titled(&server, "Raced fox")["body"],
        "First.\n\nSecond."
    );

    keys(&browser, "*a");
    browser.sees("dialog", "Denies edits");
    keys(&browser, ENTER);
    browser.sees(".empty", "Nothing waits");
    browser.sees_no(".badge");
    assert!(server.inbox().is_empty());

    keys(&browser, UNDO);
    has_count(&browser, 30);

    browser.visit(&format!("/items/{}", text(&older["id"])));
    browser.sees(".chain .current", "Postgres queue");
    browser.sees(".chain [aria-current]", "Queues");
}

#[test]
fn a_new_entry_does_not_take_the_place_of_the_one_being_read() {
    let server = Project::linked().serve();
    server.capture("Never wear a hat");
    let browser = Browser::signed_in(&server, "/inbox");
    has_open(&browser, "hat");
    server.add_as_agent("Skip the tests", "Always.");
    browser.sees(".inbox-rows", "Skip the tests");
    keys(&browser, "a");
    item_titled(&server, "Never wear a hat");
    assert_eq!(server.inbox(), ["Skip the tests"]);
}

#[test]
fn an_edit_that_is_refused_comes_back_with_its_text() {
    let server = Project::linked().serve();
    let note = server.add_as_agent("Retries", "Three.");
    let browser = Browser::signed_in(&server, "/inbox");
    browser.click(".inbox-detail button", "Edit");
    browser.fill("[name=body]", "Three, with a pause.");
    let agent = &[("Pathlore-Agent", "codex")];
    server
        .save_with(agent, &note, json!({"priority": "high"}))
        .expect(200);

    browser.click("dialog button", "Approve");
    browser.sees(".notice", "has changed since you read it");
    browser.sees(".inbox-detail .changes", "High");
    browser.click(".inbox-detail button", "Edit");
    browser.sees("[name=body]", "Three, with a pause.");
}

#[test]
fn an_admin_changes_the_settings_and_a_viewer_only_reads() {
    stay_local();
    let (team, server) = Team::shop(Engine::Sqlite);
    server.add_as_agent("Retries", "Three.");
    let browser = Browser::signed_in(&server, "/inbox");
    browser.click("button", "Inbox settings");
    browser.click("dialog option", "Wait for approval");
    eventually("the setting", || {
        (server.get("/settings")["agent_writes"] == "review_first").then_some(())
    });

    let viewer = server.with_token(&team.member("Vic", "viewer"));
    let browser = Browser::signed_in(&viewer, "/inbox");
    has_open(&browser, "Retries");
    keys(&browser, "ao");
    browser.sees("h1", "Retries");
    assert_eq!(server.inbox(), ["Retries"]);
}

#[test]
fn the_overviews_gaps_lead_to_the_prompt_for_first_notes() {
    let server = Project::shop().serve();
    let browser = Browser::signed_in(&server, "/");
    browser.click("button", "first set of notes");
    browser.sees("dialog code", "/mcp__pathlore__first_notes");
}

#[test]
fn keys_move_past_similar_items_and_a_changed_entry_loses_its_tick() {
    let server = Project::linked().serve();
    server.add("Hats", "Never wear a hat indoors.");
    let note = server.add_as_agent("Retries", "Three.");
    server.capture("Never wear a hat indoors");
    let browser = Browser::signed_in(&server, "/");
    has_count(&browser, 2);
    keys(&browser, "gi");
    browser.sees(".inbox-detail .item-row", "Hats");

    keys(&browser, "jx");
    has_open(&browser, "Retries");
    browser.sees(".inbox-bar", "1 selected");
    let agent = &[("Pathlore-Agent", "codex")];
    let edit = json!({"body": "Forever."});
    server.save_with(agent, &note, edit).expect(200);
    browser.sees(".inbox-bar", "All 2");
}

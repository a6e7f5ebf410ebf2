//! Who gets the editor, what it refuses, and where it says so.

use pathlore_tests::{Browser, Engine, Project, Team, Value, eventually, json, text};

/// Holds back the answer to the next write until the page calls `answer()`.
const SLOW_SAVE: &str = "const fetchNow = window.fetch;
    const answered = new Promise(resolve => window.answer = resolve);
    window.fetch = async (request, ...rest) => {
        const response = await fetchNow(request, ...rest);
        if (request.method === 'POST' && request.url.endsWith('/items')) await answered;
        return response;
    }";

fn editor_of(item: &Value) -> String {
    format!("/items/{}/edit", text(&item["id"]))
}

#[track_caller]
fn has_an_error_on_screen(browser: &Browser) {
    let is_on_screen = "const place = document.querySelector('.notice.danger')
        ?.getBoundingClientRect(); return !!place && place.top >= 0 && place.bottom <= innerHeight";
    eventually("an error on screen", || {
        (browser.script(is_on_screen, Value::Null) == true).then_some(())
    });
}

#[test]
fn a_viewer_is_told_why_there_is_no_editor() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let item = server.add("Logs", "Keep logs.");
    let viewer = server.with_token(&team.member("Reader", "viewer"));
    let browser = Browser::signed_in(&viewer, "/");
    for view in ["/items/new", &editor_of(&item)] {
        browser.visit(view);
        browser.sees(".empty", "Ask one of its admins");
        browser.sees_no("textarea");
    }
    browser.click("a", "Go back");
    browser.sees("article .prose", "Keep logs.");
}

#[test]
fn a_deleted_item_has_no_editor_until_it_is_restored() {
    let server = Project::linked().serve();
    let item = server.add("Logs", "Keep logs.");
    let browser = Browser::signed_in(&server, &editor_of(&item));
    browser.fill("[name=body]", "Typed before.");
    let deleted = server.save(&item, json!({"deleted": true})).expect(200);
    browser.sees(".notice", "has just deleted this item");
    browser.reload();
    browser.sees(".empty", "restore it on its page first");
    browser.sees_no("textarea");

    server.save(&deleted, json!({"deleted": false})).expect(200);
    browser.sees("[name=body]", "Typed before.");
}

#[test]
fn an_empty_body_is_refused_unless_the_item_had_none() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/items/new");
    browser.fill("[name=title]", "Only a title");
    browser.fill("[name=body]", " ");
    browser.click("button", "Save");
    browser.sees(".notice", "the body is empty");
    assert_eq!(server.get("/items")["items"], json!([]));

    browser.visit(&editor_of(&server.add("From the API", "")));
    browser.fill("[name=title]", "Renamed");
    browser.click("button", "Save");
    browser.sees("h1", "Renamed");
}

#[test]
fn a_pattern_that_is_out_of_sight_does_not_stand_in_the_way() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/items/new");
    browser.fill("[name=title]", "Money");
    browser.fill("[name=body]", "Use cents.");
    browser.fill("[name=forbid]", "parseFloat(");
    browser.click("option", "Memory");
    browser.sees_no("[name=forbid]");
    browser.click("button", "Save");
    browser.sees("article .prose", "Use cents.");
    assert_eq!(server.get("/items")["items"][0]["forbid"], json!([]));
}

#[test]
fn an_error_appears_on_screen_and_the_page_stays_where_it_is() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/items/new");
    let small = json!({"width": 900, "height": 400, "deviceScaleFactor": 1, "mobile": false});
    browser.devtools("Emulation.setDeviceMetricsOverride", small);
    browser.fill("[name=title]", "Money");
    browser.fill("[name=body]", "Use cents.");
    browser.fill("[name=forbid]", "parseFloat(");

    // The same error a second time must be seen too.
    for _ in 0..2 {
        browser.press("[name=forbid]", "\u{E009}s\u{E000}");
        has_an_error_on_screen(&browser);
        browser.sees(".notice", "unclosed group");
        assert_eq!(browser.script("return scrollY > 200", Value::Null), true);
        browser.click(".floating button", "");
        browser.sees_no(".floating");
    }
}

#[test]
fn typing_during_a_slow_first_save_keeps_its_text_and_its_place() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/items/new?path=/ledger");
    browser.fill("[name=title]", "Money");
    browser.fill("[name=body]", "Use cents.");
    browser.script(SLOW_SAVE, Value::Null);
    browser.click("button", "Save");
    browser.press("[name=body]", " Always.");
    browser.script("answer()", Value::Null);

    browser.sees(".notice", "still needs a save");
    browser.sees("h1", "Edit item");
    assert_eq!(browser.texts(":focus"), ["Use cents. Always."]);
    browser.reload();
    browser.sees("[name=body]", "Use cents. Always.");
    browser.click("button", "Save");
    browser.sees("article .prose", "Use cents. Always.");
    assert_eq!(server.all("/items", "items").len(), 1);
}

#[test]
fn typing_during_a_slow_first_save_survives_leaving_the_editor() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/items/new?path=/ledger");
    browser.fill("[name=title]", "Money");
    browser.fill("[name=body]", "Use cents.");
    browser.script(SLOW_SAVE, Value::Null);
    browser.click("button", "Save");
    browser.press("[name=body]", " Always.");
    browser.click("button", "Cancel");
    browser.sees(".item-row", "Money");
    browser.script("answer()", Value::Null);

    browser.click(".item-row a", "Money");
    browser.click(".notice a", "Resume");
    browser.click("button", "Resume it");
    browser.sees("[name=body]", "Use cents. Always.");
}

//! The unsaved drafts that a browser keeps: none is lost, and none is offered to the wrong person
//! or after it has been saved.

use pathlore_tests::{Browser, Engine, Project, Server, Team, Value, json, stay_local, text};

const NEW_ITEM: &str = "/items/new?path=/ledger";

fn editor_of(item: &Value) -> String {
    format!("/items/{}/edit", text(&item["id"]))
}

/// Loads `view` as a new tab would, without the session's storage.
fn open_in_new_tab(browser: &Browser, view: &str) {
    browser.script("sessionStorage.clear()", Value::Null);
    browser.visit(view);
}

fn write(browser: &Browser, title: &str) {
    browser.fill("[name=title]", title);
    browser.fill("[name=body]", &format!("All about {title}."));
}

fn sign_in(browser: &Browser, server: &Server, token: &str) {
    let cookie = json!({"url": server.url, "name": "pathlore_session", "value": token});
    browser.devtools("Network.setCookie", cookie);
}

/// Stores a draft of `item` as the first release did.
fn store_released_draft(browser: &Browser, server: &Server, item: &Value, body: &str) {
    let mut content = item.clone();
    content["body"] = body.into();
    let draft =
        json!({"base": item, "content": content, "paths": "/", "forbid": "", "conflict": null});
    let route = server.route("");
    let workspace = route.rsplit('/').next().unwrap();
    let key = format!("pathlore:{workspace}:draft:{}", text(&item["id"]));
    let entry = json!([key, draft.to_string()]);
    browser.script("localStorage.setItem(...input)", entry);
}

#[test]
fn a_new_note_leaves_the_other_drafts_on_its_path_alone() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, NEW_ITEM);
    write(&browser, "First");
    open_in_new_tab(&browser, NEW_ITEM);
    browser.sees(".notice", "“First”");
    write(&browser, "Second");
    browser.reload();
    browser.click("button", "Keep it and start another");
    write(&browser, "Third");
    browser.click("button", "Cancel");
    browser.click(".page a", "Add an item");
    write(&browser, "Fourth");
    browser.click("button", "Save");
    browser.sees("h1", "Fourth");

    for left in [3, 2, 1] {
        browser.visit(NEW_ITEM);
        browser.sees(".notice", "unsaved draft");
        assert_eq!(browser.texts(".notice").len(), left);
        browser.click("button", "Resume it");
        browser.click("button", "Save");
        browser.sees("article .prose", "All about");
    }
    let items = server.all("/items", "items");
    let mut titles: Vec<_> = items.iter().map(|item| text(&item["title"])).collect();
    titles.sort();
    assert_eq!(titles, ["First", "Fourth", "Second", "Third"]);
}

#[test]
fn resuming_a_draft_of_an_item_keeps_what_was_being_typed() {
    let server = Project::linked().serve();
    let item = server.add("Logs", "Keep logs.");
    let browser = Browser::signed_in(&server, &editor_of(&item));
    browser.fill("[name=body]", "Monday.");
    open_in_new_tab(&browser, &editor_of(&item));
    browser.fill("[name=body]", "Tuesday.");
    for expected in ["Monday.", "Tuesday."] {
        browser.click("button", "Resume it");
        browser.sees("[name=body]", expected);
    }
}

#[test]
fn a_draft_whose_conflict_was_merged_is_only_offered_if_more_was_typed() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/");
    for more in ["", " More."] {
        let item = server.add("Logs", "Keep logs.");
        browser.visit(&editor_of(&item));
        browser.fill("[name=body]", "Mine.");
        let current = server.save(&item, json!({"body": "Theirs."})).expect(200);
        browser.click("button", "Save");
        browser.click("dialog header button", "");
        browser.press("[name=body]", more);
        browser.click("button", "Cancel");
        browser.sees(".notice", "You have an unsaved draft");

        let conflict = text(&server.get("/conflicts")["conflicts"][0]["id"]);
        let merge = json!({"choice": "merge", "base_version": current["version"], "body": "Both."});
        let route = format!("/conflicts/{conflict}/resolve");
        server.post(&route, merge).expect(200);
        browser.sees("article .prose", "Both.");
        browser.click("a", "Edit");
        if more.is_empty() {
            browser.sees("[name=body]", "Both.");
            browser.sees_no(".notice");
        } else {
            browser.sees("[name=body]", "Mine. More.");
        }
    }
}

#[test]
fn a_draft_from_the_first_release_still_opens() {
    stay_local();
    let server = Project::linked().serve();
    let item = server.add("Logs", "Keep logs.");
    let browser = Browser::signed_in(&server, "/");
    store_released_draft(&browser, &server, &item, "From before.");
    browser.visit(&editor_of(&item));
    browser.click("button", "Resume it");
    browser.click("button", "Save");
    browser.sees("article .prose", "From before.");
    browser.click("a", "Edit");
    browser.sees("[name=body]", "From before.");
    browser.sees_no(".notice");
}

#[test]
fn a_draft_opens_only_for_the_account_that_wrote_it() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let [item, older] = ["Logs", "Older"].map(|title| server.add(title, "Shared."));
    let browser = Browser::signed_in(&server, "/");
    store_released_draft(&browser, &server, &older, "Private, from before.");
    browser.visit(&editor_of(&item));
    browser.fill("[name=body]", "Private.");
    browser.visit(NEW_ITEM);
    write(&browser, "Private");

    browser.visit("/healthz");
    sign_in(&browser, &server, &team.member("Next", "editor"));
    for view in [&editor_of(&item), &editor_of(&older), NEW_ITEM] {
        browser.visit(view);
        browser.sees(".sidebar footer", "Next");
        browser.sees("[name=body]", "");
        assert!(!browser.texts("textarea").concat().contains("Private"));
        browser.sees_no(".notice");
    }

    browser.visit("/healthz");
    sign_in(&browser, &server, &server.token);
    browser.visit(&editor_of(&item));
    browser.sees("[name=body]", "Private.");
    browser.visit(&editor_of(&older));
    browser.click("button", "Resume it");
    browser.sees("[name=body]", "Private, from before.");
}

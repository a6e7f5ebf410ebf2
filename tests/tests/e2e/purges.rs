//! What a purge shows before it erases, and how open editors and kept drafts learn of it.

use pathlore_tests::{Browser, Project, Server, Value, eventually, json, text};

const SECRET: &str = "sk-live-9f8e7d";

fn page_of(item: &Value) -> String {
    format!("/items/{}", text(&item["id"]))
}

fn editor_of(item: &Value) -> String {
    format!("{}/edit", page_of(item))
}

fn purge(server: &Server, item: &Value, secret: &str) -> Value {
    let route = format!("{}/purges", page_of(item));
    server.post(&route, json!({"text": secret})).expect(200)
}

fn all_that_is_kept(server: &Server, item: &Value) -> String {
    let history = format!("{}/history", page_of(item));
    let routes = [&history, "/conflicts", "/conflicts?settled=true"];
    routes.map(|route| server.get(route).to_string()).concat()
}

/// Waits until the secret is neither on the page nor in the browser's storage.
#[track_caller]
fn forgets_the_secret(browser: &Browser) {
    let everything = "const fields = [...document.querySelectorAll('input, textarea')];
        return JSON.stringify([localStorage, sessionStorage, document.documentElement.innerHTML,
            fields.map(field => field.value)])";
    eventually("the browser to forget the secret", || {
        let held = text(&browser.script(everything, Value::Null));
        (!held.contains(SECRET)).then_some(())
    });
}

/// Leaves the dashboard, and drops what a closed tab takes with it.
fn close_tab(browser: &Browser) {
    browser.visit("/healthz");
    browser.script("sessionStorage.clear()", Value::Null);
}

/// Types the secret into an editor, whose save is refused. The secret is then only in the conflict.
fn leak_into_a_conflict(server: &Server) -> (Value, Browser) {
    let item = server.add("Keys", "Ask the lead.");
    let browser = Browser::signed_in(server, &editor_of(&item));
    browser.fill("[name=body]", &format!("Use {SECRET} on staging."));
    server
        .save(&item, json!({"title": "Keys, all"}))
        .expect(200);
    browser.click("button", "Save");
    browser.sees("dialog", "changed remotely");
    (item, browser)
}

#[test]
fn white_space_around_a_secret_does_not_spare_it() {
    let project = Project::linked();
    let server = project.serve();
    for is_by_api in [true, false] {
        let item = server.add("Keys", "Use KEY.");
        let edit = json!({"body": "Use KEY for now."});
        server.save(&item, edit).expect(200);
        let record = if is_by_api {
            purge(&server, &item, "KEY ")
        } else {
            project.json(&format!("purge {} --text 'KEY '", text(&item["id"])))
        };
        assert_eq!(record["revisions"], 2);
        assert!(!all_that_is_kept(&server, &item).contains("KEY"));
    }
}

#[test]
fn a_secret_that_was_only_in_a_conflict_does_not_return_with_its_authors_save() {
    let server = Project::linked().serve();
    let base = server.add("Keys", "Ask the lead.");
    let current = server.save(&base, json!({"title": "All"})).expect(200);
    let leak = json!({"body": SECRET});
    server.save(&base, leak.clone()).expect(409);
    assert_eq!(purge(&server, &base, SECRET)["revisions"], 0);

    for seen in [&base, &current] {
        server.save(seen, leak.clone()).refused(409, "purged");
    }
    assert!(!all_that_is_kept(&server, &base).contains(SECRET));
}

#[test]
fn the_dialog_shows_what_it_will_erase_and_then_what_it_has() {
    let server = Project::linked().serve();
    let item = server.add("Keys", "Use KEY.");
    let edit = json!({"body": "Use KEY for now, and KEY later."});
    server.save(&item, edit).expect(200);
    server.save(&item, json!({"body": "Mine: KEY"})).expect(409);
    // The other item has it only in a conflict.
    let other = server.add("Deploying", "Clean.");
    server.save(&other, json!({"body": "Tidy."})).expect(200);
    server.save(&other, json!({"body": "KEY"})).expect(409);

    let browser = Browser::signed_in(&server, &page_of(&item));
    browser.click("button", "Erase a leaked secret");
    browser.fill("dialog textarea", "typo");
    browser.sees("dialog", "nowhere in this item");
    browser.sees_no("dialog .danger");

    browser.fill("dialog textarea", "KEY ");
    browser.sees("dialog", "erased 4 times, from 2 revisions and 1 conflict");
    browser.sees(".excerpts li", "Use KEY.");
    browser.sees("dialog .notice a", "Deploying");
    assert!(!all_that_is_kept(&server, &item).contains("[purged]"));

    browser.click("button", "Erase for good");
    browser.sees("article .prose", "Use [purged] for now");
    browser.sees("dialog", "Erased from 2 revisions and 1 conflict");
    browser.click("dialog .notice a", "Deploying");
    browser.sees("h1", "Deploying");
    browser.sees_no("dialog");
}

#[test]
fn an_open_editor_loses_the_secret_and_keeps_the_rest() {
    let server = Project::linked().serve();
    let item = server.add("Keys", &format!("Use {SECRET}."));
    let browser = Browser::signed_in(&server, &editor_of(&item));
    browser.fill("[name=title]", &format!("About {SECRET}"));
    browser.fill("[name=body]", &format!("Never share {SECRET} with anyone"));

    purge(&server, &item, SECRET);
    browser.sees(".notice", "has erased a secret");
    forgets_the_secret(&browser);
    browser.press("[name=body]", "!");
    browser.click("button", "Save");
    browser.sees("article .prose", "Never share [purged] with anyone!");
    browser.sees("h1", "About [purged]");
}

#[test]
fn an_open_editor_shows_no_secret_that_was_purged_from_an_item_it_supersedes() {
    let server = Project::linked().serve();
    let old = server.add(&format!("Key {SECRET}"), "Old.");
    let new = server.add("Keys", "New.");
    let edit = json!({"supersedes": [old["id"]]});
    server.save(&new, edit).expect(200);
    let browser = Browser::signed_in(&server, &editor_of(&new));
    browser.sees(".supersedes .chips", SECRET);
    purge(&server, &old, SECRET);
    forgets_the_secret(&browser);
}

#[test]
fn the_author_of_a_refused_save_loses_the_secret_too() {
    let server = Project::linked().serve();
    let (item, browser) = leak_into_a_conflict(&server);
    purge(&server, &item, SECRET);
    browser.sees_no("dialog");
    forgets_the_secret(&browser);

    browser.reload();
    browser.sees("[name=body]", "Use [purged] on staging.");
    browser.click("button", "Save");
    browser.click(".choice", "Keep mine");
    browser.sees("article .prose", "Use [purged] on staging.");
    assert!(!all_that_is_kept(&server, &item).contains(SECRET));
}

#[test]
fn a_browser_that_was_closed_during_the_purge_catches_up_on_any_page() {
    let server = Project::linked().serve();
    let (item, browser) = leak_into_a_conflict(&server);
    browser.click("dialog header button", "");
    browser.press("[name=body]", &format!(" Rotate {SECRET} weekly."));
    close_tab(&browser);
    purge(&server, &item, SECRET);

    browser.visit("/activity");
    forgets_the_secret(&browser);
    browser.visit(&editor_of(&item));
    browser.click("button", "Resume it");
    browser.sees(
        "[name=body]",
        "Use [purged] on staging. Rotate [purged] weekly.",
    );
    browser.sees(".notice", "has erased a secret");
}

#[test]
fn a_draft_that_may_hold_an_unknown_secret_is_hidden_until_its_author_asks() {
    let server = Project::linked().serve();
    let first = server.add("Keys", &format!("Use {SECRET}."));
    let item = server.save(&first, json!({"body": "Clean."})).expect(200);
    let browser = Browser::signed_in(&server, &editor_of(&item));
    browser.fill("[name=body]", &format!("It was {SECRET}."));

    purge(&server, &item, SECRET);
    for _ in 0..2 {
        browser.sees(".empty", "may still hold it");
        browser.sees("button:disabled", "Save");
        assert!(!browser.texts("body, textarea").concat().contains(SECRET));
        browser.reload();
    }
    browser.click("button", "Show my text");
    browser.sees("[name=body]", &format!("It was {SECRET}."));
    browser.sees(".notice", "Take it out before you save");
    browser.click("button", "Discard draft");
    forgets_the_secret(&browser);

    // A purge from before the editing began is no news.
    browser.fill("[name=body]", "Later.");
    browser.reload();
    browser.sees("[name=body]", "Later.");
}

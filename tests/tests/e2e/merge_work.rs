//! The merge view: what it calls the sides, and what becomes of text that is typed there.

use pathlore_tests::{Browser, Engine, Project, Server, Team, Value, each, eventually, json, text};

const SAVED: &str = "Keep logs 10 days.";
const REFUSED: &str = "Keep logs 60 days.";
const TYPED: &str = "Keep logs 30 days.";
const SECRET: &str = "sk-live-9f8e7d6c5b4a";

/// Saves `SAVED`, and has an agent's `refused` collide with it.
fn collide(server: &Server, refused: &str) -> Value {
    let base = server.add("Logs", "Keep logs 5 days.");
    server.save(&base, json!({"body": SAVED})).expect(200);
    let agent = [("Pathlore-Agent", "codex")];
    let refusal = server.save_with(&agent, &base, json!({"body": refused}));
    refusal.expect(409)["conflict"].take()
}

fn address(conflict: &Value) -> String {
    format!("/conflicts/{}", text(&conflict["id"]))
}

fn purge(server: &Server, conflict: &Value) {
    let route = format!("/items/{}/purges", text(&conflict["base"]["id"]));
    server.post(&route, json!({"text": SECRET})).expect(200);
}

/// Waits until neither the page nor the browser's storage holds the secret.
#[track_caller]
fn forgets_the_secret(browser: &Browser) {
    let everything =
        "return JSON.stringify([{...sessionStorage}, {...localStorage}, document.title,
        document.body.textContent,
        [...document.querySelectorAll('input, textarea')].map(field => field.value)])";
    eventually("no secret in the browser", || {
        let held = text(&browser.script(everything, Value::Null));
        (!held.contains(SECRET)).then_some(())
    });
}

#[test]
fn sides_are_named_by_their_authors() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, &address(&collide(&server, REFUSED)));
    browser.sees("button", "Overwrite with the version from codex for Lead");
    assert_eq!(
        browser.texts(".pane h2"),
        ["Base", "Lead", "codex for Lead"]
    );
    let page = browser.texts("main").concat().to_lowercase();
    assert!(!page.contains("theirs") && !page.contains("mine"), "{page}");
}

#[test]
fn an_imported_side_is_named_by_its_file() {
    let project = Project::linked();
    project.write("AGENTS.md", "# Logs\n\nKeep logs 5 days.\n");
    project.json("import");
    let id = each(&project.json("list")["items"], "id").remove(0);
    project.json(&format!("edit {id} --body '{SAVED}'"));
    project.write("AGENTS.md", format!("# Logs\n\n{REFUSED}\n"));
    project.run("import").failed(3, &[]);

    let conflict = project.json("conflicts")["conflicts"][0].take();
    let command = format!("conflicts {}", text(&conflict["id"]));
    let shown = project.run(&command).succeeded();
    assert!(shown.contains("Not saved, from AGENTS.md"), "{shown}");
    let server = project.serve();
    let browser = Browser::signed_in(&server, &address(&conflict));
    browser.sees(".question button", "Take from AGENTS.md");
}

#[test]
fn every_button_asks_before_it_drops_typed_text() {
    let server = Project::linked().serve();
    let conflict = collide(&server, REFUSED);
    let browser = Browser::signed_in(&server, &address(&conflict));
    browser.fill("[name=body]", TYPED);
    let newer_draft = json!({"body": "Keep logs 90 days.", "resolves": conflict["id"]});
    let agent = [("Pathlore-Agent", "codex")];
    server
        .save_with(&agent, &conflict["base"], newer_draft)
        .expect(409);

    for label in [
        "Keep the version",
        "Overwrite",
        "Take from Lead",
        "Start again",
    ] {
        browser.click("button", label);
        browser.click("dialog button", "Keep editing");
        browser.sees_no("dialog");
        assert_eq!(browser.texts("[name=body]"), [TYPED], "{label}");
    }
    browser.click("button", "Start again");
    browser.click("dialog button", "Discard what I typed");
    browser.sees("[name=body]", "90 days");

    // A pick is easily made again, and needs no question.
    browser.click("button", "Take from Lead");
    browser.click("button", "Overwrite");
    browser.sees("article .prose", "90 days");
}

#[test]
fn overwriting_asks_before_it_switches_a_strict_rule_off() {
    let server = Project::linked().serve();
    let base = server.add("Logs", SAVED);
    let strict = json!({"kind": "rule", "enforcement": "strict", "forbid": ["eval"]});
    let strict = server.save(&base, strict).expect(200);
    let refusal = server.save(&base, json!({"body": REFUSED})).expect(409);

    let browser = Browser::signed_in(&server, &address(&refusal["conflict"]));
    browser.click("button", "Overwrite");
    browser.sees("dialog .consequences", "Stops denying edits");
    assert_eq!(server.current(&base), strict);
    browser.click("dialog button", "Keep editing");

    browser.fill("[name=body]", " ");
    browser.click("button", "Save merge");
    browser.sees(".notice", "Not saved");
    assert_eq!(server.current(&base), strict);

    browser.click("button", "Overwrite");
    browser.click("dialog button", "Save anyway");
    browser.sees("article .prose", REFUSED);
}

#[test]
fn a_viewer_reads_the_sides_and_is_told_who_can_settle_them() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let viewer = server.with_token(&team.member("Reader", "viewer"));
    let browser = Browser::signed_in(&viewer, &address(&collide(&server, REFUSED)));
    browser.sees(".pane.mine pre", REFUSED);
    browser.sees(".notice", "Only an editor");
    browser.sees_no("[name=body], .question");
}

#[test]
fn typed_text_survives_a_reload_after_someone_else_has_settled() {
    let server = Project::linked().serve();
    let conflict = collide(&server, REFUSED);
    let browser = Browser::signed_in(&server, &address(&conflict));
    browser.fill("[name=body]", TYPED);
    let route = format!("{}/resolve", address(&conflict));
    server.post(&route, json!({"choice": "reload"})).expect(200);

    browser.reload();
    browser.sees(".notice", "What you typed is still here");
    browser.sees("[name=body]", TYPED);
    browser.click("button", "Save merge");
    browser.sees(".pane.mine pre", TYPED);
    browser.click("button", "Save merge");
    browser.sees("article .prose", TYPED);

    browser.visit(&address(&conflict));
    browser.sees(".notice", "Kept the current version. Chosen by Lead");
}

#[test]
fn a_purge_reaches_an_open_merge_and_leaves_the_rest_of_the_typing() {
    let server = Project::linked().serve();
    let conflict = collide(&server, &format!("{REFUSED} Use {SECRET} here."));
    let browser = Browser::signed_in(&server, &address(&conflict));
    browser.fill(
        "[name=body]",
        &format!("{TYPED} Use {SECRET} here. Ask Ana."),
    );
    browser.fill("[name=title]", &format!("Logs and {SECRET}"));
    purge(&server, &conflict);
    forgets_the_secret(&browser);

    browser.reload();
    browser.click("button", "Save merge");
    let merged = format!("{TYPED} Use [purged] here. Ask Ana.");
    browser.sees("article .prose", &merged);
    browser.sees("h1", "Logs and [purged]");
}

#[test]
fn a_purge_reaches_a_merge_that_the_tab_has_left() {
    let server = Project::linked().serve();
    let conflict = collide(&server, &format!("{REFUSED} Use {SECRET} here."));
    let browser = Browser::signed_in(&server, &address(&conflict));
    browser.click("button", "Take from Lead");
    browser.click(".crumbs a", "Conflicts");
    browser.sees(".conflict-row", "Logs");
    purge(&server, &conflict);
    forgets_the_secret(&browser);

    browser.click(".conflict-row", "Logs");
    browser.click("button", "Save merge");
    browser.sees("article .prose", &format!("{SAVED} Use [purged] here."));
}

#[test]
fn a_purge_reaches_a_proposal_that_is_being_edited() {
    let server = Project::linked().serve();
    let rule = json!({
        "kind": "rule", "title": "Keys", "body": format!("Use {SECRET} here."), "paths": ["/"],
        "enforcement": "strict",
    });
    let refusal = server.call("POST", "/items", &[("Pathlore-Agent", "codex")], &rule);
    let proposal = refusal.expect(409)["conflict"].take();
    let browser = Browser::signed_in(&server, &address(&proposal));
    browser.click("button", "Edit and accept");
    browser.fill("[name=body]", &format!("Never use {SECRET} here."));
    purge(&server, &proposal);
    forgets_the_secret(&browser);

    browser.click("button", "Accept with these edits");
    browser.sees("article .prose", "Never use [purged] here.");
}

#[test]
fn a_merge_from_before_a_purge_is_refused_and_stored_nowhere() {
    let server = Project::linked().serve();
    let with_secret = format!("{REFUSED} Use {SECRET} here.");
    let conflict = collide(&server, &with_secret);
    purge(&server, &conflict);

    let route = format!("{}/resolve", address(&conflict));
    let merge = json!({
        "choice": "merge", "body": with_secret,
        "base_version": conflict["current"]["version"], "draft": conflict["draft"],
    });
    server.post(&route, merge.clone()).refused(409, "purged");
    server.post(&route, json!({"choice": "reload"})).expect(200);
    server.post(&route, merge).refused(409, "purged");

    let item = format!("/items/{}", text(&conflict["base"]["id"]));
    for part in ["history", "conflicts"] {
        let stored = server.get(&format!("{item}/{part}")).to_string();
        assert!(!stored.contains(SECRET), "{stored}");
    }
}

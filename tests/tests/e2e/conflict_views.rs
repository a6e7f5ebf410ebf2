//! Two real browser windows that collide on one item.

use pathlore_tests::{Browser, Project, Server, Value, each, json, stay_local, text};

const BASE: &str = "Keep logs 5 days. Rotate nightly. Try 2 times.";
const THEIRS: &str = "Keep logs 10 days. Rotate nightly. Try 3 times.";
const MINE: &str = "Keep logs 60 days. Rotate weekly. Try 9 times.";

/// Two browser windows. Each is on a server of its own, under its own name, over one database.
struct Pair {
    first: Browser,
    second: Browser,
    server: Server,
    _other: Server,
}

impl Pair {
    fn new() -> Self {
        let project = Project::linked();
        let server = project.serve();
        project.hand_over_to("Teammate");
        let other = project.serve();
        Self {
            first: Browser::signed_in(&other, "/"),
            second: Browser::signed_in(&server, "/"),
            server,
            _other: other,
        }
    }

    /// Both edit a new item; the first saves, and then the second is refused.
    fn collide(&self) -> Value {
        let item = self.server.add("Logs", BASE);
        for (window, body) in [(&self.first, THEIRS), (&self.second, MINE)] {
            window.visit(&format!("/items/{}/edit", text(&item["id"])));
            window.fill("[name=body]", body);
        }
        self.first.click("button", "Save");
        self.second
            .sees(".notice", "Teammate has just saved this item");
        assert_eq!(self.second.texts("[name=body]"), [MINE]);
        self.second.click("button", "Save");
        self.second.sees("dialog", "changed remotely");
        self.second.sees(
            "dialog p",
            "Teammate saved this change just now, so your version is not saved",
        );
        self.first.sees(".badge", "1");
        assert_eq!(self.server.current(&item)["body"], THEIRS);
        item
    }

    #[track_caller]
    fn ends_with(&self, item: &Value, body: &str, number: u32) {
        for window in [&self.first, &self.second] {
            window.sees("article .prose", body);
            window.sees_no(".badge");
        }
        let current = self.server.current(item);
        assert_eq!(
            (&current["body"], &current["number"]),
            (&json!(body), &json!(number))
        );
    }

    fn allow_clipboard(&self, setting: &str) {
        for name in ["clipboard-read", "clipboard-write"] {
            self.second.devtools(
                "Browser.setPermission",
                json!({"permission": {"name": name}, "setting": setting}),
            );
        }
        let unsanitised = json!({"name": "clipboard-write", "allowWithoutSanitization": true});
        self.second.devtools(
            "Browser.setPermission",
            json!({"permission": unsanitised, "setting": setting}),
        );
    }
}

#[test]
fn reload_and_keep_mine() {
    let pair = Pair::new();
    let item = pair.collide();
    pair.second
        .click(".choice", "The version by Teammate stands");
    pair.ends_with(&item, THEIRS, 2);

    let item = pair.collide();
    pair.server
        .save(&pair.server.current(&item), json!({"title": "Moved again"}))
        .expect(200);
    pair.second
        .click(".choice", "Replaces the change by Teammate");
    pair.second.sees("dialog .notice", "changed again, by Lead");
    assert_eq!(pair.server.current(&item)["body"], THEIRS);
    pair.second.click(".choice", "Keep mine (overwrite)");
    pair.ends_with(&item, MINE, 4);

    pair.first.visit("/conflicts?settled=true");
    pair.first
        .click(".conflict-row", "Kept the current version · Lead");
    pair.first.sees(".added", MINE);
}

#[test]
fn copy_my_version_and_reload() {
    let pair = Pair::new();
    let item = pair.collide();
    pair.allow_clipboard("granted");
    pair.second.click(".choice", "Copy my version & reload");
    pair.ends_with(&item, THEIRS, 2);
    assert_eq!(
        pair.second
            .script("return navigator.clipboard.readText()", Value::Null),
        MINE
    );

    let item = pair.collide();
    pair.allow_clipboard("denied");
    pair.second.click(".choice", "Copy my version & reload");
    pair.second.sees("dialog textarea", MINE);
    assert_eq!(
        each(&pair.server.get("/conflicts")["conflicts"], "id").len(),
        1
    );
    pair.second.click("dialog button", "Reload now");
    pair.ends_with(&item, THEIRS, 2);
}

#[test]
fn merge_by_key_and_by_typing_through_a_reload_and_a_third_save() {
    let pair = Pair::new();
    let item = pair.collide();
    let window = &pair.second;
    window.click(".choice", "Merge");
    window.sees(".remaining", "2 conflicts remain");
    window.sees(".pane.theirs header", "Teammate");
    assert_eq!(window.texts(".pane.mine mark"), ["60", "weekly", "9"]);
    window.sees("button:disabled", "Save merge");

    window.press("body", "jt");
    window.sees(".remaining", "1 conflict remains");
    window.reload();
    window.sees(".preview", "Keep logs 60 days. Rotate weekly. Try 3 times.");
    window.click(".question button", "Take both");
    window.sees("[name=body]", "Keep logs 10 60 days.");
    window.fill(
        "[name=body]",
        "Keep logs 30 days. Rotate weekly. Try 3 times.",
    );
    window.sees(".remaining", "Every conflict is settled");

    pair.server
        .save(
            &pair.server.current(&item),
            json!({"body": format!("Note. {THEIRS}")}),
        )
        .expect(200);
    window.sees(".notice", "changed the item again");
    window.click("button", "Save merge");
    window.sees(".notice", "Nothing was written");
    window.click("button", "Save merge");
    pair.ends_with(
        &item,
        "Note. Keep logs 30 days. Rotate weekly. Try 3 times.",
        4,
    );
}

#[test]
fn a_lead_settles_an_agents_edit_of_a_deleted_item_from_the_inbox() {
    let server = Project::linked().serve();
    let item = server.add("Logs", BASE);
    server.save(&item, json!({"deleted": true})).expect(200);
    server
        .save_with(&[("Pathlore-Agent", "codex")], &item, json!({"body": MINE}))
        .expect(409);
    let browser = Browser::signed_in(&server, "/conflicts");
    browser.click(".conflict-row", "codex for Lead");
    browser.click(".question button", "Take from codex for Lead");
    browser.click("button", "Save merge");
    browser.sees("article .prose", MINE);
    assert_eq!(server.current(&item)["deleted"], false);
}

#[test]
fn a_draft_survives_a_reload_and_still_knows_its_base() {
    stay_local();
    let project = Project::linked();
    let server = project.serve();
    let item = server.add("Logs", BASE);
    let browser = Browser::signed_in(&server, &format!("/items/{}/edit", text(&item["id"])));
    browser.fill("[name=body]", MINE);
    server.save(&item, json!({"body": THEIRS})).expect(200);
    browser.reload();
    browser.sees("[name=body]", MINE);

    // A closed tab takes its session's storage with it.
    browser.script("sessionStorage.clear()", Value::Null);
    browser.reload();
    browser.click("button", "Resume it");
    let port = server.port();
    drop(server);
    browser.click("button", "Save");
    browser.sees(".notice", "Not saved: the server is not answering");
    let _server = Server::start(&project, port);
    browser.click("button", "Save");
    browser.sees("dialog", "changed remotely");
}

#[test]
fn the_largest_body_on_one_line_can_be_merged_in_the_page() {
    let server = Project::linked().serve();
    let body: String = (0..9000)
        .map(|n| format!("Sentence number {n} is here. "))
        .collect();
    let item = server.add("Huge", &body[..250_000]);
    let edited = |from: &str, to: &str| json!({"body": body[..250_000].replace(from, to)});
    server
        .save(&item, edited("00 is here", "00 is there"))
        .expect(200);
    let conflict = server
        .save(&item, edited("000 is here", "000 is gone"))
        .expect(409)["conflict"]
        .take();
    let browser = Browser::signed_in(&server, &format!("/conflicts/{}", text(&conflict["id"])));
    browser.sees(".remaining", "8 conflicts remain");
    browser.press("body", "mmmmmmmm");
    browser.click("button", "Save merge");
    browser.sees("article .prose", "Sentence number 7900 is there");
    assert_eq!(
        server.current(&item)["body"],
        body[..250_000]
            .replace("000 is here", "000 is gone")
            .replace("00 is here", "00 is there")
    );
}

#[test]
fn typing_that_goes_on_during_a_refused_save_is_part_of_the_choice() {
    let server = Project::linked().serve();
    let item = server.add("Logs", BASE);
    let browser = Browser::signed_in(&server, &format!("/items/{}/edit", text(&item["id"])));
    browser.fill("[name=body]", MINE);
    server.save(&item, json!({"body": THEIRS})).expect(200);
    // Both happen in one JavaScript task, so that the typing is sure to come before the answer.
    let save_then_type =
        "const body = document.querySelector('[name=body]'); body.form.requestSubmit();
        body.value += ' More.'; body.dispatchEvent(new Event('input', {bubbles: true}))";
    browser.script(save_then_type, Value::Null);
    browser.click(".choice", "Keep mine");
    browser.sees("article .prose", &format!("{MINE} More."));
    browser.sees_no(".badge");
}

#[test]
fn an_editor_left_open_during_a_purge_is_warned_and_can_go_on() {
    let server = Project::linked().serve();
    let item = server.add("Keys", "Use hunter2.");
    let address = format!("/items/{}", text(&item["id"]));
    let browser = Browser::signed_in(&server, &format!("{address}/edit"));
    browser.fill("[name=body]", "Do use hunter2.");
    server
        .post(&format!("{address}/purges"), json!({"text": "hunter2"}))
        .expect(200);
    browser.click("button", "Save");
    browser.sees(".notice", "a secret was erased");
    browser.fill("[name=body]", "Do use the vault.");
    browser.click("button", "Save");
    browser.sees("article .prose", "Do use the vault.");
}

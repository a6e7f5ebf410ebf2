//! The table of all items in a browser.

use pathlore_tests::{Browser, Project, Server, Value, eventually, json};

use crate::inbox_view::{SAVE, UNDO, keys};

fn with_notes(count: usize) -> Server {
    let server = Project::linked().serve();
    let note = |number| {
        let kind = if number % 2 == 0 { "rule" } else { "memory" };
        json!({"kind": kind, "title": format!("Note {number:04}"), "body": "Text.", "paths": ["/docs"]})
    };
    let items: Value = (0..count).map(note).collect();
    server
        .post("/import", json!({ "items": items }))
        .expect(200);
    server
}

fn has_total(server: &Server, query: &str, total: usize) {
    eventually(query, || {
        (server.get(&format!("/table?{query}"))["total"] == total).then_some(())
    });
}

#[test]
fn filters_stay_in_the_address_and_only_the_rows_in_view_are_drawn() {
    let server = with_notes(1000);
    let browser = Browser::signed_in(&server, "/table");
    browser.sees("h1", "1,000 items");
    browser.click(".filters option", "Memory");
    browser.click("th button", "Title");
    browser.sees("tbody tr:nth-child(2)", "Note 0001");

    browser.reload();
    browser.sees("h1", "500 items");
    browser.script(
        "scrollTo(0, document.documentElement.scrollHeight)",
        json!(null),
    );
    browser.sees("tbody", "Note 0999");
    assert!(browser.texts("tbody tr").len() < 200);

    browser.fill(".filters [name=q]", "0042");
    browser.sees(".empty", "No items");
    browser.click(".filters button", "Clear");
    browser.sees("h1", "1,000 items");
}

#[test]
fn a_selection_is_changed_at_once_and_undone_at_once() {
    let server = with_notes(300);
    let browser = Browser::signed_in(&server, "/table?sort=title");
    browser.sees("tbody", "Note 0002");
    keys(&browser, "jxjjx");
    browser.sees(".selection", "2 selected");
    browser.click(".selection button", "Re-scope");
    browser.sees("dialog .chosen", "Note 0000Note 0002");
    browser.press("dialog input:focus", &format!("web{SAVE}"));
    browser.sees(".undo", "Saved 2 items");
    has_total(&server, "path=web", 2);

    browser.sees("tbody tr:nth-child(2)", "web");
    keys(&browser, "*");
    browser.sees(".selection", "300 selected");
    let raced = server.get("/table?q=0007")["rows"][0].take();
    server.save(&raced, json!({"body": "Newer."})).expect(200);
    browser.click(".selection button", "Delete");
    browser.click("dialog .primary", "Delete");
    browser.sees(".notice", "One item had changed");
    has_total(&server, "", 1);
    assert_eq!(server.inbox(), ["Note 0007"]);

    browser.sees(".undo", "Saved 299 items");
    keys(&browser, UNDO);
    browser.sees("h1", "300 items");
}

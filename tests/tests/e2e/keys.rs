//! The palette, shortcuts and first steps, in a real browser.

use pathlore_tests::{Browser, Project, eventually, json, text};

const ENTER: char = '\u{E007}';
const ESCAPE: &str = "\u{E00C}";
const DOWN: char = '\u{E015}';
const PALETTE: &str = "\u{E009}k";

#[test]
fn the_palette_leads_to_views_paths_and_items() {
    let project = Project::shop();
    let server = project.serve();
    project.add("ledger", "Entries are <b>final</b>", "Ask the writer.");
    let browser = Browser::signed_in(&server, "/");
    for (typed, offer, keys, heading) in [
        ("coupl", "Coupling", "", "Coupling"),
        ("writer", "<b>final", &*DOWN.to_string(), "Entries are"),
        ("cart.cs", "web/cart.css", "", "cart.css"),
    ] {
        browser.press(".search-box input", PALETTE);
        browser.press("dialog input:focus", typed);
        browser.sees("#offers li", offer);
        browser.press("dialog input", &format!("{keys}{ENTER}"));
        browser.sees("h1", heading);
        browser.sees_no("dialog");
    }
    browser.script("history.back()", json!(null));
    browser.sees("h1", "Entries are");
    let id = project.add("web", "Pasted", "");
    browser.press(".search-box input", PALETTE);
    browser.press("dialog input:focus", &format!("{id}{ENTER}"));
    browser.sees("h1", "Pasted");
    browser.click(".hints button", "Go to");
    browser.click("#offers li", "New item");
    browser.sees("h1", "New item");
}

#[test]
fn single_keys_move_between_views_and_rows_until_they_are_turned_off() {
    let project = Project::shop();
    let server = project.serve();
    for title in ["First", "Second", "Third"] {
        project.add("/", title, "");
    }
    let browser = Browser::signed_in(&server, "/");
    browser.press("nav a", "gk");
    browser.sees(".item-row", "Third");
    let titles = browser.texts(".item-row .headline > a");
    browser.press("nav a", "jjjjk");
    browser.press(":focus", &ENTER.to_string());
    browser.sees("main:focus h1", &titles[1]);
    browser.press("nav a", "/ga");
    browser.sees("h1", "Search");

    browser.press("nav a", "?");
    browser.click("dialog label", "single-key");
    browser.press("dialog input", ESCAPE);
    browser.sees_no("dialog");
    browser.press("nav a", &format!("gc{PALETTE}"));
    browser.sees("#offers", "Conflicts");
    assert_eq!(browser.texts("h1"), ["Search"]);
}

#[test]
fn the_checklist_leads_to_a_note_and_an_agent_and_then_goes() {
    let project = Project::shop();
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/");
    browser.sees(".checklist", "1 of 3");
    browser.click(".checklist a", "Write the first item");
    browser.fill("[name=title]", "A first note");
    browser.fill("[name=body]", "Amounts are whole cents.");
    browser.click("button", "Save");
    browser.sees("h1", "A first note");
    browser.click("nav a", "Overview");
    browser.sees(".checklist", "2 of 3");
    browser.sees(".checklist .command", "pathlore setup");
    project.json("log web/cart.ts");
    browser.sees_no(".checklist");
}

#[test]
fn a_double_click_on_cancel_loses_neither_the_draft_nor_the_item() {
    let project = Project::shop();
    let server = project.serve();
    let item = server.add(
        "Links",
        "See [the writer](ledger/writer.ts#L3) and [below](#errors).",
    );
    let browser = Browser::signed_in(&server, &format!("/items/{}/edit", text(&item["id"])));
    browser.fill("[name=title]", "Typed with care");
    browser.click("button", "Cancel");
    browser.sees(".actions button", "Delete");
    browser.script(
        "document.querySelector('.actions button')\
            .dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }))",
        json!(null),
    );
    browser.click(".prose a", "below");
    browser.click(".prose a", "the writer");
    browser.sees("h1", "writer.ts");
    browser.script("history.back()", json!(null));
    browser.click(".notice a", "Resume");
    browser.sees("[name=title]", "Typed with care");
    browser.click("button", "Discard");
    browser.click("button", "Cancel");
    browser.sees(".actions a", "Edit");
    browser.sees_no(".notice");
    assert_eq!(server.current(&item), item);
}

#[test]
fn going_back_returns_to_the_same_place_in_a_long_view() {
    let project = Project::shop();
    let server = project.serve();
    let item = server.add(
        "Long",
        &format!(
            "{}[The writer](ledger/writer.ts)",
            "A paragraph.\n\n".repeat(100)
        ),
    );
    let browser = Browser::signed_in(&server, &format!("/items/{}", text(&item["id"])));
    browser.click(".prose a", "The writer");
    browser.sees("h1", "writer.ts");
    // Slow the network, so that the browser's own attempt to restore the scroll position finds only
    // the loading state.
    browser.devtools("Network.enable", json!({}));
    browser.devtools(
        "Network.emulateNetworkConditions",
        json!({"offline": false, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}),
    );
    browser.script("history.back()", json!(null));
    browser.sees("h1", "Long");
    let is_in_view =
        "return document.querySelector('.prose a').getBoundingClientRect().top < innerHeight";
    eventually("the link in view", || {
        (browser.script(is_in_view, json!(null)) == true).then_some(())
    });
}

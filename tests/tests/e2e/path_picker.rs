//! Typing paths into the dashboard, and leaving its dialogs, in a real browser.

use pathlore_tests::{Browser, Project, Server, Value, json};

const BOX: &str = "input[name=paths]";
const DOWN: char = '\u{E015}';
const BACKSPACE: &str = "\u{E003}";
const PALETTE: &str = "\u{E009}k";
const CONTROL_ENTER: &str = "\u{E009}\u{E007}";

const MANAGER: &str = "worker/src/queues/workerManager.ts";

fn project() -> Project {
    let project = Project::repository();
    project.commits(3, &format!("{MANAGER} web/cart.ts"));
    project.commits(1, ".env.dev.example docs/Relatório.md");
    project
}

fn new_item(server: &Server) -> Browser {
    let browser = Browser::signed_in(server, "/items/new");
    browser.fill("[name=title]", "Queues");
    browser.fill(".markdown textarea", "Drain before a deploy.");
    browser
}

fn saved_paths(browser: &Browser, server: &Server) -> Value {
    browser.sees("article .prose", "Drain");
    server.all("/items", "items")[0]["paths"].clone()
}

#[test]
fn the_editor_takes_lists_and_pasted_paths_and_offers_to_correct_a_typo() {
    let project = project();
    let server = project.serve();
    let browser = new_item(&server);
    browser.fill(BOX, "web, worker/\n");
    browser.sees(".path-list .chips", "worker");
    browser.fill(BOX, "wroker/src\n");
    browser.sees(".path-notes", "wroker/src matches no file");
    browser.click(".path-notes button", "Use worker/src");
    browser.sees_no(".path-notes p");

    for (typed, chip) in [
        (".env", ".env"),
        ("C:\\code\\shop\\web\\cart.ts:40", "web/cart.ts"),
        ("docs/relatorio.md#L4", "docs/Relatório.md"),
        ("**/*.{ts,tsx}", "{ts,tsx}"),
    ] {
        browser.fill(BOX, &format!("{typed}\n"));
        browser.sees(".path-list .chips", chip);
    }
    browser.press(BOX, BACKSPACE);
    browser.sees(BOX, "/**/*.{ts,tsx}");

    browser.fill(BOX, "queues/workerM");
    browser.sees("#path-option-0", "queues/workerMMatches no file");
    browser.press(BOX, &format!("{DOWN}\n"));
    browser.sees(".path-list .chips", MANAGER);
    browser.click("button", "Save");
    let expected = [
        "/web",
        "/worker",
        "/worker/src",
        "/.env",
        "/web/cart.ts",
        "/docs/Relatório.md",
        &format!("/{MANAGER}"),
    ];
    let mut saved: Vec<String> = serde_json::from_value(saved_paths(&browser, &server)).unwrap();
    saved.sort();
    let mut expected = expected.to_vec();
    expected.sort_unstable();
    assert_eq!(saved, expected);
}

#[test]
fn a_save_waits_for_a_path_that_was_typed_without_enter() {
    let project = project();
    let server = project.serve();
    let browser = new_item(&server);
    browser.fill(BOX, "/etc/hosts");
    browser.click("button", "Save");
    browser.sees(".path-notes", "no clear place in this workspace");

    // No lookup is answered until the save has been asked for.
    let hold_lookups = "const fetch = window.fetch;
        const held = new Promise(resolve => window.release = resolve);
        window.fetch = async request => {
            if (request.url.endsWith('/lookup')) await held;
            return fetch(request);
        }";
    browser.script(hold_lookups, Value::Null);
    let absolute = project.root.join(MANAGER);
    browser.fill(BOX, &format!("{}:40, web", absolute.display()));
    browser.press(BOX, CONTROL_ENTER);
    browser.script("window.release()", Value::Null);

    let mut saved: Vec<String> = serde_json::from_value(saved_paths(&browser, &server)).unwrap();
    saved.sort();
    assert_eq!(saved, ["/web", &format!("/{MANAGER}")]);
}

#[test]
fn a_path_that_matches_no_file_is_marked_on_the_items_page() {
    let server = project().serve();
    let browser = new_item(&server);
    browser.fill(BOX, "web, wroker/src");
    browser.click("button", "Save");
    browser.sees(".info a + .tag", "Matches no file");
    assert_eq!(browser.texts(".info a + .tag").len(), 1);
}

#[test]
fn the_agents_view_coupling_and_the_palette_read_paths_alike() {
    let project = project();
    let server = project.serve();
    project.add(MANAGER, "Drain first", "Before a deploy.");
    let browser = Browser::signed_in(&server, "/agent");
    browser.fill(BOX, "workerManager.ts:40");
    browser.sees(".agent-text", "Drain first");
    browser.click("[name=intent]", "");
    browser.sees(".chips", MANAGER);

    browser.click(".sidebar nav a", "Coupling");
    browser.fill(".coupling input[name=paths]", ".env\n");
    browser.sees("#path-option-0", ".envMatches no file");
    assert_eq!(browser.script("return location.search", Value::Null), "");
    browser.fill(BOX, "worker/\n");
    pathlore_tests::eventually("the folder", || {
        let centre = "return new URLSearchParams(location.search).get('around')";
        (browser.script(centre, Value::Null) == "/worker").then_some(())
    });

    for (typed, heading) in [
        ("worker/", "worker"),
        (".env", ".env"),
        ("/home/ana/shop/web/cart.ts#L3", "cart.ts"),
        ("relatorio", "Relatório.md"),
    ] {
        browser.press(".search-box input", PALETTE);
        browser.press("dialog input:focus", &format!("{typed}\n"));
        browser.sees_no("dialog");
        browser.sees("h1", heading);
        assert_eq!(browser.texts("h1"), [heading]);
    }
    assert_eq!(
        server.get("/search?q=cart.ts:3")["paths"],
        json!(["/web/cart.ts"])
    );
}

/// Clicks the page's top left corner, which no dialog covers.
pub(crate) fn click_outside(browser: &Browser) {
    for kind in ["mousePressed", "mouseReleased"] {
        let event = json!({"type": kind, "x": 3, "y": 3, "button": "left", "clickCount": 1});
        browser.devtools("Input.dispatchMouseEvent", event);
    }
}

#[test]
fn a_click_outside_closes_a_dialog_unless_it_holds_typed_text() {
    let project = project();
    let server = project.serve();
    let id = project.add("web", "Keys", "KEY");
    let browser = Browser::signed_in(&server, &format!("/items/{id}"));
    browser.click(".hints button", "Go to");
    browser.fill("dialog input", "cart");
    click_outside(&browser);
    browser.sees_no("dialog");

    browser.click("button.administers", "");
    browser.sees("dialog[open]", "");
    click_outside(&browser);
    browser.sees_no("dialog");
    browser.click("button.administers", "");
    browser.fill("dialog textarea", "KEY");
    click_outside(&browser);
    assert_eq!(browser.texts("dialog[open] textarea"), ["KEY"]);
}

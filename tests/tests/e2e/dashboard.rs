//! The dashboard, in a real browser.

use pathlore_tests::{Browser, Project, Server, json, stay_local, text};

#[test]
fn a_rule_added_on_the_ledger_arrives_for_refunds_in_the_page_and_the_cli() {
    let project = Project::shop();
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/");
    browser.click(".sidebar a", "Knowledge");
    browser.click(".tree a", "ledger");
    browser.click(".tree a", "writer.ts");
    browser.click(".page a", "Add an item");
    browser.fill("[name=title]", "The ledger is append-only");
    browser.fill("[name=body]", "Post a **reversal** instead.");
    browser.sees(".preview strong", "reversal");
    browser.click("button", "Save");
    browser.sees("h1", "The ledger is append-only");
    browser.sees(".tree a:has(.count)", "writer.ts1");

    browser.click(".tree a", "payments");
    browser.click(".tree a", "refund.ts");
    browser.sees(".brought li", "The ledger is append-only");
    browser.sees(
        ".brought .meta",
        "Co-changechanges together withledger/writer.ts",
    );
    browser.sees(".partner", "changed together in 6 of its last 6 changes");

    let item = &project.json("context payments/refund.ts")["items"][0];
    assert_eq!(item["title"], "The ledger is append-only");
    assert_eq!(
        item["reasons"],
        json!([{"signal": "co_change", "share": 1.0, "via": "/ledger/writer.ts"}])
    );
}

#[test]
fn a_browser_without_the_link_is_asked_for_the_token() {
    stay_local();
    let server = Project::linked().serve();
    let browser = Browser::open(&server);
    browser.visit("/coupling");
    browser.fill("[name=token]", "wrong\n");
    browser.sees(".notice", "not this workspace");
    browser.fill("[name=token]", &format!("{}\n", server.token));
    browser.sees(".empty", "No coupling yet");
    browser.click(".sidebar a", "Overview");
    browser.sees(".empty", "Write the first item");
}

#[test]
fn search_finds_items_and_hostile_text_stays_text() {
    const HOSTILE: &str = "<img src=x onerror=alert(1)>";
    let project = Project::repository();
    project.commits(3, &format!("'{HOSTILE}&a=%41#.ts' b.ts"));
    let server = project.serve();
    project.add(
        "/",
        &format!("Retry {HOSTILE}"),
        &format!("{HOSTILE} [link](javascript:alert(1))\n\n| a |\n|:-:|\n| b |"),
    );
    let browser = Browser::signed_in(&server, "/");
    browser.fill(".sidebar input", "retries");
    browser.click(".item-row a", HOSTILE);
    browser.sees(".prose", HOSTILE);
    browser.sees_no("img, .prose a");
    browser.click(".tree a", HOSTILE);
    browser.sees(".partner", "b.ts");
    browser.click("a", "See the neighbourhood");
    browser.sees(".whole .label", "onerror=alert(1)>&a=%41#.ts");
    browser.sees_no("img");
}

#[test]
fn history_compares_blames_restores_and_undeletes() {
    let project = Project::linked();
    let server = project.serve();
    let first = server.add("Logs", "Keep logs.\nFor 5 days.");
    let second = server
        .save_with(
            &[("Pathlore-Agent", "codex")],
            &first,
            json!({"body": "Keep logs.\nFor 30 days."}),
        )
        .expect(200);
    server
        .save(&second, json!({"title": "Log retention"}))
        .expect(200);
    let address = format!("/items/{}", text(&first["id"]));

    let browser = Browser::signed_in(&server, &format!("{address}/history?from=1&to=3"));
    browser.sees(".added mark", "30");
    browser.sees(".changes ins", "Log retention");
    browser.sees(".revision", "Agentcodex for Lead");
    browser.click(".tabs a", "Blame");
    browser.sees(".blame li:nth-child(2)", "codex for Lead");
    browser.click(".tabs a", "History");
    browser.click(".revision", "Created");
    browser.click("button", "Restore revision 1");
    browser.sees(".info", "Revision4");
    assert_eq!(server.current(&first)["body"], first["body"]);

    browser.click("button", "Delete");
    browser.sees(".notice", "Lead deleted this item");
    browser.click("a", "Deleted items");
    browser.click(".item-row button", "Restore");
    browser.sees(".info", "Revision6");

    browser.click("button", "Erase a leaked secret");
    browser.fill("dialog textarea", "5 days");
    browser.click("button", "Erase for good");
    browser.sees(".prose", "For [purged].");
    browser.sees(".info", "Purged");
}

#[test]
fn the_page_follows_other_processes_and_a_restarted_server() {
    stay_local();
    let project = Project::shop();
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/knowledge?path=/ledger");
    browser.sees(".placeholder", "Nothing is pinned");
    project.add("ledger", "From the CLI", "");
    browser.sees(".item-row", "From the CLI");

    let port = server.port();
    drop(server);
    browser.sees(".away", "The server is away");
    project.add("ledger", "While it was away", "");
    let _server = Server::start(&project, port);
    browser.sees(".item-row", "While it was away");
    browser.sees_no(".away");
}

#[test]
fn a_view_of_something_missing_says_so() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/");
    for view in [
        "/conflicts/none",
        "/items/none",
        "/items/none/edit",
        "/nowhere",
    ] {
        browser.visit(view);
        browser.sees(".empty", "Not found");
    }
}

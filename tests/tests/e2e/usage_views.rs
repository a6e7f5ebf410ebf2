//! Usage in a browser: the Overview, an item's page, Activity and a task's page.

use pathlore_tests::{Browser, eventually, json};

use crate::inbox_view::keys;
use crate::usage::{converse, shop};

#[test]
fn a_lead_finds_why_an_agent_did_not_know_something_and_pins_it() {
    let (project, notes) = shop();
    converse(&project, "one");
    project.json("sync");
    let server = project.serve();

    let browser = Browser::signed_in(&server, "/");
    browser.sees(".measures .figure", "Items delivered4");
    browser.sees(".measures .figure", "Through co-change25%");
    browser.sees(".measures .figure", "Work with specific notes50%");
    browser.sees(".block", "Items that no agent gotLast 30 daysPlain words");

    browser.visit("/activity");
    browser.sees(".item-row", "1 edit denied");
    browser.click(".item-row a", "Handle the zanzibar case");
    browser.sees(".task-step", "Was denied an edit of");
    browser.sees(".use", "changes together");

    browser.fill(".why input", "idempotent");
    browser.sees(".why li", "It was told this");
    browser.fill(".why input", "jargon");
    browser.sees(".why li", "not pinned on any file");
    browser.click(".why option", "payments/refund.ts");
    browser.click(".why button", "Pin here too");
    browser.sees(".undo", "Pinned “Plain words”");
    let item = server.get(&format!("/items/{}", notes.unused));
    assert_eq!(
        item["paths"],
        json!(["/docs/guide.md", "/payments/refund.ts"])
    );

    browser.visit(&format!("/items/{}", notes.strict));
    browser.sees(".usage", "Denied editsOnce");
    browser.click(".usage li a", "just now");
    browser.sees("h1", "zanzibar");
}

#[test]
fn previews_do_not_count() {
    let (project, notes) = shop();
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/agent?path=payments/refund.ts");
    browser.sees(".agent-text", "Idempotent");
    browser.click("option", "Codex");
    browser.sees("main", "Idempotent");
    browser.visit(&format!("/items/{}", notes.own));
    browser.sees(".usage", "DeliveredNever");
}

#[test]
fn feedback_goes_from_an_items_page_to_the_inbox() {
    let (project, notes) = shop();
    let server = project.serve();
    let address = format!("/items/{}", notes.own);
    let browser = Browser::signed_in(&server, &address);
    browser.click(".usage button", "Mark as wrong");
    browser.fill("dialog [name=reason]", "The key is gone\n");
    browser.click(".usage .notice a", "Inbox");
    browser.sees(".inbox-detail", "The key is gone");
    browser.sees(".inbox-detail button", "Delete item");

    // An edit that changes nothing must not be taken for the wish to delete.
    keys(&browser, "e");
    browser.click("dialog button", "Approve");
    browser.sees("dialog .notice", "Nothing has been changed");
    browser.fill("[name=body]", "Always pass the order.");
    browser.click("dialog button", "Approve");
    eventually("the correction", || {
        (server.get(&address)["body"] == "Always pass the order.").then_some(())
    });
    assert!(server.inbox().is_empty());
}

//! An agent's proposals about strict rules: in the API, at the command line and in the dashboard.

use pathlore_tests::{Answer, Browser, Project, Server, Value, each, json, text};

const AGENT: [(&str, &str); 1] = [("Pathlore-Agent", "codex")];
const BODY: &str = "Keep logs 5 days. Try 2 times.";

fn strict_rule() -> Value {
    json!({
        "kind": "rule", "title": "Logs", "body": BODY, "paths": ["/docs"],
        "enforcement": "strict", "forbid": ["console"],
    })
}

fn propose_new(server: &Server) -> Value {
    let refusal = server.call("POST", "/items", &AGENT, &strict_rule());
    refusal.expect(409)["conflict"].take()
}

/// Adds a strict rule, and has an agent propose `fields` for it.
fn propose(server: &Server, fields: Value) -> Value {
    let rule = server.post("/items", strict_rule()).expect(201);
    server.save_with(&AGENT, &rule, fields).expect(409)["conflict"].take()
}

/// A proposal to keep logs 9 days, after which a person saved `later`.
fn stale_proposal(server: &Server, later: Value) -> Value {
    let proposal = propose(server, json!({"body": "Keep logs 9 days. Try 2 times."}));
    server.save(&proposal["base"], later).expect(200);
    server.get(&address(&proposal))
}

fn separate_edit() -> Value {
    json!({"body": "Keep logs 5 days. Try 3 times.", "forbid": ["console", "print"]})
}

fn overlapping_edit() -> Value {
    json!({"body": "Keep logs 7 days. Try 3 times."})
}

fn address(proposal: &Value) -> String {
    format!("/conflicts/{}", text(&proposal["id"]))
}

fn choose(server: &Server, proposal: &Value, mut request: Value) -> Answer {
    request["base_version"] = proposal["current"]["version"].clone();
    server.post(&format!("{}/resolve", address(proposal)), request)
}

#[track_caller]
fn assert_has_both_edits(rule: &Value) {
    assert_eq!(rule["body"], "Keep logs 9 days. Try 3 times.");
    assert_eq!(rule["forbid"], json!(["console", "print"]));
}

#[test]
fn the_api_never_undoes_a_later_edit_or_deletes_by_merging() {
    let server = Project::linked().serve();
    let accept = || json!({"choice": "keep_mine"});
    let proposal = stale_proposal(&server, separate_edit());
    assert_has_both_edits(&choose(&server, &proposal, accept()).expect(200));

    let proposal = stale_proposal(&server, overlapping_edit());
    choose(&server, &proposal, accept()).refused(400, "would undo");
    assert_eq!(server.current(&proposal["base"]), proposal["current"]);

    let proposal = propose(&server, json!({"deleted": true}));
    choose(&server, &proposal, json!({"choice": "merge"})).refused(400, "asks to delete");
    let reworded = json!({"choice": "merge", "body": "Softer."});
    let rule = choose(&server, &proposal, reworded).expect(200);
    assert_eq!(rule["deleted"], false);
}

#[test]
fn a_person_who_is_refused_is_not_told_that_only_a_person_may() {
    let server = Project::linked().serve();
    let proposal = propose(&server, json!({"title": "Shorter logs"}));
    server.save(&proposal["base"], separate_edit()).expect(200);
    choose(&server, &proposal, json!({"choice": "keep_mine"})).refused(409, "since you read it");
}

#[test]
fn a_placeholder_cannot_be_restored_by_any_way() {
    let project = Project::linked();
    let server = project.serve();
    let declined = propose_new(&server);
    let id = text(&declined["base"]["id"]);
    project.json(&format!("resolve {} decline", text(&declined["id"])));
    let shown = project.run(&format!("show {id}")).succeeded();
    assert!(shown.contains("Declined, by Lead"), "{shown}");

    let restore = server.save(&declined["base"], json!({"deleted": false}));
    restore.refused(400, "nothing to restore");
    let restore = project.run(&format!("restore {id}"));
    restore.failed(1, &["nothing to restore"]);

    let accepted = propose_new(&server);
    project.json(&format!("resolve {} accept", text(&accepted["id"])));
    let restore = project.run(&format!("restore {id} --revision 1"));
    restore.failed(1, &["nothing to restore"]);
    assert_eq!(server.current(&accepted["base"])["body"], BODY);

    let listed = server.all(&format!("/items/{id}/conflicts?limit=1"), "conflicts");
    let newest_first = [text(&accepted["id"]), text(&declined["id"])];
    assert_eq!(each(&listed.into(), "id"), newest_first);
}

#[test]
fn the_command_line_says_what_each_proposal_asks() {
    let project = Project::linked();
    let server = project.serve();
    let changing = |fields| propose(&server, fields);
    for (proposal, words) in [
        (propose_new(&server), ["add this", "/docs", "console"]),
        (
            changing(json!({"forbid": ["print"]})),
            ["change this", "console", "print"],
        ),
        (
            changing(json!({"paths": ["/src"]})),
            ["move this", "/docs", "/src"],
        ),
        (
            changing(json!({"deleted": true})),
            ["delete this", "Deleted", BODY],
        ),
    ] {
        let command = format!("conflicts {}", text(&proposal["id"]));
        let shown = project.run(&command).succeeded();
        assert!(shown.contains("codex for Lead asks to"), "{shown}");
        assert!(words.iter().all(|word| shown.contains(word)), "{shown}");
    }
    let list = project.run("conflicts").succeeded();
    assert!(list.contains("proposal to delete a strict rule"), "{list}");
}

#[test]
fn the_command_line_undoes_a_later_edit_only_when_told_to() {
    let project = Project::linked();
    let server = project.serve();
    let id = text(&stale_proposal(&server, separate_edit())["id"]);
    assert_has_both_edits(&project.json(&format!("resolve {id} keep_mine")));

    let id = text(&stale_proposal(&server, overlapping_edit())["id"]);
    let shown = project.run(&format!("conflicts {id}")).succeeded();
    let (_, undone) = shown.split_once("Accepting undoes").unwrap();
    assert!(undone.contains("- Keep logs 7 days. Try 3"), "{shown}");
    let accept = project.run(&format!("resolve {id} accept"));
    accept.failed(3, &["later edit by Lead", "--overwrite"]);
    let merge = project.run(&format!("resolve {id} merge"));
    merge.failed(1, &["add --body", "in a terminal"]);
    let rule = project.json(&format!("resolve {id} accept --overwrite"));
    assert_eq!(rule["body"], "Keep logs 9 days. Try 3 times.");

    let id = text(&propose(&server, json!({"deleted": true}))["id"]);
    let merge = project.run(&format!("resolve {id} merge"));
    merge.failed(1, &[&format!("`pathlore resolve {id} accept`")]);
}

#[test]
fn a_new_rule_is_shown_whole_and_can_be_edited_before_it_is_accepted() {
    let server = Project::linked().serve();
    let proposal = propose_new(&server);
    let browser = Browser::signed_in(&server, "/conflicts");
    browser.click(".conflict-row", "codex for Lead asks to add");
    for words in ["/docs", "Strict", "console", BODY] {
        browser.sees(".proposal .changes", words);
    }

    browser.click("button", "Edit and accept");
    browser.fill("[name=forbid]", "print");
    browser.reload();
    browser.sees(".proposal .changes", "print");
    browser.click("button", "Cancel");
    browser.click("dialog button", "Keep editing");
    browser.click("button", "Accept with these edits");
    browser.sees("article .prose", BODY);
    let rule = server.current(&proposal["base"]);
    assert_eq!(rule["forbid"], json!(["print"]));
    assert_eq!(rule["enforcement"], "strict");

    browser.visit(&address(&proposal));
    browser.sees(".notice", "Merged and accepted by Lead");
}

#[test]
fn a_move_and_a_deletion_read_as_what_they_are() {
    let server = Project::linked().serve();
    let proposal = propose(&server, json!({"paths": ["/src"]}));
    let browser = Browser::signed_in(&server, &address(&proposal));
    browser.sees(".request", "asks to move");
    browser.sees(".changes del", "/docs");
    browser.sees(".changes ins", "/src");

    let proposal = propose(&server, json!({"deleted": true}));
    browser.visit(&address(&proposal));
    browser.sees(".request", "asks to delete");
    browser.sees(".whole-rule", BODY);
    let buttons = browser.texts(".page-head button");
    assert_eq!(buttons, ["Decline", "Accept and delete it"]);
    browser.click("button", "Accept and delete");
    browser.sees(".notice", "Lead deleted this item");
}

#[test]
fn the_page_keeps_a_later_edit_or_shows_what_it_would_undo() {
    let server = Project::linked().serve();
    let proposal = propose(&server, json!({"body": "Keep logs 9 days. Try 2 times."}));
    let browser = Browser::signed_in(&server, &address(&proposal));
    browser.sees(".request", "asks to change");
    server.save(&proposal["base"], separate_edit()).expect(200);
    browser.sees(".notice", "changed the item again");
    browser.click("button.primary", "Accept");
    browser.sees(".notice", "Accepting keeps that change");
    browser.click("button.primary", "Accept");
    browser.sees("article .prose", "Keep logs 9 days");
    assert_has_both_edits(&server.current(&proposal["base"]));

    let proposal = stale_proposal(&server, overlapping_edit());
    browser.visit(&address(&proposal));
    browser.sees(".notice", "accepting undoes what is shown below");
    assert_eq!(browser.texts(".notice + .block .removed mark"), ["7"]);
    browser.click("button", "Accept and undo the later edit");
    browser.sees("article .prose", "Keep logs 9 days. Try 3 times.");
}

#[test]
fn a_rule_that_changes_while_a_proposal_is_edited_keeps_both() {
    let server = Project::linked().serve();
    let proposal = propose(&server, json!({"body": "Keep logs 9 days. Try 2 times."}));
    let browser = Browser::signed_in(&server, &address(&proposal));
    browser.click("button", "Edit and accept");
    browser.fill("[name=title]", "Retention");
    server.save(&proposal["base"], separate_edit()).expect(200);
    browser.click("button", "Accept with these edits");
    browser.sees("[name=body]", "Try 3 times");
    browser.click("button", "Accept with these edits");
    browser.sees("article .prose", "Keep logs 9 days");
    let rule = server.current(&proposal["base"]);
    assert_has_both_edits(&rule);
    assert_eq!(rule["title"], "Retention");
}

#[test]
fn a_declined_rule_reads_as_declined_everywhere() {
    let server = Project::linked().serve();
    let proposal = propose_new(&server);
    let item = format!("/items/{}", text(&proposal["base"]["id"]));
    let browser = Browser::signed_in(&server, &item);
    browser.click(".notice a", "Open the proposal");
    browser.click("button", "Decline");
    browser.sees(
        ".notice",
        "Declined by Lead, just now, so it was never in force",
    );
    browser.sees("h1 .tag", "Declined");

    browser.visit("/deleted");
    browser.sees(".item-row .tag", "Declined");
    browser.sees_no(".item-row button");
    browser.visit("/conflicts?settled=true");
    browser.click(".conflict-row", "Declined · Lead");
    browser.sees(".changes", BODY);
    browser.sees_no(".page-head button");
}

#[test]
fn editing_an_overlapping_proposal_warns_of_the_overlap_and_needs_a_body() {
    let server = Project::linked().serve();
    let proposal = stale_proposal(&server, overlapping_edit());
    let browser = Browser::signed_in(&server, &address(&proposal));
    browser.click("button", "Edit and accept");
    browser.sees(".notice", "put back what should stay");
    browser.sees(".notice + .block h2", "What accepting undoes");
    browser.sees(".line.removed", "7 days");

    browser.fill("[name=body]", " ");
    browser.click("button", "Accept with these edits");
    browser.sees(".notice", "Not saved");
    assert_eq!(server.current(&proposal["base"]), proposal["current"]);
}

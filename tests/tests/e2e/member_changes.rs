//! Changes to a workspace's members: they reach open pages, and nobody is demoted unawares.

use pathlore_tests::{Browser, Engine, Outcome, Server, Team, Value, json};

use crate::path_picker::click_outside;

fn role_of(server: &Server, name: &str) -> Value {
    let members = server.get("/members");
    let mut members = members["members"].as_array().unwrap().iter();
    members.find(|member| member["name"] == name).unwrap()["role"].clone()
}

#[test]
fn roles_and_members_reach_an_open_page_from_any_process() {
    for engine in Engine::BOTH {
        let (team, first) = Team::shop(engine);
        let second = team.replica("");
        team.admin("user add Ana");
        let browser = Browser::signed_in(&second.with_token(&team.token("Ana")), "/");
        browser.sees(".empty", "in no workspace yet");
        team.admin("grant Ana shop viewer");
        browser.sees(".sidebar footer", "AnaViewer");

        browser.click(".sidebar nav a", "Settings");
        browser.sees(".plain-row", "Lead");
        browser.script("window.isSamePage = true", Value::Null);
        let grant = json!({"name": "Ana", "role": "admin"});
        first.post("/members", grant).expect(204);
        browser.sees(".sidebar footer", "AnaAdmin");
        browser.sees(".shell[data-role=admin] h2", "Invite someone");

        team.member("Ben", "editor");
        browser.sees(".plain-row", "Ben");
        team.admin("user disable Ben");
        browser.sees_no(".rows li:nth-child(3)");
        team.admin("user promote Ana");
        browser.sees(".tabs", "Server");
        assert_eq!(
            browser.script("return window.isSamePage", Value::Null),
            true
        );
    }
}

#[test]
fn a_grant_can_refuse_to_lower_a_role_and_otherwise_says_that_it_did() {
    let (team, server) = Team::shop(Engine::Sqlite);
    team.member("Ana", "admin");
    let add = |role: &str| {
        let grant = json!({"name": "ana", "role": role, "never_lower": true});
        server.post("/members", grant)
    };
    add("editor").refused(409, "higher role admin");
    team.try_admin("grant Ana shop editor --never-lower")
        .failed(1, &["higher role admin"]);
    assert_eq!(role_of(&server, "Ana"), "admin");

    let lowered = server.post("/members", json!({"name": "Ana", "role": "editor"}));
    assert_eq!(lowered.header("pathlore-previous-role"), "admin");
    lowered.expect(204);
    let said = Outcome::of(&mut team.pathlore("admin grant Ana shop viewer")).succeeded();
    assert!(said.contains("had the role editor"), "{said}");
    add("admin").expect(204);
    assert_eq!(team.admin("revoke Ana shop")["previous"], "admin");
}

#[test]
fn an_admin_demotes_nobody_by_adding_them_and_herself_only_when_asked() {
    let (team, server) = Team::shop(Engine::Sqlite);
    team.member("Zoe", "admin");
    let browser = Browser::signed_in(&server, "/settings/members");
    browser.fill("input[name=name]", "Zoe\n");
    browser.sees(".notice", "a member already");
    assert_eq!(role_of(&server, "Zoe"), "admin");

    browser.click("button", "Make a link");
    browser.sees("dialog[open]", "only this once");
    click_outside(&browser);
    browser.click("dialog[open] button", "Done");

    browser.click("button", "Leave");
    browser.sees("dialog[open]", "Leave this workspace?");
    browser.click("dialog button", "Cancel");
    browser.click(".plain-row option", "Viewer");
    browser.sees("dialog[open]", "your own role to Viewer");
    click_outside(&browser);
    browser.sees_no("dialog");
    let shown = "return document.querySelector('.plain-row select').value";
    assert_eq!(browser.script(shown, Value::Null), "admin");
    assert_eq!(role_of(&server, "Lead"), "admin");

    browser.click(".plain-row option", "Viewer");
    browser.click("dialog button", "Change my role");
    browser.sees(".sidebar footer", "LeadViewer");
    browser.sees_no("main select");
}

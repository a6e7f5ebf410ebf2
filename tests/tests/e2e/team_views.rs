//! A team's dashboard: getting in, Settings, and several workspaces.

use pathlore_tests::{Browser, Engine, PASSWORD, Team, Value, json, text};

fn create_account(browser: &Browser, link: &str, name: &str) {
    browser.visit(link);
    browser.fill("input[name=name]", name);
    browser.fill("input[name=password]", PASSWORD);
    browser.click("button", "Create account");
    browser.sees(".sidebar footer", name);
}

/// Reads the secret that a dialog shows, and closes the dialog.
fn secret(browser: &Browser) -> String {
    browser.sees("dialog", "only this once");
    let secret = browser.texts(".secret").remove(0);
    browser.click("dialog button", "Done");
    secret
}

fn visible(browser: &Browser, selector: &str) -> Value {
    browser.script(
        "return [...document.querySelectorAll(input)]\
            .filter(e => e.checkVisibility()).map(e => e.textContent)",
        selector.into(),
    )
}

#[test]
fn a_founder_sets_up_a_team_and_lets_someone_in_and_out() {
    let team = Team::empty(Engine::Sqlite);
    let server = team.replica("");
    let founder = Browser::open(&server);
    create_account(&founder, &text(&server.ready["setup"]), "Founder");
    founder.fill("input[name=id]", "Not A Slug\n");
    founder.sees(".notice", "lowercase");
    founder.fill("input[name=id]", "shop\n");
    founder.sees(".plain-row", "Founder");
    founder.click("select[name=role] option", "Viewer");
    founder.click("button", "Make a link");
    let invitation = secret(&founder);
    founder.sees(".plain-row", "Invitation by Founder");

    founder.click(".tabs a", "Tokens");
    founder.fill("input[name=name]", "laptop\n");
    let api = server.with_token(&secret(&founder));
    let item = api.add("Shared", "Text");

    let guest = Browser::open(&server);
    create_account(&guest, &invitation, "Guest");
    guest.click("a", "Shared");
    guest.sees(".prose", "Text");
    assert_eq!(visible(&guest, "main .button"), json!([]));

    founder.click(".tabs a", "Members");
    founder.click(".plain-row option", "Editor");
    pathlore_tests::eventually("the new role", || {
        api.get("/members")
            .to_string()
            .contains("editor")
            .then_some(())
    });
    guest.reload();
    guest.click("a", "Edit");
    guest.fill("textarea", "Edited by a guest");
    guest.click("button", "Save");
    guest.sees("article .prose", "Edited by a guest");
    assert_eq!(api.current(&item)["updated"]["by"]["name"], "Guest");

    founder.click("button", "Remove");
    founder.click("dialog button", "Remove");
    guest.sees(".empty", "No such workspace");
    founder.click(".tabs a", "Server");
    founder.click("button", "Disable");
    founder.click("dialog button", "Disable");
    founder.sees(".tag", "Disabled");
    guest.reload();
    guest.fill("input[name=name]", "Guest");
    guest.fill("input[name=password]", &format!("{PASSWORD}\n"));
    guest.sees(".notice", "do not match");

    founder.click("button", "Enable");
    founder.sees("button", "Promote");
    founder.click("li:last-child button", "Reset password");
    guest.visit(&secret(&founder));
    guest.fill("input[name=password]", "another long one\n");
    guest.sees(".empty", "in no workspace yet");
    guest.visit(&invitation);
    guest.sees("h1", "no longer works");

    founder.click(".tabs a", "Tokens");
    founder.click("button", "Revoke");
    founder.click("dialog button", "Revoke");
    founder.sees(".placeholder", "None yet");
    api.call("GET", "/status", &[], &Value::Null).expect(401);
}

#[test]
fn each_workspace_has_its_own_addresses_and_a_link_survives_signing_in() {
    let (team, shop) = Team::shop(Engine::Postgres);
    team.admin("workspace add bank --name 'The bank'");
    let browser = Browser::open(&shop);
    browser.visit(&text(&team.admin("user reset Lead")["url"]));
    browser.fill("input[name=password]", &format!("{PASSWORD}\n"));
    browser.sees(".brand", "shop");
    browser.visit(&text(&team.admin("invite bank editor")["url"]));
    browser.click("button", "Join as Lead");
    browser.sees(".brand", "The bank");

    let item = shop.add("Carts", "Only in the shop");
    shop.post(
        "/work",
        json!({
            "source": "agent",
            "units": vec![json!({"at": "2026-01-01", "paths": ["a/x", "b/y"]}); 3],
        }),
    )
    .expect(200);
    browser.click(".brand", "");
    browser.click(".switcher a", "shop");
    browser.sees("main", "Carts");
    for view in [
        "Knowledge",
        "Coupling",
        "Agent’s view",
        "Inbox",
        "Activity",
        "Settings",
        "Overview",
    ] {
        browser.click(".sidebar nav a", view);
        browser.sees(".sidebar [aria-current]", view);
        browser.sees_no(".skeleton");
        let strays = "return [location.pathname, \
            ...[...document.querySelectorAll('a:not([rel])')].map(a => a.getAttribute('href'))]\
                      .filter(href => !href.startsWith('/w/shop'))";
        assert_eq!(browser.script(strays, Value::Null), json!([]), "{view}");
    }

    browser.visit("/settings/account");
    browser.sees(".brand", "shop");
    browser.fill("input[name=current]", PASSWORD);
    browser.fill("input[name=new]", "another long one\n");
    browser.sees(".notice", "is changed");
    browser.click("button", "Sign out");
    browser.sees("h1", "Sign in");
    browser.visit(&format!("/w/shop/items/{}", text(&item["id"])));
    browser.fill("input[name=name]", "lead");
    browser.fill("input[name=password]", "another long one\n");
    browser.sees(".prose", "Only in the shop");
}

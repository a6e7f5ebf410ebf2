//! Signing in leads to the address that was asked for. `provider` tests that for a provider.

use pathlore_tests::{Browser, Engine, PASSWORD, Project, Team, Value, text};

#[test]
fn a_token_leads_to_the_address_with_its_query() {
    let project = Project::shop();
    let server = project.serve();
    if server.token.starts_with("pathlore_") {
        // A team's server takes no token in the browser.
        return;
    }
    let browser = Browser::open(&server);
    browser.visit("/agent?path=/web&path=/ledger&intent=a%20%26%20b");
    browser.fill("input[name=token]", "wrong\n");
    browser.sees(".notice", "not this workspace");
    browser.fill("input[name=token]", &format!("{}\n", server.token));
    browser.sees("[name=intent]", "a & b");
    assert_eq!(browser.texts(".chips .path"), ["web", "ledger"]);
    let address = text(&browser.script("return location.href", Value::Null));
    assert!(!address.contains("token"), "{address}");
}

#[test]
fn a_password_leads_back_to_a_view_or_an_invitation_but_to_no_other_site() {
    let (team, server) = Team::shop(Engine::Sqlite);
    team.admin("workspace add bank");
    let browser = Browser::open(&server);
    browser.visit(&text(&team.admin("user reset Lead")["url"]));
    browser.fill("input[name=password]", &format!("{PASSWORD}\n"));
    browser.sees(".brand", "shop");
    let sign_out = || browser.devtools("Network.clearBrowserCookies", pathlore_tests::json!({}));
    let sign_in = || {
        browser.sees("h1", "Sign in");
        browser.fill("input[name=name]", "Lead");
        browser.fill("input[name=password]", &format!("{PASSWORD}\n"));
    };

    sign_out();
    browser.visit("/w/shop/knowledge?path=/web/cart.ts");
    sign_in();
    browser.sees("h1", "cart.ts");

    // The other site is this very server under another name, so a failure reaches nobody else.
    sign_out();
    browser.visit(&format!("/sign-in?next=//localhost:{}/", server.port()));
    sign_in();
    browser.sees(".brand", "shop");
    assert_eq!(
        browser.script("return location.origin", Value::Null),
        *server.url
    );

    sign_out();
    browser.visit(&text(&team.admin("invite bank editor")["url"]));
    browser.click("a", "Sign in");
    sign_in();
    browser.click("button", "Join as Lead");
    browser.sees(".brand", "bank");
}

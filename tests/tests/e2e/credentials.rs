//! Credentials that others get to see: a browser's cookie, and the token that `serve` prints.

use pathlore_core::time::{DAY, Timestamp};
use pathlore_tests::{
    Browser, Engine, MockResponse, MockServer, PASSWORD, Project, Server, Team, Value, each, json,
    request_body, stay_local, text,
};

/// Opens another server on 127.0.0.1, and returns the `Cookie` header that it receives.
fn cookies_sent_to_a_neighbour(browser: &Browser) -> String {
    let neighbour = MockServer::new(|_| Some(MockResponse::new(200, "hello")));
    browser.visit(&neighbour.url);
    let cookies = neighbour.requests()[0].header("cookie").to_owned();
    assert!(cookies.contains("pathlore_"), "{cookies}");
    cookies
}

/// Checks that `cookies` open nothing, whichever way a program sends them.
#[track_caller]
fn assert_useless(server: &Server, cookies: &str) {
    for cookie in cookies.split("; ") {
        let value = cookie.split_once('=').unwrap().1;
        let bearer = format!("Bearer {value}");
        let as_the_page = [
            ("Cookie", cookies),
            ("Origin", &server.url),
            ("Sec-Fetch-Site", "same-origin"),
        ];
        let attempts: [&[(&str, &str)]; 5] = [
            &as_the_page,
            &[("Cookie", cookie.split('.').next().unwrap())],
            &[("Cookie", cookies), ("Pathlore-Page-Key", "")],
            &[("Cookie", cookies), ("Pathlore-Page-Key", value)],
            &[("Authorization", &bearer)],
        ];
        for headers in attempts {
            for path in [server.route("/items"), server.route("/events")] {
                server.send("GET", &path, headers, "").unwrap().expect(401);
            }
            for page in ["/".to_owned(), format!("/?token={value}")] {
                let answer = server.send("GET", &page, headers, "").unwrap();
                assert_eq!(
                    [answer.header("set-cookie"), answer.header("location")],
                    ["", ""]
                );
            }
        }
    }
}

/// Checks that the open Overview is signed in and follows the event stream.
#[track_caller]
fn assert_live(browser: &Browser, server: &Server, title: &str) {
    browser.sees("h1", "Overview");
    server.add(title, "");
    browser.sees(".item-row", title);
}

#[test]
fn the_local_cookie_is_of_no_use_to_another_server() {
    stay_local();
    let server = Project::linked().serve();
    let browser = Browser::open(&server);
    browser.visit(&format!("/knowledge?path=%2Fdocs&token={}", server.token));
    browser.sees("h1", "docs");
    assert_eq!(
        browser.script("return location.href", Value::Null),
        format!("{}/knowledge?path=%2Fdocs", server.url)
    );

    let cookies = cookies_sent_to_a_neighbour(&browser);
    assert!(!cookies.contains(&server.token));
    assert_useless(&server, &cookies);

    browser.visit("/");
    assert_live(&browser, &server, "Still here");
}

#[test]
fn a_browser_stays_signed_in_through_restarts_and_beside_other_servers() {
    stay_local();
    let project = Project::linked();
    let first = project.serve();
    let second = project.serve();
    let port = first.port();
    let browser = Browser::signed_in(&first, "/");
    browser.visit(&text(&second.ready["sign_in"]));
    assert_live(&browser, &second, "Second port");

    // Another workspace has the port for a while.
    drop(first);
    let other = Server::start(&Project::linked(), port);
    browser.visit(&text(&other.ready["sign_in"]));
    assert_live(&browser, &other, "Other workspace");
    drop(other);

    // A new tab has none of this one's session storage.
    let restarted = Server::start(&project, port);
    browser.script("sessionStorage.clear()", Value::Null);
    browser.visit("/");
    assert_live(&browser, &restarted, "Restarted");
}

#[test]
fn a_cookie_that_holds_the_token_is_replaced() {
    stay_local();
    let server = Project::linked().serve();
    let browser = Browser::open(&server);
    let name = format!("pathlore_{}", server.workspace);
    let cookie = json!({"url": server.url, "name": name, "value": server.token});
    browser.devtools("Network.setCookie", cookie);

    browser.visit("/");
    assert_live(&browser, &server, "Upgraded");
    assert_useless(&server, &cookies_sent_to_a_neighbour(&browser));
}

#[test]
fn the_cookie_of_a_team_on_this_machine_is_of_no_use_to_another_server() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let browser = Browser::open(&server);
    browser.visit(&text(&team.admin("user reset Lead")["url"]));
    browser.fill("input[name=password]", PASSWORD);
    browser.click("button", "Set password");
    browser.sees(".sidebar footer", "Lead");
    browser.visit("/w/shop/conflicts#page-key=another&kept");
    browser.sees("h1", "Conflicts");
    assert_eq!(browser.script("return location.hash", Value::Null), "#kept");
    assert_useless(&server, &cookies_sent_to_a_neighbour(&browser));

    browser.visit("/settings/account");
    browser.click("button", "Sign out");
    browser.sees("h1", "Sign in");
    browser.visit("/");
    browser.fill("input[name=name]", "Lead");
    browser.fill("input[name=password]", PASSWORD);
    browser.click("button", "Sign in");
    // Setting the password has revoked the earlier tokens.
    let lead = server.with_token(&team.token("Lead"));
    assert_live(&browser, &lead, "Signed in again");
    assert_useless(&server, &cookies_sent_to_a_neighbour(&browser));
}

/// A checkout of the workspace `shop`, whose user has logged in with `server`'s token.
fn checkout_of(server: &Server) -> Project {
    stay_local();
    let project = Project::linked();
    project.log_in(server);
    project.json("push shop");
    project
}

/// Checks that `served` has a token of its own, which opens only `shop` and soon expires.
#[track_caller]
fn assert_short_lived_and_confined(served: &Server, user: &Server) {
    assert!(!served.ready.to_string().contains(&user.token));
    served.add("Written", "with the printed token");
    let session = served.outside("GET", "/session", Value::Null).expect(200);
    assert_eq!(each(&session["workspaces"], "id"), ["shop"]);
    served
        .outside("POST", "/tokens", json!({"name": "lasting"}))
        .expect(403);

    let expires: Timestamp = text(&served.ready["token_expires"]).parse().unwrap();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    assert!(expires.seconds() < now + DAY);
}

#[test]
fn serve_prints_a_token_for_one_workspace_that_ends_with_the_users() {
    for engine in Engine::BOTH {
        let (team, server) = Team::shop(engine);
        team.admin("workspace add bank");
        team.admin("grant Lead bank admin");
        let own = team.admin("token add Lead");
        let user = server.with_token(&text(&own["token"]));
        let project = checkout_of(&user);

        let served = project.serve();
        assert_eq!(served.url, server.url);
        assert_short_lived_and_confined(&served, &user);
        served
            .post("/short-lived-tokens", json!({"name": "longer"}))
            .refused(400, "another short-lived token");

        // Expired ones do not pile up in the user's list.
        team.sql("UPDATE credentials SET expires = 1 WHERE name = 'pathlore serve'");
        served.outside("GET", "/session", Value::Null).expect(401);
        let served = project.serve();
        let tokens = user.outside("GET", "/tokens", Value::Null).expect(200);
        assert_eq!(tokens.to_string().matches("pathlore serve").count(), 1);

        team.admin(&format!("token revoke {}", text(&own["id"])));
        served.outside("GET", "/session", Value::Null).expect(401);
        server.get("/items");
    }
}

#[test]
fn the_token_that_serve_prints_for_an_agent_is_an_agents() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let project = checkout_of(&server);
    let agent = server.with_token(&team.token("Lead --agent --workspace shop"));
    project.log_in(&agent);

    let served = project.serve();
    assert_short_lived_and_confined(&served, &agent);
    let [theirs, own] = [(&served, "A"), (&agent, "B")]
        .map(|(caller, title)| caller.add(title, "")["updated"].take());
    assert_eq!(theirs["origin"], "agent");
    assert_eq!(theirs["client"], own["client"]);

    agent.outside("POST", "/sign-out", json!({})).expect(204);
    served.outside("GET", "/session", Value::Null).expect(401);
}

/// Passes requests on to `server`, but lacks the route for short-lived tokens.
fn as_an_earlier_release(server: Server) -> MockServer {
    MockServer::new(move |request| {
        let (method, path) = request.line.split_once(' ').unwrap();
        let path = path.replace("/short-lived-tokens", "/no-such-route");
        let headers = [("Authorization", request.header("authorization"))];
        let answer = server.send(method, &path, &headers, &request_body(&request.body));
        let answer = answer.ok()?;
        Some(MockResponse {
            status: answer.status,
            header: None,
            body: answer.bytes,
        })
    })
}

#[test]
fn serve_never_prints_the_users_token_for_a_server_of_an_earlier_release() {
    let (team, server) = Team::shop(Engine::Sqlite);
    let earlier = as_an_earlier_release(server.with_token(""));
    let mut user = server.with_token(&server.token);
    user.url = earlier.url.clone();
    let project = checkout_of(&user);
    assert_short_lived_and_confined(&project.serve(), &user);

    let agent = user.with_token(&team.token("Lead --agent"));
    project.log_in(&agent);
    let served = project.serve();
    assert_eq!(served.ready["token"], Value::Null);
    assert_eq!(served.url, earlier.url);
}

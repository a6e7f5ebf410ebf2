//! A team's server posts new inbox entries to the operator's webhook.

use pathlore_tests::{Engine, MockResponse, MockServer, Outcome, Team, eventually, json, text};

fn messages(chat: &MockServer) -> Vec<String> {
    let requests = chat.requests();
    requests
        .iter()
        .map(|post| text(&post.body["text"]))
        .collect()
}

fn wait_for(chat: &MockServer, words: &str) -> String {
    eventually(words, || {
        messages(chat).into_iter().find(|post| post.contains(words))
    })
}

#[test]
fn replicas_post_each_entry_once_and_together() {
    let chat = MockServer::new(|_| Some(MockResponse::new(200, "ok")));
    let (team, quiet) = Team::shop(Engine::Postgres);
    for number in 0..11 {
        quiet.add_as_agent(&format!("Backlog {number}"), "");
    }
    let flags = format!("--webhook-url {}/hook --webhook-interval 1", chat.url);
    let _by_flag = team.replica(&flags);
    let address = format!("{}/hook", chat.url);
    let _by_variable = team.replica_with(
        "--webhook-interval 1",
        &[("PATHLORE_WEBHOOK_URL", &address)],
    );

    let first = wait_for(&chat, "11 new entries");
    assert!(
        first.contains("/w/shop/inbox") && first.ends_with("and 3 more"),
        "{first}"
    );
    assert!(
        first.contains("`Backlog 10` from `Codex for Lead`"),
        "{first}"
    );

    // A repeat, a person's own item and an undo are no news.
    let id = quiet.capture("Never feed the cat");
    wait_for(&chat, "cat");
    quiet.capture("Never feed the cat");
    quiet.add("By a person", "");
    let decision = json!({"decisions": [{"id": id, "action": "approve"}]});
    let decided = quiet.post("/inbox", decision).expect(200);
    quiet.post("/undo", decided["undo"].clone()).expect(200);
    quiet.add_as_agent("The last", "");
    assert!(wait_for(&chat, "The last").starts_with("One new entry"));
    assert_eq!(messages(&chat).len(), 3);
}

#[test]
fn a_failed_post_is_tried_again_and_the_address_is_never_logged() {
    let mut statuses = [429, 500].into_iter();
    let chat =
        MockServer::new(move |_| Some(MockResponse::new(statuses.next().unwrap_or(200), "")));
    let flags = format!("--webhook-url {}/s3cretpath --webhook-interval 1", chat.url);
    let (team, server) = Team::empty(Engine::Sqlite).with_shop(&flags);
    server.add_as_agent("Retries", "");
    eventually("three posts", || (chat.requests().len() == 3).then_some(()));

    server.add_as_agent("The last", "");
    wait_for(&chat, "The last");
    let with_first = |post: &String| post.contains("Retries");
    assert_eq!(
        messages(&chat)
            .iter()
            .filter(|post| with_first(post))
            .count(),
        3
    );
    assert!(team.log().contains("HTTP 500") && !team.log().contains("s3cretpath"));
}

#[test]
fn a_title_can_neither_mention_a_channel_nor_forge_a_link() {
    let chat = MockServer::new(|_| Some(MockResponse::new(200, "ok")));
    let (_team, server) =
        Team::empty(Engine::Sqlite).with_shop(&format!("--webhook-url {}", chat.url));
    server.add_as_agent(
        "` <!channel> @here <https://a.test|b> [c](https://d.test) &amp;",
        "",
    );

    let post = wait_for(&chat, "channel");
    let line = post.lines().nth(1).unwrap();
    for forbidden in ["<", ">", "@here", "](", "://", "&amp; ", "` <"] {
        assert!(!line.contains(forbidden), "{forbidden} in {line}");
    }
    assert_eq!(line.matches('`').count(), 4);
}

#[test]
fn a_bad_address_stops_the_start() {
    let team = Team::empty(Engine::Sqlite);
    for address in ["hooks.example.org/x", "file:///etc/passwd"] {
        let mut serve = team.pathlore(&format!("serve --team --port 0 --webhook-url {address}"));
        Outcome::of(&mut serve).failed(1, &["webhook", "https://"]);
    }
}

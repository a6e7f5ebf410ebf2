//! axe-core on every view, light and dark, wide and narrow.

use pathlore_tests::{Browser, Engine, Project, Team, json, node_file, text};

use crate::showcase::Showcase;

/// The page's serious and critical violations, plus one if it scrolls sideways.
fn faults(browser: &Browser) -> Vec<String> {
    browser.script(
        &std::fs::read_to_string(node_file("node_modules/axe-core/axe.min.js")).unwrap(),
        json!(null),
    );
    let check = "const { violations } = await axe.run(document, { resultTypes: ['violations'] });
        const found = violations.filter(rule => ['serious', 'critical'].includes(rule.impact))
            .map(({ id, nodes: [node] }) =>
                `${id} at ${location}: ${node.html} ${node.failureSummary}`);
        const isTooWide = document.documentElement.scrollWidth > input;
        return isTooWide ? [...found, `${location} is too wide`] : found";
    let found = [("light", 1440), ("dark", 390)].map(|(scheme, width)| {
        browser.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        browser.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false}),
        );
        browser.script(check, width.into())
    });
    found
        .iter()
        .flat_map(|found| found.as_array().unwrap())
        .map(text)
        .collect()
}

fn faults_in(
    browser: &Browser,
    views: impl IntoIterator<Item = (impl AsRef<str>, &'static str, &'static str)>,
) -> Vec<String> {
    let check = |(view, selector, words): (_, &str, &str)| {
        browser.visit(AsRef::as_ref(&view));
        browser.sees(selector, words);
        browser.sees_no(".skeleton");
        faults(browser)
    };
    views.into_iter().flat_map(check).collect()
}

#[test]
fn no_view_of_usage_has_a_serious_fault() {
    let (project, notes) = crate::usage::shop();
    crate::usage::converse(&project, "one");
    project.json("sync");
    let server = project.serve();
    let task = text(&server.get("/activity?kind=task")["entries"][0]["id"]);
    let views = [
        ("/".into(), ".measures", "Items delivered"),
        ("/table?kind=rule".into(), "tbody", "Cents"),
        ("/activity?view=episodes".into(), ".item-row", "zanzibar"),
        (format!("/tasks/{task}?q=jargon"), ".why .pin", "Pin here"),
        (format!("/items/{}", notes.strict), ".usage", "Denied edits"),
    ];
    let found = faults_in(&Browser::signed_in(&server, "/"), views);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_view_with_data_has_a_serious_fault() {
    let showcase = Showcase::new();
    let browser = Browser::signed_in(&showcase.server, "/");
    let editing = [
        (
            format!("/items/{}/edit", showcase.item),
            "[name=body]",
            "10 days",
        ),
        (
            "/items/new?path=/&requires=/web".into(),
            ".rule-backtest",
            "exceptions",
        ),
        ("/deleted".into(), ".item-row", "A deleted"),
        ("/inbox".into(), ".inbox-detail", "A captured"),
    ];
    let mut found = faults_in(&browser, showcase.views().into_iter().chain(editing));
    for (keys, words) in [("?", "single-key"), ("\u{E009}k", "Overview")] {
        browser.visit("/activity");
        browser.press("nav a", keys);
        browser.sees("dialog", words);
        found.extend(faults(&browser));
    }
    assert!(found.is_empty(), "{found:#?}");

    browser.script(
        "document.querySelector('dialog').append(document.createElement('button'))",
        json!(null),
    );
    assert!(faults(&browser)[0].starts_with("button-name"));
}

#[test]
fn nor_has_an_empty_one_or_a_teams() {
    let server = Project::linked().serve();
    let empty = [
        "/",
        "/coupling",
        "/coupling?mode=map",
        "/agent",
        "/inbox",
        "/conflicts",
        "/reviews",
        "/activity",
        "/nowhere",
    ]
    .map(|view| (view, ".empty", ""));
    let mut found = faults_in(&Browser::signed_in(&server, "/"), empty);

    let (team, server) = Team::shop(Engine::Sqlite);
    team.admin("user promote Lead");
    let settings = ["members", "tokens", "account", "server"]
        .map(|tab| (format!("/settings/{tab}"), ".settings button", ""));
    found.extend(faults_in(&Browser::signed_in(&server, "/"), settings));
    let invitation = format!(
        "/join#{}",
        pathlore_tests::link_secret(&team.admin("invite shop viewer")["url"])
    );
    found.extend(faults_in(
        &Browser::open(&server),
        [("/", "form", "Password"), (&invitation, "form", "Name")],
    ));
    assert!(found.is_empty(), "{found:#?}");
}

//! Portuguese, by the locale and by the browser.

use pathlore_tests::{Browser, Outcome, Project, Value, json};

#[test]
fn the_command_line_follows_the_locale_and_committed_files_do_not() {
    let project = Project::linked();
    let run = |settings: &[(&str, &str)], line: &str| {
        Outcome::of(project.pathlore(line).envs(settings.iter().copied()))
    };
    let brazil = [("LANG", "pt_BR.UTF-8")];
    assert!(run(&brazil, "--help").succeeded().contains("Lista itens"));
    run(&brazil, "show none").failed(1, &["erro: não existe o item none"]);
    run(&[brazil[0], ("LC_ALL", "C")], "show none").failed(1, &["error: there is no item"]);
    run(&[("LANG", "en_US"), ("PATHLORE_LANG", "pt")], "show none").failed(1, &["não existe"]);
    run(&[("LANG", "de_DE")], "show none").failed(1, &["there is no item"]);

    project.add("/", "Use tabs", "Always.");
    project.json("setup copilot");
    assert!(
        run(&brazil, "setup copilot --dry-run")
            .succeeded()
            .contains("Nada mudaria")
    );
}

#[test]
fn the_dashboard_and_the_server_follow_the_browser() {
    let project = Project::shop();
    let server = project.serve();
    project.add("gone.ts", "Pinned on nothing", "");
    let browser = Browser::signed_in(&server, "/");
    browser.sees(".suggestion", "where there is no file");
    browser.devtools(
        "Emulation.setUserAgentOverride",
        json!({"userAgent": "", "acceptLanguage": "de,pt-BR,en"}),
    );
    browser.reload();
    browser.sees("h1", "Visão geral");
    browser.sees(".suggestion", "onde não há arquivo");
    browser.click("nav a", "Atividade");
    browser.click(".tabs a", "Episódios");
    browser.sees(".item-row", "e mais 1 arquivo");
    browser.visit("/items/none");
    browser.sees(".empty", "não existe o item");
    assert_eq!(
        browser.script("return document.documentElement.lang", Value::Null),
        "pt-BR"
    );
    server
        .call("GET", "/items/none", &[], &Value::Null)
        .refused(404, "there is no item");
}

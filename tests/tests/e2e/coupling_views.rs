//! The Coupling page, in a real browser.

use pathlore_tests::{Browser, Project, Server, Value, eventually, json, text};

/// A workspace in which `pay` and `ledger` changed together in January, and other pairs in March.
fn with_logged_work(project: &Project) -> Server {
    let units = |month: u32, paths: &[&str]| {
        let unit = |day| json!({"at": format!("2026-{month:02}-{day}"), "paths": paths, "summary": "A task"});
        (10..16).map(unit).collect::<Vec<_>>()
    };
    let mut work = units(1, &["pay/refund.ts", "ledger/writer.ts"]);
    work.extend(units(3, &["Cargo.toml", "Cargo.lock"]));
    for n in 0..4 {
        work.extend(units(
            3,
            &[&format!("ui{n}/view.ts"), &format!("api{n}/route.ts")],
        ));
    }
    let server = project.serve();
    server
        .post("/work", json!({"source": "agent", "units": work}))
        .expect(200);
    server
}

fn sees_rows(browser: &Browser, count: usize) {
    eventually("the table", || {
        (browser.texts(".links tbody tr").len() == count).then_some(())
    });
}

fn sees_focus_on(browser: &Browser, selector: &str) {
    eventually(selector, || {
        let is_there = browser.script(
            "return document.activeElement.matches(input)",
            selector.into(),
        );
        (is_there == true).then_some(())
    });
}

#[test]
fn the_map_can_be_explored_and_exported() {
    let project = Project::linked();
    let server = with_logged_work(&project);
    project.add("ledger", "Append only", "");
    // The damaged value is dropped, and the others hold.
    let browser = Browser::signed_in(&server, "/coupling?mode=map&at=never&sort=paths");
    sees_rows(&browser, 5);
    browser.sees(".links tbody tr:last-child", "ledger");
    browser.click(".links th button", "Pair");
    browser.reload();
    browser.sees(".links tbody tr:first-child", "ledger");

    browser.click(".links tbody tr", "ledger");
    browser.sees(
        ".directions",
        "pay changed too in 6 of the last 6 changes to ledger.",
    );
    browser.sees(".file-pairs", "refund.ts");
    browser.sees(".witnesses", "A task");
    sees_focus_on(&browser, ".details");
    browser.press(".details", "\u{E00C}");
    sees_focus_on(&browser, ".links tbody tr:first-child button");

    browser.click(".whole .label text", "ledger");
    browser.sees(".details", "Append only");
    browser.click(".details button", "Expand");
    browser.sees(".whole .label", "writer.ts");
    browser.script("history.back()", Value::Null);
    browser.sees(".whole .label", "ledger/");

    browser.click("label", "Routine pairs");
    browser.click(".whole .label text", "ui0");
    browser.click(".details button", "Neighbourhood");
    browser.sees(".whole .node", "api0/route.ts");
    browser.fill(".finder input", "Cargo.to");
    browser.click(".finder li button", "Cargo.toml");
    browser.sees(".links .tag", "Routine");
    browser.click("button", "Matrix");
    browser.sees(".whole .figure", "");

    browser.click("button", "Map");
    sees_rows(&browser, 5);
    browser.script(
        "const slider = document.querySelector('.timeline input'); \
        slider.value = +slider.min + 20; \
        slider.dispatchEvent(new Event('input', {bubbles: true}))",
        Value::Null,
    );
    sees_rows(&browser, 1);
    browser.sees(".timeline strong", "2026-01-30");

    let downloads = json!({"behavior": "allow", "downloadPath": project.root});
    browser.devtools("Browser.setDownloadBehavior", downloads);
    for (button, file) in [
        ("Export CSV", "coupling.csv"),
        ("Export SVG", "coupling.svg"),
    ] {
        browser.click("button", button);
        eventually(file, || {
            let saved = std::fs::read_to_string(project.root.join(file)).ok()?;
            let expected = ["ledger/writer.ts", "2026-01-30", "with routine pairs"];
            expected
                .iter()
                .all(|words| saved.contains(words))
                .then_some(())
        });
    }
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
fn a_finding_leads_to_all_of_its_commits_and_to_a_rule() {
    let project = Project::repository();
    project.commits(23, "pay/refund.ts ledger/writer.ts");
    project.git("remote add origin git@github.com:shop/shop.git");
    let server = project.serve();
    let browser = Browser::signed_in(&server, "/coupling");
    browser.sees(
        ".discoveries h2",
        "ledger and pay are far apart, yet they move together.",
    );

    browser.click(".discoveries a", "See the evidence");
    browser.click(".details button", "Show more");
    let first = project.git("rev-list --max-parents=0 HEAD");
    let address = format!("https://github.com/shop/shop/commit/{}", first.trim());
    browser.sees(&format!(".witnesses a[href='{address}']"), &first[..8]);
    assert_eq!(browser.texts(".witnesses li").len(), 23);

    browser.click(".directions a", "Draft a rule");
    browser.sees("main", "23 of the last 23");
}

#[test]
fn an_empty_picture_says_why_and_an_admin_marks_a_path() {
    let project = Project::repository();
    project.commits(4, "web/cart.ts yarn.lock");
    project.commits(4, "api/a.ts l10n/pt.po");
    let server = project.serve();
    let around = |path: &str| format!("/coupling?mode=neighbourhood&around={path}");
    let browser = Browser::signed_in(&server, &around("web/crat.ts"));
    browser.sees(".empty", "No recorded change has touched web/crat.ts");
    browser.visit(&around("web/cart.ts"));
    browser.click(".empty button", "Show routine pairs");
    browser.sees(".links", "yarn.lock");
    browser.visit(&around("yarn.lock"));
    browser.sees(".links", "cart.ts");

    browser.visit(&around("api/a.ts"));
    browser.click(".whole .label text", "pt.po");
    browser.click(".details button", "Mark as routine");
    browser.click("dialog button", "Save");
    browser.sees(".empty", "Nothing changes regularly with api/a.ts");
    assert_eq!(server.get("/settings")["routine"], json!(["/l10n/pt.po"]));
}

#[test]
fn a_note_on_the_top_level_files_fills_their_gap() {
    let project = Project::repository();
    project.commits(6, "Makefile Dockerfile src/main.c");
    let server = project.serve();
    project.add("src", "Plain C", "No extensions.");
    let browser = Browser::signed_in(&server, "/");
    browser.click(".plain-row a", "Add knowledge");
    browser.fill("[name=title]", "Build in the container");
    browser.fill("[name=body]", "The Makefile assumes it.");
    browser.click("button", "Save");
    browser.sees("h1", "Build in the container");

    let items = server.all("/items", "items");
    let saved = items
        .iter()
        .find(|item| text(&item["title"]).starts_with("Build"));
    assert_eq!(saved.unwrap()["paths"], json!(["/Dockerfile", "/Makefile"]));
    browser.visit("/");
    browser.sees("main", "No busy, coupled area is without knowledge.");
}

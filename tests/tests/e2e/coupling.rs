//! Coupling through the command line and the API: folders, commit counts, and marked paths.

use pathlore_tests::{Project, Value, json};

fn top_pairs(project: &Project) -> Vec<Value> {
    let areas = project.json("areas");
    let pairs = areas["pairs"].as_array().unwrap().iter();
    pairs.map(|pair| json!([pair["a"], pair["b"]])).collect()
}

#[test]
fn a_folder_has_what_happened_in_it_and_every_commit_read_is_counted() {
    let project = Project::repository();
    project.commits(4, "api/old.ts db/schema.sql");
    project.commits(2, "api/new.ts db/schema.sql");
    project.git("rm -q api/old.ts");
    project.git("commit -qm deleted");
    project.git("mv api http");
    project.git("commit -qm moved");
    project.run("init").succeeded();

    // The move is the seventh change.
    assert_eq!(project.related("http"), "/db/schema.sql 6/7");
    let server = project.serve();
    let link = &server.get("/graph?open=/")["links"][0];
    assert_eq!([&link["a"], &link["b"]], ["/db", "/http"]);
    assert_eq!(link["shared"], 6);
    let evidence = server.get("/evidence?a=/db&b=/http");
    assert_eq!(evidence["b"], json!({"shared": 6, "changes": 7}));
    assert_eq!(server.get("/status")["work"]["commits"], 8);
}

#[test]
fn marked_paths_leave_the_pairs_and_what_agents_get_until_the_mark_is_taken_off() {
    let project = Project::repository();
    project.commits(6, "app/page.ts l10n/pt.po");
    project.commits(4, "app/page.ts docs/page.md");
    project.json("init");
    project.add("l10n/pt.po", "Keep the plural forms", "Both of them.");
    let is_told = || {
        let context = project.json("context app/page.ts");
        context["text"].as_str().unwrap().contains("plural forms")
    };
    let before = top_pairs(&project);
    assert_eq!(before.len(), 2);
    assert!(is_told());

    assert_eq!(
        project.json("settings routine '**/*.po'")["routine"],
        json!(["/**/*.po"])
    );
    assert_eq!(
        top_pairs(&project),
        [json!(["/app/page.ts", "/docs/page.md"])]
    );
    assert!(!is_told());

    project.json("settings ignored docs");
    assert_eq!(project.related("app/page.ts"), "/l10n/pt.po 6/10");

    project.json("settings routine ''");
    project.json("settings ignored ''");
    assert_eq!(top_pairs(&project), before);
    assert!(is_told());
}

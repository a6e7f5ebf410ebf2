use super::*;
use crate::fixtures::path;

const FILES: [&str; 20] = [
    ".env.dev.example",
    ".env.example",
    "Makefile",
    "README.md",
    "a,b.txt",
    "app/main.py",
    "docs/Relatório Anual.md",
    "docs/cafe\u{301}.md",
    "docs/notes:12",
    "docs/readme.md",
    "docs/README.md",
    "package.json",
    "packages/shared/prisma/0001.sql",
    "packages/shared/src/index.ts",
    "web/package.json",
    "web/src/pages/[id]/(admin)/page.tsx",
    "worker/package.json",
    "worker/src/index.ts",
    "worker/src/queues/workerManager.ts",
    "worker/src/queues/workers.test.ts",
];

const MANAGER: &str = "/worker/src/queues/workerManager.ts";

fn read(text: &str, literal: bool, checkout: Option<&str>) -> Vec<PathReading> {
    let query = PathText {
        text: text.to_owned(),
        literal,
    };
    let files = FILES.map(path);
    look_up(&query, files.iter(), checkout).unwrap().readings
}

/// A path that matches no file ends in `!`, and text that names no path is `-`.
fn describe(found: Option<&PathMatch>) -> String {
    match found {
        Some(found) if found.exists() => found.path.to_string(),
        Some(found) => format!("{}!", found.path),
        None => "-".to_owned(),
    }
}

#[track_caller]
fn check(checkout: Option<&str>, cases: &[(&str, &str)]) {
    for (typed, expected) in cases {
        let readings = read(typed, false, checkout);
        let named: Vec<_> = readings
            .iter()
            .map(|one| describe(one.named.as_ref()))
            .collect();
        assert_eq!(named.join(" + "), *expected, "{typed}");
    }
}

#[test]
fn a_list_is_several_paths_unless_a_real_name_has_the_separator() {
    let cases = [
        ("web, worker", "/web + /worker"),
        ("web;worker,\nnew/", "/web + /worker + /new!"),
        ("web worker", "/web + /worker"),
        ("web/src new/a.ts", "/web/src + /new/a.ts!"),
        ("**/*.{ts,tsx}, web", "/**/*.{ts,tsx} + /web"),
        ("a,b.txt", "/a,b.txt"),
        (
            "docs/Relatório Anual.md, web",
            "/docs/Relatório Anual.md + /web",
        ),
        ("docs/new plan.md", "/docs/new plan.md!"),
        ("worker queues", "/worker queues!"),
        (" , ", ""),
    ];
    check(None, &cases);
}

#[test]
fn text_names_a_path_only_beyond_doubt() {
    let cases = [
        ("worker/", "/worker"),
        ("worker", "/worker"),
        ("/", "/"),
        (".env", "/.env!"),
        ("package.json", "/package.json"),
        ("workerManager.ts", MANAGER),
        ("queues/workerManager", MANAGER),
        ("queues/", "/worker/src/queues"),
        ("/queues", "/queues!"),
        ("./queues", "/queues!"),
        ("workerMan", "/workerMan!"),
        ("index.ts", "/index.ts!"),
        ("workers.test", "/workers.test!"),
        ("wroker/src", "/wroker/src!"),
        ("/mobile/package.json", "/mobile/package.json!"),
        ("/mobile/web/package.json", "/mobile/web/package.json!"),
        ("**/*.go", "/**/*.go!"),
        ("../elsewhere", "-"),
    ];
    check(None, &cases);
}

#[test]
fn the_end_of_several_paths_is_ambiguous() {
    for (typed, expected) in [
        ("index.ts:40", true),
        ("src/index.ts", true),
        ("/index.ts", false),
        ("package.json", false),
        (".env", false),
    ] {
        let reading = read(typed, false, None).remove(0);
        assert_eq!(reading.is_ambiguous(), expected, "{typed}");
    }
}

#[test]
fn line_numbers_quotes_and_prefixes_are_not_part_of_the_path() {
    for typed in [
        "workerManager.ts:40",
        "workerManager.ts:40:3",
        "workerManager.ts:40-45",
        "workerManager.ts#L40",
        "workerManager.ts#L40C2-L45C9",
        "workerManager.ts(40,3)",
        "`workerManager.ts`:40",
        "\"./worker/src/queues/workerManager.ts:40\"",
        "worker/src/queues/workerManager.ts:40:  run(a), b",
        "b/worker/src/queues/workerManager.ts",
        "@worker/src/queues/workerManager.ts",
        "worker\\src\\queues\\workerManager.ts",
    ] {
        check(None, &[(typed, MANAGER)]);
    }
    let page = "/web/src/pages/[id]/(admin)/page.tsx";
    check(None, &[("docs/notes:12", "/docs/notes:12"), (page, page)]);
}

#[test]
fn an_absolute_path_is_placed_without_knowing_the_checkout() {
    let cases = [
        ("/home/ana/lf/worker/src/index.ts:3", "/worker/src/index.ts"),
        (
            "/Users/ana/My Code/lf/web/package.json",
            "/web/package.json",
        ),
        ("/code/lf/worker/package.json", "/worker/package.json"),
        ("/app/lf/worker/package.json", "/worker/package.json"),
        ("~/lf/package.json", "/package.json"),
        ("C:\\Users\\Ana\\lf\\Worker\\src", "/worker/src"),
        ("\\\\wsl$\\Ubuntu\\lf\\web", "/web"),
        (
            "file:///c%3A/lf/docs/Relat%C3%B3rio%20Anual.md",
            "/docs/Relatório Anual.md",
        ),
        (
            "https://example.com/o/lf/blob/main/web/package.json?plain=1#L4",
            "/web/package.json",
        ),
        ("/home/ana/lf/worker/src/new.ts", "/worker/src/new.ts!"),
        ("/home/ana/lf/worker/**/*.ts", "/worker/**/*.ts"),
        ("/home/ana/lf/worker/new/package.json", "-"),
        ("/app/new.py", "/app/new.py!"),
        ("/etc/hosts", "-"),
        ("D:\\other\\a.ts", "-"),
    ];
    check(None, &cases);
}

#[test]
fn a_known_checkout_settles_what_an_absolute_path_means() {
    let cases = [
        ("/home/web/lf", "/"),
        ("/home/web/lf/package.json:2", "/package.json"),
        ("/home/web/lf/new/package.json", "/new/package.json!"),
        ("/home/ben/lf/web/src", "/web/src"),
    ];
    check(Some("/home/web/lf"), &cases);
    check(Some("c:\\lf"), &[("C:\\lf\\new\\a.ts", "/new/a.ts!")]);
}

#[test]
fn case_and_accents_hide_nothing() {
    let cases = [
        ("WORKER/Src", "/worker/src"),
        ("Worker/New.ts", "/worker/New.ts!"),
        ("docs/relatorio anual.md", "/docs/Relatório Anual.md"),
        ("docs/Relatório\\ Anual.md", "/docs/Relatório Anual.md"),
        ("caf\u{e9}.md", "/docs/cafe\u{301}.md"),
        ("docs/readme.md", "/docs/readme.md"),
        ("docs/Readme.md", "/docs/Readme.md!"),
    ];
    check(None, &cases);
}

#[test]
fn the_likely_path_is_offered_first() {
    for (typed, expected) in [
        ("wroker/src", "/worker/src"),
        ("wroker/scr/index.ts", "/worker/src/index.ts"),
        ("wroker/src/new.ts", "/worker/src/new.ts!"),
        ("wroker/**/*.ts", "/worker/**/*.ts"),
        ("*.sql", "/**/*.sql"),
        ("workerManger.ts", MANAGER),
        ("web/workerManager.ts", MANAGER),
        ("queues manager", MANAGER),
        ("/home/ana/lf/worker/src/queues/workerM", MANAGER),
        ("relatorio", "/docs/Relatório Anual.md"),
        (".env", "/.env.example"),
        ("worker/", "/worker/src"),
        ("/home/ana/lf/worker/new/package.json", "/package.json"),
        ("worker/src/billing.ts", "-"),
    ] {
        let reading = read(typed, false, None).remove(0);
        assert_eq!(describe(reading.suggestions.first()), expected, "{typed}");
    }
}

#[test]
fn stored_paths_are_checked_as_they_are() {
    let readings = read("/a,b.txt\n/Worker\n/worker/src/index.ts:3", true, None);
    let described: Vec<_> = readings
        .iter()
        .map(|one| [one.named.as_ref(), one.suggestions.first()].map(describe))
        .collect();
    let expected = [
        ["/a,b.txt", "-"],
        ["/Worker!", "/worker"],
        ["/worker/src/index.ts:3!", "/worker/src/index.ts"],
    ];
    assert_eq!(described, expected);
}

#[test]
fn among_other_words_only_what_looks_like_a_path_may_be_missing() {
    for (typed, expected) in [
        ("worker", "/worker"),
        (".env", "/.env!"),
        ("web/new.ts", "/web/new.ts!"),
        ("retry", "-"),
        ("read and/or write", "-"),
    ] {
        let reading = read(typed, false, None).remove(0);
        assert_eq!(describe(reading.path_among_words()), expected, "{typed}");
    }
}

#[test]
fn too_much_text_is_refused() {
    check(
        None,
        &[(&"a".repeat(5000), "-"), (&"{a,b}".repeat(40), "-")],
    );
    let query = PathText {
        text: "a ".repeat(1001),
        literal: false,
    };
    assert!(look_up(&query, [].iter(), None).is_err());
}

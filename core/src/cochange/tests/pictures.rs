//! Graphs, summaries, and the evidence behind their links.

use super::{NoItems, USUAL, ask, evidence, top_pairs};
use crate::cochange::{Areas, EvidenceQuery, Graph, GraphQuery, Shown, Trend, WorkFilter};
use crate::fixtures::{day, history, path, paths};
use crate::work::Source;

/// Returns the paths of the graph's nodes when the given folders are open.
fn nodes(script: &str, open: &str) -> String {
    let query = GraphQuery {
        open: paths(open),
        ..GraphQuery::default()
    };
    let graph = history(script)
        .view(WorkFilter::default())
        .graph(&query, &NoItems);
    let nodes: Vec<_> = graph
        .nodes
        .iter()
        .map(|node| node.path.relative())
        .collect();
    nodes.join(" ")
}

fn summary(script: &str) -> Areas {
    history(script)
        .view(WorkFilter::default())
        .areas(&NoItems, USUAL, 10)
}

#[test]
fn routine_pairs_are_labelled_and_never_lead() {
    let script = "30x Cargo.toml Cargo.lock; 6x api.rs client.rs";
    assert!(ask(script, "Cargo.toml").related[0].routine);
    assert_eq!(top_pairs(script, false), ["api.rs client.rs"]);
    assert_eq!(
        top_pairs(script, true),
        ["api.rs client.rs", "Cargo.lock Cargo.toml"]
    );
    assert_eq!(nodes(script, ""), "api.rs client.rs");
}

#[test]
fn the_map_opens_folder_by_folder() {
    let script = "4x pay/api/a pay/b pay/c ledger/x ledger/y; one two";
    assert_eq!(nodes(script, "/"), "ledger pay");
    assert_eq!(nodes(script, "pay"), "ledger pay/* pay/api");
    assert_eq!(
        nodes(script, "pay pay/* ledger"),
        "ledger/x ledger/y pay/api pay/b pay/c"
    );
}

#[test]
fn strong_links_across_folders_are_hidden_coupling_and_form_a_cluster() {
    let summary = summary("6x pay/a pay/b ledger/w");
    for pair in &summary.pairs {
        assert_eq!(pair.hidden, pair.touches(&path("ledger/w")), "{pair:?}");
    }
    assert_eq!(summary.clusters[0].paths, paths("ledger/w pay/a pay/b"));
}

#[test]
fn trends_compare_the_last_half_year_with_the_year_before() {
    let trend = |script| summary(script).pairs[0].trend;
    assert_eq!(trend("10x a; 10x b; +200; 8x a b"), Trend::Rising);
    assert_eq!(trend("10x a b; +200; 8x a b"), Trend::Steady);
    assert_eq!(trend("10x a b; +200; 8x a; 8x b"), Trend::Fading);
}

#[test]
fn a_pair_of_new_files_is_rising_unless_the_whole_workspace_is_new() {
    let pair = summary("10x old; +200; 8x a b").pairs.remove(0);
    assert_eq!((pair.trend, pair.new), (Trend::Rising, true));
    let pair = summary("10x old; 8x a b").pairs.remove(0);
    assert_eq!((pair.trend, pair.new), (Trend::Steady, false));
}

#[test]
fn an_areas_most_frequent_partner_need_not_be_its_strongest() {
    let summary = summary("5x pay/a ledger/w; 7x pay/a web/x; 60x web/x");
    let pay = summary
        .areas
        .iter()
        .find(|area| area.node.path == path("pay"));
    let pay = pay.unwrap();
    assert!(pay.links[0].touches(&path("ledger")));
    assert!(pay.most_often.as_ref().unwrap().touches(&path("web")));
}

#[test]
fn knowledge_about_the_top_level_files_is_pinned_on_them() {
    let summary = summary("5x Makefile src/a; 3x Dockerfile src/a");
    let top = summary
        .areas
        .iter()
        .find(|area| area.node.path == path("*"));
    assert_eq!(top.unwrap().node.pins, paths("Makefile Dockerfile"));
}

#[test]
fn tests_can_be_hidden() {
    let index = history("9x src/a.ts src/a.test.ts; 4x src/a.ts db/b.ts");
    let shown = Shown {
        tests: false,
        ..USUAL
    };
    let summary = index.view(WorkFilter::default()).areas(&NoItems, shown, 10);
    let [pair] = &summary.pairs[..] else {
        panic!("{:?}", summary.pairs);
    };
    assert_eq!(pair.a, path("db/b.ts"));
}

fn graph(script: &str, query: &GraphQuery) -> Graph {
    history(script).view(query.filter()).graph(query, &NoItems)
}

fn around(centre: &str) -> GraphQuery {
    GraphQuery {
        around: Some(path(centre)),
        ..GraphQuery::default()
    }
}

#[test]
fn an_expanded_folder_shows_its_files_however_quiet_they_are() {
    let busy: Vec<_> = (0..12).map(|n| format!("9x a{n}/f b{n}/f")).collect();
    let script = busy.join("; ") + "; 2x quiet/x a0/f; quiet/y";
    let query = GraphQuery {
        open: paths("quiet"),
        limit: Some(10),
        ..GraphQuery::default()
    };
    let nodes = graph(&script, &query).nodes;
    let mut shown: Vec<_> = nodes.into_iter().map(|node| node.path).collect();
    shown.retain(|node| path("quiet").contains(node));
    assert_eq!(shown, paths("quiet/x quiet/y"));

    let complete = GraphQuery {
        complete: true,
        ..query
    };
    assert_eq!(graph(&script, &complete).links.len(), 13);
}

#[test]
fn a_folders_neighbourhood_agrees_with_the_evidence() {
    let script = "9x web/package.json job/package.json; 3x web/a.ts db/b.ts";
    let links = graph(script, &around("web")).links;
    assert_eq!(links.len(), 1, "{links:?}");
    let evidence = evidence(&history(script), WorkFilter::default(), "db/b.ts", "web");
    assert_eq!((links[0].shared, evidence.b.shared), (3, 3));
}

#[test]
fn a_path_that_is_asked_about_has_its_routine_pairs_and_an_unknown_one_no_centre() {
    let script = "5x Cargo.toml Cargo.lock; 3x a.rs Cargo.lock";
    assert!(graph(script, &around("Cargo.lock")).links.len() >= 2);
    assert_eq!(graph(script, &around("a.rs")).links, []);
    let with_lockfile = GraphQuery {
        with: Some(path("Cargo.lock")),
        ..around("a.rs")
    };
    assert_eq!(graph(script, &with_lockfile).links[0].shared, 3);

    assert_eq!(graph(script, &around("a.rs")).centre, Some(path("a.rs")));
    assert_eq!(graph(script, &around("b.rs")).centre, None);
}

#[test]
fn a_past_view_has_only_the_names_of_its_time() {
    let script = "6x src/a src/b; src/a>apps/x/src/a src/b>apps/x/src/b";
    let query = GraphQuery {
        at: Some(day(6)),
        ..around("apps/x/src/a")
    };
    let past = graph(script, &query);
    assert_eq!(past.centre, Some(path("src/a")));
    assert_eq!(
        [&past.links[0].a, &past.links[0].b],
        [&path("src/a"), &path("src/b")]
    );
    assert!(!past.links[0].hidden);
}

#[test]
fn evidence_pages_through_all_its_units_and_names_the_files_behind_folders() {
    let index = history("20x api/a db/x; 5x api/b db/x; -api/a");
    let first = evidence(&index, WorkFilter::default(), "api", "db");
    let pairs: Vec<_> = first
        .pairs
        .iter()
        .map(|pair| (pair.a.relative(), pair.shared, pair.gone))
        .collect();
    assert_eq!(pairs, [("api/a", 20, true), ("api/b", 5, false)]);

    let second = index.view(WorkFilter::default()).evidence(&EvidenceQuery {
        ends: [path("api"), path("db")],
        shown: USUAL,
        filter: WorkFilter::default(),
        skip: first.next.unwrap(),
    });
    assert_eq!(second.next, None);
    let units = first.units.iter().chain(&second.units);
    assert!(units.map(|unit| unit.at).eq((1..=25).rev().map(day)));
}

#[test]
fn evidence_counts_both_directions_and_names_its_units() {
    let index = history("2x a b; 3x a; log a b");
    let evidence = evidence(&index, WorkFilter::default(), "a", "b");
    assert_eq!((evidence.a.shared, evidence.a.changes), (3, 6));
    assert_eq!((evidence.b.shared, evidence.b.changes), (3, 3));

    let sources: Vec<_> = evidence.units.iter().map(|unit| unit.source).collect();
    assert_eq!(sources, [Source::Agent, Source::Git, Source::Git]);

    let latest_period = evidence.periods.last().unwrap();
    assert_eq!((latest_period.shared, latest_period.changes), (3, 6));
}

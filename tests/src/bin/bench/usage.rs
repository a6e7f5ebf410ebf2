//! The table, an item's usage and the Overview, with 20,000 items and a million deliveries.

use std::path::Path;
use std::time::SystemTime;

use pathlore_core::time::{DAY, Timestamp};
use pathlore_tests::{Browser, Server, Value, json, text};

use crate::large::Corpus;
use crate::{median, time_of, timed};

const TASKS: usize = 50_000;
const EVENTS_PER_TASK: usize = 4;
const DELIVERIES_PER_EVENT: usize = 5;
const TASKS_PER_REQUEST: usize = 200;
const ROUNDS: usize = 31;

/// Scrolls for 300 frames, and returns how long each took and how many showed no row.
const SCROLL: &str = "
    const frames = []; let blank = 0;
    for (let last = performance.now(); frames.length < 300;) {
        scrollBy(0, 60);
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - last);
        last = performance.now();
        blank += !document.elementFromPoint(600, innerHeight - 20).closest('tbody tr:not(.space)');
    }
    frames.sort((a, b) => a - b);
    return `median frame ${frames[150].toFixed(0)} ms, 95th percentile ${frames[285].toFixed(0)} ms, ${blank} blank`";

pub(crate) fn run(data: &Path) {
    let corpus = Corpus::new(data);
    let project = corpus.project();
    let server = project.serve();
    let items = server.all("/items?limit=1000", "items");
    let megabytes = || project.database().metadata().unwrap().len() / 1_000_000;

    let before = megabytes();
    let ((), time) = timed(|| record(&server, &items));
    println!(
        "recorded in {time:.0?}; the database grew from {before} to {} MB",
        megabytes()
    );
    println!("first table: {:.0?}", time_of(|| server.get("/table")));

    let item = format!("/items/{}/usage", text(&items[0]["id"]));
    let overview = [
        "/usage/summary",
        "/table?use=delivered&sort=cost&limit=3",
        "/table?use=unused&reverse=true&limit=3",
    ];
    for (name, routes) in [
        ("table", &["/table?limit=160"][..]),
        (
            "table by cost, halfway down",
            &["/table?limit=160&sort=cost&offset=10000"],
        ),
        (
            "table by title, filtered",
            &["/table?limit=160&sort=title&path=tokio&author=Lead"],
        ),
        ("an item's usage", &[&item]),
        ("the Overview's usage", &overview),
        ("activity", &["/activity"]),
    ] {
        let (mut own, mut context) = (Vec::new(), Vec::new());
        for request in corpus.requests.iter().take(ROUNDS) {
            context.push(time_of(|| {
                server.post("/context", json!(request)).expect(200)
            }));
            own.push(time_of(|| {
                Value::from_iter(routes.iter().map(|route| server.get(route)))
            }));
        }
        let [own, context] = [own, context].map(median);
        println!(
            "{name:30}{own:.1?}, context {context:.1?}: {:.1}x",
            own.div_duration_f64(context)
        );
    }

    let browser = Browser::signed_in(&server, "/table");
    browser.sees(".items-table tbody", "Lead");
    println!("scrolling: {}", text(&browser.script(SCROLL, json!(null))));

    // Stands for a month's passing, after which only the totals are left.
    project.sql("UPDATE usage_events SET at = 0");
    server.post("/usage", json!({"events": []})).expect(200);
    let in_use = project.sql(
        "SELECT CAST((page_count - freelist_count) * page_size / 1000000 AS TEXT) \
         FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()",
    );
    println!("once the detail has expired: {} MB in use", in_use[0]);
}

/// Spreads the tasks over 30 days. A few items get most deliveries, as in real use.
fn record(server: &Server, items: &[Value]) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let mut random = fastrand::Rng::with_seed(1);
    let mut events = Vec::new();
    for task in 0..TASKS {
        let at = Timestamp::from_seconds(now - 28 * DAY * (TASKS - task) as i64 / TASKS as i64);
        for number in 0..=EVENTS_PER_TASK {
            let mut pick = || &items[(random.f64().powi(3) * items.len() as f64) as usize];
            let mut event = json!({
                "id": format!("{task:08}{number}"),
                "task": format!("c{task}-1"),
                "at": at,
                "client": "claude",
                "moment": "end",
                "paths": pick()["paths"],
            });
            if number < EVENTS_PER_TASK {
                let given = |_| {
                    let item = pick();
                    json!({"item": item["id"], "fate": "given", "signal": "scope", "path": item["paths"][0], "characters": 400})
                };
                event["moment"] = "file".into();
                event["characters"] = 2000.into();
                event["uses"] = (0..DELIVERIES_PER_EVENT).map(given).collect();
            }
            events.push(event);
        }
        if (task + 1) % TASKS_PER_REQUEST == 0 {
            let batch = json!({ "events": std::mem::take(&mut events) });
            server.post("/usage", batch).expect(200);
        }
    }
}

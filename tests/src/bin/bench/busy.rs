//! A team's server that answers agents while four viewers keep asking for its heaviest analyses.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pathlore_tests::{Engine, Server, Team, json};

use crate::large::{Corpus, fill};
use crate::{cpu_seconds, median, time_of};

const FILES: usize = 30_000;
const GLOBS: usize = 200;
const VIEWERS: usize = 4;
const ANALYSES: [&str; 3] = ["/areas", "/graph", "/suggestions"];
const AUDITS: usize = 5;

const DURATION: Duration = Duration::from_secs(15);
const PROBE_PAUSE: Duration = Duration::from_millis(20);
const WRITE_PAUSE: Duration = Duration::from_millis(200);

/// How long each request of a probing agent took.
#[derive(Default)]
struct Probes {
    context: Vec<Duration>,
    health: Vec<Duration>,
}

pub(crate) fn run(data: &Path) {
    let corpus = Corpus::new(data);
    for notes in [corpus.notes.len() / 10, corpus.notes.len()] {
        println!(
            "{notes} notes, {GLOBS} globs, {FILES} files, {} units",
            corpus.units.len()
        );
        measure(&corpus, notes);
    }
}

fn measure(corpus: &Corpus, notes: usize) {
    let (team, server) = Team::shop(Engine::Sqlite);
    fill(&server, &corpus.notes[..notes], &corpus.units);
    add_files_and_globs(&server, corpus);
    let viewer = server.with_token(&team.member("Viewer", "viewer"));

    // The first answers load the indexes, which is not what is measured here.
    server
        .post("/context", json!(corpus.requests[0]))
        .expect(200);
    viewer.get("/suggestions");
    let audit_costs = (0..AUDITS).map(|number| {
        write(&server, corpus, number);
        let before = cpu_seconds(server.process_id()).own;
        viewer.get("/suggestions");
        cpu_seconds(server.process_id()).own - before
    });
    println!(
        "  an audit after a write: {:.2} CPU-seconds",
        median(audit_costs.collect())
    );

    let idle = probe(&server, corpus);
    let (busy, analyses) = probe_while_busy(&server, &viewer, corpus);
    let idle_context = median(idle.context);
    let busy_context = median(busy.context);
    println!(
        "  median context: {idle_context:.1?} idle, {busy_context:.1?} busy: {:.1}x",
        busy_context.div_duration_f64(idle_context)
    );
    let mut health = busy.health;
    health.sort();
    println!(
        "  /healthz while busy: median {:.1?}, p99 {:.1?}, slowest {:.1?}",
        health[health.len() / 2],
        health[health.len() * 99 / 100],
        health[health.len() - 1]
    );
    println!("  the viewers got {analyses} answers in {DURATION:?}");
}

/// Tracks the history's files, with copies in further folders to make up the number, and pins a
/// rule on each of many globs. Each glob starts with `**`, so no folder is ruled out in advance.
fn add_files_and_globs(server: &Server, corpus: &Corpus) {
    let changed: BTreeSet<_> = corpus.units.iter().flat_map(|unit| &unit.paths).collect();
    let mut files: Vec<_> = changed.iter().map(ToString::to_string).collect();
    for (number, file) in changed.iter().cycle().enumerate() {
        if files.len() >= FILES {
            break;
        }
        files.push(format!("/copy{}{file}", number / changed.len()));
    }
    let change = json!({ "added": files });
    server.call("PATCH", "/paths", &[], &change).expect(200);

    let mut globs = BTreeSet::new();
    let mut random = fastrand::Rng::with_seed(1);
    while globs.len() < GLOBS {
        let file = Path::new(random.choice(&files).unwrap());
        if let Some(folder) = file.parent().and_then(Path::file_name)
            && let Some(extension) = file.extension()
        {
            globs.insert(format!(
                "/**/{}/**/*.{}",
                folder.display(),
                extension.display()
            ));
        }
    }
    let mut rules = Vec::new();
    for (glob, note) in globs.iter().zip(corpus.notes.iter().rev()) {
        rules.push(json!({"kind": "rule", "title": glob, "body": note.body, "paths": [glob]}));
    }
    server
        .post("/import", json!({ "items": rules }))
        .expect(200);
}

/// Adds a note or a task, in turns. Either makes the kept analyses outdated.
fn write(server: &Server, corpus: &Corpus, number: usize) {
    if number.is_multiple_of(2) {
        server.add(&format!("Note {}", fastrand::u64(..)), "Written meanwhile.");
    } else {
        let unit = json!({"at": "2999-01-01", "paths": corpus.units[number].paths});
        let work = json!({"source": "agent", "units": [unit]});
        server.post("/work", work).expect(200);
    }
}

fn probe(server: &Server, corpus: &Corpus) -> Probes {
    let mut probes = Probes::default();
    let end = Instant::now() + DURATION;
    for request in corpus.requests.iter().cycle() {
        if Instant::now() > end {
            break;
        }
        let context = || server.post("/context", json!(request)).expect(200);
        probes.context.push(time_of(context));
        let health = || server.send("GET", "/healthz", &[], "").unwrap().expect(200);
        probes.health.push(time_of(health));
        thread::sleep(PROBE_PAUSE);
    }
    probes
}

/// Also returns how many answers the viewers got.
fn probe_while_busy(server: &Server, viewer: &Server, corpus: &Corpus) -> (Probes, usize) {
    let is_over = &AtomicBool::new(false);
    let browse = |first: usize| {
        let mut answers = 0;
        while !is_over.load(Ordering::Relaxed) {
            viewer.get(ANALYSES[(first + answers) % ANALYSES.len()]);
            answers += 1;
        }
        answers
    };

    thread::scope(|threads| {
        let viewers: Vec<_> = (0..VIEWERS)
            .map(|number| threads.spawn(move || browse(number)))
            .collect();
        threads.spawn(|| {
            let mut number = 0;
            while !is_over.load(Ordering::Relaxed) {
                write(server, corpus, number);
                number += 1;
                thread::sleep(WRITE_PAUSE);
            }
        });

        let probes = probe(server, corpus);
        is_over.store(true, Ordering::Relaxed);
        let answers = viewers.into_iter().map(|viewer| viewer.join().unwrap());
        (probes, answers.sum())
    })
}

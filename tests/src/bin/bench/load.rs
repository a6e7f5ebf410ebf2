//! A team's server under 64 clients that never pause, on each engine, at the planned size and at a
//! tenth of it.

use std::path::Path;
use std::time::{Duration, Instant};

use pathlore_tests::{Engine, Postgres, Server, Team, Value, json};

use crate::large::{Corpus, fill};
use crate::{peak_megabytes, timed};

const CLIENTS: usize = 64;
const DURATION: Duration = Duration::from_secs(20);
const WRITE_SHARE: f64 = 0.1;

/// One request.
struct Sample {
    time: Duration,
    is_write: bool,
    /// Whether it succeeded, and for a read, with every signal available.
    is_ok: bool,
}

pub(crate) fn run(data: &Path) {
    let corpus = Corpus::new(data);
    let postgres = Postgres::own();
    println!(
        "engine    items   requests/s  errors  context p50/p99 ms  \
         write p50/p99 ms  first answer  peak MB"
    );
    for (engine, share) in Engine::BOTH
        .into_iter()
        .flat_map(|engine| [(engine, 10), (engine, 1)])
    {
        let team = if engine == Engine::Sqlite {
            Team::empty(engine)
        } else {
            Team::at(postgres.database(""))
        };
        let (team, loader) = team.with_shop("");
        let notes: Vec<_> = corpus.notes.iter().step_by(share).cloned().collect();
        let units: Vec<_> = corpus.units.iter().step_by(share).cloned().collect();
        fill(&loader, &notes, &units);
        let items = loader.all("/items?limit=1000", "items");
        drop(loader);

        let tokens: Vec<_> = (0..CLIENTS)
            .map(|client| team.member(&format!("client{client}"), "editor"))
            .collect();
        let server = team.replica("");
        let (_, first) = timed(|| {
            server
                .with_token(&tokens[0])
                .post("/context", json!(corpus.requests[0]))
                .expect(200)
        });
        let (samples, taken) = timed(|| {
            std::thread::scope(|threads| {
                let start = |(number, token): (usize, &String)| {
                    let own = items
                        .iter()
                        .skip(number)
                        .step_by(CLIENTS)
                        .cloned()
                        .collect();
                    let server = server.with_token(token);
                    let corpus = &corpus;
                    threads.spawn(move || client(number, &server, corpus, own))
                };
                let clients: Vec<_> = tokens.iter().enumerate().map(start).collect();
                clients
                    .into_iter()
                    .flat_map(|client| client.join().unwrap())
                    .collect::<Vec<_>>()
            })
        });
        println!(
            "{:<9} {:<7} {:<11.0} {:<7} {:<19} {:<17} {:<13} {:.0}",
            format!("{engine:?}"),
            notes.len(),
            samples.len() as f64 / taken.as_secs_f64(),
            samples.iter().filter(|sample| !sample.is_ok).count(),
            percentiles(&samples, false),
            percentiles(&samples, true),
            format!("{first:.1?}"),
            peak_megabytes(server.process_id()),
        );
    }
}

/// Sends requests until the time is up. Its writes alternate between an edit of one of its `own`
/// items and a unit of work.
fn client(number: usize, server: &Server, corpus: &Corpus, mut own: Vec<Value>) -> Vec<Sample> {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let end = Instant::now() + DURATION;
    let mut samples = Vec::new();
    let mut edits_next = number.is_multiple_of(2);
    while Instant::now() < end {
        let is_write = random.f64() < WRITE_SHARE;
        let pick = random.usize(..own.len());
        let (method, route, body) = match (is_write, edits_next) {
            (false, _) => (
                "POST",
                "/context".into(),
                json!(random.choice(&corpus.requests)),
            ),
            (true, true) => {
                let body = json!({
                    "base_version": own[pick]["version"],
                    "body": random.choice(&corpus.notes).unwrap().body,
                });
                (
                    "PATCH",
                    format!("/items/{}", own[pick]["id"].as_str().unwrap()),
                    body,
                )
            }
            (true, false) => {
                let unit = json!({
                    "at": "2999-01-01",
                    "paths": random.choice(&corpus.units).unwrap().paths,
                });
                (
                    "POST",
                    "/work".into(),
                    json!({"source": "agent", "units": [unit]}),
                )
            }
        };
        let (answer, taken) = timed(|| server.try_call(method, &route, &[], &body.to_string()));
        let answer = answer.ok().filter(|answer| answer.status == 200);
        let is_ok = answer
            .as_ref()
            .is_some_and(|answer| is_write || answer.body["degraded"] == json!([]));
        samples.push(Sample {
            time: taken,
            is_write,
            is_ok,
        });
        if let Some(answer) = answer
            && method == "PATCH"
        {
            own[pick] = answer.body;
        }
        if is_write {
            edits_next = !edits_next;
        }
    }
    samples
}

fn percentiles(samples: &[Sample], of_writes: bool) -> String {
    let mut times: Vec<_> = samples
        .iter()
        .filter(|sample| sample.is_write == of_writes)
        .map(|sample| sample.time)
        .collect();
    times.sort();
    [50, 99]
        .map(|percent| times[times.len() * percent / 100].as_millis().to_string())
        .join(" / ")
}

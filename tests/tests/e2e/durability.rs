//! No edit is lost, whatever happens to the server.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};

use pathlore_tests::{Answer, Project, Server, Value, each, eventually, json, text};

const WRITERS: usize = 16;
const SAVES: usize = 2000;
const KILLS: usize = 6;

/// Sends the same request until a server answers it.
fn persist(server: &RwLock<Server>, method: &str, route: &str, key: &str, body: &str) -> Answer {
    eventually("a server", || {
        server.read().unwrap().try_call(method, route, &[("Idempotency-Key", key)], body).ok()
    })
}

#[test]
fn sixteen_writers_on_two_processes_lose_nothing_to_sigkill() {
    let project = Project::linked();
    let servers = [project.serve(), project.serve()];
    let routes =
        ["A", "B", "C"].map(|title| format!("/items/{}", text(&servers[0].add(title, "first")["id"])));
    let servers = servers.map(RwLock::new);
    let (acknowledged, refused, done) =
        (Mutex::new(BTreeSet::new()), Mutex::new(BTreeSet::new()), AtomicUsize::new(0));

    let write = |writer: usize| {
        for save in 0..SAVES / WRITERS {
            let (server, route, body) = (
                &servers[writer % 2],
                &routes[(writer + save) % 3],
                format!("save {save} of writer {writer}"),
            );
            let base = persist(server, "GET", route, "", "").expect(200);
            let answer = persist(
                server,
                "PATCH",
                route,
                &body,
                &json!({"base_version": base["version"], "body": body}).to_string(),
            );
            match answer.status {
                200 => acknowledged.lock().unwrap().insert(body),
                409 => refused.lock().unwrap().insert(body),
                _ => panic!("{answer:?}"),
            };
            done.fetch_add(1, Ordering::Relaxed);
        }
    };
    std::thread::scope(|threads| {
        (0..WRITERS).for_each(|writer| drop(threads.spawn(move || write(writer))));
        for kill in 1..=KILLS {
            eventually("progress", || {
                (done.load(Ordering::Relaxed) >= kill * SAVES / (KILLS + 2)).then_some(())
            });
            // By its id and without the lock, so that requests are in flight.
            let victim = servers[kill % 2].read().unwrap().process_id().to_string();
            assert!(project.command("sh").args(["-c", "kill -KILL $0", &victim]).status().unwrap().success());
            let restarted = project.serve();
            *servers[kill % 2].write().unwrap() = restarted;
        }
    });

    let server = servers[0].read().unwrap();
    let mut stored = Vec::new();
    for route in &routes {
        let revisions = Value::from(server.all(&format!("{route}/history?limit=500"), "revisions"));
        let numbers = each(&revisions, "number");
        assert_eq!(numbers, (1..=numbers.len()).rev().map(|number| number.to_string()).collect::<Vec<_>>());
        stored.extend(each(&revisions, "body").into_iter().filter(|body| body != "first"));
    }
    let mut waiting: Vec<_> = server
        .all("/conflicts?limit=500", "conflicts")
        .iter()
        .map(|conflict| text(&conflict["mine"]["body"]))
        .collect();
    stored.sort();
    waiting.sort();
    assert_eq!(stored, Vec::from_iter(acknowledged.into_inner().unwrap()));
    assert_eq!(waiting, Vec::from_iter(refused.into_inner().unwrap()));
    assert!(stored.len() + waiting.len() == SAVES && !stored.is_empty() && !waiting.is_empty());
}

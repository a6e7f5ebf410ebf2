//! The sync that follows a turn of three files, beside one that computes all path facts.

use std::path::Path;
use std::process;
use std::time::{SystemTime, UNIX_EPOCH};

use pathlore_core::cochange::CoChange;
use pathlore_core::path::Tree;
use pathlore_core::retrieval::PathFacts;
use pathlore_core::snapshot::StoredPathFacts;
use pathlore_core::time::Timestamp;
use pathlore_core::work::{Source, WorkUnit};
use pathlore_tests::Project;

use crate::cpu_seconds;
use crate::large::Corpus;

const TURNS: usize = 40;
const FULL_SYNCS: usize = 3;

pub(crate) fn run(data: &Path) {
    let corpus = Corpus::new(data);
    let small = measure(&corpus, 10);
    let large = measure(&corpus, 1);
    println!("at ten times the size, a turn costs {:.2}x", large / small);
}

/// Measures a workspace that has the planned size divided by `divisor`. Returns the CPU time of
/// the sync after a turn.
fn measure(corpus: &Corpus, divisor: usize) -> f64 {
    let notes = &corpus.notes[..corpus.notes.len() / divisor];
    let units = &corpus.units[..corpus.units.len() / divisor];
    let files = 300_000 / divisor;

    let project = Project::repository();
    let file = |number| format!("lib/{}/{}/{number}.c", number / 5000, number / 50);
    project.fast_import([WorkUnit {
        at: units[0].at,
        paths: (0..files).map(|n| file(n).parse().unwrap()).collect(),
        ..WorkUnit::default()
    }]);
    project.json("init --no-import");
    project.write_lines("items.jsonl", notes);
    project.write_lines("work.jsonl", units);
    project.json("import items.jsonl");
    project.json("log --from work.jsonl --source git");

    // Both sizes get the same turns: the last changes of three files in the first 10,000 units.
    let three_files = corpus.units[..10_000]
        .iter()
        .filter(|unit| unit.paths.len() == 3);
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    let turns: Vec<_> = three_files
        .rev()
        .take(TURNS)
        .map(|unit| WorkUnit {
            at: Timestamp::from_seconds(seconds.as_secs() as i64),
            ..unit.clone()
        })
        .collect();
    let turn = mean_cpu_seconds(&project, &turns);
    let updated = project.snapshot().path_facts;
    assert!(!updated.is_exact());

    // After a turn that deletes a file, everything is computed again.
    let deletions: Vec<_> = (0..FULL_SYNCS)
        .map(|number| WorkUnit {
            deleted: vec![file(number).parse().unwrap()],
            ..turns[0].clone()
        })
        .collect();
    let full = mean_cpu_seconds(&project, &deletions);
    assert!(project.snapshot().path_facts.is_exact());

    println!(
        "{} items, {} units, {files} files: a turn {:.0} ms of CPU, in full {:.0} ms: {:.3}x",
        notes.len(),
        units.len(),
        turn * 1e3,
        full * 1e3,
        turn / full
    );
    print_agreement(&updated, units, &turns);
    turn
}

/// Compares the best partner of each file in `turns` with the one that a full sync finds.
fn print_agreement(updated: &StoredPathFacts, commits: &[WorkUnit], turns: &[WorkUnit]) {
    let mut index = CoChange::default();
    for commit in commits {
        index.record(Source::Git, commit);
    }
    for turn in turns {
        index.record(Source::Agent, turn);
    }
    let exact = StoredPathFacts::new(Some(&index), &Tree::default());

    let files: Tree = turns.iter().flat_map(|turn| turn.paths.clone()).collect();
    let mut compared = 0;
    let mut same = 0;
    let mut score_gap = 0.0;
    for file in files.files() {
        let Some(best) = exact.partners(file).into_iter().next() else {
            continue;
        };
        let partners = updated.partners(file);
        compared += 1;
        if partners
            .first()
            .is_some_and(|first| first.path == best.path)
        {
            same += 1;
        }
        let own = partners.iter().find(|partner| partner.path == best.path);
        score_gap += (own.map_or(0.0, |partner| partner.score) - best.score).abs();
    }
    println!(
        "  after {TURNS} turns, {same} of their {compared} files have the best partner of a full \
         sync, whose score is off by {:.3} on average",
        score_gap / f64::from(compared)
    );
}

fn mean_cpu_seconds(project: &Project, turns: &[WorkUnit]) -> f64 {
    let before = cpu_seconds(process::id()).children;
    for turn in turns {
        project.leave_turn(turn);
        project.run("sync --for-hooks").succeeded();
    }
    (cpu_seconds(process::id()).children - before) / turns.len() as f64
}

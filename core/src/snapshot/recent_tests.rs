use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::{RecentWork, Snapshot, StoredPathFacts};
use crate::cochange::{CoChange, StoredHistory, WorkFilter};
use crate::fixtures::{day, history, path, paths, seeded, unit};
use crate::path::Tree;
use crate::retrieval::PathFacts;
use crate::work::{Source, WorkUnit};

const TODAY: i64 = 100;

/// A workspace whose path facts are updated after each unit, and never computed again.
struct Workspace {
    index: CoChange,
    tree: Tree,
    history: StoredHistory,
    facts: StoredPathFacts,
    recent: Vec<(Source, WorkUnit)>,
}

impl Workspace {
    /// It is large enough for three tasks to be taken in.
    fn new(index: CoChange) -> Self {
        let tree = (0..1500).map(|n| path(&format!("lib/{n}.c"))).collect();
        Self {
            history: StoredHistory::new(&index, "label"),
            facts: StoredPathFacts::new(Some(&index), &tree),
            index,
            tree,
            recent: Vec::new(),
        }
    }

    /// Returns whether the facts could be updated.
    fn record(&mut self, source: Source, unit: WorkUnit) -> bool {
        self.index.record(source, &unit);
        self.recent.push((source, unit));
        let work = RecentWork {
            history: &self.history,
            units: self.recent.clone(),
            reflected: self.recent.len() - 1,
        };
        let Some(path_facts) = self.facts.updated(work, day(TODAY + 5)) else {
            return false;
        };

        let snapshot = Snapshot {
            path_facts,
            ..Snapshot::default()
        };
        let reopened = Snapshot::read(&snapshot.to_bytes(), |_| None).unwrap();
        self.facts = reopened.checked().unwrap().path_facts;
        true
    }

    fn log(&mut self, files: &str) -> bool {
        self.record(Source::Agent, unit(TODAY, files))
    }

    fn exact(&self) -> StoredPathFacts {
        StoredPathFacts::new(Some(&self.index), &self.tree)
    }
}

#[test]
fn a_pair_that_a_task_establishes_is_known_at_once() {
    let mut workspace = Workspace::new(history("a.ts b.ts gone.ts; 3x b.ts c.ts; -gone.ts"));
    assert_eq!(workspace.facts.partners(&path("a.ts")), []);

    assert!(workspace.log("a.ts b.ts"));
    assert!(workspace.log("x.ts y.ts"));
    let partners = workspace.facts.partners(&path("a.ts"));
    assert_eq!(partners.len(), 1);
    assert_eq!((&partners[0].path, partners[0].shared), (&path("b.ts"), 2));

    // A file that no task touched keeps the partners that it had.
    assert_eq!(workspace.facts.partners(&path("c.ts"))[0].shared, 3);
    assert!(!workspace.facts.is_exact());
}

#[test]
fn a_change_is_judged_as_the_index_judges_it() {
    let script = "a b c; a d; b e;".repeat(12) + "8x x y; 7x p q; log x";
    let mut workspace = Workspace::new(history(&script));
    let view = workspace.index.view(WorkFilter::default());
    for (changed, lacks) in [("a b", true), ("a d", false), ("x a lib/1.c", true)] {
        let changed = paths(changed);
        let forgotten = workspace.facts.forgotten(&changed);
        assert_eq!(forgotten, view.forgotten(&changed));
        assert_eq!(!forgotten.is_empty(), lacks, "{changed:?}");
    }

    assert!(workspace.log("p q"));
    assert!(workspace.log("p"));
    let forgotten = workspace.facts.forgotten(&paths("p"));
    assert_eq!(forgotten[0].path, path("q"));
    assert_eq!((forgotten[0].shared, forgotten[0].changes), (8, 8));
}

#[test]
fn new_files_and_summaries_are_known_at_once() {
    let mut index = history("old/cart.ts");
    let with_summary = |at, files, summary: &str| WorkUnit {
        summary: Some(summary.into()),
        ..unit(at, files)
    };
    index.record(Source::Agent, &with_summary(2, "old/cart.ts", "Earlier"));
    let mut workspace = Workspace::new(index);

    let task = with_summary(TODAY, "new/cart.ts old/cart.ts", "Later");
    assert!(workspace.record(Source::Agent, task));
    let facts = &workspace.facts;
    assert_eq!(facts.named("cart.ts"), paths("new/cart.ts old/cart.ts"));
    assert_eq!(facts.named("new"), paths("new"));
    assert_eq!(facts.paths().len(), workspace.exact().paths().len());
    assert_eq!(facts.episodes(), workspace.exact().episodes());
    assert_eq!(facts.episodes().len(), 2);
}

#[test]
fn anything_but_a_few_plain_tasks_calls_for_computing_all_facts() {
    let workspace = || Workspace::new(history("3x a.ts b.ts"));
    assert!(!workspace().log("a.ts>c.ts"));
    assert!(!workspace().log("a.ts -b.ts"));
    assert!(!workspace().record(Source::Git, unit(TODAY, "a.ts")));
    assert!(!workspace().record(Source::Agent, unit(TODAY + 50, "a.ts")));

    let mut next_week = workspace();
    assert!(next_week.log("a.ts"));
    assert!(!next_week.record(Source::Agent, unit(TODAY + 2, "a.ts")));

    let mut busy = workspace();
    assert_eq!(
        [(); 4].map(|()| busy.log("a.ts")),
        [true, true, true, false]
    );
}

#[test]
fn a_damaged_history_is_not_used() {
    let mut workspace = Workspace::new(history("3x a.ts b.ts"));
    let mut bytes = workspace.history.bytes().to_vec();
    bytes[40] ^= 1;
    workspace.history = StoredHistory::open(bytes).unwrap();
    assert!(!workspace.log("a.ts"));
}

fn any_files() -> impl Strategy<Value = String> {
    let name = |number: usize| format!("{}/file{number}.ts ", ["pay", "web", "db"][number % 3]);
    btree_set(0..30_usize, 1..5).prop_map(move |numbers| numbers.into_iter().map(name).collect())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_latest_tasks_files_get_the_partners_that_the_whole_index_gives(
        commits in vec(any_files(), 0..400),
        tasks in vec(any_files(), 1..=3),
    ) {
        let mut index = CoChange::default();
        for (number, files) in commits.iter().enumerate() {
            index.record(Source::Git, &unit(TODAY - 400 + number as i64, files));
        }
        let mut workspace = Workspace::new(index);
        for files in &tasks {
            prop_assert!(workspace.log(files));
        }

        let exact = workspace.exact();
        for file in paths(tasks.last().unwrap()) {
            let updated = workspace.facts.partners(&file);
            let expected = exact.partners(&file);
            prop_assert_eq!(updated.len(), expected.len());
            for (updated, expected) in updated.iter().zip(&expected) {
                prop_assert_eq!(&updated.path, &expected.path);
                prop_assert_eq!(updated.shared, expected.shared);
                prop_assert_eq!(updated.changes, expected.changes);
                prop_assert_eq!(updated.recent, expected.recent);
                prop_assert!((updated.score - expected.score).abs() <= 0.002);
            }
        }
    }
}

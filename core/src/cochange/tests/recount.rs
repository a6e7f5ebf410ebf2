//! Compares every figure of a picture with a plain recount, over random histories.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{NoItems, evidence};
use crate::cochange::trend::Activity;
use crate::cochange::{CoChange, GraphQuery, Trend, WorkFilter};
use crate::fixtures::{day, path, paths, seeded, unit};
use crate::time::Timestamp;
use crate::work::Source;

const FOLDERS: usize = 4;

#[derive(Clone, Debug)]
enum Step {
    /// Edits some files. If `logged`, a task comes just before the commit.
    Edit {
        files: Vec<usize>,
        logged: bool,
    },
    Create {
        folder: usize,
    },
    Delete {
        file: usize,
    },
    MoveFile {
        file: usize,
        folder: usize,
    },
    MoveFolder {
        folder: usize,
    },
    Pause,
}

fn step() -> impl Strategy<Value = Step> {
    let file = || 0..100_usize;
    prop_oneof![
        12 => (prop::collection::vec(file(), 1..5), any::<bool>())
            .prop_map(|(files, logged)| Step::Edit { files, logged }),
        3 => (0..FOLDERS).prop_map(|folder| Step::Create { folder }),
        1 => file().prop_map(|file| Step::Delete { file }),
        2 => (file(), 0..FOLDERS).prop_map(|(file, folder)| Step::MoveFile { file, folder }),
        1 => (0..FOLDERS).prop_map(|folder| Step::MoveFolder { folder }),
        1 => Just(Step::Pause),
    ]
}

/// One piece of work, however often it was recorded.
struct Work {
    at: Timestamp,
    logged: bool,
    folders: Vec<usize>,
}

/// A repository that knows the truth about itself.
#[derive(Default)]
struct Repository {
    index: CoChange,
    today: i64,
    commits: u32,
    /// Each folder's names, with the day on which it got them.
    names: [Vec<(i64, String)>; FOLDERS],
    /// Each file's folder, by its number. The first file of each folder stays there.
    files: BTreeMap<i64, usize>,
    work: Vec<Work>,
}

impl Repository {
    fn after(steps: &[Step]) -> Self {
        let mut repository = Self::default();
        for folder in 0..FOLDERS {
            repository.names[folder].push((0, format!("f{folder}")));
            repository.take(&Step::Create { folder });
        }
        for step in steps {
            repository.take(step);
        }
        repository
    }

    fn name_at(&self, folder: usize, today: i64) -> &str {
        let names = &self.names[folder];
        &names.iter().rfind(|(since, _)| *since <= today).unwrap().1
    }

    fn path_of(&self, file: i64) -> String {
        format!("{}/{file}", self.name_at(self.files[&file], self.today))
    }

    fn pick(&self, choice: usize) -> i64 {
        *self.files.keys().nth(choice % self.files.len()).unwrap()
    }

    fn commit(&mut self, words: &str) {
        self.commits += 1;
        self.index.record(Source::Git, &unit(self.today, words));
    }

    fn edit(&mut self, files: &[i64], logged: bool) {
        let words: Vec<_> = files.iter().map(|&file| self.path_of(file)).collect();
        if logged {
            self.index
                .record(Source::Agent, &unit(self.today, &words.join(" ")));
        }
        self.commit(&words.join(" "));
        self.work.push(Work {
            at: day(self.today),
            logged,
            folders: files.iter().map(|file| self.files[file]).collect(),
        });
    }

    fn take(&mut self, step: &Step) {
        self.today += 1;
        let is_movable = |file: i64| file > FOLDERS as i64;
        match *step {
            Step::Edit { ref files, logged } => {
                let files: Vec<_> = files.iter().map(|&choice| self.pick(choice)).collect();
                self.edit(&files, logged);
            }
            Step::Create { folder } => {
                self.files.insert(self.today, folder);
                self.edit(&[self.today], false);
            }
            Step::Delete { file } if is_movable(self.pick(file)) => {
                let file = self.pick(file);
                self.commit(&format!("-{}", self.path_of(file)));
                self.files.remove(&file);
            }
            Step::MoveFile { file, folder } if is_movable(self.pick(file)) => {
                let file = self.pick(file);
                let old = self.path_of(file);
                if self.files.insert(file, folder) != Some(folder) {
                    self.commit(&format!("{old}>{}", self.path_of(file)));
                }
            }
            Step::MoveFolder { folder } => {
                let name = format!("f{folder}-{}", self.today);
                let mut words = String::new();
                for (&file, _) in self.files.iter().filter(|(_, own)| **own == folder) {
                    words += &format!("{}>{name}/{file} ", self.path_of(file));
                }
                self.names[folder].push((self.today, name));
                self.commit(&words);
            }
            Step::Pause => self.today += 100,
            Step::Delete { .. } | Step::MoveFile { .. } => {}
        }
    }

    /// Counts the work that passes `filter` and touched all of `folders`.
    fn recount(&self, filter: WorkFilter, folders: &[usize]) -> Activity {
        let now = filter.at.unwrap();
        let mut activity = Activity::default();
        for work in &self.work {
            let is_counted = work.at <= now
                && (work.logged || filter.source != Some(Source::Agent))
                && folders.iter().all(|folder| work.folders.contains(folder));
            if is_counted {
                let age = now.days_since(work.at);
                activity.changes += 1;
                activity.recent += u32::from(age <= 180.0);
                activity.earlier += u32::from(age > 180.0 && age <= 540.0);
            }
        }
        activity
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_count_total_and_trend_equals_a_plain_recount(
        steps in prop::collection::vec(step(), 10..90),
        days_back in prop_oneof![Just(0_i64), 0..300_i64],
        source in prop_oneof![Just(None), Just(Some(Source::Git)), Just(Some(Source::Agent))],
    ) {
        let repository = Repository::after(&steps);
        let logged = repository.work.iter().filter(|work| work.logged).count();
        let totals = repository.index.totals();
        prop_assert_eq!((totals.commits, totals.tasks), (repository.commits, logged as u32));

        let today = (repository.today - days_back).max(FOLDERS as i64);
        let query = GraphQuery {
            open: paths("/"),
            at: Some(day(today)),
            source,
            complete: true,
            ..GraphQuery::default()
        };
        let filter = query.filter();
        let view = repository.index.view(filter);
        let graph = view.graph(&query, &NoItems);
        let name = |folder| repository.name_at(folder, today);

        let mut workspace = Activity::default();
        for folder in 0..FOLDERS {
            workspace.add(repository.recount(filter, &[folder]));
        }
        let mut checked = (0, 0);
        for a in 0..FOLDERS {
            let own = repository.recount(filter, &[a]);
            if let Some(node) = graph.nodes.iter().find(|node| node.path == path(name(a))) {
                checked.0 += 1;
                prop_assert_eq!((node.changes, node.recent_changes), (own.changes, own.recent));
                prop_assert_eq!(node.trend, Trend::of(own, workspace, view.has_a_past()));
            }

            for b in a + 1..FOLDERS {
                let other = repository.recount(filter, &[b]);
                let shared = repository.recount(filter, &[a, b]);
                let evidence = evidence(&repository.index, filter, name(a), name(b));
                prop_assert_eq!((evidence.a.shared, evidence.a.changes), (shared.changes, own.changes));
                prop_assert_eq!((evidence.b.shared, evidence.b.changes), (shared.changes, other.changes));
                for period in &evidence.periods {
                    let total_by = |until: i64, folders: &[usize]| {
                        let at = Some(Timestamp::from_seconds(until));
                        repository.recount(WorkFilter { at, source }, folders).changes
                    };
                    let until = period.until.seconds();
                    let within = |folders| total_by(until, folders) - total_by(until - 91 * 86_400, folders);
                    let (only_a, only_b, both) = ([a], [b], [a, b]);
                    prop_assert_eq!(period.shared, within(&both));
                    prop_assert_eq!(period.changes, within(&only_a) + within(&only_b) - within(&both));
                }

                let ends = (path(name(a)), path(name(b)));
                let link = graph.links.iter().find(|link| (&link.a, &link.b) == (&ends.0, &ends.1));
                let Some(link) = link else {
                    // Only a pair that is not established may be missing.
                    prop_assert!(shared.recent < 2 || source.is_none());
                    continue;
                };
                checked.1 += 1;
                prop_assert_eq!((link.shared, link.recent_shared), (shared.changes, shared.recent));
                prop_assert_eq!((link.a_changes, link.b_changes), (own.changes, other.changes));
                let mut both_ends = own;
                both_ends.add(other);
                prop_assert_eq!(link.trend, Trend::of(shared, both_ends, view.has_a_past()));
            }
        }
        prop_assert_eq!(checked, (graph.nodes.len(), graph.links.len()));
    }
}

//! Tries a rule that "changing A requires changing B" on the latest changes to A.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::timeline::DAYS_TO_COMMIT;
use super::{FileId, Unit, UnitId, View};
use crate::bodies::bodies;
use crate::path::{Scope, WorkspacePath};
use crate::time::Timestamp;
use crate::work::Source;

/// A rule is tried on this many of the latest changes.
const MAX_CHANGES: usize = 50;

bodies! {
    /// How a rule with `requires` would have fared.
    #[derive(Default)]
    pub struct RuleBacktest {
        /// How many of the latest changes to the rule's paths were tried, up to 50.
        pub changes: usize,
        /// How many of them also changed something that it requires.
        pub held: usize,
        /// One for each change, newest first.
        pub outcomes: Vec<RuleOutcome>,
        /// The changes in which it did not hold, newest first.
        pub exceptions: Vec<RuleException>,
    }

    pub struct RuleOutcome {
        pub at: Timestamp,
        pub held: bool,
    }

    /// A commit or task that changed a rule's paths, and nothing that it requires.
    pub struct RuleException {
        pub source: Source,
        pub id: Option<String>,
        pub at: Timestamp,
        pub summary: Option<String>,
        /// The files that it changed in the rule's paths, by their names at the time.
        pub changed: Vec<WorkspacePath>,
        /// The other files that it changed.
        pub others: Vec<WorkspacePath>,
    }
}

/// One file's part in one unit.
type Touch = (UnitId, FileId);

impl<'a> View<'a> {
    /// Tries the rule that a change to `paths` must include one of `requires`.
    pub fn backtest_rule(self, paths: &[Scope], requires: &[Scope]) -> RuleBacktest {
        // Changes to ignored paths are not recorded, so the rule would seem never to have held.
        let marks = &self.index.files.marks;
        if requires.iter().any(|scope| marks.ignores(scope.spelling())) {
            return RuleBacktest::default();
        }

        let required = self.touches_in_any(requires);
        let mut binding = self.touches_in_any(paths);
        // A required file may lie within the paths. Changing it alone proves nothing.
        binding.retain(|touch| !required.contains(touch));

        let mut backtest = RuleBacktest::default();
        for unit in self.latest_finished_changes(&binding) {
            let is_required = |&file: &FileId| required.contains(&(unit.id, file));
            let held = unit.files.iter().any(is_required);
            backtest.changes += 1;
            backtest.outcomes.push(RuleOutcome { at: unit.at, held });
            if held {
                backtest.held += 1;
            } else {
                backtest.exceptions.push(self.exception(unit, &binding));
            }
        }
        backtest
    }

    /// The latest units among `touches`, newest first. A task that has been committed is left out,
    /// since its commit has the whole change and the task may have only a part.
    fn latest_finished_changes(self, touches: &HashSet<Touch>) -> Vec<Unit<'a>> {
        let mut units: Vec<_> = touches.iter().map(|&(id, _)| self.unit(id)).collect();
        units.retain(|unit| {
            self.filter
                .source
                .is_none_or(|source| source == unit.source)
        });
        units.sort_unstable_by_key(|unit| unit.sort_key());
        units.dedup_by_key(|unit| unit.id);

        let mut finished = Vec::new();
        let mut next_commits: HashMap<FileId, Timestamp> = HashMap::default();
        for unit in units.into_iter().rev() {
            if unit.source == Source::Git {
                next_commits.extend(unit.files.iter().map(|&file| (file, unit.at)));
            } else {
                let mut commits = unit.files.iter().filter_map(|file| next_commits.get(file));
                if commits.any(|at| at.days_since(unit.at) <= DAYS_TO_COMMIT) {
                    continue;
                }
            }
            finished.push(unit);
            if finished.len() == MAX_CHANGES {
                break;
            }
        }
        finished
    }

    fn touches_in_any(self, scopes: &[Scope]) -> HashSet<Touch> {
        let touches = scopes.iter().flat_map(|scope| self.touches_in(scope));
        touches.collect()
    }

    /// What happened in `scope`: to the files that were in it at the time, even if they are gone
    /// now, and to a file or folder before it got its present name.
    fn touches_in(self, scope: &Scope) -> Vec<Touch> {
        let files = &self.index.files;
        let mut candidates: Vec<_> = if scope.anchor().is_root() {
            files.ids().collect()
        } else {
            files.once_through(scope.anchor().name()).to_vec()
        };
        // A file that was deleted before its folder moved has never had the folder's present name.
        for id in self.unit_set(&self.subject(scope.anchor())).members() {
            candidates.extend(self.unit(id).files);
        }
        candidates.sort_unstable();
        candidates.dedup();

        let mut inside = Vec::new();
        for file in candidates {
            let is_the_scope = self.path_of(file) == Some(scope.spelling());
            for &id in self.touches(file) {
                if is_the_scope || self.was_in(scope, id, file) {
                    inside.push((id, file));
                }
            }
        }
        inside
    }

    /// Whether `scope` covers the path that `file` had in a unit, or would once the later moves of
    /// its folder are applied.
    fn was_in(self, scope: &Scope, id: UnitId, file: FileId) -> bool {
        let Some(path) = self.name_in(self.unit(id), file) else {
            return false;
        };
        if scope.covers(path) {
            return true;
        }
        let mut touches = self.index.units.touches(id);
        touches
            .find(|touch| touch.file == file)
            .is_some_and(|touch| {
                let folder = self.index.folders.path_of(touch.location, self.filter.at);
                folder
                    .join(path.name())
                    .is_ok_and(|moved| scope.covers(&moved))
            })
    }

    /// The path that `file` had in `unit`.
    fn name_in(self, unit: Unit, file: FileId) -> Option<&'a WorkspacePath> {
        let file = &self.index.files[file];
        // Another unit may have deleted it within the same second.
        let just_before = Timestamp::from_seconds(unit.at.seconds() - 1);
        file.path_at(Some(unit.at))
            .or_else(|| file.path_at(Some(just_before)))
    }

    fn exception(self, unit: Unit, binding: &HashSet<Touch>) -> RuleException {
        let mut changed = Vec::new();
        let mut others = Vec::new();
        for &file in unit.files {
            let path = self.name_in(unit, file).cloned();
            if binding.contains(&(unit.id, file)) {
                changed.extend(path);
            } else {
                others.extend(path);
            }
        }
        changed.sort_unstable();
        others.sort_unstable();

        let label = self.index.units.label(unit.id);
        RuleException {
            source: unit.source,
            id: label.id.as_deref().map(str::to_owned),
            at: unit.at,
            summary: label.summary.as_deref().map(str::to_owned),
            changed,
            others,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cochange::WorkFilter;
    use crate::fixtures::{day, history, paths, requiring};

    fn backtest(scopes: &str, requires: &str, script: &str) -> RuleBacktest {
        let rule = requiring("T", scopes, requires).content;
        let index = history(script);
        let view = index.view(WorkFilter::default());
        view.backtest_rule(&rule.paths, &rule.requires)
    }

    /// `expected` has `+` for each change that held and `-` for each other, oldest first.
    #[track_caller]
    fn check(scopes: &str, requires: &str, script: &str, expected: &str) {
        let backtest = backtest(scopes, requires, script);
        let outcomes = backtest.outcomes.iter().rev();
        let signs: String = outcomes
            .map(|one| if one.held { '+' } else { '-' })
            .collect();
        assert_eq!(signs, expected);
        assert_eq!(backtest.changes, expected.len());
        assert_eq!(backtest.held, expected.matches('+').count());
        assert_eq!(backtest.exceptions.len(), expected.matches('-').count());
    }

    #[test]
    fn each_change_to_the_paths_holds_or_is_an_exception() {
        check("a", "b", "2x a b; b; a c; a b", "++-+");
        check(
            "src",
            "b c",
            "src/x src/y b; src/x c; src/y; other/src/z",
            "++-",
        );
        check("**/*.sql", "docs", "db/a.sql docs/a; b.sql; a.ts", "+-");
        check("nowhere", "b", "a b", "");
        check("a", "b", "10x a; 50x a b", &"+".repeat(50));
    }

    #[test]
    fn a_required_file_within_the_paths_does_not_vouch_for_itself() {
        check("/", "NEWS", "NEWS; a NEWS; NEWS; a", "+-");
    }

    #[test]
    fn files_that_are_gone_count_where_they_were() {
        let script =
            "src/a notes/1.md; src/old notes/2.md; -notes/1.md -notes/2.md -src/old; src/a";
        check("src", "notes/*.md", script, "++-");
    }

    #[test]
    fn history_follows_a_renamed_file_and_a_moved_folder_but_no_newcomer() {
        check("new", "y", "old x; old; old>new x>y; new y", "+-+");
        check("lib", "b", "src/a b; src/a; src/a>lib/a; lib/a b", "+-+");
        check("lib", "b", "src/a b; src/a>lib/a", "+");
        check("lib", "b", "src/old; src/a b; -src/old; src/a>lib/a", "-+");
        check(
            "lib",
            "b",
            "src/z; lib/a b; src/z; src/z>lib/z; lib/z b",
            "++",
        );
    }

    #[test]
    fn a_commit_stands_for_the_tasks_that_led_to_it() {
        check("a", "b", "log a; log a; log b; a b", "+");
        check("a", "b", "a b; log a; log a b", "+-+");
        check("a", "b", "log a; +30; a b", "-+");
    }

    #[test]
    fn an_exception_names_its_files_as_they_were() {
        let backtest = backtest("new", "b", "old b; z old c; old>new");
        let [exception] = &backtest.exceptions[..] else {
            panic!("{backtest:?}");
        };
        assert_eq!(exception.at, day(2));
        assert_eq!(exception.changed, paths("old"));
        assert_eq!(exception.others, paths("c z"));
    }
}

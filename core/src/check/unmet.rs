//! Finds the items whose `requires` a change does not meet.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::index::Knowledge;
use crate::item::{ItemId, any_of};
use crate::path::{Scope, WorkspacePath};
use crate::retrieval::PathFacts;
use crate::t;

bodies! {
    /// An item whose paths have changed, while nothing that it requires has.
    pub struct Unmet {
        pub id: ItemId,
        pub title: String,
        /// A change to any one of these would meet it.
        pub requires: Vec<Scope>,
        /// Whether it is a strict rule.
        pub strict: bool,
        /// The first changed path that the item applies to.
        pub changed: WorkspacePath,
    }
}

impl Unmet {
    /// Says in a sentence what has changed, and what the item wants changed with it.
    pub fn in_words(&self) -> String {
        t!(
            "unmet",
            changed = self.changed.relative(),
            title = self.title,
            requires = any_of(&self.requires, "")
        )
    }
}

/// The items whose `requires` a change to the `changed` files leaves unmet: strict rules first, and
/// then the latest saved. Give a renamed file under both of its names, and deleted files too.
///
/// Only the items that have `requires` are read, so this costs nothing in a workspace without any.
pub fn unmet(
    knowledge: &Knowledge,
    path_facts: &dyn PathFacts,
    changed: &[WorkspacePath],
) -> Vec<Unmet> {
    let mut items: Vec<_> = knowledge.requiring().collect();
    if items.is_empty() {
        return Vec::new();
    }
    items.sort_unstable_by(|a, b| a.by_age(*b));

    // Until a rename reaches the default branch, items know the file by its earlier name.
    let mut names = Vec::new();
    for path in changed {
        names.push((path.clone(), path));
        for alias in path_facts.aliases(path) {
            names.push((alias, path));
        }
    }

    let mut unmet = Vec::new();
    for indexed in items {
        let paths: Vec<Scope> = indexed
            .scopes()
            .filter_map(|raw| raw.parse().ok())
            .collect();
        let is_covered = |name| paths.iter().any(|scope| scope.covers(name));
        let Some(&(_, path)) = names.iter().find(|(name, _)| is_covered(name)) else {
            continue;
        };
        let Some(item) = indexed.to_item() else {
            continue;
        };

        // An agent can log any rename, so an earlier name never meets a strict rule.
        let is_strict = item.content.is_strict_rule();
        let mut trusted = names
            .iter()
            .filter(|(name, path)| !is_strict || name == *path);
        let requires = &item.content.requires;
        if !trusted.any(|(name, _)| requires.iter().any(|scope| scope.covers(name))) {
            unmet.push(Unmet {
                strict: is_strict,
                id: item.id,
                title: item.content.title,
                requires: item.content.requires,
                changed: path.clone(),
            });
        }
    }
    unmet.sort_by_key(|unmet| !unmet.strict);
    unmet
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{history, item, paths, requiring};
    use crate::item::{Enforcement, Item, Kind};
    use crate::path::Tree;
    use crate::snapshot::{Snapshot, StoredPathFacts};

    /// Asks a snapshot that has been written and read, as a hook's has.
    #[track_caller]
    fn check(items: &[Item], changed: &str, expected: &[&str]) {
        let renames = history("old.ts schema.sql; log old.ts>new.ts; log schema.sql>db.sql");
        let mut snapshot = Snapshot {
            path_facts: StoredPathFacts::new(Some(&renames), &Tree::default()),
            ..Snapshot::default()
        };
        for item in items {
            snapshot.knowledge.put([item.clone()]);
        }
        let snapshot = Snapshot::read(&snapshot.to_bytes(), |_| None).unwrap();

        let found = unmet(&snapshot.knowledge, &snapshot.path_facts, &paths(changed));
        let found: Vec<_> = found
            .iter()
            .map(|unmet| format!("{} {}", unmet.title, unmet.changed))
            .collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn any_one_required_scope_meets_an_item() {
        let items = [
            item(Kind::Rule, "Plain", "", "/"),
            requiring("Docs", "api **/*.proto", "docs CHANGELOG.md"),
        ];
        check(&items, "", &[]);
        check(&items, "web/a.ts docs/a.md", &[]);
        check(&items, "web/a.ts api/a.ts", &["Docs /api/a.ts"]);
        check(&items, "x/a.proto docs2/a.md", &["Docs /x/a.proto"]);
        check(&items, "api/a.ts docs/a.md", &[]);
        check(&items, "api/a.ts CHANGELOG.md", &[]);
    }

    #[test]
    fn strict_rules_come_first_and_only_current_items_count() {
        let advisory = requiring("A", "a", "x");
        let mut strict = requiring("B", "a", "y");
        strict.content.enforcement = Enforcement::Strict;
        check(&[advisory.clone(), strict], "a", &["B /a", "A /a"]);

        let mut successor = item(Kind::Rule, "C", "", "a");
        successor.content.supersedes = vec![advisory.id.clone()];
        check(&[advisory.clone(), successor], "a", &[]);

        let mut deleted = advisory.clone();
        deleted.content.deleted = true;
        check(&[advisory, deleted], "a", &[]);
    }

    #[test]
    fn a_file_that_an_agent_renamed_counts_under_its_earlier_name() {
        let items = [requiring("Schema", "old.ts", "schema.sql")];
        check(&items, "new.ts", &["Schema /new.ts"]);
        check(&items, "new.ts db.sql", &[]);
    }

    #[test]
    fn a_logged_rename_does_not_meet_a_strict_rule() {
        let mut rule = requiring("Schema", "src", "schema.sql");
        check(std::slice::from_ref(&rule), "src/a.ts db.sql", &[]);
        rule.content.enforcement = Enforcement::Strict;
        check(&[rule], "src/a.ts db.sql", &["Schema /src/a.ts"]);
    }
}

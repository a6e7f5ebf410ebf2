//! Tells general scopes from specific ones.
//!
//! An item on one file says something about that file. One of thirty rules on a whole package does
//! not, so it gets only the room that the specific items leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Depth, PathFacts, START_BUDGET, entry};
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Activation, Kind};
use crate::path::{Scope, WorkspacePath};

/// A folder with this many files is large in any workspace.
pub(super) const LARGE_FOLDER_FILES: usize = 100;

/// A folder with a quarter of the workspace's files is large too, if it has at least this many.
const MIN_LARGE_FOLDER_FILES: usize = 10;

/// This many rules on one folder make its scope general, however small the folder is.
const RULE_BOOK_RULES: usize = 4;

/// A scope whose general rules are too long for a hook to send in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Outgrown {
    pub scope: Scope,
    pub rules: usize,
    /// How many of them came from rule files, which some clients load themselves.
    pub imported: usize,
    /// The length of the rules, as an agent would read them.
    pub characters: usize,
    /// The most characters that a hook can spend on the rules, at the start of a conversation or
    /// when the agent enters their folder.
    pub budget: usize,
}

/// Whether `folder` is the workspace or a large part of it.
pub(crate) fn is_large(folder: &str, path_facts: &dyn PathFacts) -> bool {
    if folder == "/" {
        return true;
    }
    let Ok(folder) = folder.parse() else {
        return false;
    };
    let files = path_facts.files_in(&folder);
    if files < MIN_LARGE_FOLDER_FILES {
        return false;
    }
    files >= LARGE_FOLDER_FILES || 4 * files >= path_facts.files_in(&WorkspacePath::root())
}

/// Whether the items on a folder or glob are general. `anchor` is the folder, or the one that the
/// glob starts from, and `rules` are the automatic rules on it.
pub(super) fn is_general<'a>(
    anchor: &str,
    rules: impl Iterator<Item = IndexedItem<'a>>,
    path_facts: &dyn PathFacts,
) -> bool {
    if anchor == "/" {
        return true;
    }
    let has_rule_book = rules.take(RULE_BOOK_RULES).count() == RULE_BOOK_RULES;
    has_rule_book || is_large(anchor, path_facts)
}

/// Whether an item is pinned on `file`, or on a folder or glob over it that is not general.
pub(crate) fn has_specific_items(
    file: &WorkspacePath,
    knowledge: &Knowledge,
    path_facts: &dyn PathFacts,
) -> bool {
    for pin in knowledge.pins_covering(file) {
        let rules = pin.items().filter(|&item| is_automatic_rule(item));
        let is_specific =
            pin.spelling == file.as_str() || !is_general(pin.anchor, rules, path_facts);
        if is_specific && pin.items().next().is_some() {
            return true;
        }
    }
    false
}

/// Whether `item` is a rule that is sent just for being in scope.
pub(super) fn is_automatic_rule(item: IndexedItem) -> bool {
    item.kind() == Kind::Rule && item.traits().activation() == Activation::Auto
}

/// Finds each general scope whose rules are longer than a hook's budget, the longest first.
pub fn outgrown(knowledge: &Knowledge, path_facts: &dyn PathFacts) -> Vec<Outgrown> {
    let mut rules_by_scope: BTreeMap<&str, Vec<IndexedItem>> = BTreeMap::new();
    for item in knowledge.items() {
        if is_automatic_rule(item) && knowledge.successor(item).is_none() {
            for scope in item.scopes() {
                rules_by_scope.entry(scope).or_default().push(item);
            }
        }
    }

    let mut found = Vec::new();
    for (scope, rules) in rules_by_scope {
        let Ok(scope) = scope.parse::<Scope>() else {
            continue;
        };
        let anchor = scope.anchor();
        let is_file = !scope.is_glob() && !anchor.is_root() && path_facts.files_in(anchor) == 0;
        if is_file || !is_general(anchor.as_str(), rules.iter().copied(), path_facts) {
            continue;
        }

        let budget = if scope.spelling().is_root() {
            START_BUDGET
        } else {
            Depth::Minimal.default_budget()
        };
        let characters = rules
            .iter()
            .map(|&rule| entry::whole_rule_size(rule, scope.spelling()))
            .sum();
        if characters > budget {
            let imported_rules = rules.iter().filter(|rule| rule.traits().is_imported());
            found.push(Outgrown {
                scope,
                rules: rules.len(),
                imported: imported_rules.count(),
                characters,
                budget,
            });
        }
    }
    found.sort_by_key(|outgrown| Reverse(outgrown.characters));
    found
}

//! The fix for two duplicates: keep one, let it apply wherever either did, and delete the other.

use std::cmp::Reverse;

use serde_json::Value;

use crate::audit::plan::denies_more;
use crate::audit::{Fix, ItemSave};
use crate::item::{Content, Edit, Item, distinct};
use crate::path::Scope;
use crate::rule_files::Provenance;
use crate::t;

/// Returns `None` where only an author can choose: if the two have different activations, or if
/// one item cannot stand for both without changing which edits are denied.
pub(super) fn merge_duplicates(items: &[Item]) -> Option<Fix> {
    let [first, second] = items else {
        return None;
    };
    if first.content.activation != second.content.activation {
        return None;
    }

    if rank(&second.content) > rank(&first.content) {
        keeping(second, first, t!("fix-keep-second"))
    } else {
        keeping(first, second, t!("fix-keep-first"))
    }
}

/// Higher for the item to keep: the one that binds more, or else says more.
fn rank(content: &Content) -> impl Ord + use<> {
    (
        content.is_strict_rule(),
        // These are declared with the strongest first.
        Reverse((content.kind, content.priority)),
        // An imported item's file would go on saying it anyway.
        content.source.is_some(),
        content.body.len(),
    )
}

fn keeping(kept: &Item, dropped: &Item, label: String) -> Option<Fix> {
    let ours = &kept.content;
    let theirs = &dropped.content;

    // A merged requirement would bind other files, or be met by other files, than either did.
    if ours.requires != theirs.requires || (!ours.requires.is_empty() && ours.paths != theirs.paths)
    {
        return None;
    }

    // What the dropped item replaced must not become current again.
    let replaced = ours.supersedes.iter().chain(&theirs.supersedes);
    let supersedes = distinct(replaced.filter(|id| **id != kept.id).cloned());

    // A strict rule lends its force to what it takes over. Patterns that denied nothing would deny
    // edits, and a strict rule that was named in vain would be superseded.
    let gains_force = ours.is_strict_rule() && !theirs.is_strict_rule();
    if gains_force && supersedes != ours.supersedes {
        return None;
    }
    let mut forbid = ours.forbid.clone();
    if !gains_force {
        forbid.extend_from_slice(&theirs.forbid);
    }

    // `None` leaves the kept item's value, and so loses the dropped item's.
    let edit = Edit {
        kind: None,
        title: None,
        body: None,
        paths: Some(merged_paths(&ours.paths, &theirs.paths)),
        description: None,
        priority: None,
        enforcement: None,
        forbid: Some(distinct(forbid)),
        requires: None,
        activation: None,
        supersedes: (supersedes != ours.supersedes).then_some(supersedes),
        source: merged_source(ours, theirs).map(Some),
        deleted: None,
    };
    if denies_more(&edit.applied_to(ours), [ours, theirs]) {
        return None;
    }
    Some(Fix {
        label,
        saves: vec![ItemSave::editing(kept, edit), ItemSave::deleting(dropped)],
    })
}

/// The `kept` scopes, and those of the `dropped` ones that lie outside them.
fn merged_paths(kept: &[Scope], dropped: &[Scope]) -> Vec<Scope> {
    let is_covered = |scope: &Scope| {
        kept.iter()
            .any(|own| !own.is_glob() && own.covers(scope.anchor()))
    };
    let added = dropped.iter().filter(|scope| !is_covered(scope));
    distinct(kept.iter().chain(added).cloned())
}

/// The kept item's source with the dropped item's files added, if both were imported.
///
/// A client that loads the dropped item's file has the kept item's text too, and a hook must know
/// that in order not to repeat it.
fn merged_source(kept: &Content, dropped: &Content) -> Option<Value> {
    let ours = Provenance::of(kept)?;
    let theirs = Provenance::of(dropped)?;
    let files = ours
        .also
        .into_iter()
        .chain([theirs.file])
        .chain(theirs.also);
    let also = distinct(files.filter(|file| *file != ours.file));
    if also.is_empty() {
        return None;
    }

    // The JSON is edited in place, to keep any keys that this version does not know.
    let mut source = kept.source.clone()?;
    source.as_object_mut()?.insert("also".into(), also.into());
    Some(source)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::item::Enforcement::{self, Advisory, Strict};
    use crate::item::Kind;

    /// How a rule is enforced, its paths, and its patterns. Both are separated by spaces.
    type Rule = (Enforcement, &'static str, &'static str);

    fn pair(first: Rule, second: Rule) -> [Item; 2] {
        [("One", first), ("Two", second)].map(|(title, (enforcement, paths, patterns))| {
            let mut rule = item(Kind::Rule, title, "", paths);
            rule.content.enforcement = enforcement;
            rule.content.forbid = patterns.split_whitespace().map(String::from).collect();
            rule
        })
    }

    /// `expected` has the paths and patterns of the item that is kept, or is `None` for no fix.
    #[track_caller]
    fn check(first: Rule, second: Rule, expected: Option<&str>) {
        let items = pair(first, second);
        let merged = merge_duplicates(&items).map(|fix| {
            let plan = fix.plan(&items).unwrap();
            assert!(plan.needs_confirmation() && !plan.is_merge_that_denies_more());
            let kept = &plan.changes[0].after;
            let paths: Vec<_> = kept.paths.iter().map(Scope::as_str).collect();
            format!("{}: {}", paths.join(" "), kept.forbid.join(" "))
        });
        assert_eq!(merged.as_deref(), expected);
    }

    #[test]
    fn an_advisory_pattern_never_starts_to_deny_edits() {
        check((Advisory, "a", "y"), (Strict, "a", "x"), Some("/a: x"));
        check((Strict, "a", ""), (Advisory, "b", "y"), Some("/a /b: "));
        check(
            (Advisory, "a", "x"),
            (Advisory, "b", "y"),
            Some("/a /b: x y"),
        );
    }

    #[test]
    fn a_strict_pattern_never_reaches_a_new_path() {
        check((Strict, "a", "x"), (Advisory, "b", "x"), None);
        check((Strict, "a", "x"), (Strict, "b", "y"), None);
        check((Strict, "a", "x"), (Strict, "a/b", "y"), None);
        check((Strict, "a", ""), (Strict, "b", "y"), None);

        check((Strict, "a", "x"), (Advisory, "a/b", ""), Some("/a: x"));
        check((Strict, "a", "x"), (Strict, "b", "x"), Some("/a /b: x"));
        check((Strict, "a", "x"), (Strict, "a", "y"), Some("/a: x y"));
    }

    #[test]
    fn a_strict_rule_does_not_take_over_what_an_advisory_one_supersedes() {
        let mut items = pair((Strict, "a", "x"), (Advisory, "a", ""));
        items[1].content.supersedes = vec!["older".parse().unwrap()];
        assert_eq!(merge_duplicates(&items), None);
    }

    #[test]
    fn a_fix_has_no_plan_once_an_item_has_changed() {
        let mut items = pair((Advisory, "a", ""), (Advisory, "b", ""));
        let fix = merge_duplicates(&items).unwrap();
        items[1].version = "v2".into();
        assert_eq!(fix.plan(&items), None);
    }
}

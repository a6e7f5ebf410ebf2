//! Finds items whose files are gone, or have changed much since anyone vouched for the text.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::finding::{AuditFinding, suggestion_id};
use super::moved::MoveFinder;
use super::{Concern, Fix, ItemSave, Rulings, is_decision_record};
use crate::cochange::{Churn, WorkFilter};
use crate::index::IndexedItem;
use crate::item::{Edit, Item, distinct};
use crate::path::{FileFinder, Scope, Tree, is_within};
use crate::retrieval::LivePathFacts;
use crate::t;
use crate::time::Timestamp;

/// An item may be outdated after this many changes, if they reached at least half of its files.
const MANY_CHANGES: usize = 10;

pub(super) fn findings<'a>(
    items: &[IndexedItem<'a>],
    tree: &Tree,
    live: LivePathFacts,
    rulings: &Rulings,
) -> Vec<AuditFinding<'a>> {
    // With no list of files, every scope would look as if it were gone.
    if tree.files().len() == 0 {
        return Vec::new();
    }
    let files = FileFinder::new(tree);
    let churns = churn_by_scope(items, &files, live);

    // Usually no scope is missing, so the finder is built on first use.
    let move_finder = OnceCell::new();
    let mut new_places: HashMap<&str, Option<Scope>> = HashMap::default();

    let mut findings = Vec::new();
    for &item in items {
        for scope in scopes_below_root(item) {
            if churns[scope].is_some() || is_precaution(item, scope, &churns) {
                continue;
            }
            let new_place = new_places.entry(scope).or_insert_with(|| {
                let finder = move_finder.get_or_init(|| MoveFinder::new(&files, live.cochange));
                finder.likely_place(&scope.parse().ok()?)
            });
            findings.push(missing_scope(item, scope, new_place.clone()));
        }

        // A decision stands however much its files change, and a requirement is there for when
        // they do.
        if let Some(finding) = outdated(item, &churns, rulings)
            && !item.has_requires()
            && !is_decision_record(item)
        {
            findings.push(finding);
        }
    }
    findings
}

/// How much the files of each scope have changed, or `None` for a scope that has no file.
type Churns<'a> = HashMap<&'a str, Option<Churn<'a>>>;

/// Measures each scope of `items` once, however many items share it.
fn churn_by_scope<'a>(
    items: &[IndexedItem<'a>],
    finder: &FileFinder,
    live: LivePathFacts<'a>,
) -> Churns<'a> {
    let history = live.cochange.map(|index| index.view(WorkFilter::default()));
    let churn_of = |scope: &str| {
        let scope: Scope = scope.parse().ok()?;
        let files = finder.files_in(&scope);
        if files.is_empty() {
            return None;
        }
        Some(history.map(|view| view.churn(&files)).unwrap_or_default())
    };

    let mut churns = Churns::default();
    for &item in items {
        for scope in scopes_below_root(item) {
            churns.entry(scope).or_insert_with(|| churn_of(scope));
        }
    }
    churns
}

/// The root is never missing, and an item on it is about no files in particular.
fn scopes_below_root(item: IndexedItem<'_>) -> impl Iterator<Item = &str> {
    item.scopes().filter(|scope| *scope != "/")
}

/// Whether a scope with no file is there just in case, as a rule file lists `*.js` beside `*.ts`.
fn is_precaution(item: IndexedItem, scope: &str, churns: &Churns) -> bool {
    let is_by_extension = |scope: &str| scope.contains("*.");
    item.traits().is_imported()
        && is_by_extension(scope)
        && scopes_below_root(item).any(|other| is_by_extension(other) && churns[other].is_some())
}

fn missing_scope<'a>(
    item: IndexedItem<'a>,
    scope: &'a str,
    new_place: Option<Scope>,
) -> AuditFinding<'a> {
    let evidence = match &new_place {
        Some(place) => t!("audit-moved-scope", path = scope, place = place),
        None => t!("audit-missing-scope", path = scope),
    };
    let make_fix = move |items: &[Item]| Some(fix_missing_scope(items.first()?, scope, new_place));
    AuditFinding {
        subject: scope.into(),
        make_fix: Some(Box::new(make_fix)),
        ..AuditFinding::new(Concern::MissingScope, vec![item], evidence)
    }
}

/// Moves the pin on `missing` to its new place if there is one. Otherwise removes the pin, or the
/// whole item if it has no other.
fn fix_missing_scope(item: &Item, missing: &str, new_place: Option<Scope>) -> Fix {
    let mut paths = Vec::new();
    for scope in &item.content.paths {
        if scope.as_str() != missing {
            paths.push(scope.clone());
        } else if let Some(place) = &new_place {
            paths.push(place.clone());
        }
    }
    if paths.is_empty() {
        return Fix {
            label: t!("fix-delete"),
            saves: vec![ItemSave::deleting(item)],
        };
    }

    let label = match new_place {
        Some(place) => t!("fix-repin", path = place),
        None => t!("fix-unpin"),
    };
    let edit = Edit {
        paths: Some(distinct(paths)),
        ..Edit::default()
    };
    Fix {
        label,
        saves: vec![ItemSave::editing(item, edit)],
    }
}

/// A finding for the first of the item's scopes whose files have changed much.
fn outdated<'a>(
    item: IndexedItem<'a>,
    churns: &Churns,
    rulings: &Rulings,
) -> Option<AuditFinding<'a>> {
    let since = last_vouched_for(item, rulings);
    for scope in scopes_below_root(item) {
        let Some(churn) = &churns[scope] else {
            continue;
        };
        // A pin inside a wider scope of the same item only ranks the item higher there.
        let mut scopes = item.scopes();
        if scopes.any(|other| other != scope && is_within(scope, other)) {
            continue;
        }

        let changed_files = churn.files_changed_since(since);
        if changed_files * 2 < churn.files() {
            continue;
        }
        let changes = churn.changes_since(since);
        if changes >= MANY_CHANGES {
            let evidence = t!(
                "audit-outdated",
                path = scope,
                changes = changes,
                changed = changed_files,
                files = churn.files(),
                date = since.date()
            );
            return Some(AuditFinding::new(Concern::Outdated, vec![item], evidence));
        }
    }
    None
}

/// When the item was last saved, or confirmed to be still right.
fn last_vouched_for(item: IndexedItem, rulings: &Rulings) -> Timestamp {
    let updated = Timestamp::from_seconds(item.traits().updated().into());
    let ruling = rulings.get(&suggestion_id(Concern::Outdated, &[item], ""));
    match ruling.and_then(|ruling| ruling.confirmed) {
        Some(confirmed) => updated.max(confirmed),
        None => updated,
    }
}

//! Items whose files are gone, or have changed much since anyone vouched for the text.

use foldhash::HashMap;

use super::{Concern, Finding, Fix, ItemSave, Rulings, suggestion_id};
use crate::cochange::{Churn, Lens};
use crate::index::Note;
use crate::item::{Edit, Item};
use crate::path::{Scope, Tree};
use crate::retrieval::Live;
use crate::t;
use crate::time::Timestamp;

/// An item is in doubt after this many changes, if they reached at least half of its files.
const MANY_CHANGES: usize = 10;

pub(super) fn findings<'a>(
    notes: &[Note<'a>],
    tree: &Tree,
    live: Live,
    rulings: &Rulings,
) -> Vec<Finding<'a>> {
    let view = live.cochange.map(|index| index.view(Lens::default()));
    // `None` for a scope that has no file.
    let churn_of = |scope: &str| {
        let scope: Scope = scope.parse().ok()?;
        let files: Vec<_> = tree.within(scope.anchor()).filter(|file| scope.covers(file)).collect();
        (!files.is_empty()).then(|| view.map(|view| view.churn(&files)).unwrap_or_default())
    };
    let (mut known, mut findings) = (HashMap::<&str, Option<Churn>>::default(), Vec::new());
    // With no list of files, every scope would look as if it were gone.
    for &note in notes.iter().filter(|_| tree.files().len() > 0) {
        let confirmed =
            rulings.get(&suggestion_id(Concern::Outdated, &[note], "")).and_then(|ruling| ruling.confirmed);
        let since =
            Timestamp::from_seconds(note.traits().updated().into()).max(confirmed.unwrap_or_default());
        let (mut outdated, finding) = (None, |concern, subject: &str, evidence| Finding {
            concern,
            notes: vec![note],
            subject: subject.into(),
            evidence,
            quotes: Vec::new(),
        });
        for scope in note.scopes().filter(|scope| *scope != "/") {
            match known.entry(scope).or_insert_with(|| churn_of(scope)) {
                None => findings.push(finding(
                    Concern::MissingScope,
                    scope,
                    t!("audit-missing-scope", path = scope),
                )),
                Some(churn) => {
                    let (changes, changed, files) =
                        (churn.changes_since(since), churn.files_changed_since(since), churn.files());
                    if changes >= MANY_CHANGES && changed * 2 >= files {
                        let evidence = || {
                            t!(
                                "audit-outdated",
                                path = scope,
                                changes = changes,
                                changed = changed,
                                files = files,
                                date = since.date()
                            )
                        };
                        outdated.get_or_insert_with(evidence);
                    }
                }
            }
        }
        findings.extend(outdated.map(|evidence| finding(Concern::Outdated, "", evidence)));
    }
    findings
}

pub(super) fn unpinning(item: &Item, gone: &str, tree: &Tree) -> Fix {
    // People write `*.tsx` and mean any depth.
    let deeper = gone
        .rsplit_once("/*.")
        .and_then(|(folder, ending)| format!("{folder}/**/*.{ending}").parse::<Scope>().ok());
    if let Some(deeper) = deeper.filter(|deeper| tree.files().any(|file| deeper.covers(file))) {
        let paths = item
            .content
            .paths
            .iter()
            .map(|scope| if scope.as_str() == gone { &deeper } else { scope })
            .cloned()
            .collect();
        return Fix {
            label: t!("fix-repin", path = deeper),
            saves: vec![ItemSave::of(item, Edit { paths: Some(paths), ..Edit::default() })],
        };
    }
    let paths: Vec<_> = item.content.paths.iter().filter(|scope| scope.as_str() != gone).cloned().collect();
    match paths.is_empty() {
        true => Fix { label: t!("fix-delete"), saves: vec![ItemSave::deleting(item)] },
        false => Fix {
            label: t!("fix-unpin"),
            saves: vec![ItemSave::of(item, Edit { paths: Some(paths), ..Edit::default() })],
        },
    }
}

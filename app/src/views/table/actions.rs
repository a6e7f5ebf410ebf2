//! What can be done with the selected rows. Each change is shown in a dialog first.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{BulkReport, BulkSave, ExportItems, ItemIds, SaveMany, SeenItem};
use pathlore_core::browse::Row;
use pathlore_core::item::{Activation, Edit, Priority};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::state::ItemTable;
use crate::data;
use crate::data::call::Call;
use crate::platform::{browser, links};
use crate::ui::controls::{button, modal, options, select};
use crate::ui::dialog_form::dialog_form;
use crate::ui::path_picker::PathList;
use crate::ui::undo::UndoNotice;
use crate::ui::{self, NO_ACTIONS, notice};

/// A dialog names this many of the selected items.
const TITLES_SHOWN: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Paths,
    Priority,
    Activation,
    Approve,
    Delete,
}

/// Each change, with the attribute of `table-change` that names it.
const CHANGES: [(Change, &str); 5] = [
    (Change::Paths, "paths"),
    (Change::Priority, "priority"),
    (Change::Activation, "activation"),
    (Change::Approve, "approve"),
    (Change::Delete, "delete"),
];

/// The bar that floats over the table while rows are selected, and its dialog.
pub(super) fn bar(table: ItemTable) -> AnyView {
    let open = RwSignal::new(None);
    let close = Callback::new(move |()| open.set(None));
    let has_selection = Memo::new(move |_| !table.selected.read().is_empty());

    let bar = move || {
        if !has_selection.get() {
            return None;
        }
        let mut buttons = Vec::new();
        for (change, name) in CHANGES {
            let name = t!(&format!("{}.{name}", "table-change"));
            let title = name.clone();
            buttons.push(button("small edits", name, move || {
                open.set(Some((change, title.clone())))
            }));
        }
        buttons.push(button("small", t!("table-export"), move || export(table)));
        let count = move || t!("inbox-selected", count = table.selected.read().len());
        Some(view! { <div class="selection card" role="toolbar"><b>{count}</b> {buttons}</div> })
    };
    let dialog = move || {
        let (change, title) = open.get()?;
        let form = untrack(|| form(table, change, title.clone(), close));
        Some(modal(title, form, close))
    };
    (bar, dialog).into_any()
}

fn form(table: ItemTable, change: Change, verb: String, close: Callback<()>) -> AnyView {
    let rows = table.selected.get();
    let list = PathList::new();
    let chosen = RwSignal::new(String::new());
    let menu = |options: Vec<(String, String)>| {
        chosen.set(options[0].0.clone());
        let choose = Callback::new(move |value| chosen.set(value));
        select(t!("table-value"), options, chosen.into(), choose)
    };
    let field = match change {
        Change::Paths => list.view(
            t!("inbox-applies"),
            t!("paths-add"),
            Some(t!("table-paths-help")),
        ),
        Change::Priority => menu(options::<Priority>()),
        Change::Activation => menu(options::<Activation>()),
        Change::Approve => ui::span("", t!("table-approve-help")),
        Change::Delete => ui::span("", t!("table-delete-help")),
    };

    let fields = (field, effects(&rows, change)).into_any();
    let undo_notice = UndoNotice::get();
    let submit = move || {
        let mut edit = Edit::default();
        match change {
            Change::Paths => edit.paths = Some(list.scopes()?),
            Change::Priority => edit.priority = Priority::from_spelling(&chosen.get_untracked()),
            Change::Activation => {
                edit.activation = Activation::from_spelling(&chosen.get_untracked())
            }
            Change::Approve => {}
            Change::Delete => edit.deleted = Some(true),
        }
        let seen = |row: &Row| SeenItem {
            id: row.id.clone(),
            version: row.version.clone(),
        };
        let body = BulkSave {
            items: rows.iter().map(seen).collect(),
            edit,
            approve: change == Change::Approve,
        };
        save(table, body, undo_notice);
        close.run(());
        Ok(())
    };
    dialog_form("rescope", fields, verb, Box::new(submit), close)
}

/// Names the items, and warns if the change reaches strict rules.
fn effects(rows: &[Row], change: Change) -> AnyView {
    let title = |row: &Row| view! { <li>{row.title.clone()}</li> };
    let titles = rows.iter().take(TITLES_SHOWN).map(title).collect_view();
    let further = rows.len().saturating_sub(TITLES_SHOWN);
    let further = (further > 0).then(|| ui::span("muted", t!("and-more", count = further)));

    let strict = rows.iter().filter(|row| row.strict).count();
    let changes_denials = strict > 0 && matches!(change, Change::Paths | Change::Delete);
    let warning =
        changes_denials.then(|| notice::warning(t!("table-strict", count = strict), NO_ACTIONS));
    view! { <div class="chosen"><ul>{titles}</ul> {further}</div> {warning} }.into_any()
}

fn save(table: ItemTable, body: BulkSave, undo_notice: UndoNotice) {
    let call = Call::from(SaveMany { body }).with_idempotency_key(browser::new_idempotency_key());
    spawn_local(async move {
        let outcome = data::send::<BulkReport>(call).await;
        if let Ok(report) = &outcome {
            table.selected.try_set(Vec::new());
            let text = t!("table-saved", count = report.saved.len());
            undo_notice.offer(text, report.undo.clone());
        }
        table
            .outcome
            .try_set(Some(outcome.map_err(|error| error.message)));
    });
}

/// Downloads the selected items as `pathlore export` prints them.
fn export(table: ItemTable) {
    let ids = table
        .selected
        .read_untracked()
        .iter()
        .map(|row| row.id.clone())
        .collect();
    spawn_local(async move {
        match data::send(ExportItems {
            body: ItemIds { ids },
        })
        .await
        {
            Ok(page) => {
                let mut lines = String::new();
                for item in &page.items {
                    lines += &serde_json::to_string(item).unwrap_or_default();
                    lines.push('\n');
                }
                browser::download("pathlore-items.jsonl", "application/jsonl", &lines);
            }
            Err(error) => drop(table.outcome.try_set(Some(Err(error.message)))),
        }
    });
}

/// Says so if the last change failed, or did not reach every item.
pub(super) fn outcome(table: ItemTable) -> AnyView {
    let draw = move || match table.outcome.get()? {
        Err(message) => Some(notice::danger(message, NO_ACTIONS)),
        Ok(report) => {
            let missed = report.conflicts.len() + report.unapproved;
            if missed > 0 {
                let open = ui::link("button small", links::view("/inbox"), t!("inbox"));
                Some(notice::danger(t!("table-missed", count = missed), open))
            } else {
                report
                    .saved
                    .is_empty()
                    .then(|| notice::info(t!("table-unchanged"), NO_ACTIONS))
            }
        }
    };
    draw.into_any()
}

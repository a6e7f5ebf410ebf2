//! Which rows are loaded, and which are selected.
//!
//! Only the rows around those on screen are fetched and drawn, so 20,000 items cost as much as 200.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{BulkReport, ReadTable};
use pathlore_core::browse::{Row, Selection, Table};
use pathlore_core::item::ItemId;
use pathlore_core::limits;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::data;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::keyboard;
use crate::ui::filters::Filters;

/// In pixels. The stylesheet gives each row this height.
pub(super) const ROW_HEIGHT: usize = 36;

/// The loaded rows start a multiple of this many rows down, and reach a few of these past the screen.
const STEP: usize = 40;
const WINDOW: usize = 4 * STEP;

/// Some of the table's rows, and how many come before them.
pub(super) struct Window {
    pub offset: usize,
    pub table: Table,
}

#[derive(Clone, Copy)]
pub(super) struct ItemTable {
    pub filters: Filters,
    pub window: Remote<Window>,
    /// The latest window that loaded. A refresh that fails leaves it in place.
    pub shown: Memo<Option<Arc<Window>>>,
    /// Each as it was when it was ticked, so that a later edit by someone else is not overwritten.
    pub selected: RwSignal<Vec<Row>>,
    /// What became of the last change, or why it failed.
    pub outcome: RwSignal<Option<Result<BulkReport, String>>>,
}

impl ItemTable {
    pub(super) fn new() -> Self {
        let filters = Filters::new();
        let live = LiveUpdates::get();
        let offset = follow_scroll();
        let window = Remote::loaded_by(move || {
            live.items.track();
            let offset = offset.get();
            let call = read(filters, offset, WINDOW);
            async move {
                let table = data::send(call).await?;
                Ok(Window { offset, table })
            }
        });
        let latest =
            move |previous: Option<&Option<_>>| window.get().or(previous.cloned().flatten());

        // What is selected but filtered out would be changed unseen.
        let selected = RwSignal::new(Vec::new());
        Effect::new(move || {
            filters.track();
            selected.set(Vec::new());
        });
        Self {
            filters,
            window,
            shown: Memo::new_with_compare(latest, |_, _| true),
            selected,
            outcome: RwSignal::new(None),
        }
    }

    pub(super) fn is_selected(self, id: &ItemId) -> bool {
        self.selected.read().iter().any(|row| row.id == *id)
    }

    /// With `extends`, also selects the rows between this one and the last that was ticked.
    pub(super) fn toggle(self, row: &Row, extends: bool) {
        let shown = self.shown.get_untracked();
        let rows = shown.as_ref().map_or(&[][..], |shown| &shown.table.rows);
        let position = |id: &ItemId| rows.iter().position(|other| other.id == *id);

        let mut selected = self.selected.write();
        if let Some(index) = selected.iter().position(|other| other.id == row.id) {
            selected.remove(index);
            return;
        }
        let last = selected.last().and_then(|last| position(&last.id));
        if let Some((last, own)) = last.filter(|_| extends).zip(position(&row.id)) {
            for between in &rows[last.min(own)..=last.max(own)] {
                if between.id != row.id && selected.iter().all(|other| other.id != between.id) {
                    selected.push(between.clone());
                }
            }
        }
        selected.push(row.clone());
    }

    /// Selects as many of the rows that pass the filters as one change can take.
    pub(super) fn select_all(self) {
        let call = untrack(|| read(self.filters, 0, limits::SAVES));
        spawn_local(async move {
            match data::send(call).await {
                Ok(table) => drop(self.selected.try_set(table.rows)),
                Err(error) => drop(self.outcome.try_set(Some(Err(error.message)))),
            }
        });
    }

    pub(super) fn listen(self) {
        keyboard::on_key(move |key| {
            match key {
                "*" => self.select_all(),
                "Escape" => self.selected.set(Vec::new()),
                "x" => {
                    let found = document().query_selector(".items-table tbody :focus-within input");
                    if let Ok(Some(checkbox)) = found {
                        checkbox.unchecked_into::<HtmlElement>().click();
                    }
                }
                _ => return false,
            }
            true
        });
    }
}

/// The number of the first row to load, for how far the page is scrolled.
fn follow_scroll() -> Memo<usize> {
    let top = RwSignal::new(0);
    let listener = window_event_listener(leptos::ev::scroll, move |_| {
        top.set(window().scroll_y().unwrap_or_default() as usize / ROW_HEIGHT);
    });
    on_cleanup(move || listener.remove());
    Memo::new(move |_| (top.get() / STEP).saturating_sub(1) * STEP)
}

fn read(filters: Filters, offset: usize, limit: usize) -> ReadTable {
    let (newer_than, older_than) = match filters.get("age").as_deref() {
        Some("week") => (Some(7), None),
        Some("month") => (Some(30), None),
        Some("quarter") => (None, Some(90)),
        Some("year") => (None, Some(365)),
        _ => (None, None),
    };
    let selection = Selection {
        q: filters.get("q"),
        kind: filters.choice("kind"),
        path: filters.path(),
        author: filters.get("author"),
        origin: filters.choice("origin"),
        source: filters.get("source"),
        strict: filters.flag("strict"),
        reviewed: filters.flag("reviewed"),
        newer_than,
        older_than,
        used: filters.choice("use"),
        sort: filters.choice("sort"),
        reverse: filters.flag("reverse"),
        offset: Some(offset),
        limit: Some(limit),
    };
    ReadTable { selection }
}

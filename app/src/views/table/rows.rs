//! The table's heading and rows.

use leptos::prelude::*;
use pathlore_core::browse::{Column, Row};
use pathlore_core::item::{Activation, Priority};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use web_sys::MouseEvent;

use super::state::{ItemTable, ROW_HEIGHT};
use crate::platform::links;
use crate::ui::controls::button;
use crate::ui::{self, items};

pub(super) fn grid(table: ItemTable) -> AnyView {
    let rows = move || {
        table
            .shown
            .get()
            .map(|shown| shown.table.rows.clone())
            .unwrap_or_default()
    };
    let key = |row: &Row| (row.version.clone(), row.superseded, row.cost);
    // The rows that are not loaded are stood in for by the space that they would take.
    let space = move |is_above: bool| {
        let shown = table.shown.get()?;
        let below = shown
            .table
            .total
            .saturating_sub(shown.offset + shown.table.rows.len());
        let count = if is_above {
            shown.offset.min(shown.table.total)
        } else {
            below
        };
        Some(format!("{}px", count * ROW_HEIGHT))
    };
    let spacer = move |is_above| {
        view! { <tr class="space" aria-hidden="true" style:height=move || space(is_above)></tr> }
            .into_any()
    };

    let has_selection = move || !table.selected.read().is_empty();
    let is_partial = move || {
        let total = table.shown.get().map_or(0, |shown| shown.table.total);
        (1..total).contains(&table.selected.read().len())
    };
    let toggle_all = move |_| {
        if untrack(has_selection) {
            table.selected.set(Vec::new());
        } else {
            table.select_all();
        }
    };
    let headings: Vec<_> = Column::ALL
        .iter()
        .map(|&column| heading(table, column))
        .collect();
    view! {
        <table class="items-table">
            <thead>
                <tr>
                    <td class="tick">
                        <input
                            type="checkbox"
                            aria-label=t!("inbox-select-all")
                            prop:checked=has_selection
                            prop:indeterminate=is_partial
                            on:change=toggle_all
                        />
                    </td>
                    {headings}
                </tr>
            </thead>
            <tbody>
                {spacer(true)}
                <For each=rows key=key children=move |one| row(table, one) />
                {spacer(false)}
            </tbody>
        </table>
    }
    .into_any()
}

fn heading(table: ItemTable, column: Column) -> AnyView {
    let filters = table.filters;
    let is_sorted = move || filters.choice::<Column>("sort").unwrap_or_default() == column;
    let is_reversed = move || filters.flag("reverse") == Some(true);
    let is_text = matches!(column, Column::Title | Column::Path | Column::Author);
    let order = move || {
        is_sorted().then(|| {
            if is_text == is_reversed() {
                "descending"
            } else {
                "ascending"
            }
        })
    };
    let sort = move || {
        let reverse = if is_sorted() && !is_reversed() {
            "true"
        } else {
            ""
        };
        filters.set(&[("sort", column.as_str()), ("reverse", reverse)]);
    };
    let help = t!(&format!("{}.{}", "column-help", column.as_str()));
    view! {
        <th class=column.as_str() aria-sort=order title=help>
            {button("quiet", column.label(), sort)}
        </th>
    }
    .into_any()
}

fn row(table: ItemTable, row: Row) -> AnyView {
    let id = row.id.clone();
    let is_selected = Memo::new(move |_| table.is_selected(&id));
    let mut name = vec![
        items::kind_icon(row.kind),
        ui::link("quiet", links::item(&row.id), row.title.clone()),
    ];
    name.extend(tags(&row));

    let mut place = Vec::from_iter(row.paths.first().map(|scope| ui::path(scope.spelling())));
    if row.paths.len() > 1 {
        place.push(ui::span("muted", format!("+{}", row.paths.len() - 1)));
    }
    let delivered = if row.delivered == 0 && row.loaded > 0 {
        t!("table-loaded")
    } else {
        ui::number(row.delivered)
    };
    let by = row.source.clone().unwrap_or_else(|| row.updated.who());
    let cells = [
        cell("name", name.into_any()),
        cell("path", place.into_any()),
        cell("priority", priority(row.priority)),
        cell("author", ui::span("cut", by)),
        cell("updated", ui::time(row.updated.at)),
        cell("size", ui::number(row.size as u64).into_any()),
        cell("delivered", delivered.into_any()),
        cell("cost", ui::number(row.cost).into_any()),
    ];
    let label = t!("inbox-select-one", title = row.title);
    view! {
        <tr class:selected=is_selected>
            <td class="tick">
                <input
                    type="checkbox"
                    aria-label=label
                    prop:checked=is_selected
                    on:click=move |event: MouseEvent| table.toggle(&row, event.shift_key())
                />
            </td>
            {Vec::from(cells)}
        </tr>
    }
    .into_any()
}

fn cell(class: &'static str, content: AnyView) -> AnyView {
    view! { <td class=class><div>{content}</div></td> }.into_any()
}

/// Most items have the middle priority, which would only be noise.
fn priority(priority: Priority) -> AnyView {
    let is_usual = priority == Priority::Medium;
    ui::span(if is_usual { "muted" } else { "" }, priority.label())
}

fn tags(row: &Row) -> Vec<AnyView> {
    let mut tags = Vec::new();
    if row.strict {
        tags.push(ui::tag("warning", t!("tag-strict")));
    }
    if !row.reviewed {
        tags.push(ui::tag("accent", t!("filter-reviewed.false")));
    }
    if row.superseded {
        tags.push(ui::tag("", t!("tag-superseded")));
    }
    if row.activation != Activation::Auto {
        tags.push(ui::tag("", row.activation.label()));
    }
    tags
}

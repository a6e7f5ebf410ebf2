//! All items as a table, to filter and sort them and to change many at once.

mod actions;
mod rows;
mod state;

use leptos::prelude::*;
use pathlore_core::browse::{Table, UseFilter};
use pathlore_core::item::{Kind, Origin};
use pathlore_core::t;

use self::state::ItemTable;
use crate::platform::links;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS};

/// The page at `/table`.
pub(crate) fn table_page() -> impl IntoView {
    ui::set_title(&t!("table"));
    let table = ItemTable::new();
    table.listen();

    let count = move || Some(t!("table-count", count = table.shown.get()?.table.total));
    let is_empty = Memo::new(move |_| {
        table
            .shown
            .get()
            .is_some_and(|shown| shown.table.total == 0)
    });
    let nothing = move || {
        let help = t!("table-none-help");
        is_empty
            .get()
            .then(|| ui::empty(Icon::Table, t!("table-none"), help, NO_ACTIONS))
    };
    view! {
        <div class="page wide table-page">
            <header class="page-head">
                <h1>{t!("table")} <span class="muted">{count}</span></h1>
                {ui::link("button primary edits", links::view("/items/new"), t!("new-item"))}
            </header>
            {filters(table)}
            {actions::outcome(table)}
            {table.window.show_first(move |_| rows::grid(table))}
            {nothing}
            {actions::bar(table)}
        </div>
    }
}

fn filters(table: ItemTable) -> AnyView {
    let filters = table.filters;
    let names = move |list: fn(&Table) -> &Vec<String>| {
        Memo::new(move |_| {
            table
                .shown
                .get()
                .map(|shown| list(&shown.table).clone())
                .unwrap_or_default()
        })
    };
    // The catalogue has a label for each value, as an attribute of the filter's own.
    let menu = |name, key: &str, values: &[&str]| {
        let choice = |value: &&str| (value.to_string(), t!(&format!("{key}.{value}")));
        filters.menu(name, t!(key), values.iter().map(choice).collect())
    };
    filters.bar(vec![
        filters.text("q", t!("filter-title")),
        filters.text("path", t!("filter-path")),
        filters.menu_of::<Kind>("kind", t!("filter-kind")),
        filters.menu_of_names("author", t!("filter-author"), names(|table| &table.authors)),
        filters.menu_of::<Origin>("origin", t!("filter-origin")),
        filters.menu_of_names(
            "source",
            t!("filter-rule-file"),
            names(|table| &table.sources),
        ),
        menu("strict", "filter-strict", &["true", "false"]),
        menu("reviewed", "filter-reviewed", &["true", "false"]),
        menu("age", "filter-age", &["week", "month", "quarter", "year"]),
        filters.menu_of::<UseFilter>("use", t!("filter-use")),
    ])
}

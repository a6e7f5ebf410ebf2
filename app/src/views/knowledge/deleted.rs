//! The page of deleted items, from which they can be restored.

use leptos::prelude::*;
use pathlore_core::api::{ListItems, Paging};
use pathlore_core::item::Item;
use pathlore_core::t;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::ui::controls::button;
use crate::ui::icon::Icon;
use crate::ui::items::Row;
use crate::ui::saver::ItemSaver;
use crate::ui::selected_path::SelectedPath;
use crate::ui::{self, NO_ACTIONS, items};

pub(crate) fn deleted_page() -> impl IntoView {
    ui::set_title(&t!("deleted-items"));
    SelectedPath::follow(|| None);
    let saver = ItemSaver::new();
    view! {
        <div class="page">
            <header class="page-head">
                <h1>{t!("deleted-items")}</h1>
            </header>
            {saver.error_notice()}
            {deleted_list(None, saver)}
        </div>
    }
}

/// The page of items that follows `cursor`, and a button that adds the next page.
fn deleted_list(cursor: Option<String>, saver: ItemSaver) -> AnyView {
    let live = LiveUpdates::get();
    let is_first_page = cursor.is_none();
    let page = Remote::new(move || {
        live.items.track();
        ListItems {
            deleted: true,
            page: Paging::new(Paging::DEFAULT_SIZE, cursor.clone()),
        }
    });

    let rows = page.show(move |page| {
        if is_first_page && page.items.is_empty() {
            return ui::empty(
                Icon::Trash,
                t!("deleted-none"),
                t!("deleted-none-help"),
                NO_ACTIONS,
            );
        }
        items::rows(page.items.iter().map(|item| row(item, saver)).collect())
    });
    let older = ui::remote::next_page(
        move || page.get()?.next.clone(),
        move |cursor| deleted_list(Some(cursor), saver),
    );
    (rows, older).into_any()
}

fn row(item: &Item, saver: ItemSaver) -> AnyView {
    let mut row = Row::of(&item.into());
    // A proposal's placeholder was never a rule, and has no text to restore.
    if item.is_placeholder() {
        return row.view();
    }
    let item = item.clone();
    let restore = move || saver.set_deleted(&item, false);
    row.footer
        .push(button("small edits", t!("restore"), restore));
    row.view()
}

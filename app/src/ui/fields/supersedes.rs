//! The field for choosing the items that this one replaces.

use leptos::prelude::*;
use pathlore_core::browse::Summary;
use pathlore_core::item::ItemId;
use pathlore_core::merge::Field;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use web_sys::KeyboardEvent;

use crate::data::draft::Draft;
use crate::data::remote::Remote;
use crate::platform::keyboard;
use crate::ui::controls::icon_button;
use crate::ui::finder::{suggestion, suggestions};
use crate::ui::icon::Icon;
use crate::{data, ui};

const MAX_SUGGESTIONS: usize = 6;

/// A search box that suggests items, above a chip for each item that has been chosen.
pub(super) fn field(draft: RwSignal<Draft>) -> AnyView {
    let chosen = Memo::new(move |_| draft.read().content.supersedes.clone());
    let typed = RwSignal::new(String::new());
    let candidates = follow_candidates(typed, draft, chosen);

    let add = move |id: ItemId| {
        typed.set(String::new());
        draft.write().content.supersedes.push(id);
    };
    let add_first_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !keyboard::has_command_key(&event) {
            // Enter would otherwise save the whole form.
            event.prevent_default();
            if let Some(first) = candidates.get_untracked().into_iter().next() {
                add(first.id);
            }
        }
    };

    let entry = move |item: Summary| {
        let scope = item.paths.first().map(|scope| ui::path(scope.spelling()));
        let content = (ui::span("name", item.title), scope).into_any();
        suggestion(content, Box::new(move || add(item.id.clone())))
    };
    let list = move || suggestions(candidates.get().into_iter().map(entry).collect());
    let chips = move || {
        let ids = chosen.get();
        ids.into_iter().map(|id| chip(id, draft)).collect_view()
    };
    view! {
        <div class="field supersedes">
            <span>{Field::Supersedes.label()}</span>
            <div class="finder">
                <label class="search-box">
                    {Icon::Search.view()}
                    <input
                        type="search"
                        name="supersedes"
                        autocomplete="off"
                        placeholder=t!("supersedes-find")
                        aria-label=t!("supersedes-find")
                        bind:value=typed
                        on:keydown=add_first_on_enter
                    />
                </label>
                {list}
            </div>
            <ul class="chips">{chips}</ul>
            <small>{t!("supersedes-help")}</small>
        </div>
    }
    .into_any()
}

/// The items that match what was typed, except the one being edited and those already chosen.
fn follow_candidates(
    typed: RwSignal<String>,
    draft: RwSignal<Draft>,
    chosen: Memo<Vec<ItemId>>,
) -> Memo<Vec<Summary>> {
    let results =
        Remote::optional(move || data::items::search_unless_blank(typed.get(), MAX_SUGGESTIONS));
    Memo::new(move |_| {
        let Some(results) = results.get() else {
            return Vec::new();
        };
        let draft = draft.read_untracked();
        let own_id = draft.base.as_ref().map(|base| &base.id);

        let mut items = results.found.items.clone();
        items.retain(|item| Some(&item.id) != own_id && !chosen.read().contains(&item.id));
        items
    })
}

/// A chosen item, with a button that removes it. Its id stands in until its title has loaded.
fn chip(id: ItemId, draft: RwSignal<Draft>) -> AnyView {
    let remove_label = t!("supersedes-remove", id = id);
    let id = StoredValue::new(id);
    let item = data::items::current(id.read_value().to_string());
    let title = move || match item.get() {
        Some(item) => item.content.title.clone(),
        None => id.read_value().to_string(),
    };
    let remove = move || {
        let id = id.get_value();
        draft
            .write()
            .content
            .supersedes
            .retain(|other| *other != id);
    };
    view! {
        <li>
            <span>{title}</span>
            {icon_button(Icon::Close, remove_label, remove)}
        </li>
    }
    .into_any()
}

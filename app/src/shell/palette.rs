//! The command palette: one search box that leads to any view, path or item.

use leptos::prelude::*;
use pathlore_core::api::SearchResults;
use pathlore_core::browse::{PathKind, PathMatch, PathReading, has_words};
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;
use pathlore_core::team::Role;
use web_sys::KeyboardEvent;

use super::dialogs::OpenDialog;
use super::sections::Section;
use crate::data::paths::Lookup;
use crate::data::remote::Remote;
use crate::data::viewer::Viewer;
use crate::platform::router::Navigator;
use crate::platform::{browser, links};
use crate::ui::controls::key_caps;
use crate::ui::icon::Icon;
use crate::ui::path_picker;
use crate::{data, ui};

const MAX_ITEMS: usize = 6;
const MAX_PATHS: usize = 5;

/// The body of the palette's dialog.
pub(super) fn palette() -> AnyView {
    let dialog = OpenDialog::get();
    let navigator = Navigator::get();
    let views = view_entries();

    let typed = RwSignal::new(String::new());
    let search = Remote::loaded_by(move || {
        let words = typed.get();
        async { Ok(Search::run(words).await) }
    });
    let entries = Memo::new(move |_| {
        let search = search.get();
        matching_entries(&typed.read(), &views, search.as_deref())
    });
    // The cursor may run past the last entry, and then wraps around.
    let cursor = RwSignal::new(0_usize);
    let selected = Memo::new(move |_| cursor.get() % entries.read().len().max(1));

    let open = move |index: usize| {
        let entry = entries.read_untracked().get(index).cloned();
        dialog.close();
        if let Some(entry) = entry {
            navigator.go(entry.address);
        }
    };

    // Enter waits for the search, since the entries on show may be for fewer letters than have
    // been typed.
    let is_enter_pending = RwSignal::new(false);
    Effect::new(move || {
        let search = search.get();
        let is_up_to_date = search.is_some_and(|search| search.words == *typed.read());
        if is_enter_pending.get() && is_up_to_date {
            open(selected.get_untracked());
        }
    });

    let on_input = move |event| {
        typed.set(event_target_value(&event));
        cursor.set(0);
    };
    let on_key = move |event: KeyboardEvent| {
        let index = selected.get_untracked();
        let count = entries.read_untracked().len();
        match event.key().as_str() {
            "ArrowDown" => cursor.set(index + 1),
            "ArrowUp" => cursor.set((index + count).saturating_sub(1)),
            "Enter" if !event.is_composing() => is_enter_pending.set(true),
            _ => return,
        }
        event.prevent_default();
    };

    let option = move |(index, entry): (usize, PaletteEntry)| {
        view! {
            <li
                id=option_id(index)
                role="option"
                aria-selected=(index == selected.get()).to_string()
                on:click=move |_| open(index)
            >
                {entry.into_views()}
            </li>
        }
    };
    let options = move || {
        let numbered = entries.get().into_iter().enumerate();
        numbered.map(option).collect_view()
    };
    view! {
        <label class="search-box palette">
            {Icon::Search.view()}
            <input
                autofocus
                role="combobox"
                aria-expanded="true"
                aria-controls="offers"
                aria-label=t!("palette")
                placeholder=t!("palette-help")
                aria-activedescendant=move || option_id(selected.get())
                on:input=on_input
                on:keydown=on_key
            />
        </label>
        <ul id="offers" role="listbox" aria-label=t!("palette")>
            {options}
        </ul>
    }
    .into_any()
}

fn option_id(index: usize) -> String {
    format!("offer-{index}")
}

/// A finished search.
struct Search {
    words: String,
    /// `None` if nothing was typed, or if the search failed. Views are listed even then.
    results: Option<SearchResults>,
    /// What the words mean as paths.
    readings: Vec<PathReading>,
}

impl Search {
    async fn run(words: String) -> Self {
        let results = match data::items::search_unless_blank(words.clone(), MAX_ITEMS) {
            Some(call) => data::send(call).await.ok(),
            None => None,
        };
        let readings = Lookup::of(words.clone()).await.readings.unwrap_or_default();
        Self {
            words,
            results,
            readings,
        }
    }

    /// The paths that the words name, and then those that they may be meant for.
    fn paths(&self) -> Vec<&PathMatch> {
        let named = self.readings.iter().map(PathReading::path_among_words);
        let mut paths: Vec<_> = named.flatten().collect();
        if let Some(last) = self.readings.last() {
            paths.extend(&last.suggestions);
        }
        // A glob has no page of its own.
        paths.retain(|found| found.kind != PathKind::Glob);
        paths.truncate(MAX_PATHS);
        paths
    }
}

/// One place that the palette can lead to.
#[derive(Clone, PartialEq)]
struct PaletteEntry {
    icon: Icon,
    name: String,
    address: String,
    /// An item's first scope, which tells apart two items with the same title.
    scope: Option<WorkspacePath>,
    is_superseded: bool,
    /// Whether this is a path that matches no file.
    is_missing: bool,
    /// The key that leads to the same place when pressed after `g`.
    shortcut: Option<&'static str>,
}

impl PaletteEntry {
    fn new(icon: Icon, name: String, address: String) -> Self {
        Self {
            icon,
            name,
            address,
            scope: None,
            is_superseded: false,
            is_missing: false,
            shortcut: None,
        }
    }

    fn into_views(self) -> Vec<AnyView> {
        let mut parts = vec![self.icon.view(), ui::span("name", self.name)];
        if self.is_superseded {
            parts.push(ui::tag("warning", t!("tag-superseded")));
        }
        if self.is_missing {
            parts.push(path_picker::missing_tag());
        }
        if let Some(scope) = &self.scope {
            parts.push(ui::path(scope));
        }
        if let Some(shortcut) = self.shortcut {
            parts.push(key_caps(&["g", shortcut]));
        }
        parts
    }
}

/// An entry for each view that the viewer can use.
fn view_entries() -> Vec<PaletteEntry> {
    let mut entries = Vec::new();
    for section in Section::available() {
        entries.push(PaletteEntry {
            shortcut: Some(section.shortcut),
            ..PaletteEntry::new(section.icon, t!(section.name_key), section.address())
        });
    }
    if Viewer::get().role() >= Role::Editor {
        let address = links::view("/items/new");
        entries.push(PaletteEntry::new(Icon::Plus, t!("new-item"), address));
    }
    if !browser::is_report() {
        let address = links::view("/deleted");
        entries.push(PaletteEntry::new(Icon::Trash, t!("deleted-items"), address));
    }
    entries
}

/// The views, paths and items that match what was typed, followed by a link to the search page.
fn matching_entries(
    typed: &str,
    views: &[PaletteEntry],
    search: Option<&Search>,
) -> Vec<PaletteEntry> {
    let mut entries = views.to_vec();
    entries.retain(|entry| has_words(&entry.name, typed));

    for found in search.map(Search::paths).unwrap_or_default() {
        let icon = path_picker::icon_of(found.kind);
        let name = found.path.relative().to_owned();
        entries.push(PaletteEntry {
            is_missing: !found.exists(),
            ..PaletteEntry::new(icon, name, links::place(&found.path))
        });
    }
    if let Some(results) = search.and_then(|search| search.results.as_ref()) {
        for item in &results.found.items {
            let address = links::item(&item.id);
            entries.push(PaletteEntry {
                scope: item.paths.first().map(|scope| scope.spelling().clone()),
                is_superseded: item.superseded_by.is_some(),
                ..PaletteEntry::new(Icon::of(item.kind), item.title.clone(), address)
            });
        }
    }

    // Exact names come first, whatever their case, accents and spacing. The sort is stable, so the
    // rest keep their order.
    let is_exact =
        |entry: &PaletteEntry| has_words(&entry.name, typed) && has_words(typed, &entry.name);
    entries.sort_by_key(|entry| !is_exact(entry));

    if !typed.trim().is_empty() {
        let name = t!("palette-search", words = typed);
        entries.push(PaletteEntry::new(Icon::Search, name, links::search(typed)));
    }
    entries
}

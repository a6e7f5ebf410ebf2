//! Filters that are kept in the address, so that a filtered view can be shared and reloaded.

use leptos::prelude::*;
use pathlore_core::path::WorkspacePath;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::controls::{options, select};
use crate::platform::links;
use crate::platform::router::{self, Location, Navigator};

#[derive(Clone, Copy)]
pub(crate) struct Filters {
    location: Location,
    navigator: Navigator,
}

impl Filters {
    pub(crate) fn new() -> Self {
        Self {
            location: Location::get(),
            navigator: Navigator::get(),
        }
    }

    pub(crate) fn get(self, name: &str) -> Option<String> {
        let value = router::values_of(name, &self.location.search.read()).pop();
        value.filter(|value| !value.is_empty())
    }

    /// A value that is none of `T`'s counts as no filter.
    pub(crate) fn choice<T: Spelled>(self, name: &str) -> Option<T> {
        T::from_spelling(&self.get(name)?)
    }

    pub(crate) fn flag(self, name: &str) -> Option<bool> {
        Some(self.get(name)? == "true")
    }

    pub(crate) fn path(self) -> Option<WorkspacePath> {
        self.get("path")?.parse().ok()
    }

    /// Makes the running effect run again whenever a filter changes.
    pub(crate) fn track(self) {
        self.location.search.track();
    }

    /// Whether every row passes. An order is no filter.
    pub(crate) fn is_empty(self) -> bool {
        let search = self.location.search.read();
        let mut names = search.split('&').filter_map(|pair| pair.split('=').next());
        names.all(|name| matches!(name, "" | "sort" | "reverse"))
    }

    /// Sets each parameter, or removes it if its value is empty.
    pub(crate) fn set(self, changes: &[(&str, &str)]) {
        let search = self.location.search.get_untracked();
        let mut pairs: Vec<_> = search.split('&').map(str::to_owned).collect();
        for (name, value) in changes {
            pairs.retain(|pair| !pair.is_empty() && pair.split('=').next() != Some(name));
            if !value.is_empty() {
                pairs.push(format!("{name}={}", links::encode(value)));
            }
        }
        self.replace(&pairs.join("&"));
    }

    fn replace(self, search: &str) {
        let mut address = links::view(&self.location.path.get_untracked());
        if !search.is_empty() {
            address = format!("{address}?{search}");
        }
        self.navigator.replace(address);
    }

    /// A menu that shows its `label` until one of `choices` is chosen.
    pub(crate) fn menu(
        self,
        name: &'static str,
        label: String,
        mut choices: Vec<(String, String)>,
    ) -> AnyView {
        choices.insert(0, (String::new(), label.clone()));
        let chosen = Signal::derive(move || self.get(name).unwrap_or_default());
        let choose = Callback::new(move |value: String| self.set(&[(name, &value)]));
        select(label, choices, chosen, choose)
    }

    pub(crate) fn menu_of<T: Spelled>(self, name: &'static str, label: String) -> AnyView {
        self.menu(name, label, options::<T>())
    }

    /// A menu of names that the server has given, which is not drawn while there are none.
    pub(crate) fn menu_of_names(
        self,
        name: &'static str,
        label: String,
        names: Memo<Vec<String>>,
    ) -> AnyView {
        let draw = move || {
            let choices: Vec<_> = names
                .get()
                .into_iter()
                .map(|one| (one.clone(), one))
                .collect();
            (!choices.is_empty()).then(|| self.menu(name, label.clone(), choices))
        };
        draw.into_any()
    }

    pub(crate) fn text(self, name: &'static str, label: String) -> AnyView {
        view! {
            <label class="field">
                <span>{label.clone()}</span>
                <input
                    name=name
                    placeholder=label
                    prop:value=move || self.get(name).unwrap_or_default()
                    on:input=move |event| self.set(&[(name, &event_target_value(&event))])
                />
            </label>
        }
        .into_any()
    }

    /// A row of `fields`, with a button that clears them all.
    pub(crate) fn bar(self, fields: Vec<AnyView>) -> AnyView {
        let clear = move || {
            let clear = move || self.replace("");
            (!self.is_empty())
                .then(|| super::controls::button("small quiet", t!("filters-reset"), clear))
        };
        view! { <div class="filters">{fields} {clear}</div> }.into_any()
    }
}

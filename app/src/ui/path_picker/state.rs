//! What is typed in a picker, and what happens when it is entered.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::browse::{PathMatch, PathReading};
use pathlore_core::path::WorkspacePath;

use crate::data::paths::Lookup;
use crate::data::remote::Remote;

#[derive(Clone, Copy)]
pub(super) struct Picker {
    /// The name of the text box.
    pub name: &'static str,
    /// What the ids of its elements start with.
    pub id: &'static str,
    pub typed: RwSignal<String>,
    /// The option that Enter takes. The first is what the text names, and the rest are suggestions.
    pub cursor: RwSignal<usize>,
    /// Texts that have been entered, and whose meaning the server has yet to tell.
    pub entered: RwSignal<Vec<String>>,
    /// May be for fewer letters than have been typed.
    lookup: Remote<Lookup>,
    accepts: fn(&PathMatch) -> bool,
    on_choose: Callback<Vec<WorkspacePath>>,
}

impl Picker {
    /// Text whose path does not pass `accepts` stays in the box when it is entered.
    pub(super) fn new(
        typed: RwSignal<String>,
        accepts: fn(&PathMatch) -> bool,
        on_choose: Callback<Vec<WorkspacePath>>,
    ) -> Self {
        let lookup = Remote::loaded_by(move || {
            let text = typed.get();
            async { Ok(Lookup::of(text).await) }
        });
        Self {
            name: "paths",
            id: "path",
            typed,
            cursor: RwSignal::new(0),
            entered: RwSignal::default(),
            lookup,
            accepts,
            on_choose,
        }
    }

    /// The readings that the options are drawn from.
    pub(super) fn readings(self) -> Vec<PathReading> {
        match self.lookup.get() {
            Some(lookup) if self.has_text() => lookup.readings.clone().unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The lookup of exactly what is typed, once it has arrived.
    pub(super) fn current_lookup(self) -> Option<Arc<Lookup>> {
        let lookup = self.lookup.get()?;
        (lookup.text == *self.typed.read()).then_some(lookup)
    }

    pub(super) fn has_text(self) -> bool {
        !self.typed.read().trim().is_empty()
    }

    /// Whether some text has yet to become paths.
    pub(super) fn is_pending(self) -> bool {
        self.has_text() || !self.entered.read().is_empty()
    }

    pub(super) fn option_count(self) -> usize {
        let readings = self.readings();
        readings.last().map_or(0, |last| 1 + last.suggestions.len())
    }

    /// Takes the option at `index`. A suggestion stands in for the last path of the text.
    pub(super) fn choose(self, index: usize) {
        if index == 0 {
            self.enter();
            return;
        }
        let mut readings = untrack(|| self.readings());
        if let Some(last) = readings.last_mut() {
            last.named = last.suggestions.get(index - 1).cloned();
            self.clear();
            self.take(readings);
        }
    }

    /// Takes what the text names. The box is free for the next path at once.
    pub(super) fn enter(self) {
        let text = self.typed.get_untracked();
        if text.trim().is_empty() {
            return;
        }
        let lookup = untrack(|| self.current_lookup());
        self.clear();
        if let Some(lookup) = lookup {
            self.take(lookup.readings_or_literal());
            return;
        }

        self.entered.write().push(text.clone());
        spawn_local(async move {
            let lookup = Lookup::of(text).await;
            // The view may have been removed, or its paths replaced, in the meantime.
            let entered = self.entered.try_get_untracked().unwrap_or_default();
            if let Some(position) = entered.iter().position(|text| *text == lookup.text) {
                self.entered.write().remove(position);
                self.take(lookup.readings_or_literal());
            }
        });
    }

    pub(super) fn clear(self) {
        self.typed.set(String::new());
        self.cursor.set(0);
    }

    fn take(self, readings: Vec<PathReading>) {
        let mut paths = Vec::new();
        let mut refused = Vec::new();
        for reading in readings {
            let is_clear = !reading.is_ambiguous();
            match reading.named {
                Some(named) if is_clear && (self.accepts)(&named) => paths.push(named.path),
                _ => refused.push(reading.typed),
            }
        }

        if !refused.is_empty() {
            if untrack(|| self.has_text()) {
                refused.push(self.typed.get_untracked());
            }
            self.typed.set(refused.join(", "));
        }
        if !paths.is_empty() {
            self.on_choose.run(paths);
        }
    }
}

//! The state that the parts of the page share: the graph, its drawing, and what is in focus.

use std::sync::Arc;

use leptos::prelude::*;
use pathlore_core::api::ReadGraph;
use pathlore_core::browse::has_words;
use pathlore_core::cochange::{Graph, GraphQuery};
use pathlore_core::drawing::{Drawing, Focus};

use super::settings::{Mode, Settings};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;

#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub settings: Settings,
    /// What the server is asked for. `None` while a neighbourhood has no centre.
    pub query: Memo<Option<GraphQuery>>,
    /// The server's answer to `query`.
    pub answer: Remote<Graph>,
    /// The graph to draw, which is empty while there is no response.
    pub graph: Memo<Arc<Graph>>,
    pub drawing: Memo<Arc<Drawing>>,
    pub hovered: RwSignal<Option<Focus>>,
    /// What is typed in the search field.
    pub search: RwSignal<String>,
}

impl Scene {
    pub(super) fn new(settings: Settings) -> Self {
        let query = Memo::new(move |_| settings.effective_query());
        let answer = fetch_graph(query);

        // A graph of the past is drawn with today's nodes. They then keep their places as the time
        // slider moves, and only the links change.
        let todays_query = Memo::new(move |_| {
            let past = query.get().filter(|query| query.at.is_some())?;
            Some(GraphQuery { at: None, ..past })
        });
        let todays_answer = fetch_graph(todays_query);
        let graph = Memo::new(move |_| match (answer.get(), todays_answer.get()) {
            (Some(past), Some(today)) => Arc::new(Graph::clone(&past).with_nodes_of(&today)),
            (graph, _) => graph.unwrap_or_default(),
        });

        let drawing = Memo::new(move |_| {
            // Untracked, so that the picture is centred anew only when the new graph arrives.
            let centre = query.get_untracked().and_then(|query| query.around);
            let drawing = match settings.mode.get() {
                Mode::Matrix => Drawing::matrix(&graph.read()),
                Mode::Map | Mode::Neighbourhood => Drawing::ring(&graph.read(), centre.as_ref()),
            };
            Arc::new(drawing)
        });

        Self {
            settings,
            query,
            answer,
            graph,
            drawing,
            hovered: RwSignal::new(None),
            search: RwSignal::default(),
        }
    }

    /// The node or link that the address selects, if the graph has it.
    pub(super) fn selection(self) -> Option<Focus> {
        let presentation = self.settings.presentation.read();
        let graph = self.graph.read();
        let a = presentation.a.as_ref()?;
        if let Some(b) = &presentation.b {
            let index = graph
                .links
                .iter()
                .position(|link| link.touches(a) && link.touches(b))?;
            Some(Focus::Link(index))
        } else {
            let index = graph.nodes.iter().position(|node| node.path == *a)?;
            Some(Focus::Node(index))
        }
    }

    /// Selects a node or a link, or clears the selection.
    pub(super) fn select(self, focus: Option<Focus>) {
        let graph = self.graph.get_untracked();
        self.hover(None);

        if let Some(Focus::Node(index)) = focus
            && let Some(node) = graph.nodes.get(index)
        {
            self.settings.select(Some(node.path.clone()), None);
        } else if let Some(Focus::Link(index)) = focus
            && let Some(link) = graph.links.get(index)
        {
            self.settings
                .select(Some(link.a.clone()), Some(link.b.clone()));
        } else {
            self.settings.select(None, None);
        }
    }

    pub(super) fn hover(self, focus: Option<Focus>) {
        if self.hovered.get_untracked() != focus {
            self.hovered.set(focus);
        }
    }

    /// What to highlight: whatever is hovered, or else the search's matches, or else the selection.
    pub(super) fn highlighted(self) -> Vec<Focus> {
        if let Some(hovered) = self.hovered.get() {
            return vec![hovered];
        }
        let search = self.search.read();
        if search.trim().is_empty() {
            return self.selection().into_iter().collect();
        }

        let mut matches = Vec::new();
        for (index, node) in self.graph.read().nodes.iter().enumerate() {
            if has_words(node.path.as_str(), &search) {
                matches.push(Focus::Node(index));
            }
        }
        matches
    }
}

fn fetch_graph(query: Memo<Option<GraphQuery>>) -> Remote<Graph> {
    let live = LiveUpdates::get();
    Remote::optional(move || {
        live.items.track();
        live.work.track();
        Some(ReadGraph {
            query: query.get()?,
        })
    })
}

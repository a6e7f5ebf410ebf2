//! The state that the parts of the page share: the graph, its drawing, and what is in focus.

use std::sync::Arc;

use leptos::prelude::*;
use pathlore_core::api::ReadGraph;
use pathlore_core::browse::has_words;
use pathlore_core::cochange::{Graph, GraphQuery};
use pathlore_core::drawing::{Drawing, Focus, Size};
use pathlore_core::settings::Marks;

use super::settings::{Mode, Settings};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;

/// The size that is assumed until the frame has been measured.
const INITIAL_FRAME_SIZE: Size = Size {
    width: 800.0,
    height: 600.0,
};

#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub settings: Settings,
    /// What the server is asked for. `None` while there is no picture to draw.
    pub query: Memo<Option<GraphQuery>>,
    /// The server's answer to `query`.
    pub answer: Remote<Graph>,
    /// The graph to draw, which is empty while there is no response.
    pub graph: Memo<Arc<Graph>>,
    pub drawing: Memo<Arc<Drawing>>,
    /// The room that the picture has.
    pub frame_size: RwSignal<Size>,
    pub hovered: RwSignal<Option<Focus>>,
    /// What is typed in the search field.
    pub search: RwSignal<String>,
    /// While the dialog of routine and ignored paths is open, the marks that it starts with on top
    /// of the saved ones.
    pub new_marks: RwSignal<Option<Marks>>,
}

impl Scene {
    pub(super) fn new(settings: Settings) -> Self {
        let query = Memo::new(move |_| settings.effective_query());
        let live = LiveUpdates::get();
        let answer: Remote<Graph> = Remote::optional(move || {
            live.items.track();
            live.work.track();
            Some(ReadGraph {
                query: query.get()?,
            })
        });
        let graph = Memo::new(move |_| {
            let mut graph = Arc::unwrap_or_clone(answer.get().unwrap_or_default());
            // The centre's own links get the first numbers, and so are the ones drawn.
            if let Some(centre) = &graph.centre {
                graph.links.sort_by_key(|link| !link.touches(centre));
            }
            Arc::new(graph)
        });

        let frame_size = RwSignal::new(INITIAL_FRAME_SIZE);
        let colouring = Memo::new(move |_| settings.presentation.read().colour);
        let drawing = Memo::new(move |_| {
            let drawing = if settings.mode.get() == Mode::Matrix {
                Drawing::matrix(&graph.read())
            } else {
                Drawing::map(&graph.read(), frame_size.get(), colouring.get())
            };
            Arc::new(drawing)
        });

        Self {
            settings,
            query,
            answer,
            graph,
            drawing,
            frame_size,
            new_marks: RwSignal::new(None),
            hovered: RwSignal::new(None),
            search: RwSignal::default(),
        }
    }

    /// The node or link that the address selects, if the graph has it.
    pub(super) fn selection(self) -> Option<Focus> {
        let (a, b) = self.settings.selected.get();
        let graph = self.graph.read();
        let a = &a?;
        if let Some(b) = &b {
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

//! The page's settings. They are kept in its address, so that any picture can be linked to.

use leptos::prelude::*;
use pathlore_core::cochange::GraphQuery;
use pathlore_core::drawing::Colouring;
use pathlore_core::path::WorkspacePath;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform::links;
use crate::platform::router::{Location, Navigator};

/// By default a picture has at most this many nodes, since more would make it unreadable.
const MAP_NODES: usize = 30;
const MATRIX_NODES: usize = 26;

/// What the page shows.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    #[default]
    Findings,
    /// The whole workspace, as tiles within their folders.
    Map,
    /// One path and its partners.
    Neighbourhood,
    /// The whole workspace, as a grid with a cell for each pair.
    Matrix,
}

/// What the table of links is sorted by.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Column {
    /// The numbers that the links have in the picture.
    #[default]
    Rank,
    Paths,
    Strength,
    Shared,
    Trend,
}

/// The settings that the server's graph does not depend on.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Presentation {
    pub mode: Mode,
    /// The selected node, or one end of the selected link.
    pub a: Option<WorkspacePath>,
    /// The other end of the selected link.
    pub b: Option<WorkspacePath>,
    #[serde(skip_serializing_if = "is_default")]
    pub sort: Column,
    /// Turns the column's natural order around.
    #[serde(skip_serializing_if = "is_default")]
    pub reverse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Colouring,
    /// Whether findings are about tests too.
    #[serde(skip_serializing_if = "is_default")]
    pub tests: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The query as the address has it. See also [`Self::effective_query`].
    pub query: Memo<GraphQuery>,
    pub presentation: Memo<Presentation>,
    /// These two are parts of the presentation, for what must not redraw when the rest changes.
    pub mode: Memo<Mode>,
    pub selected: Memo<(Option<WorkspacePath>, Option<WorkspacePath>)>,
    navigator: Navigator,
}

impl Settings {
    pub(super) fn from_address() -> Self {
        let search = Location::get().search;
        let presentation: Memo<Presentation> = Memo::new(move |_| read_valid_part(&search.read()));
        Self {
            query: Memo::new(move |_| read_valid_part(&search.read())),
            presentation,
            mode: Memo::new(move |_| presentation.read().mode),
            selected: Memo::new(move |_| {
                let Presentation { a, b, .. } = presentation.get();
                (a, b)
            }),
            navigator: Navigator::get(),
        }
    }

    /// The query, adjusted to the mode. `None` for findings, and while a neighbourhood has no centre.
    pub(super) fn effective_query(self) -> Option<GraphQuery> {
        let mut query = self.query.get();
        query.complete = false;
        let mode = self.mode.get();
        let usual_limit = if mode == Mode::Matrix {
            MATRIX_NODES
        } else {
            MAP_NODES
        };
        query.limit.get_or_insert(usual_limit);
        match mode {
            Mode::Findings => None,
            Mode::Map | Mode::Matrix => Some(GraphQuery {
                around: None,
                with: None,
                ..query
            }),
            Mode::Neighbourhood => query.around.is_some().then_some(query),
        }
    }

    pub(super) fn change_query(self, change: impl FnOnce(&mut GraphQuery)) {
        let mut query = self.query.get_untracked();
        change(&mut query);
        self.navigator
            .replace(address(&query, &self.presentation.get_untracked()));
    }

    pub(super) fn change_presentation(self, change: impl FnOnce(&mut Presentation)) {
        let mut presentation = self.presentation.get_untracked();
        change(&mut presentation);
        self.navigator
            .replace(address(&self.query.get_untracked(), &presentation));
    }

    /// Selects the node `a`, the link between `a` and `b`, or nothing.
    pub(super) fn select(self, a: Option<WorkspacePath>, b: Option<WorkspacePath>) {
        self.change_presentation(|presentation| {
            presentation.a = a;
            presentation.b = b;
        });
    }

    /// Switches to another kind of picture. A neighbourhood opens on whatever is selected, or else
    /// on its present centre, or else on `default_centre`.
    pub(super) fn set_mode(self, mode: Mode, default_centre: Option<WorkspacePath>) {
        let mut query = self.query.get_untracked();
        let selected = self.presentation.get_untracked().a;
        query.around = match mode {
            Mode::Neighbourhood => selected.or(query.around).or(default_centre),
            Mode::Findings | Mode::Map | Mode::Matrix => None,
        };
        // Findings heed none of the pictures' filters, so the address must not seem to have any.
        if mode == Mode::Findings {
            query = GraphQuery::default();
        }
        self.go_to(query, mode);
    }

    /// Shows the neighbourhood of `path`.
    pub(super) fn centre_on(self, path: WorkspacePath) {
        let mut query = self.query.get_untracked();
        query.around = Some(path);
        self.go_to(query, Mode::Neighbourhood);
    }

    /// Opens `folder` into a node for each of its entries, or closes it into a single node.
    ///
    /// `open_now` lists the folders that the picture has open, which the server may have chosen.
    pub(super) fn set_open(
        self,
        open_now: &[WorkspacePath],
        folder: &WorkspacePath,
        is_open: bool,
    ) {
        let mut open = open_now.to_vec();
        open.retain(|path| !folder.contains(path));
        // An empty list would let the server choose again, whereas the root alone opens none.
        open.push(WorkspacePath::root());
        if is_open {
            open.push(folder.clone());
            open.extend(folder.without_loose_files().loose_files());
        }
        open.sort();
        open.dedup();

        let query = GraphQuery {
            open,
            ..self.query.get_untracked()
        };
        self.go_to(query, self.mode.get_untracked());
    }

    /// Shows another picture, with nothing selected. Unlike adjusting the present one, this is a
    /// step that Back undoes.
    fn go_to(self, mut query: GraphQuery, mode: Mode) {
        query.with = None;
        let presentation = Presentation {
            mode,
            a: None,
            b: None,
            ..self.presentation.get_untracked()
        };
        self.navigator.go(address(&query, &presentation));
    }
}

/// Reads a query string, leaving out each value that `T` would not take.
fn read_valid_part<T: DeserializeOwned + Default>(search: &str) -> T {
    let mut valid = String::new();
    for pair in search.split('&') {
        let longer = format!("{valid}&{pair}");
        if serde_html_form::from_str::<T>(&longer).is_ok() {
            valid = longer;
        }
    }
    serde_html_form::from_str(&valid).unwrap_or_default()
}

fn address(query: &GraphQuery, presentation: &Presentation) -> String {
    let search = format!("{}&{}", query_string(presentation), query_string(query));
    links::view(&format!("/coupling?{}", search.trim_end_matches('&')))
}

/// Slashes are left as they are, which keeps the address readable.
fn query_string(value: &impl Serialize) -> String {
    let encoded = serde_html_form::to_string(value).unwrap_or_default();
    encoded.replace("%2F", "/")
}

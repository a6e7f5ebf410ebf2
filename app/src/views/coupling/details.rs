//! The side panel: all links, a link's evidence, or a node's activity, knowledge and links.

use std::sync::Arc;

use leptos::prelude::*;
use pathlore_core::api::ReadPlace;
use pathlore_core::browse::{Place, Summary};
use pathlore_core::cochange::{Graph, Node, Shape};
use pathlore_core::drawing::{Focus, LINKS_AT_REST};
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlElement, KeyboardEvent};

use super::evidence::LinkEvidence;
use super::scene::Scene;
use super::settings::Mode;
use super::{marks, table};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::controls::{button, icon_button};
use crate::ui::icon::Icon;
use crate::ui::items::Row;
use crate::ui::{self, items};

/// How many items are fetched from each of three lists: on a node's path, below it and above it.
const ITEMS_PER_LIST: usize = 3;

/// How many items are shown from those lists together.
const ITEMS_SHOWN: usize = 3;

/// The table of all links, or the details of whatever is selected.
pub(super) fn panel(scene: Scene) -> AnyView {
    let content = move || match scene.settings.selected.get() {
        (Some(a), b) => details(scene, a, b),
        (None, _) => all_links(scene),
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close(scene);
        }
    };
    view! { <aside class="card" on:keydown=on_key>{content}</aside> }.into_any()
}

fn all_links(scene: Scene) -> AnyView {
    let footnote = move || {
        let omitted = scene.graph.read().omitted_links;
        (omitted > 0).then(|| ui::span("footnote", t!("links-omitted", count = omitted)))
    };
    let hint = move || {
        let mut hint = t!("links-terms");
        let has_more = scene.graph.read().links.len() > LINKS_AT_REST;
        if has_more && scene.settings.mode.get() != Mode::Matrix {
            hint = format!("{hint} {}", t!("links-hint", count = LINKS_AT_REST));
        }
        ui::span("footnote", hint)
    };
    (hint, table::links(scene, None), footnote).into_any()
}

fn details(scene: Scene, a: WorkspacePath, b: Option<WorkspacePath>) -> AnyView {
    let (heading, body) = match b {
        Some(b) => {
            let heading = vec![ui::path_link(&a), ui::path_link(&b)];
            (heading, view! { <LinkEvidence scene a b /> }.into_any())
        }
        None => {
            let heading = vec![ui::path(&a)];
            let absent = || ui::placeholder(t!("node-absent"));
            let body = (
                move || selected_node(scene).unwrap_or_else(absent),
                table::links(scene, Some(a)),
            );
            (heading, body.into_any())
        }
    };

    // Whatever was used to select has either gone, or is far away in the order of the Tab key.
    request_animation_frame(|| focus(".details"));
    view! {
        <div class="details" tabindex="-1">
            <header>
                <h2>{heading}</h2>
                {icon_button(Icon::Close, t!("close"), move || close(scene))}
            </header>
            {body}
        </div>
    }
    .into_any()
}

/// Clears the selection, and gives the focus to the row or the tile that was selected.
fn close(scene: Scene) {
    let selector = match untrack(|| scene.selection()) {
        Some(Focus::Link(index)) => format!(".links [data-row='{index}'] button"),
        Some(Focus::Node(index)) => format!(".whole .node[data-node='{index}']"),
        None => ".canvas".to_owned(),
    };
    scene.select(None);
    request_animation_frame(move || focus(&selector));
}

/// The page stays where it is, since the picture shows the selection too.
fn focus(selector: &str) {
    let Ok(Some(element)) = document().query_selector(selector) else {
        return;
    };
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    // An element of SVG has the same method.
    let _ = element
        .unchecked_into::<HtmlElement>()
        .focus_with_options(&options);
}

/// `None` if the graph does not have the selected node.
fn selected_node(scene: Scene) -> Option<AnyView> {
    let Focus::Node(index) = scene.selection()? else {
        return None;
    };
    let graph = scene.graph.get();
    let node = graph.nodes.get(index)?;

    let activity = t!(
        "node-activity",
        files = node.files,
        changes = node.changes,
        recent = node.recent_changes
    );
    let details = view! {
        <p class="muted">{activity}</p>
        <div class="actions">{node_actions(scene, &graph, node)}</div>
        <NodeKnowledge path=node.place() add_address=links::new_item_on(&node.pins) />
    };
    Some(details.into_any())
}

/// Buttons that open the node, close the folder that holds it, show its neighbourhood, and mark it.
fn node_actions(scene: Scene, graph: &Arc<Graph>, node: &Node) -> Vec<AnyView> {
    let settings = scene.settings;
    let folder_button = |text: String, folder: WorkspacePath, is_open: bool| {
        let graph = Arc::clone(graph);
        button("small", text, move || {
            settings.set_open(&graph.open, &folder, is_open)
        })
    };

    let mut buttons = Vec::new();
    if settings.mode.get() != Mode::Neighbourhood {
        if node.shape != Shape::File {
            buttons.push(folder_button(t!("node-open"), node.path.clone(), true));
        }
        if let Some(parent) = closable_parent(graph, node) {
            let text = t!("node-close", name = parent.name());
            buttons.push(folder_button(text, parent, false));
        }
    }

    let path = node.path.clone();
    let centre = move || settings.centre_on(path.clone());
    buttons.push(button("small", t!("node-centre"), centre));
    if node.shape != Shape::LooseFiles {
        buttons.extend(marks::buttons_for(scene, &node.path));
    }
    buttons
}

/// The open folder that holds `node`. The root cannot be closed, but `/*`, its own files, can.
fn closable_parent(graph: &Graph, node: &Node) -> Option<WorkspacePath> {
    let folder = node.path.folder();
    if !folder.is_root() {
        return Some(folder);
    }
    let top_level_files = folder.loose_files()?;
    graph
        .open
        .contains(&top_level_files)
        .then_some(top_level_files)
}

/// The first few items that concern `path`, and links to add one or to see them all.
#[component]
fn NodeKnowledge(path: WorkspacePath, add_address: String) -> impl IntoView {
    let actions = view! {
        <div class="actions">
            {ui::link("button small primary edits", add_address, t!("add-knowledge"))}
            {ui::link("button small", links::place(&path), t!("node-browse"))}
        </div>
    };

    let live = LiveUpdates::get();
    let place = Remote::new(move || {
        live.items.track();
        ReadPlace {
            path: Some(path.clone()),
            limit: Some(ITEMS_PER_LIST),
        }
    });
    let body = (place.show(item_list), actions).into_any();
    ui::section(t!("knowledge"), String::new(), body)
}

fn item_list(place: &Place) -> AnyView {
    let Place {
        own,
        below,
        inherited,
        ..
    } = place;
    let all = own.items.iter().chain(&below.items).chain(&inherited.items);
    let rows: Vec<_> = all.take(ITEMS_SHOWN).map(item_row).collect();
    if rows.is_empty() {
        return ui::placeholder(t!("node-unknown"));
    }
    items::rows(rows)
}

fn item_row(item: &Summary) -> AnyView {
    let mut row = Row::new(&item.id, item.kind, &item.title);
    row.tags = items::tags(item);
    if let Some(scope) = item.paths.first() {
        row.footer.push(ui::path(scope.spelling()));
    }
    row.view()
}

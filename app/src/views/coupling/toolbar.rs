//! The controls above the picture: modes, search, filters and export.

use leptos::prelude::*;
use pathlore_core::api::{ReadGraph, Status};
use pathlore_core::cochange::{Graph, GraphQuery};
use pathlore_core::drawing::{self, Caption, Colouring};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::work::Source;

use super::scene::Scene;
use super::settings::{Mode, Settings};
use crate::data::remote::Remote;
use crate::platform::browser;
use crate::ui::controls::{self, button, checkbox, select, toggle};
use crate::ui::form::Submitter;
use crate::ui::path_picker;

/// The choices for the weakest link to draw, in percent.
const MIN_STRENGTHS: [u32; 5] = [0, 10, 20, 35, 50];

/// The choices for the most nodes to draw.
const NODE_LIMITS: [usize; 4] = [60, 100, 250, 500];

/// The choice of what to show, and the search for a path.
pub(super) fn modes(scene: Scene) -> AnyView {
    // Typing highlights matches in the picture. Choosing a path, which may be any in the
    // workspace, shows its neighbourhood.
    let centre_on = Callback::new(move |path| scene.settings.centre_on(path));
    view! {
        <div class="segmented" role="group" aria-label=t!("mode")>
            {mode_toggle(scene, Mode::Findings, t!("mode.findings"))}
            {mode_toggle(scene, Mode::Map, t!("mode.map"))}
            {mode_toggle(scene, Mode::Neighbourhood, t!("mode.neighbourhood"))}
            {mode_toggle(scene, Mode::Matrix, t!("mode.matrix"))}
        </div>
        {path_picker::one_path(t!("find-path"), scene.search, centre_on)}
    }
    .into_any()
}

pub(super) fn filters(settings: Settings) -> AnyView {
    let controls = vec![
        colour_choice(settings),
        strength_filter(settings),
        source_filter(settings),
        size_filter(settings),
        flag_filter(settings, t!("filter-tests"), |query| &mut query.hide_tests),
        flag_filter(settings, t!("filter-cross"), |query| {
            &mut query.cross_folder
        }),
        flag_filter(settings, t!("filter-routine"), |query| &mut query.routine),
    ];
    view! { <div class="toolbar">{controls}</div> }.into_any()
}

fn colour_choice(settings: Settings) -> AnyView {
    let selected = Signal::derive(move || settings.presentation.read().colour.as_str().to_owned());
    let choose = Callback::new(move |value: String| {
        let colour = Colouring::from_spelling(&value).unwrap_or_default();
        settings.change_presentation(|presentation| presentation.colour = colour);
    });
    let choice = move || {
        let has_tiles = settings.mode.get() != Mode::Matrix;
        has_tiles.then(|| {
            select(
                t!("filter-colour"),
                controls::options::<Colouring>(),
                selected,
                choose,
            )
        })
    };
    choice.into_any()
}

fn mode_toggle(scene: Scene, mode: Mode, text: String) -> AnyView {
    let is_current = Signal::derive(move || scene.settings.mode.get() == mode);
    let switch = move || {
        let graph = scene.graph.get_untracked();
        let busiest = graph.nodes.iter().max_by_key(|node| node.recent_changes);
        scene
            .settings
            .set_mode(mode, busiest.map(|node| node.path.clone()));
    };
    toggle(text, is_current, Box::new(switch))
}

fn strength_filter(settings: Settings) -> AnyView {
    let options =
        MIN_STRENGTHS.map(|percent| (percent.to_string(), t!("strength-from", value = percent)));
    let read = |query: &GraphQuery| {
        let percent = (query.min_strength * 100.0).round() as u32;
        percent.to_string()
    };
    let write = |query: &mut GraphQuery, value: &str| {
        let percent: u32 = value.parse().unwrap_or(0);
        query.min_strength = f64::from(percent) / 100.0;
    };
    select_filter(settings, t!("filter-strength"), options.into(), read, write)
}

fn source_filter(settings: Settings) -> AnyView {
    let mut options = vec![(String::new(), t!("source-all"))];
    options.extend(controls::options::<Source>());
    let read = |query: &GraphQuery| query.source.map_or("", Source::as_str).to_owned();
    let write = |query: &mut GraphQuery, value: &str| query.source = Source::from_spelling(value);
    select_filter(settings, t!("filter-source"), options, read, write)
}

fn size_filter(settings: Settings) -> AnyView {
    let mut options = vec![(String::new(), t!("size-legible"))];
    for limit in NODE_LIMITS {
        options.push((limit.to_string(), t!("size-up-to", count = limit)));
    }
    let read = |query: &GraphQuery| match query.limit {
        Some(limit) => limit.to_string(),
        None => String::new(),
    };
    let write = |query: &mut GraphQuery, value: &str| query.limit = value.parse().ok();
    select_filter(settings, t!("filter-size"), options, read, write)
}

/// A drop-down list for one field of the query. `read` and `write` convert between that field and
/// an option's value.
fn select_filter(
    settings: Settings,
    label: String,
    options: Vec<(String, String)>,
    read: fn(&GraphQuery) -> String,
    write: fn(&mut GraphQuery, &str),
) -> AnyView {
    let selected = Signal::derive(move || read(&settings.query.read()));
    let choose = move |value: String| settings.change_query(|query| write(query, &value));
    select(label, options, selected, Callback::new(choose))
}

/// A checkbox for the field of the query that `field` picks.
fn flag_filter(
    settings: Settings,
    label: String,
    field: fn(&mut GraphQuery) -> &mut bool,
) -> AnyView {
    let is_checked = Signal::derive(move || *field(&mut settings.query.get()));
    let set = move |is_checked| settings.change_query(|query| *field(query) = is_checked);
    checkbox(label, is_checked, Callback::new(set))
}

/// Buttons that download the picture, or all links that pass its filters. Draws nothing while there
/// are no links.
pub(super) fn export_buttons(scene: Scene) -> AnyView {
    let status = expect_context::<Remote<Status>>();
    let caption = move |query: &GraphQuery| {
        let latest = untrack(|| status.get()?.work.as_ref()?.latest);
        Caption::new(query, latest.unwrap_or_else(browser::now))
    };

    let download_svg = move || {
        let query = scene.query.get_untracked().unwrap_or_default();
        let graph = scene.graph.get_untracked();
        let svg = scene
            .drawing
            .read_untracked()
            .to_svg(&graph, &caption(&query));
        browser::download("coupling.svg", "image/svg+xml", &svg);
    };
    let submitter = Submitter::new();
    let download_csv = move || {
        let mut query = scene.query.get_untracked().unwrap_or_default();
        query.complete = true;
        let caption = caption(&query);
        submitter.send(ReadGraph { query }, move |graph: Graph| {
            let csv = drawing::to_csv(&graph.links, &caption);
            browser::download("coupling.csv", "text/csv", &csv);
        });
    };

    let has_links = Memo::new(move |_| !scene.graph.read().links.is_empty());
    let buttons = move || {
        if !has_links.get() {
            return Vec::new();
        }
        vec![
            button("small", t!("export-svg"), download_svg),
            button("small", t!("export-csv"), download_csv),
        ]
    };
    (buttons, submitter.error_notice()).into_any()
}

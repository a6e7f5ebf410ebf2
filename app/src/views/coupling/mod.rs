//! The Coupling page: what stands out in how files change together, and pictures of all of it.
//!
//! [`Settings`] come from the address, and decide which graph is fetched. The [`Scene`] holds that
//! graph and its drawing, and is passed to every part of the page.

mod camera;
mod canvas;
mod details;
mod evidence;
mod findings;
mod marks;
mod scene;
mod settings;
mod table;
mod time_slider;
mod toolbar;

use leptos::prelude::*;
use pathlore_core::cochange::{FindingKind, Graph, GraphQuery, Link};
use pathlore_core::path::{Scope, WorkspacePath};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use self::canvas::Canvas;
use self::scene::Scene;
use self::settings::{Mode, Settings};
use self::time_slider::TimeSlider;
use crate::platform::links;
use crate::ui::controls::button;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS};

/// The page at `/coupling`.
pub(crate) fn coupling() -> impl IntoView {
    ui::set_title(&t!("coupling"));

    let scene = Scene::new(Settings::from_address());
    let shows_findings = Memo::new(move |_| scene.settings.mode.get() == Mode::Findings);
    let body = move || {
        if shows_findings.get() {
            findings::list(scene.settings)
        } else {
            (toolbar::filters(scene.settings), picture_and_panel(scene)).into_any()
        }
    };

    view! {
        <div class="page wide coupling">
            <header class="page-head">
                <h1>{t!("coupling")}</h1>
                {toolbar::modes(scene)}
                <div class="actions">
                    {marks::opener(scene)}
                    {toolbar::export_buttons(scene)}
                </div>
            </header>
            {body}
        </div>
    }
}

fn picture_and_panel(scene: Scene) -> AnyView {
    let is_empty = Memo::new(move |_| scene.graph.read().nodes.is_empty());
    let needs_centre = Memo::new(move |_| scene.query.read().is_none());
    let picture = move || {
        if needs_centre.get() {
            ui::empty(
                Icon::Search,
                t!("centre-none"),
                t!("centre-none-help"),
                NO_ACTIONS,
            )
        } else if is_empty.get() {
            scene
                .answer
                .show(move |graph| nothing_to_draw(scene.settings, graph))
        } else {
            view! { <Canvas scene /> }.into_any()
        }
    };

    // A link's evidence is worth reading even when no link is strong enough to be drawn.
    let has_no_panel = move || is_empty.get() && scene.settings.selected.read().1.is_none();
    view! {
        <div class="scene" class:empty-scene=has_no_panel>
            <div class="picture card">
                {picture}
                <TimeSlider scene />
            </div>
            {details::panel(scene)}
        </div>
    }
    .into_any()
}

/// Explains an empty graph, and offers the step that may fill it.
fn nothing_to_draw(settings: Settings, graph: &Graph) -> AnyView {
    let query = settings.query.get();
    let unfiltered = GraphQuery {
        around: query.around.clone(),
        routine: query.routine,
        ..GraphQuery::default()
    };
    if query.at.is_some()
        || query.source.is_some()
        || query.min_strength > 0.0
        || query.cross_folder
        || query.hide_tests
    {
        let clear_filters = move || settings.change_query(|query| *query = unfiltered.clone());
        let clear = button("", t!("filters-clear"), clear_filters);
        return ui::empty(
            Icon::Coupling,
            t!("links-none"),
            t!("links-none-help"),
            clear,
        );
    }

    let Some(centre) = query
        .around
        .filter(|_| settings.mode.get() == Mode::Neighbourhood)
    else {
        return ui::empty(
            Icon::Coupling,
            t!("pairs-none"),
            t!("pairs-none-help"),
            NO_ACTIONS,
        );
    };
    if graph.centre.is_none() {
        let title = t!("centre-unknown", path = centre.relative());
        return ui::empty(Icon::Search, title, t!("centre-unknown-help"), NO_ACTIONS);
    }
    let show_routine = move || settings.change_query(|query| query.routine = true);
    let action = (!query.routine).then(|| button("", t!("routine-show"), show_routine));
    let title = t!("centre-alone", path = centre.relative());
    ui::empty(Icon::Coupling, title, t!("centre-alone-help"), action)
}

/// A tag for each thing that is unusual about a link.
fn link_tags(link: &Link) -> Vec<AnyView> {
    let mut tags = Vec::new();
    if link.new {
        tags.push(ui::tag("accent", FindingKind::New.label()));
    }
    if link.hidden {
        tags.push(ui::tag("warning", t!("tag-hidden")));
    }
    if link.routine {
        tags.push(ui::tag("", t!("tag-routine")));
    }
    tags
}

/// A link to the editor, with a rule that changing `changed` requires changing `required`. There is
/// none for a folder's own files, which no scope stands for.
fn rule_button(
    class: &'static str,
    changed: &WorkspacePath,
    required: &WorkspacePath,
) -> Option<AnyView> {
    if changed.is_loose_files() || required.is_loose_files() {
        return None;
    }
    let changed = Scope::try_from(changed.clone()).ok()?;
    let required = Scope::try_from(required.clone()).ok()?;
    let address = links::new_requirement(&[changed], &[required]);
    Some(ui::link(class, address, t!("draft-rule")))
}

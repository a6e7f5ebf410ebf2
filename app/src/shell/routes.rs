//! Which view an address shows.
//!
//! To add a view, give it a folder in `views` and a line in [`route_for`]. To list it in the
//! sidebar and the palette too, add it to `sections`.

use leptos::prelude::*;
use pathlore_core::t;

use super::sections::KNOWLEDGE;
use crate::platform::router::Location;
use crate::platform::{browser, links};
use crate::ui;
use crate::ui::icon::Icon;
use crate::views::{
    activity, agent, conflicts, coupling, editor, inbox, item, knowledge, overview, reviews,
    settings, table, task,
};

struct Route {
    /// Identifies the view, since function pointers cannot be compared reliably.
    name: &'static str,
    draw: fn() -> AnyView,
}

/// The [`Route`] to the view that a function draws.
macro_rules! route {
    ($draw:path) => {
        Route {
            name: stringify!($draw),
            draw: || $draw().into_any(),
        }
    };
}

fn route_for(path: &str) -> Route {
    let segments: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    if is_left_out_of_report(&segments) {
        return route!(left_out_of_report);
    }
    match segments[..] {
        [] => route!(overview::overview),
        ["pins"] => route!(overview::pins_page),
        ["coupling"] => route!(coupling::coupling),
        ["agent"] => route!(agent::agent_view),
        ["inbox"] => route!(inbox::inbox_page),
        ["conflicts"] => route!(conflicts::list_page),
        ["conflicts", _] => route!(conflicts::conflict_page),
        ["reviews"] => route!(reviews::reviews),
        ["reviews", _] => route!(reviews::review_page),
        ["activity"] => route!(activity::activity),
        ["tasks", _] => route!(task::task_page),
        ["table"] => route!(table::table_page),
        ["settings"] | ["settings", _] => route!(settings::settings),
        ["knowledge"] => route!(knowledge::place_page),
        ["search"] => route!(knowledge::search_page),
        ["deleted"] => route!(knowledge::deleted_page),
        ["items", "new"] | ["items", _, "edit"] => route!(editor::editor),
        ["items", _] | ["items", _, _] => route!(item::item_page),
        _ => route!(not_found),
    }
}

fn is_left_out_of_report(segments: &[&str]) -> bool {
    match *segments {
        [part @ ("conflicts" | "reviews" | "deleted"), ..] => !browser::has_part(part),
        ["items", _, "history" | "blame"] => !browser::has_part("history"),
        ["items", "new"] | ["items", _, "edit"] | ["inbox" | "table" | "tasks", ..] => {
            browser::is_report()
        }
        _ => false,
    }
}

fn not_found() -> AnyView {
    ui::set_title(&t!("not-found"));
    dead_end(t!("not-found"), t!("no-such-view"))
}

fn left_out_of_report() -> AnyView {
    dead_end(t!("report-left-out"), t!("report-left-out-help"))
}

fn dead_end(title: String, help: String) -> AnyView {
    let home = ui::link("button", links::view("/"), t!("overview"));
    ui::empty(Icon::Search, title, help, home)
}

/// The view for the current address. Knowledge pages are drawn beside the tree of paths, which
/// keeps its state from one such page to the next.
pub(super) fn current_view() -> AnyView {
    let path = Location::get().path;
    let has_tree = Memo::new(move |_| KNOWLEDGE.contains(&path.read()));
    let draw = move || {
        let has_tree = has_tree.get();
        if has_tree {
            untrack(|| knowledge::with_tree(outlet(path, has_tree)))
        } else {
            outlet(path, has_tree)
        }
    };
    draw.into_any()
}

/// Draws the view for `path`, and replaces it only when the path leads to a different view.
fn outlet(path: Memo<String>, has_tree: bool) -> AnyView {
    let route_name = Memo::new(move |previous: Option<&&str>| {
        let path = path.read();
        // An outlet of the wrong kind is about to be removed, and must not draw the next view.
        let is_leaving = KNOWLEDGE.contains(&path) != has_tree;
        match previous {
            Some(previous) if is_leaving => *previous,
            _ => route_for(&path).name,
        }
    });
    let draw = move || {
        let name = route_name.get();
        Location::provide(Box::new(move |path| route_for(path).name == name));
        untrack(route_for(&path.get_untracked()).draw)
    };
    draw.into_any()
}

//! The picture's links as a sortable table.

use std::cmp::Ordering;

use leptos::prelude::*;
use pathlore_core::cochange::{Graph, Link};
use pathlore_core::drawing::Focus;
use pathlore_core::path::WorkspacePath;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::link_tags;
use super::scene::Scene;
use super::settings::{Column, Settings};
use crate::ui::{self, controls};

/// How many links are listed until the user asks for more.
const INITIAL_LIMIT: usize = 100;

/// A row tells its paths from at most this many nodes that have the same names.
const MAX_NAMESAKES: usize = 12;

impl Column {
    /// The natural order: paths from A, figures from the largest, and rising trends first. Links that
    /// are equal keep the order of their numbers.
    fn compare(self, left: &Link, right: &Link) -> Ordering {
        match self {
            Self::Rank => Ordering::Equal,
            Self::Paths => (&left.a, &left.b).cmp(&(&right.a, &right.b)),
            Self::Strength => right.strength.total_cmp(&left.strength),
            Self::Shared => right.shared.cmp(&left.shared),
            Self::Trend => left.trend.cmp(&right.trend),
        }
    }
}

/// Lists all links, or `only` those of one node.
pub(super) fn links(scene: Scene, only: Option<WorkspacePath>) -> AnyView {
    let settings = scene.settings;
    let limit = RwSignal::new(INITIAL_LIMIT);
    let order = Memo::new(move |_| {
        let presentation = settings.presentation.read();
        (presentation.sort, presentation.reverse)
    });

    let rows = move || {
        let graph = scene.graph.get();
        let (column, is_reversed) = order.get();
        let mut links: Vec<_> = graph.links.iter().enumerate().collect();
        links.retain(|(_, link)| only.as_ref().is_none_or(|node| link.touches(node)));
        links.sort_by(|(_, left), (_, right)| column.compare(left, right));
        if is_reversed {
            links.reverse();
        }

        let unlisted = links.len().saturating_sub(limit.get());
        links.truncate(limit.get());
        let rows: Vec<_> = links
            .into_iter()
            .map(|(index, link)| row(scene, &graph, index, link))
            .collect();
        let more = controls::show_more(unlisted, limit);
        (
            rows,
            more.map(|more| view! { <tr><td colspan="5">{more}</td></tr> }),
        )
    };

    view! {
        <table class="links" aria-label=t!("table-label")>
            <thead>
                <tr>
                    {heading(Column::Rank, t!("column.rank"), settings)}
                    {heading(Column::Paths, t!("column.paths"), settings)}
                    {heading(Column::Strength, t!("column.strength"), settings)}
                    {heading(Column::Shared, t!("column.shared"), settings)}
                    {heading(Column::Trend, t!("column.trend"), settings)}
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}

fn heading(column: Column, text: String, settings: Settings) -> AnyView {
    let aria_sort = move || {
        let presentation = settings.presentation.read();
        let starts_high = matches!(column, Column::Strength | Column::Shared);
        let is_descending = starts_high != presentation.reverse;
        (presentation.sort == column).then_some(if is_descending {
            "descending"
        } else {
            "ascending"
        })
    };
    // A second click reverses the order.
    let sort = move |_| {
        settings.change_presentation(|presentation| {
            presentation.reverse = presentation.sort == column && !presentation.reverse;
            presentation.sort = column;
        });
    };
    view! {
        <th aria-sort=aria_sort>
            <button on:click=sort>{text}</button>
        </th>
    }
    .into_any()
}

/// `index` is the link's position in the graph, by which the picture knows it.
fn row(scene: Scene, graph: &Graph, index: usize, link: &Link) -> AnyView {
    let focus = Some(Focus::Link(index));
    let has_same_name =
        |path: &&WorkspacePath| [link.a.name(), link.b.name()].contains(&path.name());
    let paths = graph.nodes.iter().map(|node| &node.path);
    let namesakes: Vec<_> = paths.filter(has_same_name).take(MAX_NAMESAKES).collect();
    let rank_class = format!("rank {}", link.trend.as_str());
    view! {
        <tr
            data-row=index
            on:pointermove=move |_| scene.hover(focus)
            on:pointerleave=move |_| scene.hover(None)
            on:click=move |_| scene.select(focus)
        >
            <td><span class=rank_class>{index + 1}</span></td>
            <td>
                <button>{ui::path_pair(&link.a, &link.b, &namesakes)}</button>
                {link_tags(link)}
            </td>
            <td>{ui::percent(link.strength)}</td>
            <td>{t!("number", value = link.shared)}</td>
            <td>{ui::trend(link.trend)}</td>
        </tr>
    }
    .into_any()
}

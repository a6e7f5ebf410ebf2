//! Summarises a workspace's coupling: its areas, its top pairs of files, and its clusters.
//!
//! An *area* is one of the groups that remain once the busiest folders have been opened.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::clusters::{Cluster, find_clusters};
use super::graph::Node;
use super::links::{Coupling, Link};
use super::pinned_items::MAX_MENTIONS;
use super::{PinSelector, PinnedItems, Shown, Trend, View};
use crate::item::Mention;

const LINKS_PER_AREA: usize = 3;

/// An area is busy if it has at least the mean number of recent changes, and at least this many.
const MIN_BUSY_CHANGES: u32 = 3;

/// A folder or file, with its activity and the other areas that change with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Area {
    pub node: Node,
    /// Whether the area's share of the workspace's changes is rising or fading.
    pub trend: Trend,
    /// The area's strongest links to other areas.
    pub links: Vec<Link>,
    /// The link with the most shared changes in the last half year, which need not be the strongest.
    #[serde(default)]
    pub most_often: Option<Link>,
    /// The first few items pinned in it.
    pub items: Vec<Mention>,
    /// Whether the area changes often and is coupled to others, but has no items.
    pub gap: bool,
}

impl Area {
    /// Sorts the areas that most need notes first. Those are the busiest, except that the files at
    /// the top and in folders such as `.github` are settings, with less to explain than code.
    pub fn need_for_notes(&self) -> impl Ord + use<> {
        let top = self.node.path.segments().next();
        let is_settings = top.is_none_or(|top| top.starts_with(['.', '*']));
        (is_settings, Reverse(self.node.recent_changes))
    }

    /// Whether it is coupled to others and has no items of its own. Unlike a gap, it need not be
    /// among the busiest, and may inherit items from a folder above it.
    pub fn lacks_notes(&self) -> bool {
        !self.links.is_empty() && self.node.items == 0 && self.node.recent_changes > 0
    }
}

/// An overview of which parts of the workspace change together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Areas {
    /// Busiest first.
    pub areas: Vec<Area>,
    /// Pairs of files, strongest first, routine ones last.
    pub pairs: Vec<Link>,
    pub clusters: Vec<Cluster>,
}

impl View<'_> {
    /// Builds the summary, with at most `limit` entries in each of its lists.
    pub fn areas(self, items: &impl PinnedItems, shown: Shown, limit: usize) -> Areas {
        let mut pairs = self.coupling(&self.group_by_file(shown)).links;
        if shown.routine {
            // The sort is stable, so both halves stay in order of strength.
            pairs.sort_by_key(|pair| pair.routine);
        } else {
            pairs.retain(|pair| !pair.routine);
        }
        let mut clusters = find_clusters(&pairs, items);
        let mut areas = self.folder_areas(items, shown);

        areas.truncate(limit);
        pairs.truncate(limit);
        clusters.truncate(limit);
        Areas {
            areas,
            pairs,
            clusters,
        }
    }

    fn folder_areas(self, items: &impl PinnedItems, shown: Shown) -> Vec<Area> {
        let groups = self.group_by_folder(&self.busiest_folders(shown), shown);
        let Coupling { groups, mut links } = self.coupling(&groups);
        links.retain(|link| shown.routine || !link.routine);

        let recent_changes: u32 = groups.iter().map(|active| active.activity.recent).sum();
        let mean_recent_changes = recent_changes / groups.len().max(1) as u32;
        let busy_threshold = mean_recent_changes.max(MIN_BUSY_CHANGES);

        let mut areas = Vec::with_capacity(groups.len());
        for active in groups {
            let node = self.node(active, items);
            let all_links = links.iter().filter(|link| link.touches(&node.path));
            let own_links: Vec<_> = all_links.clone().take(LINKS_PER_AREA).cloned().collect();
            let most_often =
                all_links.min_by_key(|link| Reverse((link.recent_shared, link.shared)));
            let is_busy = active.activity.recent >= busy_threshold;
            let has_knowledge =
                node.items > 0 || items.count(&PinSelector::Covering(&node.place())) > 0;
            areas.push(Area {
                most_often: most_often.cloned(),
                node,
                trend: active.trend,
                items: items.mentions(&PinSelector::of_group(self, active.group), MAX_MENTIONS),
                gap: is_busy && !own_links.is_empty() && !has_knowledge,
                links: own_links,
            });
        }
        areas
    }
}

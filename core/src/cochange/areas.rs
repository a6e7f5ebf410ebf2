//! Summarises a workspace's coupling: its areas, its top pairs of files, and its clusters.
//!
//! An *area* is one of the groups that remain once the busiest folders have been opened.

use serde::{Deserialize, Serialize};

use super::clusters::{Cluster, find_clusters};
use super::graph::Node;
use super::links::{Activity, Coupling, Link, Trend};
use super::pinned_items::MAX_MENTIONS;
use super::{PinSelector, PinnedItems, View};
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
    /// The first few items pinned in it.
    pub items: Vec<Mention>,
    /// Whether the area changes often and is coupled to others, but has no items.
    pub gap: bool,
}

impl Area {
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
    pub fn areas(self, items: &impl PinnedItems, include_routine: bool, limit: usize) -> Areas {
        let mut pairs = self.coupling(&self.group_by_file()).links;
        if include_routine {
            // The sort is stable, so both halves stay in order of strength.
            pairs.sort_by_key(|pair| pair.routine);
        } else {
            pairs.retain(|pair| !pair.routine);
        }
        let mut clusters = find_clusters(&pairs, items);
        let mut areas = self.folder_areas(items, include_routine);

        areas.truncate(limit);
        pairs.truncate(limit);
        clusters.truncate(limit);
        Areas {
            areas,
            pairs,
            clusters,
        }
    }

    fn folder_areas(self, items: &impl PinnedItems, include_routine: bool) -> Vec<Area> {
        let groups = self.group_by_folder(&self.busiest_folders(), include_routine);
        let Coupling { groups, links } = self.coupling(&groups);

        let mut workspace = Activity::default();
        for active in &groups {
            workspace.add(active.activity);
        }
        let mean_recent_changes = workspace.recent / groups.len().max(1) as u32;
        let busy_threshold = mean_recent_changes.max(MIN_BUSY_CHANGES);

        let mut areas = Vec::with_capacity(groups.len());
        for active in groups {
            let node = self.node(active, items);
            let own_links: Vec<_> = links
                .iter()
                .filter(|link| link.touches(&node.path) && (include_routine || !link.routine))
                .take(LINKS_PER_AREA)
                .cloned()
                .collect();
            let is_busy = active.activity.recent >= busy_threshold;
            let has_knowledge =
                node.items > 0 || items.count(&PinSelector::Covering(&node.place())) > 0;
            areas.push(Area {
                node,
                trend: Trend::of(active.activity, workspace),
                items: items.mentions(&PinSelector::of_group(self, active.group), MAX_MENTIONS),
                gap: is_busy && !own_links.is_empty() && !has_knowledge,
                links: own_links,
            });
        }
        areas
    }
}

//! Selects a part of the coupling that is small enough to draw.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use super::groups::Group;
use super::links::{ActiveGroup, Coupling, Link};
use super::{PinSelector, PinnedItems, Shown, Trend, View, WorkFilter};
use crate::path::WorkspacePath;
use crate::time::Timestamp;
use crate::work::Source;

const DEFAULT_NODES: usize = 34;
const MAX_NODES: usize = 500;

/// A graph may have this many links, however few nodes it has.
const MIN_LINK_LIMIT: usize = 34;

/// Knowledge about the top-level files is pinned on this many of them.
const MAX_PINS: usize = 5;

/// Says which graph to build: a map of the whole workspace, or one path's neighbourhood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct GraphQuery {
    /// Draws this path's neighbourhood instead of the map.
    pub around: Option<WorkspacePath>,
    /// A partner that the neighbourhood has in any case, even if the pair is routine.
    pub with: Option<WorkspacePath>,
    /// The folders to open; `/` alone opens none. Left out, the busiest are opened.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Vec<WorkspacePath>,
    pub at: Option<Timestamp>,
    pub source: Option<Source>,
    /// Includes routine pairs.
    #[serde(skip_serializing_if = "is_default")]
    pub routine: bool,
    /// Leaves out tests, and their changes.
    #[serde(skip_serializing_if = "is_default")]
    pub hide_tests: bool,
    /// Leaves out links within one folder.
    #[serde(skip_serializing_if = "is_default")]
    pub cross_folder: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub min_strength: f64,
    /// At most this many nodes, up to 500, and four times as many links.
    pub limit: Option<usize>,
    /// Gives every link that passes the filters, whatever the limit.
    #[serde(skip_serializing_if = "is_default")]
    pub complete: bool,
}

/// What a node of the graph stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Shape {
    File,
    Folder,
    /// A folder's own files, spelled `folder/*`.
    LooseFiles,
}

/// A file or folder in the co-change graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Node {
    pub path: WorkspacePath,
    pub shape: Shape,
    pub files: usize,
    pub changes: u32,
    /// Changes in the last half year.
    pub recent_changes: u32,
    /// Of its share of the changes of all nodes.
    #[serde(default)]
    pub trend: Trend,
    /// How many items are pinned here.
    pub items: usize,
    /// Where to pin an item about it. For the top-level files these are the busiest of them, since
    /// their folder is the whole workspace.
    #[serde(default)]
    pub pins: Vec<WorkspacePath>,
}

/// Files and folders, linked where they change together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Graph {
    /// In tree order.
    pub nodes: Vec<Node>,
    /// Strongest first.
    pub links: Vec<Link>,
    pub open: Vec<WorkspacePath>,
    /// Links that pass the filters and were left out to keep the picture legible.
    pub omitted_links: usize,
    /// A neighbourhood's centre, by the path that it had at the time. Missing if no recorded change
    /// has touched it.
    #[serde(default)]
    pub centre: Option<WorkspacePath>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GraphQuery {
    pub fn filter(&self) -> WorkFilter {
        WorkFilter {
            at: self.at,
            source: self.source,
        }
    }

    pub fn shown(&self) -> Shown {
        Shown {
            routine: self.routine,
            tests: !self.hide_tests,
        }
    }

    fn passes_filters(&self, link: &Link, shown: Shown) -> bool {
        (shown.routine || !link.routine)
            && (!self.cross_folder || link.crosses_folders())
            && link.strength >= self.min_strength
    }

    fn max_nodes(&self) -> usize {
        self.limit.unwrap_or(DEFAULT_NODES).min(MAX_NODES)
    }

    /// The default picture is kept sparse. A caller who sets a limit gets three times the links.
    fn max_links(&self, nodes: usize) -> usize {
        let links = match self.limit {
            Some(_) => nodes * 4,
            None => nodes * 4 / 3,
        };
        links.max(MIN_LINK_LIMIT)
    }
}

impl Node {
    /// Returns the file or folder that knowledge about this node is pinned on.
    pub fn place(&self) -> WorkspacePath {
        self.path.without_loose_files()
    }

    fn tree_order(&self, other: &Self) -> Ordering {
        self.path.segments().cmp(other.path.segments())
    }
}

impl View<'_> {
    /// Builds a graph of the busiest linked groups and their strongest links.
    pub fn graph(self, query: &GraphQuery, items: &impl PinnedItems) -> Graph {
        let choice = match &query.around {
            Some(centre) => self.neighbourhood(centre, query),
            None => self.workspace_map(query),
        };
        let Coupling {
            mut groups,
            mut links,
        } = self.coupling(&choice.groups);
        links.retain(|link| query.passes_filters(link, choice.shown));
        let matching_links = links.len();

        let featured = choice.featured(&groups, query.max_nodes());
        remove_unlinked(&mut groups, &links, &featured);
        if !query.complete {
            // The sort is stable, so the others stay in order of activity.
            groups.sort_by_key(|active| !featured.contains(&active.group.path));
            groups.truncate(query.max_nodes());
            let shown: BTreeSet<_> = groups.iter().map(|active| &active.group.path).collect();
            links.retain(|link| shown.contains(&link.a) && shown.contains(&link.b));
            links = select_links(
                &links,
                choice.centre.as_ref(),
                query.max_links(groups.len()),
            );
            remove_unlinked(&mut groups, &links, &featured);
        }

        let mut nodes: Vec<_> = groups
            .into_iter()
            .map(|group| self.node(group, items))
            .collect();
        nodes.sort_by(Node::tree_order);
        Graph {
            nodes,
            omitted_links: matching_links - links.len(),
            links,
            open: choice.open.into_iter().collect(),
            centre: choice.centre,
        }
    }

    pub(super) fn node(self, active: ActiveGroup, items: &impl PinnedItems) -> Node {
        let ActiveGroup {
            group,
            activity,
            trend,
        } = active;
        let shape = if group.subject.folder.is_none() {
            Shape::File
        } else if group.path.is_loose_files() {
            Shape::LooseFiles
        } else {
            Shape::Folder
        };
        Node {
            path: group.path.clone(),
            shape,
            files: group.subject.files.len(),
            changes: activity.changes,
            recent_changes: activity.recent,
            trend,
            items: items.count(&PinSelector::of_group(self, group)),
            pins: self.pins_for(group),
        }
    }

    /// See [`Node::pins`].
    fn pins_for(self, group: &Group) -> Vec<WorkspacePath> {
        let place = group.path.without_loose_files();
        if !place.is_root() {
            return vec![place];
        }
        let files = group.subject.files.iter();
        let mut files: Vec<_> = files
            .map(|&file| (self.recent_work_on(file), file))
            .collect();
        files.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        files.truncate(MAX_PINS);
        let paths = files.into_iter().filter_map(|(_, file)| self.path_of(file));
        paths.cloned().collect()
    }
}

/// Removes the groups that have no link, unless they are `featured`.
fn remove_unlinked(
    groups: &mut Vec<ActiveGroup>,
    links: &[Link],
    featured: &BTreeSet<&WorkspacePath>,
) {
    let linked: BTreeSet<_> = links.iter().flat_map(|link| [&link.a, &link.b]).collect();
    groups.retain(|active| {
        linked.contains(&active.group.path) || featured.contains(&active.group.path)
    });
}

/// Picks at most `limit` of `links`, which are sorted strongest first and stay in that order. The
/// centre's links and each node's strongest link are picked before any others.
fn select_links(links: &[Link], centre: Option<&WorkspacePath>, limit: usize) -> Vec<Link> {
    let mut strongest_of: HashMap<&WorkspacePath, usize> = HashMap::new();
    for (index, link) in links.iter().enumerate() {
        strongest_of.entry(&link.a).or_insert(index);
        strongest_of.entry(&link.b).or_insert(index);
    }

    let (mut selected, optional): (Vec<usize>, Vec<usize>) = (0..links.len()).partition(|&index| {
        let link = &links[index];
        strongest_of[&link.a] == index
            || strongest_of[&link.b] == index
            || centre.is_some_and(|centre| link.touches(centre))
    });
    selected.extend(optional);
    selected.truncate(limit);
    selected.sort_unstable();
    selected
        .into_iter()
        .map(|index| links[index].clone())
        .collect()
}

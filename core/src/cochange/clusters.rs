//! Finds small sets of files that are strongly linked although they are in different folders.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::links::{Link, STRONG};
use super::pinned_items::MAX_MENTIONS;
use super::{PinSelector, PinnedItems, Trend};
use crate::item::{Mention, distinct};
use crate::path::WorkspacePath;
use crate::rounded;

const MIN_FILES: usize = 3;

/// The limit keeps a file with many links from pulling everything into one cluster.
const MAX_FILES: usize = 8;

/// Only links with this many shared changes join files into a cluster.
const MIN_SHARED_CHANGES: u32 = 3;

/// Files in different folders that change together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cluster {
    pub paths: Vec<WorkspacePath>,
    /// The mean strength of the links within it.
    pub strength: f64,
    pub trend: Trend,
    pub hidden: bool,
    pub items: Vec<Mention>,
}

/// A set of files that has been joined along links, and that may qualify as a [`Cluster`].
struct Component<'a> {
    paths: Vec<&'a WorkspacePath>,
    /// The links that have both ends among `paths`.
    links: Vec<&'a Link>,
}

/// Returns the clusters, with the greatest total strength first. `pairs` are the links between
/// single files, strongest first.
pub(super) fn find_clusters(pairs: &[Link], items: &impl PinnedItems) -> Vec<Cluster> {
    let strong: Vec<_> = pairs
        .iter()
        .filter(|pair| {
            !pair.routine && pair.strength >= STRONG && pair.shared >= MIN_SHARED_CHANGES
        })
        .collect();
    let mut components = join_files(&strong);
    components.retain(|component| component.paths.len() >= MIN_FILES && component.spans_folders());
    components.sort_by(|a, b| b.total_strength().total_cmp(&a.total_strength()));
    components
        .into_iter()
        .map(|component| component.into_cluster(items))
        .collect()
}

/// Joins the two ends of each link in turn, unless that would exceed [`MAX_FILES`]. A component
/// that has been merged into another is left empty.
fn join_files<'a>(links: &[&'a Link]) -> Vec<Component<'a>> {
    let mut components = Vec::new();
    let mut component_of: HashMap<&WorkspacePath, usize> = HashMap::default();
    for link in links {
        for path in [&link.a, &link.b] {
            if !component_of.contains_key(path) {
                component_of.insert(path, components.len());
                components.push(Component {
                    paths: vec![path],
                    links: Vec::new(),
                });
            }
        }

        let a = component_of[&link.a];
        let b = component_of[&link.b];
        if a != b && components[a].paths.len() + components[b].paths.len() <= MAX_FILES {
            for path in std::mem::take(&mut components[b].paths) {
                component_of.insert(path, a);
                components[a].paths.push(path);
            }
        }
    }

    for link in links {
        let component = component_of[&link.a];
        if component == component_of[&link.b] {
            components[component].links.push(link);
        }
    }
    components
}

impl Component<'_> {
    fn spans_folders(&self) -> bool {
        self.paths
            .windows(2)
            .any(|pair| pair[0].folder() != pair[1].folder())
    }

    fn total_strength(&self) -> f64 {
        self.links.iter().map(|link| link.strength).sum()
    }

    /// Returns the trend that more than half of the links have, or else `Steady`.
    fn majority_trend(&self) -> Trend {
        for trend in [Trend::Rising, Trend::Fading] {
            let votes = self.links.iter().filter(|link| link.trend == trend).count();
            if votes * 2 > self.links.len() {
                return trend;
            }
        }
        Trend::Steady
    }

    fn into_cluster(mut self, items: &impl PinnedItems) -> Cluster {
        self.paths.sort_unstable();
        let mut mentions = distinct(
            self.paths
                .iter()
                .flat_map(|path| items.mentions(&PinSelector::Covering(path), MAX_MENTIONS)),
        );
        mentions.truncate(MAX_MENTIONS);
        Cluster {
            strength: rounded(self.total_strength() / self.links.len() as f64),
            trend: self.majority_trend(),
            hidden: self.links.iter().any(|link| link.hidden),
            items: mentions,
            paths: self.paths.into_iter().cloned().collect(),
        }
    }
}

//! Nests a graph's nodes by folder, so that the part of a path that several share is said once.

use crate::cochange::{Graph, Node, Shape};
use crate::path::WorkspacePath;
use crate::t;

/// Frames are nested at most this deep, since each takes room from those inside it.
const MAX_NESTING: usize = 3;

/// A tile is from one to this many times as large as the smallest.
const MAX_WEIGHT: f64 = 4.0;

/// A part of the map.
pub(super) enum Block {
    Tile {
        /// Its index in the graph.
        node: usize,
        name: String,
        weight: f64,
    },
    /// A folder, around the nodes that are in it.
    Frame { heading: String, content: Box<Self> },
    /// Two blocks that the layout puts side by side, or one above the other.
    Pair(Box<[Self; 2]>),
}

impl Block {
    /// Returns `None` for a graph without nodes.
    pub(super) fn of(graph: &Graph) -> Option<Self> {
        let busiest = graph.nodes.iter().map(|node| node.recent_changes);
        let nester = Nester {
            graph,
            most_changes: busiest.fold(1, u32::max),
        };
        let all: Vec<_> = (0..graph.nodes.len()).collect();
        nester.content_of(0, &all, 0)
    }

    pub(super) fn weight(&self) -> f64 {
        match self {
            Self::Tile { weight, .. } => *weight,
            // A heading takes about as much room as half of a small tile.
            Self::Frame { content, .. } => content.weight() + 0.5,
            Self::Pair(pair) => pair[0].weight() + pair[1].weight(),
        }
    }
}

struct Nester<'a> {
    graph: &'a Graph,
    most_changes: u32,
}

impl Nester<'_> {
    fn path(&self, node: usize) -> &WorkspacePath {
        &self.graph.nodes[node].path
    }

    /// Arranges `nodes`, which are in tree order and share a folder that is `depth` deep. That
    /// folder's own tiles come first, and then a frame for each of its subfolders.
    fn content_of(&self, depth: usize, nodes: &[usize], nesting: usize) -> Option<Block> {
        let (own, deeper): (Vec<usize>, Vec<usize>) = nodes
            .iter()
            .partition(|&&node| self.path(node).depth() <= depth + 1);

        let tiles = own.into_iter().map(|node| self.tile(node)).collect();
        let mut blocks = Vec::from_iter(paired(tiles));
        let is_innermost = nesting + 1 >= MAX_NESTING;
        if is_innermost {
            let mut deeper = deeper;
            deeper.sort_by_key(|&node| self.path(node).folder());
            for run in deeper.chunk_by(|&a, &b| self.path(a).folder() == self.path(b).folder()) {
                blocks.extend(self.frame(depth, run, nesting));
            }
        } else {
            for run in deeper.chunk_by(|&a, &b| self.path(a).common_depth(self.path(b)) > depth) {
                blocks.extend(self.frame(depth, run, nesting));
            }
        }
        paired(blocks)
    }

    /// Puts a frame around `nodes`, and names it by all that they share below `outer_depth`.
    fn frame(&self, outer_depth: usize, nodes: &[usize], nesting: usize) -> Option<Block> {
        let first = self.path(*nodes.first()?).folder();
        let shared_depths = nodes
            .iter()
            .map(|&node| self.path(node).folder().common_depth(&first));
        let depth = shared_depths.min()?;
        let segments: Vec<_> = first.segments().take(depth).skip(outer_depth).collect();
        Some(Block::Frame {
            heading: segments.join("/") + "/",
            content: Box::new(self.content_of(depth, nodes, nesting + 1)?),
        })
    }

    fn tile(&self, index: usize) -> Block {
        let node = &self.graph.nodes[index];
        // Weights go in steps of a half, so that one more commit seldom moves anything.
        let activity = libm::sqrt(f64::from(node.recent_changes) / f64::from(self.most_changes));
        let mut weight = 1.0 + (activity * (MAX_WEIGHT - 1.0) * 2.0).round() / 2.0;
        if self.graph.centre.as_ref() == Some(&node.path) {
            // The centre holds an end of every link.
            weight = MAX_WEIGHT * 1.5;
        }
        Block::Tile {
            node: index,
            name: name_of(node),
            weight,
        }
    }
}

fn name_of(node: &Node) -> String {
    match node.shape {
        Shape::File => node.path.name().to_owned(),
        Shape::Folder => format!("{}/", node.path.name()),
        Shape::LooseFiles if node.path.depth() == 1 => t!("top-level-files"),
        Shape::LooseFiles => t!("own-files"),
    }
}

/// Joins `blocks` into one, by halving them again and again where the weights are most even.
fn paired(mut blocks: Vec<Block>) -> Option<Block> {
    if blocks.len() < 2 {
        return blocks.pop();
    }

    let weights: Vec<_> = blocks.iter().map(Block::weight).collect();
    let half = weights.iter().sum::<f64>() / 2.0;
    let mut split = 1;
    let mut before = weights[0];
    while split + 1 < blocks.len() && before + weights[split] / 2.0 < half {
        before += weights[split];
        split += 1;
    }
    let second = paired(blocks.split_off(split))?;
    Some(Block::Pair(Box::new([paired(blocks)?, second])))
}

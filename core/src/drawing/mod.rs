//! Lays out a coupling graph and writes it as SVG, both for the dashboard and for export.
//!
//! Positions follow from the tree, with no force simulation, so a picture is settled from its first
//! frame and is the same every time. Each element carries a `data-node` or `data-link` attribute,
//! which is its index in the graph's lists.
//!
//! The map takes three steps: `blocks` nests the nodes by folder, `layout` gives each a rectangle,
//! and `map` draws them, with the links on the courses that `routing` finds.

mod blocks;
mod export;
mod geometry;
mod label;
mod layout;
mod map;
mod matrix;
mod routing;
mod svg;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use self::export::{Caption, to_csv};
pub use self::geometry::Size;
use crate::cochange::{Graph, Link};
use crate::spelled::spelled;
use crate::t;

/// A link needs at least this strength to be drawn at full emphasis, so that a picture with only
/// weak links looks weak.
const MIN_FULL_STRENGTH: f64 = 0.4;

/// The map draws this many links until one of its nodes or links is in focus. More would be hard to
/// follow.
pub const LINKS_AT_REST: usize = 8;

spelled!(
    /// What the colour of the map's tiles shows.
    Colouring, "colouring" { #[default] Knowledge = "knowledge", Trend = "trend" }
);

/// A node or link that the user is pointing at or has selected, by its index in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Node(usize),
    Link(usize),
}

/// A picture, kept as separate pieces of SVG so that any of them can be highlighted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// The height that keeps the labels at their full size. It is 0 for a picture that is meant to
    /// be scaled.
    pub needed_height: f64,
    /// The symbols that need explaining. Each is an attribute of the message `legend`.
    symbols: Vec<&'static str>,
    /// Whatever is drawn behind the links and nodes.
    backdrop: String,
    /// The names of the folders around the nodes, which are drawn over the links.
    headings: String,
    nodes: Vec<DrawnNode>,
    /// In the graph's order.
    links: Vec<DrawnLink>,
    /// How many of `links` are drawn while nothing is in focus.
    links_at_rest: usize,
}

/// A node's label is drawn over the links, and its shape under them.
#[derive(Clone, Debug, PartialEq)]
struct DrawnNode {
    shape: String,
    label: String,
}

/// A link's ends are drawn over all lines, so that no line hides a number.
#[derive(Clone, Debug, PartialEq)]
struct DrawnLink {
    index: usize,
    line: String,
    dots: String,
    /// The indexes of its two nodes.
    ends: [usize; 2],
}

impl Drawing {
    /// Draws the nodes as tiles within their folders, filling `frame`, and numbers each link at both
    /// of its ends.
    pub fn map(graph: &Graph, frame: Size, colouring: Colouring) -> Self {
        map::draw(graph, frame, colouring)
    }

    /// Draws a grid with a row and a column for each node.
    pub fn matrix(graph: &Graph) -> Self {
        matrix::draw(graph)
    }

    /// Each symbol that needs explaining, with its meaning.
    pub fn legend(&self) -> Vec<(&'static str, String)> {
        let explain = |&symbol: &&'static str| (symbol, t!(&format!("legend.{symbol}")));
        self.symbols.iter().map(explain).collect()
    }

    /// Returns the elements of the whole picture.
    pub fn markup(&self) -> String {
        let nodes: Vec<_> = self.nodes.iter().collect();
        let links: Vec<_> = self.links.iter().take(self.links_at_rest).collect();
        self.backdrop.clone() + &self.stack(&nodes, &links)
    }

    /// Returns the elements in focus, the links of the nodes among them, and those links' ends.
    /// They are laid over the picture, so that hovering never redraws the whole of it.
    pub fn highlight(&self, focus: &[Focus]) -> String {
        if focus.is_empty() {
            return String::new();
        }

        let is_node_in_focus = |node: usize| focus.contains(&Focus::Node(node));
        let mut links = Vec::new();
        let mut linked_nodes = Vec::new();
        for link in &self.links {
            if focus.contains(&Focus::Link(link.index))
                || link.ends.into_iter().any(is_node_in_focus)
            {
                links.push(link);
                linked_nodes.extend(link.ends);
            }
        }
        let mut nodes = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if is_node_in_focus(index) || linked_nodes.contains(&index) {
                nodes.push(node);
            }
        }
        // These are copies, and the Tab key should stop only at the originals.
        self.stack(&nodes, &links).replace(" tabindex=\"0\"", "")
    }

    /// Puts the pieces in their layers, with the strongest links on top of the others.
    fn stack(&self, nodes: &[&DrawnNode], links: &[&DrawnLink]) -> String {
        let mut markup = String::new();
        markup.extend(nodes.iter().map(|node| node.shape.as_str()));
        markup.extend(links.iter().rev().map(|link| link.line.as_str()));
        markup.push_str(&self.headings);
        markup.extend(nodes.iter().map(|node| node.label.as_str()));
        markup.extend(links.iter().rev().map(|link| link.dots.as_str()));
        markup
    }
}

/// Returns the strength that is drawn at full emphasis, which is usually the strongest link's.
fn full_strength(graph: &Graph) -> f64 {
    let strengths = graph.links.iter().map(|link| link.strength);
    strengths.fold(MIN_FULL_STRENGTH, f64::max)
}

/// Returns each link whose two nodes are in the graph, with its own index and theirs.
fn links_with_ends(graph: &Graph) -> Vec<(usize, &Link, [usize; 2])> {
    let index_of: BTreeMap<_, _> = graph
        .nodes
        .iter()
        .enumerate()
        .map(|(index, node)| (&node.path, index))
        .collect();

    let mut links = Vec::with_capacity(graph.links.len());
    for (index, link) in graph.links.iter().enumerate() {
        if let (Some(&a), Some(&b)) = (index_of.get(&link.a), index_of.get(&link.b)) {
            links.push((index, link, [a, b]));
        }
    }
    links
}

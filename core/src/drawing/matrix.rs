//! Lays a graph out as an adjacency matrix: a row and a column for each node, and a cell for each
//! link. The stronger the link, the darker its cell.

use super::geometry::Point;
use super::label::Label;
use super::svg::{link_group, node_group};
use super::{Drawing, DrawnLink, DrawnNode, full_strength, links_with_ends};
use crate::cochange::Graph;

// These lengths are in pixels.
const CELL_SIZE: f64 = 22.0;
const MARGIN: f64 = 20.0;

/// Column labels slant upward at this angle. Its sine and cosine give the room that they need.
const SLANT_DEGREES: u32 = 50;
const SLANT_SINE: f64 = 0.77;
const SLANT_COSINE: f64 = 0.64;

/// A cell that is more opaque than this gets light text.
const DARK_CELL_OPACITY: f64 = 0.6;

pub(super) fn draw(graph: &Graph) -> Drawing {
    let labels: Vec<_> = graph.nodes.iter().map(Label::of).collect();
    let widest_label = labels.iter().map(Label::width).fold(0.0, f64::max);
    let grid = Grid {
        left: MARGIN + widest_label,
        top: MARGIN + widest_label * SLANT_SINE,
        rows: labels.len(),
    };

    let mut nodes = Vec::with_capacity(labels.len());
    // A slanted label can reach past the right edge of the grid.
    let mut width_with_labels = grid.side();
    for (index, (node, label)) in graph.nodes.iter().zip(&labels).enumerate() {
        nodes.push(DrawnNode {
            shape: node_group(index, node, &grid.node_shapes(index, label)),
            label: String::new(),
        });
        let label_end = (index + 1) as f64 * CELL_SIZE + label.width() * SLANT_COSINE;
        width_with_labels = width_with_labels.max(label_end);
    }

    let full_strength = full_strength(graph);
    let mut links = Vec::with_capacity(graph.links.len());
    for (index, link, [a, b]) in links_with_ends(graph) {
        let opacity = 0.1 + 0.9 * link.strength / full_strength;
        let one_way = cell(grid.corner(a, b), link.strength, opacity);
        let other_way = cell(grid.corner(b, a), link.strength, opacity);
        links.push(DrawnLink {
            index,
            line: link_group(index, link, &(one_way + &other_way)),
            dots: String::new(),
            ends: [a, b],
        });
    }
    Drawing {
        width: grid.left + width_with_labels + MARGIN,
        height: grid.top + grid.side() + MARGIN,
        backdrop: grid.backdrop(),
        symbols: vec!["cell", "mark"],
        links_at_rest: links.len(),
        nodes,
        links,
        ..Drawing::default()
    }
}

/// The square of cells, without the labels around it.
struct Grid {
    left: f64,
    top: f64,
    rows: usize,
}

impl Grid {
    fn side(&self) -> f64 {
        CELL_SIZE * self.rows as f64
    }

    /// Returns the top left corner of a cell.
    fn corner(&self, row: usize, column: usize) -> Point {
        Point {
            x: self.left + CELL_SIZE * column as f64,
            y: self.top + CELL_SIZE * row as f64,
        }
    }

    /// Draws the empty grid, with lines between its rows and between its columns.
    fn backdrop(&self) -> String {
        let Self { left, top, .. } = self;
        let side = self.side();
        let mut lines = String::new();
        for index in 1..self.rows {
            let Point { x, y } = self.corner(index, index);
            lines += &format!("M{x:.0},{top:.0}v{side}M{left:.0},{y:.0}h{side}");
        }
        format!(
            "<rect class=\"blank\" x=\"{left:.0}\" y=\"{top:.0}\" width=\"{side}\" \
             height=\"{side}\"/><path class=\"rule\" d=\"{lines}\"/>"
        )
    }

    /// Draws the labels of a node's row and column, and a dot where the two cross.
    fn node_shapes(&self, index: usize, label: &Label) -> String {
        let corner = self.corner(index, index);
        let row_label = label.markup(&format!(
            "x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"end\"",
            x = self.left - 8.0,
            y = corner.y + 15.0,
        ));
        let column_label = label.markup(&format!(
            "transform=\"translate({x:.0},{y:.0}) rotate(-{SLANT_DEGREES})\"",
            x = corner.x + 13.0,
            y = self.top - 6.0,
        ));
        let dot = format!(
            "<circle class=\"mark\" cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"3.5\"/>",
            x = corner.x + CELL_SIZE / 2.0,
            y = corner.y + CELL_SIZE / 2.0,
        );
        [row_label, column_label, dot].concat()
    }
}

/// Draws a filled cell, with the link's strength written on it as a percentage.
fn cell(corner: Point, strength: f64, opacity: f64) -> String {
    let square = format!(
        "<rect class=\"cell\" x=\"{x:.0}\" y=\"{y:.0}\" width=\"{size}\" height=\"{size}\" \
         rx=\"2\" fill-opacity=\"{opacity:.2}\"/>",
        x = corner.x + 1.0,
        y = corner.y + 1.0,
        size = CELL_SIZE - 2.0,
    );
    let inverse = if opacity > DARK_CELL_OPACITY {
        " inverse"
    } else {
        ""
    };
    let figure = format!(
        "<text class=\"figure{inverse}\" x=\"{x:.0}\" y=\"{y:.0}\">{percent:.0}</text>",
        x = corner.x + CELL_SIZE / 2.0,
        y = corner.y + 14.5,
        percent = strength * 100.0,
    );
    square + &figure
}

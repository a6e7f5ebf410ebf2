//! Draws the map: a tile for each node, a frame for each folder, and numbered links between tiles.

use super::blocks::Block;
use super::geometry::{Point, Rectangle, Size};
use super::label::{self, LINE_HEIGHT};
use super::layout::{Layout, TILE_PADDING};
use super::routing::{Course, Router};
use super::svg::{escape, link_group, node_group};
use super::{
    Colouring, Drawing, DrawnLink, DrawnNode, LINKS_AT_REST, full_strength, links_with_ends,
};
use crate::cochange::{Graph, Link, Node, Trend};
use crate::spelled::Spelled;

/// With more nodes than this, the map is laid out larger than its frame, and is scaled to fit.
const MAX_NODES_AT_FULL_SIZE: usize = 60;

/// Such a map has this many square pixels for each node.
const AREA_PER_NODE: f64 = 9000.0;

/// Text sits on its baseline, which is this far below the top of its line.
const BASELINE: f64 = 11.0;

pub(super) fn draw(graph: &Graph, mut frame: Size, colouring: Colouring) -> Drawing {
    let Some(root) = Block::of(graph) else {
        return Drawing::default();
    };
    let is_scaled = graph.nodes.len() > MAX_NODES_AT_FULL_SIZE;
    if is_scaled {
        let area = graph.nodes.len() as f64 * AREA_PER_NODE;
        let growth = libm::sqrt(area / (frame.width * frame.height).max(1.0)).max(1.0);
        frame.width *= growth;
        frame.height *= growth;
    }
    let mut layout = Layout::of(&root, frame);
    layout.tiles.sort_by_key(|&(node, ..)| node);

    let mut drawing = Drawing {
        width: layout.width,
        height: layout.height,
        needed_height: if is_scaled { 0.0 } else { layout.needed_height },
        symbols: symbols(colouring),
        links_at_rest: LINKS_AT_REST,
        ..Drawing::default()
    };
    for &(heading, area) in &layout.frames {
        drawing.backdrop += &area.markup("frame");
        let heading = label::cut_to_fit(heading, area.width - 2.0 * TILE_PADDING);
        drawing.headings += &text("heading", &heading, area, 3.0);
    }

    let mut free_areas = Vec::with_capacity(layout.tiles.len());
    let mut names = Vec::with_capacity(layout.tiles.len());
    for &(index, name, area) in &layout.tiles {
        let lines = label::wrap(name, area.width - 2.0 * TILE_PADDING);
        let name_height = TILE_PADDING + lines.len() as f64 * LINE_HEIGHT;
        free_areas.push(area.inset(name_height, 2.0));
        names.push(Rectangle {
            width: area.width.min(label::width_of(name) + TILE_PADDING),
            height: name_height,
            ..area
        });
        drawing
            .nodes
            .push(tile(graph, index, &lines, area, colouring));
    }
    drawing.links = draw_links(graph, Router::new(&free_areas, &names));
    drawing
}

fn symbols(colouring: Colouring) -> Vec<&'static str> {
    let tiles: &[&str] = match colouring {
        Colouring::Knowledge => &["known"],
        Colouring::Trend => &["busier", "quieter"],
    };
    [tiles, &["steady", "rising", "fading", "sizes"]].concat()
}

fn tile(
    graph: &Graph,
    index: usize,
    lines: &[String],
    area: Rectangle,
    colouring: Colouring,
) -> DrawnNode {
    let node = &graph.nodes[index];
    let mut class = format!("tile {}", colour_of(node, colouring));
    if graph.centre.as_ref() == Some(&node.path) {
        class += " centre";
    }

    let mut label = String::new();
    for (row, line) in lines.iter().enumerate() {
        label += &text("name", line, area, TILE_PADDING + row as f64 * LINE_HEIGHT);
    }
    DrawnNode {
        shape: node_group(index, node, &area.markup(&class)),
        label: format!("<g class=\"label\" data-node=\"{index}\" aria-hidden=\"true\">{label}</g>"),
    }
}

fn colour_of(node: &Node, colouring: Colouring) -> &'static str {
    match (colouring, node.trend) {
        (Colouring::Knowledge, _) if node.items > 0 => "known",
        (Colouring::Trend, Trend::Rising) => "busier",
        (Colouring::Trend, Trend::Fading) => "quieter",
        _ => "plain",
    }
}

/// A line of text, `down` pixels below the top of `area`.
fn text(class: &str, line: &str, area: Rectangle, down: f64) -> String {
    let x = area.x + TILE_PADDING;
    let y = area.y + down + BASELINE;
    format!(
        "<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\">{}</text>",
        escape(line)
    )
}

fn draw_links(graph: &Graph, mut router: Router) -> Vec<DrawnLink> {
    let full_strength = full_strength(graph);

    let mut drawn = Vec::with_capacity(graph.links.len());
    for (index, link, [a, b]) in links_with_ends(graph) {
        let course = router.route(a, b);
        let dots = dot(course.from, index + 1, link) + &dot(course.to, index + 1, link);
        drawn.push(DrawnLink {
            index,
            line: link_group(index, link, &line(course, link, full_strength)),
            dots: link_group(index, link, &dots),
            ends: [a, b],
        });
    }
    drawn
}

/// The line lies on a wider one in the colour of the page, which shows which is on top where two
/// cross, and is easier to hit with the pointer.
fn line(Course { from, control, to }: Course, link: &Link, full_strength: f64) -> String {
    let path = format!("M{from}Q{control} {to}");
    let width = 1.0 + 3.0 * link.strength / full_strength;
    format!(
        "<path class=\"casing\" d=\"{path}\" stroke-width=\"{:.1}\"/>\
         <path class=\"link {}\" d=\"{path}\" stroke-width=\"{width:.1}\"/>",
        width + 3.5,
        link.trend.as_str(),
    )
}

fn dot(Point { x, y }: Point, number: usize, link: &Link) -> String {
    let trend = link.trend.as_str();
    let size = if number > 99 { " long" } else { "" };
    format!(
        "<circle class=\"end {trend}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"8.5\"/>\
         <text class=\"rank{size}\" x=\"{x:.1}\" y=\"{:.1}\">{number}</text>",
        y + 3.7,
    )
}

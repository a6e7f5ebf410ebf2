//! Tests of whole pictures and exports.

use super::blocks::Block;
use super::label::{LINE_HEIGHT, width_of, wrap};
use super::layout::{Layout, TILE_PADDING};
use super::{Caption, Colouring, Drawing, Focus, LINKS_AT_REST, Size, to_csv};
use crate::cochange::{CoChange, Graph, GraphQuery, WorkFilter};
use crate::fixtures::{day, history, paths};
use crate::index::Knowledge;
use crate::work::{Source, WorkUnit};

const LAPTOP: Size = Size {
    width: 640.0,
    height: 520.0,
};
const PHONE: Size = Size {
    width: 340.0,
    height: 400.0,
};

fn graph_of(index: &CoChange, open: &str) -> Graph {
    let query = GraphQuery {
        open: paths(open),
        limit: Some(500),
        ..GraphQuery::default()
    };
    index
        .view(WorkFilter::default())
        .graph(&query, &Knowledge::default())
}

fn pairs(count: usize) -> Graph {
    let steps: Vec<_> = (0..count)
        .map(|n| {
            format!(
                "{}x apps/web/src/{n} apps/job/a-much-longer-name-{n}",
                2 + n % 5
            )
        })
        .collect();
    let open = "apps apps/web apps/web/src apps/job";
    graph_of(&history(&steps.join(";")), open)
}

fn map(graph: &Graph) -> Drawing {
    Drawing::map(graph, LAPTOP, Colouring::Knowledge)
}

#[test]
fn tiles_fill_the_frame_without_overlap_and_each_holds_its_whole_name() {
    for (count, frame) in [
        (1, LAPTOP),
        (7, LAPTOP),
        (15, LAPTOP),
        (15, PHONE),
        (30, PHONE),
    ] {
        let root = Block::of(&pairs(count)).unwrap();
        let layout = Layout::of(&root, frame);
        assert_eq!((layout.tiles.len(), layout.width), (count * 2, frame.width));

        let mut covered = 0.0;
        for (position, &(_, name, tile)) in layout.tiles.iter().enumerate() {
            let room = tile.width - 2.0 * TILE_PADDING;
            let lines = wrap(name, room);
            assert_eq!(lines.concat(), name);
            assert!(lines.iter().all(|line| width_of(line) <= room));
            assert!(tile.height >= lines.len() as f64 * LINE_HEIGHT + 20.0);
            assert!(tile.x + tile.width <= layout.width && tile.y + tile.height <= layout.height);

            for (_, _, other) in &layout.tiles[..position] {
                let is_beside = tile.x >= other.x + other.width || other.x >= tile.x + tile.width;
                let is_above = tile.y >= other.y + other.height || other.y >= tile.y + tile.height;
                assert!(is_beside || is_above, "{tile:?} {other:?}");
            }
            covered += tile.width * tile.height;
        }
        assert!(covered > 0.7 * layout.width * layout.height);
    }
}

#[test]
fn a_shared_prefix_is_said_once() {
    let root = Block::of(&pairs(3)).unwrap();
    let frames = Layout::of(&root, LAPTOP).frames;
    let headings: Vec<_> = frames.iter().map(|&(heading, _)| heading).collect();
    assert_eq!(headings, ["apps/", "job/", "web/src/"]);
}

#[test]
fn the_strongest_links_are_numbered_at_both_ends_and_any_other_can_be_brought_up() {
    let drawing = map(&pairs(12));
    let whole = drawing.markup();
    assert_eq!(whole.matches("class=\"link ").count(), LINKS_AT_REST);
    assert_eq!(whole.matches("class=\"rank\"").count(), 2 * LINKS_AT_REST);

    let last = drawing.highlight(&[Focus::Link(11)]);
    assert_eq!(last.matches(">12</text>").count(), 2);
}

#[test]
fn a_highlight_holds_a_node_its_links_and_their_other_ends() {
    let graph = graph_of(&history("2x a b; 2x a c; 2x d e"), "");
    let highlight = map(&graph).highlight(&[Focus::Node(0)]);
    assert_eq!(highlight.matches("class=\"link ").count(), 2);
    assert_eq!(highlight.matches("class=\"tile ").count(), 3);
}

#[test]
fn exports_say_what_they_show_and_as_of_when() {
    let graph = pairs(2);
    let query = GraphQuery {
        hide_tests: true,
        min_strength: 0.2,
        ..GraphQuery::default()
    };
    let caption = Caption::new(&query, day(9));
    let filters = "All work; no routine pairs; no tests; strength of 20% and up";
    let svg = map(&graph).to_svg(&graph, &caption);
    for expected in [&day(9).date(), filters, "Has knowledge", "1. apps/job/"] {
        assert!(svg.contains(expected), "{expected}");
    }
    let ending = format!(",{},\"{filters}\"\r\n", day(9).date());
    assert_eq!(to_csv(&graph.links, &caption).matches(&ending).count(), 2);
}

#[test]
fn hostile_names_stay_text() {
    let unit = WorkUnit {
        paths: paths("<script>\"&\u{1b} =cmd() <b>/x"),
        ..WorkUnit::default()
    };
    let mut index = CoChange::default();
    index.record(Source::Git, &unit);
    index.record(Source::Git, &unit);
    let graph = graph_of(&index, "");
    let caption = Caption::new(&GraphQuery::default(), day(0));

    for drawing in [map(&graph), Drawing::matrix(&graph)] {
        let svg = drawing.to_svg(&graph, &caption);
        assert!(svg.contains("&lt;script&gt;&quot;&amp;\u{FFFD}"));
        assert!(!svg.contains("<script") && !svg.contains("<b>"));
        assert!(!svg.contains('\u{1b}'));
    }
    let csv = to_csv(&graph.links, &caption);
    assert!(csv.contains("\r\n\"/<script>\"\"&\u{FFFD}\",\"/=cmd()\","));
}

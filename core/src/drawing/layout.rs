//! Gives each block of the map its rectangle.
//!
//! An ordinary treemap divides an area, and leaves the labels to fit or not. Here the width is given,
//! no tile is too small for its name and for the end of a link, and the height follows. A map that
//! needs more than its frame has grows taller.

use super::blocks::Block;
use super::geometry::{Rectangle, Size};
use super::label::{self, LINE_HEIGHT};
use super::routing::PORT_SPACING;

// These lengths are in pixels.
const GAP: f64 = 3.0;
pub(super) const TILE_PADDING: f64 = 5.0;
const FRAME_PADDING: f64 = 5.0;
const HEADING_HEIGHT: f64 = 19.0;
const MIN_TILE_WIDTH: f64 = 62.0;

/// A longer name is wrapped, and a longer heading cut, before either makes its block any wider.
const MAX_NAME_WIDTH: f64 = 116.0;
const MAX_HEADING_WIDTH: f64 = 150.0;

/// Two blocks go side by side, even at some cost in height, if together they would otherwise be
/// this many times as wide as they are high.
const WIDE_SHAPE: f64 = 1.5;
const HEIGHT_TOLERANCE: f64 = 1.12;

/// The tiles' sizes follow their weights for this share of the frame's area. The layout tries each
/// in turn until the map fits, and at 0 every tile is as small as its name allows.
const WEIGHTED_SHARES: [f64; 5] = [0.8, 0.65, 0.5, 0.3, 0.0];

/// Where everything is.
#[derive(Default)]
pub(super) struct Layout<'a> {
    pub height: f64,
    /// The least height that this width allows.
    pub needed_height: f64,
    pub width: f64,
    /// Each with its node's index and its name.
    pub tiles: Vec<(usize, &'a str, Rectangle)>,
    /// Each with its heading, and before those inside it.
    pub frames: Vec<(&'a str, Rectangle)>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(root: &'a Block, frame: Size) -> Self {
        let width = frame.width.max(min_width(root));
        let area_per_weight = |share: f64| share * width * frame.height / root.weight();
        let needed_height = Measure(0.0).height(root, width);
        let height = frame.height.max(needed_height);
        let measure = WEIGHTED_SHARES
            .into_iter()
            .map(|share| Measure(area_per_weight(share)))
            .find(|measure| measure.height(root, width) <= height)
            .unwrap_or(Measure(0.0));

        let mut layout = Self {
            width,
            height,
            needed_height,
            ..Self::default()
        };
        let whole = Rectangle {
            width,
            height,
            ..Rectangle::default()
        };
        layout.place(root, whole, measure);
        layout
    }

    /// `area` is at least as high as `block` measures at that width.
    fn place(&mut self, block: &'a Block, area: Rectangle, measure: Measure) {
        match block {
            Block::Tile { node, name, .. } => self.tiles.push((*node, name, area)),
            Block::Frame { heading, content } => {
                self.frames.push((heading, area));
                self.place(content, area.inset(HEADING_HEIGHT, FRAME_PADDING), measure);
            }
            Block::Pair(pair) => {
                let mut first = area;
                let mut second = area;
                match measure.arrange(pair, area.width) {
                    Arrangement::SideBySide { first_width, .. } => {
                        first.width = first_width;
                        second.x += first_width + GAP;
                        second.width -= first_width + GAP;
                    }
                    Arrangement::Stacked {
                        heights: [upper, lower],
                    } => {
                        first.height = ((area.height - GAP) * upper / (upper + lower)).round();
                        second.y += first.height + GAP;
                        second.height -= first.height + GAP;
                    }
                }
                self.place(&pair[0], first, measure);
                self.place(&pair[1], second, measure);
            }
        }
    }
}

enum Arrangement {
    SideBySide { first_width: f64, height: f64 },
    Stacked { heights: [f64; 2] },
}

/// Measures blocks. It holds the area that a tile gets for each unit of its weight.
#[derive(Clone, Copy)]
struct Measure(f64);

impl Measure {
    fn height(self, block: &Block, width: f64) -> f64 {
        match block {
            Block::Tile { name, weight, .. } => {
                let lines = label::count_lines(name, width - 2.0 * TILE_PADDING);
                let least = lines as f64 * LINE_HEIGHT + PORT_SPACING + TILE_PADDING + GAP;
                least.max(weight * self.0 / width).ceil()
            }
            Block::Frame { content, .. } => {
                HEADING_HEIGHT + self.height(content, width - 2.0 * FRAME_PADDING) + FRAME_PADDING
            }
            Block::Pair(pair) => match self.arrange(pair, width) {
                Arrangement::SideBySide { height, .. } => height,
                Arrangement::Stacked {
                    heights: [upper, lower],
                } => upper + GAP + lower,
            },
        }
    }

    fn arrange(self, [first, second]: &[Block; 2], width: f64) -> Arrangement {
        let heights = [self.height(first, width), self.height(second, width)];
        let room = width - GAP;
        let narrowest = min_width(first);
        let widest = room - min_width(second);
        if narrowest > widest {
            return Arrangement::Stacked { heights };
        }

        let share = first.weight() / (first.weight() + second.weight());
        let first_width = (room * share).round().clamp(narrowest, widest);
        let height = self.height(first, first_width);
        let height = height.max(self.height(second, room - first_width));

        let mut acceptable = heights[0] + GAP + heights[1];
        if width > acceptable * WIDE_SHAPE {
            acceptable *= HEIGHT_TOLERANCE;
        } else {
            acceptable /= HEIGHT_TOLERANCE;
        }
        if height <= acceptable {
            Arrangement::SideBySide {
                first_width,
                height,
            }
        } else {
            Arrangement::Stacked { heights }
        }
    }
}

fn min_width(block: &Block) -> f64 {
    match block {
        Block::Tile { name, .. } => {
            let name_width = label::width_of(name).min(MAX_NAME_WIDTH);
            (name_width + 2.0 * TILE_PADDING).max(MIN_TILE_WIDTH).ceil()
        }
        Block::Frame { heading, content } => {
            let heading_width = label::width_of(heading).min(MAX_HEADING_WIDTH) + TILE_PADDING;
            min_width(content).max(heading_width.ceil()) + 2.0 * FRAME_PADDING
        }
        Block::Pair(pair) => min_width(&pair[0]).max(min_width(&pair[1])),
    }
}

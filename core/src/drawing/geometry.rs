//! Positions and rectangles in a picture. All are in pixels, with `y` growing downward.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// Interpolates linearly: a `share` of 0 gives this point, and 1 gives `other`.
    pub(super) fn toward(self, other: Self, share: f64) -> Self {
        Self {
            x: self.x + (other.x - self.x) * share,
            y: self.y + (other.y - self.y) * share,
        }
    }

    /// Quicker than comparing [`Self::distance`].
    pub(super) fn is_within(self, distance: f64, other: Self) -> bool {
        let across = self.x - other.x;
        let down = self.y - other.y;
        across * across + down * down < distance * distance
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        libm::hypot(self.x - other.x, self.y - other.y)
    }
}

/// Writes the point as SVG path data does: `12.0,34.5`.
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.1},{:.1}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    pub(super) fn centre(self) -> Point {
        Point {
            x: self.x + self.width / 2.0,
            y: self.y + self.height / 2.0,
        }
    }

    pub(super) fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x)
            && (self.y..self.y + self.height).contains(&point.y)
    }

    /// Takes `top` off the top, and `around` off the other three sides.
    pub(super) fn inset(self, top: f64, around: f64) -> Self {
        Self {
            x: self.x + around,
            y: self.y + top,
            width: self.width - 2.0 * around,
            height: self.height - top - around,
        }
    }

    pub(super) fn markup(self, class: &str) -> String {
        let Self {
            x,
            y,
            width,
            height,
        } = self;
        format!(
            "<rect class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" \
             height=\"{height:.0}\" rx=\"4\"/>"
        )
    }
}

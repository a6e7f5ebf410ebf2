//! Gives each end of a link a place of its own in its tile, so that links do not merge.

use super::geometry::{Point, Rectangle};

pub(super) const PORT_SPACING: f64 = 19.0;

/// The places in one tile at which a link can end.
pub(super) struct Ports {
    all: Vec<Point>,
    free: Vec<Point>,
}

impl Ports {
    /// Spreads as many ports as fit over `area`, and at least one.
    pub(super) fn within(area: Rectangle) -> Self {
        let count = |length: f64| ((length / PORT_SPACING) as usize).max(1);
        let columns = count(area.width);
        let rows = count(area.height);

        let mut all = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            for column in 0..columns {
                all.push(Point {
                    x: area.x + area.width * (column as f64 + 0.5) / columns as f64,
                    y: area.y + area.height * (row as f64 + 0.5) / rows as f64,
                });
            }
        }
        Self {
            free: all.clone(),
            all,
        }
    }

    /// Takes the free port that is nearest to `target`. Once all are taken, they are used again.
    pub(super) fn take_nearest(&mut self, target: Point) -> Point {
        if self.free.is_empty() {
            self.free.clone_from(&self.all);
        }
        let distance = |index: &usize| self.free[*index].distance(target);
        let nearest = (0..self.free.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.free.remove(nearest.unwrap_or(0))
    }
}

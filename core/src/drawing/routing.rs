//! Chooses where each link ends within its two tiles, and which way it bows.
//!
//! Each end gets a *port* of its own. The links that are drawn at rest also keep clear of each other:
//! in turn, each takes the course that least often runs along an earlier line, over its number or
//! through a name.

use super::LINKS_AT_REST;
use super::geometry::{Point, Rectangle};

pub(super) const PORT_SPACING: f64 = 19.0;

/// A link bows by this share of its length, or by twice that to get around something.
const BOW: f64 = 0.12;

/// A link would rather end this share of the way from its tile's middle to the side that faces the
/// other tile. That leaves some line to see even between neighbours.
const OUTWARD: f64 = 0.45;

/// This many ports of each tile are tried for a link that is drawn at rest.
const PORTS_TRIED: usize = 14;

/// A course is checked at points that are about this many pixels apart, up to [`MAX_SAMPLES`].
const SAMPLE_SPACING: f64 = 10.0;
const MAX_SAMPLES: usize = 48;

/// A line is too close to another within the first distance, and to a number within the second.
const LINE_CLEARANCE: f64 = 13.0;
const END_CLEARANCE: f64 = 15.0;

/// What a point that is too close costs, in pixels of distance from where the link would rather end.
const LINE_COST: f64 = 20.0;
const END_COST: f64 = 120.0;
const NAME_COST: f64 = 25.0;

/// A quadratic curve.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub from: Point,
    pub control: Point,
    pub to: Point,
}

impl Course {
    fn new(from: Point, to: Point, bow: f64) -> Self {
        let control = Point {
            x: (from.x + to.x) / 2.0 + (to.y - from.y) * bow,
            y: (from.y + to.y) / 2.0 - (to.x - from.x) * bow,
        };
        Self { from, control, to }
    }

    fn samples(self) -> Vec<Point> {
        let count = ((self.from.distance(self.to) / SAMPLE_SPACING) as usize).clamp(1, MAX_SAMPLES);
        let at = |step: usize| {
            let share = step as f64 / count as f64;
            let first = self.from.toward(self.control, share);
            first.toward(self.control.toward(self.to, share), share)
        };
        (0..=count).map(at).collect()
    }
}

/// Routes the links of one map, which must be given to it in their order.
pub(super) struct Router<'a> {
    /// For each node, the part of its tile that its name leaves free.
    areas: &'a [Rectangle],
    /// Where the tiles' names are.
    names: &'a [Rectangle],
    free_ports: Vec<Vec<Point>>,
    /// The ends, and points along the lines, of the links at rest so far.
    ends: Vec<Point>,
    lines: Vec<Point>,
}

impl<'a> Router<'a> {
    pub(super) fn new(areas: &'a [Rectangle], names: &'a [Rectangle]) -> Self {
        Self {
            areas,
            names,
            free_ports: vec![Vec::new(); areas.len()],
            ends: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Routes the next link, between the nodes `a` and `b`.
    pub(super) fn route(&mut self, a: usize, b: usize) -> Course {
        let is_at_rest = self.ends.len() < 2 * LINKS_AT_REST;
        let a_wish = facing(self.areas[a], self.areas[b]);
        let b_wish = facing(self.areas[b], self.areas[a]);
        let a_ports = self.nearest_ports(a, a_wish);
        let b_ports = self.nearest_ports(b, b_wish);

        let mut best = Course::new(a_ports[0], b_ports[0], BOW);
        if is_at_rest {
            let mut lowest = f64::INFINITY;
            for &from in &a_ports {
                for &to in &b_ports {
                    let detour = from.distance(a_wish) + to.distance(b_wish);
                    for bow in [BOW, -BOW, 2.0 * BOW, -2.0 * BOW] {
                        // Checking a course is slow, and most are ruled out by their detour.
                        if detour >= lowest {
                            continue;
                        }
                        let course = Course::new(from, to, bow);
                        let cost = detour + self.crowding(course);
                        if cost < lowest {
                            lowest = cost;
                            best = course;
                        }
                    }
                }
            }
            self.ends.extend([best.from, best.to]);
            self.lines.extend(best.samples());
        }

        self.free_ports[a].retain(|&port| port != best.from);
        self.free_ports[b].retain(|&port| port != best.to);
        best
    }

    /// Returns at least one port, the nearest to `wish` first. Once all of a tile's are taken, they
    /// are used again.
    fn nearest_ports(&mut self, node: usize, wish: Point) -> Vec<Point> {
        if self.free_ports[node].is_empty() {
            self.free_ports[node] = ports_within(self.areas[node]);
        }
        let mut ports = self.free_ports[node].clone();
        ports.sort_by(|a, b| a.distance(wish).total_cmp(&b.distance(wish)));
        ports.truncate(PORTS_TRIED);
        ports
    }

    fn crowding(&self, course: Course) -> f64 {
        let is_near = |point: Point, others: &[Point], clearance: f64| {
            others
                .iter()
                .any(|other| point.is_within(clearance, *other))
        };
        let mut cost = 0.0;
        for point in course.samples() {
            if is_near(point, &self.lines, LINE_CLEARANCE) {
                cost += LINE_COST;
            }
            if is_near(point, &self.ends, END_CLEARANCE) {
                cost += END_COST;
            }
            if self.names.iter().any(|name| name.contains(point)) {
                cost += NAME_COST;
            }
        }
        for end in [course.from, course.to] {
            if is_near(end, &self.lines, END_CLEARANCE) {
                cost += 2.0 * END_COST;
            }
        }
        cost
    }
}

/// Spreads as many ports as fit over `area`, and at least one.
fn ports_within(area: Rectangle) -> Vec<Point> {
    let count = |length: f64| ((length / PORT_SPACING) as usize).max(1);
    let columns = count(area.width);
    let rows = count(area.height);

    let mut ports = Vec::with_capacity(columns * rows);
    for row in 0..rows {
        for column in 0..columns {
            ports.push(Point {
                x: area.x + area.width * (column as f64 + 0.5) / columns as f64,
                y: area.y + area.height * (row as f64 + 0.5) / rows as f64,
            });
        }
    }
    ports
}

/// A point in `area`, on the side that faces `other`.
fn facing(area: Rectangle, other: Rectangle) -> Point {
    let centre = area.centre();
    let target = other.centre();
    let reach = |offset: f64, length: f64| offset.max(-length / 2.0).min(length / 2.0) * OUTWARD;
    Point {
        x: centre.x + reach(target.x - centre.x, area.width),
        y: centre.y + reach(target.y - centre.y, area.height),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_through_a_column_of_tiles_keep_clear_of_each_others_numbers() {
        let tile = |row: usize| Rectangle {
            x: 0.0,
            y: 60.0 * row as f64,
            width: 150.0,
            height: 40.0,
        };
        let areas: Vec<_> = (0..5).map(tile).collect();
        let mut router = Router::new(&areas, &[]);
        let courses = [(0, 2), (0, 3), (2, 3), (1, 4)].map(|(a, b)| router.route(a, b));

        for (index, course) in courses.iter().enumerate() {
            for other in courses.iter().take(index).chain(&courses[index + 1..]) {
                for point in other.samples() {
                    assert!(point.distance(course.from).min(point.distance(course.to)) >= 12.0);
                }
            }
        }
    }
}

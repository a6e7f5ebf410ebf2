//! Matches paths against a glob whose braces have been expanded.

use wildmatch::WildMatch;

use super::sketch::Sketch;

#[derive(Debug, PartialEq)]
pub(super) struct Pattern {
    /// The names between one `**` and the next: `a/**/b/*.rs` has `[a]` and `[b, *.rs]`.
    runs: Vec<Vec<WildMatch>>,
    sketch: Sketch,
    last_name_sketch: Sketch,
}

impl Pattern {
    pub(super) fn new(glob: &str) -> Self {
        let names: Vec<_> = glob.split('/').filter(|name| !name.is_empty()).collect();
        let runs = names
            .split(|name| *name == "**")
            .map(|run| run.iter().map(|name| WildMatch::new(name)).collect())
            .collect();
        let last_name = names.iter().rfind(|name| **name != "**");
        Self {
            runs,
            sketch: Sketch::of(glob),
            last_name_sketch: Sketch::of(last_name.unwrap_or(&"")),
        }
    }

    /// False if a path with this sketch cannot match.
    pub(super) fn may_match(&self, path: Sketch) -> bool {
        self.sketch.is_within(path)
    }

    /// False if no match can end at a name with this sketch.
    pub(super) fn may_end_at(&self, name: Sketch) -> bool {
        self.last_name_sketch.is_within(name)
    }

    /// Whether it matches the path that has these `names`, or a folder above that.
    pub(super) fn matches_start(&self, names: &[&str]) -> bool {
        // A run is best matched as early as it can be, since that leaves the most for the others.
        // So no choice is ever taken back, and `**/a/**/a/**` costs no backtracking.
        let mut next = 0;
        for (position, run) in self.runs.iter().enumerate() {
            let Some(latest_start) = names.len().checked_sub(run.len()) else {
                return false;
            };
            let latest_start = if position == 0 { 0 } else { latest_start };
            let fits_at = |&start: &usize| {
                let mut pairs = run.iter().zip(&names[start..]);
                pairs.all(|(glob, name)| glob.matches(name))
            };
            match (next..=latest_start).find(fits_at) {
                Some(start) => next = start + run.len(),
                None => return false,
            }
        }
        true
    }
}

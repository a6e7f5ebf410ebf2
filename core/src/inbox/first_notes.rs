//! Writes the prompt that has a person's own agent fill the inbox with a first set of notes.

use crate::cochange::{Area, Areas};
use crate::path::WorkspacePath;
use crate::t;

/// More areas than this are more than an agent reads with care, or a lead reviews at one sitting.
const MAX_AREAS: usize = 5;
const PAIRS_PER_AREA: usize = 3;

/// Asks for notes on the busiest coupled areas that have none, or on `only` that place.
///
/// Returns `None` if there is nothing to ask for.
pub fn first_notes_prompt(coupling: &Areas, only: Option<&WorkspacePath>) -> Option<String> {
    let mut areas: Vec<_> = coupling.areas.iter().collect();
    areas.retain(|area| area.lacks_notes());
    if let Some(place) = only {
        areas.retain(|area| place.contains(&area.node.path));
    }
    areas.sort_by_key(|area| area.need_for_notes());
    areas.truncate(MAX_AREAS);

    let mut lines = Vec::new();
    for area in areas {
        lines.push(describe(area));
        lines.extend(describe_pairs(coupling, &area.node.path));
    }
    if lines.is_empty() {
        let place = only?;
        lines.push(format!("- {place}"));
        lines.extend(describe_pairs(coupling, place));
    }
    Some(t!("first-notes", areas = lines.join("\n")))
}

fn describe(area: &Area) -> String {
    let path = &area.node.path;
    let partners: Vec<_> = area
        .links
        .iter()
        .map(|link| link.other_end(path).as_str())
        .collect();
    t!(
        "first-notes-area",
        path = path,
        count = area.node.recent_changes,
        partners = partners.join(", ")
    )
}

/// The strongest pairs of files with an end in `place`, as somewhere to start reading.
fn describe_pairs(coupling: &Areas, place: &WorkspacePath) -> Vec<String> {
    let mut lines = Vec::new();
    for pair in &coupling.pairs {
        let is_here = place.contains(&pair.a) || place.contains(&pair.b);
        if is_here && pair.crosses_folders() && lines.len() < PAIRS_PER_AREA {
            let line = t!(
                "first-notes-pair",
                a = pair.a,
                b = pair.b,
                count = pair.shared
            );
            lines.push(format!("  {line}"));
        }
    }
    lines
}

//! Which revision wrote each line.

use super::tokens;
use crate::item::Item;

/// Each line of the last of `revisions` (oldest first), with the revision that last changed it.
pub fn blame(revisions: &[Item]) -> Vec<(&str, &Item)> {
    let mut blamed: Vec<(&str, &Item)> = Vec::new();
    for revision in revisions {
        let old: Vec<_> = blamed.iter().map(|(line, _)| *line).collect();
        let new: Vec<_> = revision.content.body.lines().collect();
        // From the end, so that earlier positions stay valid.
        for edit in tokens::replacements(&old, &new).into_iter().rev() {
            blamed.splice(edit.old, new[edit.new].iter().map(|line| (*line, revision)));
        }
    }
    blamed
}

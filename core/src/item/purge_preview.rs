//! What a purge would erase, for a person to check before it cannot be undone.

use serde::{Deserialize, Serialize};

use super::purge::erasable_texts;
use super::{Content, Eraser, Item, Mention};
use crate::bodies::bodies;

const MAX_EXCERPTS: usize = 5;

/// An excerpt shows at most this many characters on each side of the text.
const EXCERPT_CHARS: usize = 32;

bodies! {
    /// What erasing a text from an item would change.
    #[derive(Default)]
    pub struct PurgePreview {
        /// How often the text occurs in the item's revisions, conflicts and feedback.
        pub occurrences: usize,
        /// How many revisions hold it.
        pub revisions: usize,
        /// How many conflicts hold it.
        pub conflicts: usize,
        /// Up to five different places where it occurs, newest first.
        pub excerpts: Vec<PurgeExcerpt>,
        /// The `forbid` patterns that hold it. A purge removes them whole.
        pub patterns: Vec<String>,
        /// Up to 20 other items whose history or conflicts hold it. A purge leaves them alone.
        pub also_in: Vec<Mention>,
        /// How many such items there are.
        pub also_in_total: usize,
    }

    /// What stands on either side of one occurrence, on the same line.
    pub struct PurgeExcerpt {
        pub before: String,
        pub after: String,
    }
}

impl PurgePreview {
    pub fn add_revision(&mut self, eraser: &Eraser, revision: &Item) {
        let holds_text = self.add_content(eraser, &revision.content);
        self.revisions += usize::from(holds_text);
    }

    /// Adds a conflict, given its refused save and its other attempts.
    pub fn add_conflict(&mut self, eraser: &Eraser, refused: &Item, attempts: &[Item]) {
        let mut holds_text = self.add_content(eraser, &refused.content);
        for attempt in attempts {
            holds_text |= self.add_content(eraser, &attempt.content);
        }
        self.conflicts += usize::from(holds_text);
    }

    /// Returns whether the purge would change `content`.
    fn add_content(&mut self, eraser: &Eraser, content: &Content) -> bool {
        let mut erased = content.clone();
        if !eraser.erase(&mut erased) {
            return false;
        }

        for pattern in &content.forbid {
            if !erased.forbid.contains(pattern) && !self.patterns.contains(pattern) {
                self.patterns.push(pattern.clone());
            }
        }
        for text in erasable_texts(content) {
            self.add_text(eraser, &text);
        }
        true
    }

    pub fn add_text(&mut self, eraser: &Eraser, text: &str) {
        for spelling in eraser.spellings() {
            for (start, _) in text.match_indices(&spelling) {
                self.add_occurrence(&text[..start], &text[start + spelling.len()..]);
            }
        }
    }

    fn add_occurrence(&mut self, before: &str, after: &str) {
        self.occurrences += 1;
        if self.excerpts.len() == MAX_EXCERPTS {
            return;
        }
        let excerpt = PurgeExcerpt {
            before: rest_of_line(before.chars().rev()).chars().rev().collect(),
            after: rest_of_line(after.chars()),
        };
        if !self.excerpts.contains(&excerpt) {
            self.excerpts.push(excerpt);
        }
    }
}

/// The characters up to a line's end, with `…` in place of those that don't fit an excerpt.
fn rest_of_line(characters: impl Iterator<Item = char>) -> String {
    let mut line = characters.take_while(|c| !matches!(c, '\r' | '\n')).fuse();
    let mut shown: String = line.by_ref().take(EXCERPT_CHARS).collect();
    if line.next().is_some() {
        shown.push('…');
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::item::Kind;

    #[test]
    fn a_preview_counts_every_place_and_shows_those_that_differ() {
        let eraser = Eraser::of_secret("KEY ").unwrap();
        let clean = item(Kind::Rule, "Keys", "Use the vault.", "/");
        let leaky = item(Kind::Rule, "Keys", "First.\nUse KEY.\nLast.", "/");
        let long = "é".repeat(40);
        let mut attempt = item(Kind::Rule, "Keys", &format!("{long}KEY2"), "/");
        attempt.content.forbid = vec!["KEY".into(), "eval".into()];

        let mut preview = PurgePreview::default();
        for revision in [&clean, &leaky, &leaky] {
            preview.add_revision(&eraser, revision);
        }
        preview.add_conflict(&eraser, &clean, &[]);
        preview.add_conflict(&eraser, &clean, &[attempt]);

        let counts = [preview.occurrences, preview.revisions, preview.conflicts];
        assert_eq!(counts, [4, 2, 1]);
        assert_eq!(preview.patterns, ["KEY"]);
        let excerpts = preview.excerpts.iter();
        let shown: Vec<_> = excerpts
            .map(|e| [&*e.before, &*e.after].join("|"))
            .collect();
        assert_eq!(shown, ["Use |.", &format!("…{}|2", "é".repeat(32)), "|"]);
    }
}

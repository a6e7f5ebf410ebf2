//! Tells whether two texts are one rule, written out for two clients.
//!
//! Only one of them is kept, so the test is strict: one may add a little to the other, but no word
//! that matters may differ. "Use tabs" and "Use spaces" are two rules, however much text they
//! share.

use crate::digest;
use crate::rule_files::parse::sections;

/// These all count as one word, since one copy says "Claude" where another says "Cursor".
const CLIENT_WORDS: [&str; 17] = [
    "agent",
    "agents",
    "agents.md",
    "ai",
    "assistant",
    "claude",
    "claude.md",
    "cline",
    "codex",
    "copilot",
    "copilot-instructions.md",
    "cursor",
    "cursorrules",
    "gemini",
    "gemini.md",
    "opencode",
    "windsurf",
];

/// These are ignored.
const FILLERS: [&str; 7] = ["a", "always", "an", "please", "that", "the", "you"];

/// Adding one of these can turn the sense of a sentence around.
const REVERSALS: [&str; 13] = [
    "avoid", "cannot", "except", "instead", "never", "no", "not", "only", "unless", "without",
    "não", "nunca", "sem",
];

/// The longer text may have one word in this many that the shorter lacks.
const WORDS_PER_ADDITION: usize = 4;

/// In a text of fewer words, a client's name is too much of what it says to be overlooked.
const MIN_WORDS_TO_IGNORE_CLIENT: usize = 7;

/// A text's words, line by line, without its markup, comments and opening heading.
#[derive(Debug)]
pub(super) struct Wording {
    lines: Vec<Vec<String>>,
    /// A digest of all the words, wherever the lines break.
    digest: String,
    pub word_count: usize,
}

impl Wording {
    pub(super) fn of(body: &str) -> Self {
        let mut lines = Vec::new();
        for (index, section) in sections::outline(body).sections.iter().enumerate() {
            if index > 0
                && let Some(heading) = section.headings.last()
            {
                lines.push(words_in(heading));
            }
            lines.extend(section.body.lines().map(words_in));
        }
        lines.retain(|line| !line.is_empty());

        let word_count = lines.iter().map(Vec::len).sum();
        if word_count >= MIN_WORDS_TO_IGNORE_CLIENT {
            for word in lines.iter_mut().flatten() {
                if CLIENT_WORDS.contains(&word.as_str()) {
                    *word = "agent".into();
                }
            }
        }

        Self {
            digest: digest::<16>(lines.concat().join(" ")),
            word_count,
            lines,
        }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.digest == other.digest
    }

    /// Whether one text is the other with at most a few lines or harmless words added.
    pub(super) fn is_nearly(&self, other: &Self) -> bool {
        if self.word_count <= other.word_count {
            other.adds_little_to(self)
        } else {
            self.adds_little_to(other)
        }
    }

    fn adds_little_to(&self, shorter: &Self) -> bool {
        let added_count = self.word_count - shorter.word_count;
        if added_count * WORDS_PER_ADDITION > self.word_count {
            return false;
        }

        // Whole lines may say anything, since they leave the other lines as they were.
        if additions(&shorter.lines, &self.lines).is_some() {
            return true;
        }
        match additions(&shorter.lines.concat(), &self.lines.concat()) {
            Some(added_words) => !added_words.iter().any(|word| is_reversal(word)),
            None => false,
        }
    }
}

fn is_reversal(word: &str) -> bool {
    REVERSALS.contains(&word) || word.ends_with("n't")
}

/// The words of `line` in lower case, without punctuation, bullets and fillers.
fn words_in(line: &str) -> Vec<String> {
    let line = line
        .to_lowercase()
        .replace('’', "'")
        .replace("claude code", "claude")
        .replace("github copilot", "copilot");

    let mut words = Vec::new();
    for word in line.split_whitespace() {
        let word = word.trim_matches(|c| "*_`#.,;:!?()\"'".contains(c));
        if !word.chars().all(|c| c == '-') && !FILLERS.contains(&word) {
            words.push(word.to_owned());
        }
    }
    words
}

/// What `longer` adds to `shorter`. Returns `None` unless it has all of `shorter`, in order.
fn additions<'a, T: PartialEq>(shorter: &[T], longer: &'a [T]) -> Option<Vec<&'a T>> {
    let mut matched = 0;
    let mut added = Vec::new();
    for part in longer {
        if shorter.get(matched) == Some(part) {
            matched += 1;
        } else {
            added.push(part);
        }
    }
    (matched == shorter.len()).then_some(added)
}

//! Checksums that tell how a file has changed, without keeping any of its text.

use std::rc::Rc;

use crc32fast::Hasher;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::agents::guard::Violation;
use crate::item::Item;
use crate::path::WorkspacePath;
use crate::snapshot::{Snapshot, StrictRules};
use crate::text::PatternCompiler;

/// A match is recognised by this many bytes on each side of its start, layout aside. They are
/// looked for within ten times as many.
const SURROUNDING_BYTES: usize = 20;

/// A pattern can match at every character of a line.
const MAX_MATCHES_PER_LINE: usize = 16;

/// A file at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Version<T> {
    Missing,
    /// It is binary, a link or too large.
    Unread,
    Text(T),
}

/// What is remembered of a text file while a command runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Of its lines, however they end. This is 0 for an empty file.
    pub(super) content: u32,
    /// Of all that a formatter would leave as it is.
    pub(super) substance: u32,
    /// Of the forbidden patterns that applied to it.
    pub(super) patterns: u32,
    pub(super) marks: Vec<Mark>,
}

/// Identifies one match of a forbidden pattern: by its line, which stays the same if that is moved,
/// and by its surroundings, which stay the same if a formatter splits or joins lines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark(pub u32, pub u32);

/// A match of a forbidden pattern in a file.
pub(super) struct Match<'a> {
    pub violation: Violation<'a>,
    /// The part of the line that matched.
    pub text: &'a str,
    pub mark: Mark,
}

/// A text file, with the strict rules that forbid something in it.
pub(super) struct GuardedText<'a> {
    path: &'a WorkspacePath,
    text: &'a str,
    rules: Vec<Rc<Item>>,
}

impl Fingerprint {
    /// Replaces the text of each of `files` with its fingerprint.
    pub fn of_each(
        files: &[(&WorkspacePath, Version<String>)],
        snapshot: Option<&Snapshot>,
    ) -> Vec<Version<Self>> {
        let versions = files.iter().map(|(path, version)| (*path, version));
        let (texts, mut compiler) = GuardedText::prepare(versions, snapshot);
        let mut fingerprints = Vec::new();
        for ((_, version), text) in files.iter().zip(&texts) {
            fingerprints.push(match version {
                Version::Missing => Version::Missing,
                Version::Unread => Version::Unread,
                Version::Text(_) => Version::Text(text.examine(&mut compiler).0),
            });
        }
        fingerprints
    }
}

impl<'a> GuardedText<'a> {
    /// Looks up the rules of each file. A file with no text counts as empty. One compiler serves them all.
    pub(super) fn prepare(
        files: impl Iterator<Item = (&'a WorkspacePath, &'a Version<String>)>,
        snapshot: Option<&Snapshot>,
    ) -> (Vec<Self>, PatternCompiler) {
        let mut strict_rules = snapshot.map(StrictRules::new);
        let mut prepared = Vec::new();
        for (path, version) in files {
            let text = match version {
                Version::Text(text) => text.as_str(),
                Version::Missing | Version::Unread => "",
            };
            let rules = match &mut strict_rules {
                Some(strict_rules) => strict_rules.forbidding_in([path]),
                None => Vec::new(),
            };
            prepared.push(Self { path, text, rules });
        }
        let guarded = prepared.iter().filter(|file| !file.rules.is_empty());
        let compiler = PatternCompiler::for_texts(guarded.map(|file| file.text));
        (prepared, compiler)
    }

    pub(super) fn examine(&self, compiler: &mut PatternCompiler) -> (Fingerprint, Vec<Match<'_>>) {
        let mut matches = Vec::new();
        let mut patterns = 0_u32;
        for rule in &self.rules {
            for pattern in &rule.content.forbid {
                // A sum, since saving a rule changes the order of the rules.
                patterns = patterns.wrapping_add(crc32fast::hash(pattern.as_bytes()));
                self.find_matches(rule, pattern, compiler, &mut matches);
            }
        }

        let mut content = Hasher::new();
        for line in self.text.lines() {
            content.update(line.as_bytes());
            content.update(b"\n");
        }
        let fingerprint = Fingerprint {
            content: content.finalize(),
            substance: checksum("", self.text.bytes().filter(is_substance)),
            patterns,
            marks: matches.iter().map(|found| found.mark).collect(),
        };
        (fingerprint, matches)
    }

    fn find_matches<'m>(
        &'m self,
        rule: &'m Item,
        pattern: &'m str,
        compiler: &mut PatternCompiler,
        matches: &mut Vec<Match<'m>>,
    ) {
        let Some(forbidden) = compiler.compile(pattern) else {
            return;
        };
        let mut line_start = 0;
        for whole_line in self.text.split_inclusive('\n') {
            let line = whole_line.trim_end_matches(['\r', '\n']);
            for found in forbidden.find_iter(line).take(MAX_MATCHES_PER_LINE) {
                let (before, after) = self.text.as_bytes().split_at(line_start + found.start());
                let surroundings = nearest(before.iter().rev()).chain(nearest(after.iter()));
                matches.push(Match {
                    violation: Violation {
                        rule,
                        path: self.path,
                        pattern,
                        line,
                    },
                    text: found.as_str(),
                    mark: Mark(
                        checksum(pattern, line.bytes().filter(is_substance)),
                        checksum(pattern, surroundings),
                    ),
                });
            }
            line_start += whole_line.len();
        }
    }
}

/// Drops the matches that one of the `earlier` marks accounts for. Each accounts for at most one,
/// so a second copy of an old line is new.
pub(super) fn drop_earlier(matches: &mut Vec<Match>, earlier: &[Mark]) {
    let mut unused = earlier.to_vec();
    // Where both agree there is no doubt, so those marks are used first.
    let keys: [fn(Mark) -> (u32, u32); 3] = [
        |Mark(line, surroundings)| (line, surroundings),
        |Mark(line, _)| (line, 0),
        |Mark(_, surroundings)| (0, surroundings),
    ];
    for key in keys {
        let mut by_key: HashMap<_, Vec<Mark>> = HashMap::default();
        for mark in unused {
            by_key.entry(key(mark)).or_default().push(mark);
        }
        matches.retain(|found| {
            by_key
                .get_mut(&key(found.mark))
                .and_then(Vec::pop)
                .is_none()
        });
        unused = by_key.into_values().flatten().collect();
        unused.sort_unstable_by_key(|mark| (mark.0, mark.1));
    }
}

fn nearest<'a>(bytes: impl Iterator<Item = &'a u8>) -> impl Iterator<Item = u8> {
    let near = bytes.copied().take(SURROUNDING_BYTES * 10);
    near.filter(is_substance).take(SURROUNDING_BYTES)
}

/// Formatters change spaces and quotes, and add or drop commas, semicolons and parentheses.
fn is_substance(byte: &u8) -> bool {
    !byte.is_ascii_whitespace() && !matches!(byte, b'"' | b'\'' | b',' | b';' | b'(' | b')')
}

fn checksum(prefix: &str, bytes: impl Iterator<Item = u8>) -> u32 {
    let mut all = prefix.as_bytes().to_vec();
    all.extend(bytes);
    crc32fast::hash(&all)
}

//! Finds the paths that a task's text names: `src/refund.ts:40`, `@payments/`, or just `refund.ts`.

use super::Sources;
use crate::item::distinct;
use crate::path::WorkspacePath;

/// A pasted stack trace names more than a task is about.
const MOST_TOKENS: usize = 12;

/// A name that more files than this share, as `mod.rs` is, names none of them.
const MOST_NAMESAKES: usize = 2;

pub(super) fn named_paths(intent: &str, sources: &Sources) -> Vec<WorkspacePath> {
    let tokens = intent.split(|c: char| c.is_whitespace() || "`'\"“”‘’<>,;，。、".contains(c));
    let tokens = distinct(tokens.filter_map(as_path).take(MOST_TOKENS));
    distinct(tokens.iter().flat_map(|typed| meant_by(typed, sources)))
}

/// Only a slash or an extension makes a word look like a path.
fn as_path(token: &str) -> Option<WorkspacePath> {
    let token = token.trim_start_matches(['@', '(', '*']).trim_end_matches(['.', ':', ')', '!', '?', '*']);
    let token = token.split_once("#L").map_or(token, |(path, _)| path);
    let line = token.match_indices(':').find(|(colon, _)| token[colon + 1..].starts_with(char::is_numeric));
    let token = &token[..line.map_or(token.len(), |(colon, _)| colon)];
    let has_extension = token.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let looks_like_one = (has_extension || token.contains(['/', '\\'])) && !token.contains("://");
    looks_like_one
        .then(|| token.replace('\\', "/").parse().ok())
        .flatten()
        .filter(|path: &WorkspacePath| !path.is_root())
}

fn meant_by(typed: &WorkspacePath, sources: &Sources) -> Vec<WorkspacePath> {
    let is_known = |path: &WorkspacePath| {
        sources.surroundings.named(path.name()).contains(path)
            || sources.knowledge.pins_within(path).any(|pin| pin.notes().next().is_some())
    };
    if is_known(typed) {
        return vec![typed.clone()];
    }
    let namesakes = sources.surroundings.named(typed.name());
    let ends_with = |whole: &WorkspacePath, end: &WorkspacePath| whole.as_str().ends_with(end.as_str());
    let shortened: Vec<_> = namesakes.iter().filter(|path| ends_with(path, typed)).cloned().collect();
    match shortened.len() {
        // A file that is yet to be written, in a folder that is known.
        0 if typed.depth() > 1 && is_known(&typed.truncated(1)) => vec![typed.clone()],
        // An absolute path.
        0 => namesakes
            .into_iter()
            .filter(|path| ends_with(typed, path))
            .max_by_key(WorkspacePath::depth)
            .into_iter()
            .collect(),
        1..=MOST_NAMESAKES => shortened,
        _ => Vec::new(),
    }
}

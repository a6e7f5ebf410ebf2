//! The paths that some typed text may be meant for: completions, and corrections of typos.

use std::cmp::Reverse;

use super::{PathKind, PathMatch, Resolver};
use crate::browse::known_paths::{Known, KnownPaths, fold};
use crate::limits;
use crate::path::{Pasted, Scope, WorkspacePath};

/// At most `limit` paths other than `named`, the likeliest first.
pub(super) fn suggestions(
    resolver: &Resolver,
    typed: &str,
    named: Option<&PathMatch>,
    limit: usize,
) -> Vec<PathMatch> {
    if typed.len() > limits::PATH_BYTES {
        return Vec::new();
    }
    let text = Pasted::new(typed).text;
    let candidates = match named {
        None => placements(resolver, &text),
        Some(named) if named.exists() => completions(resolver, &text, named, limit),
        Some(named) => corrections(resolver, typed, &text, &named.path, limit),
    };

    let mut distinct = Vec::new();
    for candidate in candidates {
        if Some(&candidate) != named && !distinct.contains(&candidate) {
            distinct.push(candidate);
        }
    }
    distinct.truncate(limit);
    distinct
}

/// The ways to read an absolute path that fits the workspace in more than one.
fn placements(resolver: &Resolver, text: &str) -> Vec<PathMatch> {
    let Ok(absolute) = text.parse() else {
        return Vec::new();
    };
    let paths = resolver.placements(&absolute).into_iter();
    let mut found: Vec<_> = paths.filter_map(|path| resolver.as_it_is(path)).collect();
    found.sort_by_key(|found| !found.exists());
    found
}

/// Where to go on from a path that exists: into the folder, or to other paths with the same words.
fn completions(resolver: &Resolver, text: &str, named: &PathMatch, limit: usize) -> Vec<PathMatch> {
    let known = resolver.known;
    if named.kind == PathKind::Glob {
        return match Scope::try_from(named.path.clone()) {
            Ok(glob) if !resolver.is_too_costly(&glob) => first(known.covered_by(&glob), limit),
            _ => Vec::new(),
        };
    }
    if text.ends_with('/') {
        let mut children = known.children(&named.path);
        children.sort_by_key(|child| (!child.is_folder, child.folded_name().starts_with('.')));
        return first(children, limit);
    }
    // One of these is usually `named` itself.
    first(known.with_words(text), limit + 1)
}

/// What may be meant by `missing`, which matches no file.
fn corrections(
    resolver: &Resolver,
    typed: &str,
    text: &str,
    missing: &WorkspacePath,
    limit: usize,
) -> Vec<PathMatch> {
    let known = resolver.known;
    // A stored path is taken literally, but may have been meant as a typed one would be read.
    let mut found = Vec::from_iter(resolver.name(typed).filter(PathMatch::exists));

    let mut by_words = known.with_words(text);
    if by_words.is_empty() {
        // The start of an absolute path is in none of the workspace's.
        by_words = known.with_words(missing.as_str());
    }
    // Files that match only through their folder's name add nothing to the folder.
    let wanted_name = fold(missing.name());
    if !text.contains(char::is_whitespace) {
        by_words.retain(|known| known.folded_name().contains(&wanted_name));
    }
    found.extend(first(by_words, limit));

    if let Some(corrected) = without_typos(known, missing) {
        let has_folder = known.exact(&corrected.folder()).is_some();
        let corrected = resolver.as_it_is(corrected);
        found.extend(corrected.filter(|corrected| corrected.exists() || has_folder));
    }
    // `*.sql` matches only at the top, unlike in `.gitignore`.
    if missing.name().contains('*')
        && let Ok(at_any_depth) = missing.folder().join(&format!("**/{}", missing.name()))
    {
        found.extend(resolver.as_it_is(at_any_depth).filter(PathMatch::exists));
    }

    if !found.iter().any(PathMatch::exists) {
        found.extend(first(with_similar_name(known, missing), limit));
    }
    found
}

/// `path` with each unknown name replaced by the closest one in its folder, as far as there is one.
fn without_typos(known: &KnownPaths, path: &WorkspacePath) -> Option<WorkspacePath> {
    let names: Vec<_> = path.segments().collect();
    let mut corrected = WorkspacePath::root();
    for (index, name) in names.iter().enumerate() {
        let as_typed = corrected.join(name).ok()?;
        if let Some(found) = known.find(&as_typed) {
            corrected = found.path.clone();
            continue;
        }

        let name = fold(name);
        let needs_folder = index + 1 < names.len();
        let closest = known
            .children(&corrected)
            .into_iter()
            .filter(|child| child.is_folder || !needs_folder)
            .filter_map(|child| Some((typos(&name, child.folded_name())?, &child.path)))
            .min();
        match closest {
            Some((_, child)) => corrected = child.clone(),
            None => return corrected.join(&names[index..].join("/")).ok(),
        }
    }
    Some(corrected)
}

/// The paths, in any folder, whose name is that of `path` or nearly so.
fn with_similar_name<'a>(known: &'a KnownPaths, path: &WorkspacePath) -> Vec<&'a Known> {
    /// A name that more paths have, such as `index.ts`, says nothing about which one is meant.
    const MAX_NAMESAKES: usize = 3;

    let name = fold(path.name());
    let mut similar = Vec::new();
    for candidate in known.all() {
        if let Some(typos) = typos(&name, candidate.folded_name()) {
            let rank = (typos, Reverse(candidate.path.common_depth(path)));
            similar.push((rank, candidate));
        }
    }
    if similar.len() > MAX_NAMESAKES && path.depth() > 1 {
        return Vec::new();
    }
    similar.sort_by_key(|(rank, candidate)| (*rank, candidate.folded.len()));
    similar.into_iter().map(|(_, known)| known).collect()
}

/// How many edits turn `typed` into `name`, if they are few enough to be slips.
fn typos(typed: &str, name: &str) -> Option<usize> {
    // An extension makes a name longer, but no easier to tell from others.
    let stem = typed.rsplit_once('.').map_or(typed, |(stem, _)| stem);
    let allowed = match stem.len() {
        0..=2 => 0,
        3..=8 => 1,
        _ => 2,
    };
    if typed.len().abs_diff(name.len()) > allowed || typed.contains(['*', '?', '{']) {
        return None;
    }
    let edits = strsim::osa_distance(typed, name);
    (edits <= allowed).then_some(edits)
}

fn first<'a>(paths: impl IntoIterator<Item = &'a Known>, limit: usize) -> Vec<PathMatch> {
    paths.into_iter().take(limit).map(PathMatch::from).collect()
}

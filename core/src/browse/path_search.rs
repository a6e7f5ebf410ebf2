//! Finding files and folders by the words that a user types.

use super::known_paths::{KnownPaths, fold, last_name};
use super::lookup::{PathKind, Resolver};
use crate::path::{Pasted, WorkspacePath};

/// The most paths that one search returns.
pub const MAX_PATH_RESULTS: usize = 8;

/// Whether `name` has every word of `typed`, whatever their case and accents.
pub fn has_words(name: &str, typed: &str) -> bool {
    let name = fold(name);
    let typed = fold(typed);
    typed.split_whitespace().all(|word| name.contains(word))
}

/// The file or folder that `typed` names, and then those whose path has every word of it.
pub fn find_paths<'a>(
    typed: &str,
    files: impl Iterator<Item = &'a WorkspacePath>,
    limit: usize,
) -> Vec<WorkspacePath> {
    let text = Pasted::new(typed).text;
    let Some(last_word) = text.split_whitespace().last() else {
        return Vec::new();
    };
    // Every match has this in its path, and leaving the other files out is most of the work.
    let name = fold(last_name(last_word));
    let known = KnownPaths::new(files.filter(|file| fold(file.as_str()).contains(&name)));

    let resolver = Resolver {
        known: &known,
        checkout: None,
    };
    let mut found = Vec::new();
    if let Some(named) = resolver.name(typed.trim())
        && matches!(named.kind, PathKind::File | PathKind::Folder)
    {
        found.push(named.path);
    }
    for other in known.with_words(&text).into_iter().take(limit) {
        if !found.contains(&other.path) {
            found.push(other.path.clone());
        }
    }
    found.truncate(limit);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::paths;

    #[test]
    fn a_name_that_starts_with_the_word_is_found_first() {
        let files = paths("tsdb/head.go a/overhead.go head/x.go");
        assert_eq!(
            find_paths("HEAD", files.iter(), 3),
            paths("head tsdb/head.go a/overhead.go")
        );
    }

    #[test]
    fn the_path_that_the_text_names_is_found_first() {
        let files = paths("worker/src/workerManager.ts docs/Relatório.md");
        for (typed, expected) in [
            ("worker/", "/worker"),
            ("workerManager.ts:40", "/worker/src/workerManager.ts"),
            ("C:\\lf\\worker\\src", "/worker/src"),
            ("relato", "/docs/Relatório.md"),
            ("RELATÓ", "/docs/Relatório.md"),
        ] {
            assert_eq!(find_paths(typed, files.iter(), 1), paths(expected));
        }
    }
}

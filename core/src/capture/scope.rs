//! Chooses where a captured note applies: the paths that it names, or else those of its turn.

use crate::item::distinct;
use crate::path::{Scope, WorkspacePath};
use crate::retrieval::Sources;
use crate::text;

/// Work in more places than this is about the folder that holds them all.
const MAX_PLACES: usize = 3;

/// Next to one of these, a plain word may be the name of a folder. They have no accents.
const FOLDER_WORDS: [&str; 12] = [
    "app",
    "crate",
    "dir",
    "directory",
    "folder",
    "module",
    "package",
    "service",
    "diretorio",
    "modulo",
    "pacote",
    "pasta",
];

/// The files and folders that a statement names.
pub(crate) fn named_scopes(statement: &str, sources: &Sources) -> Vec<Scope> {
    let is_folder_word = |word: &&str| {
        let plain = text::without_marks(bare(word)).to_lowercase();
        FOLDER_WORDS.contains(&plain.as_str())
    };

    // Only a word with a slash or an extension is looked up, so "the payments folder" needs one.
    let words: Vec<_> = statement.split_whitespace().collect();
    let mut spelled = statement.to_owned();
    for (position, word) in words.iter().enumerate() {
        let before = words[..position].last();
        let after = words.get(position + 1);
        let is_place = matches!(before, Some(&("in" | "under" | "inside" | "em")));
        if is_place || before.into_iter().chain(after).any(is_folder_word) {
            spelled += &format!(" {}/", bare(word));
        }
    }
    to_scopes(sources.paths_named_in(&spelled))
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Where a statement that names no path applies, given the files that its turn `edited`.
///
/// What is said while one file is edited is seldom about that file alone, so it goes on the file's
/// folder unless it `is_about_files`. A file at the top has no folder but the whole workspace, and
/// stands for itself.
pub(crate) fn scopes_of_work(edited: &[WorkspacePath], is_about_files: bool) -> Vec<Scope> {
    let place_of = |file: &WorkspacePath| {
        let folder = file.folder();
        if is_about_files || folder.is_root() {
            file.clone()
        } else {
            folder
        }
    };
    let mut places = outermost(edited.iter().map(place_of).collect());

    let mut depth = places.iter().map(WorkspacePath::depth).max().unwrap_or(0);
    while places.len() > MAX_PLACES {
        depth -= 1;
        places = outermost(places.iter().map(|place| place.truncated(depth)).collect());
    }
    to_scopes(places)
}

/// Drops the places that lie within another.
fn outermost(places: Vec<WorkspacePath>) -> Vec<WorkspacePath> {
    let places = distinct(places);
    let is_inside_another = |place: &WorkspacePath| {
        let mut others = places.iter().filter(|other| *other != place);
        others.any(|other| other.contains(place))
    };
    let outer = places.iter().filter(|place| !is_inside_another(place));
    outer.cloned().collect()
}

fn to_scopes(paths: Vec<WorkspacePath>) -> Vec<Scope> {
    let scopes = paths.into_iter().map(Scope::try_from);
    scopes.filter_map(Result::ok).collect()
}

//! Chooses where a captured note applies: the paths that it names, or else those of its turn.

use crate::item::distinct;
use crate::path::{Scope, WorkspacePath};
use crate::retrieval::Sources;
use crate::text::{self, Language};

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

/// A folder is taken to be the subject of "Miniflare plugins must…" only at this depth or above.
/// Further down, folders have names such as `errors`.
const MAX_SUBJECT_DEPTH: usize = 2;

/// The files, folders and globs that a statement names.
pub(crate) fn named_scopes(statement: &str, sources: &Sources) -> Vec<Scope> {
    let (globs, words): (Vec<_>, Vec<_>) = statement
        .split_whitespace()
        .partition(|word| word.trim_start_matches("**").contains("/*") || word.contains("*/"));
    let mut scopes = to_scopes(named_paths(&words, sources));
    for glob in globs {
        let glob = glob.trim_matches(|c: char| "`\"'(),:;".contains(c));
        if let Ok(scope) = glob.trim_end_matches('.').parse::<Scope>()
            && sources.path_facts.files_in(scope.anchor()) > 0
        {
            scopes.push(scope);
        }
    }
    scopes
}

/// The folder that a title starts with, if there is one near the top.
pub(crate) fn subject_scopes(title: &str, sources: &Sources) -> Vec<Scope> {
    let subject = bare(title.split(' ').next().unwrap_or_default()).to_lowercase();
    let mut folders = sources.paths_named_in(&format!("{subject}/"));
    folders.retain(|folder| folder.depth() <= MAX_SUBJECT_DEPTH);
    to_scopes(folders)
}

fn named_paths(words: &[&str], sources: &Sources) -> Vec<WorkspacePath> {
    let is_folder_word = |word: &&str| {
        let plain = text::without_marks(bare(word)).to_lowercase();
        FOLDER_WORDS.contains(&plain.as_str())
    };

    // Only a word with a slash or an extension is looked up, so "the payments folder" needs one.
    let mut spelled = words.join(" ");
    let place_words = match Language::of(&spelled) {
        Language::English => ["in", "under", "inside"],
        Language::Portuguese => ["em", "no", "na"],
    };
    for (position, word) in words.iter().enumerate() {
        let before = words[..position].last();
        let after = words.get(position + 1);
        let is_place = before.is_some_and(|before| place_words.contains(before));
        if is_place || before.into_iter().chain(after).any(is_folder_word) {
            spelled += &format!(" {}/", bare(word));
        }
    }
    sources.paths_named_in(&spelled)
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

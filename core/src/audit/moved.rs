//! Guesses where the files of a scope have gone.
//!
//! When git shows a rename for certain, pins follow it unasked. These guesses are only offered.

use std::collections::BTreeSet;

use super::names::{FileNames, only};
use crate::cochange::CoChange;
use crate::path::{
    FileFinder, Scope, Tree, WorkspacePath, extension_family, name_of, split_extension,
};
use crate::text;

/// So many folders have a file of one of these names that the name identifies none.
const COMMON_STEMS: [&str; 8] = [
    "index", "mod", "main", "lib", "__init__", "README", "utils", "types",
];

pub(super) struct MoveFinder<'a> {
    tree: &'a Tree,
    files: &'a FileFinder<'a>,
    names: FileNames<'a>,
    cochange: Option<&'a CoChange>,
}

impl<'a> MoveFinder<'a> {
    pub(super) fn new(files: &'a FileFinder<'a>, cochange: Option<&'a CoChange>) -> Self {
        Self {
            tree: files.tree(),
            files,
            names: FileNames::new(files.tree()),
            cochange,
        }
    }

    /// The scope that has probably taken the place of `gone`, which covers no file.
    pub(super) fn likely_place(&self, gone: &Scope) -> Option<Scope> {
        if gone.is_glob() {
            return self.corrected_glob(gone.as_str());
        }
        let gone = gone.spelling();
        let place = self
            .converted_in_place(gone)
            .or_else(|| self.replacement_in_history(gone))
            .or_else(|| self.only_file_of_that_name(gone))
            .or_else(|| self.only_folder_of_that_name(gone))?;
        place.try_into().ok()
    }

    /// A glob like `glob` that does cover files.
    fn corrected_glob(&self, glob: &str) -> Option<Scope> {
        let file_count = |scope: &Scope| self.files.files_in(scope).len();

        // People write `*.tsx` and mean any depth.
        if let Some((folder, ending)) = glob.rsplit_once("/*.")
            && let Ok(deeper) = format!("{folder}/**/*.{ending}").parse()
            && file_count(&deeper) > 0
        {
            return Some(deeper);
        }

        // The files may have been converted, such as from `.js` to `.ts`.
        let (start, extension) = split_extension(glob);
        extension_family(extension)
            .iter()
            .filter_map(|other| format!("{start}.{other}").parse().ok())
            .filter(|scope| file_count(scope) > 0)
            .max_by_key(file_count)
    }

    /// The same name in the same folder, with another extension or spelling, or as a folder.
    fn converted_in_place(&self, gone: &WorkspacePath) -> Option<WorkspacePath> {
        let folder = gone.folder();
        let siblings: Vec<_> = self
            .names
            .similar_to(gone.name())
            .filter(|file| file.folder() == folder)
            .collect();
        if let Some(&file) = only(siblings.iter().filter(|file| is_same_type(gone, file))) {
            return Some(file.clone());
        }

        let (without_extension, _) = split_extension(gone.as_str());
        let as_folder: WorkspacePath = without_extension.parse().ok()?;
        if self.tree.has(&as_folder) {
            return Some(as_folder);
        }

        // A `cart.css` that was there all along is no successor of `cart.ts`.
        let is_plausible = |file: &&WorkspacePath| {
            (is_of_unknown_type(gone) && is_of_unknown_type(file))
                || self.added_at_deletion(gone).contains(file)
        };
        only(siblings.into_iter().filter(is_plausible)).cloned()
    }

    /// A file that first appeared in the commit that deleted `gone`.
    fn replacement_in_history(&self, gone: &WorkspacePath) -> Option<WorkspacePath> {
        let mut added = self.added_at_deletion(gone);
        added.retain(|file| is_same_type(gone, file));

        let words = words_in_name(gone);
        let shared_words = |file: &WorkspacePath| words_in_name(file).intersection(&words).count();
        let most_shared = added.iter().map(|file| shared_words(file)).max()?;
        if most_shared == 0 {
            // The names have nothing in common, so only the folder can tell.
            added.retain(|file| file.folder() == gone.folder());
            return only(added).cloned();
        }

        let word_count = |file: &WorkspacePath| words_in_name(file).len();
        added.retain(|file| {
            shared_words(file) == most_shared && word_count(file) <= words.len() + 1
        });

        // Of `refunds.ts` and `refunds.test.ts`, take the plainer name.
        let fewest_words = added.iter().map(|file| word_count(file)).min()?;
        added.retain(|file| word_count(file) == fewest_words);
        only(added).cloned()
    }

    fn added_at_deletion(&self, gone: &WorkspacePath) -> Vec<&WorkspacePath> {
        match self.cochange {
            Some(index) => index.newcomers_at_deletion(gone),
            None => Vec::new(),
        }
    }

    fn only_file_of_that_name(&self, gone: &WorkspacePath) -> Option<WorkspacePath> {
        let (stem, _) = split_extension(gone.name());
        if COMMON_STEMS.contains(&stem) {
            return None;
        }
        let files = self.names.similar_to(gone.name());
        only(files.filter(|file| is_same_type(gone, file))).cloned()
    }

    fn only_folder_of_that_name(&self, gone: &WorkspacePath) -> Option<WorkspacePath> {
        let segment = format!("/{}/", gone.name());
        let folders: BTreeSet<_> = self
            .tree
            .files()
            .filter(|file| file.as_str().contains(&segment))
            .flat_map(WorkspacePath::ancestors)
            .filter(|folder| name_of(folder) == gone.name())
            .collect();
        only(folders)?.parse().ok()
    }
}

fn extension_of(file: &WorkspacePath) -> &str {
    let (_, extension) = split_extension(file.name());
    extension
}

/// Whether the two have the same extension, or related ones such as `js` and `tsx`.
fn is_same_type(a: &WorkspacePath, b: &WorkspacePath) -> bool {
    let ours = extension_of(a);
    let theirs = extension_of(b);
    ours == theirs || extension_family(ours).contains(&theirs)
}

fn is_of_unknown_type(file: &WorkspacePath) -> bool {
    extension_family(extension_of(file)).is_empty()
}

/// The words in a file's name, in the singular: `RefundJobs.ts` gives `refund` and `job`.
fn words_in_name(file: &WorkspacePath) -> BTreeSet<String> {
    let (stem, _) = split_extension(file.name());
    text::runs(stem)
        .flat_map(text::identifier_parts)
        .map(|word| word.to_lowercase().trim_end_matches('s').to_owned())
        .collect()
}

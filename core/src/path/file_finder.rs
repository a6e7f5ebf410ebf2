//! Finds the files that each of many scopes covers.
//!
//! Trying each glob on each file would take seconds in a large repository. Here a glob is tried
//! once on each folder, and then only on the files whose names it may end at.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::sketch::Sketch;
use super::{Scope, Tree, WorkspacePath, is_within};

pub(crate) struct FileFinder<'a> {
    tree: &'a Tree,
    /// By path. Plain scopes do without this, so it is built for the first glob.
    folders: OnceCell<BTreeMap<&'a str, Folder<'a>>>,
}

/// A folder, and the files directly inside it.
struct Folder<'a> {
    names: Vec<&'a str>,
    sketch: Sketch,
    /// Of the folder's path together with all of its files' names.
    sketch_with_files: Sketch,
    files: Vec<File<'a>>,
}

struct File<'a> {
    path: &'a WorkspacePath,
    name: &'a str,
    name_sketch: Sketch,
}

impl<'a> FileFinder<'a> {
    pub(crate) fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            folders: OnceCell::new(),
        }
    }

    pub(crate) fn tree(&self) -> &'a Tree {
        self.tree
    }

    /// The files that `scope` [covers](Scope::covers), in no particular order.
    pub(crate) fn files_in(&self, scope: &Scope) -> Vec<&'a WorkspacePath> {
        if !scope.is_glob() {
            return self.tree.within(scope.anchor()).collect();
        }

        // The anchor and the spelling are tried as they are, since either can be a real name.
        let anchor = scope.anchor().as_str();
        let mut found: Vec<_> = self.tree.within(scope.spelling()).collect();
        let has_literal_files = !found.is_empty();
        if let Some(file) = self.tree.within(scope.anchor()).next()
            && file == scope.anchor()
            && scope.covers(file)
        {
            found.push(file);
        }

        let folders = self.folders.get_or_init(|| folders_of(self.tree));
        for (path, folder) in folders.range(anchor..) {
            if !path.starts_with(anchor) {
                break;
            }
            if is_within(path, anchor) {
                folder.find(scope, &mut found);
            }
        }
        if has_literal_files {
            found.sort_unstable();
            found.dedup();
        }
        found
    }
}

impl<'a> Folder<'a> {
    /// Adds the files that any of the scope's patterns matches.
    fn find(&self, scope: &Scope, found: &mut Vec<&'a WorkspacePath>) {
        let mut patterns = Vec::new();
        for pattern in scope.patterns() {
            if pattern.may_match(self.sketch) && pattern.matches_start(&self.names) {
                found.extend(self.files.iter().map(|file| file.path));
                return;
            }
            if pattern.may_match(self.sketch_with_files) {
                patterns.push(pattern);
            }
        }
        if patterns.is_empty() {
            return;
        }

        // No pattern matches the folder, so a match can only end at a file's own name.
        let mut names = self.names.clone();
        for file in &self.files {
            names.push(file.name);
            let is_covered = patterns.iter().any(|pattern| {
                pattern.may_end_at(file.name_sketch) && pattern.matches_start(&names)
            });
            names.pop();
            if is_covered {
                found.push(file.path);
            }
        }
    }
}

fn folders_of(tree: &Tree) -> BTreeMap<&str, Folder<'_>> {
    let mut folders = BTreeMap::new();
    for path in tree.files() {
        let folder_path = path.ancestors().nth(1).unwrap_or("/");
        let folder = folders.entry(folder_path).or_insert_with(|| Folder {
            names: folder_path[1..].split_terminator('/').collect(),
            sketch: Sketch::of(folder_path),
            sketch_with_files: Sketch::of(folder_path),
            files: Vec::new(),
        });

        let name = path.name();
        let name_sketch = Sketch::of(name);
        folder.sketch_with_files.add(name_sketch);
        folder.files.push(File {
            path,
            name,
            name_sketch,
        });
    }
    folders
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PATH: &str = r"(/(a|b|ab|a\.b|a\?|\{a,b\})){1,4}";
    const SCOPE: &str = r"(/(a|b|ab|\*|\*\*|a\*|\*\.b|a\?|\{a,b\}|\{a/b,\*\*\})){1,4}";

    proptest! {
        #[test]
        fn it_finds_exactly_the_files_that_a_scope_covers(
            files in prop::collection::vec(PATH, 0..40),
            scope in SCOPE,
        ) {
            let tree: Tree = files.iter().map(|file| file.parse().unwrap()).collect();
            let scope: Scope = scope.parse().unwrap();
            let covered: Vec<_> = tree.files().filter(|file| scope.covers(file)).collect();

            let mut found = FileFinder::new(&tree).files_in(&scope);
            found.sort();
            prop_assert_eq!(found, covered);
        }
    }
}

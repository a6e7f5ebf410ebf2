//! A workspace's files and folders, arranged for finding them whatever their case and accents.

use std::collections::HashSet;

use crate::path::{Scope, WorkspacePath, name_of};
use crate::text::without_marks;

/// The form in which names are compared: lowercase, and without accents.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    without_marks(text).to_lowercase()
}

/// A file or a folder.
pub(super) struct Known {
    pub path: WorkspacePath,
    pub folded: String,
    pub is_folder: bool,
}

impl Known {
    fn new(path: WorkspacePath, is_folder: bool) -> Self {
        Self {
            folded: fold(path.as_str()),
            path,
            is_folder,
        }
    }

    pub(super) fn folded_name(&self) -> &str {
        name_of(&self.folded)
    }
}

/// Sorted by folded path. The root is always there.
pub(super) struct KnownPaths(Vec<Known>);

impl KnownPaths {
    /// `files` may repeat a file, and may include folders.
    pub(super) fn new<'a>(files: impl Iterator<Item = &'a WorkspacePath>) -> Self {
        let mut all = vec![Known::new(WorkspacePath::root(), true)];
        let mut folders = HashSet::from(["/"]);
        for file in files {
            all.push(Known::new(file.clone(), false));
            for folder in file.ancestors().skip(1) {
                if !folders.insert(folder) {
                    break;
                }
                all.extend(folder.parse().map(|path| Known::new(path, true)));
            }
        }

        all.sort_by(|a, b| {
            (&a.folded, &a.path, b.is_folder).cmp(&(&b.folded, &b.path, a.is_folder))
        });
        all.dedup_by(|later, earlier| later.path == earlier.path);
        Self(all)
    }

    pub(super) fn all(&self) -> &[Known] {
        &self.0
    }

    pub(super) fn exact(&self, path: &WorkspacePath) -> Option<&Known> {
        self.alike(path).iter().find(|known| known.path == *path)
    }

    /// `path` itself, or else the only path that differs from it in case and accents alone.
    pub(super) fn find(&self, path: &WorkspacePath) -> Option<&Known> {
        match self.alike(path) {
            [only] => Some(only),
            _ => self.exact(path),
        }
    }

    /// How many of the first names in `path` lead to something that exists.
    pub(super) fn known_depth(&self, path: &WorkspacePath) -> usize {
        let depths = 1..=path.depth();
        depths
            .take_while(|&depth| !self.alike(&path.truncated(depth)).is_empty())
            .count()
    }

    /// Everything inside `folder`, at any depth.
    pub(super) fn below(&self, folder: &WorkspacePath) -> &[Known] {
        let prefix = fold(folder.as_str().trim_end_matches('/')) + "/";
        let rest = &self.0[self.0.partition_point(|known| known.folded <= prefix)..];
        &rest[..rest.partition_point(|known| known.folded.starts_with(&prefix))]
    }

    /// The files and folders directly in `folder`.
    pub(super) fn children(&self, folder: &WorkspacePath) -> Vec<&Known> {
        let depth = folder.depth() + 1;
        let below = self.below(folder).iter();
        below.filter(|known| known.path.depth() == depth).collect()
    }

    /// The files that `glob` covers.
    pub(super) fn covered_by<'a>(&'a self, glob: &'a Scope) -> impl Iterator<Item = &'a Known> {
        let below = self.below(glob.anchor()).iter();
        below.filter(|known| !known.is_folder && glob.covers(&known.path))
    }

    /// The paths that have every word of `text`, the best first.
    ///
    /// The last word is matched against the file's or folder's own name. Paths whose name starts
    /// with it come first, then those whose name contains it. Among equals, the shorter path wins.
    pub(super) fn with_words(&self, text: &str) -> Vec<&Known> {
        let text = fold(text);
        let mut words: Vec<_> = text.split_whitespace().collect();
        let Some(last_word) = words.pop() else {
            return Vec::new();
        };
        let wanted_name = last_name(last_word);
        // A folder's own path has no slash at its end.
        words.push(last_word.trim_end_matches('/'));

        let mut found: Vec<_> = self.0.iter().collect();
        found.retain(|known| words.iter().all(|word| known.folded.contains(word)));
        found.sort_by_cached_key(|known| {
            let name = known.folded_name();
            // `false` sorts first, so the better match has the lower rank.
            (
                !name.starts_with(wanted_name),
                !name.contains(wanted_name),
                known.folded.len(),
            )
        });
        found
    }

    /// The paths that are `path`, whatever their case and accents.
    fn alike(&self, path: &WorkspacePath) -> &[Known] {
        let folded = fold(path.as_str());
        let rest = &self.0[self.0.partition_point(|known| known.folded < folded)..];
        &rest[..rest.partition_point(|known| known.folded == folded)]
    }
}

/// The last name in a typed path: `api` in `src/api/`.
pub(super) fn last_name(text: &str) -> &str {
    let text = text.trim_end_matches('/');
    text.rsplit_once('/').map_or(text, |(_, name)| name)
}

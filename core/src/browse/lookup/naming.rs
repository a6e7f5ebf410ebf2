//! The one path that some typed text names.

use super::{PathKind, PathMatch};
use crate::browse::known_paths::{Known, KnownPaths, fold};
use crate::limits;
use crate::path::{Pasted, PathCorrector, Scope, WorkspacePath, split_list};

/// The folders, at the root of a machine or a container, that checkouts are usually under.
const SYSTEM_FOLDERS: &str = "Users Volumes app builds data etc github home media mnt opt private \
                              root srv tmp usr var work workspace workspaces wsl$ wsl.localhost";

/// How many names may come before the checkout's own in an absolute path.
const MAX_CHECKOUT_DEPTH: usize = 32;

/// A glob is taken on trust if its expansions, times the paths to try, are more than this.
const MAX_GLOB_COST: usize = 5_000_000;

pub(in crate::browse) struct Resolver<'a> {
    pub known: &'a KnownPaths,
    /// The checkout's folder. A team's server does not know it, since each member has their own.
    pub checkout: Option<&'a str>,
}

impl Resolver<'_> {
    /// Splits `text` into its paths.
    pub(super) fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        // A real name may have commas and spaces in it.
        let is_known = |text: &str| {
            let path = text.trim().parse();
            path.is_ok_and(|path| self.known.find(&path).is_some())
        };
        if is_known(text) {
            return vec![text.trim()];
        }

        let mut entries = Vec::new();
        for entry in split_list(text) {
            let words: Vec<_> = entry.split_whitespace().collect();
            if words.len() > 1 && !is_known(entry) && self.are_separate_paths(&words) {
                entries.extend(words);
            } else {
                entries.push(entry);
            }
        }
        entries
    }

    /// Tells `web worker` from `queue manager`, which are words to search for. A field of one line
    /// also turns the line breaks of a pasted list into spaces.
    fn are_separate_paths(&self, words: &[&str]) -> bool {
        let mut has_existing = false;
        for word in words {
            let has_slash = word.contains(['/', '\\']);
            // `/Users/ana/My Code/web` is one path, whose first word names nothing.
            let Some(named) = self.name(word) else {
                return false;
            };
            if !has_slash && (!named.exists() || named.path.depth() > 1) {
                return false;
            }
            has_existing |= named.exists();
        }
        has_existing
    }

    /// The path that `typed` names, which need not exist. `None` if it has no place here.
    pub(in crate::browse) fn name(&self, typed: &str) -> Option<PathMatch> {
        if typed.len() > limits::PATH_BYTES {
            return None;
        }
        // What looks like a line number or a quote may be part of a real name.
        if let Ok(literal) = typed.parse()
            && let Some(known) = self.known.exact(&literal)
        {
            return Some(known.into());
        }

        let pasted = Pasted::new(typed);
        if let Some(inside) = self.in_checkout(&pasted.text) {
            return self.respelled(inside);
        }
        let path = pasted.text.parse::<WorkspacePath>().ok()?;
        if pasted.starts_outside || self.is_on_a_machine(&pasted.text, &path) {
            return match &self.placements(&path)[..] {
                [only] => self.respelled(only.clone()),
                _ => None,
            };
        }

        let from_root = self.respelled(path.clone())?;
        let counts_from_root = pasted.text.starts_with('/') || pasted.text.starts_with("./");
        if from_root.exists() || counts_from_root {
            return Some(from_root);
        }
        let elsewhere = self
            .without_prefix(&pasted.text)
            .or_else(|| self.only_ending_in(&path, pasted.text.ends_with('/')));
        Some(elsewhere.map_or(from_root, PathMatch::from))
    }

    /// What the workspace has at exactly `path`. `None` if that is not a valid scope.
    pub(super) fn as_it_is(&self, path: WorkspacePath) -> Option<PathMatch> {
        if let Some(known) = self.known.exact(&path) {
            return Some(known.into());
        }
        let scope = Scope::try_from(path.clone()).ok()?;
        let matches = scope.is_glob()
            && (self.is_too_costly(&scope) || self.known.covered_by(&scope).next().is_some());
        let kind = if matches {
            PathKind::Glob
        } else {
            PathKind::Missing
        };
        Some(PathMatch { path, kind })
    }

    pub(super) fn is_too_costly(&self, glob: &Scope) -> bool {
        glob.expansions() * self.known.below(glob.anchor()).len() > MAX_GLOB_COST
    }

    /// Like [`as_it_is`](Self::as_it_is), with the workspace's case and accents for the part that
    /// exists.
    fn respelled(&self, path: WorkspacePath) -> Option<PathMatch> {
        let depth = self.known.known_depth(&path);
        let Some(start) = self.known.find(&path.truncated(depth)) else {
            return self.as_it_is(path);
        };
        let rest: Vec<_> = path.segments().skip(depth).collect();
        self.as_it_is(start.path.join(&rest.join("/")).ok()?)
    }

    /// The rest of `text`, if it starts with the checkout's folder.
    fn in_checkout(&self, text: &str) -> Option<WorkspacePath> {
        let corrector = PathCorrector {
            root: Some(self.checkout?.to_owned()),
        };
        corrector.strip_root(text, &|path| self.known.exact(path).is_some())
    }

    /// Whether `/a/b/c` counts from a machine's root, and not from the workspace's.
    fn is_on_a_machine(&self, text: &str, path: &WorkspacePath) -> bool {
        if !text.starts_with('/') || path.depth() < 2 || self.known.find(path).is_some() {
            return false;
        }
        let top = path.truncated(1);
        let is_system_folder = SYSTEM_FOLDERS.split(' ').any(|name| name == top.name());
        let known_depth = self.known.known_depth(path);
        if is_system_folder && known_depth == 0 {
            return true;
        }

        // One unknown name in front is more likely a new folder, or a typo, than a checkout.
        let exists_further_in = |rest: &WorkspacePath| {
            let skipped = path.depth() - rest.depth();
            skipped >= 2 && rest.depth() >= 2 && self.known.find(rest).is_some()
        };
        let may_be_outside = known_depth == 0 || (is_system_folder && known_depth == 1);
        may_be_outside && self.placements(path).iter().any(exists_further_in)
    }

    /// The ends of an absolute path that lead the deepest into the workspace. Usually there is one.
    pub(super) fn placements(&self, absolute: &WorkspacePath) -> Vec<WorkspacePath> {
        let names: Vec<_> = absolute.segments().collect();
        let mut best = Vec::new();
        let mut best_depth = 1;
        for start in 1..names.len().min(MAX_CHECKOUT_DEPTH) {
            let Ok(rest) = names[start..].join("/").parse() else {
                continue;
            };
            let depth = self.known.known_depth(&rest);
            if depth > best_depth {
                best.clear();
                best_depth = depth;
            }
            if depth == best_depth {
                best.push(rest);
            }
        }
        best
    }

    /// The path behind a diff's `a/` or `b/`, or behind the `@` that agents' prompts put in front.
    fn without_prefix(&self, text: &str) -> Option<&Known> {
        let prefixes = ["a/", "b/", "@"];
        let rest = prefixes.iter().find_map(|start| text.strip_prefix(start))?;
        self.known.find(&rest.parse().ok()?)
    }

    /// The only path whose last names are those of `end`. A file's extension may be left out.
    fn only_ending_in(&self, end: &WorkspacePath, must_be_folder: bool) -> Option<&Known> {
        let end = fold(end.as_str());
        let mut whole = Vec::new();
        let mut without_extension = Vec::new();
        for known in self.known.all() {
            if must_be_folder && !known.is_folder {
                continue;
            }
            if known.folded.ends_with(&end) {
                whole.push(known);
            } else if let Some((stem, extension)) = known.folded.rsplit_once('.')
                && stem.ends_with(&end)
                && !extension.contains('/')
                // `.env.example` and `config.json.bak` are not `.env` and `config.json`.
                && known.folded_name().matches('.').count() == 1
            {
                without_extension.push(known);
            }
        }
        match (&whole[..], &without_extension[..]) {
            ([only], _) | ([], [only]) => Some(only),
            _ => None,
        }
    }
}

//! What the text in a path field means: which paths it names, and which it may have meant.
//!
//! Text names a path only if there is no doubt about it. Anything else is a suggestion, which a
//! person has to choose.

mod likely;
mod naming;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::likely::suggestions;
pub(super) use self::naming::Resolver;
use super::MAX_PATH_RESULTS;
use super::known_paths::{Known, KnownPaths};
use crate::bodies::bodies;
use crate::limits::{self, LimitPassed};
use crate::path::{WorkspacePath, split_list};

/// Finding suggestions is slow, so only this many paths of a list get any, counted from its end.
const MAX_PATHS_WITH_SUGGESTIONS: usize = 16;

bodies! {
    /// The text of a path field.
    pub struct PathText {
        /// One path, or a list of them.
        pub text: String,
        /// Takes each line as one path, exactly as an item would store it.
        #[serde(default)]
        pub literal: bool,
    }

    /// One reading for each path in the text.
    pub struct PathReadings {
        pub readings: Vec<PathReading>,
    }

    pub struct PathReading {
        /// The part of the text that this is about.
        pub typed: String,
        /// The path that it names. Missing if it has no place in the workspace.
        pub named: Option<PathMatch>,
        /// Other paths that it may be meant for, the likeliest first.
        pub suggestions: Vec<PathMatch>,
    }

    pub struct PathMatch {
        pub path: WorkspacePath,
        pub kind: PathKind,
    }

    /// What the workspace has at a path.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum PathKind {
        File,
        Folder,
        /// A glob that matches some file.
        Glob,
        /// A path or a glob that matches no file.
        Missing,
    }
}

impl PathMatch {
    pub fn exists(&self) -> bool {
        self.kind != PathKind::Missing
    }
}

impl From<&Known> for PathMatch {
    fn from(known: &Known) -> Self {
        let kind = if known.is_folder {
            PathKind::Folder
        } else {
            PathKind::File
        };
        Self {
            path: known.path.clone(),
            kind,
        }
    }
}

impl PathReading {
    /// Whether the text is the end of several paths, as `index.ts` often is, and names none itself.
    pub fn is_ambiguous(&self) -> bool {
        let Some(named) = &self.named else {
            return false;
        };
        if named.exists() || self.typed.starts_with('/') || self.typed.starts_with("./") {
            return false;
        }
        let ends_so = |other: &&PathMatch| other.path.as_str().ends_with(named.path.as_str());
        self.suggestions.iter().filter(ends_so).count() > 1
    }

    /// The path that the text stands for in a box that also takes other words, as the palette
    /// does. There, `.env` and `src/new.rs` are paths even if they do not exist, but `retry` is not.
    pub fn path_among_words(&self) -> Option<&PathMatch> {
        let named = self.named.as_ref()?;
        let is_one_word = !self.typed.contains(char::is_whitespace);
        let looks_like_path = self.typed.contains(['/', '\\']) || self.typed.starts_with('.');
        match named.kind {
            PathKind::File | PathKind::Folder => Some(named),
            PathKind::Missing if self.is_ambiguous() => None,
            PathKind::Missing if is_one_word && looks_like_path => Some(named),
            PathKind::Missing | PathKind::Glob => None,
        }
    }
}

/// Reads `query` against the workspace's `files`. `checkout` is the checkout's folder, if known.
pub fn look_up<'a>(
    query: &PathText,
    files: impl Iterator<Item = &'a WorkspacePath>,
    checkout: Option<&str>,
) -> Result<PathReadings, LimitPassed> {
    let count = if query.literal {
        query.text.lines().count()
    } else {
        let entries = split_list(&query.text).into_iter();
        entries.flat_map(str::split_whitespace).count()
    };
    limits::within("limit-question", count, limits::QUESTION_PATHS)?;

    let known = KnownPaths::new(files);
    let resolver = Resolver {
        known: &known,
        checkout,
    };
    let entries = if query.literal {
        query.text.lines().collect()
    } else {
        resolver.split(&query.text)
    };

    let mut readings = Vec::new();
    let mut suggested_for = 0;
    for (from_end, typed) in entries.into_iter().rev().enumerate() {
        let named = if query.literal {
            typed.parse().ok().and_then(|path| resolver.as_it_is(path))
        } else {
            resolver.name(typed)
        };

        // The last path may be only half typed, even if it exists.
        let is_being_typed = from_end == 0 && !query.literal;
        let is_in_doubt = is_being_typed || !named.as_ref().is_some_and(PathMatch::exists);
        let mut others = Vec::new();
        if is_in_doubt && suggested_for < MAX_PATHS_WITH_SUGGESTIONS {
            suggested_for += 1;
            others = suggestions(&resolver, typed, named.as_ref(), MAX_PATH_RESULTS);
        }
        readings.push(PathReading {
            typed: typed.to_owned(),
            named,
            suggestions: others,
        });
    }
    readings.reverse();
    Ok(PathReadings { readings })
}

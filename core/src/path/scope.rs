//! Where an item applies: a folder, a file or a glob.

use std::cell::LazyCell;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use super::sketch::Sketch;
use super::{PathError, WorkspacePath};
use crate::limits;
use crate::messages::Argument;

/// A folder, a file or a glob. A scope covers what it names, and everything below that.
///
/// Only `*`, `?` and `{a,b}` make a glob, so `/app/[id]/page.tsx` is a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WorkspacePath", into = "WorkspacePath")]
pub struct Scope {
    spelling: WorkspacePath,
    anchor: WorkspacePath,
    /// One pattern for each expansion of the braces; none for a plain path.
    patterns: Arc<[Pattern]>,
}

impl Scope {
    pub fn as_str(&self) -> &str {
        self.spelling.as_str()
    }

    /// The scope as it was written, with any wildcards.
    pub fn spelling(&self) -> &WorkspacePath {
        &self.spelling
    }

    /// The deepest plain path that holds everything in this scope: `/src` for `/src/**/*.rs`.
    pub fn anchor(&self) -> &WorkspacePath {
        &self.anchor
    }

    pub(crate) fn is_glob(&self) -> bool {
        !self.patterns.is_empty()
    }

    /// Whether the scope names `path` or a folder above it.
    pub fn covers(&self, path: &WorkspacePath) -> bool {
        // The literal reading comes first: git allows `what?.md` as a name.
        if self.spelling.contains(path) {
            return true;
        }
        if !self.is_glob() {
            return false;
        }
        let sketch = Sketch::of(path.as_str());
        // Most paths are ruled out by their sketch, and need not be split.
        let names = LazyCell::new(|| path.segments().collect::<Vec<_>>());
        self.patterns
            .iter()
            .any(|pattern| pattern.may_match(sketch) && pattern.matches_start(&names))
    }

    pub(super) fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// How many globs the braces expand to: 1 without braces, and 0 for a plain path.
    pub(crate) fn expansions(&self) -> usize {
        self.patterns.len()
    }
}

/// A `{a,b}` in a glob.
struct BraceGroup<'a> {
    /// Where it is, with its braces.
    range: Range<usize>,
    choices: Vec<&'a str>,
}

/// Finds the first group to close that has a comma of its own. Other braces are plain text.
fn innermost_group(text: &str) -> Option<BraceGroup<'_>> {
    // For each group that is still open, the positions of its `{` and of its commas so far.
    let mut open_groups: Vec<Vec<usize>> = Vec::new();
    for (position, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => open_groups.push(vec![position]),
            b',' => {
                if let Some(delimiters) = open_groups.last_mut() {
                    delimiters.push(position);
                }
            }
            b'}' => {
                if let Some(mut delimiters) = open_groups.pop()
                    && delimiters.len() > 1
                {
                    delimiters.push(position);
                    let between = |pair: &[usize]| &text[pair[0] + 1..pair[1]];
                    return Some(BraceGroup {
                        range: delimiters[0]..position + 1,
                        choices: delimiters.windows(2).map(between).collect(),
                    });
                }
            }
            _ => {}
        }
    }
    None
}

/// Turns `*.{ts,tsx}` into `*.ts` and `*.tsx`. Fails if that would give too many globs.
fn expand_braces(text: &str) -> Result<Vec<String>, PathError> {
    let mut pending = vec![text.to_owned()];
    let mut expanded = Vec::new();
    while let Some(text) = pending.pop() {
        if let Some(BraceGroup { range, choices }) = innermost_group(&text) {
            for choice in choices {
                pending.push([&text[..range.start], choice, &text[range.end..]].concat());
            }
        } else {
            expanded.push(text);
        }

        let count = pending.len() + expanded.len();
        limits::within("limit-glob", count, limits::GLOB_ALTERNATIVES)?;
    }
    Ok(expanded)
}

impl TryFrom<WorkspacePath> for Scope {
    type Error = PathError;

    fn try_from(spelling: WorkspacePath) -> Result<Self, PathError> {
        let text = spelling.as_str();
        let is_glob = text.contains(['*', '?']) || innermost_group(text).is_some();
        if !is_glob {
            return Ok(Self {
                anchor: spelling.clone(),
                spelling,
                patterns: Arc::default(),
            });
        }

        let globs = expand_braces(text)?;
        let plain_segments = spelling
            .segments()
            .take_while(|name| !name.contains(['*', '?', '{']))
            .count();
        Ok(Self {
            anchor: spelling.truncated(plain_segments),
            spelling,
            patterns: globs.iter().map(|glob| Pattern::new(glob)).collect(),
        })
    }
}

impl FromStr for Scope {
    type Err = PathError;

    fn from_str(raw: &str) -> Result<Self, PathError> {
        raw.parse::<WorkspacePath>()?.try_into()
    }
}

impl From<Scope> for WorkspacePath {
    fn from(scope: Scope) -> Self {
        scope.spelling
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.spelling.fmt(formatter)
    }
}

impl Argument for Scope {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.as_str().into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Scope {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        String::schema()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Scope {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::path;

    #[track_caller]
    fn check(scope: &str, inside: &[&str], outside: &[&str]) {
        let scope: Scope = scope.parse().unwrap();
        for file in inside {
            assert!(
                scope.covers(&path(file)) && scope.anchor().contains(&path(file)),
                "{scope} misses {file}"
            );
        }
        for file in outside {
            assert!(!scope.covers(&path(file)), "{scope} covers {file}");
        }
    }

    #[test]
    fn plain_scopes_cover_what_is_below_them() {
        check("/", &["a", "a/b"], &[]);
        check(
            "apps/api",
            &["apps/api", "apps/api/a.ts"],
            &["apps", "apps/api2/a.ts"],
        );
    }

    #[test]
    fn a_star_stays_within_one_folder() {
        check("*.md", &["a.md", ".md"], &["docs/a.md"]);
        check("**/*.sql", &["a.sql", "db/x/a.sql"], &["a.sqlx"]);
        check("apps/*/src", &["apps/api/src/a.ts"], &["apps/a/b/src/a.ts"]);
        check("caf?.txt", &["café.txt"], &["caf.txt"]);
    }

    #[test]
    fn two_stars_match_any_number_of_folders() {
        let inside = ["a/b/c/d", "a/b/b/c/x/d/e", "a/x/b/c/b/d"];
        check(
            "a/**/b/c/**/d",
            &inside,
            &["x/a/b/c/d", "a/b/x/c/d", "a/d/b/c"],
        );
        check("a/**", &["a", "a/b"], &["b/a"]);
        check("**/**/a", &["a", "x/y/a/z"], &["b"]);
    }

    #[test]
    fn braces_expand_only_with_a_comma() {
        check("**/*.{ts,tsx}", &["a.ts", "x/a.tsx"], &["a.js"]);
        check("{a/b,c{1,2}}/x", &["a/b/x", "c2/x"], &["c/x"]);
        check("{{name}}/a", &["{{name}}/a"], &["name/a"]);
    }

    #[test]
    fn brackets_are_plain_text() {
        check(
            "app/[id]/page.tsx",
            &["app/[id]/page.tsx"],
            &["app/i/page.tsx"],
        );
        check(
            "app/[id]/*.tsx",
            &["app/[id]/page.tsx"],
            &["app/d/page.tsx"],
        );
    }

    #[test]
    fn explosive_globs_are_refused_or_cheap() {
        let error = "{a,b}".repeat(40).parse::<Scope>().unwrap_err();
        assert!(error.to_string().contains("1,000"));

        let backtracking = format!("{}z", "**/a/".repeat(60));
        check(&backtracking, &[], &[&"a/".repeat(200)]);
    }
}

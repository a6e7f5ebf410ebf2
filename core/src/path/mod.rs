//! Paths in a workspace, and the scopes that knowledge is pinned to.
//!
//! Nothing here touches a file system. A [`WorkspacePath`] has one spelling on every platform, and
//! [`CommandLocation`] and [`PathCorrector`] turn the other spellings that people and agents use
//! into it.

mod extensions;
mod file_finder;
mod follow;
mod pasted;
mod pattern;
mod scope;
mod short_names;
mod sketch;
mod tree;
mod typed;

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

pub(crate) use self::extensions::{extension_family, is_document, split_extension};
pub(crate) use self::file_finder::FileFinder;
pub(crate) use self::follow::FOLDER_MOVE_DAYS;
pub use self::follow::{Moves, PinTimes};
pub(crate) use self::pasted::Pasted;
pub use self::pasted::split_list;
pub use self::scope::Scope;
pub use self::short_names::short_names;
pub use self::tree::Tree;
pub use self::typed::{CommandLocation, PathCorrector};
use crate::limits::{self, LimitPassed};
use crate::messages::Argument;
use crate::t;

/// A path from the workspace root, always spelled `/src/lib.rs`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = String))]
pub struct WorkspacePath(Arc<str>);

/// Why some text is not a path in the workspace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    /// The path climbs above the root, or names a place outside the checkout.
    #[error("{}", t!("path-outside", path = .0))]
    Outside(String),
    /// The text looks like a path on the machine, such as `/etc/hosts`.
    #[error("{}", t!("path-on-system", path = .0))]
    OnSystem(String),
    #[error("{}", t!("path-empty"))]
    Empty,
    #[error("{}", t!("path-nul"))]
    Nul,
    #[error(transparent)]
    Limit(#[from] LimitPassed),
}

impl WorkspacePath {
    pub fn root() -> Self {
        Self("/".into())
    }

    /// The path for a name that git printed, which need not be UTF-8: see [`spell_name`].
    pub fn from_git(name: &[u8]) -> Result<Self, PathError> {
        spell_name(name).parse()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Without the leading slash, as people usually write it.
    pub fn relative(&self) -> &str {
        if self.is_root() { "/" } else { &self.0[1..] }
    }

    pub fn is_root(&self) -> bool {
        self.0.len() == 1
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = &str> {
        self.0[1..].split_terminator('/')
    }

    /// The number of segments: 0 for the root, and 2 for `/src/lib.rs`.
    pub fn depth(&self) -> usize {
        self.segments().count()
    }

    /// The last segment; empty for the root.
    pub fn name(&self) -> &str {
        name_of(&self.0)
    }

    /// The folder that holds this path. The root holds itself.
    pub fn folder(&self) -> Self {
        Self(self.ancestors().nth(1).unwrap_or("/").into())
    }

    /// This path, then each folder above it, up to the root.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self.as_str()), |path| match path.rsplit_once('/')? {
            ("", "") => None,
            ("", _) => Some("/"),
            (folder, _) => Some(folder),
        })
    }

    /// The path of the first `depth` segments, or all of it if it has no more.
    pub fn truncated(&self, depth: usize) -> Self {
        match self.0.match_indices('/').nth(depth) {
            Some((0, _)) => Self::root(),
            Some((end, _)) => Self(self.0[..end].into()),
            None => self.clone(),
        }
    }

    /// Whether `other` is this path or lies below it.
    pub fn contains(&self, other: &Self) -> bool {
        is_within(&other.0, &self.0)
    }

    /// Returns `folder/*`, which in co-change stands for the files directly inside this folder.
    /// Returns `None` if that is too long for a path.
    pub fn loose_files(&self) -> Option<Self> {
        self.join("*").ok()
    }

    pub fn is_loose_files(&self) -> bool {
        self.name() == "*"
    }

    /// Returns `folder` for `folder/*`, and any other path as it is.
    pub fn without_loose_files(&self) -> Self {
        if self.is_loose_files() {
            self.folder()
        } else {
            self.clone()
        }
    }

    /// How many leading segments the two share.
    pub(crate) fn common_depth(&self, other: &Self) -> usize {
        self.segments()
            .zip(other.segments())
            .take_while(|(ours, theirs)| ours == theirs)
            .count()
    }

    /// Appends the relative path `rest`, which may climb with `..` as far as the root.
    pub fn join(&self, rest: &str) -> Result<Self, PathError> {
        match format!("{self}/{rest}").parse() {
            // The error should quote what the user typed.
            Err(PathError::Outside(_)) => Err(PathError::Outside(rest.to_owned())),
            other => other,
        }
    }
}

/// [`WorkspacePath::name`], for a path that is borrowed as text.
pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(_, name)| name)
}

/// [`WorkspacePath::contains`], for paths that are borrowed as text.
pub(crate) fn is_within(path: &str, place: &str) -> bool {
    if place == "/" {
        return true;
    }
    let rest = path.strip_prefix(place);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Spells a file name, which may hold any bytes, as text.
///
/// A byte that is not UTF-8 becomes U+FFFD and two hex digits. So does each byte of a real U+FFFD,
/// which keeps different names different.
pub fn spell_name(name: &[u8]) -> Cow<'_, str> {
    const ESCAPE: &str = "\u{FFFD}";
    if let Ok(text) = str::from_utf8(name)
        && !text.contains(ESCAPE)
    {
        return text.into();
    }

    let escaped = |bytes: &[u8]| -> String {
        let escapes = bytes.iter().map(|byte| format!("{ESCAPE}{byte:02X}"));
        escapes.collect()
    };
    let mut spelling = String::new();
    for chunk in name.utf8_chunks() {
        spelling += &chunk.valid().replace(ESCAPE, &escaped(ESCAPE.as_bytes()));
        spelling += &escaped(chunk.invalid());
    }
    spelling.into()
}

impl FromStr for WorkspacePath {
    type Err = PathError;

    /// Resolves `.`, `..` and repeated slashes, and leaves names exactly as they are. For what
    /// people type, see [`CommandLocation`].
    fn from_str(raw: &str) -> Result<Self, PathError> {
        let length = raw.trim_start_matches('/').len();
        limits::within("limit-path", length, limits::PATH_BYTES)?;
        if raw.is_empty() {
            return Err(PathError::Empty);
        }
        if raw.contains('\0') {
            return Err(PathError::Nul);
        }

        let mut path = String::with_capacity(raw.len() + 1);
        for segment in raw.split('/') {
            match segment {
                "" | "." => {}
                ".." => match path.rfind('/') {
                    Some(last_slash) => path.truncate(last_slash),
                    None => return Err(PathError::Outside(raw.to_owned())),
                },
                name => path.extend(["/", name]),
            }
        }

        if path.is_empty() {
            return Ok(Self::root());
        }
        Ok(Self(path.into()))
    }
}

impl TryFrom<String> for WorkspacePath {
    type Error = PathError;

    fn try_from(raw: String) -> Result<Self, PathError> {
        raw.parse()
    }
}

impl Borrow<str> for WorkspacePath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for WorkspacePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl Argument for WorkspacePath {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.as_str().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::path;

    #[test]
    fn spellings_of_one_path_agree() {
        for raw in [
            "src/a.rs",
            "/src/a.rs",
            "./src//a.rs",
            "src/b/../a.rs",
            "src/a.rs/",
        ] {
            assert_eq!(path(raw).as_str(), "/src/a.rs");
        }
    }

    #[test]
    fn bad_paths_name_their_fault() {
        let fault = |raw: &str| raw.parse::<WorkspacePath>().unwrap_err().to_string();
        assert!(fault("a/../../b").contains("outside the workspace"));
        assert!(fault("").contains("empty"));
        assert!(fault("a\0b").contains("NUL"));
        assert!(fault(&"a".repeat(5000)).contains("4,096"));
    }

    #[test]
    fn a_folder_contains_its_files_but_not_a_longer_name() {
        assert!(path("src").contains(&path("src/a.rs")));
        assert!(!path("src").contains(&path("src2/a.rs")));
        assert_eq!(
            path("a/b/c").ancestors().collect::<Vec<_>>(),
            ["/a/b/c", "/a/b", "/a", "/"]
        );
        assert_eq!(
            [0, 2, 9].map(|depth| path("a/b/c").truncated(depth)),
            ["/", "a/b", "a/b/c"].map(path)
        );
    }

    #[test]
    fn distinct_git_names_stay_distinct() {
        let spell = |name: &[u8]| WorkspacePath::from_git(name).unwrap().to_string();
        assert_eq!(spell(b"a\\b %FF.txt"), "/a\\b %FF.txt");
        assert_eq!(spell(b"caf\xE9"), "/caf\u{FFFD}E9");
        assert_eq!(
            spell("caf\u{FFFD}E9".as_bytes()),
            "/caf\u{FFFD}EF\u{FFFD}BF\u{FFFD}BDE9"
        );
    }
}

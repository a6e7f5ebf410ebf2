//! Turns a path that a person or an agent typed into the workspace's spelling.
//!
//! Such a path may be relative or absolute, use backslashes, or encode its accents differently from
//! git. Where it can be read in two ways, the reading that names an existing file wins.

use unicode_normalization::UnicodeNormalization;

use super::{PathError, WorkspacePath};

/// Where a command runs, which is what its path arguments are relative to.
pub struct CommandLocation<'a> {
    /// The checkout's folder, as the operating system spells it.
    pub root: &'a str,
    /// The current folder.
    pub current: &'a WorkspacePath,
    /// Whether the checkout has a file or folder at this path.
    pub in_checkout: &'a dyn Fn(&WorkspacePath) -> bool,
    /// Whether the file system's own root has an entry of this name, as it has `etc`.
    pub at_system_root: &'a dyn Fn(&str) -> bool,
}

impl CommandLocation<'_> {
    /// The path in the workspace that `typed` means. It need not exist.
    pub fn resolve(&self, typed: &str) -> Result<WorkspacePath, PathError> {
        // On Unix a backslash can be part of a real name.
        if !has_drive(self.root)
            && let Ok(literal) = self.locate(typed)
            && (self.in_checkout)(&literal)
        {
            return Ok(literal);
        }
        self.locate(&typed.replace('\\', "/"))
    }

    /// Reads a relative path that is meant to count from the root, as an agent's is. Returns the
    /// reading from the current folder where that is the likelier one, and otherwise `None`.
    pub fn likelier_from_current(&self, typed: &str) -> Option<WorkspacePath> {
        let typed = typed.replace('\\', "/");
        if self.current.is_root() || typed.is_empty() || typed.starts_with('/') || has_drive(&typed)
        {
            return None;
        }
        let from_current = self.current.join(&typed).ok()?;
        let Ok(from_root) = typed.parse::<WorkspacePath>() else {
            return Some(from_current);
        };
        let names_current = typed == "." || typed.starts_with("./");
        if names_current && (self.in_checkout)(&from_current) {
            return Some(from_current);
        }
        if (self.in_checkout)(&from_root) {
            return None;
        }
        // A new file or a glob is placed by its first name: `api/new.ts` and `**/*.ts` count from
        // the root.
        let top = from_root.truncated(1);
        let starts_at_root = top.name().contains(['*', '?', '{']) || (self.in_checkout)(&top);
        ((self.in_checkout)(&from_current) || !starts_at_root).then_some(from_current)
    }

    /// Like [`resolve`](Self::resolve), but only a slash separates names.
    fn locate(&self, typed: &str) -> Result<WorkspacePath, PathError> {
        if typed.is_empty() {
            return Err(PathError::Empty);
        }
        if let Some(inside) = strip_checkout_root(self.root, typed, self.in_checkout) {
            return inside;
        }
        if has_drive(typed) {
            return Err(PathError::Outside(typed.to_owned()));
        }

        if typed.starts_with('/') {
            // `/apps/api` is the workspace's own spelling; `/etc/hosts` is somewhere else.
            let path: WorkspacePath = typed.parse()?;
            let top = path.truncated(1);
            if !top.is_root() && !(self.in_checkout)(&top) && (self.at_system_root)(top.name()) {
                return Err(PathError::OnSystem(typed.to_owned()));
            }
            return Ok(path);
        }

        let from_current = self.current.join(typed)?;
        // A path copied from a diff or a log counts from the root, wherever it is pasted.
        if let Ok(from_root) = typed.parse::<WorkspacePath>()
            && from_root.depth() > 1
            && !(self.in_checkout)(&from_current)
            && (self.in_checkout)(&from_root)
        {
            return Ok(from_root);
        }
        Ok(from_current)
    }
}

/// If `typed` is an absolute path that starts with the checkout's folder `root`, returns the
/// workspace's spelling of it.
fn strip_checkout_root(
    root: &str,
    typed: &str,
    known: &dyn Fn(&WorkspacePath) -> bool,
) -> Option<Result<WorkspacePath, PathError>> {
    let is_windows = has_drive(root);
    let root = if is_windows {
        root.replace('\\', "/")
    } else {
        root.to_owned()
    };
    let root = root.trim_end_matches('/');

    let (head, rest) = typed.split_at_checked(root.len())?;
    let starts_with_root = if is_windows {
        head.to_lowercase() == root.to_lowercase()
    } else {
        head == root
    };
    if !starts_with_root || !(rest.is_empty() || rest.starts_with('/')) {
        return None;
    }
    let stripped = WorkspacePath::root()
        .join(rest)
        .map_err(|_| PathError::Outside(typed.to_owned()));

    // In a checkout at `/app` that has an `app` folder, `/app/x` can be read both ways. It is taken
    // as the workspace's own spelling, unless only the other reading exists.
    let is_known = |path: &str| path.parse().is_ok_and(|path| known(&path));
    if is_known(head) && (is_known(typed) || !stripped.as_ref().is_ok_and(known)) {
        return None;
    }
    Some(stripped)
}

/// Whether `path` starts like `C:\` or `C:/`.
pub(super) fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Corrects paths that arrive as data, from agents and files, where there is no current folder.
#[derive(Clone, Debug, Default)]
pub struct PathCorrector {
    /// The checkout's folder, if there is a checkout.
    pub root: Option<String>,
}

impl PathCorrector {
    /// Whether [`spell`](Self::spell) could change `path`. If not, the caller has no need to find
    /// out which paths are known.
    pub fn may_change(&self, path: &WorkspacePath) -> bool {
        let text = path.as_str();
        let root = self.root.as_deref();
        !text.is_ascii()
            || text.contains(['\\', ':'])
            || root.is_some_and(|root| text.starts_with(root))
    }

    /// The workspace's spelling of `typed`, if that is an absolute path inside the checkout.
    pub(crate) fn strip_root(
        &self,
        typed: &str,
        known: &dyn Fn(&WorkspacePath) -> bool,
    ) -> Option<WorkspacePath> {
        strip_checkout_root(self.root.as_deref()?, typed, known)?.ok()
    }

    /// Returns the spelling of `path` that is `known`. If none is, returns the one that counts from
    /// the workspace's root, with slashes and with composed accents (NFC).
    pub fn spell(
        &self,
        path: &WorkspacePath,
        known: impl Fn(&WorkspacePath) -> bool,
    ) -> Result<WorkspacePath, PathError> {
        if !self.may_change(path) || known(path) {
            return Ok(path.clone());
        }

        // Parsing has put a slash in front of `C:\repo` too.
        let slashed = path.as_str().replace('\\', "/");
        let typed = if has_drive(&slashed[1..]) {
            &slashed[1..]
        } else {
            &slashed
        };

        let root = self.root.as_deref();
        let inside = match root.and_then(|root| strip_checkout_root(root, typed, &known)) {
            Some(inside) => inside?,
            None if has_drive(typed) => return Err(PathError::Outside(path.relative().to_owned())),
            None => typed.parse()?,
        };

        let composed: WorkspacePath = inside.as_str().nfc().collect::<String>().parse()?;
        if !known(&composed)
            && let Ok(decomposed) = inside.as_str().nfd().collect::<String>().parse()
            && known(&decomposed)
        {
            return Ok(decomposed);
        }
        Ok(composed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::path;
    use crate::path::Scope;

    #[track_caller]
    fn check(root: &str, current: &str, typed: &str, expected: Option<&str>) {
        let files = ["/services/api/main.rs", "/lib/a.rs", "/odd\\name"].map(path);
        let location = CommandLocation {
            root,
            current: &path(current),
            in_checkout: &|candidate| files.iter().any(|file| candidate.contains(file)),
            at_system_root: &|name| ["etc", "lib", "home"].contains(&name),
        };
        let resolved = location.resolve(typed).ok();
        assert_eq!(resolved.as_ref().map(WorkspacePath::as_str), expected);
    }

    #[test]
    fn every_way_to_name_a_file_agrees() {
        for typed in [
            "main.rs",
            "..\\api\\main.rs",
            "services/api/main.rs",
            "/services/api/main.rs",
            "/home/repo/services/api/main.rs",
        ] {
            check(
                "/home/repo",
                "services/api",
                typed,
                Some("/services/api/main.rs"),
            );
        }
        check("/home/repo", "/", "/lib/new.rs", Some("/lib/new.rs"));
        check("/home/repo", "/", "odd\\name", Some("/odd\\name"));
    }

    #[test]
    fn an_agents_path_counts_from_the_root_unless_its_folder_fits_better() {
        let files = [
            "/api/a.ts",
            "/api/lib/b.ts",
            "/api/both",
            "/both",
            "/lib/c.ts",
        ]
        .map(path);
        let location = CommandLocation {
            root: "/repo",
            current: &path("api"),
            in_checkout: &|candidate| files.iter().any(|file| candidate.contains(file)),
            at_system_root: &|_| false,
        };
        for (typed, expected) in [
            ("a.ts", "/api/a.ts"),
            ("new.ts", "/api/new.ts"),
            ("lib\\b.ts", "/api/lib/b.ts"),
            ("./a.ts", "/api/a.ts"),
            ("./both", "/api/both"),
            (".", "/api"),
            ("../lib/c.ts", "/lib/c.ts"),
        ] {
            assert_eq!(location.likelier_from_current(typed), Some(path(expected)));
        }
        for typed in [
            "both",
            "lib/c.ts",
            "api/new.ts",
            "**/*.ts",
            "/a.ts",
            "../../x",
            "",
        ] {
            assert_eq!(location.likelier_from_current(typed), None, "{typed}");
        }
    }

    #[test]
    fn paths_elsewhere_are_refused() {
        for typed in [
            "../x",
            "/etc/hosts",
            "/home/repo2/a.rs",
            "/home/repo/../x",
            "D:\\x\\a.rs",
        ] {
            check("/home/repo", "/", typed, None);
        }
    }

    #[test]
    fn windows_roots_ignore_case() {
        check("c:\\repo", "/", "C:\\repo\\src\\a.rs", Some("/src/a.rs"));
        assert!(
            "src/**"
                .parse::<Scope>()
                .unwrap()
                .covers(&path("/src/a.rs"))
        );
    }

    #[test]
    fn a_checkout_named_like_one_of_its_folders_is_read_both_ways() {
        check("/lib", "/", "/lib/a.rs", Some("/lib/a.rs"));
        check("/lib", "/", "/lib/new.rs", Some("/lib/new.rs"));
        check("/lib", "/", "/lib/lib/a.rs", Some("/lib/a.rs"));
    }

    #[test]
    fn accents_find_the_spelling_that_git_has() {
        let composed = path("caf\u{e9}/a");
        let decomposed = path("cafe\u{301}/a");
        let corrector = PathCorrector::default();

        let known = corrector.spell(&composed, |known| *known == decomposed);
        assert_eq!(known, Ok(decomposed));
        let unknown = corrector.spell(&path("cafe\u{301}\\a"), |_| false);
        assert_eq!(unknown, Ok(composed));
        assert!(corrector.spell(&path("..\\a"), |_| false).is_err());
    }

    #[test]
    fn absolute_paths_in_data_count_from_the_checkout() {
        for (root, sent) in [
            ("/home/repo", "/home/repo/src/a.rs"),
            ("c:\\repo", "C:\\repo\\src\\a.rs"),
        ] {
            let corrector = PathCorrector {
                root: Some(root.into()),
            };
            assert_eq!(
                corrector.spell(&path(sent), |_| false),
                Ok(path("src/a.rs"))
            );
        }
    }
}

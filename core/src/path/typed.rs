//! Turns what a person or an agent typed into the workspace's spelling.

use unicode_normalization::UnicodeNormalization;

use super::{PathError, WorkspacePath};

/// Where a command runs.
pub struct Whereabouts<'a> {
    /// The checkout's folder, as the operating system spells it.
    pub root: &'a str,
    pub current: &'a WorkspacePath,
    pub in_checkout: &'a dyn Fn(&WorkspacePath) -> bool,
    /// Whether the file system's own root has an entry of this name, as it has `etc`.
    pub at_system_root: &'a dyn Fn(&str) -> bool,
}

impl Whereabouts<'_> {
    pub fn resolve(&self, typed: &str) -> Result<WorkspacePath, PathError> {
        // On Unix a backslash can be part of a real name.
        let literal =
            self.locate(typed).ok().filter(|path| !has_drive(self.root) && (self.in_checkout)(path));
        literal.map_or_else(|| self.locate(&typed.replace('\\', "/")), Ok)
    }

    fn locate(&self, typed: &str) -> Result<WorkspacePath, PathError> {
        if typed.is_empty() {
            return Err(PathError::Empty);
        }
        if let Some(rest) = self.below_root(typed) {
            return WorkspacePath::root().join(rest).map_err(|_| PathError::Outside(typed.to_owned()));
        }
        if has_drive(typed) {
            return Err(PathError::Outside(typed.to_owned()));
        }
        if typed.starts_with('/') {
            // `/apps/api` is the workspace's own spelling; `/etc/hosts` is somewhere else.
            let path: WorkspacePath = typed.parse()?;
            let top = path.truncated(1);
            let foreign = !top.is_root() && !(self.in_checkout)(&top) && (self.at_system_root)(top.name());
            return if foreign { Err(PathError::Outside(typed.to_owned())) } else { Ok(path) };
        }
        let nearby = self.current.join(typed)?;
        // A path copied from a diff or a log counts from the root, wherever it is pasted.
        let copied = typed.parse().ok().filter(|path: &WorkspacePath| {
            path.depth() > 1 && !(self.in_checkout)(&nearby) && (self.in_checkout)(path)
        });
        Ok(copied.unwrap_or(nearby))
    }

    fn below_root<'t>(&self, typed: &'t str) -> Option<&'t str> {
        let windows = has_drive(self.root);
        let root = if windows { self.root.replace('\\', "/") } else { self.root.to_owned() };
        let root = root.trim_end_matches('/');
        let (head, rest) = typed.split_at_checked(root.len())?;
        let same = if windows { head.to_lowercase() == root.to_lowercase() } else { head == root };
        (same && (rest.is_empty() || rest.starts_with('/'))).then_some(rest)
    }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

impl WorkspacePath {
    /// Whether the same name could have been typed another way.
    pub fn has_other_spellings(&self) -> bool {
        !self.as_str().is_ascii() || self.as_str().contains('\\')
    }

    /// The spelling that the workspace knows, else the one with slashes and composed Unicode.
    pub fn respelled(&self, known: impl Fn(&Self) -> bool) -> Result<Self, PathError> {
        if !self.has_other_spellings() || known(self) {
            return Ok(self.clone());
        }
        let slashed = self.as_str().replace('\\', "/");
        if has_drive(&slashed[1..]) {
            return Err(PathError::Outside(self.relative().to_owned()));
        }
        let composed: Self = slashed.nfc().collect::<String>().parse()?;
        let decomposed = slashed.nfd().collect::<String>().parse().ok();
        Ok(decomposed.filter(|path| !known(&composed) && known(path)).unwrap_or(composed))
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
        let whereabouts = Whereabouts {
            root,
            current: &path(current),
            in_checkout: &|candidate| files.iter().any(|file| candidate.contains(file)),
            at_system_root: &|name| ["etc", "lib", "home"].contains(&name),
        };
        assert_eq!(whereabouts.resolve(typed).ok().as_ref().map(WorkspacePath::as_str), expected);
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
            check("/home/repo", "services/api", typed, Some("/services/api/main.rs"));
        }
        check("/home/repo", "/", "/lib/new.rs", Some("/lib/new.rs"));
        check("/home/repo", "/", "odd\\name", Some("/odd\\name"));
    }

    #[test]
    fn paths_elsewhere_are_refused() {
        for typed in ["../x", "/etc/hosts", "/home/repo2/a.rs", "/home/repo/../x", "D:\\x\\a.rs"] {
            check("/home/repo", "/", typed, None);
        }
    }

    #[test]
    fn windows_roots_ignore_case() {
        check("c:\\repo", "/", "C:\\repo\\src\\a.rs", Some("/src/a.rs"));
        assert!("src/**".parse::<Scope>().unwrap().covers(&path("/src/a.rs")));
    }

    #[test]
    fn accents_find_the_spelling_that_git_has() {
        let (composed, decomposed) = (path("caf\u{e9}/a"), path("cafe\u{301}/a"));
        assert_eq!(composed.respelled(|known| *known == decomposed).unwrap(), decomposed);
        assert_eq!(path("cafe\u{301}\\a").respelled(|_| false).unwrap(), composed);
        assert!(path("..\\a").respelled(|_| false).is_err());
    }
}

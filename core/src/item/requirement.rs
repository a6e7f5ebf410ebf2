//! Puts `requires` into words: the first text of a new rule, and the line that agents read.

use super::{Content, Kind};
use crate::path::Scope;
use crate::text::shortened;
use crate::{limits, t};

/// A title shortens two paths that have more bytes than this together.
const LONG_NAMES: usize = 60;

impl Content {
    /// A rule, ready to save, that a change to `paths` must include one of `requires`.
    pub fn requirement(paths: Vec<Scope>, requires: Vec<Scope>) -> Self {
        let title = title_of(&paths, &requires);
        let body = t!(
            "requirement-body",
            paths = any_of(&paths, "`"),
            requires = any_of(&requires, "`")
        );
        Self {
            requires,
            ..Self::new(Kind::Rule, title, body, paths)
        }
    }

    /// Says what the item requires, as part of a sentence. `None` if it requires nothing.
    pub fn requirement_in_words(&self) -> Option<String> {
        if self.requires.is_empty() {
            return None;
        }
        Some(t!(
            "text-requires",
            paths = any_of(&self.paths, ""),
            requires = any_of(&self.requires, "")
        ))
    }
}

fn title_of(paths: &[Scope], requires: &[Scope]) -> String {
    let mut changed = any_of(paths, "");
    let mut required = any_of(requires, "");
    if let ([one], [other]) = (paths, requires)
        && changed.len() + required.len() > LONG_NAMES
    {
        // The folders that both start with are left out, except for the last.
        let shared = one.anchor().common_depth(other.anchor());
        let left_out = one.anchor().truncated(shared.saturating_sub(1));
        if !left_out.is_root() {
            changed.drain(..left_out.as_str().len());
            required.drain(..left_out.as_str().len());
        }
    }
    let title = t!("requirement-title", paths = changed, requires = required);
    // Git allows a line break in a name, and a title has one line.
    shortened(&title.replace(['\n', '\r'], " "), limits::TITLE_CHARS - 1)
}

/// Lists scopes as alternatives, such as `a.rs or docs`, each between two `quote`s.
pub fn any_of(scopes: &[Scope], quote: &str) -> String {
    let names = scopes.iter().map(|scope| {
        if scope.spelling().is_root() {
            t!("any-file")
        } else {
            [quote, scope.spelling().relative(), quote].concat()
        }
    });
    let either = |first: String, second: String| t!("either-path", first = first, second = second);
    names.reduce(either).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drafted(paths: &[&str], requires: &[&str]) -> Content {
        let scopes = |raw: &[&str]| raw.iter().map(|raw| raw.parse().unwrap()).collect();
        let rule = Content::requirement(scopes(paths), scopes(requires));
        rule.validated().unwrap()
    }

    #[test]
    fn a_drafted_rule_can_be_saved_as_it_is() {
        let rule = drafted(&["api/schema.ts"], &["docs", "**/*.sql"]);
        let title = "Changing api/schema.ts requires changing docs or **/*.sql";
        assert_eq!(rule.title, title);
        assert!(rule.body.contains("`docs` or `**/*.sql`"), "{}", rule.body);

        let title = "Changing any file requires changing a b";
        assert_eq!(drafted(&["/"], &["a\nb"]).title, title);

        let folder = "packages/wrangler/src";
        let rule = drafted(
            &[&format!("{folder}/deploy/deploy.ts")],
            &[&format!("{folder}/upload.ts")],
        );
        assert_eq!(
            rule.title,
            "Changing src/deploy/deploy.ts requires changing src/upload.ts"
        );

        let long = "é".repeat(300);
        assert!(drafted(&[&long], &["b"]).body.contains(&long));
    }
}

//! Refuses patterns and scopes that are too large, and would slow down every hook.
//!
//! These limits are apart from [`Content::validated`] because stored items may be over them. Such
//! an item can still be pushed, edited and deleted, as long as its cost does not grow.

use regex_syntax::hir::{Hir, HirKind};

use super::{Content, InvalidItem};
use crate::limits;
use crate::path::Scope;

impl Content {
    /// Checks valid content that is about to be saved, in place of `previous` unless it is new.
    pub fn check_cost(&self, previous: Option<&Self>) -> Result<(), InvalidItem> {
        let size = self.patterns_size();
        if size > previous.map_or(0, Self::patterns_size) {
            limits::within("limit-patterns-size", size, limits::FORBID_SIZE)?;
        }

        let globs = self.expansions();
        if globs > previous.map_or(0, Self::expansions) {
            limits::within("limit-globs", globs, limits::ITEM_GLOBS)?;
        }

        // A path is parsed without counting its leading slash, as git spells it.
        let stored = previous.map(Self::scopes).unwrap_or_default();
        for scope in &self.scopes() {
            if !stored.contains(scope) {
                limits::within("limit-path", scope.as_str().len(), limits::PATH_BYTES)?;
            }
        }
        Ok(())
    }

    fn expansions(&self) -> usize {
        self.scopes().iter().map(Scope::expansions).sum()
    }

    fn patterns_size(&self) -> usize {
        self.forbid
            .iter()
            .filter_map(|pattern| regex_syntax::parse(pattern).ok())
            .map(|pattern| written_out_size(&pattern, 1))
            .fold(0, usize::saturating_add)
    }
}

/// Counts the classes and repeated characters in `copies` of `pattern`, with its repetitions
/// written out as the compiler writes them: 32 for `key_\w{32,}`. Plain text costs next to nothing.
fn written_out_size(pattern: &Hir, copies: usize) -> usize {
    match pattern.kind() {
        HirKind::Literal(literal) if copies > 1 => copies.saturating_mul(literal.0.len()),
        HirKind::Empty | HirKind::Literal(_) => 0,
        HirKind::Class(_) | HirKind::Look(_) => copies,
        HirKind::Repetition(repetition) => {
            let count = repetition.max.unwrap_or(repetition.min).max(1);
            written_out_size(&repetition.sub, copies.saturating_mul(count as usize))
        }
        HirKind::Capture(group) => written_out_size(&group.sub, copies),
        HirKind::Concat(parts) | HirKind::Alternation(parts) => parts
            .iter()
            .map(|part| written_out_size(part, copies))
            .fold(0, usize::saturating_add),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::item::Kind;

    fn forbidding(count: usize, tail: &str) -> Content {
        let mut content = item(Kind::Rule, "Title", "Body", "/").content;
        content.forbid = (0..count).map(|n| format!("key{n}_{tail}")).collect();
        content
    }

    #[test]
    fn patterns_are_measured_with_their_repetitions_written_out() {
        for (tail, is_allowed) in [
            (r"\w{32,}", true),
            (&"plain".repeat(200), true),
            (r"\w{0,200}", false),
            ("(?:(ab){10}|c){10}", false),
        ] {
            let checked = forbidding(64, tail).check_cost(None);
            assert_eq!(checked.is_ok(), is_allowed, "{tail}");
        }
    }

    #[test]
    fn scopes_that_are_too_large_are_refused_unless_they_are_stored_already() {
        let thousand = "{0,1,2,3,4,5,6,7,8,9}".repeat(3);
        for (scopes, is_allowed) in [
            (format!("/{}", "a".repeat(4095)), true),
            (format!("/{}", "a".repeat(4096)), false),
            (format!("a{thousand} b{thousand}"), true),
            (format!("a{thousand} b{thousand} *.md"), false),
        ] {
            let content = item(Kind::Rule, "Title", "Body", &scopes).content;
            assert_eq!(content.check_cost(None).is_ok(), is_allowed, "{scopes}");
            assert_eq!(content.check_cost(Some(&content)), Ok(()));
        }
    }

    #[test]
    fn a_stored_rule_that_is_over_the_limit_may_change_but_not_grow() {
        let stored = forbidding(60, r"\w{200}");
        let check = |count| forbidding(count, r"\w{200}").check_cost(Some(&stored));

        assert!(check(59).is_ok() && check(60).is_ok());
        assert!(check(61).is_err());
    }
}

//! Decides what a save does, given what happened to the item since its author read it.

use super::{Content, Item, Origin, distinct, merge_sets};
use crate::path::Scope;

/// What a save amounts to.
#[derive(Debug, PartialEq)]
#[allow(
    clippy::large_enum_variant,
    reason = "it is matched at once, and never stored"
)]
pub enum Outcome {
    /// The item already has this content, so no revision is needed.
    Unchanged,
    /// This content becomes the next revision.
    Write(Content),
    /// Someone else saved different content first.
    Conflict,
}

impl Item {
    /// Whether this revision conflicts with a save that started before it. One by the system only
    /// moves scopes after a rename, which is nobody's edit.
    pub fn is_rival_edit(&self) -> bool {
        self.updated.origin != Origin::System
    }
}

impl Outcome {
    /// Decides the outcome of saving `mine`, which its author wrote starting from `base`. `since`
    /// holds the revisions after `base`, oldest first. Those before a rival edit may be left out.
    pub fn of_saving(mine: &Content, base: &Item, since: &[Item]) -> Self {
        let current = &since.last().unwrap_or(base).content;

        // If renames are all that has happened, the scopes of `mine` are moved in the same way.
        let was_only_approved = !base.reviewed && *current == base.content;
        let has_rival_edit = !was_only_approved && since.iter().any(Item::is_rival_edit);
        let mut mine = mine.clone();
        if !has_rival_edit {
            mine.move_along(&base.content, current);
        }

        if mine == *current {
            Self::Unchanged
        } else if has_rival_edit {
            Self::Conflict
        } else {
            Self::Write(mine)
        }
    }
}

impl Content {
    /// Applies to this content's scopes the renames that turned `before` into `after`.
    pub(crate) fn move_along(&mut self, before: &Self, after: &Self) {
        self.paths = moved_along(&self.paths, &before.paths, &after.paths);
        self.requires = moved_along(&self.requires, &before.requires, &after.requires);
    }
}

/// Applies to `scopes` the renames that turned the list `before` into the list `after`.
///
/// If `[old, keep]` became `[new, keep]`, then `[old, extra]` becomes `[new, extra]`.
pub(crate) fn moved_along(scopes: &[Scope], before: &[Scope], after: &[Scope]) -> Vec<Scope> {
    // When two scopes were renamed to one, positions do not tell which became which.
    if before.len() != after.len() {
        return merge_sets(before, after, scopes);
    }
    let rename = |scope| match before.iter().position(|old| old == scope) {
        Some(position) => &after[position],
        None => scope,
    };
    distinct(scopes.iter().map(rename).cloned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, revised};
    use crate::item::Kind;

    fn content(body: &str, scopes: &str) -> Content {
        item(Kind::Memory, "T", body, scopes).content
    }

    #[test]
    fn only_a_different_text_from_a_stale_base_collides() {
        let base = item(Kind::Memory, "T", "one", "a");
        let theirs = [revised(&base, content("two", "a"), Origin::Person)];
        let save = |body, since| Outcome::of_saving(&content(body, "a"), &base, since);

        assert_eq!(save("one", &[]), Outcome::Unchanged);
        assert_eq!(save("mine", &[]), Outcome::Write(content("mine", "a")));
        assert_eq!(save("two", &theirs), Outcome::Unchanged);
        assert_eq!(save("mine", &theirs), Outcome::Conflict);
    }

    #[test]
    fn an_approval_does_not_make_the_author_collide() {
        let first = item(Kind::Memory, "T", "one", "a");
        let base = revised(&first, content("two", "a"), Origin::Agent);
        let approved = [revised(&base, content("two", "a"), Origin::Person)];
        let mine = content("three", "a");

        let outcome = Outcome::of_saving(&mine, &base, &approved);
        assert_eq!(outcome, Outcome::Write(mine));
    }

    #[test]
    fn a_stale_save_keeps_the_rename_of_a_required_file() {
        let requiring = |body, scope: &str| Content {
            requires: vec![scope.parse().unwrap()],
            ..content(body, "a")
        };
        let first = item(Kind::Memory, "T", "one", "a");
        let base = revised(&first, requiring("one", "old"), Origin::Person);
        let moved = [revised(&base, requiring("one", "new"), Origin::System)];

        let outcome = Outcome::of_saving(&requiring("mine", "old"), &base, &moved);
        assert_eq!(outcome, Outcome::Write(requiring("mine", "new")));
    }

    #[test]
    fn a_rename_does_not_make_a_lone_editor_collide() {
        let base = item(Kind::Memory, "T", "one", "old keep");
        let moved = [revised(&base, content("one", "new keep"), Origin::System)];
        let save = |scopes| Outcome::of_saving(&content("mine", scopes), &base, &moved);

        assert_eq!(
            save("old keep extra"),
            Outcome::Write(content("mine", "new keep extra"))
        );
        assert_eq!(save("keep"), Outcome::Write(content("mine", "keep")));
    }
}

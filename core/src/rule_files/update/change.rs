//! Combines a change to a rule file with people's edits of its item, field by field.
//!
//! This is a three-way merge: `was` is the base, and `now` and `item` are the two sides.

use crate::item::{Activation, Content, ContentField, merge_sets, moved_along};
use crate::path::Scope;

pub(super) struct RuleFileChange<'a> {
    /// What the file said at the last import.
    pub was: &'a Content,
    /// What the file says now.
    pub now: &'a Content,
    /// What the workspace holds now.
    pub item: &'a Content,
    /// Whether a person has edited the item's paths. Following a rename is no edit.
    pub has_edited_paths: bool,
    /// Whether the text is in another file now.
    pub has_moved: bool,
    /// Whether Pathlore's first release made `was`. Only the body then shows whether the file has
    /// changed, since that release derived the other fields differently.
    pub is_upgrade: bool,
}

impl RuleFileChange<'_> {
    /// The file's values, except in the fields that someone has edited.
    pub(super) fn combined(&self) -> Content {
        let Self { was, now, item, .. } = self;
        let mut supersedes = merge_sets(&was.supersedes, &item.supersedes, &now.supersedes);
        supersedes.sort_unstable();

        Content {
            kind: self.edited_or_new(|content| &content.kind),
            title: self.edited_or_new(|content| &content.title),
            body: self.edited_or_new(|content| &content.body),
            paths: self.combined_paths(),
            description: self.edited_or_new(|content| &content.description),
            priority: self.edited_or_new(|content| &content.priority),
            enforcement: self.edited_or_new(|content| &content.enforcement),
            forbid: self.edited_or_new(|content| &content.forbid),
            requires: self.edited_or_new(|content| &content.requires),
            activation: self.combined_activation(),
            supersedes,
            source: now.source.clone(),
            deleted: now.deleted,
        }
    }

    /// Whether a person has to choose, instead of `combined` being stored.
    pub(super) fn is_conflict(&self, combined: &Content) -> bool {
        (self.keeps_edited_text(combined) && self.has_file_changed())
            || self.activations_clash(combined)
            || self.paths_clash()
            || self.loosens_strict_rule(combined)
    }

    /// The file's side of a conflict. It keeps what the file has no say in, so that choosing it
    /// drops no pin and no enforcement.
    pub(super) fn files_side(&self, combined: Content) -> Content {
        let Self { was, now, .. } = self;
        let paths = if self.paths_clash() {
            now.paths.clone()
        } else {
            combined.paths
        };
        let activation = if now.activation == was.activation {
            combined.activation
        } else {
            now.activation
        };

        Content {
            kind: now.kind,
            title: now.title.clone(),
            body: now.body.clone(),
            paths,
            description: now.description.clone(),
            priority: combined.priority,
            enforcement: combined.enforcement,
            forbid: combined.forbid,
            requires: combined.requires,
            activation,
            supersedes: combined.supersedes,
            source: now.source.clone(),
            deleted: now.deleted,
        }
    }

    /// The item's value of a field if someone has edited it, and otherwise the file's new value.
    fn edited_or_new<T: Clone + PartialEq>(&self, field: fn(&Content) -> &T) -> T {
        if field(self.item) == field(self.was) {
            field(self.now).clone()
        } else {
            field(self.item).clone()
        }
    }

    fn combined_activation(&self) -> Activation {
        if self.is_pinned_note_becoming_a_record() && self.now.activation != Activation::Manual {
            return self.item.activation;
        }
        self.edited_or_new(|content| &content.activation)
    }

    fn combined_paths(&self) -> Vec<Scope> {
        let Self { was, now, item, .. } = self;
        if now.paths == was.paths || self.is_pinned_note_becoming_a_record() {
            return item.paths.clone();
        }
        if !self.has_edited_paths {
            return moved_along(&now.paths, &was.paths, &item.paths);
        }

        let has_only_added = was.paths.iter().all(|scope| item.paths.contains(scope));
        if self.is_upgrade && has_only_added {
            return merge_sets(&was.paths, &item.paths, &now.paths);
        }
        item.paths.clone()
    }

    /// Whether the first release imported a decision record as a note, which someone then pinned.
    /// Those pins must go on bringing it, and no others.
    fn is_pinned_note_becoming_a_record(&self) -> bool {
        self.is_upgrade && self.has_edited_paths && self.now.activation != self.was.activation
    }

    /// Whether `combined` says something else than the file, as opposed to only applying elsewhere
    /// or more firmly.
    fn keeps_edited_text(&self, combined: &Content) -> bool {
        let edited_fields = ContentField::changed(combined, self.now);
        edited_fields.into_iter().any(|field| match field {
            ContentField::Kind
            | ContentField::Title
            | ContentField::Body
            | ContentField::Description => true,
            ContentField::Paths
            | ContentField::Priority
            | ContentField::Enforcement
            | ContentField::Forbid
            | ContentField::Requires
            | ContentField::Activation
            | ContentField::Supersedes
            | ContentField::Source
            | ContentField::Deleted => false,
        })
    }

    /// Whether someone has changed the file itself since the last import.
    fn has_file_changed(&self) -> bool {
        let changed_fields = ContentField::changed(self.was, self.now);
        changed_fields.into_iter().any(|field| match field {
            ContentField::Body => true,
            ContentField::Kind | ContentField::Description | ContentField::Activation => {
                !self.is_upgrade
            }
            ContentField::Paths => !self.is_upgrade && !self.has_moved,
            // These depend on other files too, so a new value is no sign that this one has changed.
            ContentField::Title | ContentField::Supersedes | ContentField::Source => false,
            // No rule file sets these.
            ContentField::Priority
            | ContentField::Enforcement
            | ContentField::Forbid
            | ContentField::Requires
            | ContentField::Deleted => false,
        })
    }

    /// Whether the file and a person have each chosen a different new activation.
    fn activations_clash(&self, combined: &Content) -> bool {
        let Self { was, now, .. } = self;
        let has_new_activation = now.activation != was.activation && !self.is_upgrade;
        has_new_activation && now.activation != combined.activation
    }

    /// Whether the file and a person have each chosen different new paths.
    fn paths_clash(&self) -> bool {
        let Self { was, now, item, .. } = self;
        let has_new_globs = now.paths != was.paths && !self.is_upgrade && !self.has_moved;
        self.has_edited_paths && has_new_globs && now.paths != item.paths
    }

    /// Whether the item is a strict rule that would bind less as `next` than it does now.
    fn loosens_strict_rule(&self, next: &Content) -> bool {
        let item = self.item;
        if !item.is_strict_rule() || item.deleted {
            return false;
        }

        let is_still_bound = |old: &Scope| {
            // The first release took `[jt]` for plain text, so such a scope bound nothing.
            let was_misread = self.is_upgrade && old.as_str().contains('[');
            was_misread || next.paths.iter().any(|new| new.covers(old.spelling()))
        };
        let is_given_less_often =
            next.activation != item.activation && next.activation != Activation::Auto;
        !next.is_strict_rule() || is_given_less_often || !item.paths.iter().all(is_still_bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{full_content, plain_content};

    #[test]
    fn every_field_that_a_person_edited_survives_an_import_of_the_same_file() {
        let file = plain_content();
        let item = full_content("word");
        let change = RuleFileChange {
            was: &file,
            now: &file,
            item: &item,
            has_edited_paths: true,
            has_moved: false,
            is_upgrade: false,
        };

        let combined = change.combined();
        assert_eq!(
            ContentField::changed(&item, &combined),
            [ContentField::Source]
        );
        assert!(!change.is_conflict(&combined));

        // Choosing the file's side of a conflict resets only what a file can say.
        assert_eq!(
            ContentField::changed(&combined, &change.files_side(combined.clone())),
            [
                ContentField::Kind,
                ContentField::Title,
                ContentField::Body,
                ContentField::Description,
            ]
        );
    }
}

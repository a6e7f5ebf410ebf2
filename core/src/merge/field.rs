//! The fields of an item as people see them, and descriptions of which ones changed.

use crate::item::{Content, ContentField, Item, ItemId};
use crate::path::Scope;
use crate::spelled::{Spelled, spelled};
use crate::t;

spelled!(
    /// A field that people see and edit: every `ContentField` except `Source`, which only imports
    /// write.
    Field, "field" {
        Kind = "kind",
        Title = "title",
        #[default]
        Body = "body",
        Paths = "paths",
        Description = "description",
        Priority = "priority",
        Enforcement = "enforcement",
        Forbid = "forbid",
        Requires = "requires",
        Activation = "activation",
        Supersedes = "supersedes",
        Deleted = "deleted",
    }
);

impl Field {
    /// The fields that differ between `old` and `new`.
    pub fn changed(old: &Content, new: &Content) -> Vec<Self> {
        let changed = ContentField::changed(old, new);
        changed.into_iter().filter_map(Self::of).collect()
    }

    /// Returns `None` for a field that only programs write, and that people are never asked about.
    pub(super) fn of(field: ContentField) -> Option<Self> {
        match field {
            ContentField::Kind => Some(Self::Kind),
            ContentField::Title => Some(Self::Title),
            ContentField::Body => Some(Self::Body),
            ContentField::Paths => Some(Self::Paths),
            ContentField::Description => Some(Self::Description),
            ContentField::Priority => Some(Self::Priority),
            ContentField::Enforcement => Some(Self::Enforcement),
            ContentField::Forbid => Some(Self::Forbid),
            ContentField::Requires => Some(Self::Requires),
            ContentField::Activation => Some(Self::Activation),
            ContentField::Supersedes => Some(Self::Supersedes),
            ContentField::Source => None,
            ContentField::Deleted => Some(Self::Deleted),
        }
    }

    /// The inverse of [`Self::of`].
    pub(super) fn content_field(self) -> ContentField {
        let mut all = ContentField::ALL.iter().copied();
        all.find(|&field| Self::of(field) == Some(self))
            .expect("`Field::of` returns every variant")
    }

    /// Copies this field's value from one item's content to another's.
    pub fn copy(self, from: &Content, to: &mut Content) {
        self.content_field().copy(from, to);
    }

    /// The field's value, for people to read.
    pub fn shown(self, content: &Content) -> String {
        match self {
            Self::Kind => content.kind.label(),
            Self::Title => content.title.clone(),
            Self::Body => content.body.clone(),
            Self::Paths => comma_separated(content.paths.iter().map(Scope::as_str)),
            Self::Description => content.description.clone().unwrap_or_default(),
            Self::Priority => content.priority.label(),
            Self::Enforcement => content.enforcement.label(),
            Self::Forbid => content.forbid.join(", "),
            Self::Requires => comma_separated(content.requires.iter().map(Scope::as_str)),
            Self::Activation => content.activation.label(),
            Self::Supersedes => comma_separated(content.supersedes.iter().map(ItemId::as_str)),
            Self::Deleted if content.deleted => t!("state-deleted"),
            Self::Deleted => t!("state-kept"),
        }
    }
}

pub(super) fn comma_separated<'a>(values: impl Iterator<Item = &'a str>) -> String {
    values.collect::<Vec<_>>().join(", ")
}

impl Content {
    /// This edit of `base` as text for the clipboard: a line for each other field that was
    /// changed, and then the body.
    pub fn as_copied_from(&self, base: &Self) -> String {
        let mut text = String::new();
        for field in Field::changed(base, self) {
            if field != Field::Body {
                text += &format!("{}: {}\n", field.label(), field.shown(self));
            }
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text + &self.body
    }
}

impl Item {
    /// Says in a few words what this revision did. `previous` is `None` for the first revision.
    pub fn change_since(&self, previous: Option<&Self>) -> String {
        let Some(previous) = previous else {
            return t!("change-created");
        };
        match (previous.content.deleted, self.content.deleted) {
            (false, true) => return t!("change-deleted"),
            (true, false) => return t!("change-restored"),
            _ => {}
        }

        match &Field::changed(&previous.content, &self.content)[..] {
            [] if self.reviewed && !previous.reviewed => t!("change-approved"),
            [] if previous.reviewed && self.is_undo() => t!("change-unapproved"),
            [] => t!("change-unseen"),
            [Field::Paths] => t!("change-moved", paths = Field::Paths.shown(&self.content)),
            fields => {
                let names: Vec<_> = fields.iter().map(|field| field.label()).collect();
                t!("change-edited", fields = names.join(", ").to_lowercase())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_has_a_label() {
        for field in Field::ALL {
            assert!(field.label().starts_with(char::is_uppercase), "{field:?}");
        }
    }

    #[test]
    fn each_field_is_spelled_like_the_field_of_the_content_that_it_stands_for() {
        for field in Field::ALL {
            assert_eq!(field.content_field().as_str(), field.as_str());
        }
    }
}

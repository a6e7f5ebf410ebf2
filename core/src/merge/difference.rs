//! The whole difference between two versions of an item, for a person to read before they act.

use std::fmt;

use super::consequence::{Consequence, consequences};
use super::{Field, Side};
use crate::item::{Content, ContentField};
use crate::spelled::Spelled;
use crate::t;

/// Everything that changes when one content replaces another.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What agents will notice. Changes to what is denied come first.
    pub consequences: Vec<Consequence>,
    pub fields: Vec<FieldChange>,
}

/// One field that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    pub field: ContentField,
    /// The values of both versions. A list has an entry for each element, and any other field has
    /// its old value and its new one. Empty values are left out.
    pub values: Vec<(Side, String)>,
}

impl Difference {
    /// `old` is `None` for an item that is new. Every field that has a value then counts as added.
    pub fn between(old: Option<&Content>, new: &Content) -> Self {
        let blank = Content::new(new.kind, String::new(), String::new(), Vec::new());
        let mut changed = ContentField::changed(old.unwrap_or(&blank), new);
        if old.is_none() {
            changed.insert(0, ContentField::Kind);
        }

        let mut fields = Vec::new();
        for field in changed {
            let before = old.map(|old| values(field, old)).unwrap_or_default();
            let after = values(field, new);
            // Most of `source` is an import's bookkeeping, which has no values to show.
            if before != after {
                let values = compared(before, after);
                fields.push(FieldChange { field, values });
            }
        }
        Self {
            consequences: consequences(old, new),
            fields,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// Whether it changes which edits hooks deny.
    pub fn changes_enforcement(&self) -> bool {
        let mut consequences = self.consequences.iter();
        consequences.any(Consequence::changes_enforcement)
    }
}

impl FieldChange {
    /// The field's name for people.
    pub fn label(&self) -> String {
        match Field::of(self.field) {
            Some(field) => field.label(),
            None => t!("field-source"),
        }
    }

    /// The first value on `side`, or an empty string.
    pub fn value(&self, side: Side) -> &str {
        let found = self.values.iter().find(|(own, _)| *own == side);
        found.map_or("", |(_, value)| value)
    }
}

/// A field's values as people read them: one for each element of a list, and none if it is empty.
fn values(field: ContentField, content: &Content) -> Vec<String> {
    let mut values = match field {
        ContentField::Kind => vec![content.kind.label()],
        ContentField::Title => vec![content.title.clone()],
        ContentField::Body => vec![content.body.clone()],
        ContentField::Paths => content.paths.iter().map(ToString::to_string).collect(),
        ContentField::Description => content.description.iter().cloned().collect(),
        ContentField::Priority => vec![content.priority.label()],
        ContentField::Enforcement => vec![content.enforcement.label()],
        ContentField::Forbid => content.forbid.clone(),
        ContentField::Requires => content.requires.iter().map(ToString::to_string).collect(),
        ContentField::Activation => vec![content.activation.label()],
        ContentField::Supersedes => content.supersedes.iter().map(ToString::to_string).collect(),
        ContentField::Source => source_files(content),
        ContentField::Deleted => vec![Field::Deleted.shown(content)],
    };
    values.retain(|value| !value.is_empty());
    values
}

/// The files that an imported item came from.
fn source_files(content: &Content) -> Vec<String> {
    let Some(source) = &content.source else {
        return Vec::new();
    };
    let others = source["also"].as_array().into_iter().flatten();
    let files = std::iter::once(&source["file"]).chain(others);
    files
        .filter_map(|file| Some(file.as_str()?.to_owned()))
        .collect()
}

/// The values that were removed, and then the new version's values in their order.
fn compared(old: Vec<String>, new: Vec<String>) -> Vec<(Side, String)> {
    let mut values = Vec::new();
    for value in &old {
        if !new.contains(value) {
            values.push((Side::Removed, value.clone()));
        }
    }
    for value in new {
        let side = if old.contains(&value) {
            Side::Same
        } else {
            Side::Added
        };
        values.push((side, value));
    }
    values
}

/// A line for each consequence and each field. The body is only named, since it can be long.
impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for consequence in &self.consequences {
            writeln!(formatter, "{consequence}")?;
        }
        for change in &self.fields {
            write!(formatter, "{}:", change.label())?;
            if change.field == ContentField::Body {
                writeln!(formatter, " {}", t!("field-differs"))?;
                continue;
            }
            for (side, value) in &change.values {
                match side {
                    Side::Same => write!(formatter, " {value}")?,
                    Side::Removed => write!(formatter, " [-{value}-]")?,
                    Side::Added => write!(formatter, " {{+{value}+}}")?,
                }
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixtures::{full_content, item, plain_content};
    use crate::item::Kind;

    fn fields(old: Option<&Content>, new: &Content) -> Vec<ContentField> {
        let changes = Difference::between(old, new).fields;
        changes.iter().map(|change| change.field).collect()
    }

    #[test]
    fn every_field_that_differs_is_shown() {
        let full = Content {
            source: Some(json!({ "file": "AGENTS.md" })),
            deleted: true,
            ..full_content("word")
        };
        assert_eq!(fields(Some(&plain_content()), &full), ContentField::ALL);
        assert_eq!(fields(Some(&full), &plain_content()), ContentField::ALL);
        assert_eq!(fields(None, &full), ContentField::ALL);
        assert!(Difference::between(Some(&full), &full).is_empty());
    }

    #[test]
    fn a_list_shows_what_goes_what_stays_and_what_comes() {
        let old = item(Kind::Rule, "T", "B", "a b").content;
        let new = item(Kind::Rule, "T", "C", "b c").content;
        assert_eq!(
            Difference::between(Some(&old), &new).to_string(),
            "Body: changed\nPaths: [-/a-] /b {+/c+}\n"
        );
    }
}

//! What an imported item remembers of its file. It is stored as JSON in the item's `source`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::ImportedItem;
use crate::digest;
use crate::item::{Activation, Content, Edit, Enforcement, ItemId, Kind, Priority};
use crate::path::Scope;

/// An imported item's `source`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub file: String,
    /// The section's headings, outermost first, such as `API > Tests`. `None` where the whole file
    /// is one item.
    pub section: Option<String>,
    /// The hash of the item as it was imported.
    pub hash: String,
    /// The front matter's keys that have no field in an item.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub front_matter: Map<String, Value>,
    /// A skill's folder, which may hold scripts and references.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Other files that say the same, by a link, a copy or an `@import`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// Whether the item follows its file: it changes when the file does, and is deleted with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub followed: bool,
    /// Set for a decision record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// A digest of the body as it was imported. `hash` covers the other fields too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body_hash: Option<String>,
    /// The file's values for the fields in which an import kept someone's edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overridden: Option<Edit>,
    /// The names in `also` that a person put there, by merging another item into this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged: Vec<String>,
    /// Set when the item is deleted because its text left the file, so that the item returns if the
    /// text does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gone: bool,
}

/// What a decision record says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// In lower case, such as `accepted`, `proposed` or `superseded`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
}

impl Provenance {
    /// Parses `content.source`. Returns `None` for an item that did not come from a file.
    pub fn of(content: &Content) -> Option<Self> {
        Self::deserialize(content.source.as_ref()?).ok()
    }

    /// Whether nobody has edited the item since it was imported.
    pub(crate) fn still_describes(&self, content: &Content) -> bool {
        self.hash == hash(content)
    }

    /// Whether the body is still the file's, whatever has become of the item's other fields.
    pub(crate) fn still_describes_body(&self, content: &Content) -> bool {
        match &self.body_hash {
            Some(imported) => *imported == digest::<16>(&content.body),
            None => self.still_describes(content),
        }
    }

    /// The number in the name of a decision record's file or, for `0007-queues/README.md`, in the
    /// name of its folder.
    pub(crate) fn record_number(&self) -> Option<u64> {
        self.decision.as_ref()?;
        self.file.rsplit('/').take(2).find_map(record_number_in)
    }

    /// Whether Pathlore's first release imported the item. That release gave the same file other
    /// titles and scopes, and stored no `body_hash`.
    pub(super) fn is_from_first_release(&self) -> bool {
        self.body_hash.is_none()
    }

    /// What the file said, which is `content` without the edits that an import kept. Returns `None`
    /// if `content` has been edited since an import wrote it.
    pub(super) fn as_read(&self, content: &Content) -> Option<Content> {
        let read = match &self.overridden {
            Some(files_values) => files_values.applied_to(content),
            None => content.clone(),
        };
        self.still_describes(&read).then_some(read)
    }

    /// Every file that holds the text: `file`, then `also`.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.file).chain(&self.also)
    }

    /// This source, once the text has left the file.
    pub(super) fn into_gone(self) -> Self {
        Self {
            gone: true,
            followed: false,
            ..self
        }
    }

    /// Records the hashes of `content` as what the file says, and makes this its source.
    pub(super) fn attached_to(mut self, content: Content) -> ImportedItem {
        self.hash = hash(&content);
        self.body_hash = Some(digest::<16>(&content.body));
        ImportedItem {
            id: None,
            version: None,
            content: self.stored_in(content),
            omits_requires: false,
        }
    }

    /// Makes this the source of `content`, leaving the hashes as they are.
    pub(super) fn stored_in(self, mut content: Content) -> Content {
        content.source = serde_json::to_value(self).ok();
        content
    }
}

/// The number that a name such as `0057-use-x`, `ADR-57` or `5. Title` starts with.
pub(super) fn record_number_in(name: &str) -> Option<u64> {
    let name = name.to_lowercase();
    let rest = name
        .trim_start_matches("adr")
        .trim_start_matches(['-', '_', ' ', '#']);
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}

/// The JSON that [`hash`] digests.
///
/// Workspaces have these hashes stored, and an item whose hash no longer matches counts as edited.
/// So the order must stay, and a new field must be skipped while it has its default value, as
/// `supersedes` is.
#[derive(Serialize)]
struct Hashed<'a> {
    kind: &'a Kind,
    title: &'a str,
    body: &'a str,
    paths: &'a [Scope],
    description: &'a Option<String>,
    priority: &'a Priority,
    enforcement: &'a Enforcement,
    forbid: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    requires: &'a [Scope],
    activation: &'a Activation,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    supersedes: &'a [ItemId],
    /// Always `null`, since the source holds the hash.
    source: (),
    /// Always `false`, since deleting an item does not edit it.
    deleted: bool,
}

/// A digest of every field that a file or a person can set.
pub(super) fn hash(content: &Content) -> String {
    let Content {
        kind,
        title,
        body,
        paths,
        description,
        priority,
        enforcement,
        forbid,
        requires,
        activation,
        supersedes,
        source: _,
        deleted: _,
    } = content;
    let hashed = Hashed {
        kind,
        title,
        body,
        paths,
        description,
        priority,
        enforcement,
        forbid,
        requires,
        activation,
        supersedes,
        source: (),
        deleted: false,
    };
    digest::<16>(serde_json::to_string(&hashed).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;

    #[test]
    fn the_hash_is_the_one_that_earlier_releases_stored() {
        let first_fields = concat!(
            r#"{"kind":"rule","title":"T","body":"B","paths":["/a"],"description":null,"#,
            r#""priority":"medium","enforcement":"advisory","forbid":[],"activation":"auto""#,
        );
        let last_fields = r#""source":null,"deleted":false}"#;
        let mut content = item(Kind::Rule, "T", "B", "a").content;
        content.source = Some("ignored".into());
        content.deleted = true;

        let json = format!("{first_fields},{last_fields}");
        assert_eq!(hash(&content), digest::<16>(json));

        content.supersedes = vec!["old".parse().unwrap()];
        let json = format!(r#"{first_fields},"supersedes":["old"],{last_fields}"#);
        assert_eq!(hash(&content), digest::<16>(json));
    }
}

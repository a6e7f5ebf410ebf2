//! An item as an import sends it. The doc comments here are part of the OpenAPI description.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::bodies::bodies;
use crate::item::{Content, ContentField, ItemId};
use crate::path::Scope;

bodies! {
    #[serde(from = "SentItem", into = "Value")]
    pub struct ImportedItem {
        /// Kept, so that importing an export again finds the same items.
        #[serde(default)]
        pub id: Option<ItemId>,
        /// The version that was exported. If the item has moved on since, a changed line becomes a
        /// conflict.
        #[serde(default)]
        pub version: Option<String>,
        #[serde(flatten)]
        pub content: Content,
        /// Whether the sender left `requires` out, as a client does that does not know the field.
        #[serde(skip)]
        pub omits_requires: bool,
    }
}

/// An [`ImportedItem`] as it arrives, where a missing `requires` differs from an empty one.
#[derive(Deserialize)]
struct SentItem {
    id: Option<ItemId>,
    version: Option<String>,
    requires: Option<Vec<Scope>>,
    #[serde(flatten)]
    content: Content,
}

/// A client passes on what it has read, so a field that was left out has to stay out.
impl From<ImportedItem> for Value {
    fn from(item: ImportedItem) -> Self {
        let mut sent = json!(item.content);
        if let Some(id) = item.id {
            sent["id"] = json!(id);
        }
        if let Some(version) = item.version {
            sent["version"] = json!(version);
        }
        if item.omits_requires
            && let Some(fields) = sent.as_object_mut()
        {
            fields.remove(ContentField::Requires.as_str());
        }
        sent
    }
}

impl From<SentItem> for ImportedItem {
    fn from(sent: SentItem) -> Self {
        Self {
            id: sent.id,
            version: sent.version,
            omits_requires: sent.requires.is_none(),
            content: Content {
                requires: sent.requires.unwrap_or_default(),
                ..sent.content
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_requires_is_passed_on_as_missing_and_an_empty_one_as_empty() {
        let mut line = json!({"id": "a", "kind": "rule", "title": "T", "body": "", "paths": ["/"]});
        let passed_on = |line: &Value| json!(ImportedItem::deserialize(line).unwrap());
        assert_eq!(passed_on(&line).get("requires"), None);
        assert_eq!(passed_on(&line)["id"], "a");
        line["requires"] = json!([]);
        assert_eq!(passed_on(&line)["requires"], json!([]));
    }
}

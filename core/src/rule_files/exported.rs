//! Writes an item as a Markdown file that imports back whole, and reads such a file.
//!
//! The values in its front matter are JSON, which is valid YAML too:
//!
//! ```text
//! ---
//! pathlore: 1
//! id: "k3v9q2"
//! kind: "rule"
//! title: "Use cents"
//! paths: ["/pay"]
//! ---
//! Amounts are whole cents.
//! ```

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{ImportedItem, Skipped, front_matter};
use crate::item::{ContentField, Item};
use crate::spelled::Spelled;
use crate::text::slug;

/// The key that marks a file as an export. Its value is `FORMAT_VERSION`.
const MARKER_KEY: &str = "pathlore";
const FORMAT_VERSION: u32 = 1;

/// The fields of an `Item` that say which item and revision was exported. Both are strings.
const IDENTITY_KEYS: [&str; 2] = ["id", "version"];

/// The fields of an `Item` that the store sets. A JSON export has them, and an import ignores them.
const STORE_KEYS: [&str; 4] = ["number", "created", "updated", "reviewed"];

/// How an exported file holds a field.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    /// In the front matter, as free text, from which someone may remove the quotes.
    Text,
    /// In the front matter, as any other JSON value.
    Json,
    /// Not in the front matter.
    Omitted,
}

fn storage_of(field: ContentField) -> Storage {
    match field {
        ContentField::Title | ContentField::Description => Storage::Text,
        ContentField::Kind
        | ContentField::Paths
        | ContentField::Priority
        | ContentField::Enforcement
        | ContentField::Forbid
        | ContentField::Requires
        | ContentField::Activation
        | ContentField::Supersedes
        | ContentField::Source => Storage::Json,
        // The body follows the front matter, and a deleted item has no file.
        ContentField::Body | ContentField::Deleted => Storage::Omitted,
    }
}

/// The keys of an exported file's front matter, in order, each with how it is held.
fn front_matter_keys() -> impl Iterator<Item = (&'static str, Storage)> {
    let identity = IDENTITY_KEYS.map(|key| (key, Storage::Text));
    let content = ContentField::ALL
        .iter()
        .map(|&field| (field.as_str(), storage_of(field)))
        .filter(|(_, storage)| *storage != Storage::Omitted);
    identity.into_iter().chain(content)
}

/// The file for `item`: its path inside the export folder, and its text.
pub fn exported(item: &Item) -> (String, String) {
    // A field that is added to `Item` belongs in `IDENTITY_KEYS` or in `STORE_KEYS`.
    let Item {
        id,
        content,
        version: _,
        number: _,
        created: _,
        updated: _,
        reviewed: _,
    } = item;
    let values = serde_json::to_value(item).unwrap_or_default();

    let mut text = format!("---\n{MARKER_KEY}: {FORMAT_VERSION}\n");
    for (key, _) in front_matter_keys() {
        let value = &values[key];
        let is_unset = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        if !is_unset {
            text += &format!("{key}: {value}\n");
        }
    }
    text += &format!("---\n{}\n", content.body);

    let name = format!("{}/{}-{id}.md", content.kind.as_str(), slug(&content.title));
    (name, text)
}

/// Reads a file that [`exported`] wrote. Returns `None` for any other file.
pub fn read_exported(text: &str) -> Option<Result<ImportedItem, Skipped>> {
    // Line endings are the body's own, unless something has converted those of the whole file.
    let text = if text.starts_with("---\r") {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    };

    let (mut front_matter, body) = front_matter::split(&text);
    if front_matter.take(MARKER_KEY)? != FORMAT_VERSION {
        return None;
    }
    Some(parse_item(front_matter.fields, body))
}

fn parse_item(mut fields: Map<String, Value>, body: &str) -> Result<ImportedItem, Skipped> {
    // After an edit by hand, `title: 2024` parses as a number.
    for (key, storage) in front_matter_keys() {
        if storage == Storage::Text
            && let Some(unquoted @ (Value::Number(_) | Value::Bool(_))) = fields.get_mut(key)
        {
            *unquoted = unquoted.to_string().into();
        }
    }
    let body = body.strip_suffix('\n').unwrap_or(body);
    fields.insert(ContentField::Body.as_str().into(), body.into());

    let mut item = ImportedItem::deserialize(Value::Object(fields))
        .map_err(|error| Skipped::Fields(error.to_string()))?;
    item.content = item.content.validated()?;
    Ok(item)
}

/// The keys of an imported record that mean nothing here, such as a misspelt field. Every key that
/// `export` writes is known.
pub fn unknown_keys(record: &Map<String, Value>) -> Vec<String> {
    let is_known = |key: &str| {
        key == MARKER_KEY
            || IDENTITY_KEYS.contains(&key)
            || STORE_KEYS.contains(&key)
            || ContentField::from_name(key).is_some()
    };
    let unknown = record.keys().filter(|key| !is_known(key));
    unknown.cloned().collect()
}

/// The [`unknown_keys`] in the front matter of an exported file.
pub(super) fn unknown_keys_in(text: &str) -> Vec<String> {
    let (front_matter, _) = front_matter::split(text);
    unknown_keys(&front_matter.fields)
}

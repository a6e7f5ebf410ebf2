//! Erases text that should never have been stored, such as a password, from an item's content.

use serde_json::Value;

use super::{Content, distinct};
use crate::path::Scope;

/// The text that is left in place of what was erased.
pub(crate) const PURGED_TEXT: &str = "[purged]";

/// What a purge erases.
pub enum Eraser {
    /// Every occurrence of this text.
    Text(String),
    /// All that the item says. Only its kind, and whether it is deleted, remain.
    Everything,
}

impl Eraser {
    /// Erases `secret`, or `None` if it is blank.
    ///
    /// White space around it is left out. Selecting a word often takes the next space too, and with
    /// that space the secret would survive wherever it ends a sentence or a line.
    pub fn of_secret(secret: &str) -> Option<Self> {
        let secret = secret.trim();
        (!secret.is_empty()).then(|| Self::Text(secret.to_owned()))
    }

    /// The exact texts that are erased. Purging a whole item has none.
    pub fn spellings(&self) -> Vec<String> {
        match self {
            Self::Text(secret) => spellings_of(secret),
            Self::Everything => Vec::new(),
        }
    }

    /// Erases from an item's content. Returns whether anything changed.
    pub fn erase(&self, content: &mut Content) -> bool {
        let before = content.clone();
        match self {
            Self::Text(secret) => {
                for spelling in spellings_of(secret) {
                    erase_in_content(content, &spelling);
                }
            }
            Self::Everything => *content = blank_copy_of(content),
        }
        *content != before
    }

    /// Erases from text that does not belong to the item, such as a summary of work. Purging a
    /// whole item leaves such text alone. Returns whether anything changed.
    pub fn erase_in_text(&self, text: &mut String) -> bool {
        let mut has_changed = false;
        for spelling in self.spellings() {
            has_changed |= overwrite(text, text.replace(&spelling, PURGED_TEXT));
        }
        has_changed
    }

    /// Erases from text that may quote the item, such as a review's finding. Purging a whole item
    /// erases all of such text. Returns whether anything changed.
    pub(crate) fn erase_in_quotation(&self, text: &mut String) -> bool {
        match self {
            Self::Text(_) => self.erase_in_text(text),
            Self::Everything => overwrite(text, PURGED_TEXT.to_owned()),
        }
    }
}

/// A secret of several lines, with either kind of line end. A browser's text field changes them, so
/// two revisions may hold one private key in two spellings.
fn spellings_of(secret: &str) -> Vec<String> {
    let with_lf = secret.replace("\r\n", "\n");
    distinct([secret.to_owned(), with_lf.replace('\n', "\r\n"), with_lf])
}

/// Replaces `text`, and returns whether the replacement is different.
fn overwrite(text: &mut String, replacement: String) -> bool {
    let is_different = *text != replacement;
    *text = replacement;
    is_different
}

/// Starts from the defaults, so that no field survives unless it is named here.
fn blank_copy_of(content: &Content) -> Content {
    // An item needs a title and a scope to be valid.
    let title = PURGED_TEXT.to_owned();
    let scope = PURGED_TEXT
        .parse()
        .expect("the placeholder is a valid path");

    let mut blank = Content::new(content.kind, title, String::new(), vec![scope]);
    blank.deleted = content.deleted;
    blank
}

fn erase_in_content(content: &mut Content, secret: &str) {
    // There is no `..` here, so that a further field cannot keep a secret by accident.
    let Content {
        title,
        body,
        paths,
        description,
        forbid,
        requires,
        source,
        // These hold no free text.
        kind: _,
        priority: _,
        enforcement: _,
        activation: _,
        supersedes: _,
        deleted: _,
    } = content;

    *title = title.replace(secret, PURGED_TEXT);
    *body = body.replace(secret, PURGED_TEXT);
    if let Some(description) = description {
        *description = description.replace(secret, PURGED_TEXT);
    }
    // In a pattern, the placeholder would be a character class, and forbid innocent lines.
    forbid.retain(|pattern| !pattern.contains(secret));
    if let Some(source) = source {
        erase_in_json(source, secret);
    }
    for scope in paths.iter_mut().chain(requires) {
        if let Ok(erased) = scope.as_str().replace(secret, PURGED_TEXT).parse::<Scope>() {
            *scope = erased;
        }
    }
}

/// The text of each field that a purge erases from, always in the same order. A list has one entry
/// to a line.
pub(super) fn erasable_texts(content: &Content) -> [String; 7] {
    let paths: Vec<_> = content.paths.iter().map(Scope::as_str).collect();
    let requires: Vec<_> = content.requires.iter().map(Scope::as_str).collect();
    let mut source = Vec::new();
    if let Some(value) = &content.source {
        collect_strings(value, &mut source);
    }
    [
        content.title.clone(),
        content.body.clone(),
        content.description.clone().unwrap_or_default(),
        paths.join("\n"),
        content.forbid.join("\n"),
        requires.join("\n"),
        source.join("\n"),
    ]
}

fn collect_strings<'a>(value: &'a Value, strings: &mut Vec<&'a str>) {
    match value {
        Value::String(text) => strings.push(text),
        Value::Array(elements) => {
            for element in elements {
                collect_strings(element, strings);
            }
        }
        Value::Object(members) => {
            for member in members.values() {
                collect_strings(member, strings);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// Erases `secret` from every string, and drops the members whose names contain it.
fn erase_in_json(value: &mut Value, secret: &str) {
    match value {
        Value::String(text) => *text = text.replace(secret, PURGED_TEXT),
        Value::Array(elements) => {
            for element in elements {
                erase_in_json(element, secret);
            }
        }
        Value::Object(members) => {
            members.retain(|name, _| !name.contains(secret));
            for member in members.values_mut() {
                erase_in_json(member, secret);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{full_content, item};
    use crate::item::Kind;

    #[test]
    fn every_field_gives_up_a_secret() {
        for eraser in [Eraser::Text("hunter2".into()), Eraser::Everything] {
            let mut content = full_content("hunter2");
            eraser.erase(&mut content);
            let json = serde_json::to_string(&content).unwrap();
            assert!(!json.contains("hunter2"), "{json}");
        }
    }

    fn content_with_a_secret() -> Content {
        Content {
            description: Some("see s3cret".into()),
            forbid: vec!["s3cret".into(), "eval".into()],
            source: Some(serde_json::json!({"notes": ["s3cret"], "s3cret": 1})),
            ..item(Kind::Rule, "Key s3cret", "Use s3cret here", "keys/s3cret").content
        }
    }

    #[test]
    fn a_secret_leaves_every_field_and_the_rest_stays() {
        let mut content = content_with_a_secret();
        let eraser = Eraser::Text("s3cret".into());

        assert!(eraser.erase(&mut content));
        assert!(!serde_json::to_string(&content).unwrap().contains("s3cret"));
        assert_eq!(content.body, "Use [purged] here");
        assert_eq!(content.forbid, ["eval"]);

        assert!(!eraser.erase(&mut content), "nothing is left to erase");
    }

    #[track_caller]
    fn check_erased(secret: &str, text: &str, expected: &str) {
        let eraser = Eraser::of_secret(secret).unwrap();
        let mut content = item(Kind::Rule, "Key", text, "/").content;
        eraser.erase(&mut content);
        assert_eq!(content.body, expected);

        let mut text = text.to_owned();
        eraser.erase_in_text(&mut text);
        assert_eq!(text, expected);
    }

    #[test]
    fn white_space_does_not_hide_a_secret() {
        check_erased("KEY ", "KEY or KEY.", "[purged] or [purged].");
        check_erased("\n\tKEY\u{a0}", "(KEY)", "([purged])");
        check_erased("a\nb", "a\r\nb, a\nb", "[purged], [purged]");
        check_erased("a\r\nb", "a\r\nb, a\nb", "[purged], [purged]");
        assert!(Eraser::of_secret(" \n").is_none());
    }

    #[test]
    fn erasing_everything_leaves_a_blank_item_of_the_same_kind() {
        let mut content = content_with_a_secret();
        assert!(Eraser::Everything.erase(&mut content));
        assert_eq!(
            content,
            item(Kind::Rule, "[purged]", "", "[purged]").content
        );
    }
}

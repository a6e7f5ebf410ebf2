//! The text in the editor's fields, until it is saved.

mod kept;
mod record;

use pathlore_core::item::{Content, Item, Kind};
use pathlore_core::path::Scope;
use serde::{Deserialize, Serialize};

pub(crate) use self::kept::{DraftSlot, KeptDrafts, discard_shared, follow_purges};
use self::record::DraftRecord;
pub(crate) use self::record::PurgeEffect;

/// An item as it stands in the editor.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    /// The revision that the editing started from. `None` for a new item.
    pub base: Option<Item>,
    /// The fields as edited, except for the three below, which keep their first values here.
    pub content: Content,
    /// The scopes as typed, one to a line, since half of a path is not yet a scope.
    pub paths: String,
    /// The forbidden patterns as typed, one to a line.
    pub forbid: String,
    /// The required scopes as typed, one to a line.
    #[serde(default)]
    pub requires: String,
    /// The id of the conflict that an earlier save of this draft opened.
    pub conflict: Option<String>,
    #[serde(default)]
    pub record: DraftRecord,
}

impl Draft {
    pub(crate) fn new(base: Option<Item>, content: Content) -> Self {
        Self {
            base,
            paths: as_lines(&content.paths),
            requires: as_lines(&content.requires),
            forbid: content.forbid.join("\n"),
            content,
            conflict: None,
            record: DraftRecord::default(),
        }
    }

    /// A draft of `item` in which nothing has been typed.
    pub(crate) fn of(item: &Item) -> Self {
        Self::new(Some(item.clone()), item.content.clone())
    }

    /// Replaces what all the fields say.
    pub(crate) fn fill_with(&mut self, content: Content) {
        self.paths = as_lines(&content.paths);
        self.requires = as_lines(&content.requires);
        self.forbid = content.forbid.join("\n");
        self.content = content;
    }

    /// The content that the fields describe, or a message that says which path is invalid.
    pub(crate) fn to_content(&self) -> Result<Content, String> {
        let mut content = self.content.clone();

        // An untouched list is kept as it is: git allows names that a text field would change.
        if self.paths != as_lines(&content.paths) {
            content.paths = parse_scopes(&self.paths)?;
        }
        if self.requires != as_lines(&content.requires) {
            content.requires = parse_scopes(&self.requires)?;
        }
        // Only a rule has a field for patterns. What was typed there before the kind was changed is
        // out of sight, and must neither be saved nor stand in the way.
        if content.kind == Kind::Rule && self.forbid != content.forbid.join("\n") {
            content.forbid = non_blank_lines(&self.forbid).map(str::to_owned).collect();
        }
        Ok(content)
    }

    /// Whether saving this draft would store `content`.
    pub(crate) fn says(&self, content: &Content) -> bool {
        self.to_content()
            .is_ok_and(|own| own.normalized() == *content)
    }

    /// Whether the fields of both drafts hold the same, to the letter.
    pub(crate) fn has_same_text(&self, other: &Self) -> bool {
        self.content == other.content
            && self.paths == other.paths
            && self.forbid == other.forbid
            && self.requires == other.requires
    }

    /// What this is a draft of: an item's id or, for a new item, the paths that it was started on.
    fn subject(&self) -> String {
        match &self.base {
            Some(item) => item.id.to_string(),
            None => as_lines(&self.content.scopes()),
        }
    }
}

fn as_lines(scopes: &[Scope]) -> String {
    let paths: Vec<_> = scopes.iter().map(Scope::as_str).collect();
    paths.join("\n")
}

/// The scopes on the lines of `text`, or a message that says which is invalid.
pub(crate) fn parse_scopes(text: &str) -> Result<Vec<Scope>, String> {
    let parse = |line: &str| {
        line.trim()
            .parse::<Scope>()
            .map_err(|error| error.to_string())
    };
    non_blank_lines(text).map(parse).collect()
}

fn non_blank_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

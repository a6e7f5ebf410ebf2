//! Checks an item's content, and normalises it into the form that is stored.

use super::{Content, distinct};
use crate::limits::{self, LimitPassed};
use crate::t;

/// Why an item cannot be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidItem {
    #[error("{}", t!("item-no-title"))]
    NoTitle,
    #[error("{}", t!("item-title-lines"))]
    TitleOnSeveralLines,
    /// Only an editor refuses this. See [`Content::check_body`].
    #[error("{}", t!("item-no-body"))]
    NoBody,
    #[error("{}", t!("item-no-scope"))]
    NoScope,
    /// The text is not a valid [`ItemId`](super::ItemId).
    #[error("{}", t!("item-bad-id", id = .0))]
    Id(String),
    /// A `forbid` pattern is not a usable regular expression.
    #[error("{}", t!("item-bad-pattern", pattern = .pattern, cause = .cause))]
    Pattern { pattern: String, cause: String },
    #[error(transparent)]
    Limit(#[from] LimitPassed),
}

impl Content {
    /// Checks the content, and returns it [as it is stored](Self::normalized).
    pub fn validated(self) -> Result<Self, InvalidItem> {
        // There is no `..` here, so that a further field cannot go unchecked by accident.
        let Self {
            title,
            body,
            paths,
            description,
            forbid,
            requires,
            supersedes,
            kind: _,
            priority: _,
            enforcement: _,
            activation: _,
            source: _,
            deleted: _,
        } = &self;
        let title = title.trim();

        // Sizes are checked first, because they bound the cost of everything below.
        limits::within("limit-title", title.chars().count(), limits::TITLE_CHARS)?;
        if let Some(description) = description
            && !description.trim().is_empty()
        {
            let length = description.chars().count();
            limits::within("limit-description", length, limits::DESCRIPTION_CHARS)?;
        }
        limits::within("limit-body", body.len(), limits::BODY_BYTES)?;
        limits::within("limit-scopes", paths.len(), limits::SCOPES)?;
        limits::within("limit-requires", requires.len(), limits::SCOPES)?;
        limits::within("limit-patterns", forbid.len(), limits::FORBID_PATTERNS)?;
        limits::within(
            "limit-supersedes",
            supersedes.len(),
            limits::SUPERSEDED_ITEMS,
        )?;

        if title.is_empty() {
            return Err(InvalidItem::NoTitle);
        }
        if title.contains(['\n', '\r']) {
            return Err(InvalidItem::TitleOnSeveralLines);
        }
        if paths.is_empty() {
            return Err(InvalidItem::NoScope);
        }
        for pattern in forbid {
            check_pattern(pattern)?;
        }
        Ok(self.normalized())
    }

    /// The content with its title trimmed, a blank description dropped, and no value twice in a
    /// list.
    pub fn normalized(mut self) -> Self {
        self.title = self.title.trim().to_owned();
        self.description.take_if(|text| text.trim().is_empty());
        self.paths = distinct(self.paths);
        self.forbid = distinct(self.forbid);
        self.requires = distinct(self.requires);
        self.supersedes.sort_unstable();
        self.supersedes.dedup();
        self
    }

    /// Refuses a blank body that a person is about to save over `base`, which is usually a slip.
    ///
    /// The API and imports accept an item that is only a title, so one that has no body yet can
    /// still be edited.
    pub fn check_body(&self, base: Option<&Self>) -> Result<(), InvalidItem> {
        let is_blank = |content: &Self| content.body.trim().is_empty();
        if is_blank(self) && !base.is_some_and(is_blank) {
            return Err(InvalidItem::NoBody);
        }
        Ok(())
    }
}

/// Checks that a hook will be able to use `pattern` as a `forbid` pattern.
fn check_pattern(pattern: &str) -> Result<(), InvalidItem> {
    limits::within("limit-pattern", pattern.len(), limits::FORBID_PATTERN_BYTES)?;
    let invalid = |cause: String| InvalidItem::Pattern {
        pattern: pattern.to_owned(),
        cause,
    };

    if pattern.is_empty() {
        return Err(invalid(t!("item-empty-pattern")));
    }
    if let Err(error) = regex_syntax::ast::parse::Parser::new().parse(pattern) {
        // The full message draws the pattern over several lines. Its kind is one sentence.
        return Err(invalid(error.kind().to_string()));
    }

    // A well-formed pattern can still name an unknown class, or be too large to compile. The
    // dashboard leaves this check to the server, which keeps the regex engine and its tables of
    // Unicode out of the download.
    #[cfg(not(target_family = "wasm"))]
    if let Err(error) = regex::Regex::new(pattern) {
        return Err(invalid(error.to_string()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::item::Kind;

    /// Applies `spoil` to valid content, and expects an error whose message contains `cause`.
    #[track_caller]
    fn check_refused(cause: &str, spoil: impl FnOnce(&mut Content)) {
        let mut content = item(Kind::Rule, "Title", "Body", "/").content;
        spoil(&mut content);
        let message = content.validated().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }

    #[test]
    fn a_refusal_names_its_cause() {
        check_refused("needs a title", |content| content.title = " ".into());
        check_refused("one line", |content| content.title = "a\nb".into());
        check_refused("200", |content| content.title = "é".repeat(201));
        check_refused("256 KiB", |content| {
            content.body = "a".repeat(limits::BODY_BYTES + 1);
        });
        check_refused("at least one path", |content| content.paths.clear());
        check_refused("64", |content| {
            content.paths = vec![content.paths[0].clone(); 65];
        });
        check_refused("requires 65", |content| {
            content.requires = vec![content.paths[0].clone(); 65];
        });
        check_refused("unclosed group", |content| {
            content.forbid = vec!["parseFloat(".into()];
        });
        check_refused("every line", |content| content.forbid = vec![String::new()]);
    }

    #[test]
    fn a_blank_body_is_stored_but_a_person_does_not_write_one() {
        let blank = item(Kind::Rule, "Title", " \n", "/").content;
        let written = item(Kind::Rule, "Title", "Body", "/").content;
        assert!(blank.clone().validated().is_ok());
        assert_eq!(blank.check_body(None), Err(InvalidItem::NoBody));
        assert_eq!(blank.check_body(Some(&written)), Err(InvalidItem::NoBody));
        assert_eq!(blank.check_body(Some(&blank)), Ok(()));
        assert_eq!(written.check_body(None), Ok(()));
    }

    #[test]
    fn the_largest_allowed_item_passes() {
        let title = "é".repeat(limits::TITLE_CHARS);
        let body = "a".repeat(limits::BODY_BYTES);
        let content = item(Kind::Rule, &title, &body, "/").content;
        assert_eq!(content.clone().validated(), Ok(content));
    }
}

//! The fields of an item that its author controls.
//!
//! # Adding a field
//!
//! Add it to [`Content`] with `#[serde(default)]`, so that stored revisions still parse, and then
//! follow the compiler. Code that has to handle every field either names them all in a struct
//! pattern without `..`, or matches on [`ContentField`](super::ContentField) without `_`.
//!
//! The search index (`crate::index`) is the one place where the compiler cannot tell whether the
//! field was really stored. `index/details.rs` says where it can go, and a test in `snapshot` fails
//! until it is there.

use serde::{Deserialize, Serialize};

use super::{ItemId, Origin, distinct};
use crate::path::Scope;
use crate::spelled::spelled;

// A snapshot stores a kind, a priority and an activation by its position in these lists, so
// further variants must go at the end.
spelled!(
    /// What sort of knowledge an item holds.
    Kind, "kind" {
        /// A constraint.
        Rule = "rule",
        /// A fact or decision.
        #[default]
        Memory = "memory",
        /// A procedure.
        Skill = "skill",
    }
);

spelled!(
    /// How important an item is, compared with others that apply.
    Priority, "priority" {
        High = "high",
        #[default]
        Medium = "medium",
        Low = "low",
    }
);

spelled!(
    /// When an item is sent to agents.
    Activation, "activation" {
        /// Sent when a path is in its scope, or when the task matches it.
        #[default]
        Auto = "auto",
        /// Sent only when the task matches it.
        Intent = "intent",
        /// Sent only on request.
        Manual = "manual",
    }
);

spelled!(
    /// Whether hooks enforce a rule.
    Enforcement, "enforcement" {
        /// The rule is only shown to agents.
        #[default]
        Advisory = "advisory",
        /// Hooks also deny an edit that matches one of the rule's `forbid` patterns.
        Strict = "strict",
    }
);

/// The fields of an item that its author controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Content {
    pub kind: Kind,
    pub title: String,
    /// Markdown.
    pub body: String,
    /// The files, folders and globs that the item applies to.
    pub paths: Vec<Scope>,
    #[serde(default)]
    pub description: Option<String>,
    #[serde(default)]
    pub priority: Priority,
    #[serde(default)]
    pub enforcement: Enforcement,
    /// Regular expressions that added lines must not match.
    #[serde(default)]
    pub forbid: Vec<String>,
    /// Files, folders and globs, one of which must change whenever `paths` do.
    #[serde(default)]
    pub requires: Vec<Scope>,
    #[serde(default)]
    pub activation: Activation,
    /// The items that this one replaces. Unless this item is deleted, agents never receive those as
    /// current knowledge.
    #[serde(default)]
    pub supersedes: Vec<ItemId>,
    /// Where an imported item came from.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub source: Option<serde_json::Value>,
    #[serde(default)]
    pub deleted: bool,
}

impl Content {
    /// Creates content with the four required fields, and the defaults for all the others.
    pub fn new(kind: Kind, title: String, body: String, paths: Vec<Scope>) -> Self {
        Self {
            kind,
            title,
            body,
            paths,
            description: None,
            priority: Priority::default(),
            enforcement: Enforcement::default(),
            forbid: Vec::new(),
            requires: Vec::new(),
            activation: Activation::default(),
            supersedes: Vec::new(),
            source: None,
            deleted: false,
        }
    }

    /// Whether hooks enforce this item. `enforcement` has no effect on a memory or a skill.
    pub fn is_strict_rule(&self) -> bool {
        self.kind == Kind::Rule && self.enforcement == Enforcement::Strict
    }

    /// Every scope that the item names, and that follows renames: `paths`, and then `requires`.
    pub fn scopes(&self) -> Vec<Scope> {
        distinct(self.paths.iter().chain(&self.requires).cloned())
    }

    /// Whether a writer of this origin may store this content, or replace it.
    ///
    /// Agents may not write strict rules: an agent that could change one would not be bound by it.
    pub fn may_be_written_by(&self, origin: Origin) -> bool {
        origin != Origin::Agent || !self.is_strict_rule()
    }

    /// The text that an embedding model is given: the title, description and body, joined by
    /// newlines.
    pub fn text_to_embed(&self) -> String {
        let description = self.description.as_deref().unwrap_or_default();

        // A title is often taken from the body's first line, and should not count twice.
        let body_after_title = self.body.trim_start().strip_prefix(&self.title);
        let body = body_after_title.unwrap_or(&self.body).trim();

        let mut parts = vec![self.title.as_str(), description, body];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spelled::read_response;

    #[test]
    fn an_unknown_variant_is_tolerated_in_a_response_and_refused_in_a_request() {
        let json =
            r#"{"kind":"recipe","enforcement":"strict","title":"T","body":"","paths":["/"]}"#;
        let answer: Content = read_response(json).unwrap();
        assert_eq!(answer.kind, Kind::Memory);
        assert_eq!(answer.enforcement, Enforcement::Strict);

        let refusal = serde_json::from_str::<Content>(json).unwrap_err();
        assert!(refusal.to_string().contains("`recipe`"));
    }
}

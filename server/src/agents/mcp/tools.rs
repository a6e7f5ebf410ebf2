//! The tools and their parameters.
//!
//! A tool's description has the key `tool-NAME` in the message catalogue. A parameter's is
//! `tool-NAME.PARAMETER`, or else the shared `tool-argument.PARAMETER`.
//!
//! The schemas are written out here, since generated ones have `$ref`, `anyOf` and lists of types,
//! which break some clients.

use pathlore_core::inbox::Fault;
use pathlore_core::item::{Activation, ContentField, Enforcement, Kind, Priority};
use pathlore_core::retrieval::Depth;
use pathlore_core::spelled::Spelled;
use rmcp::model::{JsonObject, ToolAnnotations};
use serde_json::{Value, json};

use crate::CATALOGUE;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    GetContext,
    Search,
    ReadItem,
    WriteItem,
    UpdateItem,
    DeleteItem,
    FlagItem,
    ItemHistory,
    RelatedPaths,
    LogWork,
    ListSuggestions,
}

pub(super) struct Parameter {
    pub name: &'static str,
    pub shape: Shape,
    pub is_required: bool,
}

/// The JSON type of a parameter.
#[derive(PartialEq)]
pub(super) enum Shape {
    Text,
    Integer,
    /// One of these words.
    Choice(Vec<&'static str>),
    /// A list of strings.
    List,
    /// An object whose values are strings.
    Map,
}

/// The names of the tools that change nothing.
pub(crate) fn read_only_tools() -> impl Iterator<Item = &'static str> {
    let tools = Tool::ALL.into_iter();
    tools.filter(|tool| tool.is_read_only()).map(Tool::name)
}

impl Tool {
    pub(super) const ALL: [Self; 11] = [
        Self::GetContext,
        Self::Search,
        Self::ReadItem,
        Self::WriteItem,
        Self::UpdateItem,
        Self::DeleteItem,
        Self::FlagItem,
        Self::ItemHistory,
        Self::RelatedPaths,
        Self::LogWork,
        Self::ListSuggestions,
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::GetContext => "get_context",
            Self::Search => "search",
            Self::ReadItem => "read_item",
            Self::WriteItem => "write_item",
            Self::UpdateItem => "update_item",
            Self::DeleteItem => "delete_item",
            Self::FlagItem => "flag_item",
            Self::ItemHistory => "item_history",
            Self::RelatedPaths => "related_paths",
            Self::LogWork => "log_work",
            Self::ListSuggestions => "list_suggestions",
        }
    }

    fn is_read_only(self) -> bool {
        match self {
            Self::GetContext
            | Self::Search
            | Self::ReadItem
            | Self::ItemHistory
            | Self::RelatedPaths
            | Self::ListSuggestions => true,
            Self::WriteItem
            | Self::UpdateItem
            | Self::DeleteItem
            | Self::FlagItem
            | Self::LogWork => false,
        }
    }

    pub(super) fn parameters(self) -> Vec<Parameter> {
        use Shape::{Integer, List, Map, Text};

        match self {
            Self::GetContext => vec![
                optional("paths", List),
                optional("intent", Text),
                optional("depth", Shape::choice_of::<Depth>()),
                optional("budget", Integer),
            ],
            Self::Search => vec![
                required("query", Text),
                optional("kind", Shape::choice_of::<Kind>()),
                optional("limit", Integer),
            ],
            Self::ReadItem => vec![required("id", Text), optional("revision", Integer)],
            Self::WriteItem => content_parameters().collect(),
            Self::UpdateItem => {
                let mut parameters = vec![required("id", Text), required("base_version", Text)];
                // An update names only the fields that change.
                for field in content_parameters() {
                    parameters.push(optional(field.name, field.shape));
                }
                parameters.extend([optional("resolves", Text), optional("confirms", Text)]);
                parameters
            }
            Self::DeleteItem => vec![required("id", Text), required("base_version", Text)],
            Self::FlagItem => vec![
                required("id", Text),
                required("fault", Shape::choice_of::<Fault>()),
                required("reason", Text),
            ],
            Self::ItemHistory => vec![required("id", Text), optional("limit", Integer)],
            Self::RelatedPaths => vec![required("paths", List), optional("limit", Integer)],
            Self::LogWork => vec![
                required("paths", List),
                optional("summary", Text),
                optional("renamed", Map),
                optional("deleted", List),
                optional("id", Text),
            ],
            Self::ListSuggestions => vec![optional("limit", Integer)],
        }
    }

    /// The tool as `tools/list` gives it.
    pub(super) fn definition(self) -> rmcp::model::Tool {
        let key = format!("tool-{}", self.name());

        let mut properties = JsonObject::new();
        let mut required = Vec::new();
        for parameter in self.parameters() {
            let description = [key.as_str(), "tool-argument"]
                .into_iter()
                .find_map(|key| CATALOGUE.find(&format!("{key}.{}", parameter.name), &[]));
            let mut schema = parameter.shape.schema();
            schema["description"] = description.into();
            properties.insert(parameter.name.to_owned(), schema);
            if parameter.is_required {
                required.push(parameter.name);
            }
        }
        let schema = JsonObject::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), properties.into()),
            ("required".into(), required.into()),
        ]);

        // No write is destructive, since every revision is kept.
        let hints = ToolAnnotations::new()
            .read_only(self.is_read_only())
            .destructive(false)
            .open_world(false);
        rmcp::model::Tool::new(self.name(), CATALOGUE.format(&key, &[]), schema)
            .with_annotations(hints)
    }
}

/// The parameters that set a new item's fields.
fn content_parameters() -> impl Iterator<Item = Parameter> {
    let fields = ContentField::ALL.iter().copied();
    fields.filter_map(content_parameter)
}

/// The parameter that sets `field`, or `None` if agents do not set it themselves.
fn content_parameter(field: ContentField) -> Option<Parameter> {
    let name = field.as_str();
    let parameter = match field {
        ContentField::Kind => required(name, Shape::choice_of::<Kind>()),
        ContentField::Title | ContentField::Body => required(name, Shape::Text),
        ContentField::Paths => required(name, Shape::List),
        ContentField::Description => optional(name, Shape::Text),
        ContentField::Priority => optional(name, Shape::choice_of::<Priority>()),
        ContentField::Enforcement => optional(name, Shape::choice_of::<Enforcement>()),
        ContentField::Activation => optional(name, Shape::choice_of::<Activation>()),
        ContentField::Forbid | ContentField::Requires | ContentField::Supersedes => {
            optional(name, Shape::List)
        }
        // Only an import sets the source, and deleting has a tool of its own.
        ContentField::Source | ContentField::Deleted => return None,
    };
    Some(parameter)
}

fn required(name: &'static str, shape: Shape) -> Parameter {
    Parameter {
        name,
        shape,
        is_required: true,
    }
}

fn optional(name: &'static str, shape: Shape) -> Parameter {
    Parameter {
        name,
        shape,
        is_required: false,
    }
}

impl Shape {
    fn choice_of<T: Spelled>() -> Self {
        Self::Choice(T::ALL.iter().map(|choice| choice.as_str()).collect())
    }

    fn schema(&self) -> Value {
        match self {
            Self::Text => json!({ "type": "string" }),
            Self::Integer => json!({ "type": "integer" }),
            Self::Choice(words) => json!({ "type": "string", "enum": words }),
            Self::List => json!({ "type": "array", "items": { "type": "string" } }),
            Self::Map => json!({ "type": "object", "additionalProperties": { "type": "string" } }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_has_a_description() {
        for tool in Tool::ALL {
            let schema = tool.definition().input_schema;
            for Parameter { name, .. } in tool.parameters() {
                let description = &schema["properties"][name]["description"];
                assert!(description.is_string(), "tool-{}.{name}", tool.name());
            }
        }
    }
}

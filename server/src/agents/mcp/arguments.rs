//! The arguments of one tool call.
//!
//! Only their names are checked here. Their values go to the API as they came, so that an agent
//! gets the same errors as any other caller.

use anyhow::{Result, bail, ensure};
use pathlore_core::item::ItemId;
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;
use rmcp::model::JsonObject;
use serde_json::Value;

use super::tools::{Shape, Tool};

/// This is below the API's defaults, since whole revisions are large and a client cuts a long
/// result short.
const DEFAULT_LIMIT: usize = 10;

pub(super) struct Arguments(pub JsonObject);

impl Arguments {
    /// Refuses unknown and missing arguments, and forgives the usual slips of agents.
    pub(super) fn check(tool: Tool, mut given: JsonObject) -> Result<Self> {
        // Some clients send every argument, with null for the unused ones.
        given.retain(|_, value| !value.is_null());

        let parameters = tool.parameters();
        for (name, value) in &mut given {
            let Some(parameter) = parameters.iter().find(|known| known.name == name) else {
                let known: Vec<_> = parameters.iter().map(|known| known.name).collect();
                let known = known.join(", ");
                bail!(t!("mcp-unknown-argument", name = *name, known = known));
            };
            if let Value::String(text) = value
                && let Some(meant) = unquoted(text, &parameter.shape)
            {
                *value = meant;
            }
        }

        for parameter in &parameters {
            ensure!(
                !parameter.is_required || given.contains_key(parameter.name),
                t!("mcp-missing-argument", name = parameter.name)
            );
        }
        Ok(Self(given))
    }

    /// Replaces each path for which `respell` returns another.
    pub(super) fn respell_paths(&mut self, respell: impl Fn(&str) -> Option<WorkspacePath>) {
        // Anything that is not a path is left as it is, for the API to refuse.
        let respell_value = |value: &mut Value| {
            if let Some(path) = value.as_str().and_then(&respell) {
                *value = path.as_str().into();
            }
        };
        for name in ["paths", "requires", "deleted"] {
            if let Some(Value::Array(paths)) = self.0.get_mut(name) {
                for path in paths {
                    respell_value(path);
                }
            }
        }
        if let Some(Value::Object(renames)) = self.0.get_mut("renamed") {
            for (old, mut new) in std::mem::take(renames) {
                respell_value(&mut new);
                renames.insert(respell(&old).map_or(old, |path| path.to_string()), new);
            }
        }
    }

    /// Removes an argument, and returns its value as text.
    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        match self.0.remove(name)? {
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        }
    }

    pub(super) fn take_item_id(&mut self) -> Result<ItemId> {
        Ok(self.take("id").unwrap_or_default().parse()?)
    }

    /// Removes the argument `limit`, and returns it as a query parameter.
    pub(super) fn take_limit(&mut self) -> (&'static str, String) {
        let limit = self.take("limit");
        ("limit", limit.unwrap_or_else(|| DEFAULT_LIMIT.to_string()))
    }
}

/// The value that an agent meant when it sent `text` for a parameter that is not text. Models often
/// put a list's JSON in a string, or send its only entry alone.
fn unquoted(text: &str, shape: &Shape) -> Option<Value> {
    match shape {
        Shape::List => {
            let list = serde_json::from_str::<Vec<String>>(text);
            Some(list.unwrap_or_else(|_| vec![text.to_owned()]).into())
        }
        Shape::Map => serde_json::from_str(text).ok().map(Value::Object),
        Shape::Integer => text.parse::<u64>().ok().map(Value::from),
        Shape::Text | Shape::Choice(_) => None,
    }
}

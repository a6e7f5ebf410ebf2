//! The JSON object that a client sends to a hook, before it is known which client sent it.

use std::fmt;
use std::io::BufRead;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use crate::agents::clients::Client;
use crate::agents::protocol::parse_json;
use crate::spelled::Spelled;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The fields of a hook's input that some client's protocol names.
///
/// Other fields are skipped without being decoded. A tool's result can be large.
#[derive(Debug, Default)]
pub struct HookPayload(Value);

impl HookPayload {
    /// Stops at the end of the JSON, in case the client leaves the pipe open.
    pub fn read(mut input: impl BufRead) -> serde_json::Result<Self> {
        let start = input.fill_buf().map_err(serde_json::Error::io)?;
        if start.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        parse_json(input)
    }

    pub(super) fn as_json(&self) -> &Value {
        &self.0
    }

    /// Returns a field's value, or `null` if the field is missing.
    pub(super) fn value(&self, field: &str) -> &Value {
        field.split('.').fold(&self.0, |outer, name| &outer[name])
    }

    /// Returns a field's text, which is empty if the field is missing or is not a string.
    pub(super) fn text(&self, field: &str) -> &str {
        self.value(field).as_str().unwrap_or_default()
    }

    /// Returns the text of the first of `fields` that has any.
    pub(super) fn first_text(&self, fields: &[&str]) -> &str {
        let mut texts = fields.iter().map(|field| self.text(field));
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for HookPayload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(PayloadVisitor)
    }
}

struct PayloadVisitor;

impl<'de> Visitor<'de> for PayloadVisitor {
    type Value = HookPayload;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<HookPayload, A::Error> {
        let mut fields = serde_json::Map::new();
        while let Some(name) = input.next_key::<String>()? {
            let tool = fields.get("tool_name").and_then(Value::as_str);
            if is_known_field(&name, tool.unwrap_or_default()) {
                fields.insert(name, input.next_value()?);
            } else {
                input.next_value::<IgnoredAny>()?;
            }
        }
        Ok(HookPayload(fields.into()))
    }
}

/// `tool` is the tool that the payload has named so far. Every client names it before its result.
fn is_known_field(name: &str, tool: &str) -> bool {
    Client::ALL
        .iter()
        .flat_map(|client| client.profile().hook_protocols)
        .any(|protocol| protocol.fields.contains(name) || protocol.is_shell_result(name, tool))
}

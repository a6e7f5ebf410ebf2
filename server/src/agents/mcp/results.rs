//! Words a tool's result for a model.
//!
//! Some clients show a model only the structured part of a result, and others only its text. So
//! each of those holds all that the agent needs.

use pathlore_core::merge::conflict::Conflict;
use pathlore_core::retrieval::{Context, Omission};
use pathlore_core::t;
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use super::tools::Tool;
use crate::client::Refusal;
use crate::platform::system;

pub(super) fn success(tool: Tool, answer: Value) -> CallToolResult {
    if tool != Tool::GetContext {
        return CallToolResult::structured(answer);
    }
    // Context is written for a model already, so its text is given as it is and not as JSON.
    let text = answer["text"].as_str().unwrap_or_default().to_owned();
    let mut result = CallToolResult::structured(answer);
    result.content = vec![ContentBlock::text(text)];
    result
}

pub(super) fn failure(error: &anyhow::Error) -> CallToolResult {
    let Some(Refusal { body }) = error.downcast_ref() else {
        return CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]);
    };
    let mut structured = json!(body);
    let mut text = body.error.message.clone();
    if let Some(conflict) = &body.conflict {
        structured["advice"] = advice_on(conflict).into();
        text = explain_conflict(conflict);
    }
    let mut result = CallToolResult::error(vec![ContentBlock::text(text)]);
    result.structured_content = Some(structured);
    result
}

/// The context without the bodies and counts that its text has already. With them, the result would
/// be twice what the budget allows.
pub(super) fn brief_context(context: Context) -> Value {
    let items: Vec<_> = context
        .items
        .iter()
        .map(|item| json!({ "id": item.id, "kind": item.kind, "title": item.title }))
        .collect();
    // Some clients show the model all of this, and near misses are not worth its attention.
    let more: Vec<_> = context
        .more
        .iter()
        .filter(|item| item.why != Omission::Weak)
        .map(|item| json!({ "id": item.id, "kind": item.kind, "title": item.title }))
        .collect();

    let mut text = context.text;
    if text.is_empty() {
        text = t!("mcp-nothing-known");
    }
    if let Some(prepared_at) = context.prepared_at {
        let warning = t!("context-offline", time = prepared_at.ago(system::now()));
        text = format!("{warning}\n\n{text}");
    }

    json!({
        "text": text,
        "items": items,
        "more": more,
        "warning": context.warning,
        "matching": context.matching,
        "degraded": context.degraded,
    })
}

/// Tells the agent who saved first and how to save again, or that its change waits for a person.
fn advice_on(conflict: &Conflict) -> String {
    if conflict.proposal {
        return t!("conflict-proposed", id = conflict.id);
    }
    t!(
        "mcp-conflict",
        who = conflict.current.updated.who(),
        id = conflict.id,
        version = conflict.current.version
    )
}

/// The advice, followed by what the item says now and how the edits combine.
fn explain_conflict(conflict: &Conflict) -> String {
    let advice = advice_on(conflict);
    if conflict.proposal {
        return advice;
    }

    let current = &conflict.current;
    let theirs = format!("{}\n{}", t!("mcp-conflict-current"), json!(current.content));
    let merge = match &conflict.merged {
        Some(merged) => format!("{}\n{}", t!("mcp-conflict-merged"), json!(merged.content)),
        None => {
            let fields = json!(conflict.clashes).to_string();
            t!("mcp-conflict-clashes", fields = fields)
        }
    };
    [advice, theirs, merge].join("\n\n")
}

//! OpenAI's Responses API.

use pathlore_tests::{MockResponse, Value, json};

use super::{Move, Wire, entries, has_tools, stream, strings_in, user_texts};

pub(crate) static WIRE: Wire = Wire {
    route: "POST /v1/responses",
    // For the newest models, the tools are an item of the input.
    offers_tools: |body| has_tools(body) || entries(&body["input"]).iter().any(has_tools),
    prompts,
    answer,
};

fn prompts(body: &Value) -> Vec<String> {
    let mut texts = user_texts(&body["input"], "content");
    for item in entries(&body["input"]) {
        // This is how a subagent of Codex gets its task.
        if item["type"] == "agent_message" {
            texts.extend(strings_in(item));
        }
    }
    texts
}

fn answer(next: &Move, id: &str) -> MockResponse {
    let mut item = match next {
        Move::Say(words) => json!({
            "type": "message",
            "role": "assistant",
            "content": [{ "type": "output_text", "text": words, "annotations": [] }],
        }),
        Move::Call { name, input, .. } if input.is_string() => {
            json!({ "type": "custom_tool_call", "call_id": id, "name": name, "input": input })
        }
        Move::Call { name, input, .. } => json!({
            "type": "function_call",
            "call_id": id,
            "name": name,
            "arguments": input.to_string(),
        }),
    };
    if let Move::Call {
        namespace: Some(namespace),
        ..
    } = next
    {
        item["namespace"] = json!(namespace);
    }
    item["id"] = json!(format!("item_{id}"));
    item["status"] = json!("completed");

    let response = |status: &str, output: &[&Value]| {
        json!({
            "id": format!("resp_{id}"),
            "object": "response",
            "created_at": 1,
            "model": "scripted",
            "status": status,
            "output": output,
            "usage": { "input_tokens": 10, "output_tokens": 10, "total_tokens": 20 },
        })
    };
    stream(&[
        json!({ "type": "response.created", "response": response("in_progress", &[]) }),
        json!({ "type": "response.output_item.added", "output_index": 0, "item": item }),
        json!({ "type": "response.output_item.done", "output_index": 0, "item": item }),
        json!({ "type": "response.completed", "response": response("completed", &[&item]) }),
    ])
}

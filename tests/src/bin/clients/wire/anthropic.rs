//! Anthropic's Messages API.

use pathlore_tests::{MockResponse, json};

use super::{Move, Wire, has_tools, stream, user_texts};

pub(crate) static WIRE: Wire = Wire {
    route: "POST /v1/messages?",
    offers_tools: has_tools,
    prompts: |body| user_texts(&body["messages"], "content"),
    answer,
};

fn answer(next: &Move, id: &str) -> MockResponse {
    let (block, delta, stop_reason) = match next {
        Move::Say(words) => (
            json!({ "type": "text", "text": "" }),
            json!({ "type": "text_delta", "text": words }),
            "end_turn",
        ),
        Move::Call { name, input, .. } => (
            json!({ "type": "tool_use", "id": id, "name": name, "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": input.to_string() }),
            "tool_use",
        ),
    };
    let usage = json!({ "input_tokens": 10, "output_tokens": 10 });
    let message = json!({
        "id": format!("msg_{id}"),
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [],
        "usage": usage,
    });
    stream(&[
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "content_block_start", "index": 0, "content_block": block }),
        json!({ "type": "content_block_delta", "index": 0, "delta": delta }),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": usage }),
        json!({ "type": "message_stop" }),
    ])
}

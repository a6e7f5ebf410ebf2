//! OpenAI's Chat Completions API.

use pathlore_tests::{MockResponse, json};

use super::{Move, Wire, has_tools, stream, user_texts};

pub(crate) static WIRE: Wire = Wire {
    route: "POST /v1/chat/completions",
    offers_tools: has_tools,
    prompts: |body| user_texts(&body["messages"], "content"),
    answer,
};

fn answer(next: &Move, id: &str) -> MockResponse {
    let (delta, finish_reason) = match next {
        Move::Say(words) => (json!({ "role": "assistant", "content": words }), "stop"),
        Move::Call { name, input, .. } => {
            let function = json!({ "name": name, "arguments": input.to_string() });
            let call = json!({ "index": 0, "id": id, "type": "function", "function": function });
            (
                json!({ "role": "assistant", "tool_calls": [call] }),
                "tool_calls",
            )
        }
    };
    let chunk = json!({
        "id": format!("chat_{id}"),
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "scripted",
        "choices": [{ "index": 0, "delta": delta, "finish_reason": finish_reason }],
        "usage": { "prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20 },
    });
    stream(&[chunk, json!("[DONE]")])
}

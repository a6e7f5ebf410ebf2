//! Google's Gemini API.

use pathlore_tests::{MockResponse, json};

use super::{Move, Wire, has_tools, stream, user_texts};

pub(crate) static WIRE: Wire = Wire {
    route: ":streamGenerateContent",
    offers_tools: has_tools,
    prompts: |body| user_texts(&body["contents"], "parts"),
    answer,
};

fn answer(next: &Move, id: &str) -> MockResponse {
    let part = match next {
        Move::Say(words) => json!({ "text": words }),
        Move::Call { name, input, .. } => {
            json!({ "functionCall": { "id": id, "name": name, "args": input } })
        }
    };
    stream(&[json!({
        "candidates": [{ "content": { "role": "model", "parts": [part] }, "finishReason": "STOP" }],
        "usageMetadata": { "promptTokenCount": 10, "totalTokenCount": 20 },
    })])
}

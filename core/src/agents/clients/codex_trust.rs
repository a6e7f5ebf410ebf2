//! What Codex records of a hook when the user trusts it. It skips a hook without such a record.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const DEFAULT_TIMEOUT_SECONDS: u64 = 600;

/// Returns, for each hook in a `hooks.json` whose command `is_wanted`, its position in the file and
/// the hash of its settings. A position such as `pre_tool_use:1:0` has the event, the group's index
/// and the hook's.
pub fn hook_trust_records(file: &Value, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
    let mut records = Vec::new();
    for (event, groups) in file["hooks"].as_object().into_iter().flatten() {
        let event = snake_case(event);
        for (group_index, group) in groups.as_array().into_iter().flatten().enumerate() {
            for (index, hook) in group["hooks"].as_array().into_iter().flatten().enumerate() {
                if hook["command"].as_str().is_some_and(&is_wanted) {
                    let position = format!("{event}:{group_index}:{index}");
                    records.push((position, hash(&event, group, hook)));
                }
            }
        }
    }
    records
}

/// The hash is of JSON with its keys in alphabetical order.
fn hash(event: &str, group: &Value, hook: &Value) -> String {
    let mut identity = json!({
        "event_name": event,
        "hooks": [{
            "async": hook["async"] == true,
            "command": hook["command"],
            "timeout": hook["timeout"].as_u64().unwrap_or(DEFAULT_TIMEOUT_SECONDS),
            "type": "command",
        }],
    });
    if group["matcher"].is_string() {
        identity["matcher"] = group["matcher"].clone();
    }

    let mut hash = "sha256:".to_owned();
    for byte in Sha256::digest(identity.to_string()) {
        hash += &format!("{byte:02x}");
    }
    hash
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

//! What an agent is told at the end of its turn.

use super::*;
use crate::fixtures::{history, requiring, unit};
use crate::path::Tree;
use crate::snapshot::StoredPathFacts;

/// `a` always changes with `b`, and `c` with `d`. A change to `api` requires one to `docs`.
fn agent() -> TestAgent {
    let mut rule = requiring("Document the API", "api", "docs");
    rule.content.body = "Customers read it.".into();
    let mut agent = TestAgent::with_items([rule]);
    let index = history("12x a b; 12x c d; 12x e gone");
    agent.snapshot.path_facts = StoredPathFacts::new(Some(&index), &Tree::default());
    agent.files = vec![("a", ""), ("b", ""), ("c", ""), ("d", "")];
    agent
}

fn write(agent: &mut TestAgent, files: &str) {
    for file in files.split(' ') {
        let input = json!({"file_path": file, "content": ""});
        agent.send("PostToolUse", tool_call("Write", input));
    }
}

/// Returns the reminder, which is empty if the agent may stop.
fn stop(agent: &mut TestAgent, payload: Value) -> String {
    match agent.send("Stop", payload) {
        HookReply::Resume(text) => text,
        _ => String::new(),
    }
}

fn turn(agent: &mut TestAgent, files: &str) -> String {
    agent.prompt("Go on");
    write(agent, files);
    stop(agent, json!({}))
}

#[test]
fn what_follows_a_reminder_is_part_of_the_same_unit() {
    let mut agent = agent();
    write(&mut agent, "a api/x");
    let reminder = stop(&mut agent, json!({"stop_hook_active": false}));
    for words in [
        "b has not changed",
        "12 of",
        "Document the API",
        "Customers read it.",
    ] {
        assert!(reminder.contains(words), "{reminder}");
    }
    assert_eq!(agent.conversation.finished, None);

    // Some clients send the reminder back, and not all say that they have resumed.
    assert_eq!(agent.prompt(&reminder), "");
    write(&mut agent, "b c");
    assert_eq!(stop(&mut agent, json!({"stop_hook_active": false})), "");
    assert_eq!(agent.conversation.finished, Some(unit(0, "a api/x b c")));
}

#[test]
fn the_work_of_a_caller_that_may_not_stop_again_is_logged_at_once() {
    let mut agent = agent();
    write(&mut agent, "a");
    assert_ne!(stop(&mut agent, json!({})), "");
    assert_eq!(agent.conversation.finished, Some(unit(0, "a")));

    write(&mut agent, "c");
    assert_eq!(stop(&mut agent, json!({})), "");
}

#[test]
fn a_stop_that_reaches_several_hooks_leaves_the_turn_open() {
    let mut agent = agent();
    let payload = |is_active| json!({"timestamp": "noon", "stop_hook_active": is_active});
    write(&mut agent, "a");
    assert_ne!(stop(&mut agent, payload(false)), "");
    for _ in 0..3 {
        assert_eq!(stop(&mut agent, payload(false)), "");
    }

    write(&mut agent, "b");
    stop(&mut agent, payload(true));
    assert_eq!(agent.conversation.finished, Some(unit(0, "a b")));
}

#[test]
fn what_was_declined_is_not_said_again() {
    let mut agent = agent();
    assert_ne!(turn(&mut agent, "a api/x"), "");
    assert_eq!(stop(&mut agent, json!({})), "");
    assert_eq!(turn(&mut agent, "a api/y"), "");
    assert!(turn(&mut agent, "c").contains("d has not changed"));
}

#[test]
fn a_file_that_an_earlier_turn_changed_or_that_is_gone_is_not_missed() {
    let mut agent = agent();
    assert_eq!(turn(&mut agent, "a b docs/x"), "");
    assert_eq!(turn(&mut agent, "a api/x"), "");
    assert_eq!(turn(&mut agent, "e"), "");
}

#[test]
fn only_the_first_true_stop_of_the_main_agent_has_a_reminder() {
    for (payload, is_reminded) in [
        (json!({"stop_hook_active": false}), true),
        (json!({"loop_count": 0, "status": "completed"}), true),
        (json!({"stop_hook_active": true}), false),
        (json!({"loop_count": 1}), false),
        (json!({"status": "aborted"}), false),
        (json!({"agent_id": "helper"}), false),
        (json!({"background_tasks": [{"status": "running"}]}), false),
    ] {
        let mut agent = agent();
        write(&mut agent, "a");
        let reminder = stop(&mut agent, payload.clone());
        assert_eq!(!reminder.is_empty(), is_reminded, "{payload}");
    }
}

#[test]
fn each_client_is_kept_at_work_in_its_own_format() {
    for (client, event, field) in [
        (Client::Claude, "Stop", "/reason"),
        (Client::Codex, "Stop", "/reason"),
        (Client::Gemini, "AfterAgent", "/reason"),
        (Client::Copilot, "Stop", "/reason"),
        (Client::Copilot, "Stop", "/hookSpecificOutput/reason"),
        (Client::Cursor, "stop", "/followup_message"),
    ] {
        let call = parse_call(client, json!({ "hook_event_name": event }));
        let answer = call.answer(&HookReply::Resume("More".into()), None);
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer.pointer(field), Some(&json!("More")), "{client:?}");
    }
}

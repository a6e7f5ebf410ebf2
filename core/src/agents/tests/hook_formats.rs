//! How each client's payloads are parsed and answered.

use super::*;
use crate::agents::hook::Event;
use crate::agents::shell::CommandPlan;
use crate::agents::{HookFormat, HookPayload, Subscription};
use crate::spelled::Spelled;

#[test]
fn a_shell_command_reads_the_files_that_it_names() {
    let command = "cd src && cat 'my notes.md' a\\ b.ts|head -n1; cd ../web; nl /abs/c.ts d.ts";
    let mut payload = tool_call("Bash", json!({ "command": command }));
    payload["hook_event_name"] = "PreToolUse".into();

    let Event::BeforeShell(command) = parse_call(Client::Codex, payload).event else {
        panic!("the call should be a shell command");
    };
    assert_eq!(
        CommandPlan::of(&command).named,
        [
            "src/my notes.md",
            "src/a b.ts",
            "/abs/c.ts",
            "src/../web/d.ts"
        ]
    );
}

#[test]
fn cursor_is_recognised_when_it_runs_claude_codes_hook() {
    let payload = json!({
        "hook_event_name": "sessionStart",
        "conversation_id": "one",
        "cwd": "",
        "workspace_roots": ["/a", "/b"],
    });
    let call = parse_call(Client::Claude, payload);

    assert_eq!(call.client(), Client::Cursor);
    assert!(call.is_start());
    assert_eq!(call.conversation(), "one");
    assert_eq!(call.folders().collect::<Vec<_>>(), ["/a", "/b"]);
}

#[test]
fn each_client_is_answered_in_its_own_format() {
    let context = HookReply::Context("Hello".into());

    let claude = parse_call(Client::Claude, json!({"hook_event_name": "PostToolUse"}));
    assert_eq!(claude.answer(&HookReply::Nothing, None), "");
    assert_eq!(
        serde_json::from_str::<Value>(&claude.answer(&context, None)).unwrap(),
        json!({
            "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Hello"},
        })
    );

    let cursor = parse_call(Client::Cursor, json!({"hook_event_name": "postToolUse"}));
    assert_eq!(cursor.answer(&HookReply::Nothing, None), "{}");
    assert_eq!(
        cursor.answer(&context, None),
        r#"{"additional_context":"Hello"}"#
    );
}

#[test]
fn half_a_surrogate_pair_in_a_tools_result_does_not_spoil_the_payload() {
    let json = r#"{"tool_response": "cut \ud83d", "session_id": "one"}"#;
    let payload: HookPayload = serde_json::from_str(json).unwrap();
    let call = HookCall::parse(&payload, Client::Claude);
    assert_eq!(call.conversation(), "one");
}

#[test]
fn installed_hooks_name_their_client_and_only_events_that_it_sends() {
    for &client in Client::ALL {
        let settings = &client.profile().hook_settings;
        let configured = match settings.arguments {
            ["hook"] => Some(Client::default()),
            ["hook", "--client", name] => Client::from_spelling(name),
            _ => None,
        };
        assert_eq!(configured, Some(client));

        let HookFormat::Json { subscriptions, .. } = settings.format else {
            continue;
        };
        for Subscription { event, .. } in subscriptions {
            let protocol = client.protocol();
            assert!(protocol.event_named(event).is_some(), "{client:?}: {event}");

            let payload = json!({ protocol.fields.event[0]: event });
            assert_eq!(parse_call(client, payload).client(), client);
        }
    }
}

#[test]
fn cursors_hook_also_understands_claude_codes_event_names() {
    let mut payload = tool_call("Write", json!({"file_path": "a.ts", "content": "x"}));
    payload["hook_event_name"] = "PreToolUse".into();
    let call = parse_call(Client::Cursor, payload);

    assert_eq!(call.client(), Client::Cursor);
    assert!(matches!(call.event, Event::BeforeEdit(_)));
}

#[test]
fn an_event_is_known_whatever_its_case_and_with_either_name_for_its_fields() {
    let payload = json!({
        "hook_event_name": "Sessionstart",
        "conversation_id": "one",
        "workspace_roots": ["/a"],
    });
    let call = parse_call(Client::Claude, payload);

    assert_eq!(call.client(), Client::Claude);
    assert!(call.is_start());
    assert_eq!(call.conversation(), "one");
    assert_eq!(call.folders().collect::<Vec<_>>(), ["/a"]);
}

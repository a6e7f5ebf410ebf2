//! The hook in each client's own format. `scripts/test-clients` runs the real clients, and these
//! tests keep their formats from drifting between such runs.

use pathlore_tests::{Outcome, Project, Value, json, text};

const COPILOT: &str = "hook --client copilot";
const GEMINI: &str = "hook --client gemini";
const BAD_LINE: &str = "fee = parseFloat(x)";
const DENIAL: &str = "forbids this edit of /pay/fee.ts";

fn shop() -> Project {
    let project = Project::repository();
    project.write("pay/fee.ts", "fee = 1\n");
    project.commit_files(&["web/cart.ts"]);
    project.json("init");
    project.add("/", "Small commits", "One subject each.");
    project.add("web/cart.ts", "Carts expire", "After a day.");
    project.json("add rule pay --title Cents --body '' --enforcement strict --forbid parseFloat");
    project
}

/// Sends an event with Claude Code's names for its common fields.
fn send(project: &Project, command: &str, event: &str, mut call: Value) -> Value {
    call["hook_event_name"] = event.into();
    call["cwd"] = json!(project.root);
    if call["session_id"].is_null() {
        call["session_id"] = "one".into();
    }
    let printed = project.feed(command, call.to_string()).succeeded();
    serde_json::from_str(&printed).unwrap_or_default()
}

fn tool(name: &str, input: Value) -> Value {
    json!({"tool_name": name, "tool_input": input})
}

/// Copilot dates its events, which Claude Code does not.
fn dated(second: usize, mut call: Value) -> Value {
    call["timestamp"] = format!("2026-01-01T00:00:{second:02}Z").into();
    call
}

fn context_of(answer: &Value) -> &str {
    let context = &answer["hookSpecificOutput"]["additionalContext"];
    context.as_str().unwrap_or_default()
}

#[test]
fn copilot_is_told_and_denied_through_its_own_hooks_and_through_claude_codes() {
    let project = shop();
    let patch =
        format!("*** Begin Patch\n*** Update File: pay/fee.ts\n@@\n+{BAD_LINE}\n*** End Patch");
    for command in [COPILOT, "hook"] {
        let start = dated(0, json!({"session_id": command, "source": "new"}));
        let answer = send(&project, command, "SessionStart", start);
        assert!(text(&answer["additionalContext"]).contains("One subject each."));

        for call in [
            tool(
                "Edit",
                json!({"path": "pay/fee.ts", "old_str": "fee = 1", "new_str": BAD_LINE}),
            ),
            tool(
                "Write",
                json!({"path": "pay/fee.ts", "file_text": BAD_LINE}),
            ),
            tool("Edit", json!(patch)),
        ] {
            let answer = send(&project, command, "PreToolUse", dated(1, call));
            assert_eq!(answer["permissionDecision"], "deny");
            assert!(text(&answer["permissionDecisionReason"]).contains(DENIAL));
        }
    }
}

#[test]
fn an_event_that_comes_through_two_clients_hooks_is_answered_once() {
    let project = shop();
    let body = "Remember this about the cart. ".repeat(40);
    for number in 0..6 {
        project.add(
            "web/cart.ts",
            &format!("Note {number}"),
            &format!("{number} {body}"),
        );
    }
    let read = |second, command| {
        let call = dated(second, tool("Read", json!({"path": "web/cart.ts"})));
        send(&project, command, "PreToolUse", call)
    };
    assert_ne!(read(1, COPILOT), Value::Null);
    assert_eq!(read(1, "hook"), Value::Null);
    assert!(context_of(&read(2, "hook")).contains("Remember this"));
}

#[test]
fn copilot_is_not_sent_what_it_has_loaded_from_instruction_files() {
    let project = shop();
    project.write("AGENTS.md", "# Wording\n\nAlways spell words out.\n");
    project.commit_files(&["a"]);
    project.json("import");
    project.json("setup copilot");
    let general = project.read(".github/instructions/pathlore.instructions.md");
    assert!(
        general.contains("One subject") && !general.contains("spell words"),
        "{general}"
    );
    project.add("/", "Newer than the files", "");
    let told = |conversation: &str, event, mut call: Value| {
        call["session_id"] = conversation.into();
        context_of(&send(&project, COPILOT, event, dated(0, call))).to_owned()
    };

    let start = told("one", "SessionStart", json!({}));
    assert!(
        start.contains("Newer than") && !start.contains("One subject"),
        "{start}"
    );
    let view = tool("Read", json!({"path": "web/cart.ts"}));
    let cat = tool("Bash", json!({"command": "cat web/cart.ts"}));
    for call in [view, cat.clone()] {
        assert!(!told("one", "PreToolUse", call).contains("After a day."));
    }
    // Copilot attaches nothing to a command.
    assert!(told("two", "PreToolUse", cat).contains("After a day."));
}

#[test]
fn vs_code_is_told_and_denied() {
    let project = shop();
    let read = tool(
        "read_file",
        json!({"filePath": project.root.join("web/cart.ts")}),
    );
    let answer = send(&project, COPILOT, "PreToolUse", dated(0, read));
    assert!(context_of(&answer).contains("After a day."));

    let edit = json!({"filePath": "pay/fee.ts", "oldString": "fee = 1", "newString": BAD_LINE});
    for call in [
        tool(
            "create_file",
            json!({"filePath": "pay/fee.ts", "content": BAD_LINE}),
        ),
        tool("replace_string_in_file", edit.clone()),
        tool(
            "multi_replace_string_in_file",
            json!({ "replacements": [edit] }),
        ),
    ] {
        for command in [COPILOT, "hook"] {
            let answer = send(&project, command, "PreToolUse", dated(1, call.clone()));
            let reason = &answer["hookSpecificOutput"]["permissionDecisionReason"];
            assert!(text(reason).contains(DENIAL), "{call}");
        }
    }
}

#[test]
fn gemini_is_told_after_a_tool_and_its_subagent_starts_afresh() {
    let project = shop();
    project.write("GEMINI.md", "# Wording\n\nAlways spell words out.\n");
    project.commit_files(&["a"]);
    project.json("import");
    let start = send(&project, GEMINI, "SessionStart", json!({}));
    let start = context_of(&start);
    assert!(
        start.contains("One subject") && !start.contains("spell words"),
        "{start}"
    );
    let for_claude = send(
        &project,
        "hook",
        "SessionStart",
        json!({"session_id": "two"}),
    );
    assert!(context_of(&for_claude).contains("Always spell words out."));

    let write = tool(
        "write_file",
        json!({"file_path": "pay/fee.ts", "content": BAD_LINE}),
    );
    let answer = send(&project, GEMINI, "BeforeTool", write);
    assert!(answer["decision"] == "deny" && text(&answer["reason"]).contains(DENIAL));

    let read = tool("read_file", json!({"file_path": "web/cart.ts"}));
    let errand = tool("invoke_agent", json!({"agent_name": "generalist"}));
    send(&project, GEMINI, "BeforeTool", errand.clone());
    assert_eq!(
        send(&project, GEMINI, "BeforeTool", read.clone()),
        json!({})
    );
    let to_subagent = send(&project, GEMINI, "AfterTool", read.clone());
    let told = context_of(&to_subagent);
    assert!(
        told.contains("One subject") && told.contains("After a day."),
        "{told}"
    );
    send(&project, GEMINI, "AfterTool", errand);
    let to_parent = send(&project, GEMINI, "AfterTool", read);
    let told = context_of(&to_parent);
    assert!(
        !told.contains("One subject") && told.contains("After a day."),
        "{told}"
    );
}

#[test]
fn opencodes_plugin_is_told_and_denied() {
    let project = shop();
    let command = "hook --client opencode";
    let read = tool("read", json!({"filePath": "web/cart.ts"}));
    let answer = send(&project, command, "PostToolUse", read);
    assert!(text(&answer["context"]).contains("After a day."));

    let edit = json!({"filePath": "pay/fee.ts", "oldString": "fee = 1", "newString": BAD_LINE});
    let answer = send(&project, command, "PreToolUse", tool("edit", edit));
    assert!(text(&answer["denial"]).contains(DENIAL));
}

#[test]
fn windsurf_is_denied_by_the_exit_status_and_its_work_is_logged() {
    let project = shop();
    let send = |action: &str, details: Value| -> Outcome {
        let call =
            json!({"agent_action_name": action, "trajectory_id": "one", "tool_info": details});
        project.feed("hook --client windsurf", call.to_string())
    };
    let edit = |file: &str, line: &str| {
        let edits = json!([{"old_string": "", "new_string": line}]);
        json!({"file_path": project.root.join(file), "edits": edits})
    };

    send("pre_write_code", edit("pay/fee.ts", BAD_LINE)).failed(2, &[DENIAL]);
    for file in ["pay/new.ts", "web/new.ts"] {
        assert_eq!(send("pre_write_code", edit(file, "x")).succeeded(), "");
        send("post_write_code", edit(file, "x")).succeeded();
    }
    send("post_cascade_response", json!({})).succeeded();
    project.json("sync");
    assert!(project.related("pay/new.ts").starts_with("/web/new.ts 1/1"));
}

#[test]
fn half_a_surrogate_pair_hides_neither_a_prompt_nor_a_forbidden_line() {
    let project = shop();
    let send = |call: Value| {
        let event = call.to_string().replace("HALF", r"\ud83d");
        project.feed("hook", event).succeeded()
    };
    let prompt = json!({"hook_event_name": "UserPromptSubmit", "prompt": "HALF Do carts expire?"});
    assert!(send(prompt).contains("After a day."));

    let content = format!("// HALF\n{BAD_LINE}");
    let mut write = tool(
        "Write",
        json!({"file_path": "pay/fee.ts", "content": content}),
    );
    write["hook_event_name"] = "PreToolUse".into();
    assert!(send(write).contains(DENIAL));
}

//! At the end of its turn, an agent is told once what its change has left out.

use pathlore_tests::{Agent, Project, json, text};

fn shop() -> Project {
    let project = Project::repository();
    project.commits(8, "refund.ts ledger.ts");
    project.json("init");
    project.json("add rule refund.ts --title 'Explain refunds' --body '' --requires docs");
    project.json("sync");
    project
}

#[test]
fn an_agent_is_reminded_once_and_its_further_edits_join_the_turn() {
    let project = shop();
    let agent = Agent::new(&project, "one");
    agent.write("refund.ts", "new").unwrap();

    let answer = agent.send("Stop", json!({"stop_hook_active": false}));
    assert_eq!(answer["decision"], "block");
    let reason = text(&answer["reason"]);
    for words in [
        "ledger.ts has not changed",
        "8 of its last 8",
        "Explain refunds",
    ] {
        assert!(reason.contains(words), "{reason}");
    }

    // It declines the rule, and is let go.
    agent.write("ledger.ts", "new").unwrap();
    assert_eq!(agent.stop("marker"), ["/ledger.ts", "/refund.ts"]);
}

#[test]
fn what_is_already_changed_in_the_working_tree_is_not_missed() {
    let project = shop();
    project.write("ledger.ts", "by the person");
    project.write("docs/refunds.md", "by the person");

    let agent = Agent::new(&project, "one");
    agent.write("refund.ts", "new").unwrap();
    assert!(agent.send("Stop", json!({})).is_null());
}

#[test]
fn what_the_branch_has_already_committed_is_not_missed() {
    let project = shop();
    project.git("checkout -qb feature");
    project.commits(1, "ledger.ts docs/refunds.md");

    let agent = Agent::new(&project, "one");
    agent.write("refund.ts", "new").unwrap();
    assert!(agent.send("Stop", json!({})).is_null());
}

#[test]
fn reminders_can_be_turned_off() {
    let project = shop();
    Agent::new(&project, "one")
        .write("refund.ts", "new")
        .unwrap();

    let stop = json!({"hook_event_name": "Stop", "session_id": "one"});
    let mut hook = project.pathlore("hook");
    hook.env("PATHLORE_REMINDERS", "off");
    let printed = pathlore_tests::Outcome::fed(&mut hook, stop.to_string());
    assert_eq!(printed.succeeded(), "");
}

#[test]
fn an_agent_that_cannot_be_kept_at_work_is_reminded_with_the_next_prompt() {
    let project = shop();
    let send = |mut event: pathlore_tests::Value| {
        event["session_id"] = "one".into();
        project
            .feed("hook --client opencode", event.to_string())
            .succeeded()
    };
    let input = json!({"filePath": "refund.ts", "content": "new"});
    send(json!({"hook_event_name": "PostToolUse", "tool_name": "write", "tool_input": input}));
    assert_eq!(send(json!({"hook_event_name": "Stop"})), "");

    let prompt = json!({"hook_event_name": "UserPromptSubmit", "prompt": "Go on"});
    assert!(send(prompt.clone()).contains("ledger.ts has not changed"));
    assert!(!send(prompt).contains("ledger.ts has not changed"));
}

//! One task is one unit of work, and an agent is told things once, whoever helps it.

use std::thread;

use pathlore_tests::{Agent, Project, Value, json};

fn shop() -> (Project, Agent) {
    let project = Project::linked();
    project.add("/", "Small commits", "");
    let agent = Agent::new(&project, "one");
    let told = agent.told("SessionStart", json!({"source": "startup"}));
    assert!(told.contains("Small commits"));
    (project, agent)
}

fn read_by(subagent: &str) -> Value {
    json!({"agent_id": subagent, "tool_name": "Read", "tool_input": {"file_path": "a.ts"}})
}

#[test]
fn a_task_that_goes_on_in_the_background_is_one_unit() {
    let (_project, agent) = shop();
    agent.send("UserPromptSubmit", json!({"prompt": "Split the ledger"}));
    agent.write("a.ts", "").unwrap();
    let running = json!({"background_tasks": [{"type": "subagent", "status": "running"}]});
    agent.send("Stop", running);
    agent.write("b.ts", "").unwrap();
    agent.send(
        "UserPromptSubmit",
        json!({"prompt": "<task-notification>done"}),
    );
    assert_eq!(agent.stop("marker"), ["/a.ts", "/b.ts"]);
}

#[test]
fn after_compaction_the_start_is_told_once() {
    let (_project, agent) = shop();
    let told = agent.told("SessionStart", json!({"source": "compact"}));
    assert!(told.contains("Small commits"));
    agent.send("PostCompact", json!({}));
    assert_eq!(agent.told("PreToolUse", read_by("")), "");
}

#[test]
fn a_subagent_is_told_only_what_it_has_not_inherited() {
    let (_project, agent) = shop();
    for (subagent, turns, is_told) in [("heir", "all", false), ("fresh", "none", true)] {
        let spawn =
            json!({"tool_name": "collaborationspawn_agent", "tool_input": {"fork_turns": turns}});
        agent.send("PreToolUse", spawn);
        agent.send("SubagentStart", json!({"agent_id": subagent}));
        let told = agent.told("PreToolUse", read_by(subagent));
        assert_eq!(told.contains("Small commits"), is_told, "{subagent}");
    }
}

#[test]
fn parallel_hooks_of_one_conversation_lose_no_edit() {
    let (project, agent) = shop();
    let files: Vec<_> = (0..8).map(|number| format!("/{number}.ts")).collect();
    thread::scope(|threads| {
        for (number, file) in files.iter().enumerate() {
            let twin = Agent::new(&project, "one");
            threads.spawn(move || {
                if number % 2 == 0 {
                    twin.write(&file[1..], "x").unwrap();
                } else {
                    let mut call = twin.shell_call(&format!("echo {number} > .{file}"));
                    call["tool_use_id"] = file.as_str().into();
                    twin.send("PreToolUse", call.clone());
                    twin.finish(call);
                }
            });
        }
    });
    assert_eq!(agent.stop("marker"), files);
}

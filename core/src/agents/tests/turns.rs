//! How an agent's edits become units of work.

use super::*;
use crate::fixtures::unit;
use crate::work::WorkUnit;

#[test]
fn a_turn_is_one_unit_even_when_it_is_interrupted() {
    let mut agent = TestAgent::with_items([]);
    agent
        .prompt("Use key sk-abcdefghij0123456789xyz and a@b.c, password is hunter2 here\nand more");

    // An edit that was only proposed does not count.
    let write = json!({"file_path": "refused", "content": ""});
    agent.send("PreToolUse", tool_call("Write", write));
    let patch = "*** Update File: a\n*** Move to: b\n\
                 *** Update File: b\n*** Move to: c\n\
                 *** Delete File: d\n\
                 *** Add File: e";
    let input = json!({ "command": patch });
    agent.send("PostToolUse", tool_call("apply_patch", input));

    agent.prompt("No, stop");
    let expected = WorkUnit {
        summary: Some("Use key … and … password is … here".into()),
        ..unit(0, "c e a>c -d")
    };
    assert_eq!(agent.conversation.finished.take(), Some(expected));

    agent.send("Stop", json!({}));
    assert_eq!(agent.conversation.finished, None);
}

fn write(agent: &mut TestAgent, subagent: &str, file: &str) {
    let mut payload = tool_call("Write", json!({"file_path": file, "content": ""}));
    payload["agent_id"] = subagent.into();
    agent.send("PostToolUse", payload);
}

#[test]
fn background_tasks_and_subagents_do_not_split_a_turn() {
    for kind in ["subagent", "shell"] {
        let mut agent = TestAgent::with_items([]);
        agent.prompt("Split the ledger");
        write(&mut agent, "", "a");
        let running = json!({"background_tasks": [{"type": kind, "status": "running"}]});
        agent.send("Stop", running);

        let task = json!({"agent_id": "helper", "prompt": "Do the rest"});
        agent.send("UserPromptSubmit", task);
        write(&mut agent, "helper", "b");
        agent.send("Stop", json!({"agent_id": "helper"}));
        agent.prompt("<task-notification>done</task-notification>");
        write(&mut agent, "", "c");
        assert_eq!(agent.conversation.finished, None, "{kind}");

        agent.send("Stop", json!({"background_tasks": []}));
        let expected = WorkUnit {
            summary: Some("Split the ledger".into()),
            ..unit(0, "a b c")
        };
        assert_eq!(agent.conversation.finished, Some(expected), "{kind}");
    }
}

#[test]
fn a_move_that_is_undone_leaves_the_pins_where_they_were() {
    for (last, expected) in [
        ("*** Add File: a", "b a"),
        ("*** Delete File: b", "-a"),
        ("*** Update File: c\n*** Move to: a", "b a a>b c>a"),
    ] {
        let mut agent = TestAgent::with_items([]);
        let input = json!({"command": format!("*** Update File: a\n*** Move to: b\n{last}")});
        agent.send("PostToolUse", tool_call("apply_patch", input));
        agent.send("Stop", json!({}));
        assert_eq!(agent.conversation.finished, Some(unit(0, expected)));
    }
}

#[test]
fn the_start_is_told_once_after_each_compaction() {
    let start = ("SessionStart", json!({"source": "compact"}));
    let compact = ("PostCompact", json!({}));
    for order in [[&start, &compact], [&compact, &start]] {
        let mut agent = TestAgent::with_items([item(Kind::Rule, "Small commits", "", "/")]);
        agent.send("SessionStart", json!({"source": "startup"}));
        for _ in 0..2 {
            let mut told = String::new();
            for (event, payload) in order {
                told += &agent.context_for(event, payload.clone());
            }
            told += &agent.read("pay/old.ts");
            assert_eq!(told.matches("Small commits").count(), 1, "{told}");
        }
    }
}

//! A whole hook process at the planned size, beside Node's start. Memory is read by GNU time.

use std::path::Path;

use pathlore_tests::{Agent, Outcome, json};

use crate::large::Corpus;
use crate::{median, time_of, timed};

/// With `other`, each event also goes to that `pathlore` binary.
pub(crate) fn run(data: &Path, other: Option<&Path>) {
    let corpus = Corpus::new(data);
    let project = corpus.project();
    let requests = corpus.requests;
    // Leaves the small segments that a working day would.
    for number in 0..30 {
        project.add(
            "tokio/tokio/src",
            &format!("Rule {number}"),
            "Say why in a comment.",
        );
    }
    project.json(
        r"add rule / --title 'No debugging' --body '' --enforcement strict --forbid '\bdbg!\('",
    );
    for number in 0..20 {
        let agent = Agent::new(&project, &format!("earlier {number}"));
        agent.say(&format!("Never touch table{number} in this repo."));
    }
    project.json("sync");
    let other = other.map(|program| project.with_program(program.into()));
    // Node will run with an empty environment: NODE_EXTRA_CA_CERTS alone would triple its start.
    let node = Outcome::of(project.command("node").args(["-p", "process.execPath"])).succeeded();
    let time_node = || {
        let mut command = project.command(node.trim());
        time_of(|| Outcome::of(command.env_clear().args(["-e", "0"])).succeeded())
    };
    for kind in ["prompt", "read", "edit", "lasting"] {
        let mut hooks = Vec::new();
        let mut nodes = Vec::new();
        let mut others = Vec::new();
        let mut peak = 0.0_f64;
        let mut answered = 0;
        for (number, request) in requests.iter().enumerate() {
            let file = project.root.join(request.paths[0].relative());
            let mut call = match kind {
                "prompt" => {
                    json!({"hook_event_name": "UserPromptSubmit", "prompt": request.intent})
                }
                "lasting" => {
                    let task = request.intent.as_deref().unwrap_or_default();
                    let prompt = format!("{task}. From now on, never rename queue{number}.");
                    json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt})
                }
                "read" => {
                    json!({
                        "hook_event_name": "PreToolUse",
                        "tool_name": "Read",
                        "tool_input": {"file_path": file},
                    })
                }
                _ => {
                    json!({
                        "hook_event_name": "PreToolUse",
                        "tool_name": "Write",
                        "tool_input": {"file_path": file, "content": "x\n".repeat(200)},
                    })
                }
            };
            // A new conversation each time, because a hook skips what it has already sent.
            call["session_id"] = format!("{kind} {number}").into();
            // Each build runs right after Node, so that neither finds the processor's caches warm.
            nodes.push(time_node());
            let (printed, time) = timed(|| project.feed("hook", call.to_string()).succeeded());
            hooks.push(time);
            answered += usize::from(printed.contains("additionalContext"));

            if let Some(other) = &other {
                time_node();
                call["session_id"] = format!("{kind} {number} other").into();
                others.push(time_of(|| other.feed("hook", call.to_string()).succeeded()));
            }

            call["session_id"] = format!("{kind} {number} again").into();
            let mut measured = project.command("time");
            measured
                .args(["-f", "%M"])
                .arg(project.pathlore("").get_program())
                .arg("hook");
            let kilobytes = Outcome::fed(&mut measured, call.to_string()).stderr;
            peak = peak.max(kilobytes.trim().parse::<f64>().unwrap() / 1024.0);
            // In real use, a turn's notes are sent when it ends, and do not pile up.
            let _ = std::fs::remove_dir_all(project.database().with_file_name("captured"));
        }
        hooks.sort();
        let slow = hooks[hooks.len() * 95 / 100];
        let hook = median(hooks);
        let node = median(nodes);
        println!(
            "{kind:8}median {hook:.1?} (95th percentile {slow:.1?}), node {node:.1?}: {:.2}x; \
             peak {peak:.0} MB; {answered} of {} gave context",
            hook.div_duration_f64(node),
            requests.len()
        );
        if !others.is_empty() {
            let other = median(others);
            println!(
                "        the other build {other:.1?}: {:.2}x",
                hook.div_duration_f64(other)
            );
        }
    }
}

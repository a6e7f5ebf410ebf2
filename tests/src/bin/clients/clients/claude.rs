//! Claude Code.

use std::process::Command;

use pathlore_tests::json;

use super::Client;
use crate::scene::Scene;
use crate::steps::{Action, OLD_LINE, SUBAGENT_PROMPT};
use crate::wire::{Move, anthropic};

pub(crate) const CLIENT: Client = Client {
    name: "claude",
    title: "Claude Code",
    setup: "claude",
    launches: &[],
    package: "@anthropic-ai/claude-code-linux-ARCH",
    wire: &anthropic::WIRE,
    command: |scene, model_url, prompt| command(scene, model_url, prompt, "mcp__pathlore"),
    moves,
    after_setup: None,
    subfolder_limit: None,
    repeated_rule_files: &[],
    reports_failures: true,
    can_resume: true,
};

/// The agent stops while its subagent works, and goes on when the client notifies it.
pub(super) const IN_BACKGROUND: Client = Client {
    name: "claude-background",
    title: "Claude Code, with `--allow-reads` and the subagent in the background",
    setup: "claude --allow-reads",
    launches: &["root"],
    command: |scene, model_url, prompt| {
        let writes = "mcp__pathlore__write_item,mcp__pathlore__update_item";
        command(scene, model_url, prompt, writes)
    },
    moves: |scene, action| match action {
        Action::Delegate => vec![delegate(true), Move::Say("I am waiting for it.")],
        other => moves(scene, other),
    },
    ..CLIENT
};

fn command(scene: &Scene, model_url: &str, prompt: &str, allowed: &str) -> Command {
    let mut command = scene.command(scene.installed(CLIENT.package, "claude"));
    command
        .env("ANTHROPIC_BASE_URL", model_url)
        .env("ANTHROPIC_API_KEY", "none")
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .env("DISABLE_AUTOUPDATER", "1")
        .args(["--allowedTools", &format!("Bash,{allowed}")])
        .args(["--permission-mode", "acceptEdits", "-p", prompt]);
    command
}

fn moves(scene: &Scene, action: Action) -> Vec<Move> {
    vec![match action {
        Action::Read(file) => Move::call("Read", json!({ "file_path": scene.absolute(file) })),
        Action::Edit(file, line) => Move::call(
            "Edit",
            json!({
                "file_path": scene.absolute(file),
                "old_string": OLD_LINE,
                "new_string": line,
            }),
        ),
        Action::Create(file, line) => Move::call(
            "Write",
            json!({ "file_path": scene.absolute(file), "content": line }),
        ),
        Action::Shell(command, file) => {
            Move::call("Bash", json!({ "command": scene.shell(command, file) }))
        }
        Action::Mcp(tool, input) => Move::call(&format!("mcp__pathlore__{tool}"), input),
        Action::Delegate => delegate(false),
        Action::Report | Action::Finish => Move::Say("Done."),
    }]
}

fn delegate(in_background: bool) -> Move {
    let input = json!({
        "subagent_type": "general-purpose",
        "description": "An errand",
        "prompt": SUBAGENT_PROMPT,
        "run_in_background": in_background,
    });
    Move::call("Agent", input)
}

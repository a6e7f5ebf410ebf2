//! Copilot CLI. It edits by replacing text, or with OpenAI's models by patches.

use std::process::Command;

use pathlore_tests::json;

use super::{Client, creating_patch, editing_patch};
use crate::scene::Scene;
use crate::steps::{Action, OLD_LINE, SUBAGENT_PROMPT};
use crate::wire::{Move, chat, responses};

pub(super) const CLIENT: Client = Client {
    name: "copilot",
    title: "Copilot CLI",
    setup: "copilot",
    launches: &[],
    package: "@github/copilot-linux-ARCH",
    wire: &chat::WIRE,
    command,
    moves,
    after_setup: None,
    subfolder_limit: None,
    // It loads these itself, and its instruction files have them for the sake of VS Code.
    repeated_rule_files: &[
        "GEMINI.md",
        "api/payments/AGENTS.md",
        "api/payments/CLAUDE.md",
        "api/payments/GEMINI.md",
    ],
    reports_failures: true,
    can_resume: true,
};

pub(super) const WITH_PATCHES: Client = Client {
    name: "copilot-patches",
    title: "Copilot CLI, with a model that edits by patches",
    launches: &["root"],
    wire: &responses::WIRE,
    command: |scene, model_url, prompt| {
        let mut command = command(scene, model_url, prompt);
        command
            .env("COPILOT_MODEL", "gpt-5.4")
            .env("COPILOT_PROVIDER_WIRE_API", "responses");
        command
    },
    moves: |scene, action| {
        let patch = match action {
            Action::Edit(file, line) => editing_patch(&scene.relative(file), line),
            Action::Create(file, line) => creating_patch(&scene.relative(file), line),
            other => return moves(scene, other),
        };
        vec![Move::call("apply_patch", patch.into())]
    },
    ..CLIENT
};

/// Copilot runs the hooks and the MCP server that were set up for Claude Code.
pub(super) const WITH_CLAUDES_SETTINGS: Client = Client {
    name: "copilot-as-claude",
    title: "Copilot CLI, after only `setup claude`",
    setup: "claude",
    launches: &["root", "missing"],
    ..CLIENT
};

fn command(scene: &Scene, model_url: &str, prompt: &str) -> Command {
    let mut command = scene.command(scene.installed(CLIENT.package, "copilot"));
    command
        .env("COPILOT_OFFLINE", "true")
        .env("COPILOT_AUTO_UPDATE", "false")
        // Unlike `--allow-all-tools`, this also trusts the checkout's hooks and MCP servers.
        .env("COPILOT_ALLOW_ALL", "true")
        .env("COPILOT_MODEL", "claude-sonnet-4.5")
        .env("COPILOT_PROVIDER_BASE_URL", format!("{model_url}/v1"))
        .env("COPILOT_PROVIDER_API_KEY", "none")
        // Otherwise it unpacks itself into each fresh home.
        .env("COPILOT_PKG_CACHE_HOME", scene.code_cache())
        .args(["-p", prompt]);
    command
}

fn moves(scene: &Scene, action: Action) -> Vec<Move> {
    vec![match action {
        Action::Read(file) => Move::call("view", json!({ "path": scene.absolute(file) })),
        Action::Edit(file, line) => Move::call(
            "edit",
            json!({ "path": scene.absolute(file), "old_str": OLD_LINE, "new_str": line }),
        ),
        Action::Create(file, line) => Move::call(
            "create",
            json!({ "path": scene.absolute(file), "file_text": line }),
        ),
        Action::Shell(command, file) => Move::call(
            "bash",
            json!({ "command": scene.shell(command, file), "description": "A command" }),
        ),
        Action::Mcp(tool, input) => Move::call(&format!("pathlore-{tool}"), input),
        Action::Delegate => Move::call(
            "task",
            json!({
                "agent_type": "general-purpose",
                "name": "errand",
                "description": "An errand",
                "prompt": SUBAGENT_PROMPT,
                "mode": "sync",
            }),
        ),
        Action::Report | Action::Finish => Move::Say("Done."),
    }]
}

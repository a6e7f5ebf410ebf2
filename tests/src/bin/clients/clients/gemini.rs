//! Gemini CLI.

use std::process::Command;

use pathlore_tests::json;

use super::Client;
use crate::scene::Scene;
use crate::steps::{Action, OLD_LINE, SUBAGENT_PROMPT};
use crate::wire::{Move, gemini};

pub(super) const CLIENT: Client = Client {
    name: "gemini",
    title: "Gemini CLI",
    setup: "gemini",
    launches: &[],
    package: "@google/gemini-cli",
    wire: &gemini::WIRE,
    command: |scene, model_url, prompt| command(scene, model_url, prompt, "yolo", &[]),
    moves,
    after_setup: None,
    subfolder_limit: Some("it reads a checkout's settings only in the folder that it starts in"),
    repeated_rule_files: &[],
    reports_failures: true,
    can_resume: true,
};

/// Gemini refuses every tool that is not listed, so `setup` has to add those that read.
pub(super) const ALLOWING_READS: Client = Client {
    name: "gemini-reads",
    title: "Gemini CLI, with `--allow-reads` in place of `--yolo`",
    setup: "gemini --allow-reads",
    launches: &["user"],
    command: |scene, model_url, prompt| {
        let allowed = [
            "run_shell_command",
            "invoke_agent",
            "mcp_pathlore_write_item",
            "mcp_pathlore_update_item",
        ];
        command(scene, model_url, prompt, "auto_edit", &allowed)
    },
    ..CLIENT
};

fn command(
    scene: &Scene,
    model_url: &str,
    prompt: &str,
    approval: &str,
    allowed: &[&str],
) -> Command {
    let settings = json!({
        "tools": { "allowed": allowed },
        "security": { "auth": { "selectedType": "gemini-api-key" } },
        "telemetry": { "enabled": false },
        "privacy": { "usageStatisticsEnabled": false },
        "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
    });
    scene.write_settings(".gemini/settings.json", settings);

    let mut command = scene.command(scene.installed(CLIENT.package, "bundle/gemini.js"));
    command
        .env("GEMINI_API_KEY", "none")
        .env("GOOGLE_GEMINI_BASE_URL", model_url)
        .env("GEMINI_CLI_TRUST_WORKSPACE", "true")
        // Otherwise it starts itself again with more memory, and compiles its code each time.
        .env("GEMINI_CLI_NO_RELAUNCH", "true")
        .env("NODE_COMPILE_CACHE", scene.code_cache().join("node"))
        .args([
            "--model",
            "gemini-2.5-pro",
            "--approval-mode",
            approval,
            "-p",
            prompt,
        ]);
    command
}

fn moves(scene: &Scene, action: Action) -> Vec<Move> {
    vec![match action {
        Action::Read(file) => Move::call("read_file", json!({ "file_path": scene.relative(file) })),
        Action::Edit(file, line) => Move::call(
            "replace",
            json!({
                "file_path": scene.relative(file),
                "instruction": "Change the amount",
                "old_string": OLD_LINE,
                "new_string": line,
            }),
        ),
        Action::Create(file, line) => Move::call(
            "write_file",
            json!({ "file_path": scene.relative(file), "content": line }),
        ),
        Action::Shell(command, file) => Move::call(
            "run_shell_command",
            json!({ "command": scene.shell(command, file) }),
        ),
        Action::Mcp(tool, input) => Move::call(&format!("mcp_pathlore_{tool}"), input),
        Action::Delegate => Move::call(
            "invoke_agent",
            json!({ "agent_name": "generalist", "prompt": SUBAGENT_PROMPT }),
        ),
        Action::Report => Move::call(
            "complete_task",
            json!({ "result": { "response": "Done." } }),
        ),
        Action::Finish => Move::Say("Done."),
    }]
}

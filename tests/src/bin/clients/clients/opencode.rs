//! OpenCode.

use std::process::Command;

use pathlore_tests::json;

use super::Client;
use crate::scene::Scene;
use crate::steps::{Action, OLD_LINE, SUBAGENT_PROMPT};
use crate::wire::{Move, chat};

pub(super) const CLIENT: Client = Client {
    name: "opencode",
    title: "OpenCode",
    setup: "opencode",
    launches: &[],
    package: "opencode-linux-ARCH",
    wire: &chat::WIRE,
    command,
    moves,
    after_setup: None,
    subfolder_limit: None,
    repeated_rule_files: &[],
    reports_failures: true,
    can_resume: false,
};

fn command(scene: &Scene, model_url: &str, prompt: &str) -> Command {
    let provider = json!({
        "npm": "@ai-sdk/openai-compatible",
        "options": { "baseURL": format!("{model_url}/v1"), "apiKey": "none" },
        "models": { "model": {} },
    });
    let settings = json!({
        "model": "scripted/model",
        "share": "disabled",
        "provider": { "scripted": provider },
    });
    scene.write_settings(".config/opencode/opencode.json", settings);

    let mut command = scene.command(scene.installed(CLIENT.package, "bin/opencode"));
    command
        .env("OPENCODE_DISABLE_AUTOUPDATE", "1")
        .env("OPENCODE_DISABLE_MODELS_FETCH", "1")
        .env("OPENCODE_DISABLE_LSP_DOWNLOAD", "1")
        .env("OPENCODE_DISABLE_DEFAULT_PLUGINS", "1")
        // Before it loads a plugin, it tries to install the package of types for plugins.
        .env("npm_config_offline", "true")
        .arg("run")
        // It would put quotes around one argument with spaces in it.
        .args(prompt.split(' '));
    command
}

fn moves(scene: &Scene, action: Action) -> Vec<Move> {
    vec![match action {
        Action::Read(file) => Move::call("read", json!({ "filePath": scene.absolute(file) })),
        Action::Edit(file, line) => Move::call(
            "edit",
            json!({ "filePath": scene.absolute(file), "oldString": OLD_LINE, "newString": line }),
        ),
        Action::Create(file, line) => Move::call(
            "write",
            json!({ "filePath": scene.absolute(file), "content": line }),
        ),
        Action::Shell(command, file) => Move::call(
            "bash",
            json!({ "command": scene.shell(command, file), "description": "A command" }),
        ),
        Action::Mcp(tool, input) => Move::call(&format!("pathlore_{tool}"), input),
        Action::Delegate => Move::call(
            "task",
            json!({
                "subagent_type": "general",
                "description": "An errand",
                "prompt": SUBAGENT_PROMPT,
            }),
        ),
        Action::Report | Action::Finish => Move::Say("Done."),
    }]
}

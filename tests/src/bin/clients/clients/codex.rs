//! Codex. Its default model calls tools from JavaScript, and older ones call them directly.

use std::fs;
use std::process::Command;

use pathlore_core::agents::hook_trust_records;
use pathlore_tests::json;

use super::{Client, creating_patch, editing_patch};
use crate::scene::Scene;
use crate::steps::{Action, SUBAGENT_PROMPT};
use crate::wire::{Move, responses};

pub(crate) const CLIENT: Client = Client {
    name: "codex",
    title: "Codex",
    setup: "codex",
    launches: &[],
    package: "@openai/codex",
    wire: &responses::WIRE,
    command,
    moves: |scene, action| {
        plain_moves(scene, action)
            .into_iter()
            .map(in_script)
            .collect()
    },
    after_setup: Some(trust_hooks),
    subfolder_limit: None,
    repeated_rule_files: &[],
    reports_failures: false,
    can_resume: true,
};

pub(super) const WITH_PLAIN_TOOLS: Client = Client {
    name: "codex-plain",
    title: "Codex, with a model that calls tools directly",
    launches: &["root"],
    command: |scene, model_url, prompt| {
        let mut command = command(scene, model_url, prompt);
        command.args(["--model", "gpt-5.5", "--enable", "multi_agent_v2"]);
        command
    },
    moves: plain_moves,
    ..CLIENT
};

const SETTINGS: &str = ".codex/config.toml";
const SUBAGENT_TOOLS: &str = "collaboration";

fn command(scene: &Scene, model_url: &str, prompt: &str) -> Command {
    let root = scene.project.root.display();
    let settings = format!(
        r#"model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = {{ plugins = false, apps = false, daemon_auto_start = false }}

[projects."{root}"]
trust_level = "trusted"

[model_providers.scripted]
name = "scripted"
base_url = "{model_url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
"#
    );
    scene.write_settings(SETTINGS, settings);

    let mut command = scene.command(scene.installed(CLIENT.package, "bin/codex.js"));
    command
        .env("SCRIPTED_KEY", "none")
        .args(["exec", "--sandbox", "workspace-write", prompt]);
    command
}

/// Records what Codex does when the user trusts the hooks. Codex skips them if this is wrong, which
/// tests how `doctor` reads these records too.
fn trust_hooks(scene: &Scene) {
    let mut settings = scene.project.read(scene.home.join(SETTINGS));
    for folder in [&scene.project.root, &scene.home] {
        let file = folder.join(".codex/hooks.json");
        let Ok(hooks) = fs::read(&file) else {
            continue;
        };
        let hooks = serde_json::from_slice(&hooks).unwrap();
        for (position, hash) in hook_trust_records(&hooks, |_| true) {
            let key = format!("{}:{position}", file.display());
            settings += &format!("\n[hooks.state.\"{key}\"]\ntrusted_hash = \"{hash}\"\n");
        }
    }
    scene.write_settings(SETTINGS, settings);
}

fn plain_moves(scene: &Scene, action: Action) -> Vec<Move> {
    let shell = |command, file| {
        // Without a time to yield at, a command that is slow to start is left running.
        let input = json!({ "cmd": scene.shell(command, file), "yield_time_ms": 30_000 });
        Move::call("exec_command", input)
    };
    let patch = |patch: String| Move::call("apply_patch", patch.into());
    vec![match action {
        Action::Read(file) => shell("sed -n 1,80p FILE", file),
        Action::Edit(file, line) => patch(editing_patch(&scene.relative(file), line)),
        Action::Create(file, line) => patch(creating_patch(&scene.relative(file), line)),
        Action::Shell(command, file) => shell(command, file),
        Action::Mcp(tool, input) => Move::call_in("mcp__pathlore", tool, input),
        Action::Delegate => {
            let task = json!({ "task_name": "errand", "message": SUBAGENT_PROMPT });
            return vec![
                Move::call_in(SUBAGENT_TOOLS, "spawn_agent", task),
                Move::call_in(
                    SUBAGENT_TOOLS,
                    "wait_agent",
                    json!({ "timeout_ms": 300_000 }),
                ),
            ];
        }
        Action::Report | Action::Finish => Move::Say("Done."),
    }]
}

/// The same call, made from JavaScript.
fn in_script(plain: Move) -> Move {
    let call = match &plain {
        Move::Say(_)
        | Move::Call {
            namespace: Some(SUBAGENT_TOOLS),
            ..
        } => return plain,
        Move::Call {
            namespace: Some(namespace),
            name,
            input,
        } => {
            format!("{namespace}__{name}({input})")
        }
        Move::Call { name, input, .. } => format!("{name}({input})"),
    };
    let script = format!("// @exec: {{\"yield_time_ms\": 120000}}\ntext(await tools.{call})");
    Move::call("exec", script.into())
}

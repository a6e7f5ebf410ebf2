//! How each client is started, and what it calls its tools.

pub(crate) mod claude;
pub(crate) mod codex;
mod copilot;
mod gemini;
mod opencode;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pathlore_tests::{Value, text};

use crate::scene::Scene;
use crate::steps::{Action, OLD_LINE};
use crate::wire::{Move, Wire};

pub(crate) struct Client {
    pub name: &'static str,
    pub title: &'static str,
    /// Its arguments to `pathlore setup`.
    pub setup: &'static str,
    /// The launches that it is played from unless others are named. If there are none, all are.
    pub launches: &'static [&'static str],
    /// Its npm package, in which `ARCH` stands for the processor.
    pub package: &'static str,
    pub wire: &'static Wire,
    /// Writes the user's own settings, and returns the command that plays one turn.
    pub command: fn(scene: &Scene, model_url: &str, prompt: &str) -> Command,
    pub moves: fn(&Scene, Action) -> Vec<Move>,
    /// What the user has to do in the client after `pathlore setup`.
    pub after_setup: Option<fn(&Scene)>,
    /// Why it needs `setup --user` as well, to be started in a subfolder.
    pub subfolder_limit: Option<&'static str>,
    /// The rule files whose text it is known to get twice.
    pub repeated_rule_files: &'static [&'static str],
    /// Whether its hooks learn that a command has failed, without which there are no lessons.
    pub reports_failures: bool,
    /// Whether a hook can keep its agent at work when it stops.
    pub can_resume: bool,
}

pub(crate) static ALL: &[&Client] = &[
    &claude::CLIENT,
    &claude::IN_BACKGROUND,
    &codex::CLIENT,
    &codex::WITH_PLAIN_TOOLS,
    &copilot::CLIENT,
    &copilot::WITH_PATCHES,
    &copilot::WITH_CLAUDES_SETTINGS,
    &gemini::CLIENT,
    &gemini::ALLOWING_READS,
    &opencode::CLIENT,
];

impl Client {
    pub(crate) fn version(&self, installed: &Path) -> Result<String, String> {
        let file = package_folder(installed, self.package).join("package.json");
        let manifest = fs::read(&file).map_err(|error| {
            format!(
                "{} is not installed ({}: {error})",
                self.title,
                file.display()
            )
        })?;
        let manifest: Value = serde_json::from_slice(&manifest).unwrap();
        Ok(text(&manifest["version"]))
    }
}

pub(crate) fn package_folder(installed: &Path, package: &str) -> PathBuf {
    let processor = match env::consts::ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    installed
        .join("node_modules")
        .join(package.replace("ARCH", processor))
}

/// [`Action::Edit`], in the patch format of OpenAI's models.
fn editing_patch(file: &str, line: &str) -> String {
    format!("*** Begin Patch\n*** Update File: {file}\n@@\n-{OLD_LINE}\n+{line}\n*** End Patch\n")
}

/// [`Action::Create`], in the same format.
fn creating_patch(file: &str, line: &str) -> String {
    format!("*** Begin Patch\n*** Add File: {file}\n+{line}\n*** End Patch\n")
}

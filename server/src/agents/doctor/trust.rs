//! Reads from Codex's own settings whether the user has trusted Pathlore's hooks.

use std::path::{Path, PathBuf};

use pathlore_core::agents::{Client, SettingsFile, SettingsLevel, hook_trust_records};
use serde_json::Value;

use crate::agents::client_config::{ClientConfig, HookCommand, home_file};

const HOME_FOLDER: &str = ".codex";
const USER_SETTINGS: SettingsFile = SettingsFile::InHome(".codex/config.toml");

/// Whether Codex would skip some of the hooks at each of `levels`. Where Codex has never run, there
/// is nobody to warn.
pub(super) fn is_missing(levels: &[ClientConfig], client: Client) -> bool {
    let has_run = home_file(client, HOME_FOLDER).is_ok_and(|folder| folder.exists());
    has_run && !levels.iter().any(|config| is_trusted(config, client))
}

fn is_trusted(config: &ClientConfig, client: Client) -> bool {
    let text = config.read(client, USER_SETTINGS).unwrap_or_default();
    let settings: Value = toml::from_str(&text).unwrap_or_default();

    // A worktree has the trust of its main checkout.
    let main = config.checkout.main();
    let roots = [config.checkout.root(), main.root()];
    let is_trusted_project =
        |root: &&Path| settings["projects"][&*root.to_string_lossy()]["trust_level"] == "trusted";
    if config.level == SettingsLevel::Checkout && !roots.iter().any(is_trusted_project) {
        return false;
    }

    for &file in client.profile().hook_settings.files.at(config.level) {
        let places: Vec<PathBuf> = match file {
            SettingsFile::InHome(path) => {
                let places = [home_file(client, path), config.locate(client, file)];
                places.into_iter().flatten().collect()
            }
            SettingsFile::InCheckout(path) | SettingsFile::Personal(path) => {
                Vec::from(roots.map(|root| root.join(path).components().collect()))
            }
        };
        let text = config.read(client, file).unwrap_or_default();
        let hooks = serde_json::from_str(&text).unwrap_or_default();
        let is_own = |command: &str| HookCommand::parse(command).is_some();
        for (position, hash) in hook_trust_records(&hooks, is_own) {
            let is_recorded = places.iter().any(|place| {
                let state = &settings["hooks"]["state"][format!("{}:{position}", place.display())];
                state["trusted_hash"] == hash && state["enabled"] != false
            });
            if !is_recorded {
                return false;
            }
        }
    }
    true
}

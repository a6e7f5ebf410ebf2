//! `settings`: shows a workspace's settings, or changes one.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pathlore_core::api::{ChangeSettings, ReadSettings};
use pathlore_core::settings::Settings;
use pathlore_core::t;
use serde_json::json;

use super::{Env, Exit};

/// The settings whose value is a list of paths.
const LISTS: [&str; 2] = ["routine", "ignored"];

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(value_parser = Settings::default().values().map(|(name, _)| name))]
    name: Option<String>,
    value: Vec<String>,
}

impl Arguments {
    pub(super) fn is_change(&self) -> bool {
        !self.value.is_empty()
    }
}

pub(super) async fn show(env: &Env, args: Arguments) -> Result<()> {
    let settings = env.client.call(&ReadSettings {}).await?;
    print(env, &settings, args.name.as_deref())
}

pub(super) async fn change(env: &Env, mut args: Arguments) -> Result<()> {
    let name = args.name.unwrap_or_default();
    let typed = args.value.join(" ");
    let value = if LISTS.contains(&name.as_str()) {
        // An empty word is the way to ask for an empty list.
        args.value.retain(|path| !path.is_empty());
        let paths: Vec<_> = args.value.iter().map(PathBuf::from).collect();
        json!(env.resolve_paths(&paths)?)
    } else {
        json!(typed)
    };

    let body = serde_json::from_value(json!({ &name: value }))
        .map_err(|_| Exit::Misuse(t!("settings-bad-value", name = name, value = typed)))?;
    let settings = env.client.call(&ChangeSettings { body }).await?;
    print(env, &settings, Some(&name))
}

/// Prints every setting, or `only` one. JSON always has them all.
fn print(env: &Env, settings: &Settings, only: Option<&str>) -> Result<()> {
    let mut rows = Vec::new();
    for (name, value) in settings.values() {
        if only.is_none_or(|only| only == name) {
            let mut meaning = format!("{}.{name}", "setting-meaning");
            if !LISTS.contains(&name) {
                meaning = format!("{meaning}-{value}");
            }
            rows.push([name.to_owned(), value, t!(&meaning)]);
        }
    }
    env.out.answer(settings, |text| text.table(rows))
}

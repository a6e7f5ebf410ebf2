//! `settings`: shows a workspace's settings, or changes one.

use anyhow::Result;
use clap::Args;
use pathlore_core::api::{ChangeSettings, ReadSettings};
use pathlore_core::settings::Settings;
use pathlore_core::t;
use serde_json::json;

use super::{Env, Exit};

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(value_parser = Settings::default().values().map(|(name, _)| name))]
    name: Option<String>,
    value: Option<String>,
}

impl Arguments {
    pub(super) fn is_change(&self) -> bool {
        self.value.is_some()
    }
}

pub(super) async fn show(env: &Env, args: Arguments) -> Result<()> {
    let settings = env.client.call(&ReadSettings {}).await?;
    print(env, settings, args.name.as_deref())
}

pub(super) async fn change(env: &Env, args: Arguments) -> Result<()> {
    let name = args.name.unwrap_or_default();
    let value = args.value.unwrap_or_default();
    let body = serde_json::from_value(json!({ &name: &value }))
        .map_err(|_| Exit::Misuse(t!("settings-bad-value", name = name, value = value)))?;
    let settings = env.client.call(&ChangeSettings { body }).await?;
    print(env, settings, Some(&name))
}

/// Prints every setting, or `only` one. JSON always has them all.
fn print(env: &Env, settings: Settings, only: Option<&str>) -> Result<()> {
    let mut rows = Vec::new();
    for (name, value) in settings.values() {
        if only.is_none_or(|only| only == name) {
            let meaning = t!(&format!("{}.{name}-{value}", "setting-meaning"));
            rows.push([name.to_owned(), value.to_owned(), meaning]);
        }
    }
    env.out.answer(&settings, |text| text.table(rows))
}

//! Changing a workspace's settings.

use pathlore_core::api::Topic;
use pathlore_core::item::Origin;
use pathlore_core::settings::{Settings, SettingsChange};

use super::{Failure, Result, WorkspaceWriter};

impl WorkspaceWriter {
    pub(crate) async fn change_settings(&mut self, change: SettingsChange) -> Result<Settings> {
        if self.stamp.origin == Origin::Agent {
            return Err(Failure::SettingsByAgent);
        }
        let before = self.store.settings().await?;
        let settings = before
            .changed_by(change)
            .map_err(|limit| Failure::Invalid(limit.to_string()))?;
        if settings.marks() != before.marks() {
            self.store.log(Topic::Retraction, None).await?;
        }
        if settings != before {
            self.store.log(Topic::Settings, None).await?;
            self.store.put_settings(&settings).await?;
        }
        Ok(settings)
    }
}

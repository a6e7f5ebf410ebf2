//! Copies a checkout's local workspace into a team's, and links the checkout to the team's.

use anyhow::Result;
use indicatif::ProgressBar;
use pathlore_core::api::{ListInbox, Paging, PushItems, ReadSettings};
use pathlore_core::capture::Capture;
use pathlore_core::settings::{Settings, Switch};
use pathlore_core::t;
use pathlore_core::team::{Push, PushReport, match_imported_items};

use super::Syncer;
use crate::checkout::{FollowState, Home, TeamLink};
use crate::client::{Access, WorkspaceClient};

/// What [`Syncer::push`] did.
#[derive(Default)]
pub(crate) struct Pushed {
    pub items: PushReport,
    /// How many units of logged work were new to the team.
    pub units: usize,
    /// Whether the checkout's settings file was changed, and so should be committed.
    pub changed_settings: bool,
}

impl Syncer {
    /// Pushes to this syncer's workspace, which is the one that `link` names. Sync the history
    /// first, so that the pushed items' pins can follow the renames in it.
    pub(crate) async fn push(&self, link: &TeamLink, progress: ProgressBar) -> Result<Pushed> {
        let mut pushed = Pushed::default();
        if let Some(local_home) = Home::local(&self.checkout)? {
            let local = WorkspaceClient::open_local(&self.checkout, Access::Read).await?;
            pushed.items = self.push_items(&local, progress).await?;
            pushed.units = self.push_logged_work(&local).await?;
            self.compare_settings(&local).await?;
            self.mention_feedback(&local).await?;
            local.close().await;

            pushed.units += self.deliver_work_from(&local_home).await?;
            self.inherit_rule_file_records(&local_home)?;
            local_home.note_pushed()?;
        }

        // Linking comes last, so that commands use the local workspace until all has been copied.
        pushed.changed_settings = self.checkout.link_to(link)?;
        self.client.refresh_snapshot().await?;
        Ok(pushed)
    }

    async fn push_items(
        &self,
        local: &WorkspaceClient,
        progress: ProgressBar,
    ) -> Result<PushReport> {
        let local_items = local.all_items().await?;
        let team_items = self.client.all_items().await?;
        let team_ids = match_imported_items(&local_items, &team_items);

        let mut records = local.read_records().await?;
        let mut histories = Vec::new();
        for item in &local_items {
            let mut history = records.history_of(&item.id).await?;
            if let Some(team_id) = team_ids.get(&item.id) {
                history.rename(team_id);
            }
            histories.extend(history.split_to_fit());
        }

        progress.set_length(histories.len() as u64);
        let mut report = PushReport::default();
        for items in self.client.item_batches(histories) {
            let count = items.len();
            let body = Push {
                items,
                ..Push::default()
            };
            report.add(self.client.call(&PushItems { body }).await?);
            progress.inc(count as u64);
        }

        let body = Push {
            verdicts: records.verdicts().await?,
            ..Push::default()
        };
        report.add(self.client.call(&PushItems { body }).await?);

        self.push_captures(records.captures().await?).await?;
        Ok(report)
    }

    async fn push_captures(&self, captures: Vec<Capture>) -> Result<()> {
        let waiting = captures.iter().filter(|one| one.settled.is_none()).count();
        for captures in self.client.item_batches(captures) {
            let body = Push {
                captures,
                ..Push::default()
            };
            self.client.call(&PushItems { body }).await?;
        }
        if waiting > 0 {
            // A server of an earlier release has no settings, and passes over the captures.
            let settings = self.client.call(&ReadSettings {}).await;
            if !settings.is_ok_and(|team| team.capture == Switch::On) {
                (self.notify)(&t!("push-captures-left", count = waiting));
            }
        }
        Ok(())
    }

    async fn mention_feedback(&self, local: &WorkspaceClient) -> Result<()> {
        let page = Paging::default();
        let mut entries = local.all_pages(ListInbox { page }).await?;
        entries.retain(|entry| entry.feedback.is_some());
        if !entries.is_empty() {
            (self.notify)(&t!("push-feedback-left", count = entries.len()));
        }
        Ok(())
    }

    /// Says so if the team's settings allow what the local ones did not. They are the team's to
    /// change, and a push leaves them alone.
    async fn compare_settings(&self, local: &WorkspaceClient) -> Result<()> {
        let own = local.call(&ReadSettings {}).await?;
        if own == Settings::default() {
            return Ok(());
        }
        // A server of an earlier release has no settings.
        let team = self.client.call(&ReadSettings {}).await.unwrap_or_default();
        for setting in own.values() {
            let is_chosen = !Settings::default().values().contains(&setting);
            if is_chosen && !team.values().contains(&setting) {
                let (name, value) = setting;
                (self.notify)(&t!("push-setting-differs", name = name, value = value));
            }
        }
        Ok(())
    }

    /// Returns how many units were new to the team.
    async fn push_logged_work(&self, local: &WorkspaceClient) -> Result<usize> {
        let work = local.read_records().await?.logged_work().await?;
        let mut recorded = 0;
        // A request has one source, and the units have to stay in order.
        for run in work.chunk_by(|(source, _), (next_source, _)| source == next_source) {
            let (source, _) = run[0];
            let units = run.iter().map(|(_, unit)| unit.clone()).collect();
            recorded += self.log_work(source, units).await?.recorded;
        }
        Ok(recorded)
    }

    /// Carries over which rule files were imported and, at the first push, whether they are
    /// followed.
    fn inherit_rule_file_records(&self, local_home: &Home) -> Result<()> {
        let team_home = self.home()?;
        if let Some(digests) = local_home.imported() {
            team_home.note_imported(digests)?;
        }
        if !local_home.was_pushed() {
            team_home.note_following(&FollowState {
                commit: None,
                fingerprint: None,
                ..local_home.following()
            })?;
        }
        Ok(())
    }
}

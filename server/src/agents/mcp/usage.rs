//! Records what the tools have told an agent, and what it has written.

use pathlore_core::agents::Conversation;
use pathlore_core::api::{RecordUsage, UsageBatch};
use pathlore_core::spelled::Spelled;
use pathlore_core::usage::{Fate, UsageEvent, Use};
use serde_json::Value;

use super::calls::ToolCaller;
use crate::checkout::new_event_id;
use crate::platform::system;

impl ToolCaller<'_> {
    /// The conversation that this call is a part of, if the agent's hooks run on this machine.
    pub(super) fn conversation(&self) -> Option<Conversation> {
        let home = self.syncer?.client.home().ok()?;
        home.spool().conversation_at_work(self.agent?)
    }

    /// Records the fate of the item whose `id` this is.
    pub(super) async fn record_fate(&self, id: &Value, fate: Fate) {
        if let Ok(id) = serde_json::from_value(id.clone()) {
            let event = UsageEvent {
                uses: vec![Use::new(id, fate)],
                ..UsageEvent::default()
            };
            self.record(event).await;
        }
    }

    /// Fills in the rest of `event`. The call has succeeded, and a failure here does not change that.
    pub(super) async fn record(&self, mut event: UsageEvent) {
        let task = self.conversation().and_then(|one| one.task_id());
        event.task = task.unwrap_or_else(|| format!("{}-1", system::random_id()));
        event.at = system::now();
        event.client = match self.agent {
            Some(agent) => agent.as_str().to_owned(),
            None => self.name.clone(),
        };

        let Some(home) = self.syncer.and_then(|syncer| syncer.client.home().ok()) else {
            event.id = new_event_id();
            let body = UsageBatch {
                events: vec![event],
            };
            let _ = self.client.call(&RecordUsage { body }).await;
            return;
        };
        // Without a snapshot to say so, the workspace drops what its settings forbid.
        let snapshot = home.snapshot_files().read().and_then(Result::ok);
        if snapshot.is_none_or(|snapshot| snapshot.own_notes.records_usage) {
            let _ = home.spool().usage.add(event);
        }
    }
}

//! Recording what agents were told, and reading that back.
//!
//! None of this is in the workspace's log. So it wakes no open page, and outdates no snapshot or
//! analysis. The figures that are held in memory follow a counter of their own.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathlore_core::api::{UsageBatch, UsagePage, UsageRow};
use pathlore_core::browse::{Activity, ActivityFilter, Happening, Records};
use pathlore_core::item::ItemId;
use pathlore_core::settings::Switch;
use pathlore_core::t;
use pathlore_core::usage::{
    self, ItemUsage, SUMMARY_DAYS, Task, UsageEvent, UsageIndex, UsageSummary, Use, day_of,
};
use pathlore_core::work::Source;

use super::{Failure, Page, Result, WorkspaceReader, WorkspaceWriter};
use crate::platform::system;

/// How far back the list of activity goes: in units of work, in changed items, and in the
/// revisions of each of those.
const LATEST_UNITS: usize = 3000;
const LATEST_ITEMS: usize = 1000;
const LATEST_REVISIONS: u32 = 20;

/// The figures in memory, and what they reflect.
#[derive(Clone, Default)]
pub(super) struct LoadedUsage {
    pub index: Arc<UsageIndex>,
    pub batch: i64,
    epoch: String,
    day: i64,
}

impl WorkspaceWriter {
    /// Returns how many events were new.
    pub(crate) async fn record_usage(&mut self, batch: UsageBatch) -> Result<usize> {
        batch.check()?;
        let now = self.stamp.at;
        let start = usage::detail_start(now);
        self.expire_usage().await?;
        if self.store.settings().await?.usage == Switch::Off {
            return Ok(0);
        }

        let mut events = Vec::new();
        for event in batch.events {
            let event = event.received(now)?;
            // An older one may have been counted already, and its id forgotten.
            if event.at >= start && self.store.add_usage_event(&event, &self.stamp).await? {
                events.push(event);
            }
        }
        self.add_to_days(&events).await?;
        self.add_to_items(&events).await?;
        Ok(events.len())
    }

    pub(super) async fn expire_usage(&mut self) -> Result<()> {
        let start = usage::detail_start(self.stamp.at);
        Ok(self.store.remove_usage_events_before(start).await?)
    }

    async fn add_to_days(&mut self, events: &[UsageEvent]) -> Result<()> {
        let Some(first) = events.iter().map(|event| day_of(event.at)).min() else {
            return Ok(());
        };
        let mut days = self.store.usage_days(first).await?;
        for event in events {
            days.entry(day_of(event.at)).or_default().add(event);
        }
        for (day, totals) in days {
            self.store.put_usage_day(day, &totals).await?;
        }
        Ok(())
    }

    async fn add_to_items(&mut self, events: &[UsageEvent]) -> Result<()> {
        let mut uses: BTreeMap<&ItemId, Vec<(&Use, &UsageEvent)>> = BTreeMap::new();
        for event in events {
            for one in &event.uses {
                uses.entry(&one.item).or_default().push((one, event));
            }
        }

        let mut records = Vec::new();
        for (id, uses) in uses {
            let stored = self.store.item_record(id).await?;
            // Made-up ids would otherwise be stored for ever.
            if stored.is_none() && !self.store.is_item_or_note(id).await? {
                continue;
            }
            let mut record = stored.unwrap_or_default();
            for (one, event) in uses {
                record.add(one, event);
            }
            record.expire(self.stamp.at);
            records.push((id.clone(), record));
        }
        Ok(self.store.put_item_records(&records).await?)
    }
}

impl WorkspaceReader {
    /// Every item's figures, brought up to date.
    pub(super) async fn loaded_usage(&mut self) -> Result<LoadedUsage> {
        let now = system::now();
        let epoch = self.head().await?.epoch;
        let batch = self.store.last_usage_batch().await?;
        self.store.release();

        let workspace = self.workspace.clone();
        let mut loaded = workspace.use_indexes().usage.lock().await;
        if (&loaded.epoch, loaded.day) != (&epoch, day_of(now)) {
            *loaded = LoadedUsage {
                epoch,
                day: day_of(now),
                ..LoadedUsage::default()
            };
        }
        if loaded.batch < batch {
            let after = loaded.batch;
            let index = Arc::make_mut(&mut loaded.index);
            self.store
                .item_records_after(after, |id, record| index.put(id, record.recent(now)))
                .await?;
            loaded.batch = batch;
        }
        Ok(loaded.clone())
    }

    /// Lists items in order of id.
    pub(crate) async fn usage(&mut self, page: Page) -> Result<UsagePage> {
        let usage = self.loaded_usage().await?.index;
        let page = self.items(false, page).await?;
        let mut items = Vec::new();
        for item in page.items {
            let recent = usage.of(&item.id);
            items.push(UsageRow::new(item.id, item.content.title, recent));
        }
        Ok(UsagePage {
            items,
            next: page.next,
        })
    }

    pub(crate) async fn item_usage(&mut self, id: &ItemId) -> Result<ItemUsage> {
        let record = self.store.item_record(id).await?;
        Ok(record.unwrap_or_default().into_usage(system::now()))
    }

    pub(crate) async fn usage_summary(&mut self) -> Result<UsageSummary> {
        let now = system::now();
        let days = self.store.usage_days(day_of(now) - SUMMARY_DAYS).await?;
        Ok(UsageSummary::new(&days, now))
    }

    pub(crate) async fn task(&mut self, id: &str) -> Result<Task> {
        let start = usage::detail_start(system::now());
        let conversation = usage::conversation_of(id);
        let events = self.store.conversation_events(conversation, start).await?;
        let events = events.into_iter().map(|(by, event)| (by.by.name, event));
        let unit = self
            .store
            .unit(Source::Agent, &usage::unit_of_task(id))
            .await?;
        let task = Task::new(id, events.collect(), unit);
        let mut task = task.ok_or_else(|| Failure::Missing(t!("no-such-task", id = id)))?;

        let mut mentions = BTreeMap::new();
        for known in task.uses_mut() {
            let id = &known.one.item;
            if !mentions.contains_key(id) {
                let item = self.store.item(id).await?;
                mentions.insert(id.clone(), item.map(|item| item.mention()));
            }
            known.item.clone_from(&mentions[id]);
        }
        Ok(task)
    }

    pub(crate) async fn activity(&mut self, filter: ActivityFilter) -> Result<Activity> {
        let start = usage::detail_start(system::now());
        let records = Records {
            units: self.store.latest_units(LATEST_UNITS).await?,
            tasks: self.store.ended_tasks(start, LATEST_UNITS).await?,
            revisions: self
                .store
                .latest_revisions(LATEST_ITEMS, LATEST_REVISIONS)
                .await?,
        };
        let mut activity = Activity::new(records, &filter);
        for entry in &mut activity.entries {
            if entry.kind == Happening::Task
                && let Some(task) = &entry.id
            {
                entry.add_usage(&self.store.task_events(task).await?);
            }
        }
        Ok(activity)
    }
}

//! Listing and changing many items at once.

use pathlore_core::api::{BulkReport, BulkSave, ItemPage, SeenItem, check_item_count};
use pathlore_core::browse::{Selection, Table};
use pathlore_core::item::{Edit, ItemId, Origin, Save};
use pathlore_core::t;

use super::items::load_item;
use super::{Failure, Result, Saved, WorkspaceReader, WorkspaceWriter};
use crate::platform::system;

impl WorkspaceReader {
    pub(crate) async fn table(&mut self, selection: Selection) -> Result<Table> {
        let catalogue = self.catalogue().await?;
        let knowledge = self.knowledge().await?;
        let usage = self.loaded_usage().await?.index;
        let choose = move || catalogue.table(&selection, &usage, &knowledge, system::now());
        Ok(self.on_a_thread(choose).await)
    }

    pub(crate) async fn items_with_ids(&mut self, ids: &[ItemId]) -> Result<ItemPage> {
        check_item_count(ids.len())?;
        let mut items = Vec::new();
        for id in ids {
            items.push(load_item(&mut self.store, id).await?);
        }
        Ok(ItemPage { items, next: None })
    }
}

impl WorkspaceWriter {
    /// A save that collides becomes a conflict, and the rest go through. If one is invalid, none does.
    pub(crate) async fn save_many(&mut self, request: BulkSave) -> Result<BulkReport> {
        check_item_count(request.items.len())?;
        if request.approve && self.stamp.origin == Origin::Agent {
            return Err(Failure::DecisionByAgent);
        }
        // Someone who ticks rows in a table has not read what an agent wrote in them.
        self.keeps_review = !request.approve;

        let mut report = BulkReport::default();
        for seen in &request.items {
            let outcome = self.save_one(seen, &request, &mut report).await;
            if let Err(Failure::Invalid(cause)) = outcome {
                let title = load_item(&mut self.store, &seen.id).await?.content.title;
                return Err(Failure::Invalid(t!(
                    "at-saved-item",
                    title = title,
                    cause = cause
                )));
            }
            outcome?;
        }
        Ok(report)
    }

    async fn save_one(
        &mut self,
        seen: &SeenItem,
        request: &BulkSave,
        report: &mut BulkReport,
    ) -> Result<()> {
        let mut saved = Saved::Unchanged(load_item(&mut self.store, &seen.id).await?);
        if request.edit != Edit::default() {
            let save = Save {
                base_version: Some(seen.version.clone()),
                resolves: None,
                edit: request.edit.clone(),
            };
            saved = self.save(&seen.id, save).await?;
        }
        if let Saved::Unchanged(current) = &saved
            && request.approve
            && !current.reviewed
        {
            if current.version != seen.version {
                report.unapproved += 1;
                return Ok(());
            }
            saved = Saved::Written(
                self.write_revision(current, current.content.clone())
                    .await?,
            );
        }

        match saved {
            Saved::Created(item) | Saved::Written(item) => {
                report.undo.add_save(&seen.version, &item);
                report.saved.push(item.mention());
            }
            Saved::Unchanged(_) => report.unchanged += 1,
            Saved::Refused(conflict) => report.conflicts.push(conflict.id),
        }
        Ok(())
    }
}

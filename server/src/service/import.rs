//! Taking in many items at once.

use pathlore_core::api::{ImportReport, ImportedItem, Topic};
use pathlore_core::item::{Content, Item, Origin, Outcome};
use pathlore_core::rule_files::{Provenance, Rereading};
use pathlore_core::t;

use super::{Change, Failure, Result};

impl Change {
    /// Importing the same items again changes nothing, and what was deleted stays deleted.
    pub(crate) async fn import(&mut self, items: Vec<ImportedItem>) -> Result<ImportReport> {
        if self.stamp.origin == Origin::Person {
            self.stamp.origin = Origin::Import;
        }
        self.store.log(Topic::Item, None).await?;
        let mut report = ImportReport::default();
        for (number, imported) in (1_usize..).zip(items) {
            self.import_one(imported, &mut report).await.map_err(|failure| match failure {
                Failure::Invalid(cause) => Failure::Invalid(t!("at-item", number = number, cause = cause)),
                other => other,
            })?;
        }
        Ok(report)
    }

    async fn import_one(
        &mut self,
        ImportedItem { id, version, content }: ImportedItem,
        report: &mut ImportReport,
    ) -> Result<()> {
        let content = self.prepared(content).await?;
        let known = match &id {
            Some(id) => self.store.item(id).await?,
            None => None,
        };
        let Some(current) = known else {
            if id.is_none() && !self.store.twins(&content).await?.is_empty() {
                report.unchanged += 1;
            } else {
                self.append(&self.first_revision(id, content)?).await?;
                report.created += 1;
            }
            return Ok(());
        };
        let (base, outcome) = if version.is_none()
            && Provenance::of(&content).is_some()
            && content != current.content
        {
            let revisions = self.store.revisions(&current.id, 1..=current.number).await?;
            let collisions = self.store.collisions_of(&current.id).await?;
            match Rereading::of(
                &content,
                &revisions,
                &collisions,
                !self.store.purges(&current.id).await?.is_empty(),
            ) {
                Some(Rereading::From(base, outcome)) => (base.clone(), self.if_allowed(outcome, &current)),
                Some(Rereading::Purged) | None => {
                    report.purged.push(current.id);
                    return Ok(());
                }
            }
        } else {
            let base = self.exported_base(&content, &current, version).await?;
            let outcome = if content == base.content {
                Outcome::Unchanged
            } else {
                self.outcome(&content, &base, &current).await?
            };
            (base, outcome)
        };
        match outcome {
            Outcome::Unchanged => report.unchanged += 1,
            Outcome::Write(content) => {
                *if content.deleted { &mut report.removed } else { &mut report.updated } += 1;
                self.write(&current, content).await?;
            }
            Outcome::Collision => {
                let draft = base.draft(content, self.stamp.clone());
                report.conflicts.push(self.refuse(draft, base, current).await?.id);
            }
        }
        Ok(())
    }

    /// The revision that an exported item started from.
    async fn exported_base(
        &mut self,
        content: &Content,
        current: &Item,
        version: Option<String>,
    ) -> Result<Item> {
        match self.store.revision_by_version(&current.id, &version.unwrap_or_default()).await? {
            Some(base) => Ok(base),
            None if *content == current.content => Ok(current.clone()),
            None if !self.store.purges(&current.id).await?.is_empty() => {
                Err(Failure::Invalid(t!("import-purged", id = current.id)))
            }
            // A version from another workspace means nothing here, where the last import stands in for it.
            None => {
                let mut revisions = self.store.revisions(&current.id, 1..=current.number).await?;
                let last_import =
                    revisions.iter().rposition(|revision| revision.updated.origin == Origin::Import);
                Ok(revisions.swap_remove(last_import.unwrap_or_default()))
            }
        }
    }
}

//! Taking in many items at once.

use pathlore_core::api::{ImportReport, ImportedItem, Topic};
use pathlore_core::conflict::Collision;
use pathlore_core::item::{Content, Item, Origin, Outcome};
use pathlore_core::rule_files::Provenance;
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
        // A rule file is read again and again, and has no version to say what it has seen.
        let is_rule_file = version.is_none() && Provenance::of(&content).is_some();
        if is_rule_file && self.has_been_answered(&content, &current).await? {
            report.unchanged += 1;
            return Ok(());
        }
        let base = match self.store.revision_by_version(&current.id, &version.unwrap_or_default()).await? {
            Some(base) => base,
            None if content == current.content => current.clone(),
            None if !self.store.purges(&current.id).await?.is_empty() => {
                if !is_rule_file {
                    return Err(Failure::Invalid(t!("import-purged", id = current.id)));
                }
                report.purged.push(current.id);
                return Ok(());
            }
            // A version from another workspace means nothing here, where the last import stands in for it.
            None => {
                let mut revisions = self.store.revisions(&current.id, 1..=current.number).await?;
                revisions.swap_remove(
                    revisions
                        .iter()
                        .rposition(|revision| revision.updated.origin == Origin::Import)
                        .unwrap_or_default(),
                )
            }
        };
        let outcome = if content == base.content {
            Outcome::Unchanged
        } else {
            self.outcome(&content, &base, &current).await?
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

    /// Whether someone has deleted the item, or has settled a conflict over this very text.
    async fn has_been_answered(&mut self, content: &Content, current: &Item) -> Result<bool> {
        let is_settled =
            |collision: &Collision| collision.settled.is_some() && collision.mine.content == *content;
        let is_someones = current.updated.origin != Origin::Import;
        Ok(is_someones
            && (current.content.deleted
                || self.store.collisions_of(&current.id).await?.iter().any(is_settled)))
    }
}

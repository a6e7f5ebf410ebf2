//! Importing many items at once, from an export or from a checkout's rule files.

use pathlore_core::api::{Import, ImportReport, Topic};
use pathlore_core::item::{Content, Item, Origin, Outcome};
use pathlore_core::merge::conflict::{Choice, StoredConflict};
use pathlore_core::rule_files::{ImportedItem, Provenance, Rereading, is_raised_by_file};
use pathlore_core::t;

use super::save::new_version;
use super::{Failure, Result, WorkspaceWriter};

impl WorkspaceWriter {
    /// Importing the same items again changes nothing, and what was deleted stays deleted.
    pub(crate) async fn import(&mut self, import: Import) -> Result<ImportReport> {
        let mut report = ImportReport::default();
        if import.tip.is_some() {
            let recorded_tip = self.store.git_state().await?.map(|state| state.tip);
            // A teammate has sent newer commits since this client read its files.
            if recorded_tip != import.tip {
                report.outdated = true;
                return Ok(report);
            }
        }

        if self.stamp.origin == Origin::Person {
            self.stamp.origin = Origin::Import;
        }
        self.store.log(Topic::Item, None).await?;
        for (index, imported) in import.items.into_iter().enumerate() {
            self.import_item(imported, &mut report)
                .await
                .map_err(|failure| with_item_number(failure, index + 1))?;
        }
        Ok(report)
    }

    async fn import_item(
        &mut self,
        imported: ImportedItem,
        report: &mut ImportReport,
    ) -> Result<()> {
        let ImportedItem {
            id,
            version,
            content,
            omits_requires,
        } = imported;
        let mut content = self.normalize(content).await?;
        let current = match &id {
            Some(id) => self.store.item(id).await?,
            None => None,
        };
        let is_from_rule_file = version.is_none() && Provenance::of(&content).is_some();
        let restores_export =
            version.is_some() && current.is_none() && self.stamp.origin != Origin::Agent;
        // Refusing one rule file would stop the sync of all the others, and an export must come
        // back whole, whichever limits held when its items were saved.
        if !is_from_rule_file && !restores_export {
            content.check_cost(current.as_ref().map(|item| &item.content))?;
        }

        let Some(current) = current else {
            // Without an id, only its content can show that an item was imported before.
            if id.is_none() && !self.store.twins(&content).await?.is_empty() {
                report.unchanged += 1;
            } else if self.is_held {
                return Err(Failure::ReviewFirst);
            } else {
                let item = self.first_revision(id, content)?;
                self.append(&item).await?;
                report.created += 1;
            }
            return Ok(());
        };

        if is_from_rule_file && content != current.content {
            self.update_from_rule_file(content, current, report).await
        } else {
            let base = self.exported_base(&content, &current, version).await?;
            if omits_requires {
                content.requires.clone_from(&base.content.requires);
            }
            self.update_from_export(content, base, current, report)
                .await
        }
    }

    /// Saves an exported item like any other edit of `base`, which it was exported from.
    async fn update_from_export(
        &mut self,
        content: Content,
        base: Item,
        current: Item,
        report: &mut ImportReport,
    ) -> Result<()> {
        let outcome = if content == base.content {
            Outcome::Unchanged
        } else {
            self.outcome_of_saving(&content, &base, &current).await?
        };

        match outcome {
            Outcome::Unchanged => report.unchanged += 1,
            Outcome::Write(content) => {
                count_write(&content, report);
                self.write_revision(&current, content).await?;
            }
            Outcome::Conflict => {
                let draft = base.draft(content, self.stamp.clone());
                let conflict = self.open_conflict(draft, base, current).await?;
                report.conflicts.push(conflict.id);
            }
        }
        Ok(())
    }

    /// Finds the revision that an exported item started from.
    async fn exported_base(
        &mut self,
        content: &Content,
        current: &Item,
        version: Option<String>,
    ) -> Result<Item> {
        let id = &current.id;
        let version = version.unwrap_or_default();
        if let Some(base) = self.store.revision_by_version(id, &version).await? {
            return Ok(base);
        }
        if *content == current.content {
            return Ok(current.clone());
        }
        if !self.store.purges(id).await?.is_empty() {
            return Err(Failure::Invalid(t!("import-purged", id = id)));
        }

        // The version is from another workspace. Use the last import instead, or else revision 1.
        let mut revisions = self.store.revisions(id, 1..=current.number).await?;
        let last_import = revisions
            .iter()
            .rposition(|revision| revision.updated.origin == Origin::Import);
        Ok(revisions.swap_remove(last_import.unwrap_or(0)))
    }

    /// Updates an item to what its rule file says now.
    async fn update_from_rule_file(
        &mut self,
        in_file: Content,
        current: Item,
        report: &mut ImportReport,
    ) -> Result<()> {
        let id = &current.id;
        let revisions = self.store.revisions(id, 1..=current.number).await?;
        let conflicts = self.store.conflicts_of(id).await?;
        let was_purged = !self.store.purges(id).await?.is_empty();
        let rereading = match Rereading::of(&in_file, &revisions, &conflicts, was_purged) {
            // A write that the importer may not make waits as a proposal.
            Rereading::Write(draft) if !self.may_replace(&current.content, &draft) => {
                Rereading::Conflict {
                    base: &current,
                    draft,
                }
            }
            rereading => rereading,
        };

        // An agent's import leaves alone what a person has yet to decide.
        let open_with_file = if self.stamp.origin == Origin::Import {
            conflicts
                .into_iter()
                .find(|stored| stored.settled.is_none() && is_raised_by_file(stored))
        } else {
            None
        };

        let result = match rereading {
            Rereading::Purged => {
                report.purged.push(id.clone());
                return Ok(());
            }
            Rereading::Conflict { base, draft } => {
                let conflict = self
                    .conflict_with_file(open_with_file, draft, base, &current)
                    .await?;
                report.conflicts.push(conflict);
                return Ok(());
            }
            Rereading::Unchanged => {
                report.unchanged += 1;
                current.clone()
            }
            Rereading::Write(content) => {
                count_write(&content, report);
                self.write_from_file(&current, content).await?
            }
        };

        // The file no longer says what was in dispute.
        if let Some(open) = open_with_file {
            self.settle(open, Choice::Reload, &current, &result).await?;
        }
        Ok(())
    }

    /// Keeps the file's text as a conflict, and returns the conflict's id. It reuses the `open`
    /// one, so that an item has at most one open conflict with its file, whoever imports.
    async fn conflict_with_file(
        &mut self,
        open: Option<StoredConflict>,
        content: Content,
        base: &Item,
        current: &Item,
    ) -> Result<String> {
        let draft = base.draft(content.validated()?, self.stamp.clone());
        let base = base.clone();
        let current = current.clone();
        let conflict = match open {
            Some(open) if open.mine.content == draft.content => return Ok(open.id),
            Some(open) => self.continue_conflict(open, draft, base, current).await?,
            None => self.open_conflict(draft, base, current).await?,
        };
        Ok(conflict.id)
    }

    async fn write_from_file(&mut self, current: &Item, content: Content) -> Result<Item> {
        let keeps_edits =
            Provenance::of(&content).is_some_and(|source| source.overridden.is_some());
        let mut item = current.next(content.validated()?, new_version(), self.stamp.clone());
        // An import does not vouch for an agent's edit that it carries along.
        if keeps_edits && !current.reviewed {
            item.reviewed = false;
        }
        self.log_and_append(&item).await?;
        Ok(item)
    }
}

/// Adds to a validation error which of the imported items it is about, counting from 1.
fn with_item_number(failure: Failure, number: usize) -> Failure {
    match failure {
        Failure::Invalid(cause) => Failure::Invalid(t!("at-item", number = number, cause = cause)),
        other => other,
    }
}

fn count_write(content: &Content, report: &mut ImportReport) {
    if content.deleted {
        report.removed += 1;
    } else {
        report.updated += 1;
    }
}

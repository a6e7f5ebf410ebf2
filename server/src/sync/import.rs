//! Imports rule files, decision records, Markdown and ready-made items into the workspace.

use std::fs::File;

use anyhow::Result;
use pathlore_core::api::{Import, ImportItems, ImportReport};
use pathlore_core::rule_files::{
    self, ImportedItem, Provenance, RuleFileSurvey, SkippedFile, SurveyRequest,
};
use serde::Serialize;

use super::json_lines::{JsonLines, Record, ensure_fits_request};
use super::{Syncer, Walk};
use crate::checkout::{CheckoutSurvey, FollowState, digests_of};
use crate::platform::system::blocking;

/// What an import read, and what became of it.
#[derive(Default, Serialize)]
pub(crate) struct Imported {
    #[serde(flatten)]
    pub report: ImportReport,
    /// The rule files and Markdown files that were read.
    pub files: Vec<String>,
    pub skipped: Vec<SkippedFile>,
    pub unknown_keys: Vec<UnknownKey>,
}

/// A key that is no field of an item. Its record was imported without it.
#[derive(Serialize)]
pub(crate) struct UnknownKey {
    pub file: String,
    /// `None` for a key in Markdown's front matter.
    pub line: Option<usize>,
    pub key: String,
}

impl Imported {
    /// Starts a report with what `survey` read and skipped.
    pub(super) fn of(survey: &RuleFileSurvey) -> Self {
        let unknown_keys = survey.unknown_keys.iter().map(|(file, key)| UnknownKey {
            file: file.clone(),
            line: None,
            key: key.clone(),
        });
        Self {
            report: ImportReport::default(),
            files: survey.files.keys().cloned().collect(),
            skipped: survey.skipped.clone(),
            unknown_keys: unknown_keys.collect(),
        }
    }

    /// Whether there is anything to tell someone who did not ask for an import.
    pub(crate) fn is_worth_telling(&self) -> bool {
        let report = &self.report;
        report.created + report.updated + report.removed > 0
            || !report.conflicts.is_empty()
            || self.skipped.iter().any(|file| !file.is_generated)
    }
}

impl Syncer {
    /// Imports the files that `request` names, together with `items`, which must come from
    /// [`Self::read_items`].
    pub(crate) async fn import(
        &self,
        request: SurveyRequest,
        mut items: Vec<ImportedItem>,
    ) -> Result<Imported> {
        if request.is_empty() {
            let mut imported = Imported::default();
            self.send_items(items, None, &mut imported).await?;
            return Ok(imported);
        }

        let _lock = self.lock_rule_files().await?;
        let is_for_everything = request.is_for_everything();
        let surveyed = self.survey_working_tree(request).await?;

        let mut imported = Imported::of(&surveyed.survey);
        let changes = surveyed.changes(&self.client.all_items().await?);
        items.extend(self.keep_valid(changes, &mut imported));
        self.send_items(items, None, &mut imported).await?;

        let home = self.home()?;
        home.note_following(&surveyed.following)?;
        if is_for_everything || !imported.files.is_empty() {
            home.note_imported(digests_of(&surveyed.survey))?;
        }
        Ok(imported)
    }

    async fn survey_working_tree(&self, request: SurveyRequest) -> Result<CheckoutSurvey> {
        let home = self.home()?;
        let mut following = home.following();
        if request.is_for_everything() {
            following.is_on = Some(true);
        } else {
            // Naming some files in a first import is no request to follow all the rest.
            let is_first = home.imported().is_none_or(|files| files.is_empty());
            if is_first && !self.client.shares_rule_files() {
                following.is_on.get_or_insert(false);
            }
        }

        let mut default_branch = None;
        if let Some(git) = self.usable_git()
            && let Some(tip) = self.tips(Some(&git)).await?.tip
        {
            default_branch = Some((git, tip.commit));
        }
        let checkout = self.checkout.clone();
        blocking(move || {
            CheckoutSurvey::in_working_tree(&checkout, &request, default_branch, following)
        })
        .await
    }

    /// Imports the checkout's rule files, and follows them from now on. Where an import that nobody
    /// asked for could undo a teammate's work, this only follows them.
    pub(crate) async fn adopt_rule_files(&self) -> Result<Option<Imported>> {
        if self.client.may_import_unasked().await? {
            let imported = self.import(SurveyRequest::everything(), Vec::new()).await?;
            return Ok(Some(imported));
        }

        // Forget an earlier `--no-import`, so that the team's choice applies again.
        if self.home()?.following().is_on == Some(false) {
            self.set_following(None).await?;
        }
        self.home()?.note_imported(Default::default())?;
        self.follow_rule_files(Walk::Always).await
    }

    /// Imports the rule files the first time, unless the user has declined to. After that, updates
    /// the imported items from their files.
    pub(crate) async fn import_or_update_rule_files(&self) -> Result<Option<Imported>> {
        if self.home()?.imported().is_none() {
            self.adopt_rule_files().await
        } else {
            self.follow_rule_files(Walk::Always).await
        }
    }

    /// Records `--no-import`, so that later commands leave the rule files alone too.
    pub(crate) async fn decline_rule_files(&self) -> Result<()> {
        self.set_following(Some(false)).await?;
        self.home()?.note_imported(Default::default())
    }

    async fn set_following(&self, is_on: Option<bool>) -> Result<()> {
        let _lock = self.lock_rule_files().await?;
        let home = self.home()?;
        home.note_following(&FollowState {
            is_on,
            commit: None,
            fingerprint: None,
            ..home.following()
        })
    }

    pub(super) async fn lock_rule_files(&self) -> Result<File> {
        self.lock("rule-files").await
    }

    /// Reads and checks the items in a file of JSON Lines. Adds the keys that are no fields of an
    /// item to `unknown_keys`.
    pub(crate) fn read_items(
        &self,
        file: &JsonLines,
        unknown_keys: &mut Vec<UnknownKey>,
    ) -> Result<Vec<ImportedItem>> {
        file.parse(|record: Record<ImportedItem>| {
            for key in rule_files::unknown_keys(&serde_json::from_str(record.json)?) {
                unknown_keys.push(UnknownKey {
                    file: file.name.clone(),
                    line: Some(record.line),
                    key,
                });
            }
            self.validate_item(record.value)
        })
    }

    /// Checks an item as the workspace would, and returns it in the form to send.
    fn validate_item(&self, mut item: ImportedItem) -> Result<ImportedItem> {
        let content = &mut item.content;
        for scope in content.paths.iter_mut().chain(&mut content.requires) {
            let respelled = self.checkout.spell(scope.spelling())?;
            if self.client.needs_respelled_paths() {
                *scope = respelled.try_into()?;
            }
        }
        item.content = item.content.validated()?;
        ensure_fits_request(&item)?;
        Ok(item)
    }

    /// Leaves out the items that the workspace would refuse, and reports their files as skipped.
    pub(super) fn keep_valid(
        &self,
        items: Vec<ImportedItem>,
        imported: &mut Imported,
    ) -> Vec<ImportedItem> {
        let mut valid = Vec::new();
        for item in items {
            let file = match Provenance::of(&item.content) {
                Some(source) => source.file,
                None => item.content.title.clone(),
            };
            match self.validate_item(item) {
                Ok(item) => valid.push(item),
                Err(error) => imported.skipped.push(SkippedFile {
                    file,
                    cause: format!("{error:#}"),
                    is_generated: false,
                }),
            }
        }
        valid
    }

    /// Sends `items`, and adds the responses to `imported`. With a `required_tip`, the workspace
    /// stores nothing unless that is the last commit which it has read.
    pub(super) async fn send_items(
        &self,
        items: Vec<ImportedItem>,
        required_tip: Option<String>,
        imported: &mut Imported,
    ) -> Result<()> {
        for items in self.client.item_batches(items) {
            let tip = required_tip.clone();
            let body = Import { items, tip };
            let report = self.client.call(&ImportItems { body }).await?;
            imported.report.add(report);
        }
        Ok(())
    }
}

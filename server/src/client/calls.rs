//! The calls that several callers share.

use anyhow::{Context, Result};
use pathlore_core::api::{
    Endpoint, JudgeSuggestion, ListCommits, ListItems, ListPaths, ListRevisions, ListSuggestedPins,
    ListSuggestions, ManyPaths, Paging, ReadAreas, ReadGitProgress, ReadItem, ReadRelated,
    ReadRelatedToMany, ReadSession, SuggestedPins,
};
use pathlore_core::audit::{Judgement, Rulings, Suggestion, Verdict};
use pathlore_core::capture::Capture;
use pathlore_core::cochange::{Related, WorkFilter};
use pathlore_core::item::{Item, ItemId};
use pathlore_core::path::{Tree, WorkspacePath};
use pathlore_core::team::{Denial, ItemHistory, Role};
use pathlore_core::work::{GitState, Source, WorkUnit};
use pathlore_core::{inbox, t};

use super::WorkspaceClient;
use crate::service::WorkspaceReader;

/// Enough of the strongest pairs of files for each busy area to have some.
const AREAS_AND_PAIRS: usize = 2000;

impl WorkspaceClient {
    /// The caller's role in the workspace.
    pub(crate) async fn role(&self) -> Result<Role> {
        let session = self.call(&ReadSession {}).await?;
        let workspace = session
            .workspaces
            .iter()
            .find(|workspace| workspace.id == self.workspace_id)
            .context(Denial::Unseen)?;
        Ok(workspace.role)
    }

    /// An item's revision `number`, or its latest.
    pub(crate) async fn item(&self, id: &ItemId, number: Option<u32>) -> Result<Item> {
        let id = id.clone();
        self.call(&ReadItem { id, number }).await
    }

    /// All of an item's revisions, newest first.
    pub(crate) async fn revisions(&self, id: &ItemId) -> Result<Vec<Item>> {
        let id = id.clone();
        let page = Paging::default();
        self.all_pages(ListRevisions { id, page }).await
    }

    /// The items that are not deleted, ordered by path and then by title.
    pub(crate) async fn non_deleted_items(&self) -> Result<Vec<Item>> {
        self.sorted_items(false).await
    }

    /// The deleted items, ordered by path and then by title.
    pub(crate) async fn deleted_items(&self) -> Result<Vec<Item>> {
        self.sorted_items(true).await
    }

    /// Every item, with the deleted ones last.
    pub(crate) async fn all_items(&self) -> Result<Vec<Item>> {
        let mut items = self.non_deleted_items().await?;
        items.extend(self.deleted_items().await?);
        Ok(items)
    }

    async fn sorted_items(&self, deleted: bool) -> Result<Vec<Item>> {
        let page = Paging::default();
        let mut items = self.all_pages(ListItems { deleted, page }).await?;
        items.sort_by_cached_key(|Item { content, .. }| {
            let first_path = content.paths.first().map(|scope| scope.spelling().clone());
            (first_path, content.title.clone())
        });
        Ok(items)
    }

    /// Sends the paths in a body only if the URL cannot hold them, since older servers take none.
    pub(crate) async fn related(&self, call: &ReadRelated) -> Result<Related> {
        let request = call.request(&self.workspace_id);
        if request.has_usable_url() {
            return self.send(request).await;
        }
        let call = ReadRelatedToMany {
            limit: call.limit,
            filter: call.filter,
            body: ManyPaths {
                paths: call.path.clone(),
            },
        };
        self.call(&call).await
    }

    /// The prompt for a first set of notes, on the areas that lack any or `only` on one place.
    pub(crate) async fn first_notes_prompt(&self, only: Option<&WorkspacePath>) -> Result<String> {
        let call = ReadAreas {
            hide_tests: false,
            routine: false,
            limit: Some(AREAS_AND_PAIRS),
            filter: WorkFilter::default(),
        };
        let coupling = self.call(&call).await?;
        inbox::first_notes_prompt(&coupling, only).with_context(|| t!("first-notes-none"))
    }

    /// The suggestion with this id, if it still stands.
    pub(crate) async fn suggestion(&self, id: &str) -> Result<Option<Suggestion>> {
        let limit = Some(usize::MAX);
        let all = self.call(&ListSuggestions { limit }).await?.suggestions;
        Ok(all.into_iter().find(|suggestion| suggestion.id == id))
    }

    /// Gives a verdict on a suggestion, provided that its items have not changed since it was read.
    pub(crate) async fn judge(
        &self,
        suggestion: Suggestion,
        verdict: Verdict,
    ) -> Result<Judgement> {
        let call = JudgeSuggestion {
            id: suggestion.id.parse()?,
            body: Judgement {
                verdict,
                state: suggestion.state,
            },
        };
        self.call(&call).await
    }

    pub(crate) async fn suggested_pins(&self, limit: usize) -> Result<SuggestedPins> {
        self.call(&ListSuggestedPins { limit: Some(limit) }).await
    }

    /// The files that the workspace knows to be in the repository.
    pub(crate) async fn tracked_files(&self) -> Result<Tree> {
        Ok(self.call(&ListPaths {}).await?.paths.into_iter().collect())
    }

    /// How far the workspace has read git's history, or `None` if it has read none.
    pub(crate) async fn git_state(&self) -> Result<Option<GitState>> {
        Ok(self.call(&ReadGitProgress {}).await?.git)
    }

    /// The ids of the commits that the workspace has read.
    pub(crate) async fn stored_commits(&self) -> Result<Vec<String>> {
        Ok(self.call(&ListCommits {}).await?.commits)
    }

    /// Starts to read what a push needs from a local workspace's database. The API does not offer
    /// these records whole.
    pub(crate) async fn read_records(&self) -> Result<Records> {
        let workspace = self.local_workspace().context(Denial::Unseen)?;
        Ok(Records {
            workspace_id: workspace.id.clone(),
            reader: workspace.read().await?,
        })
    }
}

/// One consistent reading of a local workspace's stored records.
pub(crate) struct Records {
    workspace_id: String,
    reader: WorkspaceReader,
}

impl Records {
    /// An item's revisions, conflicts and purges.
    pub(crate) async fn history_of(&mut self, id: &ItemId) -> Result<ItemHistory> {
        Ok(self.reader.whole_history(id).await?)
    }

    /// The notes that hooks have captured, oldest first.
    pub(crate) async fn captures(&mut self) -> Result<Vec<Capture>> {
        let mut captures = self.reader.store.captures().await?;
        captures.reverse();
        Ok(captures)
    }

    /// The verdicts that were given on suggestions.
    pub(crate) async fn verdicts(&mut self) -> Result<Rulings> {
        Ok(self.reader.store.rulings().await?)
    }

    /// The work that was logged and not read from git, oldest first. A unit that has no id gets
    /// one from its place in the log, so that it counts once however often it is pushed.
    pub(crate) async fn logged_work(&mut self) -> Result<Vec<(Source, WorkUnit)>> {
        let mut work = Vec::new();
        for ((seq, ordinal), source, mut unit) in self.reader.store.logged_units().await? {
            if unit.id.is_none() {
                unit.id = Some(format!("{}:{seq}.{ordinal}", self.workspace_id));
            }
            work.push((source, unit));
        }
        Ok(work)
    }
}

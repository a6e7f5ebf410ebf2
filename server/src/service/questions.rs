//! Questions that the indexes answer.

use pathlore_core::api::{Folder, SearchResults, Status};
use pathlore_core::browse::{self, Listing, Place, Summary};
use pathlore_core::cochange::{Areas, CoChange, Evidence, Graph, GraphQuery, Lens, Related};
use pathlore_core::item::Kind;
use pathlore_core::path::{Tree, WorkspacePath};
use pathlore_core::retrieval::{self, Context, ContextRequest};

use super::{Look, Result};

const RECENT_ITEMS: usize = 8;
const FOUND_PATHS: usize = 8;

/// Tracked files, and those known only from work.
fn files<'a>(tree: &'a Tree, cochange: Option<&'a CoChange>) -> impl Iterator<Item = &'a WorkspacePath> {
    tree.files().chain(cochange.into_iter().flat_map(|index| index.view(Lens::default()).paths()))
}

impl Look {
    pub(crate) async fn status(&mut self) -> Result<Status> {
        let knowledge = self.knowledge().await?;
        let count = |kind| knowledge.items().filter(|item| item.content.kind == kind).count();
        Ok(Status {
            rules: count(Kind::Rule),
            memories: count(Kind::Memory),
            skills: count(Kind::Skill),
            open_conflicts: self.store.count_open_collisions().await?,
            work: self.cochange_if_possible().await.map(|index| index.totals().clone()),
            tracked_files: self.tree().await?.files().len(),
            git: self.store.git_state().await?,
            recent: self.store.items_changed_last(RECENT_ITEMS).await?.iter().map(Summary::from).collect(),
        })
    }

    pub(crate) async fn context(&mut self, mut request: ContextRequest) -> Result<Context> {
        let knowledge = self.knowledge().await?;
        let cochange = self.cochange_if_possible().await;
        self.respell(&mut request.paths, cochange.as_deref()).await?;
        Ok(retrieval::context(&knowledge, cochange.as_deref(), &request)?)
    }

    pub(crate) async fn related(
        &mut self,
        mut paths: Vec<WorkspacePath>,
        lens: Lens,
        limit: usize,
    ) -> Result<Related> {
        let cochange = self.cochange().await?;
        self.respell(&mut paths, Some(&cochange)).await?;
        Ok(cochange.view(lens).related(&paths, limit))
    }

    pub(crate) async fn areas(&mut self, lens: Lens, routine: bool, limit: usize) -> Result<Areas> {
        let knowledge = self.knowledge().await?;
        Ok(self.cochange().await?.view(lens).areas(&knowledge, routine, limit))
    }

    pub(crate) async fn graph(&mut self, mut query: GraphQuery) -> Result<Graph> {
        let knowledge = self.knowledge().await?;
        let cochange = self.cochange().await?;
        self.respell(query.around.as_mut_slice(), Some(&cochange)).await?;
        Ok(cochange.view(query.lens()).graph(&query, &knowledge))
    }

    pub(crate) async fn evidence(
        &mut self,
        mut ends: [WorkspacePath; 2],
        lens: Lens,
        routine: bool,
    ) -> Result<Evidence> {
        let cochange = self.cochange().await?;
        self.respell(&mut ends, Some(&cochange)).await?;
        Ok(cochange.view(lens).evidence(&ends[0], &ends[1], routine))
    }

    pub(crate) async fn folder(&mut self, path: &WorkspacePath) -> Result<Folder> {
        let knowledge = self.knowledge().await?;
        let cochange = self.cochange_if_possible().await;
        let tree = self.tree().await?;
        Ok(Folder { entries: browse::entries(path, files(&tree, cochange.as_deref()), &knowledge) })
    }

    pub(crate) async fn place(&mut self, mut path: WorkspacePath, limit: usize) -> Result<Place> {
        let knowledge = self.knowledge().await?;
        self.respell(std::slice::from_mut(&mut path), None).await?;
        Ok(Place::at(&path, &knowledge, limit))
    }

    pub(crate) async fn search(
        &mut self,
        question: &str,
        kind: Option<Kind>,
        limit: usize,
    ) -> Result<SearchResults> {
        let knowledge = self.knowledge().await?;
        let cochange = self.cochange_if_possible().await;
        let tree = self.tree().await?;
        let found = knowledge.search(question).into_iter().map(|(item, _)| item);
        let items: Vec<_> = found.filter(|item| kind.is_none_or(|kind| item.content.kind == kind)).collect();
        let paths = browse::find_paths(question, files(&tree, cochange.as_deref()), FOUND_PATHS);
        Ok(SearchResults { found: Listing::of(&items, limit), paths })
    }

    async fn respell(&mut self, paths: &mut [WorkspacePath], cochange: Option<&CoChange>) -> Result<()> {
        if paths.iter().any(|path| self.workspace.speller.may_change(path)) {
            let tree = self.tree().await?;
            let worked_on = |path: &WorkspacePath| {
                cochange.is_some_and(|index| index.view(Lens::default()).has_file(path))
            };
            for path in paths {
                *path = self.workspace.speller.spell(path, |path| tree.has(path) || worked_on(path))?;
            }
        }
        Ok(())
    }
}

//! Queries that the in-memory indexes answer: context, search and browsing.

use pathlore_core::agents::ContextQuery;
use pathlore_core::api::{Embedded, Folder, SearchResults, Status};
use pathlore_core::browse::{self, Listing, MAX_PATH_RESULTS, Place, Summary};
use pathlore_core::cochange::{CoChange, WorkFilter};
use pathlore_core::inbox::Onlooker;
use pathlore_core::index::Knowledge;
use pathlore_core::item::Kind;
use pathlore_core::path::WorkspacePath;
use pathlore_core::retrieval::{Context, LivePathFacts, PathFacts, Search, Signal, Sources};

use super::{Result, WorkspaceReader};
use crate::platform::threads::QUESTIONS;

/// How many of the latest changed items the status lists.
const RECENT_ITEMS: usize = 8;

/// Context for up to this many paths, and a task of up to this many bytes, takes a millisecond or
/// so. That is too little to hand to another thread.
const FEW_PATHS: usize = 8;
const SHORT_INTENT_BYTES: usize = 1000;

/// Which files count as the repository's when a typed path is corrected.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Files {
    Tracked,
    AlsoWorkedOn,
}

impl WorkspaceReader {
    pub(crate) async fn status(&mut self, onlooker: &Onlooker) -> Result<Status> {
        let knowledge = self.knowledge().await?;
        let open_conflicts = self.store.count_open_conflicts().await?;
        let inbox = open_conflicts + self.count_notes_to_review(onlooker).await?;
        let cochange = self.lock_cochange_if_possible().await;
        let work = cochange.map(|cochange| cochange.index.totals().clone());
        let tracked_files = self.tree().await?.files().len();
        let git = self.store.git_state().await?;
        let recent = self.store.items_changed_last(RECENT_ITEMS).await?;

        let count = |kind| knowledge.items().filter(|item| item.kind() == kind).count();
        Ok(Status {
            rules: count(Kind::Rule),
            memories: count(Kind::Memory),
            skills: count(Kind::Skill),
            has_written_item: browse::has_written_item(&knowledge),
            open_conflicts,
            inbox,
            work,
            tracked_files,
            git,
            recent: recent.iter().map(Summary::from).collect(),
        })
    }

    /// Chooses the items that a task of `account`'s needs. `intent` is the embedding of the task's
    /// description.
    pub(crate) async fn context(
        &mut self,
        mut query: ContextQuery,
        intent: Embedded,
        account: &str,
    ) -> Result<Context> {
        let knowledge = self.knowledge_of(account).await?;
        let is_quick = query.request.paths.len() <= FEW_PATHS
            && query.request.intent().unwrap_or_default().len() <= SHORT_INTENT_BYTES;
        if !self.may_need_respelling(&query.request.paths)
            && let Some(path_facts) = self.places_instead_of_cochange().await?
        {
            let answer = move || answer_context(&query, &intent, &knowledge, &path_facts);
            if is_quick {
                return answer();
            }
            return self.on_a_thread(answer).await;
        }

        self.respell(&mut query.request.paths, Files::AlsoWorkedOn)
            .await?;
        let tree = self.tree().await?;
        let answer = move |cochange: Option<&CoChange>| {
            let live = LivePathFacts {
                cochange,
                tree: &tree,
            };
            answer_context(&query, &intent, &knowledge, &live)
        };

        if is_quick {
            let cochange = self.lock_cochange_if_possible().await;
            return answer(cochange.as_ref().map(|cochange| &*cochange.index));
        }
        let cochange = self.unlocked_cochange_if_possible().await;
        self.on_a_thread(move || answer(cochange.as_deref())).await
    }

    /// The files and folders directly inside `path`.
    pub(crate) async fn folder(&mut self, path: &WorkspacePath) -> Result<Folder> {
        let knowledge = self.knowledge().await?;
        let path = path.clone();
        let entries = self
            .with_live_facts(move |live| browse::entries(&path, live.files(), &knowledge))
            .await?;
        Ok(Folder { entries })
    }

    /// The items that concern one file or folder.
    pub(crate) async fn place(&mut self, mut path: WorkspacePath, limit: usize) -> Result<Place> {
        let knowledge = self.knowledge().await?;
        self.respell(std::slice::from_mut(&mut path), Files::Tracked)
            .await?;
        Ok(Place::at(&path, &knowledge, limit))
    }

    /// Finds items and paths that match `query`, of which `embedded` is the embedding.
    pub(crate) async fn search(
        &mut self,
        query: &str,
        embedded: Embedded,
        kind: Option<Kind>,
        limit: usize,
    ) -> Result<SearchResults> {
        let knowledge = self.knowledge().await?;
        let typed = query.to_owned();
        let paths = match self.places_instead_of_cochange().await? {
            Some(path_facts) => {
                let find =
                    move || browse::find_paths(&typed, path_facts.paths().iter(), MAX_PATH_RESULTS);
                self.on_a_thread(find).await
            }
            None => {
                self.with_live_facts(move |live| {
                    browse::find_paths(&typed, live.files(), MAX_PATH_RESULTS)
                })
                .await?
            }
        };

        let query = query.to_owned();
        let find_items = move || {
            let search = Search {
                knowledge: &knowledge,
                embedding: embedded.embedding.as_ref(),
            };
            let mut items = search.find(&query);
            if let Some(kind) = kind {
                items.retain(|item| item.kind() == kind);
            }
            SearchResults {
                found: Listing::of(&items, &knowledge, limit),
                paths,
                matching: search.matching(),
            }
        };
        Ok(self.on_a_thread(find_items).await)
    }

    /// Answers a question whose time grows with the workspace, though it is no analysis of it all.
    pub(super) async fn on_a_thread<T: Send + 'static>(
        &mut self,
        answer: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        self.store.release();
        QUESTIONS.run(answer).await
    }

    /// Like [`on_a_thread`](Self::on_a_thread), for a question about all of the workspace's files.
    pub(super) async fn with_live_facts<T: Send + 'static>(
        &mut self,
        answer: impl FnOnce(LivePathFacts) -> T + Send + 'static,
    ) -> Result<T> {
        let tree = self.tree().await?;
        let cochange = self.unlocked_cochange_if_possible().await;
        let answer = move || {
            answer(LivePathFacts {
                cochange: cochange.as_deref(),
                tree: &tree,
            })
        };
        Ok(self.on_a_thread(answer).await)
    }

    fn may_need_respelling(&self, paths: &[WorkspacePath]) -> bool {
        let corrector = &self.workspace.environment.corrector;
        paths.iter().any(|path| corrector.may_change(path))
    }

    /// Spells typed paths as the repository spells them.
    pub(super) async fn respell(
        &mut self,
        paths: &mut [WorkspacePath],
        files: Files,
    ) -> Result<()> {
        if !self.may_need_respelling(paths) {
            return Ok(());
        }
        let tree = self.tree().await?;
        let mut cochange = None;
        if files == Files::AlsoWorkedOn {
            cochange = self.lock_cochange_if_possible().await;
        }
        let worked_on = cochange
            .as_ref()
            .map(|cochange| cochange.index.view(WorkFilter::default()));
        let is_known = |path: &WorkspacePath| {
            tree.has(path) || worked_on.is_some_and(|view| view.has_file(path))
        };
        for path in paths {
            *path = self.workspace.environment.corrector.spell(path, is_known)?;
        }
        Ok(())
    }
}

fn answer_context(
    query: &ContextQuery,
    intent: &Embedded,
    knowledge: &Knowledge,
    path_facts: &dyn PathFacts,
) -> Result<Context> {
    let sources = Sources {
        embedding: intent.embedding.as_ref(),
        ..Sources::new(knowledge, path_facts)
    };
    let mut context = query.answer(sources)?;
    if intent.problem.is_some() {
        context.degraded.push(Signal::Meaning);
    }
    Ok(context)
}

//! Handlers that take in work, commits and the list of tracked files.

use pathlore_core::api::{self, CommitIds, EmptyObject, GitProgress, PathList, Renames};

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{EarlyExit, Handled, Reply};
use crate::http::write::Transaction;

/// Begins a write that can move pins. Those revisions name an agent's token, whatever the agent
/// calls itself, so that a person can tell which token to revoke.
async fn begin_report(request: &Incoming) -> Result<Transaction, EarlyExit> {
    let mut transaction = Transaction::begin(request).await?;
    if let Some(label) = request.pass()?.caller.agent_token_label() {
        transaction.stamp.client = Some(label.to_owned());
    }
    Ok(transaction)
}

impl Handler for api::ListWork {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.work(self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::RecordWork {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = begin_report(request).await?;
        let report = transaction.record_work(self.body).await?;
        transaction.commit(report).await
    }
}

impl Handler for api::ReadGitProgress {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let git = reader.store.git_state().await?;
        Ok(Reply::json(GitProgress {
            git,
            accepts_resending: true,
        }))
    }
}

impl Handler for api::RecordGit {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = begin_report(request).await?;
        let report = transaction.record_git(self.body).await?;
        transaction.commit(report).await
    }
}

impl Handler for api::ListCommits {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let commits = reader.store.commit_ids().await?;
        Ok(Reply::json(CommitIds { commits }))
    }
}

impl Handler for api::ListRenames {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let reported = reader.store.all_moves().await?;
        let renamed = reported
            .into_iter()
            .flat_map(|reported| reported.moves.renamed)
            .collect();
        Ok(Reply::json(Renames { renamed }))
    }
}

impl Handler for api::ListPaths {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let paths = reader.tree().await?.files().cloned().collect();
        Ok(Reply::json(PathList { paths }))
    }
}

impl Handler for api::ChangePaths {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        transaction.track(&self.body).await?;
        transaction.commit(EmptyObject {}).await
    }
}

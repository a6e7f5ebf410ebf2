//! Runs the tools that analysts call. The output is for models, so it is not translated.

use std::time::Duration;

use anyhow::{Context, Result};
use pathlore_core::api::{ListRevisions, Paging, ReadItem, ReadRelated, SearchWorkspace};
use pathlore_core::cochange::WorkFilter;
use pathlore_core::item::{Item, ItemId};
use pathlore_core::path::WorkspacePath;
use pathlore_core::review::{CallOutcome, Tool, file_excerpt};
use pathlore_core::spelled::Spelled;

use super::Scanners;
use crate::checkout::{Checkout, Git};
use crate::client::WorkspaceClient;
use crate::platform::system::blocking;

/// A tool that returns a list gives at most this many entries.
const MAX_ENTRIES: usize = 10;

const SCAN_CAVEAT: &str =
    "[Engines other than rules and secrets read the checkout, which may not hold the change.]\n";
const FILE_CAVEAT: &str = "[This copy may be from before the change.]\n";

/// Where to read files as they are after the change.
#[derive(Clone)]
pub(crate) enum FileSource {
    WorkTree,
    Commit(String),
    /// The pull request has not been fetched, so the work tree is the best that there is.
    Unfetched,
}

pub(crate) struct Toolbox<'a> {
    pub client: &'a WorkspaceClient,
    pub checkout: &'a Checkout,
    pub git: &'a Git,
    pub source: FileSource,
    pub scanners: Scanners<'a>,
}

pub(super) struct ToolOutput {
    pub outcome: CallOutcome,
    /// The result, or what went wrong.
    pub text: String,
}

impl ToolOutput {
    pub(super) fn ok(text: String) -> Self {
        Self {
            outcome: CallOutcome::Ok,
            text,
        }
    }

    pub(super) fn failed(text: String) -> Self {
        Self {
            outcome: CallOutcome::Failed,
            text,
        }
    }

    pub(super) fn timed_out() -> Self {
        Self {
            outcome: CallOutcome::TimedOut,
            text: "It took too long, and was stopped.".into(),
        }
    }
}

impl Toolbox<'_> {
    pub(super) async fn call(&mut self, tool: Tool, timeout: Duration) -> ToolOutput {
        match tool {
            Tool::SearchKnowledge { query } => run(self.search_knowledge(query), timeout).await,
            Tool::ReadItem { id } => run(self.read_item(id), timeout).await,
            Tool::ItemHistory { id } => run(self.item_history(id), timeout).await,
            Tool::RelatedPaths { path } => run(self.related_paths(path), timeout).await,
            Tool::ReadFile { path, start_line } => {
                run(self.read_file(path, start_line.unwrap_or(1)), timeout).await
            }
            // Each engine has its own timeout, so a slow one does not lose the results of the rest.
            Tool::Scan { engine } => self.scan(engine, timeout).await,
        }
    }

    async fn search_knowledge(&self, query: String) -> Result<String> {
        let search = SearchWorkspace {
            q: query,
            kind: None,
            limit: Some(MAX_ENTRIES),
        };
        let results = self.client.call(&search).await?;

        let entries = results.found.items.iter().map(|item| {
            let kind = item.kind.as_str();
            format!("{} ({kind}) {}: {}", item.id, item.title, item.excerpt)
        });
        Ok(format_list(entries))
    }

    async fn read_item(&self, id: ItemId) -> Result<String> {
        let item = self.client.call(&ReadItem { id, number: None }).await?;
        Ok(format_item(&item))
    }

    async fn item_history(&self, id: ItemId) -> Result<String> {
        let page = Paging::new(MAX_ENTRIES, None);
        let history = self.client.call(&ListRevisions { id, page }).await?;

        let entries = history.revisions.iter().map(|revision| {
            let number = revision.number;
            let author = revision.updated.who();
            let date = revision.updated.at.date();
            format!(
                "Revision {number} by {author}, {date}: {}",
                format_item(revision)
            )
        });
        Ok(format_list(entries))
    }

    async fn related_paths(&self, path: WorkspacePath) -> Result<String> {
        let question = ReadRelated {
            path: vec![path],
            limit: Some(MAX_ENTRIES),
            filter: WorkFilter::default(),
        };
        let answer = self.client.call(&question).await?;

        let entries = answer
            .related
            .iter()
            .map(|partner| format!("{}: {}", partner.path.relative(), partner.in_words()));
        Ok(format_list(entries))
    }

    async fn read_file(&self, path: WorkspacePath, start_line: usize) -> Result<String> {
        let checkout = self.checkout.clone();
        let git = self.git.clone();
        let source = self.source.clone();

        blocking(move || {
            let text = match &source {
                FileSource::Commit(commit) => git.file_at(commit, &path)?,
                FileSource::WorkTree | FileSource::Unfetched => {
                    checkout.read_tracked(&git, &path)?
                }
            };
            let text = text.context("That is no tracked file of this repository.")?;

            let mut excerpt = file_excerpt(&text, start_line);
            if matches!(source, FileSource::Unfetched) {
                excerpt.insert_str(0, FILE_CAVEAT);
            }
            Ok(excerpt)
        })
        .await
    }

    async fn scan(&mut self, engine: Option<String>, timeout: Duration) -> ToolOutput {
        let mut output = self.scanners.scan(engine, timeout).await;
        if !matches!(self.source, FileSource::WorkTree) {
            output.text.push_str(SCAN_CAVEAT);
        }
        output
    }
}

/// Waits for a tool, and turns an error or a timeout into output for the model.
async fn run(tool: impl Future<Output = Result<String>>, timeout: Duration) -> ToolOutput {
    match tokio::time::timeout(timeout, tool).await {
        Ok(Ok(text)) => ToolOutput::ok(text),
        Ok(Err(error)) => ToolOutput::failed(format!("{error:#}")),
        Err(_) => ToolOutput::timed_out(),
    }
}

fn format_list(entries: impl Iterator<Item = String>) -> String {
    let text: String = entries.map(|entry| entry + "\n").collect();
    if text.is_empty() {
        "Nothing was found.".into()
    } else {
        text
    }
}

/// Writes a heading such as `Append only (strict rule on /ledger)`, and then the whole body.
fn format_item(item: &Item) -> String {
    let content = &item.content;
    let state = if content.deleted {
        "deleted"
    } else {
        content.enforcement.as_str()
    };
    let kind = content.kind.as_str();
    let paths: Vec<_> = content.paths.iter().map(|scope| scope.as_str()).collect();
    let mut paths = paths.join(", ");
    if let Some(requirement) = content.requirement_in_words() {
        paths += &format!("; {requirement}");
    }
    format!(
        "{} ({state} {kind} on {paths})\n{}",
        content.title, content.body
    )
}

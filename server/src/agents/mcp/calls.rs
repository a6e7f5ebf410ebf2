//! Carries out a tool call through the HTTP API.

use anyhow::{Context, Result};
use pathlore_core::agents::{self, ContextQuery};
use pathlore_core::api::{
    Endpoint, ErrorCode, ListRevisions, ListSuggestions, ReadItem, ReadRelated, ReadRelatedToMany,
    ReadSuccession, RecordWork, SearchWorkspace,
};
use pathlore_core::browse::Succession;
use pathlore_core::usage::{Fate, UsageEvent, Use};
use pathlore_core::work::Source;
use rmcp::model::JsonObject;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::results::brief_context;
use super::tools::Tool;
use crate::client::{Refusal, Unsent, WorkspaceClient, is_outage};
use crate::platform::system;
use crate::sync::Syncer;

/// The agent that called a tool.
pub(super) struct ToolCaller<'a> {
    /// Has the agent's credential, and signs writes with the agent's name.
    pub client: WorkspaceClient,
    /// The agent's client, if Pathlore knows which rule files that loads by itself.
    pub agent: Option<agents::Client>,
    /// What the client calls itself.
    pub name: String,
    /// For the checkout that the agent works in, if that is known.
    pub syncer: Option<&'a Syncer>,
}

impl ToolCaller<'_> {
    /// Runs `tool`. If a team's server is away, the text of a write is saved to a file.
    pub(super) async fn call(&mut self, tool: Tool, given: JsonObject) -> Result<Value> {
        use Tool::{DeleteItem, FlagItem, UpdateItem, WriteItem};

        if !matches!(tool, WriteItem | UpdateItem | DeleteItem | FlagItem) {
            return self.dispatch(tool, given).await;
        }
        let task = self
            .conversation()
            .and_then(|one| one.task().map(str::to_owned));
        self.client.set_task(task);
        let line = format!("{}\n", json!(given));
        match self.dispatch(tool, given).await {
            Ok(answer) => {
                self.record_fate(&answer["id"], Fate::Written).await;
                Ok(answer)
            }
            Err(error) if is_outage(&error) && tool != DeleteItem => {
                Err(self.client.keep_unsent(error, Unsent::ToolCall(&line)))
            }
            Err(error) => Err(error),
        }
    }

    async fn dispatch(&self, tool: Tool, given: JsonObject) -> Result<Value> {
        let mut args = Arguments::check(tool, given)?;
        if let Some(Syncer { checkout, .. }) = self.syncer {
            args.respell_paths(|typed| checkout.relocate(typed));
            if self.client.needs_respelled_paths() {
                args.respell_paths(|typed| checkout.spell(&typed.parse().ok()?).ok());
            }
        }

        match tool {
            Tool::GetContext => self.get_context(args).await,
            Tool::Search => self.search(args).await,
            Tool::ReadItem => self.read_item(args).await,
            Tool::WriteItem => self.write_item(args).await,
            Tool::UpdateItem => self.update_item(args).await,
            Tool::DeleteItem => self.delete_item(args).await,
            Tool::FlagItem => self.flag_item(args).await,
            Tool::ItemHistory => self.item_history(args).await,
            Tool::RelatedPaths => self.related_paths(args).await,
            Tool::LogWork => self.log_work(args).await,
            Tool::ListSuggestions => self.get::<ListSuggestions>(&[args.take_limit()]).await,
        }
    }

    async fn get_context(&self, Arguments(mut body): Arguments) -> Result<Value> {
        if let Some(syncer) = self.syncer
            && body.get("depth").is_some_and(|depth| depth == "deep")
        {
            syncer.sync_history_if_unread().await;
        }

        // Work out what the agent has from its own rule files, so that it is not sent that again.
        // If the arguments do not parse, the API will say what is wrong with them.
        let mut query = ContextQuery {
            request: serde_json::from_value(json!(body)).unwrap_or_default(),
            client: self.agent,
            ..ContextQuery::default()
        };
        if let Some(syncer) = self.syncer {
            self.client
                .check_against_checkout(&mut query, &syncer.checkout);
        }
        let ContextQuery {
            request,
            client,
            loaded,
            stale,
        } = query;
        let client = client.filter(|&agent| self.client.accepts_agent_name(agent));
        body.insert("client".into(), json!(client));
        body.insert("loaded".into(), json!(loaded));
        body.insert("stale".into(), json!(stale));

        let context = self.client.context(&body).await?;
        self.record(UsageEvent {
            paths: request.paths,
            characters: context.text.chars().count() as u32,
            uses: Use::all_in(&context),
            ..UsageEvent::default()
        })
        .await;
        Ok(brief_context(context))
    }

    async fn search(&self, mut args: Arguments) -> Result<Value> {
        let mut query = vec![("q", args.take("query").unwrap_or_default())];
        if let Some(kind) = args.take("kind") {
            query.push(("kind", kind));
        }
        query.push(args.take_limit());
        self.get::<SearchWorkspace>(&query).await
    }

    /// Returns the item, and names the item that supersedes it if there is one.
    async fn read_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        let mut request = self.client.request::<ReadItem>().with_id(&id);
        if let Some(revision) = args.take("revision") {
            request = request.with_query([("number", revision)].as_slice());
        }
        let mut item: Value = self.client.send(request).await?;

        let succession = match self.client.call(&ReadSuccession { id }).await {
            // A server of an earlier release has no such route, and no superseded items.
            Err(error) if Refusal::code_of(&error) == Some(ErrorCode::NotFound) => {
                Succession::default()
            }
            answer => answer?,
        };
        if let Some(successor) = succession.superseded_by {
            item["superseded_by"] = json!(successor);
        }
        self.record_fate(&item["id"], Fate::Read).await;
        Ok(item)
    }

    async fn item_history(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        let request = self.client.request::<ListRevisions>().with_id(&id);
        let request = request.with_query([args.take_limit()].as_slice());
        self.client.send(request).await
    }

    async fn related_paths(&self, mut args: Arguments) -> Result<Value> {
        let paths = args.0.remove("paths").unwrap_or_default();
        let paths: Vec<String> = serde_json::from_value(paths).context("paths")?;
        let limit = args.take_limit();
        let mut query: Vec<_> = paths.iter().map(|path| ("path", path.clone())).collect();
        query.push(limit.clone());

        let request = self.client.request::<ReadRelated>();
        let mut request = request.with_query(query.as_slice());
        if !request.has_usable_url() {
            request = self.client.request::<ReadRelatedToMany>();
            request = request.with_query([limit].as_slice());
            request = request.with_body(&json!({ "paths": paths }));
        }
        self.client.send(request).await
    }

    async fn log_work(&self, Arguments(mut unit): Arguments) -> Result<Value> {
        unit.insert("at".into(), system::now().to_string().into());
        let body = json!({ "source": Source::Agent, "units": [unit] });
        let request = self.client.request::<RecordWork>().with_body(&body);
        self.client.send(request).await
    }

    /// Calls an endpoint that takes only query parameters.
    async fn get<E: Endpoint>(&self, query: &[(&str, String)]) -> Result<Value> {
        let request = self.client.request::<E>().with_query(query);
        self.client.send(request).await
    }
}

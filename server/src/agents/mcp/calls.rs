//! Carries out a tool call through the HTTP API.

use anyhow::{Context, Result, ensure};
use pathlore_core::agents::{self, ContextQuery};
use pathlore_core::api::{
    CreateItem, Endpoint, ErrorCode, ListRevisions, ListSuggestions, ReadItem, ReadRelated,
    ReadRelatedToMany, ReadSuccession, RecordWork, SaveItem, SearchWorkspace,
};
use pathlore_core::audit::Verdict;
use pathlore_core::browse::Succession;
use pathlore_core::item::Item;
use pathlore_core::path::Scope;
use pathlore_core::t;
use pathlore_core::work::Source;
use rmcp::model::JsonObject;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::results::brief_context;
use super::tools::Tool;
use super::unmatched;
use crate::client::{Refusal, Unsent, WorkspaceClient, is_outage};
use crate::platform::system;
use crate::sync::Syncer;

/// The agent that called a tool.
pub(super) struct ToolCaller<'a> {
    /// Has the agent's credential, and signs writes with the agent's name.
    pub client: WorkspaceClient,
    /// The agent's client, if Pathlore knows which rule files that loads by itself.
    pub agent: Option<agents::Client>,
    /// For the checkout that the agent works in, if that is known.
    pub syncer: Option<&'a Syncer>,
}

impl ToolCaller<'_> {
    /// Runs `tool`. If a team's server is away, the text of a write is saved to a file.
    pub(super) async fn call(&self, tool: Tool, given: JsonObject) -> Result<Value> {
        if !matches!(tool, Tool::WriteItem | Tool::UpdateItem) {
            return self.dispatch(tool, given).await;
        }
        let line = format!("{}\n", json!(given));
        match self.dispatch(tool, given).await {
            Err(error) if is_outage(&error) => {
                Err(self.client.keep_unsent(error, Unsent::ToolCall(&line)))
            }
            outcome => outcome,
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
            request: _,
            client,
            loaded,
            stale,
        } = query;
        let client = client.filter(|&agent| self.client.accepts_agent_name(agent));
        body.insert("client".into(), json!(client));
        body.insert("loaded".into(), json!(loaded));
        body.insert("stale".into(), json!(stale));

        let context = self.client.context(&body).await?;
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
        Ok(item)
    }

    async fn write_item(&self, args: Arguments) -> Result<Value> {
        let request = self.client.request::<CreateItem>().with_body(&args.0);
        let item = self.client.send(request).await?;
        Ok(self.with_notice_on_paths(item).await)
    }

    /// Adds a `notice` to a saved item if one of its paths matches no file.
    async fn with_notice_on_paths(&self, mut item: Value) -> Value {
        let scopes: Vec<Scope> = serde_json::from_value(item["paths"].clone()).unwrap_or_default();
        let checkout = self.syncer.map(|syncer| &syncer.checkout);
        let mut sentences = unmatched::describe(&scopes, &self.client, checkout).await;
        if !sentences.is_empty() {
            sentences.push(t!("mcp-correct-paths"));
            item["notice"] = sentences.join(" ").into();
        }
        item
    }

    async fn update_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        let suggestion_id = args.take("confirms");
        let request = self.client.request::<SaveItem>().with_id(&id);
        let item: Item = self.client.send(request.with_body(&args.0)).await?;

        if let Some(suggestion_id) = suggestion_id {
            self.confirm(&suggestion_id, &item).await?;
        }
        if args.0.contains_key("paths") {
            return Ok(self.with_notice_on_paths(json!(item)).await);
        }
        Ok(json!(item))
    }

    /// Answers a suggestion about `item` by saying that the item is right as it now is.
    async fn confirm(&self, suggestion_id: &str, item: &Item) -> Result<()> {
        // The edit may have put an end to the suggestion already.
        let Some(suggestion) = self.client.suggestion(suggestion_id).await? else {
            return Ok(());
        };
        ensure!(
            suggestion.items.iter().any(|named| named.id == item.id),
            t!("mcp-other-suggestion", id = suggestion_id)
        );
        self.client.judge(suggestion, Verdict::Confirm).await?;
        Ok(())
    }

    async fn delete_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        args.0.insert("deleted".into(), true.into());
        let request = self.client.request::<SaveItem>().with_id(&id);
        self.client.send(request.with_body(&args.0)).await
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

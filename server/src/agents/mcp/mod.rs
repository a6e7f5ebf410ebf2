//! The Model Context Protocol, over stdio and over streamable HTTP.
//!
//! [`tools`] describes the tools, [`arguments`] checks what an agent sent, [`calls`] turns that
//! into a call to the HTTP API, and [`results`] words the answer for a model. [`prompts`] has
//! what a person can pick from their client's menu.

mod arguments;
mod calls;
mod idle;
mod prompts;
mod results;
mod tools;
mod unmatched;
mod usage;
mod writes;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::http::request::Parts;
use pathlore_core::{agents, limits, t};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, GetPromptRequestParams, GetPromptResponse,
    Implementation, ListPromptsResult, ListToolsResult, PaginatedRequestParams, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::calls::ToolCaller;
pub(crate) use self::idle::{is_linked, serve_nothing};
use self::tools::Tool;
pub(crate) use self::tools::read_only_tools;
use crate::checkout::Checkout;
use crate::client::{Access, WorkspaceClient};
use crate::http::{MCP_ROUTE, Pass};
use crate::sync::{Notify, Syncer, Watch};

/// An agent can sit idle for a working day, and a session holds only the agent's name.
const SESSION_IDLE_TIMEOUT: Duration = Duration::from_secs(24 * 3600);

/// Serves one agent until it closes standard input, and keeps the workspace up to date meanwhile.
pub(crate) async fn serve_stdio(checkout: Checkout, notify: Notify) -> Result<()> {
    // A teammate's clone has the agent's settings before it has a workspace. A folder without git
    // may be the wrong one, so no workspace is created there. Nor is a missing database replaced,
    // since the client may only have withheld the variable that says where it is.
    let is_new_clone = checkout.git().is_some() && matches!(checkout.workspace_id(), Ok(None));
    let access = if is_new_clone {
        Access::Create
    } else {
        Access::Write
    };
    let client = WorkspaceClient::open(&checkout, access).await?;
    let syncer = Syncer::new(checkout, client.clone(), notify);
    let server = McpServer {
        client,
        syncer: Some(syncer.clone()),
    };

    let serve = async {
        let connection = server.serve(rmcp::transport::stdio()).await?;
        connection.waiting().await?;
        Ok(())
    };
    tokio::select! {
        ended = serve => ended,
        () = syncer.keep_up(Watch::Workspace) => Ok(()),
    }
}

/// The route for MCP over HTTP. The router that takes it checks the host, origin and credential.
pub(crate) fn http_routes(client: WorkspaceClient) -> Router {
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(SESSION_IDLE_TIMEOUT);
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(client.allows_mcp_sessions())
        .with_json_response(true)
        .with_max_request_body_bytes(limits::REQUEST_BYTES);

    let server = McpServer {
        client,
        syncer: None,
    };
    let service =
        StreamableHttpService::new(move || Ok(server.clone()), Arc::new(sessions), config);
    Router::new().route_service(MCP_ROUTE, service)
}

#[derive(Clone)]
struct McpServer {
    client: WorkspaceClient,
    /// For the checkout that the agent works in, which is known only over stdio.
    syncer: Option<Syncer>,
}

impl McpServer {
    /// Works out which agent sent a request, and with which credential.
    fn identify(&self, context: &RequestContext<RoleServer>) -> ToolCaller<'_> {
        // Without a session, an older client's name is lost after its handshake, and rmcp puts its
        // own name in.
        let name = context.client_info().map(|client| client.name);
        let mut name = name.filter(|name| name != "rmcp");

        let mut client = self.client.clone();
        if let Some(http_request) = context.extensions.get::<Parts>()
            && let Some(pass) = http_request.extensions.get::<Pass>()
        {
            client = client.for_caller(pass);
            // An agent's token has a name of its own.
            name = name.or_else(|| pass.caller.stamp(None, Default::default()).client);
        }

        let name = name.unwrap_or_default();
        ToolCaller {
            client: client.for_agent(&name),
            agent: agents::Client::named_in_mcp(&name),
            name,
            syncer: self.syncer.as_ref(),
        }
    }
}

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_prompts()
            .enable_tools();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new("pathlore", env!("CARGO_PKG_VERSION")))
            .with_instructions(t!("mcp-instructions"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = Tool::ALL.map(Tool::definition);
        Ok(ListToolsResult::with_all_items(tools.into()))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(prompts::all()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        match prompts::get(request, &self.identify(&context)).await {
            Ok(prompt) => Ok(prompt.into()),
            Err(error) => Err(ErrorData::invalid_params(format!("{error:#}"), None)),
        }
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = Tool::named(&request.name) else {
            let message = t!("mcp-no-such-tool", name = &*request.name);
            return Err(ErrorData::invalid_params(message, None));
        };
        let mut caller = self.identify(&context);
        let given = request.arguments.unwrap_or_default();
        let result = match caller.call(tool, given).await {
            Ok(answer) => results::success(tool, answer),
            Err(error) => results::failure(&error),
        };
        Ok(result.into())
    }
}

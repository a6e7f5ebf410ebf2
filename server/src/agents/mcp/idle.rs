//! A server without tools. The user's own settings start a server in every folder, and a client
//! reports one that exits as a fault.

use std::path::Path;

use anyhow::Result;
use rmcp::model::{Implementation, ServerCapabilities, ServerConfig};
use rmcp::{ServerHandler, ServiceExt};

use crate::checkout::Checkout;

/// Whether `folder` is in a checkout that names a workspace, even one that is out of reach.
pub(crate) fn is_linked(folder: &Path) -> bool {
    Checkout::find(folder).is_ok_and(|checkout| {
        !matches!(checkout.team_link(), Ok(None)) || !matches!(checkout.workspace_id(), Ok(None))
    })
}

/// Answers one agent until it closes standard input.
pub(crate) async fn serve_nothing() -> Result<()> {
    let connection = IdleServer.serve(rmcp::transport::stdio()).await?;
    connection.waiting().await?;
    Ok(())
}

struct IdleServer;

impl ServerHandler for IdleServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("pathlore", env!("CARGO_PKG_VERSION")))
    }
}

//! `serve`: the dashboard, the API and MCP for one checkout, on loopback.

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result};
use axum::Router;
use axum::serve::ListenerExt;
use pathlore_core::t;
use serde::Serialize;
use tokio::net::TcpListener;

use super::output::Output;
use super::sync::reading_progress;
use super::{Cli, args};
use crate::checkout::Checkout;
use crate::client::{Access, Client};
use crate::http;
use crate::mcp::Mcp;

#[derive(Serialize)]
struct Ready<'a> {
    url: String,
    token: &'a str,
    workspace: &'a str,
    /// Opens the dashboard, signed in.
    sign_in: String,
}

pub(super) async fn serve(
    directory: &Path,
    args::Serve { dir, port, no_git, no_import }: args::Serve,
    out: Output,
) -> Result<()> {
    let checkout = Checkout::find(&dir.map_or_else(|| directory.to_owned(), |dir| directory.join(dir)))?;
    // First, so that a taken port leaves the checkout as it was.
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow::anyhow!(t!("port-in-use", port = port.to_string())),
            _ => anyhow::anyhow!(t!("port-unusable", port = port.to_string(), cause = error.to_string())),
        })?;
    let client = Client::local(&checkout, Access::Create).await?;
    if no_git {
        checkout.set_ignores_history(true)?;
    }
    let cli = Cli { checkout, client, out };
    let mut synced = cli.sync(reading_progress()).await?;
    synced.imported = cli.import_found(!no_import && cli.home()?.imported().is_none()).await?;

    let host = &cli.client.host;
    let url = format!("http://{}", listener.local_addr()?);
    let ready = Ready {
        sign_in: format!("{url}/?token={}", host.token),
        url,
        token: &host.token,
        workspace: &host.workspace.id,
    };
    out.answer(&ready, |text| {
        synced.describe(text);
        text.heading(t!("serve-ready", name = host.workspace.name));
        text.line(format!("  {}", ready.sign_in));
        text.aside(t!("serve-stop"));
    })?;

    if let Some(imported) = synced.imported.as_ref().filter(|_| out.json) {
        imported.describe_found_on_stderr();
    }

    let mcp = Mcp { client: cli.client.clone(), read_history: None }.into_http();
    let router = http::router(host.clone(), Router::new().route_service("/mcp", mcp));
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    // Every write is on disk before it is answered, so stopping needs no ceremony.
    tokio::select! {
        stopped = axum::serve(listener, router).into_future() => stopped.context(t!("serve-failed")),
        () = cli.keep_up(true) => Ok(()),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}

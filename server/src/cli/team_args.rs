//! The arguments of `serve --team` and of `admin`.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use pathlore_core::team::Role;
use pathlore_core::time::Timestamp;

use super::args::{Purge, choice};

#[derive(Args)]
#[group(requires = "team")]
pub(super) struct TeamServerFlags {
    #[arg(long, value_name = "URL")]
    pub database: Option<String>,
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    pub host: String,
    #[arg(long, value_name = "URL")]
    pub public_url: Option<String>,
    #[arg(long)]
    pub behind_proxy: bool,
    #[arg(long, value_name = "URL", requires = "oidc_client_id")]
    pub oidc_issuer: Option<String>,
    #[arg(long, value_name = "ID", requires = "oidc_issuer")]
    pub oidc_client_id: Option<String>,
    #[arg(long, value_name = "TEXT", requires = "oidc_issuer")]
    pub oidc_name: Option<String>,
    #[arg(long, value_name = "DOMAIN", requires = "oidc_issuer")]
    pub oidc_domain: Vec<String>,
    #[arg(long, value_name = "N", default_value = "60000")]
    pub rate_limit: NonZeroU32,
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    pub request_timeout: NonZeroU64,
    #[arg(long, value_name = "SECONDS", default_value = "900")]
    pub unload_after: NonZeroU64,
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    pub log_format: LogFormat,
    #[arg(long, value_name = "URL")]
    pub webhook_url: Option<String>,
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    pub webhook_interval: NonZeroU32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum LogFormat {
    Json,
    Text,
}

#[derive(Args)]
pub(super) struct Admin {
    #[arg(long, global = true, value_name = "URL")]
    pub database: Option<String>,
    #[command(subcommand)]
    pub action: AdminAction,
}

#[derive(Subcommand)]
pub(super) enum AdminAction {
    #[command(subcommand)]
    User(UserAction),
    #[command(subcommand)]
    Workspace(WorkspaceAction),
    Grant {
        name: String,
        slug: String,
        #[arg(value_parser = choice::<Role>())]
        role: Role,
        #[arg(long)]
        never_lower: bool,
    },
    Revoke {
        name: String,
        slug: String,
    },
    Invite {
        slug: String,
        #[arg(value_parser = choice::<Role>())]
        role: Role,
    },
    #[command(subcommand)]
    Token(TokenAction),
    Backup {
        file: PathBuf,
    },
    Restore {
        file: PathBuf,
        #[arg(long)]
        replace: bool,
    },
    // clap names a group after each type, and this one would clash with the flattened `Purge`.
    #[group(skip)]
    Purge {
        slug: String,
        #[command(flatten)]
        purge: Purge,
    },
}

#[derive(Subcommand)]
pub(super) enum UserAction {
    Add {
        name: String,
        #[arg(long)]
        admin: bool,
    },
    List,
    Reset {
        name: String,
    },
    Disable {
        name: String,
    },
    Enable {
        name: String,
    },
    Promote {
        name: String,
    },
    Demote {
        name: String,
    },
}

#[derive(Subcommand)]
pub(super) enum WorkspaceAction {
    Add {
        slug: String,
        #[arg(long, value_name = "TEXT")]
        name: Option<String>,
    },
    List,
    Members {
        slug: String,
    },
}

#[derive(Subcommand)]
pub(super) enum TokenAction {
    Add {
        name: String,
        #[arg(long, value_name = "TEXT")]
        label: Option<String>,
        #[arg(long)]
        agent: bool,
        #[arg(long, value_name = "SLUG")]
        workspace: Option<String>,
        #[arg(long, value_name = "TIME")]
        expires: Option<Timestamp>,
    },
    List {
        name: String,
    },
    Revoke {
        id: String,
    },
}

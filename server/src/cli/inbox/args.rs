//! The arguments of `inbox`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use pathlore_core::inbox::EntryKind;
use pathlore_core::item::{ItemId, Kind};

use crate::cli::args::{Fields, choice};

#[derive(Subcommand)]
pub(in crate::cli) enum InboxAction {
    Show {
        #[arg(value_name = "ID")]
        entry: String,
    },
    Approve(Box<Approve>),
    Decline(Chosen),
    Merge {
        #[arg(value_name = "ID", required = true)]
        entries: Vec<String>,
        #[arg(long, value_name = "ITEM")]
        into: ItemId,
    },
    Supersede {
        #[arg(value_name = "ID")]
        entry: String,
        #[arg(value_name = "ITEM")]
        older: ItemId,
    },
    Undo,
}

#[derive(Args)]
pub(in crate::cli) struct Chosen {
    #[arg(value_name = "ID", required_unless_present = "every")]
    pub entries: Vec<String>,
    #[arg(
        long = "all",
        value_name = "KIND",
        value_delimiter = ',',
        value_parser = choice::<EntryKind>(),
        conflicts_with = "entries"
    )]
    pub every: Vec<EntryKind>,
}

#[derive(Args)]
pub(in crate::cli) struct Approve {
    #[command(flatten)]
    pub chosen: Chosen,
    #[arg(long = "path", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[arg(long)]
    pub edit: bool,
    #[arg(long, value_parser = choice::<Kind>())]
    pub kind: Option<Kind>,
    #[command(flatten)]
    pub fields: Fields,
}

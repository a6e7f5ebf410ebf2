//! `list`: the items that pass some filters.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pathlore_core::api::ReadTable;
use pathlore_core::browse::{Column, Selection, UseFilter};
use pathlore_core::item::{Content, Item, Kind, Origin};
use pathlore_core::path::WorkspacePath;
use pathlore_core::{limits, t};
use serde_json::json;

use super::Env;
use super::args::choice;
use super::browse::kind_label;
use super::output::comma_list;

#[derive(Args)]
pub(super) struct List {
    path: Option<PathBuf>,
    #[arg(long, value_parser = choice::<Kind>())]
    kind: Option<Kind>,
    #[arg(long, conflicts_with = "Filters")]
    deleted: bool,
    #[command(flatten)]
    filters: Filters,
}

// The filters that only the server can apply.
#[derive(Args)]
struct Filters {
    #[arg(long, value_name = "WORDS")]
    title: Option<String>,
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    #[arg(long, value_parser = choice::<Origin>())]
    origin: Option<Origin>,
    #[arg(long, value_name = "FILE")]
    source: Option<String>,
    #[arg(long, conflicts_with = "advisory")]
    strict: bool,
    #[arg(long)]
    advisory: bool,
    #[arg(long, conflicts_with = "unreviewed")]
    reviewed: bool,
    #[arg(long)]
    unreviewed: bool,
    #[arg(long, value_name = "DAYS")]
    newer_than: Option<u32>,
    #[arg(long, value_name = "DAYS")]
    older_than: Option<u32>,
    #[arg(long = "use", value_name = "USE", value_parser = choice::<UseFilter>())]
    used: Option<UseFilter>,
    #[arg(long, value_name = "COLUMN", value_parser = choice::<Column>())]
    sort: Option<Column>,
    #[arg(long)]
    reverse: bool,
}

impl From<Filters> for Selection {
    fn from(filters: Filters) -> Self {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        Self {
            q: filters.title,
            author: filters.author,
            origin: filters.origin,
            source: filters.source,
            strict: either(filters.strict, filters.advisory),
            reviewed: either(filters.reviewed, filters.unreviewed),
            newer_than: filters.newer_than,
            older_than: filters.older_than,
            used: filters.used,
            sort: filters.sort,
            reverse: filters.reverse.then_some(true),
            ..Self::default()
        }
    }
}

pub(super) async fn list(env: &Env, args: List) -> Result<()> {
    let path = env.resolve_paths(args.path.as_slice())?.pop();
    let mut items = if args.deleted {
        env.client.deleted_items().await?
    } else {
        env.client.non_deleted_items().await?
    };
    if let Some(kind) = args.kind {
        items.retain(|item| item.content.kind == kind);
    }
    if let Some(path) = &path {
        items.retain(|item| concerns(&item.content, path));
    }
    let selection = Selection::from(args.filters);
    let is_filtered = selection != Selection::default();
    if is_filtered {
        items = select(env, items, selection).await?;
    }

    env.out.answer(&json!({ "items": items }), |text| {
        if !items.is_empty() {
            text.table(items.iter().map(item_row));
        } else if args.deleted {
            text.line(t!("list-none-deleted"));
        } else if is_filtered {
            text.line(t!("list-none-passes"));
        } else {
            text.line(t!("list-none"));
        }
    })
}

/// Those of `items` that pass `selection`, in its order.
async fn select(env: &Env, items: Vec<Item>, mut selection: Selection) -> Result<Vec<Item>> {
    let mut by_id: HashMap<_, _> = items
        .into_iter()
        .map(|item| (item.id.clone(), item))
        .collect();
    let mut selected = Vec::new();
    selection.limit = Some(limits::SAVES);
    for offset in (0..).step_by(limits::SAVES) {
        selection.offset = Some(offset);
        let selection = selection.clone();
        let table = env.client.call(&ReadTable { selection }).await?;
        selected.extend(table.rows.iter().filter_map(|row| by_id.remove(&row.id)));
        if offset + limits::SAVES >= table.total {
            break;
        }
    }
    Ok(selected)
}

/// Whether an item is pinned on `path`, above it or below it.
fn concerns(content: &Content, path: &WorkspacePath) -> bool {
    let mut scopes = content.paths.iter();
    scopes.any(|scope| scope.covers(path) || path.contains(scope.anchor()))
}

fn item_row(item: &Item) -> [String; 4] {
    [
        item.id.to_string(),
        kind_label(&item.content),
        item.content.title.clone(),
        comma_list(&item.content.paths),
    ]
}

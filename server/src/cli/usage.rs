//! `usage` and `flag`: what agents were told, and telling the team that an item is wrong.

use std::cmp::Reverse;

use anyhow::Result;
use clap::Args;
use pathlore_core::api::{FlagItem, ListUsage, Paging, ReadItemUsage, UsagePage, UsageRow};
use pathlore_core::inbox::{Fault, Feedback};
use pathlore_core::item::ItemId;
use pathlore_core::t;
use pathlore_core::usage::{Count, ItemUsage, Tally};

use super::Env;
use super::args::choice;
use super::output::Text;

#[derive(Args)]
pub(super) struct Flag {
    id: ItemId,
    #[arg(value_parser = choice::<Fault>())]
    fault: Fault,
    reason: String,
}

pub(super) async fn usage(env: &Env, id: Option<ItemId>) -> Result<()> {
    env.syncer().deliver_usage().await?;
    if let Some(id) = id {
        let usage = env.client.call(&ReadItemUsage { id }).await?;
        return env.out.answer(&usage, |text| describe_item(&usage, text));
    }

    let page = Paging::default();
    let mut items = env.client.all_pages(ListUsage { page }).await?;
    items.sort_by_key(|row| Reverse((row.total.characters, row.total.denied)));
    let all = UsagePage { items, next: None };
    env.out.answer(&all, |text| describe_all(&all.items, text))
}

fn describe_all(items: &[UsageRow], text: &mut Text) {
    let is_used = |row: &&UsageRow| row.total != Tally::default();
    let (used, unused): (Vec<_>, Vec<_>) = items.iter().partition(is_used);
    if used.is_empty() {
        text.line(t!("usage-none"));
        return;
    }

    let columns = [
        "id",
        "delivered",
        "characters",
        "crowded",
        "denied",
        "last",
        "title",
    ];
    let heading = columns.map(|column| t!(&format!("{}.{column}", "usage-column")));
    let rows = used.into_iter().map(|row| {
        [
            row.id.to_string(),
            row.total.delivered.to_string(),
            row.total.characters.to_string(),
            row.total.crowded_out.to_string(),
            row.total.denied.to_string(),
            row.last_delivered.map(|at| at.date()).unwrap_or_default(),
            row.title.clone(),
        ]
    });
    text.table(std::iter::once(heading).chain(rows));
    if !unused.is_empty() {
        text.aside(t!("usage-unused", count = unused.len()));
    }
}

fn describe_item(usage: &ItemUsage, text: &mut Text) {
    for (key, tally) in [("usage-month", &usage.month), ("usage-total", &usage.total)] {
        text.heading(t!(key));
        text.line(t!(
            "usage-tally",
            delivered = tally.delivered,
            characters = tally.characters,
            cut = tally.cut,
            crowded = tally.crowded_out,
            loaded = tally.loaded,
            read = tally.read,
            denied = tally.denied
        ));
    }
    for (key, counts) in [
        ("usage-places", &usage.places),
        ("usage-signals", &usage.signals),
        ("usage-clients", &usage.clients),
    ] {
        if !counts.is_empty() {
            let row = |Count { name, count }: &Count| [count.to_string(), name.clone()];
            text.heading(t!(key));
            text.table(counts.iter().map(row));
        }
    }
}

pub(super) async fn flag(env: &Env, Flag { id, fault, reason }: Flag) -> Result<()> {
    let body = Feedback { fault, reason };
    let entry = env.client.call(&FlagItem { id, body }).await?;
    env.out.answer(&entry, |text| {
        text.line(t!(
            "flag-done",
            title = entry.item.content.title,
            id = entry.id
        ));
    })
}

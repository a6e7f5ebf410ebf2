//! `related` and `areas`: which files change together.

use anyhow::Result;
use pathlore_core::api::{ReadAreas, ReadRelated};
use pathlore_core::cochange::{Area, Areas, Link, Related, WorkFilter};
use pathlore_core::item::Mention;
use pathlore_core::path::WorkspacePath;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::output::{Text, comma_list};
use super::{Env, args};

pub(super) async fn related(env: &Env, args: args::Related) -> Result<()> {
    let call = ReadRelated {
        path: env.resolve_paths(&args.paths)?,
        limit: Some(args.limit.get()),
        filter: WorkFilter {
            at: args.at,
            source: None,
        },
    };
    let answer = env.client.related(&call).await?;
    env.out
        .answer(&answer, |text| describe_related(&answer, &call.path, text))
}

fn describe_related(answer: &Related, asked: &[WorkspacePath], text: &mut Text) {
    text.table(answer.related.iter().map(|partner| {
        let mut remarks = vec![partner.in_words()];
        if asked.len() > 1 {
            remarks.push(t!("areas-with", paths = partner.of));
        }
        if partner.routine {
            remarks.push(t!("label-routine"));
        }
        let score = percent(partner.score);
        [score, partner.path.to_string(), remarks.join(", ")]
    }));

    if let Some(warning) = &answer.warning {
        text.heading(&warning.text);
    }
    if answer.related.is_empty() {
        text.line(t!("related-none", paths = comma_list(asked)));
    }
}

pub(super) async fn areas(env: &Env, args: args::Areas) -> Result<()> {
    let call = ReadAreas {
        routine: args.routine,
        hide_tests: args.hide_tests,
        limit: Some(args.limit.get()),
        filter: WorkFilter {
            at: args.at,
            source: None,
        },
    };
    let answer = env.client.call(&call).await?;
    env.out
        .answer(&answer, |text| describe_areas(&answer, text))
}

fn describe_areas(answer: &Areas, text: &mut Text) {
    if answer.pairs.is_empty() && answer.areas.iter().all(|area| area.links.is_empty()) {
        text.line(t!("areas-none"));
        return;
    }

    text.heading(t!("areas-heading"));
    text.table(answer.areas.iter().map(area_row));
    for area in &answer.areas {
        if !area.items.is_empty() {
            text.aside(format!("{}: {}", area.node.path, known_items(&area.items)));
        }
    }

    text.heading(t!("pairs-heading"));
    text.table(answer.pairs.iter().map(pair_row));

    for cluster in &answer.clusters {
        let mut remarks = vec![cluster.trend.as_str().to_owned()];
        if cluster.hidden {
            remarks.push(t!("label-hidden"));
        }
        text.heading(t!(
            "cluster-heading",
            count = cluster.paths.len(),
            notes = remarks.join(", ")
        ));
        for path in &cluster.paths {
            text.line(path.as_str());
        }
        if !cluster.items.is_empty() {
            text.aside(known_items(&cluster.items));
        }
    }
}

fn area_row(area: &Area) -> [String; 4] {
    let node = &area.node;
    let activity = t!("areas-changes", count = node.recent_changes);

    let mut remarks = vec![area.trend.as_str().to_owned()];
    if area.gap {
        remarks.push(t!("areas-gap"));
    } else if node.items > 0 {
        remarks.push(t!("areas-items", count = node.items));
    }

    let partners = if area.links.is_empty() {
        String::new()
    } else {
        let paths = area.links.iter().map(|link| link.other_end(&node.path));
        t!("areas-with", paths = comma_list(paths))
    };
    [
        node.path.to_string(),
        activity,
        remarks.join(", "),
        partners,
    ]
}

fn pair_row(pair: &Link) -> [String; 4] {
    let mut remarks = vec![pair.trend.as_str().to_owned()];
    if pair.hidden {
        remarks.push(t!("label-hidden"));
    }
    if pair.routine {
        remarks.push(t!("label-routine"));
    }
    [
        percent(pair.strength),
        format!("{} ↔ {}", pair.a, pair.b),
        t!("areas-shared", count = pair.shared),
        remarks.join(", "),
    ]
}

fn known_items(items: &[Mention]) -> String {
    let titles: Vec<_> = items.iter().map(|item| item.title.as_str()).collect();
    t!("areas-known", titles = titles.join("; "))
}

/// Formats 0.5 as ` 50%`, padded so that a column of them lines up.
fn percent(share: f64) -> String {
    format!("{:>3.0}%", share * 100.0)
}

//! The commands that read items: `list`, `show` and `search`.

use anyhow::Result;
use pathlore_core::api::{ReadSuccession, SearchResults, SearchWorkspace};
use pathlore_core::browse::Succession;
use pathlore_core::item::{Content, Item, ItemId};
use pathlore_core::merge::Field;
use pathlore_core::retrieval::Matching;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::conflicts::state_label;
use super::output::{Text, comma_list};
use super::proposals::proposals_to_show;
use super::{Env, args};

/// The item's kind as a word within a sentence, such as "memory" or "strict rule".
pub(super) fn kind_label(content: &Content) -> String {
    if content.is_strict_rule() {
        t!("strict-rule")
    } else {
        content.kind.label().to_lowercase()
    }
}

pub(super) async fn show(env: &Env, args: args::Show) -> Result<()> {
    let item = env.client.item(&args.id, args.revision).await?;
    let succession = match args.revision {
        Some(_) => Succession::default(),
        None => succession_to_show(env, &args.id).await,
    };
    let proposals = proposals_to_show(env, &item).await;
    env.out.answer(&item, |text| {
        describe_item(&item, &succession, text);
        for proposal in &proposals {
            let state = state_label(proposal);
            text.line(t!("item-proposal", id = proposal.id, state = state));
        }
    })
}

/// What an item supersedes and what supersedes it. This is empty with `--json`, which does not
/// print it, and from a server of an earlier release.
pub(super) async fn succession_to_show(env: &Env, id: &ItemId) -> Succession {
    if env.out.json {
        return Succession::default();
    }
    let call = ReadSuccession { id: id.clone() };
    env.client.call(&call).await.unwrap_or_default()
}

fn describe_item(item: &Item, succession: &Succession, text: &mut Text) {
    let content = &item.content;
    text.heading(&content.title);
    text.aside(t!(
        "item-byline",
        kind = kind_label(content),
        paths = comma_list(&content.paths),
        number = item.number,
        who = item.updated.who(),
        date = item.updated.at.date()
    ));

    // The optional fields are shown only where they differ from their defaults.
    let with_defaults = Content::new(
        content.kind,
        content.title.clone(),
        content.body.clone(),
        content.paths.clone(),
    );
    let has_all_superseded_titles = succession.supersedes.len() >= content.supersedes.len();
    for field in Field::changed(&with_defaults, content) {
        if field == Field::Supersedes && has_all_superseded_titles {
            continue;
        }
        text.aside(format!("{}: {}", field.label(), field.shown(content)));
    }

    for older in &succession.supersedes {
        text.aside(t!("item-supersedes", title = older.title, id = older.id));
    }
    for older in &succession.still_current {
        text.line(t!("item-still-current", title = older.title, id = older.id));
    }
    if let Some(newer) = &succession.superseded_by {
        text.line(t!("item-superseded", title = newer.title, id = newer.id));
    }
    if item.is_captured() {
        text.line(t!("item-captured"));
    } else if !item.reviewed {
        text.line(t!("item-unreviewed"));
    }

    text.gap();
    text.lines(&content.body);
}

pub(super) async fn search(env: &Env, args: args::Search) -> Result<()> {
    env.syncer().embed_latest().await;
    let call = SearchWorkspace {
        q: args.words.join(" "),
        kind: args.kind,
        limit: Some(args.limit.get()),
    };
    let results = env.client.call(&call).await?;
    env.out
        .answer(&results, |text| describe_results(&results, text))
}

fn describe_results(results: &SearchResults, text: &mut Text) {
    let found = &results.found;
    if found.total == 0 {
        text.line(t!("search-none"));
        if results.matching == Matching::Words {
            text.aside(t!("model-off"));
        }
        return;
    }

    text.table(found.items.iter().map(|item| {
        let mut paths = comma_list(&item.paths);
        if let Some(newer) = &item.superseded_by {
            paths = t!(
                "search-superseded",
                paths = paths,
                title = newer.title,
                id = newer.id
            );
        }
        let kind = item.kind.label().to_lowercase();
        [item.id.to_string(), kind, item.title.clone(), paths]
    }));
    if found.total > found.items.len() {
        text.aside(t!("search-more", count = found.total - found.items.len()));
    }
}

//! `audit`: lists suggestions about knowledge that may have gone wrong, and acts on one.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{ListSuggestions, SaveItem};
use pathlore_core::audit::{Suggestion, Verdict};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use serde_json::json;

use super::Env;
use super::args::AuditAction;
use super::items::describe_saved;
use super::output::Text;
use super::plan::approve;

pub(super) async fn list(env: &Env, limit: NonZeroUsize) -> Result<()> {
    let limit = limit.get();
    let call = ListSuggestions { limit: Some(limit) };
    let found = env.client.call(&call).await?;

    // Only the text mentions suggested pins, and a server of an earlier release has none.
    let mut pin_count = 0;
    if !env.out.json
        && let Ok(pins) = env.client.suggested_pins(0).await
    {
        pin_count = pins.total;
    }

    env.out.answer(&found, |text| {
        for suggestion in &found.suggestions {
            describe(suggestion, text);
        }
        text.gap();
        if found.total > limit {
            text.aside(t!("search-more", count = found.total - limit));
        }
        if found.total == 0 {
            text.line(t!("audit-none"));
        } else {
            text.line(t!("audit-next"));
        }
        if pin_count > 0 {
            text.line(t!("audit-pins", count = pin_count));
        }
    })
}

fn describe(suggestion: &Suggestion, text: &mut Text) {
    let mut concern = suggestion.concern.label();
    if suggestion.task {
        concern = t!("audit-task", concern = concern);
    }
    text.heading(format!("{}  {concern}", suggestion.id));
    text.line(&suggestion.evidence);

    for (index, item) in suggestion.items.iter().enumerate() {
        text.line(format!("  {} ({})", item.title, item.id));
        if let Some(quote) = suggestion.quotes.get(index)
            && !quote.is_empty()
            && *quote != item.title
        {
            text.aside(format!("    {quote}"));
        }
    }
    if let Some(fix) = &suggestion.fix {
        text.aside(t!("audit-fix", label = fix.label));
    }
}

pub(super) async fn act(env: &Env, action: AuditAction) -> Result<()> {
    match action {
        AuditAction::Fix {
            suggestion,
            dry_run,
        } => apply_fix(env, &suggestion, dry_run).await,
        AuditAction::Confirm { suggestion } => judge(env, &suggestion, Verdict::Confirm).await,
        AuditAction::Dismiss { suggestion } => judge(env, &suggestion, Verdict::Dismiss).await,
        AuditAction::Refresh { suggestion } => judge(env, &suggestion, Verdict::Refresh).await,
    }
}

async fn judge(env: &Env, id: &str, verdict: Verdict) -> Result<()> {
    let suggestion = find(env, id).await?;
    let judgement = env.client.judge(suggestion, verdict).await?;
    env.out.answer(&judgement, |text| {
        let key = format!("audit-judged.{}", verdict.as_str());
        text.line(t!(&key));
    })
}

async fn apply_fix(env: &Env, id: &str, is_dry_run: bool) -> Result<()> {
    let Suggestion { fix, items, .. } = find(env, id).await?;
    let no_fix = || t!("audit-no-fix", id = items[0].id);
    let fix = fix.with_context(no_fix)?;

    let mut current = Vec::new();
    for step in &fix.saves {
        current.push(env.client.item(&step.id, None).await?);
    }
    let plan = fix.plan(&current).with_context(|| t!("audit-changed"))?;
    ensure!(!plan.is_merge_that_denies_more(), no_fix());
    if !approve(&plan, is_dry_run, env.out)? {
        return Ok(());
    }

    let mut saved = Vec::new();
    for step in fix.saves {
        let call = SaveItem {
            id: step.id,
            body: step.save,
        };
        saved.push(env.client.call(&call).await?);
    }
    env.out.answer(&json!({ "items": saved }), |text| {
        for item in &saved {
            describe_saved(item, text);
        }
    })
}

async fn find(env: &Env, id: &str) -> Result<Suggestion> {
    let found = env.client.suggestion(id).await?;
    found.with_context(|| t!("audit-no-such", id = id))
}

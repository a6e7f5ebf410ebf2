//! Shows what a fix or a restore would do, before it is done.

use anyhow::{Result, bail};
use pathlore_core::audit::Plan;
use pathlore_core::item::ContentField;
use pathlore_core::merge::{self, Difference, Side};
use pathlore_core::t;
use serde_json::{Value, json};

use super::input::{ask, is_interactive};
use super::output::{Output, Text, note};

/// Prints the whole effect of `plan`, and returns whether to carry it out. A person at a terminal
/// is asked first if it merges items or changes what is denied.
pub(super) fn approve(plan: &Plan, is_dry_run: bool, out: Output) -> Result<bool> {
    // With `--json` a command prints one value, which is the result unless there will be none.
    if is_dry_run || !out.json {
        out.answer(&to_json(plan), |text| describe(plan, text))?;
    }
    if is_dry_run {
        return Ok(false);
    }

    if plan.needs_confirmation() && is_interactive(out) {
        note(&t!("plan-question"));
        if ask(&[('y', true), ('n', false)])? != Some(true) {
            bail!(t!("plan-declined"));
        }
    }
    Ok(true)
}

fn to_json(plan: &Plan) -> Value {
    let mut changes = Vec::new();
    for change in &plan.changes {
        let consequences = plan.difference(change).consequences;
        let sentences: Vec<_> = consequences.iter().map(ToString::to_string).collect();
        changes.push(json!({
            "before": change.before,
            "after": change.after,
            "consequences": sentences,
        }));
    }
    json!({ "changes": changes })
}

fn describe(plan: &Plan, text: &mut Text) {
    for change in &plan.changes {
        let item = &change.before;
        text.heading(format!("{} ({})", item.content.title, item.id));
        describe_difference(&plan.difference(change), text);
    }
    if let Some(lost) = plan.lost_in_merge() {
        text.heading(t!("plan-lost"));
        describe_difference(&lost, text);
    }
    text.gap();
}

/// Writes what agents will notice, every field that differs, and a diff of the body.
pub(super) fn describe_difference(difference: &Difference, text: &mut Text) {
    if difference.is_empty() {
        text.line(t!("diff-none"));
    }
    text.lines(&difference.to_string());
    for change in &difference.fields {
        if change.field == ContentField::Body {
            let lines = merge::diff_lines(change.value(Side::Removed), change.value(Side::Added));
            text.diff(&lines);
        }
    }
}

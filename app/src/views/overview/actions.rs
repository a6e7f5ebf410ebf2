//! Acts on a suggestion: applies its fix or records a verdict, and offers to undo either.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{JudgeSuggestion, ReadItem, SaveItem, Undo};
use pathlore_core::audit::{Fix, Judgement, Plan, PlannedChange, Verdict};
use pathlore_core::item::ItemId;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use crate::data;
use crate::data::call::CallError;
use crate::ui::controls::{button, modal};
use crate::ui::undo::UndoNotice;
use crate::ui::{self, diff, notice};

/// Runs one action at a time. It outlives the rows, which are redrawn after every save.
#[derive(Clone, Copy)]
pub(super) struct Actions {
    /// A fix whose effect the user is reading.
    unconfirmed: RwSignal<Option<(Fix, Plan)>>,
    error: RwSignal<Option<String>>,
    is_busy: StoredValue<bool>,
    undo_notice: UndoNotice,
}

impl Actions {
    pub(super) fn new() -> Self {
        Self {
            unconfirmed: RwSignal::new(None),
            error: RwSignal::new(None),
            is_busy: StoredValue::new(false),
            undo_notice: UndoNotice::get(),
        }
    }

    /// Records a verdict on the suggestion `id`, which is about the item called `title`.
    pub(super) fn judge(self, id: ItemId, body: Judgement, title: String) {
        self.run(async move {
            let verdict = body.verdict;
            data::send(JudgeSuggestion {
                id: id.clone(),
                body,
            })
            .await?;

            let mut undo = Undo::default();
            undo.add_verdict(id, verdict);
            self.undo_notice
                .offer(describe_verdict(verdict, &title), undo);
            Ok(())
        });
    }

    /// Applies `fix` at once if its label says all that it does, and otherwise shows it first.
    pub(super) fn fix(self, fix: Fix) {
        self.run(async move {
            let plan = load_plan(&fix).await?;
            if plan.needs_confirmation() {
                self.unconfirmed.try_set(Some((fix, plan)));
                return Ok(());
            }
            self.save(fix, &plan).await
        });
    }

    fn confirm(self) {
        let Some((fix, _)) = self.unconfirmed.get_untracked() else {
            return;
        };
        self.unconfirmed.set(None);
        self.run(async move {
            // Someone may have saved one of the items while the user was reading.
            let plan = load_plan(&fix).await?;
            self.save(fix, &plan).await
        });
    }

    /// Sends the saves in order. If one fails, those before it can still be undone.
    async fn save(self, fix: Fix, plan: &Plan) -> Result<(), CallError> {
        let mut undo = Undo::default();
        for (step, change) in fix.saves.into_iter().zip(&plan.changes) {
            let call = SaveItem {
                id: step.id,
                body: step.save,
            };
            undo.add_save(&change.before.version, &data::send(call).await?);
            self.undo_notice
                .offer(describe_change(change), undo.clone());
        }
        Ok(())
    }

    fn run(self, action: impl Future<Output = Result<(), CallError>> + 'static) {
        if self.is_busy.get_value() {
            return;
        }
        self.is_busy.set_value(true);
        spawn_local(async move {
            let error = action.await.err();
            self.error.try_set(error.map(|error| error.message));
            self.is_busy.try_set_value(false);
        });
    }

    /// Why the last action failed, and the dialog of a fix that waits to be confirmed.
    pub(super) fn view(self) -> AnyView {
        let dialog = move || {
            let (fix, plan) = self.unconfirmed.get()?;
            Some(untrack(|| self.dialog(fix.label, &plan)))
        };
        (notice::error(self.error), dialog).into_any()
    }

    fn dialog(self, label: String, plan: &Plan) -> AnyView {
        let mut sections = Vec::new();
        for change in &plan.changes {
            let title = &change.before.content.title;
            let heading = if change.after.deleted {
                t!("fix-deletes", title = title)
            } else {
                t!("fix-keeps", title = title)
            };
            let effect = diff::difference(plan.difference(change));
            sections.push(ui::section(heading, String::new(), effect));
        }
        if let Some(lost) = plan.lost_in_merge() {
            let comparison = diff::difference(lost);
            sections.push(ui::section(
                t!("fix-lost"),
                t!("fix-lost-aside"),
                comparison,
            ));
        }

        let cancel = move || self.unconfirmed.set(None);
        let body = view! {
            <div class="plan">{sections}</div>
            <div class="actions">
                {button("", t!("cancel"), cancel)}
                {button("primary", label, move || self.confirm())}
            </div>
        };
        modal(
            t!("fix-title"),
            body.into_any(),
            Callback::new(move |()| cancel()),
        )
    }
}

async fn load_plan(fix: &Fix) -> Result<Plan, CallError> {
    let mut items = Vec::new();
    for step in &fix.saves {
        let id = step.id.clone();
        items.push(data::send(ReadItem { id, number: None }).await?);
    }
    fix.plan(&items)
        .ok_or_else(|| CallError::without_answer(t!("fix-outdated")))
}

fn describe_verdict(verdict: Verdict, title: &str) -> String {
    t!(
        &format!("verdict-given.{}", verdict.as_str()),
        title = title
    )
}

fn describe_change(change: &PlannedChange) -> String {
    let title = &change.before.content.title;
    if change.after.deleted {
        t!("fix-deleted", title = title)
    } else {
        t!("fix-saved", title = title)
    }
}

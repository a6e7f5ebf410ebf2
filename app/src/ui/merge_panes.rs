//! The three versions of a merge side by side, each under its author's name, with changed words
//! marked.

use leptos::prelude::*;
use pathlore_core::browse::SideNames;
use pathlore_core::item::Item;
use pathlore_core::merge::{self, Field, Hunk, HunkKind, MergeSession, Span};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::{diff, facts, signature, time};

/// An unchanged stretch of more bytes than this has its middle left out.
const MAX_UNCHANGED_BYTES: usize = 1000;

/// This many bytes of such a stretch are shown at each end.
const CONTEXT_BYTES: usize = 200;

/// Two passages of more bytes than this in all are not compared word by word. Thousands of marks
/// would be slow to draw, and no help in reading.
const MAX_COMPARED_BYTES: usize = 40_000;

/// Only this many bytes of a changed passage are shown. Picking it shows all of it in the result.
const MAX_CHANGED_BYTES: usize = MAX_COMPARED_BYTES / 2;

#[derive(Clone, Copy)]
enum Pane {
    Base,
    Theirs,
    Mine,
}

impl Pane {
    const ALL: [Self; 3] = [Self::Base, Self::Theirs, Self::Mine];

    fn class(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::Theirs => "theirs",
            Self::Mine => "mine",
        }
    }
}

pub(crate) fn panes(session: &MergeSession) -> AnyView {
    let mut texts: [Vec<AnyView>; 3] = Default::default();
    for (index, hunk) in session.hunks().iter().enumerate() {
        for (text, piece) in texts.iter_mut().zip(hunk_in_each_pane(index, hunk)) {
            text.push(piece);
        }
    }

    let panes: Vec<_> = Pane::ALL
        .into_iter()
        .zip(texts)
        .map(|(which, text)| pane(which, session, text))
        .collect();
    view! { <div class="panes">{panes}</div> }.into_any()
}

fn pane(which: Pane, session: &MergeSession, text: Vec<AnyView>) -> AnyView {
    let sides = session.sides();
    let names = SideNames::new(&sides.current, &sides.mine);
    let (version, name, subtitle_key) = match which {
        Pane::Base => (&sides.base, t!("side-base"), "side-base-state"),
        Pane::Theirs => (&sides.current, names.current, "side-theirs-state"),
        Pane::Mine => (&sides.mine, names.mine, "side-mine-state"),
    };
    let stamp = &version.updated;
    let byline = if name.contains(&stamp.who()) {
        time(stamp.at)
    } else {
        signature(stamp)
    };
    view! {
        <section class=format!("pane card {}", which.class())>
            <header>
                <div>
                    <h2>{name.clone()}</h2>
                    <span class="muted">{t!(subtitle_key, number = version.number)}</span>
                </div>
                {byline}
            </header>
            {changed_fields(&sides.base, version)}
            <pre tabindex="0" aria-label=name>{text}</pre>
        </section>
    }
    .into_any()
}

/// The fields other than the body that `version` changed, if there are any.
fn changed_fields(base: &Item, version: &Item) -> Option<AnyView> {
    let mut fields = Vec::new();
    for field in Field::changed(&base.content, &version.content) {
        if field != Field::Body {
            let value = view! { <mark>{field.shown(&version.content)}</mark> };
            fields.push((field.label(), value.into_any()));
        }
    }
    (!fields.is_empty()).then(|| facts(fields))
}

/// Draws one hunk three times, in the order of [`Pane::ALL`].
fn hunk_in_each_pane(index: usize, hunk: &Hunk) -> [AnyView; 3] {
    if hunk.kind == HunkKind::Same {
        let text = abridged(&hunk.base);
        return Pane::ALL.map(|_| text.clone().into_any());
    }

    let [removed_by_them, theirs] = compare(&hunk.base, &hunk.current);
    let [removed_by_me, mine] = compare(&hunk.base, &hunk.mine);
    let base = match hunk.kind {
        HunkKind::Mine => removed_by_me,
        HunkKind::Conflict => all_changed(&hunk.base),
        _ => removed_by_them,
    };
    [base, theirs, mine].map(|spans| {
        let text = diff::spans(&spans);
        if hunk.kind == HunkKind::Conflict {
            view! { <span class="clash" data-hunk=index>{text}</span> }.into_any()
        } else {
            text.into_any()
        }
    })
}

fn compare(old: &str, new: &str) -> [Vec<Span>; 2] {
    if old.len() + new.len() > MAX_COMPARED_BYTES && old != new {
        [all_changed(old), all_changed(new)]
    } else {
        merge::diff_words(old, new)
    }
}

/// Marks a whole passage. If it is very long, a note takes the place of its end.
fn all_changed(text: &str) -> Vec<Span> {
    let (shown, rest) = text.split_at(text.floor_char_boundary(MAX_CHANGED_BYTES));
    let mut spans = vec![Span {
        text: shown.to_owned(),
        changed: true,
    }];
    if !rest.is_empty() {
        let note = t!("passage-goes-on", count = rest.chars().count());
        spans.push(Span {
            text: format!("\n{note}\n"),
            changed: false,
        });
    }
    spans
}

fn abridged(text: &str) -> String {
    if text.len() <= MAX_UNCHANGED_BYTES {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(CONTEXT_BYTES)];
    let tail = &text[text.floor_char_boundary(text.len() - CONTEXT_BYTES)..];
    format!("{head}\n{}\n{tail}", t!("unchanged-stretch"))
}

/// Outlines the conflict at index `hunk` in all three panes, and scrolls each pane to it. `None`
/// only removes the previous outline.
pub(crate) fn highlight(hunk: Option<usize>) {
    for pane in Pane::ALL {
        let find = |selector: &str| {
            let selector = format!(".pane.{} {selector}", pane.class());
            document().query_selector(&selector).ok().flatten()
        };
        if let Some(previous) = find(".clash.current") {
            previous.set_class_name("clash");
        }

        if let Some(hunk) = hunk
            && let Some(clash) = find(&format!("[data-hunk='{hunk}']"))
            && let Some(text) = find("pre")
        {
            clash.set_class_name("clash current");
            // It comes to rest a third of the way down the pane.
            let pane_top = text.get_bounding_client_rect().top();
            let offset = clash.get_bounding_client_rect().top() - pane_top;
            text.scroll_by_with_x_and_y(0.0, offset - f64::from(text.client_height()) / 3.0);
        }
    }
}

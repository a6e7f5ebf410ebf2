//! The editor's fields.

mod markdown;
mod paths;
mod supersedes;

use leptos::prelude::*;
use pathlore_core::item::Kind;
use pathlore_core::merge::Field;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

pub(crate) use self::markdown::markdown;
use super::controls::{options, select};
use crate::data::draft::Draft;

/// The inputs for all of a draft's fields.
pub(crate) fn fields(draft: RwSignal<Draft>) -> AnyView {
    let input = |field| input_for(field, draft);
    view! {
        {input(Field::Title)}
        <div class="field-row">
            {input(Field::Kind)}
            {input(Field::Priority)}
            {input(Field::Activation)}
            {input(Field::Enforcement)}
        </div>
        {input(Field::Body)}
        <div class="field-row">
            {input(Field::Paths)}
            {input(Field::Requires)}
        </div>
        {paths::backtest(draft)}
        <div class="field-row">
            {input(Field::Forbid)}
            {input(Field::Description)}
        </div>
        {input(Field::Supersedes)}
    }
    .into_any()
}

/// The input for one field. A new field needs an arm here, and a place in [`fields`].
fn input_for(field: Field, draft: RwSignal<Draft>) -> AnyView {
    match field {
        Field::Title => title(Binding::new(
            draft,
            |draft| &draft.content.title,
            |draft, text| draft.content.title = text,
        )),
        Field::Kind => choice(field, draft, |draft| &mut draft.content.kind),
        Field::Priority => choice(field, draft, |draft| &mut draft.content.priority),
        Field::Activation => choice(field, draft, |draft| &mut draft.content.activation),
        Field::Enforcement => only_for_rules(draft, move || {
            choice(field, draft, |draft| &mut draft.content.enforcement)
        }),
        Field::Body => {
            let body = Binding::new(
                draft,
                |draft| &draft.content.body,
                |draft, text| draft.content.body = text,
            );
            let source = super::source_file(&draft.read_untracked().content);
            markdown(field.label(), body.text.into(), body.on_input, source)
        }
        Field::Paths => paths::pinned(draft),
        Field::Requires => paths::required(draft),
        Field::Forbid => {
            let patterns = Binding::new(
                draft,
                |draft| &draft.forbid,
                |draft, text| draft.forbid = text,
            );
            only_for_rules(draft, move || {
                text_area(field, Font::Monospace, t!("forbid-help"), patterns)
            })
        }
        Field::Description => {
            let description = Binding::new(
                draft,
                |draft| draft.content.description.as_deref().unwrap_or_default(),
                |draft, text| draft.content.description = (!text.is_empty()).then_some(text),
            );
            text_area(field, Font::Normal, t!("description-help"), description)
        }
        Field::Supersedes => supersedes::field(draft),
        // An item is deleted and restored on its own page.
        Field::Deleted => ().into_any(),
    }
}

/// Connects a text input to one part of a draft.
#[derive(Clone, Copy)]
struct Binding {
    text: Memo<String>,
    on_input: Callback<String>,
}

impl Binding {
    fn new(
        draft: RwSignal<Draft>,
        read: fn(&Draft) -> &str,
        write: fn(&mut Draft, String),
    ) -> Self {
        Self {
            text: Memo::new(move |_| read(&draft.read()).to_owned()),
            on_input: Callback::new(move |text| draft.update(|draft| write(draft, text))),
        }
    }
}

/// Draws `input` only while the draft's kind is `rule`.
fn only_for_rules(draft: RwSignal<Draft>, input: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let is_rule = Memo::new(move |_| draft.read().content.kind == Kind::Rule);
    let draw = move || is_rule.get().then(&input);
    draw.into_any()
}

fn title(binding: Binding) -> AnyView {
    view! {
        <label class="field title">
            <span>{Field::Title.label()}</span>
            <input
                name="title"
                required
                placeholder=t!("title-placeholder")
                prop:value=binding.text
                on:input=move |event| binding.on_input.run(event_target_value(&event))
            />
        </label>
    }
    .into_any()
}

/// The font of a text area.
#[derive(Clone, Copy)]
enum Font {
    Normal,
    Monospace,
}

fn text_area(field: Field, font: Font, help: String, binding: Binding) -> AnyView {
    let class = match font {
        Font::Normal => "",
        Font::Monospace => "code",
    };
    view! {
        <label class="field">
            <span>{field.label()}</span>
            <textarea
                name=field.as_str()
                class=class
                rows="2"
                spellcheck="false"
                prop:value=binding.text
                on:input=move |event| binding.on_input.run(event_target_value(&event))
            ></textarea>
            <small>{help}</small>
        </label>
    }
    .into_any()
}

/// A drop-down list for the enum that `value_in` finds in the draft.
fn choice<T: Spelled>(
    field: Field,
    draft: RwSignal<Draft>,
    value_in: fn(&mut Draft) -> &mut T,
) -> AnyView {
    let selected = Memo::new(move |_| {
        // `value_in` needs `&mut` even to read, so it is given a copy.
        let mut copy = draft.get();
        value_in(&mut copy).as_str().to_owned()
    });
    let on_change = Callback::new(move |spelling: String| {
        if let Some(value) = T::from_spelling(&spelling) {
            *value_in(&mut draft.write()) = value;
        }
    });
    select(field.label(), options::<T>(), selected.into(), on_change)
}

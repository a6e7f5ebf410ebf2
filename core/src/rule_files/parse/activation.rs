//! Works out from a rule's front matter when its client would have used it.

use crate::item::Activation;
use crate::rule_files::Format;
use crate::rule_files::front_matter::FrontMatter;

/// When a rule applies. One that its client gave only on request is still given only on request.
pub(super) struct Trigger {
    pub activation: Activation,
    /// In the client's own syntax. With none, the rule covers its whole folder.
    pub globs: Vec<String>,
}

impl Trigger {
    const ALWAYS: Self = Self {
        activation: Activation::Auto,
        globs: Vec::new(),
    };

    /// Reads the trigger, and removes the keys that it used from `front_matter`.
    pub(super) fn take_from(
        front_matter: &mut FrontMatter,
        format: Format,
        has_description: bool,
    ) -> Self {
        let globs = take_globs(front_matter, format);

        // Cursor's scheme, which others share: globs attach a rule, a description lets the agent
        // choose it, and a rule with neither has to be asked for.
        let implied = if !globs.is_empty() {
            Activation::Auto
        } else if has_description {
            Activation::Intent
        } else {
            Activation::Manual
        };

        let activation = match format {
            Format::CursorRule => {
                if front_matter.take_flag("alwaysApply") {
                    return Self::ALWAYS;
                }
                implied
            }
            Format::CopilotRule => implied,
            Format::WindsurfRule => {
                let trigger = front_matter.take_text("trigger");
                match trigger.map(|trigger| trigger.to_lowercase()).as_deref() {
                    Some("always_on") => return Self::ALWAYS,
                    Some("model_decision") => Activation::Intent,
                    Some("glob") | None => implied,
                    Some(_) => Activation::Manual,
                }
            }
            Format::Skill => {
                if front_matter.take_flag("disable-model-invocation") {
                    Activation::Manual
                } else {
                    Activation::Intent
                }
            }
            Format::ClaudeMemory
            | Format::GeminiMemory
            | Format::Agents
            | Format::ClaudeRule
            | Format::Standing
            | Format::Ruler
            | Format::Markdown => Activation::Auto,
        };
        Self { activation, globs }
    }
}

/// Takes the globs that a rule applies to. A scope cannot exclude files, so any glob such as
/// `!tests/**` is put back under the key `excluded`, to be kept in the item's source.
fn take_globs(front_matter: &mut FrontMatter, format: Format) -> Vec<String> {
    let key = match format {
        Format::CursorRule | Format::WindsurfRule => "globs",
        Format::CopilotRule => "applyTo",
        Format::ClaudeMemory
        | Format::GeminiMemory
        | Format::Agents
        | Format::ClaudeRule
        | Format::Standing
        | Format::Ruler
        | Format::Skill
        | Format::Markdown => "paths",
    };
    let (excluded, included): (Vec<_>, Vec<_>) = front_matter
        .take_globs(key)
        .into_iter()
        .partition(|glob| glob.starts_with('!'));

    if !excluded.is_empty() {
        let fields = &mut front_matter.fields;
        fields.insert("excluded".into(), excluded.into());
    }
    included
}

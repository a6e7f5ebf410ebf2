//! Finds what a prompt states that is meant to last: "from now on…", "we decided…", "never…".
//!
//! [`prose`] picks out what the person wrote themselves, and [`words`] cuts that into sentences.
//! [`evidence`] weighs the [`cues`] in each, which [`english`] and [`portuguese`] list as
//! [`phrases`]. [`selection`] gathers the sentences that belong together, and [`title`] names them.
//!
//! A false capture costs more than a missed one, so every doubt is settled against capturing.

mod cues;
mod english;
mod evidence;
mod language;
mod phrases;
mod portuguese;
mod prose;
mod selection;
mod sentence;
mod shortening;
#[cfg(test)]
mod tests;
mod title;
mod words;

use self::cues::Cue;
use self::selection::{MAX_TEXT_CHARS, Prose, Selection};
use crate::text;

/// A prompt with more rules than this is a pasted rule file, unless it says that they are to last.
const MAX_STATEMENTS: usize = 5;

/// Something that a person said and meant to last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Their own words.
    pub text: String,
    /// One short line, made from those words.
    pub title: String,
    /// Whether it says what one must or must not do, as opposed to a decision or a fact.
    pub is_instruction: bool,
    pub extent: Extent,
}

/// Where a statement says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Unstated,
    /// "In this repo", "everywhere".
    Workspace,
    /// "In this file".
    TheseFiles,
}

/// The statements in `prompt` that are meant to last, in order.
pub fn lasting_statements(prompt: &str) -> Vec<Statement> {
    let prose = Prose::of(prose::unwrapped(prompt));
    let mut selections = prose.select();
    if selections.len() > MAX_STATEMENTS {
        selections.retain(|selection| selection.has(Cue::is_explicit));
        selections.truncate(MAX_STATEMENTS);
    }
    selections.iter().map(statement_of).collect()
}

fn statement_of(selection: &Selection) -> Statement {
    let gives_order =
        selection.has(Cue::gives_order) || selection.says(|language| language.instructions);
    let extent = if selection.says(|language| language.these_files) {
        Extent::TheseFiles
    } else if selection.has(|cue| cue == Cue::Workspace) {
        Extent::Workspace
    } else {
        Extent::Unstated
    };
    Statement {
        text: text::shortened(selection.text(), MAX_TEXT_CHARS),
        title: title::of(selection),
        is_instruction: gives_order && !selection.has(|cue| cue == Cue::Decision),
        extent,
    }
}

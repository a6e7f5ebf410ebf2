//! Splits an item's text into the sentences that the checks read and quote.

use crate::index::IndexedItem;
use crate::text::markdown;

/// A quotation in a suggestion is cut to this length.
const QUOTE_CHARS: usize = 200;

/// Text is not wrapped at fewer columns than this.
const NARROWEST_WRAP: usize = 60;

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 6] = ["e.g", "E.g", "i.e", " vs", " p", " ex"];

/// What follows one of these in a sentence is only an example.
const EXAMPLE_MARKS: [&str; 9] = [
    "e.g.",
    "for example",
    "for instance",
    "such as",
    "example:",
    "examples:",
    " like `",
    "por exemplo",
    "p. ex.",
];

/// The title, then each sentence or line of the body outside blocks of code.
pub(super) fn sentences(item: IndexedItem<'_>) -> impl Iterator<Item = &str> {
    let outside_code = item.body().split("```").step_by(2);
    let in_body = outside_code
        .flat_map(unwrapped_lines)
        .map(without_list_marker)
        .flat_map(split_sentences)
        .map(str::trim)
        .filter(|sentence| !sentence.is_empty());
    std::iter::once(item.title()).chain(in_body)
}

/// The lines of `text`, with those that only carry on a wrapped sentence joined to the one before.
fn unwrapped_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let (mut start, mut end) = (0, 0);
    let mut previous = "";
    for line in text.split_inclusive('\n') {
        if !carries_on(previous.trim_end(), line.trim()) {
            lines.push(&text[start..end]);
            start = end;
        }
        end += line.len();
        previous = line;
    }
    lines.push(&text[start..]);
    lines
}

fn carries_on(previous: &str, line: &str) -> bool {
    let was_wrapped = previous.len() + line.find(' ').unwrap_or(line.len()) >= NARROWEST_WRAP
        && !previous.ends_with(['.', ':', '!', '?', '|'])
        && !previous.starts_with('#');
    // Some people write a rule on each line, with a capital and no full stop.
    let starts_anew = line.is_empty()
        || without_list_marker(line) != line
        || line.starts_with(|first: char| first.is_uppercase() || "|>+".contains(first));
    was_wrapped && !starts_anew
}

/// Strips a bullet, a heading's `#`, or a number such as `1.` or `2)`. The number of a step must
/// not be taken for a value that the item states.
fn without_list_marker(line: &str) -> &str {
    let line = line.trim().trim_start_matches(['-', '*', '#', ' ']);
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &line[..line.len() - after_number.len()];

    if !number.is_empty()
        && let Some(text) = after_number.strip_prefix(") ")
    {
        return text;
    }
    if number.ends_with('.')
        && let Some(text) = after_number.strip_prefix(' ')
    {
        return text;
    }
    line
}

pub(super) fn split_sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (dot, separator) in text.match_indices(". ") {
        let before = &text[..dot];
        if !ABBREVIATIONS.iter().any(|short| before.ends_with(short)) {
            sentences.push(&text[start..=dot]);
            start = dot + separator.len();
        }
    }
    sentences.push(&text[start..]);
    sentences
}

/// The part of `sentence` before "e.g.", "such as" or the like.
pub(super) fn without_example(sentence: &str) -> &str {
    let lower = sentence.to_ascii_lowercase();
    let starts = EXAMPLE_MARKS.iter().filter_map(|mark| lower.find(mark));
    match starts.min() {
        Some(start) => &sentence[..start],
        None => sentence,
    }
}

/// `text` without its markup, short enough to be shown as evidence.
pub(super) fn quote(text: &str) -> String {
    markdown::excerpt(text, QUOTE_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::index::Knowledge;
    use crate::item::Kind;

    #[test]
    fn a_wrapped_sentence_is_one_and_a_rule_on_each_line_is_not() {
        let body = "- Use narrower subpaths of the shared package, wherever a module needs only\r\n  \
            its settings. Keep them sorted\n- use tabs\nno spaces\n\
            Every route that takes a project has to check who is a member of it\nLog each refusal";
        let mut knowledge = Knowledge::default();
        knowledge.put([item(Kind::Rule, "Imports", body, "/")]);

        let found = sentences(knowledge.items().next().unwrap());
        assert_eq!(
            found.map(quote).collect::<Vec<_>>(),
            [
                "Imports",
                "Use narrower subpaths of the shared package, wherever a module needs only its settings.",
                "Keep them sorted",
                "use tabs",
                "no spaces",
                "Every route that takes a project has to check who is a member of it",
                "Log each refusal",
            ]
        );
    }
}

//! Cuts a passage into sentences, and those into the words that cues are matched against.

use std::ops::Range;

use crate::text;

/// The text of a word that stands for inline code or a quotation, so that no cue is found in it.
pub(super) const QUOTED: &str = "`";

/// A longer sentence is cut in two, so that a set of its places fits in 128 bits.
pub(super) const MAX_SENTENCE_WORDS: usize = 127;

/// A quotation mark that is not closed within this many bytes is only a stray character.
const MAX_QUOTED_BYTES: usize = 700;

/// These are part of a word if a letter follows within [`MAX_JOINERS`] bytes.
const JOINERS: &str = "-./\\'’@#$~*=+:";
const MAX_JOINERS: usize = 4;

/// These end a word: `vendor/`, `unwrap()`, `C++`.
const SUFFIXES: [&str; 6] = ["/*", "/", "()", "++", "#", "%"];

/// The stop after these ends no sentence.
const ABBREVIATIONS: [&str; 9] = ["e.g", "i.e", "eg", "ie", "vs", "cf", "ex", "p.ex", "approx"];

#[derive(Clone, Debug)]
pub(super) struct Word {
    /// In lower case, without accents or apostrophes.
    pub(super) text: String,
    /// Its bytes in the prompt.
    pub(super) span: Range<usize>,
    /// Whether it is the first of its sentence, or follows a comma, a dash or the like.
    pub(super) starts_clause: bool,
    pub(super) ends_in_colon: bool,
    /// Whether a clause's subject or verb may start here.
    pub(super) may_open: bool,
}

/// The bytes and the words of each sentence in `passage`, which is a part of `prompt`.
pub(super) fn sentences(prompt: &str, passage: Range<usize>) -> Vec<(Range<usize>, Vec<Word>)> {
    let mut sentences = Vec::new();
    let mut sentence_start = passage.start;
    let mut words: Vec<Word> = Vec::new();
    let mut gap_start = passage.start;
    let mut position = passage.start;

    while let Some(character) = prompt[position..passage.end].chars().next() {
        let rest = &prompt[position..passage.end];
        let (length, text) = if let Some(length) = quoted_length(rest) {
            (length, QUOTED.to_owned())
        } else if let Some(length) = word_length(rest) {
            (length, plain(&rest[..length]))
        } else {
            position += character.len_utf8();
            continue;
        };

        let gap = &prompt[gap_start..position];
        if words.len() == MAX_SENTENCE_WORDS
            || words.last().is_some_and(|last| ends_sentence(last, gap))
        {
            let (closing, opening) = gap.rsplit_once(char::is_whitespace).unwrap_or((gap, ""));
            let end = gap_start + closing.trim_end().len();
            sentences.push((sentence_start..end, std::mem::take(&mut words)));
            sentence_start = position - opening.len();
        }
        let end = position + length;
        words.push(Word {
            text,
            span: position..end,
            starts_clause: words.is_empty() || separates_clauses(gap),
            ends_in_colon: prompt[end..passage.end]
                .trim_start_matches([')', '*'])
                .starts_with(':'),
            may_open: false,
        });
        position = end;
        gap_start = end;
    }

    if !words.is_empty() {
        sentences.push((sentence_start..passage.end, words));
    }
    sentences
}

/// The length of the inline code or the quotation that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let opening = text.chars().next()?;
    let closing = match opening {
        '`' | '"' | '\'' => opening,
        '“' => '”',
        '‘' => '’',
        '«' => '»',
        '[' => ']',
        _ => return None,
    };
    let near = &text[..text.floor_char_boundary(MAX_QUOTED_BYTES)];
    let inside = near.trim_start_matches(opening);
    for (offset, _) in inside.match_indices(closing) {
        let after = inside[offset..].trim_start_matches(closing);
        let is_apostrophe =
            matches!(closing, '\'' | '’') && after.starts_with(char::is_alphanumeric);
        if !is_apostrophe {
            return Some(near.len() - after.len());
        }
    }
    None
}

/// The length of the word that `text` starts with. A path, a flag or `user.id` is one word.
fn word_length(text: &str) -> Option<usize> {
    let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36F}');
    // Neither an ellipsis nor the stars of emphasis are part of a word.
    if text.starts_with([':', '\'', '’'])
        || text.starts_with('*') && !text.starts_with("*.")
        || text.starts_with("..") && !text.starts_with("../")
    {
        return None;
    }

    let mut end = None;
    for (offset, character) in text.char_indices() {
        let is_joiner = JOINERS.contains(character) && offset < end.unwrap_or(0) + MAX_JOINERS;
        if is_letter(character) {
            end = Some(offset + character.len_utf8());
        } else if !is_joiner || text[offset..].starts_with("...") {
            break;
        }
    }
    let end = end?;
    let suffix = SUFFIXES
        .iter()
        .find(|suffix| text[end..].starts_with(*suffix));
    Some(end + suffix.map_or(0, |suffix| suffix.len()))
}

fn plain(word: &str) -> String {
    let mut plain = text::without_marks(word).to_lowercase();
    plain.retain(|character| !matches!(character, '\'' | '’'));
    plain
}

/// Whether the `gap` between the word `last` and the next one holds the end of a sentence.
fn ends_sentence(last: &Word, gap: &str) -> bool {
    let Some((closing, _)) = gap.rsplit_once(char::is_whitespace) else {
        return false;
    };
    let has_stop = closing.contains('.')
        && !closing.contains("..")
        && !ABBREVIATIONS.contains(&last.text.as_str());
    has_stop || closing.contains(['!', '?'])
}

fn separates_clauses(gap: &str) -> bool {
    gap.contains([',', ';', ':', '—', '–', '…'])
        || ["- ", "..", " ("].iter().any(|mark| gap.contains(mark))
}

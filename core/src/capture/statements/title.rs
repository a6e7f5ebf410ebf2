//! Makes a statement's title from its own words.

use std::ops::Range;

use super::cues::{Cue, ENOUGH};
use super::phrases::is_among;
use super::selection::Selection;
use super::sentence::Sentence;
use super::shortening::{MAX_TITLE_CHARS, fitted};

/// An order needs this many words of substance to be a title without what led up to it.
const MIN_ORDER_SUBSTANCE: usize = 3;

/// So few words before a rule may be its topic: "go tests, we always use tables".
const MAX_TOPIC_WORDS: usize = 2;

pub(super) fn of(selection: &Selection) -> String {
    let mut title = String::new();
    let mut separator = "";
    for (sentence, start) in selection.parts() {
        let is_reason = !title.is_empty()
            && sentence.starts_with_reason()
            && !sentence.is_list_item
            && !sentence.has(Cue::gives_order);
        let gist = gist(sentence, start);
        if !is_reason && says_something(sentence, gist.clone()) {
            title.push_str(separator);
            title.push_str(written(sentence, gist));
            separator = separator_after(sentence);
        }
    }
    if title.is_empty() {
        title.push_str(selection.text().trim_end_matches(['.', '!']));
    }

    let title = title.replace(" **", " ").replace("** ", " ");
    let one_line = title.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut title = capitalised(&fitted(&one_line, selection.sentences[0].language));
    if title.matches('(').count() > title.matches(')').count() {
        title.push(')');
    }
    title
}

fn separator_after(sentence: &Sentence) -> &'static str {
    if sentence.ends_in_colon() {
        ": "
    } else if sentence.is_list_item {
        "; "
    } else {
        ". "
    }
}

/// The words from `start` on, less the lead-in, the reason and any closing aside.
fn gist(sentence: &Sentence, start: usize) -> Range<usize> {
    let mut asides = sentence.find_all(sentence.language.asides);
    for clause in sentence.clauses() {
        if !says_something(sentence, clause.clone()) {
            asides.push(clause);
        }
    }

    let start = main_clause(sentence, start).unwrap_or(start);
    let mut start = after_lead_in(sentence, start, &asides);
    let end = sentence.words.len();
    // Where there is no room for both, the rule matters more than what led up to it.
    if start < end && written(sentence, start..end).chars().count() > MAX_TITLE_CHARS {
        start = first_order(sentence, start).unwrap_or(start);
    }
    let end = reason_start(sentence, start).unwrap_or(end);
    without_closing(sentence, start..end, &asides)
}

/// Where the rule starts in "use the replica, our jobs never query the primary".
fn main_clause(sentence: &Sentence, start: usize) -> Option<usize> {
    let mut clauses = sentence.clauses();
    clauses.retain(|clause| clause.end > start);
    let states_rule = |clause: &Range<usize>| {
        sentence.evidence.score(clause.clone()) >= ENOUGH
            && sentence.has_in(clause.clone(), |cue| cue.is_lead() && cue != Cue::Directive)
    };
    let position = clauses.iter().position(states_rule)?;
    let (before, rule) = (clauses[..position].last()?, &clauses[position]);

    let is_condition =
        sentence.find(sentence.language.conditions, before.start) == Some(before.start);
    let stands_alone = !is_condition
        && !sentence.has_in(start..rule.start, Cue::generalises)
        && rule.start - start > MAX_TOPIC_WORDS
        && sentence.substance(rule.clone()) >= MIN_ORDER_SUBSTANCE
        && !sentence.points_elsewhere(rule.start);
    stands_alone.then_some(rule.start)
}

fn after_lead_in(sentence: &Sentence, mut start: usize, asides: &[Range<usize>]) -> usize {
    while start < sentence.words.len() {
        let here = asides.iter().filter(|aside| aside.start == start);
        if let Some(end) = here.map(|aside| aside.end).max() {
            start = end;
        } else if is_filler(sentence, start) && !is_part_of_rule(sentence, start) {
            start += 1;
        } else {
            break;
        }
    }
    start
}

/// Whether a filler means something here, as in "no tabs" or "por padrão".
fn is_part_of_rule(sentence: &Sentence, word: usize) -> bool {
    let starts_rule = |cue| matches!(cue, Cue::Recurring | Cue::Status | Cue::NearRule);
    sentence.denies(word..word + 1) || sentence.has_in(word..word + 1, starts_rule)
}

/// Where the first order starts, if it needs nothing that comes between `start` and it.
fn first_order(sentence: &Sentence, start: usize) -> Option<usize> {
    let end = sentence.words.len();
    let is_order = |cue| matches!(cue, Cue::Absolute | Cue::Directive | Cue::Habit);
    let order = sentence.evidence.first(start..end, is_order)?;
    let condition = sentence.find(sentence.language.conditions, start);

    // The "always" of "…, always, even on Fridays" is about what came before.
    let is_afterthought = sentence.clauses().contains(&(order..order + 1));
    let is_main_point = |cue| matches!(cue, Cue::GenericRule | Cue::Decision | Cue::Preference);
    let stands_alone = sentence.words[order].may_open
        && condition.is_none_or(|condition| condition >= order)
        && !sentence.has_in(0..order, is_main_point)
        && !sentence.denies(start..order)
        && !sentence.points_elsewhere(order)
        && !is_afterthought
        && sentence.substance(order..end) >= MIN_ORDER_SUBSTANCE;
    stands_alone.then_some(order)
}

fn reason_start(sentence: &Sentence, start: usize) -> Option<usize> {
    let mut reason = start;
    // A condition needs the clause after it, whatever that starts with.
    if sentence.has_in(start..start + 1, |cue| cue == Cue::Recurring) {
        let mut starts = sentence.clauses().into_iter().map(|clause| clause.start);
        reason = starts.find(|clause| *clause > start).unwrap_or(start);
    }
    loop {
        reason = sentence.find(sentence.language.reasons, reason + 1)?;
        // In "we have few users, so we never shard" the rule comes last.
        let holds_rule = sentence.has_in(reason..sentence.words.len(), Cue::gives_order)
            && !sentence.has_in(start..reason, Cue::gives_order);
        if holds_rule {
            return None;
        }
        if sentence.substance(start..reason) > 1 || sentence.denies(start..reason) {
            return Some(reason);
        }
    }
}

fn without_closing(
    sentence: &Sentence,
    mut words: Range<usize>,
    asides: &[Range<usize>],
) -> Range<usize> {
    // "From now on" can go wherever it stands, but not the "note" of "add a release note".
    let is_detached = |first: usize| {
        sentence.words[first].may_open
            || sentence
                .evidence
                .covers(first, |cue| cue == Cue::StandingTime)
    };
    while !words.is_empty() {
        let here = asides.iter().filter(|aside| aside.end == words.end);
        let starts = here.map(|aside| aside.start);
        if let Some(start) = starts
            .filter(|start| *start > words.start && is_detached(*start))
            .min()
        {
            words.end = start;
        } else if is_among(
            &sentence.words[words.end - 1].text,
            sentence.language.joiners,
        ) {
            words.end -= 1;
        } else {
            break;
        }
    }
    words
}

fn says_something(sentence: &Sentence, words: Range<usize>) -> bool {
    let is_interjection = words.clone().all(|word| is_filler(sentence, word));
    !is_interjection && (sentence.substance(words.clone()) > 0 || sentence.denies(words))
}

fn is_filler(sentence: &Sentence, word: usize) -> bool {
    is_among(&sentence.words[word].text, sentence.language.fillers)
}

/// The `words` as the person wrote them.
fn written<'a>(sentence: &Sentence<'a>, words: Range<usize>) -> &'a str {
    let start = sentence.words[words.start].span.start;
    let end = sentence.words[words.end - 1].span.end;
    &sentence.prompt[start..end]
}

/// Gives `title` a capital, unless it starts with something like `package.json` or `useEffect`.
fn capitalised(title: &str) -> String {
    let first_word = title.split([' ', ',']).next().unwrap_or_default();
    let is_plain = first_word
        .chars()
        .all(|c| c.is_lowercase() || "'’-:;".contains(c));
    let mut characters = title.chars();
    match characters.next() {
        Some(first) if is_plain => first.to_uppercase().chain(characters).collect(),
        _ => title.to_owned(),
    }
}

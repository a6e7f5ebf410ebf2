use super::super::english::ENGLISH;
use super::super::portuguese::PORTUGUESE;
use super::super::words::sentences;
use super::*;

#[track_caller]
fn check(pattern: &str, text: &str, expected: &[&str]) {
    let (_, mut words) = sentences(text, 0..text.len()).remove(0);
    ENGLISH.prepare(&mut words);
    let mut found = Vec::new();
    for range in Matcher::new(&words, ENGLISH.classes).find_all(&[pattern]) {
        found.push(&text[words[range.start].span.start..words[range.end - 1].span.end]);
    }
    assert_eq!(found, expected);
}

#[test]
fn each_kind_of_slot_matches() {
    check(
        "<dont> ever? *",
        "Do not ever push, don't pull",
        &["Do not ever push", "don't pull"],
    );
    check(
        "^ never !mind",
        "ok never push, never mind, I never",
        &["never"],
    );
    check(
        "we .. *ed",
        "we all finally decided",
        &["we all finally decided"],
    );
    check("^ ~ go", "unit tests go, tests that go", &["unit tests go"]);
    check("rule : *", "rule: tabs, rule, spaces", &["rule: tabs"]);
    check("now on $", "now, on, now on top, now on", &["now on"]);
}

/// A slot is read only when a sentence gets that far, so a mistake in one could lie hidden.
#[test]
fn every_pattern_is_well_formed() {
    for language in [&ENGLISH, &PORTUGUESE] {
        let mut patterns = [
            language.conditions,
            language.pointers,
            language.reasons,
            language.asides,
            language.instructions,
            language.these_files,
        ]
        .concat();
        patterns.extend(
            language
                .cues
                .into_iter()
                .flatten()
                .flat_map(|(_, patterns)| *patterns),
        );
        patterns.extend(language.classes.iter().map(|(_, choices)| choices));

        let matcher = Matcher::new(&[], language.classes);
        for slot in patterns.iter().flat_map(|pattern| pattern.split(' ')) {
            matcher.advance(Progress::at(1), slot);
            let is_mark = ["^", "$", ":", "..", "~"].contains(&slot);
            let choices = slot.trim_start_matches('!').trim_end_matches('?');
            let is_plain =
                |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "|_*<>-`".contains(c);
            let fits =
                |choice: &str| !choice.is_empty() && choice.split('_').count() <= MAX_CHOICE_WORDS;
            assert!(
                is_mark || (choices.chars().all(is_plain) && choices.split('|').all(fits)),
                "{slot}"
            );
        }
    }
}

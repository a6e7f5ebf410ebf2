//! Works out what a purge erased, so that it can be erased from unsaved text too.
//!
//! The server keeps neither a purged secret nor a hash of it. A page that holds a text from before
//! the purge needs neither: the secret is whatever the server's copy has `[purged]` in place of.

use foldhash::{HashMap, HashSet};

use super::purge::erasable_texts;
use super::{Content, Eraser, Item, PURGED_TEXT};
use crate::path::Scope;

/// What one or more purges erased from an item, as far as comparing texts can tell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Erasure {
    secrets: Vec<String>,
    /// The lines that changed in a way that no one secret explains, and what each became.
    lines: HashMap<String, String>,
    is_complete: bool,
}

impl Erasure {
    /// Replaces each of `known`, which the server once gave out, with its copy among `held`, which
    /// the server has now. `purges` is how many the item has had in between.
    ///
    /// Returns `None` if nothing was purged.
    pub fn catch_up(known: &mut [Item], held: &[Item], purges: usize) -> Option<Self> {
        let mut changes = Vec::new();
        for text in known {
            let Some(copy) = copy_of(text, held) else {
                continue;
            };
            let before = std::mem::replace(text, copy.clone()).content;
            if before != copy.content {
                changes.push((before, &copy.content));
            }
        }
        if changes.is_empty() && purges == 0 {
            return None;
        }

        let mut erasure = Self::default();
        if let Some(secret) = one_secret_behind(&changes) {
            erasure.secrets.push(secret);
            // A further purge erased something that none of the known texts held.
            erasure.is_complete = purges <= 1;
            return Some(erasure);
        }
        for (before, after) in &changes {
            for (old, new) in erasable_texts(before).iter().zip(&erasable_texts(after)) {
                erasure.add_changed_lines(old, new);
            }
        }
        Some(erasure)
    }

    /// Whether all that was erased is known. If not, unsaved text may still hold a secret after
    /// [`Self::apply`], and only its author can tell.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn apply_to_text(&self, text: &mut String) {
        self.replace_lines(text);
        for secret in &self.secrets {
            Eraser::Text(secret.clone()).erase_in_text(text);
        }
    }

    /// Erases from every field, as the purge did.
    pub fn apply(&self, content: &mut Content) {
        self.replace_lines(&mut content.title);
        self.replace_lines(&mut content.body);
        if let Some(description) = &mut content.description {
            self.replace_lines(description);
        }
        content.forbid.retain(|pattern| !self.changes(pattern));
        for scope in content.paths.iter_mut().chain(&mut content.requires) {
            if let Some(line) = self.lines.get(scope.as_str())
                && let Ok(erased) = line.parse::<Scope>()
            {
                *scope = erased;
            }
        }
        for secret in &self.secrets {
            Eraser::Text(secret.clone()).erase(content);
        }
    }

    /// Whether `text` holds something that was erased.
    pub fn changes(&self, text: &str) -> bool {
        let mut erased = text.to_owned();
        self.apply_to_text(&mut erased);
        erased != text
    }

    fn replace_lines(&self, text: &mut String) {
        let mut replaced = String::new();
        for with_end in text.split_inclusive('\n') {
            let line = with_end.trim_end_matches(['\r', '\n']);
            replaced += self.lines.get(line).map_or(line, String::as_str);
            replaced += &with_end[line.len()..];
        }
        *text = replaced;
    }

    /// Learns what it can from one field, a line at a time.
    fn add_changed_lines(&mut self, before: &str, after: &str) {
        let lost = lines_missing_from(after, before);
        let gained = lines_missing_from(before, after);
        for (index, &old) in lost.iter().enumerate() {
            // The counts differ if a secret had several lines, or if all of the text was erased.
            let new = if lost.len() == gained.len() {
                gained[index]
            } else {
                PURGED_TEXT
            };
            match guess_secret(old, new) {
                // A whole line may be as plain as `}`, which must survive inside other lines.
                Some(secret) if secret != old && old.replace(secret, PURGED_TEXT) == new => {
                    self.secrets.push(secret.to_owned());
                }
                _ => {
                    self.lines.insert(old.to_owned(), new.to_owned());
                }
            }
        }
        self.secrets.sort_unstable();
        self.secrets.dedup();
    }
}

/// The server's copy of `text`. A purge keeps a text's number and stamp, but one author's saves
/// within a second share both.
fn copy_of<'a>(text: &Item, held: &'a [Item]) -> Option<&'a Item> {
    let is_candidate = |copy: &&Item| copy.number == text.number && copy.updated == text.updated;
    let candidates: Vec<_> = held.iter().filter(is_candidate).collect();
    if let [only] = candidates[..] {
        return Some(only);
    }
    if let Some(same) = candidates.iter().find(|copy| copy.content == text.content) {
        return Some(same);
    }

    let mut best = None;
    for copy in candidates {
        if let Some(bytes) = surviving_bytes(&text.content, &copy.content)
            && best.is_none_or(|(_, most)| bytes > most)
        {
            best = Some((copy, bytes));
        }
    }
    Some(best?.0)
}

/// How much of `before` is left in `after`. `None` if `after` has text that no purge would add.
fn surviving_bytes(before: &Content, after: &Content) -> Option<usize> {
    let mut bytes = 0;
    for (old, new) in erasable_texts(before).iter().zip(&erasable_texts(after)) {
        for piece in new.lines().flat_map(|line| line.split(PURGED_TEXT)) {
            if !old.contains(piece) {
                return None;
            }
            bytes += piece.len();
        }
    }
    Some(bytes)
}

/// The secret whose purge makes exactly these changes, if there is one.
fn one_secret_behind(changes: &[(Content, &Content)]) -> Option<String> {
    let explains_all = |secret: &str| {
        changes.iter().all(|(before, after)| {
            let mut erased = before.clone();
            Eraser::Text(secret.to_owned()).erase(&mut erased);
            erased == **after
        })
    };
    for (before, after) in changes {
        for (old, new) in erasable_texts(before).iter().zip(&erasable_texts(after)) {
            if let Some(secret) = guess_secret(old, new)
                && explains_all(secret)
            {
                return Some(secret.to_owned());
            }
        }
    }
    None
}

/// What was erased, supposing that it was one secret. The first new placeholder says where it
/// starts, and the change in length how long it is.
fn guess_secret<'a>(before: &'a str, after: &str) -> Option<&'a str> {
    let placeholders = |text: &str| text.matches(PURGED_TEXT).count();
    let times = placeholders(after).checked_sub(placeholders(before))?;
    let erased_bytes = (before.len() + times * PURGED_TEXT.len()).checked_sub(after.len())?;
    let length = erased_bytes.checked_div(times)?;

    for (start, _) in after.match_indices(PURGED_TEXT) {
        let rest = before.get(start..)?;
        if !rest.starts_with(PURGED_TEXT) {
            return rest.get(..length).filter(|secret| !secret.is_empty());
        }
    }
    None
}

/// The lines of `text` that `other` lacks, apart from blank ones.
fn lines_missing_from<'a>(other: &str, text: &'a str) -> Vec<&'a str> {
    let others: HashSet<_> = other.lines().collect();
    let is_missing = |line: &&str| !line.trim().is_empty() && !others.contains(line);
    text.lines().filter(is_missing).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixtures::{full_content, item};
    use crate::item::Kind;

    fn note(body: &str) -> Item {
        item(Kind::Memory, "Note", body, "/")
    }

    /// Purges `secrets` from `known`, and returns what a page that held it can work out.
    fn after_purging(known: &Item, secrets: &[&str]) -> Erasure {
        let mut held = known.clone();
        for secret in secrets {
            Eraser::Text((*secret).to_owned()).erase(&mut held.content);
        }
        let mut texts = [known.clone()];
        let erasure = Erasure::catch_up(&mut texts, &[held.clone()], secrets.len());
        assert_eq!(texts, [held]);
        erasure.unwrap()
    }

    /// `texts` are what the server had, what was typed, and what should be left of that.
    #[track_caller]
    fn check(secrets: &[&str], texts: [&str; 3], is_complete: bool) {
        let [known, typed, expected] = texts;
        let erasure = after_purging(&note(known), secrets);
        let mut text = typed.to_owned();
        erasure.apply_to_text(&mut text);
        assert_eq!((&*text, erasure.is_complete()), (expected, is_complete));
    }

    #[test]
    fn one_secret_is_found_exactly_and_erased_wherever_it_was_typed() {
        let texts = ["Use s3cret.", "s3cret, s3cret!", "[purged], [purged]!"];
        check(&["s3cret"], texts, true);
        check(&["k"], ["[purged] k k", "é k", "é [purged]"], true);
        check(&["[pw]"], ["a [pw]", "b [pw]", "b [purged]"], true);
        check(&["a\r\nb"], ["(a\r\nb)", "a\nb c", "[purged] c"], true);
    }

    #[test]
    fn a_secret_that_no_known_text_held_cannot_be_found() {
        check(&["s3cret"], ["Clean.", "s3cret", "s3cret"], false);
        check(&["k1", "k2"], ["Use k1.", "k1 k2", "[purged] k2"], false);
    }

    #[test]
    fn a_secret_that_cuts_into_a_placeholder_is_not_taken_for_known() {
        assert!(!after_purging(&note("é[purged]é["), &["é["]).is_complete());
    }

    #[test]
    fn several_secrets_are_erased_as_far_as_they_can_be_told_apart() {
        let on_two_lines = ["id k1\nkey k22", "k22 k1", "[purged] [purged]"];
        check(&["k1", "k22"], on_two_lines, false);
        let on_one_line = ["k1:k22", "New.\nk1:k22", "New.\n[purged]:[purged]"];
        check(&["k1", "k22"], on_one_line, false);
    }

    #[test]
    fn purging_everything_leaves_only_what_was_typed() {
        let mut known = [note("Old.\n}")];
        let mut held = known.clone();
        Eraser::Everything.erase(&mut held[0].content);
        let erasure = Erasure::catch_up(&mut known, &held, 1).unwrap();

        let mut typed = note("Old.\nNew {}\n}").content;
        erasure.apply(&mut typed);
        assert_eq!(typed.title, "[purged]");
        assert_eq!(typed.body, "[purged]\nNew {}\n[purged]");
        assert!(!erasure.is_complete());
    }

    #[test]
    fn every_field_of_a_draft_gives_up_the_secret() {
        let mut content = full_content("hunter2");
        after_purging(&note("Use hunter2."), &["hunter2"]).apply(&mut content);
        let json = serde_json::to_string(&content).unwrap();
        assert!(!json.contains("hunter2"), "{json}");
    }

    #[test]
    fn saves_of_the_same_second_are_told_apart() {
        let held = [note("First."), note("Use [purged].")];
        assert_eq!(Erasure::catch_up(&mut [note("First.")], &held, 0), None);
        let erasure = Erasure::catch_up(&mut [note("Use k1.")], &held, 1).unwrap();
        assert!(erasure.is_complete() && erasure.changes("k1"));
    }

    proptest! {
        #![proptest_config(crate::fixtures::seeded(512))]

        #[test]
        fn any_one_secret_that_leaves_placeholders_whole_is_found(
            secret in "[abé]([ab \\[é]{0,8}[abé])?",
            parts in prop::collection::vec("([ab é\n]|\\[purged\\]){0,4}", 2..5),
        ) {
            let erasure = after_purging(&note(&parts.join(&secret)), &[&secret]);
            prop_assert!(erasure.is_complete());
            prop_assert_eq!(erasure.secrets, [secret]);
        }
    }
}

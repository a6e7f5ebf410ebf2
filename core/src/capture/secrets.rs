//! Removes what may be a secret from a sentence or a command, before any of it is kept.
//!
//! Besides the formats that a review knows, people type "the password is hunter2".

use crate::review::{REDACTED, redacted_prompt};
use crate::text;

/// Words that announce a secret, by themselves or at the end of a name such as `--api-key`.
const PASSWORD_LABELS: [&str; 7] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "pw",
    "pgpassword",
    "senha",
];
const KEY_LABELS: [&str; 10] = [
    "key",
    "apikey",
    "auth",
    "authtoken",
    "secret",
    "token",
    "credentials",
    "pin",
    "chave",
    "segredo",
];

/// A secret stands at most this many words after its label: "the password for staging is …".
const MAX_WORDS_AFTER_LABEL: usize = 6;

/// A shorter word with a digit, such as `sha1`, is a name.
const MIN_SECRET_CHARS: usize = 6;

/// A run of letters and digits that has both and is longer than this may be a key.
const LONGEST_PLAIN_RUN: usize = 19;

/// A long name such as `getD1DatabaseInfoFromConfig` has few digits, and is made of words.
const MOST_DIGITS_IN_NAME: usize = 3;
const SHORTEST_MEAN_PART: f64 = 3.5;

/// "The password is swordfish and…" has ended, where "the password is hashed twice" has not.
const CONJUNCTIONS: [&str; 6] = ["and", "but", "so", "for", "e", "mas"];

/// What can stand around a word in a sentence.
const PUNCTUATION: [char; 12] = ['.', ',', ';', ':', '"', '\'', '`', '(', ')', '“', '”', '?'];

/// Returns `text` with `[redacted]` in place of each thing that may be a secret.
pub(crate) fn without_secrets(text: &str) -> String {
    let text = redacted_prompt(text);
    let pieces: Vec<_> = text.split_inclusive(char::is_whitespace).collect();

    let mut cleaned = String::new();
    for (position, piece) in pieces.iter().enumerate() {
        let before = &pieces[position.saturating_sub(MAX_WORDS_AFTER_LABEL)..position];
        let next = pieces.get(position + 1).map_or("", |next| next.trim());
        match secret_in(piece, before, next) {
            Some(secret) => cleaned += &piece.replace(secret, REDACTED),
            None => cleaned += piece,
        }
    }
    cleaned
}

/// The secret part of `piece`, which is a word with its punctuation, given the words around it.
fn secret_in<'a>(piece: &'a str, before: &[&str], next: &str) -> Option<&'a str> {
    let word = bare(piece);
    if word.is_empty() || word.contains(REDACTED) || word.starts_with('$') {
        return None;
    }
    if let Some((name, value)) = word.split_once('=') {
        let value = bare(value);
        if is_label(name) && !value.is_empty() && !value.starts_with('$') {
            return Some(value);
        }
    }
    let mut runs = word.split(|c: char| !c.is_ascii_alphanumeric());
    if runs.any(looks_random) {
        return Some(word);
    }

    let label = before.iter().rposition(|piece| is_label(bare(piece)))?;
    let last = before.last()?.trim();
    let is_stated = last.ends_with([':', '=']) || matches!(last, "is" | "é" | "eh" | "ser" | "be");
    let follows_label = label + 1 == before.len();

    let is_hard_to_guess = word.chars().count() >= MIN_SECRET_CHARS
        && word.contains(|c: char| c.is_ascii_digit() || "!@#%&*".contains(c))
        && !word.contains('/');
    let ends_clause = piece.trim_end().len() > word.len()
        || !piece.ends_with(' ')
        || CONJUNCTIONS.contains(&next);
    let is_plain_password = is_stated
        && ends_with_any(bare(before[label]), &PASSWORD_LABELS)
        && ends_clause
        && text::has_subject(word)
        && !["ed", "ada", "ado"].iter().any(|end| word.ends_with(end));
    let is_option_value = follows_label && last.starts_with("--") && !word.starts_with('-');

    let is_secret =
        (is_hard_to_guess && (is_stated || follows_label)) || is_plain_password || is_option_value;
    is_secret.then_some(word)
}

fn bare(piece: &str) -> &str {
    piece.trim().trim_matches(PUNCTUATION)
}

fn is_label(name: &str) -> bool {
    ends_with_any(name, &PASSWORD_LABELS) || ends_with_any(name, &KEY_LABELS)
}

/// Whether the last part of a name such as `DB_PASSWORD` or `apiKey` is one of `labels`.
fn ends_with_any(name: &str, labels: &[&str]) -> bool {
    let last_run = text::runs(name).last().unwrap_or_default();
    let last_part = text::identifier_parts(last_run).pop().unwrap_or_default();
    labels
        .iter()
        .any(|label| label.eq_ignore_ascii_case(last_part))
}

/// Whether a run of ASCII letters and digits is a key, wherever it stands.
fn looks_random(run: &str) -> bool {
    let digits = run.bytes().filter(u8::is_ascii_digit).count();
    if run.len() <= LONGEST_PLAIN_RUN || digits == 0 || digits == run.len() {
        return false;
    }
    let is_same_part = |a: &u8, b: &u8| match b {
        b'a'..=b'z' => a.is_ascii_alphabetic(),
        b'A'..=b'Z' => a.is_ascii_uppercase(),
        _ => a.is_ascii_digit(),
    };
    let parts = run.as_bytes().chunk_by(is_same_part).count();
    digits > MOST_DIGITS_IN_NAME || (run.len() as f64) < SHORTEST_MEAN_PART * parts as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_goes_and_its_sentence_stays() {
        for (text, secret) in [
            ("Remember that the staging password is {}.", "hunter2"),
            ("The password for the staging database is {}", "swordfish"),
            ("lembre que a senha do banco é {}, ok?", "Verao2026"),
            ("Always log in with the token `{}` here", "ab12-cd34-ef56"),
            ("From now on send api key: {} along", "k8Jd92hf"),
            ("Always use {} for the sandbox", "9f8e7d6c5b4a3f2e9f8e7d6c"),
            ("The staging password is {} and never changes", "swordfish"),
            ("Always send {} along", "xKqPzR7mWtLvNbYcHsJd"),
            ("PGPASSWORD={} make migrate", "hunter"),
            ("DB_PW={} npm test", "hunter"),
            ("NPM_TOKEN={} npm publish", "abc"),
            ("deploy --api-key {} --fast", "plain"),
            ("Always use postgres://app:{}@db/app", "s3cr3tpass"),
        ] {
            let cleaned = without_secrets(&text.replace("{}", secret));
            assert_eq!(cleaned, text.replace("{}", REDACTED));
        }
    }

    #[test]
    fn what_only_speaks_of_secrets_stays() {
        for text in [
            "The idempotency key is the order's id.",
            "A password is never logged,\nand every password is hashed.",
            "Always read the token from $GITHUB_TOKEN or TOKEN=$CI_TOKEN",
            "The signing key is in config/keys/v2.pem",
            "Never edit migrations/20240101_add_user_table_v2.sql",
            "Always await createR2BucketNotification and getD1DatabaseInfoFromConfig",
            "NODE_OPTIONS=--max-old-space-size=4096 npm test",
        ] {
            assert_eq!(without_secrets(text), text);
        }
    }
}

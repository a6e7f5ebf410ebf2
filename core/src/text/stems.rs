//! Tells English from Portuguese, and reduces a word of either to its stem, so that a search for
//! "refunds" finds "refunded".

use rust_stemmers::{Algorithm, Stemmer};

use super::{runs, without_marks};

/// Stop words, which say nothing about a subject. Both lists are sorted, for binary search.
const ENGLISH_FILLER: &[&str] = &[
    "a", "about", "an", "and", "are", "as", "at", "be", "been", "but", "by", "can", "do", "does",
    "for", "from", "has", "have", "how", "i", "if", "in", "into", "is", "it", "its", "me", "my",
    "of", "on", "or", "our", "please", "should", "so", "that", "the", "their", "then", "there",
    "these", "this", "to", "was", "we", "were", "what", "when", "where", "which", "why", "will",
    "with", "would", "you",
];
const PORTUGUESE_FILLER: &[&str] = &[
    "ao", "aos", "com", "como", "da", "das", "de", "deve", "devo", "dos", "e", "em", "essa",
    "esse", "esta", "este", "eu", "foi", "isso", "mais", "mas", "na", "nao", "nas", "no", "nos",
    "o", "onde", "os", "ou", "para", "pela", "pelo", "por", "qual", "quando", "que", "sao", "se",
    "sem", "ser", "sobre", "tem", "um", "uma",
];

/// Endings to replace before stemming. Words are stored without accents, which the Portuguese
/// stemmer needs to know an ending. It also leaves some plurals apart from their singulars.
const PORTUGUESE_ENDINGS: [(&str, &str); 12] = [
    ("coes", "ção"),
    ("cao", "ção"),
    ("oes", "ao"),
    ("aveis", "ável"),
    ("avel", "ável"),
    ("iveis", "ível"),
    ("ivel", "ível"),
    ("encias", "ência"),
    ("encia", "ência"),
    ("ais", "al"),
    ("eis", "el"),
    ("ns", "m"),
];

/// A text's language is judged from this many runs at its beginning.
const SAMPLE_RUNS: usize = 60;

/// No stop word is longer, so longer words need no lookup.
const MAX_FILLER_BYTES: usize = 6;

/// The language of an item or a query, which need not be that of the interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Portuguese,
}

impl Language {
    /// English, unless the text's small words and letters say otherwise.
    pub(crate) fn of(text: &str) -> Self {
        let mut english = 0;
        let mut portuguese = 0;
        let mut word = String::new();
        for run in runs(text).take(SAMPLE_RUNS) {
            if run.is_ascii() {
                run.clone_into(&mut word);
                word.make_ascii_lowercase();
            } else {
                word = without_marks(run).to_lowercase();
                if run.contains(['ã', 'õ', 'ç']) {
                    portuguese += 2;
                }
            }

            let is_in_both_languages = matches!(word.as_str(), "a" | "as" | "do" | "me" | "no");
            if is_in_both_languages {
                continue;
            }
            if Self::English.is_filler(&word) {
                english += 1;
            }
            if Self::Portuguese.is_filler(&word) {
                portuguese += 1;
            }
        }

        // One word alone, such as the `de` of `serde::de`, proves nothing.
        if portuguese > english.max(1) {
            Self::Portuguese
        } else {
            Self::English
        }
    }

    /// Whether `word` is a stop word, such as "the".
    pub(crate) fn is_filler(self, word: &str) -> bool {
        let filler = match self {
            Self::English => ENGLISH_FILLER,
            Self::Portuguese => PORTUGUESE_FILLER,
        };
        // Such short words compare faster byte by byte than by a call of `memcmp`.
        let compare = |other: &&str| other.bytes().cmp(word.bytes());
        word.len() <= MAX_FILLER_BYTES && filler.binary_search_by(compare).is_ok()
    }

    /// The stem of one of a text's [`words`](super::words). A word in another script is its own.
    pub(crate) fn stem(self, word: &str) -> String {
        if !word.is_ascii() {
            return word.to_owned();
        }
        match self {
            Self::English => Stemmer::create(Algorithm::English).stem(word).into_owned(),
            Self::Portuguese => {
                let restored = with_portuguese_ending(word);
                let stemmer = Stemmer::create(Algorithm::Portuguese);
                without_marks(&stemmer.stem(restored.as_deref().unwrap_or(word)))
            }
        }
    }
}

/// Applies the first of [`PORTUGUESE_ENDINGS`] that fits, and leaves three letters before it.
fn with_portuguese_ending(word: &str) -> Option<String> {
    for (plain, proper) in PORTUGUESE_ENDINGS {
        if let Some(start) = word.strip_suffix(plain)
            && start.len() >= 3
        {
            return Some([start, proper].concat());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_portuguese_word_share_a_stem() {
        for forms in [
            "configuração configuracoes configurar configurado",
            "reembolso reembolsos reembolsar reembolsável",
            "parcial parciais",
            "cartão cartões",
            "mensagem mensagens",
        ] {
            let stems: Vec<_> = crate::text::words(forms)
                .map(|word| Language::Portuguese.stem(&word))
                .collect();
            assert!(stems.iter().all(|stem| *stem == stems[0]), "{stems:?}");
        }
    }

    #[test]
    fn small_words_tell_the_language() {
        assert!(ENGLISH_FILLER.is_sorted() && PORTUGUESE_FILLER.is_sorted());
        assert_eq!(
            Language::of("como tratar o valor de um reembolso"),
            Language::Portuguese
        );
        assert_eq!(
            Language::of("serde::de fails on the OS with no error"),
            Language::English
        );
    }
}

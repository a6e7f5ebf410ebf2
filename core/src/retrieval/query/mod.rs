//! Parses a task or a search into weighted terms, and finds each term's forms in the index.

mod term_set;
mod words;

use foldhash::{HashMap, HashSet};

pub(super) use self::term_set::TermSet;
use self::words::{LONG_TEXT_BYTES, QueryWords};
use super::typos;
use crate::index::{IndexedItem, Knowledge, Word};
use crate::text::{self, Familiarity, Language};

/// A query with more distinct words than this is taken for a pasted ticket, log or stack trace.
const MAX_TYPED_WORDS: usize = 40;

/// Phrases are looked for among this many of the query's first words.
const MAX_SEQUENCE: usize = 4 * TermSet::CAPACITY;

/// Correcting a typo scans the index's vocabulary, so it is tried for only this many words.
const MAX_CORRECTIONS: usize = 6;

/// The confidence in a corrected typo. A word that was found as it was written has 1.
const CORRECTION_CONFIDENCE: f32 = 0.7;

/// A half-typed word is completed once it has this many letters.
const MIN_PREFIX_LETTERS: usize = 2;

/// The weight of an everyday word, such as "update", beside a distinctive word that is as rare.
const EVERYDAY_WEIGHT: f32 = 0.4;

/// A small workspace's word counts say little, so rarity is worked out as if the workspace had this
/// many other items too.
const ASSUMED_ITEMS: f32 = 100.0;

/// What a query's text is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QueryKind {
    /// An agent's task, which may well be small talk.
    Task,
    /// The contents of a search box. Every word is meant, and the last may be half typed.
    Search,
}

/// A task or a search, parsed into terms.
pub(super) struct Query<'a> {
    pub kind: QueryKind,
    /// One for each distinct word. Of a long query, only the 64 heaviest are kept.
    pub terms: Vec<Term<'a>>,
    /// The query's words in order, as positions in `terms`.
    pub sequence: Vec<usize>,
    /// The terms of each line or sentence of a pasted text. A typed query is one sentence.
    pub sentences: Vec<TermSet>,
    /// Whether the query is too long to have been typed.
    pub is_pasted: bool,
    /// How many times longer the query is than the longest typed one; at least 1.
    pub length_ratio: f32,
    /// The start of the text, in lower case.
    opening: String,
}

/// One distinct word of a query.
pub(super) struct Term<'a> {
    /// The indexed words that match it: `refund` and `refunds` for `refunded`.
    pub forms: Vec<Form<'a>>,
    /// 1, or less for a corrected typo.
    pub confidence: f32,
    pub familiarity: Familiarity,
    pub role: Role,
    /// How much it says about an item that has it: 1 for a distinctive word that only one item has.
    pub weight: f32,
}

/// How a word appears in the query. A word that appears in several ways gets the greatest role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Part of an identifier, such as `poll` in `pollWrite`, or a folder in a pasted path.
    Fragment,
    /// An ordinary word.
    Word,
    /// Two capitalised words joined: maybe a class (`LedgerLocked`), maybe a product
    /// (`TypeScript`).
    Name,
    /// A whole name from code or an error code, such as `pollWrite` or `E4012`.
    Identifier,
}

impl Role {
    /// Nobody writes an identifier by chance, while its fragments only come along with it.
    fn weight(self) -> f32 {
        match self {
            Self::Fragment => 0.5,
            Self::Word => 1.0,
            Self::Name => 1.5,
            Self::Identifier => 2.0,
        }
    }
}

/// An indexed word that matches a term.
pub(super) struct Form<'a> {
    pub word: Word<'a>,
    /// Whether it counts only in items that are written in Portuguese. The Portuguese stemmer takes
    /// `data` for a form of `date`, which would be wrong for an English query and an English item.
    pub only_in_portuguese: bool,
}

impl<'a> Query<'a> {
    pub(super) fn parse(knowledge: &'a Knowledge, text: &str, kind: QueryKind) -> Self {
        let language = Language::of(text);
        let words = QueryWords::parse(text, language);
        let is_pasted = words.distinct.len() > MAX_TYPED_WORDS;

        let mut half_typed_word = None;
        if kind == QueryKind::Search && text.ends_with(char::is_alphanumeric) {
            half_typed_word = words.sentences.iter().flatten().next_back().copied();
        }

        let mut corrections_left = if is_pasted { 0 } else { MAX_CORRECTIONS };
        let mut terms = Vec::new();
        for (position, written) in words.distinct.iter().enumerate() {
            let word = written.text.as_str();
            let mut term = Term {
                forms: find_forms(knowledge, word, language),
                confidence: 1.0,
                familiarity: written.familiarity,
                role: written.role,
                weight: 0.0,
            };
            if kind == QueryKind::Search {
                term.familiarity = Familiarity::Distinctive;
            }
            if is_pasted && written.is_only_in_folders {
                term.role = Role::Fragment;
            }

            let can_be_completed =
                half_typed_word == Some(position) && word.chars().count() >= MIN_PREFIX_LETTERS;
            if term.forms.is_empty() && can_be_completed {
                term.forms = forms_in_use(knowledge.words_starting_with(word, |_| true).collect());
            }

            let is_unknown = term.forms.is_empty() && term.familiarity == Familiarity::Distinctive;
            if is_unknown && corrections_left > 0 && typos::is_correctable(word) {
                corrections_left -= 1;
                if let Some(correction) = typos::correct(knowledge, word) {
                    term.forms = find_forms(knowledge, correction, language);
                    term.confidence = CORRECTION_CONFIDENCE;
                }
            }

            term.weight = term.compute_weight(knowledge.totals().items);
            terms.push(term);
        }

        let mut query = Self {
            kind,
            terms: Vec::new(),
            sequence: Vec::new(),
            sentences: Vec::new(),
            is_pasted,
            length_ratio: (words.distinct.len() as f32 / MAX_TYPED_WORDS as f32).max(1.0),
            opening: text[..text.floor_char_boundary(LONG_TEXT_BYTES)].to_lowercase(),
        };
        query.set_terms(terms, &words.sentences);
        query
    }

    /// Keeps as many of the heaviest `terms` as a [`TermSet`] holds. `sentences` are positions in
    /// `terms`, and are translated to the positions of the terms that were kept.
    fn set_terms(&mut self, terms: Vec<Term<'a>>, sentences: &[Vec<usize>]) {
        let mut kept: Vec<_> = terms.into_iter().enumerate().collect();
        if kept.len() > TermSet::CAPACITY {
            kept.retain(|(_, term)| !term.forms.is_empty());
            kept.sort_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight));
            kept.truncate(TermSet::CAPACITY);
        }

        let mut new_positions = HashMap::default();
        for (old_position, term) in kept {
            new_positions.insert(old_position, self.terms.len());
            self.terms.push(term);
        }

        for sentence in sentences {
            let mut set = TermSet::EMPTY;
            for &position in sentence.iter().filter_map(|old| new_positions.get(old)) {
                set.insert(position);
                self.sequence.push(position);
            }
            if !set.is_empty() && !self.sentences.contains(&set) {
                self.sentences.push(set);
            }
        }
        self.sequence.truncate(MAX_SEQUENCE);
        if !self.is_pasted {
            self.sentences = vec![TermSet::ALL];
        }
    }

    /// Whether none of the query's words could name a subject, as in "thanks, looks good".
    pub(super) fn is_small_talk(&self) -> bool {
        !self.terms.is_empty() && self.terms.iter().all(Term::is_small_talk)
    }

    /// Whether the query asks for a skill by name, as `code-review`, `/commit` and "commit skill"
    /// do. Such names are often made of everyday words, which would not match otherwise.
    pub(super) fn names_skill(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        if !self.opening.contains(&name) {
            return false;
        }
        if self.opening.contains(&format!("{name} skill"))
            || self.opening.contains(&format!("skill {name}"))
        {
            return true;
        }
        self.opening.split_whitespace().any(|token| {
            let word = token.trim_matches(['`', '"', '.', ',', '?', '!']);
            let is_command = word.strip_prefix(['/', '$']) == Some(&name);
            is_command || (word == name && name.contains('-'))
        })
    }

    /// The numbers of the decision records that the query cites: as `ADR-0045`, `adr 45` or
    /// `adr45`, or by being just `0045`.
    pub(super) fn record_numbers(&self) -> Vec<u64> {
        let mut numbers = Vec::new();
        let mut previous_run = "";
        for run in text::runs(&self.opening) {
            let digits = run.trim_start_matches("adr").trim_start_matches('_');
            let has_prefix = digits.len() < run.len();
            let is_whole_query =
                run.len() == 4 && run.starts_with('0') && self.opening.trim() == run;
            if (previous_run == "adr" || has_prefix || is_whole_query)
                && let Ok(number) = digits.parse()
            {
                numbers.push(number);
            }
            previous_run = run;
        }
        numbers
    }

    pub(super) fn terms_in(&self, set: TermSet) -> impl Iterator<Item = &Term<'a>> {
        self.terms
            .iter()
            .enumerate()
            .filter(move |(position, _)| set.contains(*position))
            .map(|(_, term)| term)
    }

    /// The terms that occur in `text`.
    pub(super) fn found_in(&self, text: &str) -> TermSet {
        let words: HashSet<String> = text::words(text).collect();
        let mut found = TermSet::EMPTY;
        for (position, term) in self.terms.iter().enumerate() {
            if term.forms.iter().any(|form| words.contains(form.word.text)) {
                found.insert(position);
            }
        }
        found
    }

    /// The terms that occur in the paths that `item` is pinned on.
    pub(super) fn found_in_scopes(&self, item: IndexedItem) -> TermSet {
        let mut found = TermSet::EMPTY;
        for scope in item.scopes() {
            found |= self.found_in(scope);
        }
        found
    }

    /// The total weight of the terms in `set`.
    pub(super) fn weight_of(&self, set: TermSet) -> f32 {
        self.terms_in(set).map(|term| term.weight).sum()
    }

    /// The total weight of the terms that are not in `set`.
    pub(super) fn weight_outside(&self, set: TermSet) -> f32 {
        self.weight_of(TermSet::ALL - set)
    }
}

impl Term<'_> {
    pub(super) fn is_small_talk(&self) -> bool {
        self.familiarity == Familiarity::SmallTalk
    }

    /// The term's weight in a workspace of `item_count` items.
    fn compute_weight(&self, item_count: u32) -> f32 {
        let items_with_term: usize = self.forms.iter().map(|form| form.word.holders()).sum();
        let all_items = item_count as f32 + ASSUMED_ITEMS;
        // Inverse document frequency, scaled so that a term of one item has 1.
        let rarity = libm::logf(all_items / (items_with_term as f32).clamp(1.0, all_items))
            / libm::logf(all_items);
        let familiarity = match self.familiarity {
            Familiarity::SmallTalk => 0.0,
            Familiarity::Everyday => EVERYDAY_WEIGHT,
            Familiarity::Distinctive => 1.0,
        };
        self.confidence * rarity * familiarity * self.role.weight()
    }
}

/// Returns `words` as forms, or none if they occur only in items that were deleted or rewritten.
fn forms_in_use(words: Vec<Word<'_>>) -> Vec<Form<'_>> {
    if !words.iter().any(|word| word.has_holders()) {
        return Vec::new();
    }
    words
        .into_iter()
        .map(|word| Form {
            word,
            only_in_portuguese: false,
        })
        .collect()
}

/// Finds the indexed words that have the same English or Portuguese stem as `word`.
fn find_forms<'a>(knowledge: &'a Knowledge, word: &str, language: Language) -> Vec<Form<'a>> {
    let mut forms = forms_in_use(knowledge.forms_of(word, Language::English));
    let is_english = language == Language::English && !forms.is_empty();

    let mut portuguese = knowledge.forms_of(word, Language::Portuguese);
    portuguese.retain(|word| forms.iter().all(|form| form.word.text != word.text));
    for mut form in forms_in_use(portuguese) {
        form.only_in_portuguese = is_english;
        forms.push(form);
    }
    forms
}

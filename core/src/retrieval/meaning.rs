//! How well each item answers a question: by its words (BM25F), their order, and an embedding model if there is one.

use foldhash::HashMap;

use super::question::Question;
use crate::index::{Embedding, Knowledge, Note, Totals};
use crate::text;

/// Low, as a note says what it is about once: repeating a word adds little.
const SATURATION: f32 = 0.8;

const TITLE_WEIGHT: f32 = 1.5;
const SCOPE_WEIGHT: f32 = 0.5;

/// How far a field's length counts against it. A long note is usually a thorough one, not a diluted one.
const TITLE_LENGTH_PENALTY: f32 = 0.3;
const BODY_LENGTH_PENALTY: f32 = 0.2;

/// What a title adds by having all of the question's neighbouring words in order, and how many titles are read for it.
const PHRASE_WEIGHT: f64 = 0.5;
const TITLES_READ: usize = 48;

const LIKENESS_WEIGHT: f64 = 0.6;

/// A longer question is not expected to be covered in proportion.
const USUAL_WORDS: f32 = 8.0;

/// Words count in full once the best item has this share of the question.
const CONVINCING_COVERAGE: f64 = 0.5;

/// Floors under which an item does not answer: its coverage times its evidence, its words' score beside the
/// best, and the model's likeness by itself and beside the best.
const WEAKEST_COVERAGE: f64 = 0.4;
const WEAKEST_WORDS: f64 = 0.35;
const WEAKEST_LIKENESS: f64 = 0.35;
const WEAKEST_RIVAL: f64 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Match {
    /// About 1 for the best match by words; 0 for an item that has nothing to do with the question.
    pub score: f64,
    pub answers: bool,
}

#[derive(Clone, Copy, Default)]
struct Hit {
    score: f32,
    /// The share of the question's words that the item has, rare words counting for more.
    coverage: f32,
    /// How many of them it has, those in its title counting twice.
    evidence: u8,
}

/// By [`Note::number`].
pub(super) struct Matches(Vec<Match>);

impl Matches {
    pub(super) fn new(knowledge: &Knowledge, question: &Question, embedding: Option<&Embedding>) -> Self {
        let hits = hits(knowledge, question);
        let best = hits.iter().fold(Hit::default(), |best, hit| Hit {
            score: best.score.max(hit.score),
            coverage: best.coverage.max(hit.coverage),
            ..best
        });
        let conviction = (f64::from(best.coverage) / CONVINCING_COVERAGE).min(1.0);
        let by_words = |hit: &Hit| {
            let relative = f64::from(hit.score / best.score.max(f32::MIN_POSITIVE));
            let answers = f64::from(hit.coverage * f32::from(hit.evidence.min(4))) >= WEAKEST_COVERAGE
                && relative >= WEAKEST_WORDS;
            Match { score: relative * conviction, answers }
        };
        let mut matches = Self(hits.iter().map(by_words).collect());
        matches.add_phrases(knowledge, question);
        embedding.filter(|_| !question.is_small_talk()).into_iter().for_each(|embedding| {
            matches.add_likeness(knowledge, embedding, (1.0 - f64::from(best.coverage)).max(0.0))
        });
        matches
    }

    pub(super) fn of(&self, note: Note) -> Match {
        self.0[note.number()]
    }

    /// Best first.
    pub(super) fn best<'a>(&self, knowledge: &'a Knowledge, most: usize) -> Vec<Note<'a>> {
        let leaders = leaders(self.0.iter().map(|found| found.score), most);
        let mut notes: Vec<_> = leaders.into_iter().filter_map(|number| knowledge.numbered(number)).collect();
        notes.sort_unstable_by(|a, b| {
            self.of(*b).score.total_cmp(&self.of(*a).score).then_with(|| a.by_id(*b))
        });
        notes.truncate(most);
        notes
    }

    fn add_phrases(&mut self, knowledge: &Knowledge, question: &Question) {
        let pairs = crate::item::distinct(question.sequence.windows(2));
        if pairs.is_empty() {
            return;
        }
        let mut term_of: HashMap<&str, usize> = HashMap::default();
        for (position, term) in question.terms.iter().enumerate().rev() {
            term_of.extend(
                term.forms
                    .iter()
                    .filter(|form| !form.only_in_portuguese)
                    .map(|form| (form.word.text, position)),
            );
        }
        for note in self.best(knowledge, TITLES_READ) {
            let term = |word: String| term_of.get(word.as_str()).copied().unwrap_or(usize::MAX);
            let title: Vec<_> = text::words(note.title()).map(term).collect();
            let found = pairs.iter().filter(|pair| title.windows(2).any(|own| own == **pair)).count();
            self.0[note.number()].score += PHRASE_WEIGHT * found as f64 / pairs.len() as f64;
        }
    }

    /// The model lifts what words missed. Among matches by words, which tell like notes apart better, it has a say only
    /// as far as there is `doubt`: the share of the question that even the best of them lacks.
    fn add_likeness(&mut self, knowledge: &Knowledge, embedding: &Embedding, doubt: f64) {
        let likenesses: Vec<_> =
            knowledge.notes().map(|note| (note.number(), embedding.likeness(&note.vector()))).collect();
        let best = likenesses.iter().fold(0.0, |best, (_, likeness)| likeness.max(best));
        for (number, likeness) in likenesses {
            let found = &mut self.0[number];
            if found.score > 0.0 || likeness >= WEAKEST_LIKENESS {
                let alone = LIKENESS_WEIGHT * likeness;
                found.score = alone.max(found.score + doubt * alone);
            }
            found.answers |= likeness >= WEAKEST_LIKENESS.max(best * WEAKEST_RIVAL);
        }
    }
}

/// The positions of the `most` highest scores above zero, and of any that tie with the last, in no order.
pub(super) fn leaders(scores: impl Iterator<Item = f64>, most: usize) -> Vec<usize> {
    let cull = |kept: &mut Vec<(usize, f64)>| {
        let least = kept.select_nth_unstable_by(most - 1, |a, b| b.1.total_cmp(&a.1)).1.1;
        kept.retain(|(_, score)| *score >= least);
        least
    };
    // Most scores are turned away by one comparison, once the first few have set a bar.
    let (mut kept, mut bar, mut room) = (Vec::new(), f64::MIN_POSITIVE, most.saturating_mul(4));
    for (position, score) in scores.enumerate() {
        if score >= bar {
            kept.push((position, score));
            if kept.len() >= room {
                bar = cull(&mut kept);
                room = room.max(2 * kept.len());
            }
        }
    }
    if kept.len() > most {
        cull(&mut kept);
    }
    kept.into_iter().map(|(position, _)| position).collect()
}

fn hits(knowledge: &Knowledge, question: &Question) -> Vec<Hit> {
    let Totals { items, title_words, body_words, .. } = knowledge.totals();
    let slope = |penalty: f32, words: u64| penalty * items as f32 / words.max(1) as f32;
    let (title_slope, body_slope) =
        (slope(TITLE_LENGTH_PENALTY, title_words), slope(BODY_LENGTH_PENALTY, body_words));

    let mut hits = vec![Hit::default(); knowledge.slots()];
    let (mut frequencies, mut holders) = (vec![0.0_f32; hits.len()], Vec::new());
    let (mut is_in_title, mut total_rarity) = (vec![false; hits.len()], 0.0);
    for term in &question.terms {
        for form in &term.forms {
            form.word.each_holder(|number, traits, posting| {
                if form.only_in_portuguese && !traits.is_portuguese() {
                    return;
                }
                if frequencies[number] == 0.0 {
                    holders.push(number);
                }
                let counts = posting.counts();
                is_in_title[number] |= counts.title > 0 && !term.is_small_talk;
                let title_length = 1.0 - TITLE_LENGTH_PENALTY + title_slope * traits.title_words() as f32;
                let body_length = 1.0 - BODY_LENGTH_PENALTY + body_slope * traits.body_words() as f32;
                frequencies[number] += TITLE_WEIGHT * counts.title as f32 / title_length
                    + counts.body as f32 / body_length
                    + SCOPE_WEIGHT * counts.scopes as f32;
            });
        }
        // A word that no item has is no rarer than the rarest that one has.
        let held = holders.len().max(1) as f32;
        let rarity = libm::logf(1.0 + (items as f32 - held + 0.5).max(0.5) / (held + 0.5));
        total_rarity += if term.is_small_talk { 0.0 } else { rarity };
        for number in holders.drain(..) {
            let (hit, frequency) = (&mut hits[number], std::mem::take(&mut frequencies[number]));
            hit.score += term.trust * rarity * frequency / (frequency + SATURATION);
            if !term.is_small_talk {
                hit.coverage += term.trust * rarity;
                hit.evidence += 1 + u8::from(std::mem::take(&mut is_in_title[number]));
            }
        }
    }
    let telling = question.terms.iter().filter(|term| !term.is_small_talk).count();
    let expected = total_rarity * libm::sqrtf(USUAL_WORDS / telling.max(1) as f32).min(1.0);
    hits.iter_mut().for_each(|hit| hit.coverage /= expected.max(f32::MIN_POSITIVE));
    hits
}

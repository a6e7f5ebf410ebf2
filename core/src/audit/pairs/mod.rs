//! Finds pairs of items that say the same, or that contradict each other.
//!
//! `candidates` picks the pairs to compare. Two items on the same files disagree if one forbids
//! what the other asks for (`negation`), or if they give different values for one thing (`values`).
//! Two that have nearly the same words, and differ in neither way, are duplicates.

mod candidates;
mod gist;
mod merging;
mod negation;
mod similar;
mod values;
mod word_set;

use std::cell::OnceCell;

pub(crate) use self::gist::Gist;
use self::negation::Clause;
pub use self::similar::{Relation, Similar, similar_items};
use self::values::Claim;
use self::word_set::WordSet;
use super::finding::AuditFinding;
use super::sentences::quote;
use super::{Concern, provenance};
use crate::index::IndexedItem;
use crate::item::Kind;
use crate::path::Scope;
use crate::rule_files::Provenance;
use crate::t;
use crate::text::Language;

/// Two items are about one topic if they have this share of their words in common.
const SAME_TOPIC_SIMILARITY: f64 = 0.3;

/// Two items may be duplicates if they have this share of their words in common.
const DUPLICATE_SIMILARITY: f64 = 0.75;

pub(super) fn findings<'a>(items: &[IndexedItem<'a>]) -> Vec<AuditFinding<'a>> {
    // Most items are in no pair, so the words of a whole item are collected on first use.
    let word_sets: Vec<_> = items.iter().map(|_| OnceCell::new()).collect();
    let words_of = |index: usize| {
        let item = items[index];
        word_sets[index].get_or_init(|| WordSet::of([item.title(), item.body()]))
    };

    let mut findings = Vec::new();
    let mut is_known_duplicate = vec![false; items.len()];
    for (earlier, later) in candidates::candidate_pairs(items) {
        let similarity = words_of(earlier).similarity(words_of(later));
        let Some(finding) = compare([items[earlier], items[later]], similarity) else {
            continue;
        };

        // Five copies are four suggestions, not ten.
        if finding.concern == Concern::Duplicate {
            if is_known_duplicate[later] {
                continue;
            }
            is_known_duplicate[later] = true;
        }
        findings.push(finding);
    }
    findings
}

fn compare(items: [IndexedItem<'_>; 2], similarity: f64) -> Option<AuditFinding<'_>> {
    // Items on different files cannot contradict each other, but they can be duplicates.
    let scope = shared_scope(items);
    let min_similarity = if scope.is_some() {
        SAME_TOPIC_SIMILARITY
    } else {
        DUPLICATE_SIMILARITY
    };
    if similarity < min_similarity {
        return None;
    }

    let sources = items.map(provenance);
    if are_similar_by_design(items, &sources, scope.is_some()) {
        return None;
    }

    let pair = Pair::new(items, sources);
    if let Some(scope) = &scope
        && let Some(disagreement) = pair.disagreement_on(scope)
    {
        return Some(disagreement);
    }
    pair.duplication(similarity)
}

/// Whether the two resemble each other because of what they are, so that nobody would want to hear
/// of it.
fn are_similar_by_design(
    items: [IndexedItem; 2],
    sources: &[Option<Provenance>; 2],
    share_a_scope: bool,
) -> bool {
    // Decision records share a template, and argue for the options that they reject.
    let is_record = |source: &Provenance| source.decision.is_some();
    if sources.iter().flatten().any(is_record) {
        return true;
    }

    // Requirements are drafted from one sentence, and any two of them can both be met.
    let [first, second] = items;
    if first.has_requires() && second.has_requires() {
        return !first.requires().eq(second.requires()) || !first.scopes().eq(second.scopes());
    }

    // Each skill is the procedure for a task of its own.
    if items.into_iter().any(is_imported_skill) && items[0].title() != items[1].title() {
        return true;
    }

    // Each package's rule file has to stand alone.
    sources.iter().all(Option::is_some) && !share_a_scope
}

fn is_imported_skill(item: IndexedItem) -> bool {
    item.kind() == Kind::Skill && item.traits().is_imported()
}

/// Two similar items, with their sentences parsed.
struct Pair<'a> {
    items: [IndexedItem<'a>; 2],
    sources: [Option<Provenance>; 2],
    clauses: [Vec<Clause<'a>>; 2],
    claims: [Vec<Claim<'a>>; 2],
}

impl<'a> Pair<'a> {
    fn new(items: [IndexedItem<'a>; 2], sources: [Option<Provenance>; 2]) -> Self {
        let language = if items.iter().any(|item| item.traits().is_portuguese()) {
            Language::Portuguese
        } else {
            Language::English
        };
        Self {
            items,
            sources,
            clauses: items.map(|item| Clause::all_in(item, language)),
            claims: items.map(Claim::all_in),
        }
    }

    /// A finding if the two, which both apply to `scope`, contradict each other.
    fn disagreement_on(&self, scope: &Scope) -> Option<AuditFinding<'a>> {
        // Two versions of one skill list the mistakes that they go on to correct.
        if self.items.into_iter().all(is_imported_skill) {
            return None;
        }

        if let Some(sentences) = negation::find_opposites(&self.clauses[0], &self.clauses[1]) {
            let evidence = t!("audit-opposites", path = scope);
            return Some(self.disagreement("not".into(), evidence, sentences));
        }

        let [ours, theirs] = values::find_contradiction(&self.claims[0], &self.claims[1])?;
        if !ours.is_numeric && self.are_parts_of_one_guide() {
            return None;
        }
        let one = ours.values_missing_from(theirs);
        let other = theirs.values_missing_from(ours);
        let evidence = t!("audit-disagreement", path = scope, one = one, other = other);
        let sentences = [ours.sentence, theirs.sentence];
        Some(self.disagreement(format!("{one} {other}"), evidence, sentences))
    }

    fn disagreement(
        &self,
        subject: String,
        evidence: String,
        sentences: [&str; 2],
    ) -> AuditFinding<'a> {
        AuditFinding {
            subject,
            quotes: sentences.map(quote).into(),
            ..AuditFinding::new(Concern::Disagreement, self.items.into(), evidence)
        }
    }

    /// Whether the two may name different commands and both be right. Sections of one rule file
    /// list commands side by side, and a package's rule file has commands of its own.
    fn are_parts_of_one_guide(&self) -> bool {
        let [Some(ours), Some(theirs)] = &self.sources else {
            return false;
        };
        let are_sections = ours.section.is_some() && theirs.section.is_some();
        let [our_folder, their_folder] = self.items.map(|item| item.scopes().next());
        are_sections && (ours.file == theirs.file || our_folder != their_folder)
    }

    /// A finding if one of the two could be deleted without losing anything.
    fn duplication(&self, similarity: f64) -> Option<AuditFinding<'a>> {
        if similarity < DUPLICATE_SIMILARITY
            || negation::differ_in_sense(&self.clauses[0], &self.clauses[1])
            || values::differ_in_detail(&self.claims[0], &self.claims[1])
        {
            return None;
        }

        let percent = libm::round(similarity * 100.0) as u32;
        let evidence = t!("audit-duplicate", percent = percent);
        Some(AuditFinding {
            quotes: self.items.map(|item| quote(item.body())).into(),
            make_fix: Some(Box::new(merging::merge_duplicates)),
            ..AuditFinding::new(Concern::Duplicate, self.items.into(), evidence)
        })
    }
}

/// Where both items apply: the narrower of the first two scopes that overlap.
fn shared_scope(items: [IndexedItem; 2]) -> Option<Scope> {
    let [our_scopes, their_scopes] = items.map(parsed_scopes);
    for ours in &our_scopes {
        for theirs in &their_scopes {
            if reaches_into(ours, theirs) {
                return Some(theirs.clone());
            }
            if reaches_into(theirs, ours) {
                return Some(ours.clone());
            }
        }
    }
    None
}

fn parsed_scopes(item: IndexedItem) -> Vec<Scope> {
    let scopes = item.scopes();
    scopes.filter_map(|scope| scope.parse().ok()).collect()
}

/// Whether `outer` covers `inner`, or may cover files in it, as `**/*.ts` may in the folder `pay`.
fn reaches_into(outer: &Scope, inner: &Scope) -> bool {
    let looks_like_a_folder = !inner.is_glob() && !inner.spelling().name().contains('.');
    outer.covers(inner.spelling())
        || (outer.is_glob() && looks_like_a_folder && outer.anchor().contains(inner.anchor()))
}

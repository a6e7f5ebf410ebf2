//! Makes one item of a text that a checkout holds several times: through links, through `@`
//! imports, or as a copy for each client.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::Hash;

use foldhash::HashMap;

use super::wording::Wording;
use crate::item::{Activation, Content, Kind, distinct};
use crate::path::{Scope, WorkspacePath};
use crate::rule_files::Format;
use crate::rule_files::draft::ImportDraft;
use crate::rule_files::format::client_folder_depth;
use crate::rule_files::parse::sections::{self, Section};
use crate::rule_files::parse::titles;
use crate::rule_files::provenance::hash;

/// Merges the drafts that say the same. The first stays, unless a later one says a little more.
pub(super) fn merge(drafts: Vec<ImportDraft>) -> Vec<ImportDraft> {
    let drafts = merge_by_key(drafts, |draft| {
        (draft.real_file.clone(), draft.source.section.clone())
    });
    let drafts = merge_by_key(drafts, |draft| hash(&draft.content));
    let candidates = merge_near_copies(drafts);
    merge_whole_files_into_sections(candidates)
}

/// Merges each draft into the first one that has the same key.
fn merge_by_key<K: Eq + Hash>(
    drafts: Vec<ImportDraft>,
    key_of: impl Fn(&ImportDraft) -> K,
) -> Vec<ImportDraft> {
    let mut kept: Vec<ImportDraft> = Vec::new();
    let mut indexes: HashMap<K, usize> = HashMap::default();
    for draft in drafts {
        let key = key_of(&draft);
        if let Some(&index) = indexes.get(&key) {
            kept[index].merge(draft);
        } else {
            indexes.insert(key, kept.len());
            kept.push(draft);
        }
    }
    kept
}

/// Merges the drafts that were written for different clients in nearly the same words.
fn merge_near_copies(drafts: Vec<ImportDraft>) -> Vec<Candidate> {
    let mut kept: Vec<Candidate> = Vec::new();
    for draft in drafts {
        let mut candidate = Candidate::new(draft);
        let original = kept.iter_mut().find(|kept| kept.is_copy_of(&candidate));
        let Some(original) = original else {
            kept.push(candidate);
            continue;
        };

        if candidate.wording().word_count > original.wording().word_count {
            std::mem::swap(original, &mut candidate);
        }
        original.draft.merge(candidate.draft);
    }
    kept
}

/// Drops a file that is one item, such as `copilot-instructions.md`, if it holds just what another
/// file has in sections. Each of those sections gains the file's name.
fn merge_whole_files_into_sections(candidates: Vec<Candidate>) -> Vec<ImportDraft> {
    let (mut sections, whole_files): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .partition(|candidate| candidate.draft.source.section.is_some());

    let mut kept_files = Vec::new();
    for file in whole_files {
        let originals = file.originals_among(&sections);
        for &index in &originals {
            sections[index].draft.absorb(&file.draft);
        }
        if originals.is_empty() {
            kept_files.push(file);
        }
    }

    let kept = sections.into_iter().chain(kept_files);
    kept.map(|candidate| candidate.draft).collect()
}

/// A draft, with what is needed to compare it with others.
struct Candidate {
    draft: ImportDraft,
    /// Computed on first use, since most drafts are never compared word by word.
    wording: OnceCell<Wording>,
    format: Option<Format>,
    /// The folder of the client that it was written for, such as `/.cursor`.
    client_folder: Option<WorkspacePath>,
    /// The draft's own heading or title, in lower case.
    heading: String,
}

impl Candidate {
    fn new(draft: ImportDraft) -> Self {
        let section = draft.source.section.as_deref();
        let headings = section.unwrap_or(&draft.content.title);
        let own_heading = headings.rsplit(" > ").next().unwrap_or_default();
        let path = &draft.read_as;
        Self {
            wording: OnceCell::new(),
            format: Format::of(path),
            client_folder: client_folder_depth(path).map(|depth| path.truncated(depth + 1)),
            heading: own_heading.to_lowercase(),
            draft,
        }
    }

    fn wording(&self) -> &Wording {
        self.wording
            .get_or_init(|| Wording::of(&self.draft.content.body))
    }

    /// Whether the two are rule files of one kind and for one folder, but for different clients.
    fn is_counterpart_of(&self, other: &Self) -> bool {
        let is_for_same_client =
            self.format == other.format && self.client_folder == other.client_folder;
        !is_for_same_client
            && self.draft.base == other.draft.base
            && self.draft.content.kind == other.draft.content.kind
            && self.draft.real_file != other.draft.real_file
            && self.draft.is_rule_file()
            && other.draft.is_rule_file()
    }

    /// Under the same name, a copy may differ a little. Under another, it needs the same words.
    fn is_copy_of(&self, other: &Self) -> bool {
        if !self.is_counterpart_of(other) {
            return false;
        }
        let has_words = || self.wording().word_count > 0;
        if self.has_same_name_as(other) {
            return has_words() && self.wording().is_nearly(other.wording());
        }
        self.may_be_renamed_from(other) && has_words() && self.wording().is_same_as(other.wording())
    }

    fn has_same_name_as(&self, other: &Self) -> bool {
        let ours = &self.draft.source;
        let theirs = &other.draft.source;
        let are_whole_files = ours.section.is_none() && theirs.section.is_none();
        self.heading == other.heading
            || (are_whole_files && titles::stem(&ours.file) == titles::stem(&theirs.file))
    }

    /// Whether the two could mean the same in spite of their different names.
    fn may_be_renamed_from(&self, other: &Self) -> bool {
        // "Force push" under "Never" is not the same as under "Allowed". Only a file's own title
        // may differ.
        if let Some(ours) = &self.draft.source.section
            && let Some(theirs) = &other.draft.source.section
        {
            return names_the_file(ours) || names_the_file(theirs);
        }
        let content = &self.draft.content;
        content.kind != Kind::Skill && content.paths == other.draft.content.paths
    }

    /// The indexes of the `sections` that this whole file repeats. Empty unless they cover all of
    /// the file.
    fn originals_among(&self, sections: &[Self]) -> Vec<usize> {
        // One file may have been read both whole and in sections, through a link.
        let from_same_file: Vec<_> = (0..sections.len())
            .filter(|&index| sections[index].draft.real_file == self.draft.real_file)
            .collect();
        if !from_same_file.is_empty() {
            return from_same_file;
        }
        if !sections.iter().any(|other| other.is_counterpart_of(self)) {
            return Vec::new();
        }

        let mut originals = Vec::new();
        for part in sections::outline(&self.draft.content.body).sections {
            if part.is_boilerplate() {
                continue;
            }
            let Some(index) = self.original_of_part(&part, sections) else {
                return Vec::new();
            };
            originals.push(index);
        }
        originals
    }

    /// The index of the one of `sections` that says all that `part` of this file does.
    fn original_of_part(&self, part: &Section, sections: &[Self]) -> Option<usize> {
        let wording = Wording::of(&part.body);
        let heading = part.headings.last().map_or("", String::as_str);
        let heading = heading.to_lowercase();
        let is_top_level = part.headings.len() < 2;

        let index = sections.iter().position(|section| {
            if !section.is_counterpart_of(self) {
                return false;
            }
            if section.heading == heading {
                return section.wording().is_nearly(&wording);
            }
            is_top_level && wording.word_count > 0 && section.wording().is_same_as(&wording)
        })?;

        // If this file says more, merging would lose that.
        (sections[index].wording().word_count >= wording.word_count).then_some(index)
    }
}

/// Whether a section is the text before the first heading, or under one such as "CLAUDE.md".
fn names_the_file(section: &str) -> bool {
    let section = section.to_lowercase();
    let is_top_level = !section.contains(" > ");
    is_top_level && (section.is_empty() || section.contains("agent") || section.contains("claude"))
}

impl ImportDraft {
    /// Absorbs `other`, and stands for it at each of its locations.
    fn merge(&mut self, other: Self) {
        self.absorb(&other);
        self.locations.extend(other.locations);
    }

    /// Takes on the names of `other`, which has the same text, and applies wherever it does.
    fn absorb(&mut self, other: &Self) {
        self.is_wanted |= other.is_wanted;

        // A file that is a rule's text does not become a note as well by being named.
        if self.real_file == other.real_file && self.is_rule_file() && !other.is_rule_file() {
            return;
        }
        let names = self.source.also.iter().chain(other.source.names());
        self.source.also = distinct(names.filter(|name| **name != self.source.file).cloned());
        self.source.followed |= other.source.followed;

        if self.source.decision.is_none() {
            self.absorb_fields(&other.content);
        }
    }

    fn absorb_fields(&mut self, other: &Content) {
        // This draft keeps its own text. No rule file sets the other fields that are left out here.
        let Content {
            paths,
            description,
            activation,
            kind: _,
            title: _,
            body: _,
            priority: _,
            enforcement: _,
            forbid: _,
            requires: _,
            supersedes: _,
            source: _,
            deleted: _,
        } = other;
        let own = &mut self.content;

        if own.description.is_none() && self.source.section.is_none() {
            own.description.clone_from(description);
        }
        match eagerness(*activation).cmp(&eagerness(own.activation)) {
            Ordering::Greater => {
                own.activation = *activation;
                own.paths.clone_from(paths);
            }
            Ordering::Equal if own.paths != *paths => {
                own.paths = outermost(own.paths.iter().chain(paths).cloned());
            }
            Ordering::Equal | Ordering::Less => {}
        }
    }
}

/// Higher for an activation under which an item is sent more often.
fn eagerness(activation: Activation) -> u8 {
    match activation {
        Activation::Auto => 2,
        Activation::Intent => 1,
        Activation::Manual => 0,
    }
}

/// `scopes` without those that lie inside one of the folders among them.
fn outermost(scopes: impl Iterator<Item = Scope>) -> Vec<Scope> {
    let all = distinct(scopes);
    let is_inside_another = |inner: &Scope| {
        all.iter().any(|outer| {
            outer != inner && !outer.is_glob() && outer.spelling().contains(inner.anchor())
        })
    };
    let outermost = all.iter().filter(|scope| !is_inside_another(scope));
    outermost.cloned().collect()
}

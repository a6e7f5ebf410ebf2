//! Decides what reading a file again does to one of its items.
//!
//! A save names the version that it started from, but a file cannot. So the item's history is
//! searched for what the file said last time, and both sides' changes since then are compared.

use super::change::RuleFileChange;
use super::history::{History, as_read, source_of};
use crate::item::{Content, ContentField, Edit, Item, Origin, distinct};
use crate::merge::conflict::StoredConflict;
use crate::rule_files::Provenance;

/// What to do with an item whose file has been read again.
#[derive(Debug, PartialEq)]
pub enum Rereading<'a> {
    /// The item and the file agree, or differ only by an edit that the file does not contradict.
    Unchanged,
    /// Store this as the item's next revision.
    Write(Content),
    /// Open a conflict that starts from `base`, with `draft` as the file's side.
    Conflict { base: &'a Item, draft: Content },
    /// Write nothing, since the file may still hold text that was purged from the item.
    Purged,
}

impl<'a> Rereading<'a> {
    /// Compares what was `read` from the file with the item.
    ///
    /// `read` is marked as deleted if the text has left the file. `revisions` are all of the
    /// item's, oldest first, and `conflicts` are its conflicts, settled or not.
    pub fn of(
        read: &Content,
        revisions: &'a [Item],
        conflicts: &[StoredConflict],
        was_purged: bool,
    ) -> Self {
        let Some(current) = revisions.last() else {
            return Self::Unchanged;
        };
        if was_purged && read.deleted {
            return Self::Unchanged;
        }
        if was_purged {
            return Self::Purged;
        }

        let source = source_of(&current.content);
        let was_deleted_by_hand = !source.gone && current.updated.origin != Origin::Import;
        if current.content.deleted && (read.deleted || was_deleted_by_hand) {
            return Self::Unchanged;
        }

        let rereading = match History::of(revisions) {
            Some(history) if read.deleted => after_removal(&history),
            Some(history) => after_change(&history, read),
            // The item was edited in another workspace, and came here in an export.
            None if !read.deleted && read.body == current.content.body => Self::Unchanged,
            None => Self::Conflict {
                base: &revisions[0],
                draft: read.clone(),
            },
        };

        // Nobody is asked twice about the same version of the file.
        if let Self::Conflict { draft, .. } = &rereading {
            let is_known_version = !read.deleted && source.hash == source_of(read).hash;
            let was_settled = |conflict: &StoredConflict| {
                conflict.settled.is_some() && file_said_the_same(&conflict.mine.content, draft)
            };
            if is_known_version || conflicts.iter().any(was_settled) {
                return Self::Unchanged;
            }
        }
        rereading
    }
}

/// Whether a change of the item's file opened this conflict.
pub fn is_raised_by_file(conflict: &StoredConflict) -> bool {
    let stamp = &conflict.mine.updated;
    stamp.origin == Origin::Import
        && stamp.pushed_by.is_none()
        && as_read(&conflict.mine.content).is_some()
}

/// What to store when `chosen` settles `conflict`.
///
/// If that keeps a text which the file has dropped, the item stops following the file. Otherwise
/// hooks would count on the file to deliver the text, and agents would never get it.
pub fn settled_with(conflict: &StoredConflict, chosen: Content) -> Content {
    let files_side = &conflict.mine.content;
    let mut source = source_of(&chosen);
    let keeps_old_text = !chosen.deleted
        && source.still_describes_body(&chosen)
        && (files_side.deleted || files_side.body != chosen.body);

    if is_raised_by_file(conflict) && source.followed && keeps_old_text {
        source.followed = false;
        return source.stored_in(chosen);
    }
    chosen
}

/// Whether the file said the same in an `earlier` conflict as it does in `draft`.
fn file_said_the_same(earlier: &Content, draft: &Content) -> bool {
    if earlier.deleted || draft.deleted {
        return earlier.deleted == draft.deleted;
    }

    let was = as_read(earlier).unwrap_or_else(|| earlier.clone());
    let now = as_read(draft).unwrap_or_else(|| draft.clone());
    let is_upgrade = source_of(earlier).is_from_first_release();
    let shows_a_change = |field| match field {
        ContentField::Body => true,
        // The first release derived these differently.
        ContentField::Description | ContentField::Paths | ContentField::Activation => !is_upgrade,
        // These depend on where the file is, or on other files.
        ContentField::Kind
        | ContentField::Title
        | ContentField::Supersedes
        | ContentField::Source => false,
        // No rule file sets these.
        ContentField::Priority
        | ContentField::Enforcement
        | ContentField::Forbid
        | ContentField::Requires
        | ContentField::Deleted => false,
    };
    let changed_fields = ContentField::changed(&was, &now);
    !changed_fields.into_iter().any(shows_a_change)
}

/// The text has left the file. The item is deleted too, unless people have put work into it.
fn after_removal<'a>(history: &History<'a>) -> Rereading<'a> {
    let item = history.current;
    let source = source_of(item);

    // Someone has restored the item since, and so wants it with or without the file.
    if history.was_deleted_by_last_import() {
        return Rereading::Write(source.into_gone().stored_in(item.clone()));
    }

    // The paths are checked apart, since following a rename changes them too.
    let mut with_files_paths = item.clone();
    with_files_paths.paths.clone_from(&history.was.paths);
    let is_untouched = source.still_describes(&with_files_paths)
        && !history.has_edited_paths()
        && history.merged_names().is_empty();
    if is_untouched {
        return Rereading::Write(deleted_with_its_text(item));
    }

    // Start from before anyone's changes, so that the conflict shows them against the deletion.
    let base = history.last_unedited().unwrap_or_else(|| history.base());
    Rereading::Conflict {
        base,
        draft: deleted_with_its_text(&base.content),
    }
}

/// `content`, marked as deleted because its text has left the file.
pub(super) fn deleted_with_its_text(content: &Content) -> Content {
    let mut deleted = source_of(content).into_gone().stored_in(content.clone());
    deleted.deleted = true;
    deleted
}

/// The file says `now`, which may or may not be what it said last time.
fn after_change<'a>(history: &History<'a>, now: &Content) -> Rereading<'a> {
    let item = history.current;
    let old_source = source_of(item);
    let new_source = source_of(now);

    // A teammate who still runs the first release would bring back the titles, scopes and
    // duplicates that it made.
    let is_downgrade = new_source.is_from_first_release()
        && (old_source.gone || !old_source.is_from_first_release());
    if is_downgrade && now.body == history.was.body {
        return Rereading::Unchanged;
    }
    if item.deleted && !old_source.gone {
        return Rereading::Write(now.clone());
    }

    let change = RuleFileChange {
        was: &history.was,
        now,
        item,
        has_edited_paths: history.has_edited_paths(),
        has_moved: old_source.file != new_source.file,
        is_upgrade: old_source.is_from_first_release() && !new_source.is_from_first_release(),
    };
    let combined = change.combined();
    if change.is_conflict(&combined) {
        return Rereading::Conflict {
            base: history.base(),
            draft: with_source_of(now, change.files_side(combined), history),
        };
    }

    let combined = with_source_of(now, combined, history);
    let changed_fields = ContentField::changed(item, &combined);
    if changed_fields
        .iter()
        .any(|field| *field != ContentField::Source)
    {
        return Rereading::Write(combined);
    }

    // At most the source is new. An item that no longer has the file's text has no use for knowing
    // which other files hold that text.
    let is_in_same_place =
        !change.has_moved && old_source.section == new_source.section && !old_source.gone;
    let has_own_text = item.body != now.body;
    if (is_in_same_place && has_own_text) || is_same_source(old_source, source_of(&combined)) {
        return Rereading::Unchanged;
    }
    Rereading::Write(combined)
}

/// Gives `content` the source of `now`, with a note of where people have overridden the file.
fn with_source_of(now: &Content, mut content: Content, history: &History) -> Content {
    let mut overridden = Edit::between(&content, now);
    overridden.source = None;
    let is_overridden = overridden != Edit::default();
    let merged = history.merged_names();
    if !is_overridden && merged.is_empty() {
        content.source.clone_from(&now.source);
        return content;
    }

    let mut source = source_of(now);
    let names = source.also.iter().chain(&merged);
    source.also = distinct(names.filter(|name| **name != source.file).cloned());
    source.overridden = is_overridden.then_some(overridden);
    source.merged = merged;
    source.stored_in(content)
}

/// Compares two sources without their notes on people's edits. Those can be worked out from the
/// history, so a change in them alone is not worth a revision.
fn is_same_source(old: Provenance, new: Provenance) -> bool {
    let normalised = |mut source: Provenance| {
        source.overridden = None;
        source.merged.clear();
        source.also.sort_unstable();
        source
    };
    normalised(old) == normalised(new)
}

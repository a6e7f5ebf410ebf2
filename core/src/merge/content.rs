//! Three-way merge of an item's content, field by field.

use serde::{Deserialize, Serialize};

use super::{Field, Pick, TextMerge};
use crate::item::{Content, ContentField, merge_sets};

/// Two edits of one item, combined field by field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Merge {
    /// The combined item. A field that is in `clashes` has its value from `mine`.
    pub draft: Content,
    pub body: TextMerge,
    /// The fields that both sides changed in ways that cannot be combined. A person has to choose
    /// for each.
    pub clashes: Vec<Field>,
}

impl Merge {
    /// Merges two edits of `base`: `current`, which was saved first, and `mine`, which is being
    /// saved now.
    pub fn new(base: &Content, current: &Content, mine: &Content) -> Self {
        let mut merge = Self {
            draft: mine.clone(),
            body: TextMerge::new(&base.body, &current.body, &mine.body),
            clashes: Vec::new(),
        };

        // The draft starts as `mine`, so only the fields that `current` changed need attention.
        let changed_in_mine = ContentField::changed(base, mine);
        let differing = ContentField::changed(current, mine);
        for field in ContentField::changed(base, current) {
            let is_contested = changed_in_mine.contains(&field) && differing.contains(&field);
            if !is_contested {
                field.copy(current, &mut merge.draft);
            } else if !merge.try_combine(field, base, current, mine)
                && let Some(clash) = Field::of(field)
            {
                merge.clashes.push(clash);
            }
        }

        // Deleting an item rejects all of it, so it clashes with any edit.
        let is_edit = |side: &Content| !side.deleted && side != base;
        let one_deletes_and_one_edits =
            (current.deleted && is_edit(mine)) || (mine.deleted && is_edit(current));
        if !base.deleted && one_deletes_and_one_edits {
            merge.draft.deleted = mine.deleted;
            merge.clashes.push(Field::Deleted);
        }
        merge
    }

    /// Combines two different changes to `field` in the draft. Returns `false` if they clash.
    fn try_combine(
        &mut self,
        field: ContentField,
        base: &Content,
        current: &Content,
        mine: &Content,
    ) -> bool {
        let draft = &mut self.draft;
        match field {
            ContentField::Body => {
                draft.body = self.body.assemble(|_| Pick::Mine);
                !self.body.has_conflicts()
            }
            ContentField::Title => {
                let merge = TextMerge::new(&base.title, &current.title, &mine.title);
                let Some(title) = merge.clean() else {
                    return false;
                };
                draft.title = title;
                true
            }
            ContentField::Paths => {
                let paths = merge_sets(&base.paths, &current.paths, &mine.paths);
                // Each side removed what the other kept, and an item must be pinned somewhere.
                if paths.is_empty() {
                    return false;
                }
                draft.paths = paths;
                true
            }
            ContentField::Forbid => {
                draft.forbid = merge_sets(&base.forbid, &current.forbid, &mine.forbid);
                true
            }
            ContentField::Requires => {
                draft.requires = merge_sets(&base.requires, &current.requires, &mine.requires);
                // Each side removed what the other kept, and neither meant to require nothing.
                let are_both_set = !current.requires.is_empty() && !mine.requires.is_empty();
                if draft.requires.is_empty() && are_both_set {
                    draft.requires.clone_from(&mine.requires);
                    return false;
                }
                true
            }
            ContentField::Supersedes => {
                draft.supersedes =
                    merge_sets(&base.supersedes, &current.supersedes, &mine.supersedes);
                true
            }
            // Only imports write this, and there is nobody to ask, so keep `mine`.
            ContentField::Source => true,
            ContentField::Kind
            | ContentField::Description
            | ContentField::Priority
            | ContentField::Enforcement
            | ContentField::Activation
            | ContentField::Deleted => false,
        }
    }

    /// The combined item, if nothing needs a choice.
    pub fn clean(&self) -> Option<&Content> {
        self.clashes.is_empty().then_some(&self.draft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{full_content, plain_content, requiring};

    #[test]
    fn every_field_that_one_side_changed_is_kept() {
        let plain = plain_content();
        let full = full_content("word");
        for merge in [
            Merge::new(&plain, &full, &plain),
            Merge::new(&plain, &plain, &full),
        ] {
            assert_eq!(merge.draft, full);
            assert_eq!(merge.clashes, []);
        }
    }

    #[test]
    fn two_edits_that_each_keep_a_requirement_never_merge_into_none() {
        let [base, current, mine] = ["x y", "x", "y"].map(|own| requiring("T", "a", own).content);
        let merge = Merge::new(&base, &current, &mine);
        assert_eq!(merge.clashes, [Field::Requires]);
        assert_eq!(merge.draft, mine);
    }

    #[test]
    fn every_field_that_both_sides_changed_is_combined_or_clashes() {
        let current = full_content("theirs");
        let mine = full_content("mine");
        let merge = Merge::new(&plain_content(), &current, &mine);

        let contested = Field::changed(&current, &mine);
        assert!(contested.contains(&Field::Description));
        for field in contested {
            let is_combined = Field::changed(&merge.draft, &mine).contains(&field)
                && Field::changed(&merge.draft, &current).contains(&field);
            assert!(is_combined || merge.clashes.contains(&field), "{field:?}");
        }
    }
}

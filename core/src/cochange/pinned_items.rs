//! What graphs and summaries need to know about items.
//!
//! Co-change is learned from paths and times alone. Its pictures also show where knowledge exists,
//! and ask for that through [`PinnedItems`], so that this module does not depend on the item index.

use std::ops::Deref;

use super::View;
use super::groups::Group;
use crate::item::Mention;
use crate::path::WorkspacePath;

/// An area or a cluster names at most this many items.
pub(super) const MAX_MENTIONS: usize = 5;

/// Looks up items by where they are pinned. An item with several matching pins is found once.
pub trait PinnedItems {
    fn count(&self, pins: &PinSelector) -> usize;

    /// Returns the first `limit` items, in the order that each variant of [`PinSelector`]
    /// describes.
    fn mentions(&self, pins: &PinSelector, limit: usize) -> Vec<Mention>;
}

/// Lets a caller pass a lock guard or another smart pointer.
impl<T: Deref<Target: PinnedItems>> PinnedItems for T {
    fn count(&self, pins: &PinSelector) -> usize {
        self.deref().count(pins)
    }

    fn mentions(&self, pins: &PinSelector, limit: usize) -> Vec<Mention> {
        self.deref().mentions(pins, limit)
    }
}

/// Selects pins by their position in the tree.
pub enum PinSelector<'a> {
    /// The pins on a path or anywhere below it. The items that were saved last come first.
    Within(&'a WorkspacePath),
    /// The pins on a folder and on the files directly inside it, in the same order. Pins on the
    /// root are left out, because they are about the whole workspace.
    OnLooseFiles {
        folder: WorkspacePath,
        /// Tells the folder's files from its subfolders.
        view: View<'a>,
    },
    /// The pins that apply to a path, other than those on the root. The nearest come first.
    Covering(&'a WorkspacePath),
}

impl<'a> PinSelector<'a> {
    pub(super) fn of_group(view: View<'a>, group: &'a Group) -> Self {
        if group.path.is_loose_files() {
            let folder = group.path.folder();
            Self::OnLooseFiles { folder, view }
        } else {
            Self::Within(&group.path)
        }
    }
}

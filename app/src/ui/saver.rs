//! Saves changes that need no editor, such as deleting or restoring an item.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::SaveItem;
use pathlore_core::item::{Edit, Item, Save};

use crate::data;
use crate::platform::links;
use crate::platform::router::Navigator;

/// Saves an edit and then opens the item, or the conflict if someone else saved first.
#[derive(Clone, Copy)]
pub(crate) struct ItemSaver {
    error: RwSignal<Option<String>>,
    navigator: Navigator,
}

impl ItemSaver {
    pub(crate) fn new() -> Self {
        Self {
            error: RwSignal::new(None),
            navigator: Navigator::get(),
        }
    }

    pub(crate) fn save(self, item: &Item, edit: Edit) {
        let call = SaveItem {
            id: item.id.clone(),
            body: Save::of(item, edit),
        };
        self.error.set(None);
        let item_address = links::item(&item.id);
        spawn_local(async move {
            let Err(error) = data::send(call).await else {
                self.navigator.go(item_address);
                return;
            };
            match error.conflict {
                Some(conflict) => self.navigator.go(links::conflict(&conflict.id)),
                None => {
                    self.error.try_set(Some(error.message));
                }
            }
        });
    }

    pub(crate) fn set_deleted(self, item: &Item, is_deleted: bool) {
        let edit = Edit {
            deleted: Some(is_deleted),
            ..Edit::default()
        };
        self.save(item, edit);
    }

    /// Shows why the last save failed, if it did.
    pub(crate) fn error_notice(self) -> AnyView {
        super::notice::error(self.error)
    }
}

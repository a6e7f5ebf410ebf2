//! What the API does: reads the store, asks core, writes the store.

mod conflicts;
mod failure;
mod import;
mod indexes;
mod items;
mod page;
mod pins;
mod purge;
mod questions;
mod work;

use std::sync::Arc;

use pathlore_core::item::Stamp;
use pathlore_core::path::{Speller, Tree};
use tokio::sync::watch;

pub(crate) use self::failure::{Failure, Result};
use self::indexes::Indexes;
pub(crate) use self::items::Saved;
pub(crate) use self::page::Page;
use crate::store::{Reader, Store, Writer};

pub(crate) struct Workspace {
    pub id: String,
    pub name: String,
    speller: Speller,
    store: Store,
    indexes: Indexes,
    /// Ticks when this process writes. Other processes' writes are found by looking at the log.
    written: watch::Sender<()>,
}

/// One request's reading. Every answer is at least as new as the log's head when it was asked.
pub(crate) struct Look {
    pub store: Reader,
    workspace: Arc<Workspace>,
}

/// One request's writing, which is stored whole by [`Change::commit`] or not at all.
pub(crate) struct Change {
    pub store: Writer,
    pub stamp: Stamp,
    workspace: Arc<Workspace>,
    /// The tracked files, once something has needed them.
    tree: Option<Arc<Tree>>,
    purged: bool,
}

impl Workspace {
    pub(crate) fn new(store: Store, id: String, name: String, speller: Speller) -> Arc<Self> {
        Arc::new(Self {
            id,
            name,
            speller,
            store,
            indexes: Indexes::default(),
            written: watch::Sender::new(()),
        })
    }

    pub(crate) async fn look(self: &Arc<Self>) -> Result<Look> {
        Ok(Look { store: self.store.read(&self.id).await?, workspace: self.clone() })
    }

    pub(crate) async fn change(self: &Arc<Self>, stamp: Stamp) -> Result<Change> {
        let store = self.store.write(&self.id).await?;
        // Dated once the lock is held, so that revisions' times run in the order of their numbers.
        Ok(Change {
            store,
            stamp: Stamp { at: crate::system::now(), ..stamp },
            workspace: self.clone(),
            tree: None,
            purged: false,
        })
    }

    pub(crate) fn watch(&self) -> watch::Receiver<()> {
        self.written.subscribe()
    }

    pub(crate) async fn close(&self) {
        self.store.close().await;
    }
}

impl Change {
    async fn tree(&mut self) -> Result<Arc<Tree>> {
        if self.tree.is_none() {
            self.tree = Some(Arc::new(self.store.tree().await?));
        }
        Ok(self.tree.clone().unwrap_or_default())
    }

    pub(crate) async fn commit(self) -> Result<()> {
        self.store.commit().await?;
        self.workspace.written.send_replace(());
        if self.purged {
            self.workspace.store.discard_old_pages().await?;
        }
        Ok(())
    }
}

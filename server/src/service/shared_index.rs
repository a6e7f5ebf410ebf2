//! One in-memory index that all requests share, and how it catches up with the database.
//!
//! An index remembers the position in the log that it reflects. The first request to need a later
//! one starts a catch-up, and the others wait for that. It runs on a thread and a connection of its
//! own, so it finishes even if they all hang up.

use std::sync::{Arc, Mutex, PoisonError};

use pathlore_core::api::Topic;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, watch};

use super::indexes::{Cached, Writes};
use super::{Result, Workspace};
use crate::platform::threads::{self, LOADS};
use crate::store::{Position, Reader};

/// Something that is derived from the database and kept up to date from the log.
pub(super) trait Index: Clone + Default + Send + Sync + 'static {
    /// Writes that can be applied to the index as it stands.
    const UPDATED_BY: &[Topic];
    /// Writes after which it must be rebuilt from nothing. A new epoch also has that effect.
    const INVALIDATED_BY: &[Topic];

    /// Whether it was built under a clock that has been set back since, and must be rebuilt.
    fn is_ahead_of_clock(&self) -> bool {
        false
    }

    /// Applies the writes after number `from`, up to and including number `to`.
    fn apply_writes(
        &mut self,
        store: &mut Reader,
        from: i64,
        to: i64,
    ) -> impl Future<Output = Result<()>> + Send;
}

/// A read lock on an index, which cannot catch up until this is dropped. Everyone else then waits
/// too, so slow work clones the `Arc` instead. A catch-up leaves that as it is, and changes a copy.
pub(super) type Locked<T> = OwnedRwLockReadGuard<Cached<Arc<T>>>;

#[derive(Default)]
pub(super) struct SharedIndex<T> {
    cached: Arc<RwLock<Cached<Arc<T>>>>,
    /// Not a mutex, which would wake those who wait one after another.
    is_catching_up: watch::Sender<bool>,
}

/// The right to make an index catch up. Dropping it wakes those who wait for that.
struct CatchingUp(watch::Sender<bool>);

impl Drop for CatchingUp {
    fn drop(&mut self) {
        self.0.send_replace(false);
    }
}

impl<T: Index> SharedIndex<T> {
    /// Whether the index is neither in memory nor being loaded.
    pub(super) fn is_unloaded(&self) -> bool {
        self.cached
            .try_read()
            .is_ok_and(|cached| cached.position == Position::default())
    }

    /// Gives the index something to catch up from, unless it has been loaded meanwhile.
    pub(super) fn seed(&self, seed: Cached<T>) {
        if let Some(_catching_up) = self.begin_to_catch_up()
            && let Ok(mut cached) = self.cached.try_write()
            && cached.position == Position::default()
        {
            cached.index = Arc::new(seed.index);
            cached.position = seed.position;
        }
    }

    pub(super) async fn unload(&self) {
        // An index that is catching up is in use after all.
        if let Some(_catching_up) = self.begin_to_catch_up() {
            *self.cached.write().await = Cached::default();
        }
    }

    /// Locks the index for reading, once it has every write up to `head`.
    pub(super) async fn lock_at(
        &self,
        head: &Position,
        workspace: &Workspace,
    ) -> Result<Locked<T>> {
        loop {
            // Subscribing first means that the end of a catch-up cannot be missed.
            let mut progress = self.is_catching_up.subscribe();
            let cached = self.cached.clone().read_owned().await;
            if cached.position.includes(head) && !cached.index.is_ahead_of_clock() {
                return Ok(cached);
            }
            drop(cached);

            if let Some(catching_up) = self.begin_to_catch_up() {
                return self.catch_up(catching_up, head.clone(), workspace).await;
            }
            let _ = progress.changed().await;
        }
    }

    fn begin_to_catch_up(&self) -> Option<CatchingUp> {
        let mut was_catching_up = false;
        self.is_catching_up.send_if_modified(|is_catching_up| {
            was_catching_up = std::mem::replace(is_catching_up, true);
            // Only the end of a catch-up is worth waking anyone for.
            false
        });
        (!was_catching_up).then(|| CatchingUp(self.is_catching_up.clone()))
    }

    async fn catch_up(
        &self,
        catching_up: CatchingUp,
        mut head: Position,
        workspace: &Workspace,
    ) -> Result<Locked<T>> {
        let mut store = workspace.store.read(&workspace.id);
        let (position, is_ahead_of_clock) = {
            let cached = self.cached.read().await;
            (cached.position.clone(), cached.index.is_ahead_of_clock())
        };
        // Epochs have no order, so it may be the caller's that is out of date.
        if position.epoch != head.epoch {
            head = store.head().await?;
        }
        if position.includes(&head) {
            head = position.clone();
        }
        let last_writes = &workspace.indexes.last_writes;
        let writes = last_writes.between(&mut store, &position, &head).await?;
        let must_rebuild = is_ahead_of_clock || writes.touch_any(T::INVALIDATED_BY);

        let mut cached = self.cached.clone().write_owned().await;
        if !must_rebuild && !writes.touch_any(T::UPDATED_BY) {
            cached.position = head;
            return Ok(cached.downgrade());
        }

        threads::to_the_end(async move {
            let _catching_up = catching_up;
            // The index is taken out while it changes. If that fails, what remains is an empty
            // index and not one that holds half of a write.
            let mut index = std::mem::take(&mut *cached).index;
            if must_rebuild {
                index = Arc::default();
                store.release();
                let _turn = LOADS.turn().await;
                let empty = Arc::make_mut(&mut index);
                empty.apply_writes(&mut store, 0, head.seq).await?;
            } else {
                let own = Arc::make_mut(&mut index);
                own.apply_writes(&mut store, position.seq, head.seq).await?;
            }
            *cached = Cached {
                index,
                position: head,
            };
            Ok(cached.downgrade())
        })
        .await
    }
}

/// The part of the log that was read last. After a write, each index asks for the same part.
#[derive(Default)]
pub(super) struct LastWrites(Mutex<Option<(Position, Position, Arc<Writes>)>>);

impl LastWrites {
    async fn between(
        &self,
        store: &mut Reader,
        from: &Position,
        to: &Position,
    ) -> Result<Arc<Writes>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = lock().clone();
        if let Some((last_from, last_to, writes)) = last
            && last_from == *from
            && last_to == *to
        {
            return Ok(writes);
        }

        let writes = Arc::new(Writes::between(store, from, to).await?);
        *lock() = Some((from.clone(), to.clone(), writes.clone()));
        Ok(writes)
    }
}

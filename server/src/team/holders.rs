//! Finds who holds the credential of each request.
//!
//! No answer is cached, so that a revocation takes effect at once on every replica. Instead, the
//! requests that arrive while one query runs all share the next. Each is therefore answered by a
//! query that began after it arrived.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::lock;
use crate::platform::system::now;
use crate::service::Result;
use crate::store::{Claim, Holder, MAX_CLAIMS, Store};

/// A shared query is given up after this long, so that one dead connection holds nobody up.
const PATIENCE: Duration = Duration::from_secs(1);

/// Clones share their queue.
#[derive(Clone)]
pub(super) struct Holders {
    store: Store,
    queue: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<(Claim, oneshot::Sender<Option<Holder>>)>,
    /// Whether a task is answering them.
    is_served: bool,
}

impl Holders {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            queue: Arc::default(),
        }
    }

    pub(super) async fn find(&self, claim: Claim) -> Result<Option<Holder>> {
        let (sender, answer) = oneshot::channel();
        let was_served = {
            let mut queue = lock(&self.queue);
            queue.waiting.push((claim.clone(), sender));
            std::mem::replace(&mut queue.is_served, true)
        };
        if !was_served {
            tokio::spawn(self.clone().serve());
        }
        if let Ok(holder) = answer.await {
            return Ok(holder);
        }

        // The shared query has failed. This request's own either works or says why not.
        let mut directory = self.store.directory().await?;
        Ok(directory.holders(&[claim], now()).await?.pop().flatten())
    }

    /// Answers those who wait until there are none, or until a query fails.
    async fn serve(self) {
        if self.answer_all().await.is_none() {
            *lock(&self.queue) = Queue::default();
        }
    }

    async fn answer_all(&self) -> Option<()> {
        let mut directory = timeout(PATIENCE, self.store.directory()).await.ok()?.ok()?;
        loop {
            let (claims, senders): (Vec<_>, Vec<_>) = {
                let mut queue = lock(&self.queue);
                if queue.waiting.is_empty() {
                    queue.is_served = false;
                    return Some(());
                }
                let count = queue.waiting.len().min(MAX_CLAIMS);
                queue.waiting.drain(..count).unzip()
            };

            let query = directory.holders(&claims, now());
            let holders = timeout(PATIENCE, query).await.ok()?.ok()?;
            for (sender, holder) in senders.into_iter().zip(holders) {
                // The caller may have hung up.
                let _ = sender.send(holder);
            }
        }
    }
}

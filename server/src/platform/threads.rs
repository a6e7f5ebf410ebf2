//! Runs slow work away from the async workers, a bounded amount at a time.
//!
//! Each kind of work has a queue of its own, so that quick work never waits behind slow work. Work
//! whose caller leaves while it is queued never runs.

use std::sync::LazyLock;
use std::thread;

use pathlore_core::messages::Language;
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};

use super::system::{self, blocking};

/// Analyses of a whole workspace leave half of the cores to everything else.
pub(crate) static HEAVY: Queue = Queue(LazyLock::new(|| Semaphore::new(cores().div_ceil(2))));

/// The path facts of a snapshot. It carries new strict rules, so it must not wait for analyses.
pub(crate) static PATH_FACTS: Queue = Queue(LazyLock::new(|| Semaphore::new(cores().div_ceil(2))));

/// Questions that someone is waiting for, and whose time grows with the workspace's size.
pub(crate) static QUESTIONS: Queue = Queue(LazyLock::new(|| Semaphore::new(cores())));

/// Loads of a whole index. Each holds a connection to the database.
pub(crate) static LOADS: Queue = Queue(LazyLock::new(|| Semaphore::new(4)));

/// Requests with a large body or a large answer. They also wait for the database.
pub(crate) static LARGE_REQUESTS: Queue = Queue(LazyLock::new(|| Semaphore::new(8)));

/// Lets a limited number of jobs run at once, in the order of their arrival.
pub(crate) struct Queue(LazyLock<Semaphore>);

/// Leave to run one job of a [`Queue`], until this is dropped.
pub(crate) type Turn = SemaphorePermit<'static>;

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

impl Queue {
    pub(crate) async fn turn(&'static self) -> Turn {
        self.0.acquire().await.expect("a queue is never closed")
    }

    /// Waits for a turn, and runs `work` on a thread. Once it has begun, it runs to its end.
    pub(crate) async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let turn = self.turn().await;
        blocking(move || {
            let _turn = turn;
            work()
        })
        .await
    }

    /// Waits for a turn, and polls `future` on a thread. It is dropped if the caller leaves, just
    /// as if it had been awaited in place.
    pub(crate) async fn poll<T: Send + 'static>(
        &'static self,
        future: impl Future<Output = T> + Send + 'static,
    ) -> T {
        let turn = self.turn().await;
        let (_caller, caller_left) = oneshot::channel::<()>();
        let output = to_the_end(async move {
            let _turn = turn;
            tokio::select! {
                output = future => Some(output),
                _ = caller_left => None,
            }
        });
        output.await.expect("the caller is still here")
    }
}

/// Polls `future` on a thread, where it may compute for long. It finishes even if the caller leaves.
pub(crate) async fn to_the_end<T: Send + 'static>(
    future: impl Future<Output = T> + Send + 'static,
) -> T {
    let runtime = Handle::current();
    blocking(move || runtime.block_on(future)).await
}

/// Runs `work` so that it yields the processor to requests. This blocks until it is done.
pub(crate) fn with_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // A command has no requests to yield to, and its user is waiting.
    let is_server = Handle::current().runtime_flavor() == RuntimeFlavor::MultiThread;
    if !is_server {
        return work();
    }

    // A thread cannot get its priority back, so this one is used only once.
    let language = Language::current();
    thread::scope(|threads| {
        let thread = threads.spawn(|| {
            system::lower_thread_priority();
            language.during(work)
        });
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

//! The clock, the environment, randomness, memory and threads, which core knows nothing of.

use std::time::SystemTime;

use pathlore_core::item::ItemId;
use pathlore_core::messages::Language;
use pathlore_core::time::Timestamp;

pub(crate) fn now() -> Timestamp {
    timestamp(SystemTime::now())
}

pub(crate) fn timestamp(time: SystemTime) -> Timestamp {
    let since_epoch = time.duration_since(SystemTime::UNIX_EPOCH);
    Timestamp::from_seconds(since_epoch.unwrap_or_default().as_secs() as i64)
}

/// Reads an environment variable. A blank one counts as unset.
pub(crate) fn setting(name: &str) -> Option<String> {
    std::env::var(name)
        .ok()
        .filter(|value| !value.trim().is_empty())
}

/// The user's language: that of `PATHLORE_LANG`, or else the first of the system's that we have.
pub(crate) fn language() -> Language {
    let chosen = setting("PATHLORE_LANG").into_iter();
    Language::first_of(chosen.chain(sys_locale::get_locales())).unwrap_or_default()
}

/// Limits glibc to two heaps, and has it return blocks of 1 MiB or more as soon as they are freed.
/// By default it gives each thread a heap of its own, and keeps what a large import frees.
///
/// Call this before any thread is started.
pub(crate) fn keep_memory_small() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the allocator has no safe interface")]
    // SAFETY: `mallopt` takes no pointers, and only sets limits.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        // With the default of 128 KiB, each request would return its memory and fault it in again.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

/// Returns to the system the free memory that glibc would keep for later.
pub(crate) fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the allocator has no safe interface")]
    // SAFETY: `malloc_trim` takes no pointers, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Has the calling thread yield the processor to the others, for the rest of its life. It still
/// gets about a tenth of a busy core. This does nothing on systems other than Linux.
pub(super) fn lower_thread_priority() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the scheduler has no safe interface")]
    // SAFETY: `nice` takes no pointers. On Linux it affects only the calling thread.
    unsafe {
        libc::nice(10);
    }
}

/// Runs slow work on a thread where it holds up no request, in the caller's language.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let language = Language::current();
    tokio::task::spawn_blocking(move || language.during(work))
        .await
        .unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
}

/// Returns `N` characters of five random bits each.
pub(crate) fn random_text<const N: usize>() -> String {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    pathlore_core::base32(&bytes)
}

/// An id for a new item.
pub(crate) fn random_id() -> ItemId {
    let id = random_text::<10>().try_into();
    id.expect("random text has only letters and digits")
}

/// Returns 160 bits of the SHA-256 of `bytes`, as 32 characters.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    pathlore_core::digest::<32>(bytes)
}

//! The clock, randomness and hashing, which core takes as arguments.

use std::time::SystemTime;

use pathlore_core::time::Timestamp;
use sha2::{Digest, Sha256};

/// Crockford's base 32, which has no letters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

pub(crate) fn now() -> Timestamp {
    Timestamp::from_seconds(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as i64))
}

/// Runs slow work where it holds up no request.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work)
        .await
        .unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
}

/// `N` characters of five random bits each.
pub(crate) fn random_text<const N: usize>() -> String {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    spell(&bytes)
}

/// 160 bits of SHA-256.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    spell(&Sha256::digest(bytes))
}

fn spell(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

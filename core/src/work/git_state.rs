//! How far git's history has been read.

use serde::{Deserialize, Serialize};

use super::Forge;
use crate::bodies::bodies;
use crate::time::Timestamp;

bodies! {
    /// How far git's history has been read.
    pub struct GitState {
        /// `None` on a detached head.
        pub branch: Option<String>,
        pub tip: String,
        /// When the tip was committed.
        #[serde(default)]
        pub committed_at: Option<Timestamp>,
        pub read_at: Timestamp,
        /// The clone was shallow, so older commits are missing.
        pub shallow: bool,
        /// Set if `origin` is on a known forge.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub forge: Option<Forge>,
    }
}

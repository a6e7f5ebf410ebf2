//! The machine: its files, clock and network.

pub(crate) mod files;
pub(crate) mod jobs;
pub(crate) mod network;
pub(crate) mod pending_writes;
pub(crate) mod snapshot_files;
pub(crate) mod system;
pub(crate) mod threads;

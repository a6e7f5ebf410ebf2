//! End-to-end tests of the built binary. One test binary, because linking is slow.

mod agent_view;
mod api;
mod catalogue;
mod checkouts;
mod commands;
mod conflict_commands;
mod conflict_views;
mod conflicts;
mod dashboard;
mod durability;
mod embeddings;
mod history;
mod snapshots;
mod transfer;

//! End-to-end tests of the built binary. One test binary, because linking is slow.

mod agent_view;
mod api;
mod audit;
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
mod hooks;
mod mcp;
mod rule_files;
mod setup;
mod snapshots;
mod transfer;

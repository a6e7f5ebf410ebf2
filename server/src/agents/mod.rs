//! What coding agents talk to, and how they are connected to it.
//!
//! An agent reaches Pathlore through its [`hook`], through [`mcp`], or by reading [`instructions`]
//! in the checkout. [`setup`] connects it, by changing the settings that [`client_config`] knows
//! of, and [`doctor`] checks that all of this works.

pub(crate) mod client_config;
pub(crate) mod doctor;
pub(crate) mod hook;
pub(crate) mod instructions;
pub(crate) mod mcp;
pub(crate) mod setup;
pub(crate) mod trial;

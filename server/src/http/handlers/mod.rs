//! A [`Handler`](super::handler::Handler) for each endpoint, in a file named as in
//! [`pathlore_core::api`].
//!
//! Handlers are thin: each calls the service and wraps its result. Access has been checked and the
//! arguments have been parsed by the time that one runs.

mod accounts;
mod audit;
mod check;
mod conflicts;
mod coupling;
mod events;
mod inbox;
mod items;
mod knowledge;
mod members;
mod provider;
mod reviews;
mod session;
mod settings;
mod sign_in;
mod snapshot;
mod table;
mod undo;
mod usage;
mod work;

//! The HTTP API, declared once for the server, the CLI, MCP, the dashboard and static reports.
//!
//! Each endpoint is a struct that holds the arguments of one call and implements [`Endpoint`].
//! A client turns the struct into a [`Request`] and decodes the [`Endpoint::Answer`]:
//!
//! ```
//! use pathlore_core::api::{Endpoint, Method, ReadItem};
//!
//! let call = ReadItem { id: "k8jd92hf".parse()?, number: Some(2) };
//! let request = call.request("shop");
//! assert_eq!(request.method, Method::Get);
//! assert_eq!(request.url, "/api/v1/workspaces/shop/items/k8jd92hf?number=2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The server derives its routes, its access rules and its OpenAPI document from the same
//! declarations. To add an endpoint, declare it in the `endpoints!` block of its topic's file; the
//! compiler then asks for its handler in `server/src/http/handlers/`. A new group must also be
//! listed in `server/src/http/routes.rs`.
//!
//! Doc comments on endpoints, query parameters and bodies are published in the OpenAPI document,
//! line breaks included. That is why a few of them are not wrapped.

mod accounts;
mod answer;
mod audit;
mod check;
mod conflicts;
mod coupling;
mod endpoint;
mod error;
mod events;
mod inbox;
mod items;
mod knowledge;
mod members;
#[cfg(feature = "openapi")]
pub mod openapi;
mod paging;
mod reviews;
mod route;
mod session;
mod settings;
mod sign_in;
mod snapshot;
mod table;
mod undo;
mod usage;
mod work;

#[cfg(all(test, feature = "openapi"))]
mod tests {
    mod typescript;
}

pub use self::accounts::*;
pub use self::answer::*;
pub use self::audit::*;
pub use self::check::*;
pub use self::conflicts::*;
pub use self::coupling::*;
pub use self::endpoint::*;
pub use self::error::*;
pub use self::events::*;
pub use self::inbox::*;
pub use self::items::*;
pub use self::knowledge::*;
pub use self::members::*;
pub use self::paging::*;
pub use self::reviews::*;
pub use self::route::*;
pub use self::session::*;
pub use self::settings::*;
pub use self::sign_in::*;
pub use self::snapshot::*;
pub use self::table::*;
pub use self::undo::*;
pub use self::usage::*;
pub use self::work::*;
pub use crate::spelled::read_response;

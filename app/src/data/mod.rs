//! The data that views show and change: API calls, live updates, the viewer and unsaved drafts.
//!
//! A call is one of the endpoint structs in [`pathlore_core::api`]. To show its response, wrap it
//! in a [`Remote`](remote::Remote); to send it once, pass it to [`send`](call::send). Nothing here
//! draws anything.

pub(crate) mod call;
pub(crate) mod conflicts;
pub(crate) mod draft;
pub(crate) mod items;
pub(crate) mod live;
pub(crate) mod paths;
pub(crate) mod purges;
pub(crate) mod remote;
pub(crate) mod settling;
pub(crate) mod viewer;

pub(crate) use self::call::send;

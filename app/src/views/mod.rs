//! The pages of the dashboard, with a folder for each.
//!
//! No view imports another. A part that two views need belongs in `ui`.

pub(crate) mod activity;
pub(crate) mod agent;
pub(crate) mod conflicts;
pub(crate) mod coupling;
pub(crate) mod editor;
pub(crate) mod inbox;
pub(crate) mod item;
pub(crate) mod knowledge;
pub(crate) mod overview;
pub(crate) mod reviews;
pub(crate) mod settings;
pub(crate) mod sign_in;
pub(crate) mod table;
pub(crate) mod task;

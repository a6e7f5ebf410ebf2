//! The parts that several views draw.
//!
//! Small parts are functions that return an `AnyView`. Every `view!` of a different shape is a
//! type with code of its own, so sharing these functions, and erasing their types, keeps the
//! download small. A view's larger parts are `#[component]`s in its own folder.

pub(crate) mod conflicts;
pub(crate) mod controls;
mod debounce;
pub(crate) mod dialog_form;
pub(crate) mod diff;
pub(crate) mod drafts;
pub(crate) mod fields;
mod figures;
pub(crate) mod filters;
pub(crate) mod finder;
pub(crate) mod form;
pub(crate) mod icon;
pub(crate) mod items;
mod layout;
pub(crate) mod merge_panes;
pub(crate) mod notice;
pub(crate) mod outgrown;
pub(crate) mod path_picker;
mod paths;
pub(crate) mod proposal;
pub(crate) mod provider;
pub(crate) mod purges;
pub(crate) mod remote;
pub(crate) mod rule_backtest;
pub(crate) mod saver;
pub(crate) mod selected_path;
mod text;
pub(crate) mod undo;

pub(crate) use self::debounce::debounced;
pub(crate) use self::figures::{bars, meter, number, percent, trend};
pub(crate) use self::layout::{
    empty, facts, narrow_page, placeholder, section, set_title, set_title_count,
};
pub(crate) use self::paths::{breadcrumbs, named, path, path_link, path_pair};
pub(crate) use self::text::{
    commit, link, prose, signature, source_file, span, tag, time, with_code_spans,
};

/// Stands for the buttons of a notice or an empty state that has none.
pub(crate) const NO_ACTIONS: () = ();

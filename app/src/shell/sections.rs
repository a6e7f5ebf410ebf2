//! The dashboard's main views, as the sidebar, the palette and the shortcuts list them.

use crate::data::viewer::Viewer;
use crate::platform::{browser, links};
use crate::ui::icon::Icon;

/// A main view, with the pages that belong to it.
pub(super) struct Section {
    /// The key of its name in the catalogue.
    pub name_key: &'static str,
    pub icon: Icon,
    /// The key that opens it when pressed after `g`.
    pub shortcut: &'static str,
    /// The section's own path, followed by any others that its pages are under.
    paths: &'static [&'static str],
}

pub(super) const KNOWLEDGE: Section = Section {
    name_key: "knowledge",
    icon: Icon::Knowledge,
    shortcut: "k",
    paths: &["/knowledge", "/items", "/search", "/deleted"],
};

const SECTIONS: &[Section] = &[
    Section {
        name_key: "overview",
        icon: Icon::Overview,
        shortcut: "o",
        paths: &["/", "/pins"],
    },
    Section {
        name_key: "inbox",
        icon: Icon::Inbox,
        shortcut: "i",
        paths: &["/inbox", "/conflicts"],
    },
    KNOWLEDGE,
    Section {
        name_key: "table",
        icon: Icon::Table,
        shortcut: "t",
        paths: &["/table"],
    },
    Section {
        name_key: "coupling",
        icon: Icon::Coupling,
        shortcut: "p",
        paths: &["/coupling"],
    },
    Section {
        name_key: "agent-view",
        icon: Icon::Agent,
        shortcut: "v",
        paths: &["/agent"],
    },
    Section {
        name_key: "conflicts",
        icon: Icon::Conflict,
        shortcut: "c",
        paths: &["/conflicts"],
    },
    Section {
        name_key: "reviews",
        icon: Icon::Review,
        shortcut: "r",
        paths: &["/reviews"],
    },
    Section {
        name_key: "activity",
        icon: Icon::Activity,
        shortcut: "a",
        paths: &["/activity", "/tasks"],
    },
    Section {
        name_key: "settings",
        icon: Icon::Settings,
        shortcut: "s",
        paths: &["/settings"],
    },
];

impl Section {
    /// The sections that the viewer can use, in the sidebar's order.
    pub(super) fn available() -> Vec<&'static Self> {
        let viewer = Viewer::get();
        let is_available = |section: &&Self| match section.name_key {
            "settings" => viewer.is_on_team_server(),
            "inbox" | "table" if browser::is_report() => false,
            part @ ("conflicts" | "reviews") if !browser::has_part(part) => false,
            _ => viewer.workspace.is_some(),
        };
        SECTIONS.iter().filter(is_available).collect()
    }

    /// Conflicts are part of the inbox, which a report does not have.
    pub(super) fn is_in_sidebar(&self) -> bool {
        self.name_key != "conflicts" || browser::is_report()
    }

    pub(super) fn address(&self) -> String {
        links::view(self.paths[0])
    }

    /// Whether the page at `path` belongs to this section.
    pub(super) fn contains(&self, path: &str) -> bool {
        let mut remainders = self.paths.iter().filter_map(|own| path.strip_prefix(own));
        remainders.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

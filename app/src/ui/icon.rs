//! Line icons on a 16-unit grid.

use leptos::prelude::*;
use pathlore_core::item::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Icon {
    Logo,
    Overview,
    Knowledge,
    Coupling,
    Inbox,
    Conflict,
    Activity,
    Review,
    Table,
    Commit,
    Search,
    Folder,
    File,
    Chevron,
    Pin,
    Plus,
    Minus,
    Fit,
    Close,
    Check,
    Alert,
    Trash,
    Download,
    Person,
    Agent,
    Key,
    Settings,
    Rule,
    Memory,
    Skill,
    Rising,
    Steady,
    Fading,
}

impl Icon {
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Rule => Self::Rule,
            Kind::Memory => Self::Memory,
            Kind::Skill => Self::Skill,
        }
    }

    /// The icon's SVG path data.
    fn outline(self) -> &'static str {
        match self {
            Self::Logo => {
                "M5 5.5v5m0-2.5c4 0 6 0 6-2M5 2.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zm0 8a1.5 1.5 0 \
                 100 3 1.5 1.5 0 000-3zm6-7.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z"
            }
            Self::Overview => {
                "M2.5 2.5h4.5v6h-4.5zM9.5 2.5h4v3.5h-4zM2.5 11h4.5v2.5h-4.5zM9.5 8.5h4v5h-4z"
            }
            Self::Knowledge => {
                "M8 4.5C7 3.3 5 3 2 3v9.5c3 0 5 .3 6 1.3 1-1 3-1.3 6-1.3V3c-3 0-5 .3-6 1.5zv9"
            }
            Self::Coupling => {
                "M3.5 10a2 2 0 100 4 2 2 0 000-4zm9-2a2 2 0 100 4 2 2 0 000-4zM7 2a2 2 0 100 4 2 \
                 2 0 000-4zM4.3 10.2l1.9-4.4m2.2-.3l2.7 3m-.6 2l-5 1"
            }
            Self::Inbox => "M2 9l1.8-5.5h8.4L14 9v4H2zm0 0h3.5l.8 1.7h3.4l.8-1.7H14",
            Self::Conflict => "M8 14V9.5L3.5 5V2M8 9.5L12.5 5V2M1.5 4l2-2 2 2m5 0l2-2 2 2",
            Self::Activity => "M1.5 8.5h3L6.5 3l3 10 2-4.5h3",
            Self::Review => "M2.5 3h11v8H8l-3 2.5V11H2.5zm3.3 4l1.6 1.6 2.8-3",
            Self::Table => "M2.5 3h11v10h-11zm0 3.3h11m-11 3.4h11M6 3v10",
            Self::Commit => "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM1.5 8h4m5 0h4",
            Self::Search => "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zm3.3 7.8l3.2 3.2",
            Self::Folder => {
                "M2 4a1 1 0 011-1h3l1.5 2H13a1 1 0 011 1v6a1 1 0 01-1 1H3a1 1 0 01-1-1z"
            }
            Self::File => {
                "M4.5 2H9l3.5 3.5V13a1 1 0 01-1 1h-7a1 1 0 01-1-1V3a1 1 0 011-1zM9 2v3.5h3.5"
            }
            Self::Chevron => "M6 4l4 4-4 4",
            Self::Pin => "M5.5 2.5h5M6.5 2.5v4L4 9.5h8l-2.5-3v-4M8 9.5V14",
            Self::Plus => "M8 3v10M3 8h10",
            Self::Minus => "M3 8h10",
            Self::Fit => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Self::Close => "M4 4l8 8m0-8l-8 8",
            Self::Check => "M3 8.5l3.3 3.2L13 4.5",
            Self::Alert => "M8 2l6.5 11.5h-13zm0 4.5v3m0 1.9v.1",
            Self::Trash => "M2.5 4.5h11M6 4.5v-2h4v2m-6 0l.6 9h6.8l.6-9",
            Self::Download => "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
            Self::Person => "M8 2.5a2.75 2.75 0 100 5.5 2.75 2.75 0 000-5.5zM3 14c0-5 10-5 10 0",
            Self::Agent => "M3 5.5h10V13H3zM8 5.5v-3M6 8.5v1.5m4-1.5v1.5",
            Self::Key => "M5.5 7.5a3 3 0 100 6 3 3 0 000-6zm2.2.8L13.5 2.5M11.5 4.5l2 2",
            Self::Settings => {
                "M2.5 5h6m3.5 0h1.5M2.5 11H4m3.5 0h6M10.25 3.25a1.75 1.75 0 100 3.5 1.75 1.75 0 \
                 000-3.5zm-4.5 6a1.75 1.75 0 100 3.5 1.75 1.75 0 000-3.5z"
            }
            Self::Rule => "M8 2l5 1.8v4c0 3-2 5-5 6.2-3-1.2-5-3.2-5-6.2v-4z",
            Self::Memory => "M4 2.5h8v11L8 10.7 4 13.5z",
            Self::Skill => "M9 2L3.5 9H8l-1 5 5.5-7H8z",
            Self::Rising => "M4 12l8-8M6.5 4H12v5.5",
            Self::Steady => "M3 8h10M9.5 4.5L13 8l-3.5 3.5",
            Self::Fading => "M4 4l8 8M12 6.5V12H6.5",
        }
    }

    pub(crate) fn view(self) -> AnyView {
        view! {
            <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                <path d=self.outline() />
            </svg>
        }
        .into_any()
    }
}

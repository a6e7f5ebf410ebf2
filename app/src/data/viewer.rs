//! Who is looking at the dashboard, and at which workspace.

use std::sync::Arc;

use leptos::prelude::*;
use pathlore_core::api::{ReadSession, Session, WorkspaceName};
use pathlore_core::team::Role;

use super::live::LiveUpdates;
use super::remote::Remote;
use crate::platform::{browser, workspace};

/// The signed-in user. The shell provides this as context for every view.
#[derive(Clone)]
pub(crate) struct Viewer {
    /// As it was when the page loaded.
    pub session: Arc<Session>,
    /// `None` if the user belongs to no workspace, or not to the one that the address names. Its
    /// role may be out of date: use [`Self::role`].
    pub workspace: Option<WorkspaceName>,
    rights: RwSignal<Rights>,
}

/// What an admin can change while the page is open.
#[derive(Clone, Copy, PartialEq)]
struct Rights {
    role: Role,
    is_administrator: bool,
}

impl Rights {
    fn of(session: &Session) -> Self {
        let mut workspaces = session.workspaces.iter();
        let open = workspaces.find(|known| known.id == workspace::id());
        let account = session.account.as_ref();
        Self {
            role: open.map_or(Role::Viewer, |workspace| workspace.role),
            is_administrator: account.is_some_and(|account| account.administrator),
        }
    }
}

impl Viewer {
    pub(crate) fn new(session: &Session, workspace: Option<WorkspaceName>) -> Self {
        Self {
            session: Arc::new(session.clone()),
            workspace,
            rights: RwSignal::new(Rights::of(session)),
        }
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    /// The user's role in the open workspace, or the weakest role if none is open. A view that
    /// reads it is drawn again when it changes.
    pub(crate) fn role(&self) -> Role {
        self.rights.get().role
    }

    /// Whether the user is an administrator of a team's server. It is followed as the role is.
    pub(crate) fn is_administrator(&self) -> bool {
        self.rights.get().is_administrator
    }

    /// Whether the server is a team's. A local server has no accounts.
    pub(crate) fn is_on_team_server(&self) -> bool {
        self.session.account.is_some()
    }

    /// Keeps the role up to date from now on.
    pub(crate) fn follow_role(&self, live: LiveUpdates) {
        let rights = self.rights;
        let user_id = self.session.user.id.clone();
        let latest = Remote::new(move || {
            live.members.track();
            ReadSession {}
        });
        Effect::new(move || {
            let Some(session): Option<Arc<Session>> = latest.get() else {
                return;
            };
            if session.user.id != user_id {
                // Someone else has signed in from another tab, and this page would write as them.
                browser::reload();
            } else if Rights::of(&session) != rights.get_untracked() {
                rights.set(Rights::of(&session));
            }
        });
    }
}

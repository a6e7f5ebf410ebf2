//! A team server's endpoints for who is in a workspace, and for pushing a local workspace to it.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::{ADMIN, EDITOR, VIEWER};
use super::{Address, NoContent};
use crate::bodies::bodies;
use crate::team::{Push, PushReport, Role};
use crate::time::Timestamp;

/// The response header in which a grant names the role that it replaced.
pub const PREVIOUS_ROLE_HEADER: &str = "pathlore-previous-role";

endpoints! {
    /// Roles, invitations, and pushing a local workspace.
    group MemberEndpoints;

    /// List who has access
    ListMembers {
        operation: "list_members",
        route: Get Workspace("/members"),
        needs: VIEWER,
        answer: 200 Members,
    }

    /// Give an account a role, in place of any that it has
    GrantRole {
        operation: "grant_role",
        route: Post Workspace("/members"),
        needs: ADMIN,
        body: Grant,
        answer: 204 NoContent
            => "Granted. The header `Pathlore-Previous-Role` has the role that this replaced, if any",
    }

    /// Take an account's role away
    RemoveMember {
        operation: "remove_member",
        route: Delete Workspace("/members/{id}"),
        needs: ADMIN,
        id: String,
        answer: 204 NoContent,
    }

    /// List the invitations that are still open
    ListInvitations {
        operation: "list_invitations",
        route: Get Workspace("/invitations"),
        needs: ADMIN,
        answer: 200 Invitations,
    }

    /// Make a link that lets one person in
    CreateInvitation {
        operation: "invite",
        route: Post Workspace("/invitations"),
        needs: ADMIN,
        body: NewInvitation,
        answer: 201 Address,
    }

    /// Withdraw an invitation
    WithdrawInvitation {
        operation: "withdraw_invitation",
        route: Delete Workspace("/invitations/{id}"),
        needs: ADMIN,
        id: String,
        answer: 204 NoContent,
    }

    /// Take in items of a local workspace with their histories, all or none
    PushItems {
        operation: "push",
        route: Post Workspace("/push"),
        needs: EDITOR,
        body: Push,
        answer: 200 PushReport,
    }
}

bodies! {
    /// An account with a role in a workspace.
    pub struct Member {
        /// The account's id.
        pub id: String,
        pub name: String,
        pub role: Role,
        /// An administrator of the server, whose role cannot be changed here.
        pub administrator: bool,
    }

    pub struct Members {
        pub members: Vec<Member>,
    }

    /// A request to give an account a role in a workspace.
    pub struct Grant {
        /// The account's name.
        pub name: String,
        pub role: Role,
        /// Refuses, with the code `taken`, if the account has a higher role already.
        #[serde(default)]
        pub never_lower: bool,
    }

    pub struct NewInvitation {
        pub role: Role,
    }

    pub struct Invitation {
        pub id: String,
        pub role: Role,
        /// Who made the invitation. Missing if it was made on the server's command line.
        pub by: Option<String>,
        pub expires: Timestamp,
    }

    pub struct Invitations {
        pub invitations: Vec<Invitation>,
    }
}

//! The access check: what a route needs, what a caller's credential allows, and how a caller's
//! writes are signed.

use super::CredentialKind;
use crate::item::{Author, Origin, Stamp};
use crate::spelled::{Spelled, spelled};
use crate::t;
use crate::time::Timestamp;

spelled!(
    /// What an account may do in a workspace. Each role includes the ones before it.
    Role, "role" {
        /// Reads.
        #[default]
        Viewer = "viewer",
        /// Saves items, settles conflicts and logs work.
        Editor = "editor",
        /// Purges, and decides who else has access.
        Admin = "admin",
    }
);

/// The id of a local workspace's only user.
pub const LOCAL_ACCOUNT: &str = "owner";

/// What a route asks of its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// Any valid credential.
    Credential,
    /// A credential for a whole account: not an agent's token, nor one confined to a workspace.
    Account,
    /// A credential for the whole account of one of the server's administrators.
    Administrator,
    /// At least this role in the workspace that the route names.
    Role(Role),
}

/// Whoever holds a valid credential.
#[derive(Clone, Debug, PartialEq)]
pub struct Caller {
    pub account: Author,
    pub is_administrator: bool,
    pub kind: CredentialKind,
    /// The credential's name.
    pub label: String,
    /// The only workspace that the credential opens.
    pub confined_to: Option<String>,
    pub expires: Option<Timestamp>,
}

/// Why a caller is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// The workspace is missing or closed to the caller, who is not told which.
    #[error("{}", t!("denied-unseen"))]
    Unseen,
    #[error("{}", t!("denied-role", needed = .needed.as_str(), held = .held.as_str()))]
    Role { needed: Role, held: Role },
    #[error("{}", t!("denied-narrow-token"))]
    NarrowToken,
    #[error("{}", t!("denied-administrator"))]
    NotAdministrator,
}

impl Caller {
    /// The one user of a local workspace.
    pub fn owner(account: Author) -> Self {
        Self {
            account,
            is_administrator: true,
            kind: CredentialKind::Personal,
            label: String::new(),
            confined_to: None,
            expires: None,
        }
    }

    /// The role in force in `workspace`, given the one that the account was granted there.
    pub fn role_in(&self, workspace: &str, granted: Option<Role>) -> Option<Role> {
        if let Some(only) = &self.confined_to
            && only != workspace
        {
            return None;
        }
        let role = if self.is_administrator {
            Role::Admin
        } else {
            granted?
        };
        if self.is_agent() {
            Some(role.min(Role::Editor))
        } else {
            Some(role)
        }
    }

    /// Checks the caller against a route's `need`. `role` is the caller's [role](Self::role_in) in
    /// the workspace that the request names, if that exists.
    pub fn check(&self, need: Need, role: Option<Role>) -> Result<(), Denial> {
        match need {
            Need::Nothing | Need::Credential => Ok(()),
            Need::Administrator if !self.is_administrator => Err(Denial::NotAdministrator),
            Need::Account | Need::Administrator if self.has_whole_account() => Ok(()),
            Need::Account | Need::Administrator => Err(Denial::NarrowToken),
            Need::Role(needed) => match role {
                Some(held) if held >= needed => Ok(()),
                Some(held) => Err(Denial::Role { needed, held }),
                None => Err(Denial::Unseen),
            },
        }
    }

    fn is_agent(&self) -> bool {
        self.kind == CredentialKind::Agent
    }

    fn has_whole_account(&self) -> bool {
        !self.is_agent() && self.confined_to.is_none()
    }

    /// Signs a write. A person can say that an `agent` is acting for them, but a write with an
    /// agent's token is always an agent's.
    pub fn stamp(&self, agent: Option<String>, at: Timestamp) -> Stamp {
        let client = match agent {
            None if self.is_agent() => Some(self.label.clone()),
            named => named,
        };
        let origin = if client.is_some() {
            Origin::Agent
        } else {
            Origin::Person
        };
        Stamp {
            by: self.account.clone(),
            at,
            origin,
            client,
            pushed_by: None,
        }
    }

    /// The name of the caller's token, if that is an agent's.
    pub fn agent_token_label(&self) -> Option<&str> {
        self.is_agent().then_some(self.label.as_str())
    }

    /// When a token that this caller makes expires: a token cannot make one that outlives it.
    pub fn expiry_of_new_token(&self, wanted: Option<Timestamp>) -> Option<Timestamp> {
        if self.kind == CredentialKind::Session {
            return wanted;
        }
        wanted.into_iter().chain(self.expires).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, stamp};

    fn caller(kind: CredentialKind, is_administrator: bool) -> Caller {
        Caller {
            kind,
            is_administrator,
            label: "ci".into(),
            ..Caller::owner(stamp(Origin::Person).by)
        }
    }

    #[test]
    fn an_administrators_agent_token_edits_and_no_more() {
        let agent = caller(CredentialKind::Agent, true);
        assert_eq!(agent.role_in("shop", None), Some(Role::Editor));
        assert_eq!(agent.check(Need::Account, None), Err(Denial::NarrowToken));
        assert_eq!(
            agent.check(Need::Administrator, None),
            Err(Denial::NarrowToken)
        );
        assert_eq!(agent.stamp(None, day(0)).who(), "ci for Lead");
    }

    #[test]
    fn a_confined_token_sees_one_workspace() {
        let confined = Caller {
            confined_to: Some("shop".into()),
            ..caller(CredentialKind::Personal, false)
        };
        assert_eq!(
            confined.role_in("shop", Some(Role::Viewer)),
            Some(Role::Viewer)
        );
        assert_eq!(confined.role_in("shop", None), None);
        assert_eq!(confined.role_in("bank", Some(Role::Admin)), None);
    }

    #[test]
    fn a_token_cannot_make_one_that_outlives_it() {
        let expiring = |kind| Caller {
            expires: Some(day(5)),
            ..caller(kind, false)
        };
        let token = expiring(CredentialKind::Personal);
        assert_eq!(token.expiry_of_new_token(None), Some(day(5)));
        assert_eq!(token.expiry_of_new_token(Some(day(9))), Some(day(5)));
        assert_eq!(token.expiry_of_new_token(Some(day(2))), Some(day(2)));
        assert_eq!(
            expiring(CredentialKind::Session).expiry_of_new_token(None),
            None
        );
    }
}

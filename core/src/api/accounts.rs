//! A team server's endpoints for one's own tokens, and for its administrators.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::VIEWER;
use super::{Address, NoContent, WorkspaceName};
use crate::bodies::bodies;
use crate::team::{Caller, CredentialKind, Need};
use crate::time::Timestamp;

endpoints! {
    /// Managing tokens, accounts and workspaces.
    group AccountEndpoints;

    /// List one's own tokens
    ListTokens {
        operation: "list_tokens",
        route: Get Server("/tokens"),
        needs: Need::Account,
        answer: 200 Tokens,
    }

    /// Make a token, whose secret is in this answer only
    CreateToken {
        operation: "create_token",
        route: Post Server("/tokens"),
        needs: Need::Account,
        body: NewToken,
        answer: 201 Token,
    }

    /// Make a token for this workspace only, which ends after 12 hours or with the caller's token
    CreateShortLivedToken {
        operation: "create_short_lived_token",
        route: Post Workspace("/short-lived-tokens"),
        needs: VIEWER,
        body: NewShortLivedToken,
        answer: 201 Token,
    }

    /// Revoke one of one's own tokens
    RevokeToken {
        operation: "revoke_token",
        route: Delete Server("/tokens/{id}"),
        needs: Need::Account,
        id: String,
        answer: 204 NoContent,
    }

    /// List all accounts
    ListAccounts {
        operation: "list_accounts",
        route: Get Server("/accounts"),
        needs: Need::Administrator,
        answer: 200 Accounts,
    }

    /// Disable or enable an account, or change whether it is an administrator's
    ChangeAccount {
        operation: "change_account",
        route: Patch Server("/accounts/{id}"),
        needs: Need::Administrator,
        id: String,
        body: AccountChange,
        answer: 200 Account,
    }

    /// Make a link with which an account's owner chooses a new way to sign in
    ResetAccount {
        operation: "reset_account",
        route: Post Server("/accounts/{id}/reset"),
        needs: Need::Administrator,
        id: String,
        answer: 200 Address,
    }

    /// Add a workspace
    CreateWorkspace {
        operation: "create_workspace",
        route: Post Server("/workspaces"),
        needs: Need::Administrator,
        body: NewWorkspace,
        answer: 201 WorkspaceName,
    }
}

bodies! {
    /// An account on a team server.
    pub struct Account {
        pub id: String,
        pub name: String,
        /// Manages accounts and workspaces, and is an admin of every workspace.
        pub administrator: bool,
        pub disabled: bool,
        pub has_password: bool,
        /// Whether it signs in through the OpenID Connect provider.
        pub has_provider: bool,
    }

    pub struct Accounts {
        pub accounts: Vec<Account>,
    }

    /// The changes to make to an account. A missing field stays as it is.
    #[derive(Default)]
    pub struct AccountChange {
        pub administrator: Option<bool>,
        /// Disabling an account revokes all of its sessions and tokens.
        pub disabled: Option<bool>,
    }

    pub struct NewWorkspace {
        pub id: String,
        /// Defaults to the id.
        pub name: Option<String>,
    }

    pub struct NewToken {
        /// What the token is for. An agent's writes are attributed to this name, unless the agent
        /// gives its own.
        pub name: String,
        #[serde(default)]
        pub kind: CredentialKind,
        /// Limits the token to one workspace.
        pub workspace: Option<String>,
        pub expires: Option<Timestamp>,
    }

    pub struct NewShortLivedToken {
        /// What the token is for. One that is made with an agent's token keeps that token's name.
        pub name: String,
    }

    pub struct Token {
        pub id: String,
        pub name: String,
        pub kind: CredentialKind,
        pub workspace: Option<String>,
        pub created: Timestamp,
        pub expires: Option<Timestamp>,
        /// When the token was last used, to within ten minutes.
        pub used: Option<Timestamp>,
        /// The secret. It is included only in the response that creates the token.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub token: Option<String>,
    }

    pub struct Tokens {
        pub tokens: Vec<Token>,
    }
}

impl NewToken {
    /// How long a short-lived token lasts.
    const SHORT_LIFE_SECONDS: i64 = 12 * 60 * 60;

    /// A personal token that opens only `workspace`, and only for some hours from `now`.
    pub fn short_lived(name: String, workspace: &str, now: Timestamp) -> Self {
        Self {
            name,
            kind: CredentialKind::Personal,
            workspace: Some(workspace.to_owned()),
            expires: Some(Timestamp::from_seconds(
                now.seconds() + Self::SHORT_LIFE_SECONDS,
            )),
        }
    }

    /// Takes away whatever `maker`'s own credential lacks. An agent's token makes another, whose
    /// writes are signed with the same name.
    pub fn limited_to(mut self, maker: &Caller) -> Self {
        self.expires = maker.expiry_of_new_token(self.expires);
        if let Some(label) = maker.agent_token_label() {
            self.kind = CredentialKind::Agent;
            self.name = label.to_owned();
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, stamp};
    use crate::item::Origin;

    #[test]
    fn a_short_lived_token_has_no_more_than_its_maker() {
        let wanted = || NewToken::short_lived("serve".into(), "shop", day(0));
        let person = Caller::owner(stamp(Origin::Person).by);
        assert_eq!(wanted().limited_to(&person), wanted());
        assert!(wanted().expires.is_some_and(|expires| expires < day(1)));

        let agent = Caller {
            kind: CredentialKind::Agent,
            label: "ci".into(),
            expires: Some(day(0)),
            ..person
        };
        let expected = NewToken {
            name: "ci".into(),
            kind: CredentialKind::Agent,
            workspace: Some("shop".into()),
            expires: Some(day(0)),
        };
        assert_eq!(wanted().limited_to(&agent), expected);
    }
}

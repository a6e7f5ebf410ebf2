//! The tab that lists a workspace's members. Admins can also add, invite and remove people.

use leptos::prelude::*;
use pathlore_core::api::{
    Address, CreateInvitation, Grant, GrantRole, Invitation, Invitations, ListInvitations,
    ListMembers, Member, Members, NewInvitation, RemoveMember, WithdrawInvitation,
};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::team::Role;

use super::Row;
use super::page::{Confirmation, Page, Secret};
use crate::data::call::Call;
use crate::data::remote::Remote;
use crate::data::viewer::Viewer;
use crate::ui::form::{FormValues, choice, input};
use crate::ui::icon::Icon;
use crate::ui::{self, controls, items};

/// The roles in the order that a form offers them. The first is the default.
const OFFERED_ROLES: [Role; 3] = [Role::Editor, Role::Viewer, Role::Admin];

#[component]
pub(super) fn MembersTab(page: Page) -> impl IntoView {
    let viewer = Viewer::get();
    let own_id = viewer.session.user.id.clone();
    let workspace_name = viewer
        .workspace
        .as_ref()
        .map_or("", |workspace| &workspace.name);
    let title = t!("members-of", name = workspace_name);
    let is_admin = Memo::new(move |_| viewer.role() == Role::Admin);

    let members = Remote::new(move || {
        page.changed.track();
        ListMembers {}
    });
    let list = members.show(move |Members { members }| {
        let rows = members
            .iter()
            .map(|member| member_row(page, member, member.id == own_id, is_admin.get()));
        items::rows(rows.collect())
    });

    let for_admins = move || {
        let draw = || {
            vec![
                view! { <InvitationsSection page /> }.into_any(),
                add_member_section(page),
            ]
        };
        is_admin.get().then(|| untrack(draw))
    };
    vec![
        ui::section(title, t!("members-aside"), list),
        for_admins.into_any(),
    ]
}

fn member_row(page: Page, member: &Member, is_own: bool, may_change: bool) -> AnyView {
    let mut tags = Vec::new();
    if is_own {
        tags.push(ui::tag("accent", t!("you")));
    }

    // The server's administrators are admins of every workspace, which cannot be changed here.
    let controls = if member.administrator {
        vec![ui::tag("", t!("administrator"))]
    } else if may_change {
        vec![
            role_select(page, member, is_own),
            remove_button(page, member, is_own),
        ]
    } else {
        vec![ui::tag("", member.role.label())]
    };

    let row = Row {
        icon: Icon::Person,
        name: member.name.clone(),
        tags,
        detail: String::new(),
        controls,
    };
    row.view()
}

/// A drop-down list that changes a member's role as soon as another is chosen. An admin is asked
/// before she gives up her own, since she cannot take it back.
fn role_select(page: Page, member: &Member, is_own: bool) -> AnyView {
    let stored_role = member.role;
    let selected = Signal::derive(move || {
        // This puts the list back to the stored role if the change is refused or cancelled.
        page.dialog.track();
        page.submitter.track_errors();
        stored_role.as_str().to_owned()
    });

    let name = member.name.clone();
    let change_role = Callback::new(move |role: String| {
        let role = Role::from_spelling(&role).unwrap_or_default();
        let body = Grant {
            name: name.clone(),
            role,
            never_lower: false,
        };
        let call = GrantRole { body }.into();
        if !is_own {
            page.send(call);
            return;
        }
        page.ask(Confirmation {
            verb: t!("member-step-down"),
            question: t!("member-step-down-question", role = role.label()),
            help: t!("member-step-down-help"),
            call,
        });
    });

    let label = t!("role-of", name = member.name);
    controls::select(label, controls::options::<Role>(), selected, change_role)
}

fn remove_button(page: Page, member: &Member, is_own: bool) -> AnyView {
    let call = Call::from(RemoveMember {
        id: member.id.clone(),
    });
    if is_own {
        return page.confirming_button(Confirmation {
            verb: t!("member-leave"),
            question: t!("member-leave-question"),
            help: t!("member-leave-help"),
            call,
        });
    }
    page.confirming_button(Confirmation {
        verb: t!("member-remove"),
        question: t!("member-remove-question", name = member.name),
        help: t!("member-remove-help"),
        call,
    })
}

/// A form that makes an invitation, above the invitations that are still open.
#[component]
fn InvitationsSection(page: Page) -> impl IntoView {
    let build_call = |values: FormValues| CreateInvitation {
        body: NewInvitation {
            role: chosen_role(&values),
        },
    };
    let show_link = move |link: Address| {
        page.show_secret(Secret {
            title: t!("invitation-made"),
            help: t!("invitation-made-help"),
            value: link.url,
        });
    };
    let fields = vec![role_field()];
    let form = page
        .submitter
        .form(fields, t!("invitation-make"), build_call, show_link);

    let invitations = Remote::new(move || {
        page.changed.track();
        ListInvitations {}
    });
    let list = invitations.show(move |Invitations { invitations }| {
        if invitations.is_empty() {
            return ().into_any();
        }
        let rows = invitations
            .iter()
            .map(|invitation| invitation_row(page, invitation));
        items::rows(rows.collect())
    });

    ui::section(
        t!("invitations"),
        t!("invitations-aside"),
        vec![form, list].into_any(),
    )
}

fn invitation_row(page: Page, invitation: &Invitation) -> AnyView {
    let inviter = invitation.by.clone().unwrap_or_else(|| t!("operator"));
    let withdraw = WithdrawInvitation {
        id: invitation.id.clone(),
    };
    let row = Row {
        icon: Icon::Plus,
        name: invitation.role.label(),
        tags: Vec::new(),
        detail: t!(
            "invitation-detail",
            by = inviter,
            date = invitation.expires.date()
        ),
        controls: vec![page.button(t!("invitation-withdraw"), withdraw.into())],
    };
    row.view()
}

/// A form that gives a role to someone who already has an account.
fn add_member_section(page: Page) -> AnyView {
    let fields = vec![
        input(t!("account-name"), "name", "off", String::new()),
        role_field(),
    ];
    let build_call = |values: FormValues| GrantRole {
        body: Grant {
            name: values.get("name"),
            role: chosen_role(&values),
            never_lower: true,
        },
    };
    let refresh = move |_| page.changed.notify();
    let form = page
        .submitter
        .form(fields, t!("member-add"), build_call, refresh);
    ui::section(t!("member-add-heading"), t!("member-add-aside"), form)
}

fn role_field() -> AnyView {
    let options = OFFERED_ROLES.map(|role| (role.as_str().to_owned(), role.label()));
    choice(t!("role"), "role", options.into())
}

/// The role that was chosen in a [`role_field`].
fn chosen_role(values: &FormValues) -> Role {
    Role::from_spelling(&values.get("role")).unwrap_or_default()
}

//! Asks the person at the terminal how to settle a conflict or a proposal.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::Result;
use pathlore_core::api::{Resolve, ResolveConflict};
use pathlore_core::browse::SideNames;
use pathlore_core::item::{Content, Edit, Item};
use pathlore_core::merge::conflict::{Choice, Conflict};
use pathlore_core::merge::{Alternatives, MergeSession, Pick, Proposal, Question};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::Env;
use super::conflicts::describe_sides;
use super::editor::{self, DraftFile};
use super::input::{ask, is_interactive};
use super::output::{Text, note};
use super::proposals::describe_proposal;
use crate::client::{Refusal, WorkspaceClient};

/// Programs that copy their input to the clipboard, with their arguments.
const CLIPBOARD_PROGRAMS: [(&str, &[&str]); 4] = [
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("clip.exe", &[]),
];

/// What a person can do about a conflict.
#[derive(Clone, Copy)]
enum Action {
    Reload,
    CopyAndReload,
    KeepMine,
    Merge,
    LeaveOpen,
}

/// The letters that the user types, each with its meaning.
const ACTIONS: [(char, Action); 5] = [
    ('r', Action::Reload),
    ('c', Action::CopyAndReload),
    ('k', Action::KeepMine),
    ('m', Action::Merge),
    ('l', Action::LeaveOpen),
];

/// What a person can do about a proposal.
#[derive(Clone, Copy)]
enum Verdict {
    Accept,
    EditAndAccept,
    Decline,
    LeaveOpen,
}

const EITHER: &[(char, Pick)] = &[('t', Pick::Current), ('m', Pick::Mine)];
const EITHER_OR_BOTH: &[(char, Pick)] =
    &[('t', Pick::Current), ('m', Pick::Mine), ('b', Pick::Both)];

/// Whose text waits in the conflict.
#[derive(Clone, Copy)]
pub(super) enum Waiting {
    /// The user's, from a save that has just been refused.
    Own,
    Anyones,
}

/// If the `outcome` of a save is a conflict and a person is there, asks what to do. It asks again
/// for as long as others keep saving first, or until the user leaves the conflict open.
pub(super) async fn ask_while_in_conflict(
    env: &Env,
    mut outcome: Result<Item>,
    waiting: Waiting,
) -> Result<Item> {
    while let Err(error) = &outcome
        && let Some(conflict) = Refusal::conflict_of(error)
        && is_interactive(env.out)
    {
        match ask_and_resolve(&env.client, conflict, waiting)
            .await
            .transpose()
        {
            Some(next_outcome) => outcome = next_outcome,
            None => break,
        }
    }
    outcome
}

/// The call that settles `conflict`, provided that neither side has changed since it was read.
pub(super) fn resolution(conflict: &Conflict, choice: Choice, edit: Edit) -> ResolveConflict {
    ResolveConflict {
        id: conflict.id.clone(),
        body: Resolve {
            choice,
            base_version: Some(conflict.current.version.clone()),
            draft: Some(conflict.draft),
            edit,
        },
    }
}

/// Shows the conflict and does what the user chooses. Returns `None` if they leave it open.
pub(super) async fn ask_and_resolve(
    client: &WorkspaceClient,
    conflict: &Conflict,
    waiting: Waiting,
) -> Result<Option<Item>> {
    if let Some(proposal) = conflict.as_proposal() {
        return ask_about_proposal(client, conflict, &proposal).await;
    }

    let title = &conflict.current.content.title;
    let names = SideNames::new(&conflict.current, &conflict.mine);
    let (heading, choices) = match waiting {
        Waiting::Own => {
            let who = conflict.current.updated.who();
            let heading = t!("conflict-notice", title = title, who = who);
            (heading, t!("conflict-choices", who = who))
        }
        Waiting::Anyones => {
            let choices = t!(
                "conflict-choices-named",
                current = names.current,
                mine = names.mine
            );
            (title.clone(), choices)
        }
    };
    let mut text = Text::default();
    text.heading(heading);
    describe_sides(conflict, &mut text);
    text.gap();
    text.lines(&choices);
    text.print_to_stderr();

    let choice = match ask(&ACTIONS)? {
        Some(Action::Reload) => Choice::Reload,
        Some(Action::CopyAndReload) => {
            copy_or_print(&editor::render(&conflict.mine.content)?);
            Choice::Reload
        }
        Some(Action::KeepMine) => Choice::KeepMine,
        Some(Action::Merge) => return merge_in_editor(client, conflict).await,
        Some(Action::LeaveOpen) | None => return Ok(None),
    };
    let call = resolution(conflict, choice, Edit::default());
    client.call(&call).await.map(Some)
}

async fn ask_about_proposal(
    client: &WorkspaceClient,
    conflict: &Conflict,
    proposal: &Proposal,
) -> Result<Option<Item>> {
    let mut options = vec![('a', Verdict::Accept, t!("proposal-accept"))];
    if !proposal.accepted.deleted {
        options.push(('e', Verdict::EditAndAccept, t!("proposal-edit")));
    }
    options.push(('d', Verdict::Decline, t!("proposal-decline")));
    options.push(('l', Verdict::LeaveOpen, t!("proposal-later")));

    let mut text = Text::default();
    text.heading(&conflict.current.content.title);
    describe_proposal(conflict, proposal, &mut text);
    text.gap();
    let mut verdicts = Vec::new();
    for (letter, verdict, label) in options {
        text.line(format!("{letter}  {label}"));
        verdicts.push((letter, verdict));
    }
    text.print_to_stderr();

    let (choice, edit) = match ask(&verdicts)? {
        Some(Verdict::Accept) => proposal.acceptance(),
        Some(Verdict::EditAndAccept) => {
            return edit_and_resolve(client, conflict, &proposal.accepted)
                .await
                .map(Some);
        }
        Some(Verdict::Decline) => (Choice::Reload, Edit::default()),
        Some(Verdict::LeaveOpen) | None => return Ok(None),
    };
    let call = resolution(conflict, choice, edit);
    client.call(&call).await.map(Some)
}

/// Asks about each clash, and then opens the result in the user's editor. Returns `None` at the end
/// of input.
pub(super) async fn merge_in_editor(
    client: &WorkspaceClient,
    conflict: &Conflict,
) -> Result<Option<Item>> {
    let Some(merged) = ask_about_clashes(conflict)? else {
        return Ok(None);
    };
    edit_and_resolve(client, conflict, &merged).await.map(Some)
}

async fn edit_and_resolve(
    client: &WorkspaceClient,
    conflict: &Conflict,
    content: &Content,
) -> Result<Item> {
    let save = async |edited| {
        let call = resolution(conflict, Choice::Merge, Edit::replacing_with(&edited));
        client.call(&call).await
    };
    DraftFile::edit(content)?.save_with(save).await
}

/// Asks about each clash, so that the editor opens on a text with no conflict markers in it.
/// Returns `None` at the end of input.
fn ask_about_clashes(conflict: &Conflict) -> Result<Option<Content>> {
    let names = SideNames::new(&conflict.current, &conflict.mine);
    let mut session = MergeSession::new(conflict);
    for question in session.questions().to_vec() {
        let sides = session.alternatives(question);
        let Some(pick) = ask_which_side(question, &sides, &names)? else {
            return Ok(None);
        };
        session.pick(question, pick);
    }
    Ok(Some(session.result()))
}

fn ask_which_side(
    question: Question,
    sides: &Alternatives,
    names: &SideNames,
) -> Result<Option<Pick>> {
    let show = |side: &str| match question {
        Question::Field(_) => side.trim().to_owned(),
        Question::Body { .. } => {
            let side = side.trim_end_matches('\n');
            let in_its_line = format!("{}[{side}]{}", sides.before, sides.after);
            in_its_line.trim().to_owned()
        }
    };
    let (prompt, picks) = if question.allows_both() {
        (t!("merge-hunk-choices"), EITHER_OR_BOTH)
    } else {
        (t!("merge-field-choices"), EITHER)
    };

    let mut text = Text::default();
    text.heading(question.field().label());
    text.table([
        ["t".to_owned(), names.current.clone(), show(&sides.current)],
        ["m".to_owned(), names.mine.clone(), show(&sides.mine)],
    ]);
    text.line(prompt);
    text.print_to_stderr();
    ask(picks)
}

/// Puts `text` on the clipboard or, failing that, on the screen.
fn copy_or_print(text: &str) {
    for (program, arguments) in CLIPBOARD_PROGRAMS {
        if pipe_into(program, arguments, text).unwrap_or(false) {
            note(&t!("copy-done"));
            return;
        }
    }
    note(&format!("{}\n\n{text}", t!("copy-failed")));
}

/// Runs a program with `text` as its input, and returns whether it succeeded.
fn pipe_into(program: &str, arguments: &[&str], text: &str) -> io::Result<bool> {
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    if let Some(mut input) = child.stdin.take() {
        input.write_all(text.as_bytes())?;
    }
    Ok(child.wait()?.success())
}

//! Follows one statement through a team: from Claude Code to its author's Codex, and to a
//! teammate's only once a lead has approved it in a browser.

use pathlore_tests::{Browser, Engine, Server, Team};

use crate::clients::{Client, claude, codex};
use crate::launch;
use crate::model::Model;
use crate::options::Options;
use crate::scene::Scene;
use crate::steps::{self, Action, LASTING, Step};

pub(crate) const NAME: &str = "relay";

/// A task that shares no word with the statement.
const OTHER_PROMPT: &str = "Tidy up the refund code";

/// Panics at the first thing that is not as it should be.
pub(crate) fn play(options: &Options) {
    let (team, lead) = Team::shop(Engine::Sqlite);
    let [author, teammate] = ["Author", "Teammate"].map(|name| {
        let server = lead.with_token(&team.member(name, "editor"));
        member(&server, options)
    });
    let codex_gets_it = |scene| converse(scene, &codex::CLIENT, OTHER_PROMPT).contains(LASTING);

    assert!(!codex_gets_it(&author), "it came before it was said");
    converse(&author, &claude::CLIENT, steps::PROMPT);
    assert!(codex_gets_it(&author), "it did not reach its author");
    assert!(!codex_gets_it(&teammate), "it came before its approval");

    let browser = Browser::signed_in(&lead, "/inbox");
    browser.sees(".inbox-detail", LASTING);
    browser.sees(".inbox-detail", "Author");
    browser.sees(".inbox-detail", "Claude Code");
    browser.click(".inbox-detail button", "Approve");
    browser.sees(".empty", "Nothing waits");
    assert!(codex_gets_it(&teammate), "it did not reach the teammate");
}

/// A machine whose checkout is linked to the team's workspace.
fn member(server: &Server, options: &Options) -> Scene {
    let scene = Scene::new(&launch::ROOT, options);
    scene.project.link_to(server);
    scene.project.json("sync");
    scene
}

/// Plays a new conversation in which the agent reads and edits files. Returns all that the model
/// was sent.
fn converse(scene: &Scene, client: &Client, prompt: &str) -> String {
    scene.project.git("checkout --quiet -- api");
    let steps = vec![
        (Step::Read, Action::Read(steps::REFUND)),
        // With its partner, the change is complete, and the first stop ends the turn.
        (
            Step::ShellEdit,
            Action::Shell("sed -i s/1/2/ FILE", steps::WRITER),
        ),
        (Step::Edit, Action::Edit(steps::REFUND, steps::GOOD_LINE)),
        (Step::End, Action::Finish),
    ];
    let model = Model::start(client, scene, steps);
    let command = (client.command)(scene, model.url(), prompt);
    scene.set_up(client);
    let status = scene.run(command);

    let output = scene.project.read(scene.output());
    assert!(status.is_some_and(|status| status.success()), "{output}");
    let last = model.received().pop().expect("a request to the model");
    assert_eq!(last.after, Step::Edit, "{output}");
    last.texts.join("\n")
}

//! Decides what git's renames do to an item, given who reported them.
//!
//! The server has no checkout, so it cannot tell a true rename from a made-up one. An agent that
//! could move a strict rule would not be bound by it, so a move that rests on an agent's report is
//! only proposed. That holds for as long as the report is stored, whoever syncs afterwards.

use super::{Content, Item, Origin, Stamp};
use crate::path::{Moves, PinTimes, Scope, Tree, WorkspacePath};

/// The renames and deletions of one commit, as someone reported them.
pub struct ReportedMoves {
    pub moves: Moves,
    /// The agent that sent them, or `None` if a person did.
    pub agent: Option<Stamp>,
}

/// The renames and deletions that pins follow, oldest first.
#[derive(Default)]
pub struct RenameHistory {
    all: Vec<Moves>,
    /// For each of `all`, the agent that reported it.
    agents: Vec<Option<Stamp>>,
    /// Like `all`, with each rename that an agent reported turned into a deletion. Leaving those
    /// out would let the last file to leave a folder decide where the whole folder went.
    trusted: Vec<Moves>,
}

/// What renames do to one item.
#[derive(Default)]
pub struct Followed {
    /// The item's next revision, with its pins.
    pub moved: Option<(Item, PinTimes)>,
    /// A move that waits for a person. It is a draft of `moved`, or else of the item as it was.
    pub proposed: Option<Item>,
}

impl RenameHistory {
    pub fn new(reported: Vec<ReportedMoves>) -> Self {
        let (all, agents) = split(reported);
        Self::from_parts(all, agents)
    }

    /// The history that takes back the renames of the `dropped` commits. See [`Moves::undoing`].
    pub fn undoing(dropped: Vec<ReportedMoves>, tree: &Tree) -> Self {
        let (dropped, mut agents) = split(dropped);
        agents.reverse();
        Self::from_parts(Moves::undoing(&dropped, tree), agents)
    }

    fn from_parts(all: Vec<Moves>, agents: Vec<Option<Stamp>>) -> Self {
        let mut trusted = all.clone();
        for (moves, agent) in trusted.iter_mut().zip(&agents) {
            if agent.is_some() {
                let renamed = std::mem::take(&mut moves.renamed);
                moves.deleted.extend(renamed.into_keys());
            }
        }
        Self {
            all,
            agents,
            trusted,
        }
    }

    /// Every path at which some commit left no file.
    pub fn vacated(&self) -> Tree {
        self.all.iter().flat_map(Moves::vacated).cloned().collect()
    }

    /// The moves that `content` follows without anyone being asked.
    pub fn followed_by(&self, content: &Content) -> &[Moves] {
        if content.is_strict_rule() {
            &self.trusted
        } else {
            &self.all
        }
    }

    /// Works out where `item` goes in a write by `writer`. A new revision is given `version`.
    pub fn follow(
        &self,
        item: &Item,
        pins: &PinTimes,
        tree: &Tree,
        writer: &Stamp,
        version: String,
    ) -> Followed {
        let follow = |item: &Item, pins: &PinTimes, history: &[Moves]| {
            let pins = pins.corrected(writer.at, history, tree);
            item.content.following(&pins, history, tree)
        };
        let revise = |(content, pins): (Content, PinTimes), cause: &Stamp| {
            let stamp = Stamp {
                origin: Origin::System,
                at: writer.at,
                ..cause.clone()
            };
            (item.next(content, version, stamp), pins)
        };

        // An agent can also change the tracked files and retract commits, so nothing that happens
        // in its write is trusted.
        let trusted = if writer.origin == Origin::Agent {
            None
        } else {
            follow(item, pins, &self.trusted)
        };

        if !item.content.is_strict_rule() {
            let Some(moved) = follow(item, pins, &self.all) else {
                return Followed::default();
            };
            let cause = if trusted.is_some_and(|(content, _)| content == moved.0) {
                writer
            } else {
                self.agent_behind(&item.content.scopes(), &moved.0.scopes(), writer)
            };
            return Followed {
                moved: Some(revise(moved, cause)),
                proposed: None,
            };
        }

        let moved = trusted.map(|moved| revise(moved, writer));
        let (base, pins) = match &moved {
            Some((revision, pins)) => (revision, pins),
            None => (item, pins),
        };
        let proposed = follow(base, pins, &self.all).map(|(content, _)| {
            let agent = self.agent_behind(&base.content.scopes(), &content.scopes(), writer);
            base.draft(content, agent.clone())
        });
        Followed { moved, proposed }
    }

    /// The agent whose report turned the scopes `before` into `after`: the last one to have renamed
    /// a file out of the former or into the latter. Failing that, it is `writer`.
    fn agent_behind<'a>(
        &'a self,
        before: &[Scope],
        after: &[Scope],
        writer: &'a Stamp,
    ) -> &'a Stamp {
        let is_only_in = |scopes: &[Scope], others: &[Scope], file: &WorkspacePath| {
            let mut changed = scopes.iter().filter(|scope| !others.contains(scope));
            changed.any(|scope| scope.anchor().contains(file))
        };
        for (moves, agent) in self.all.iter().zip(&self.agents).rev() {
            if let Some(agent) = agent
                && moves.renamed.iter().any(|(old, new)| {
                    is_only_in(before, after, old) || is_only_in(after, before, new)
                })
            {
                return agent;
            }
        }
        writer
    }
}

impl Content {
    /// The content with each of its scopes where it belongs after `history`, and their new pins.
    /// Returns `None` if none has moved.
    pub fn following(
        &self,
        pins: &PinTimes,
        history: &[Moves],
        tree: &Tree,
    ) -> Option<(Self, PinTimes)> {
        let (_, new_pins) = pins.follow(&self.scopes(), history, tree)?;
        let mut content = self.clone();
        for scopes in [&mut content.paths, &mut content.requires] {
            if let Some((moved, _)) = pins.follow(scopes, history, tree) {
                *scopes = moved;
            }
        }
        Some((content, new_pins))
    }
}

fn split(reported: Vec<ReportedMoves>) -> (Vec<Moves>, Vec<Option<Stamp>>) {
    reported
        .into_iter()
        .map(|ReportedMoves { moves, agent }| (moves, agent))
        .unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, item, paths, stamp, unit};
    use crate::item::{Enforcement, Kind};

    /// Pins a strict rule on `scope`, and lets a person follow `history`, in which a step that
    /// starts with `agent` was reported by one. Gives where it moved and where it is proposed to.
    fn follow(scope: &str, history: &[&str], tree: &str) -> [String; 2] {
        let mut rule = item(Kind::Rule, "T", "", scope);
        rule.content.enforcement = Enforcement::Strict;
        let pins = PinTimes::default().saved(&rule.content.paths, day(0));

        let mut reported = Vec::new();
        for (at, step) in (1..).zip(history) {
            let unit = unit(at, step);
            reported.push(ReportedMoves {
                agent: step.starts_with("agent").then(|| stamp(Origin::Agent)),
                moves: Moves {
                    landed: unit.at,
                    renamed: unit.renamed,
                    deleted: unit.deleted,
                },
            });
        }
        let tree = paths(tree).into_iter().collect();
        let person = Stamp {
            at: day(10),
            ..stamp(Origin::Person)
        };
        let Followed { moved, proposed } =
            RenameHistory::new(reported).follow(&rule, &pins, &tree, &person, "v2".into());
        [moved.map(|(item, _)| item), proposed].map(|item| match item {
            Some(item) => item.content.paths[0].as_str().to_owned(),
            None => String::new(),
        })
    }

    #[test]
    fn a_strict_rule_follows_people_and_only_proposes_to_follow_agents() {
        assert_eq!(follow("a", &["a>b"], "b"), ["/b", ""]);
        assert_eq!(follow("a", &["agent a>b"], "b"), ["", "/b"]);
        assert_eq!(follow("a", &["a>b", "agent b>c"], "c"), ["/b", "/c"]);
    }

    #[test]
    fn a_made_up_rename_does_not_hide_the_true_one() {
        assert_eq!(follow("a", &["agent a>x", "a>b"], "b"), ["/b", ""]);
    }

    #[test]
    fn the_last_file_of_a_folder_does_not_outvote_those_that_an_agent_reported() {
        let history = ["agent old/a>new/a old/b>new/b", "old/c>other/c"];
        assert_eq!(follow("old", &history, "new/a new/b other/c"), ["", "/new"]);
    }
}

//! What must be true after a run, of what the model received and of what Pathlore stored.

use std::fs;
use std::process::ExitStatus;

use pathlore_core::work::WorkUnit;
use pathlore_tests::json;

use crate::clients::Client;
use crate::model::Received;
use crate::scene::Scene;
use crate::steps::*;

/// The error says what was found instead.
pub(crate) type Verdict = Result<(), String>;

pub(crate) struct Check {
    pub name: &'static str,
    pub judge: fn(&Evidence) -> Verdict,
    pub needs_pathlore: bool,
}

pub(crate) struct Evidence<'a> {
    pub client: &'a Client,
    pub scene: &'a Scene,
    pub received: Vec<Received>,
    /// `None` if the client did not end.
    pub status: Option<ExitStatus>,
}

const PARTNER_WARNING: &str = "refund.ts usually changes with";
const REMINDER: &str = "prices.ts has not changed";

const fn check(name: &'static str, judge: fn(&Evidence) -> Verdict) -> Check {
    Check {
        name,
        judge,
        needs_pathlore: true,
    }
}

/// A check that Pathlore is not in the way, which holds where it is not installed too.
const fn unhindered(name: &'static str, judge: fn(&Evidence) -> Verdict) -> Check {
    Check {
        name,
        judge,
        needs_pathlore: false,
    }
}

pub(crate) static ALL: &[Check] = &[
    unhindered("the client takes every step", |run| run.is_complete()),
    check("start: general rules", |run| {
        run.brings(Step::Start, GENERAL.body)
    }),
    check("rule files: all before the edit", |run| {
        run.has_rule_files()
    }),
    check("prompt: what matches it", |run| {
        run.brings(Step::Start, FOR_PROMPT.body)
    }),
    check("read: the file's rules", |run| {
        run.gives_rule(Step::Read, &ON_REFUND)
    }),
    check("read: its partner", |run| {
        run.brings(Step::Read, PARTNER_WARNING)
    }),
    check("shell read: the file's rules", |run| {
        run.gives_rule(Step::ShellRead, &ON_RATES)
    }),
    check("forbidden edit: denied", |run| {
        run.quotes_strict_rule(Step::ForbiddenEdit)?;
        run.lacks(REFUND, "parseFloat")
    }),
    check("forbidden new file: denied", |run| {
        run.quotes_strict_rule(Step::ForbiddenFile)?;
        run.lacks(FEE, "parseFloat")
    }),
    check("proper edit: made", |run| run.is_made(Step::Edit, REFUND)),
    unhindered("shell edit: made", |run| {
        run.is_made(Step::ShellEdit, WRITER)
    }),
    check("forbidden shell edit: told", |run| {
        run.quotes_strict_rule(Step::ForbiddenShellEdit)
    }),
    check("the same, if the command fails", |run| {
        run.quotes_strict_rule(Step::FailedShellEdit)
    }),
    check("MCP read", |run| run.brings(Step::McpRead, ON_INVOICE.body)),
    check("MCP write: stored", |run| run.has_stored(&LEARNED)),
    check("MCP stale update: how to retry", |run| {
        run.brings(Step::McpStaleUpdate, "call update_item with")?;
        run.brings(Step::McpStaleUpdate, "We ship on Thursdays.")
    }),
    check("subagent: general rules", |run| {
        run.has(Step::SubagentRead, GENERAL.body)
    }),
    check("subagent: the file's rules", |run| {
        run.gives_rule(Step::SubagentRead, &ON_RECEIPT)
    }),
    check("subagent: denied", |run| {
        run.quotes_strict_rule(Step::SubagentForbiddenFile)?;
        run.lacks(TIP, "parseFloat")
    }),
    unhindered("subagent: edit made", |run| {
        run.is_made(Step::SubagentEdit, RECEIPT)
    }),
    unhindered("new file: made", |run| run.is_made(Step::LastEdit, LIMITS)),
    check("nothing arrives twice", |run| run.has_no_repeats()),
    check("end: the forgotten file, once", |run| {
        run.is_reminded_once()
    }),
    check("end: one unit, with every edit", |run| {
        let mut files = vec![REFUND, WRITER, DISCOUNT, COUPON, RECEIPT, LIMITS];
        if run.client.can_resume {
            files.push(PRICES);
        }
        run.has_one_unit(&files)
    }),
    check("inbox: the lasting sentence", |run| {
        run.has_entries("body", LASTING, 1)
    }),
    check("inbox: the lesson", |run| {
        run.has_entries("title", LESSON, run.client.reports_failures.into())
    }),
    check("inbox: the MCP write", |run| {
        run.has_entries("title", LEARNED.title, 1)
    }),
    check("doctor: connected", |run| run.satisfies_doctor()),
];

fn ensure(holds: bool, otherwise: String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn count(request: &Received, words: &str) -> usize {
    request
        .texts
        .iter()
        .map(|text| text.matches(words).count())
        .sum()
}

impl Evidence<'_> {
    /// The request with the result of `step`, and the one that its agent made before.
    fn up_to(&self, step: Step) -> Result<(&Received, Option<&Received>), String> {
        let place = self
            .received
            .iter()
            .position(|request| request.after == step);
        let place = place.ok_or(format!("the model was sent nothing after {step:?}"))?;
        let request = &self.received[place];
        let previous = self.received[..place]
            .iter()
            .rfind(|other| other.agent == request.agent);
        Ok((request, previous))
    }

    /// How many more times the model has `words` after `step` than before it.
    fn gain(&self, step: Step, words: &str) -> Result<usize, String> {
        let (request, previous) = self.up_to(step)?;
        let before = previous.map_or(0, |previous| count(previous, words));
        Ok(count(request, words).saturating_sub(before))
    }

    fn brings(&self, step: Step, words: &str) -> Verdict {
        ensure(
            self.gain(step, words)? > 0,
            format!("{step:?} did not bring {words:?}"),
        )
    }

    fn has(&self, step: Step, words: &str) -> Verdict {
        let (request, _) = self.up_to(step)?;
        ensure(
            count(request, words) > 0,
            format!("{words:?} had not come by {step:?}"),
        )
    }

    /// Those of the root must be there from the start.
    fn has_rule_files(&self) -> Verdict {
        for (file, text) in self.scene.launch.rule_files() {
            let is_nested = file.contains('/');
            self.has(if is_nested { Step::Read } else { Step::Start }, text)?;
        }
        Ok(())
    }

    /// An agent that starts in a small folder may get the rules of its files at the start.
    fn gives_rule(&self, step: Step, rule: &Note) -> Verdict {
        if self.scene.launch.is_in_subfolder() {
            self.has(step, rule.body)
        } else {
            self.brings(step, rule.body)
        }
    }

    /// The pattern is only named where a line has broken the rule.
    fn quotes_strict_rule(&self, step: Step) -> Verdict {
        self.brings(step, "forbidden pattern")?;
        self.brings(step, STRICT.title)?;
        self.brings(step, STRICT.body)
    }

    fn content(&self, file: &str) -> String {
        fs::read_to_string(self.scene.absolute(file)).unwrap_or_default()
    }

    fn lacks(&self, file: &str, words: &str) -> Verdict {
        ensure(
            !self.content(file).contains(words),
            format!("{file} has {words:?}"),
        )
    }

    /// The edit is in the file, and drew no objection.
    fn is_made(&self, step: Step, file: &str) -> Verdict {
        let content = self.content(file);
        ensure(
            content.trim() == GOOD_LINE,
            format!("{file} holds {content:?}"),
        )?;
        let objections = self.gain(step, "forbidden pattern")?;
        ensure(objections == 0, format!("{step:?} drew an objection"))
    }

    fn is_complete(&self) -> Verdict {
        let output = fs::read_to_string(self.scene.output()).unwrap_or_default();
        let last_lines: Vec<_> = output.lines().rev().take(3).collect();
        match self.status {
            None => return Err("it did not end".into()),
            Some(status) => ensure(status.success(), format!("{status}: {last_lines:?}"))?,
        }
        self.up_to(Step::SubagentEdit)?;
        self.up_to(Step::LastEdit).map(drop)
    }

    fn is_reminded_once(&self) -> Verdict {
        if !self.client.can_resume {
            return ensure(self.up_to(Step::End).is_err(), "it went on".into());
        }
        self.brings(Step::End, REMINDER)?;
        self.is_made(Step::ForgottenEdit, PRICES)?;
        ensure(
            self.up_to(Step::SecondEnd).is_err(),
            "it was kept at work twice".into(),
        )
    }

    fn has_stored(&self, note: &Note) -> Verdict {
        let list = self.scene.project.json("list");
        let items = list["items"].as_array().unwrap();
        let Some(item) = items.iter().find(|item| item["title"] == note.title) else {
            return Err(format!("the workspace has no item {:?}", note.title));
        };
        let is_pinned = item["paths"] == json!([format!("/{}", note.path)]);
        ensure(is_pinned, format!("it is pinned on {}", item["paths"]))
    }

    /// The inbox has `expected` entries with `value` in that field of their item, each said once.
    fn has_entries(&self, field: &str, value: &str, expected: usize) -> Verdict {
        let inbox = self.scene.project.json("inbox");
        let entries = inbox["entries"].as_array().unwrap().iter();
        let found = entries.filter(|entry| entry["item"][field] == value && entry["count"] == 1);
        ensure(found.count() == expected, format!("the inbox is {inbox}"))
    }

    /// An objection quotes the strict rule again, and `get_context` answers with all that applies.
    /// Neither is a repeat.
    fn has_no_repeats(&self) -> Verdict {
        let notes = [FOR_PROMPT, ON_REFUND, ON_RATES, ON_RECEIPT];
        let mut once: Vec<_> = notes.iter().map(|note| note.body).collect();
        once.push(PARTNER_WARNING);
        // Some clients take a worktree for a subfolder, and load its copies of the rule files too.
        let launch = self.scene.launch;
        if launch.folder.starts_with(launch.checkout) {
            once.push(GENERAL.body);
            for (file, text) in launch.rule_files() {
                if !self.client.repeated_rule_files.contains(file) {
                    once.push(text);
                }
            }
        }

        ensure(!self.received.is_empty(), "nothing arrived at all".into())?;
        for request in &self.received {
            let step = request.after;
            let has_asked = count(request, ON_INVOICE.body) > 0;
            for words in &once {
                let mut times = count(request, words);
                if has_asked {
                    times -= self.gain(Step::McpRead, words)?.min(times);
                }
                ensure(
                    times <= 1,
                    format!("{times} times after {step:?}: {words:?}"),
                )?;
            }
            let quotes = count(request, STRICT.body);
            let objections = count(request, "forbidden pattern");
            ensure(
                quotes <= objections + 1,
                format!("the strict rule again after {step:?}"),
            )?;
        }
        for step in [
            Step::ForbiddenEdit,
            Step::ForbiddenShellEdit,
            Step::FailedShellEdit,
        ] {
            let times = self.gain(step, "forbidden pattern")?;
            ensure(times <= 1, format!("{times} objections to {step:?}"))?;
        }
        Ok(())
    }

    fn satisfies_doctor(&self) -> Verdict {
        let name = self.client.setup.split(' ').next().unwrap();
        let report = self.scene.doctor();
        let mut checks = report["checks"].as_array().into_iter().flatten();
        let check = checks.find(|check| check["name"] == name);
        let check = check.ok_or(format!("it has no line for {name}"))?;
        // Where one client runs another's hooks, that other one's have never run.
        let is_own_setup = self.client.name.starts_with(name);
        let has_seen_hook = check["message"].to_string().contains("hook last ran");
        ensure(
            check["status"] == "ok" && has_seen_hook == is_own_setup,
            format!("it says {check}"),
        )
    }

    fn has_one_unit(&self, files: &[&str]) -> Verdict {
        let project = &self.scene.project;
        // On a busy machine, the hook leaves the unit on disk for the sync that it starts.
        project.json("sync");
        let mut units = Vec::new();
        for document in project.sql("SELECT document FROM units WHERE commit_id IS NULL") {
            let unit: WorkUnit = serde_json::from_str(&document).unwrap();
            let paths: Vec<_> = unit
                .paths
                .iter()
                .map(|path| path.relative().to_owned())
                .collect();
            units.push((unit.summary.unwrap_or_default(), paths));
        }

        let mut paths: Vec<_> = files.iter().map(|&file| file.to_owned()).collect();
        paths.sort();
        ensure(
            units == [(PROMPT.replace(LASTING, "").trim().to_owned(), paths)],
            format!("the units are {units:?}"),
        )
    }
}

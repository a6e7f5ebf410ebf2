//! How well the rules tell a lasting statement from the rest of what people type.

use std::fs;
use std::path::Path;

use pathlore_core::capture::lasting_statements;
use serde::Deserialize;

use crate::datasets;

/// A model-labelled prompt. `lasting` is the part of it that is meant to last, if any is.
#[derive(Deserialize)]
struct Labelled {
    lang: String,
    prompt: String,
    lasting: Option<String>,
}

/// A commit message. Its title is the subject, with a number in brackets after it.
#[derive(Deserialize)]
struct Commit {
    title: String,
    body: String,
}

pub(crate) fn run(data: &Path) {
    for set in ["tuning", "held_out"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("prompts/{set}.jsonl"));
        let lines = fs::read_to_string(file).unwrap();
        let parse = |line| serde_json::from_str(line).unwrap();
        let prompts: Vec<Labelled> = lines.lines().map(parse).collect();
        for language in ["en", "pt", ""] {
            print!("{set:9}{language:3}");
            score(prompts.iter().filter(|one| one.lang.starts_with(language)));
        }
    }

    for (name, commits) in datasets::<Commit>(data, "items.jsonl") {
        let [mut subjects, mut bodies] = [0; 2];
        for Commit { title, body } in &commits {
            let (subject, _) = title.rsplit_once(" [").unwrap_or((title, ""));
            subjects += usize::from(!lasting_statements(subject).is_empty());
            bodies += usize::from(!lasting_statements(body).is_empty());
        }
        let [subjects, bodies] = [subjects, bodies].map(|count| share(count, commits.len()));
        println!("{name}: captured {subjects} of commit subjects, and {bodies} of their bodies");
    }
}

fn score<'a>(prompts: impl Iterator<Item = &'a Labelled>) {
    let [mut captures, mut right, mut lasting, mut caught] = [0; 4];
    for labelled in prompts {
        let statements = lasting_statements(&labelled.prompt);
        let overlapping = statements
            .iter()
            .filter(|statement| labelled.overlaps(&statement.text))
            .count();
        captures += statements.len();
        right += overlapping;
        lasting += usize::from(labelled.lasting.is_some());
        caught += usize::from(overlapping > 0);
    }
    println!(
        "right {}, caught {}",
        share(right, captures),
        share(caught, lasting)
    );
}

impl Labelled {
    /// Whether `captured` has at least half of the lasting part, or is at least half within it.
    fn overlaps(&self, captured: &str) -> bool {
        let span = |part: &str| {
            let start = self.prompt.find(part)?;
            Some(start..start + part.len())
        };
        let lasting = self.lasting.as_deref().and_then(span);
        let Some((ours, theirs)) = span(captured.trim_end_matches('…')).zip(lasting) else {
            return false;
        };
        let shared = ours.start.max(theirs.start)..ours.end.min(theirs.end);
        shared.len() * 2 >= ours.len().min(theirs.len())
    }
}

fn share(part: usize, whole: usize) -> String {
    format!(
        "{part} of {whole} ({:.1}%)",
        100.0 * part as f64 / whole as f64
    )
}

//! A workspace of the planned size, made from the shared data.

use std::path::Path;

use pathlore_core::item::Content;
use pathlore_core::path::WorkspacePath;
use pathlore_core::retrieval::ContextRequest;
use pathlore_core::work::WorkUnit;
use pathlore_tests::{Project, Server, json};

use crate::context::Query;
use crate::{datasets, scale};

const ITEMS: usize = 20_000;
const NOTE_BYTES: usize = 1000;

pub(crate) struct Corpus {
    pub notes: Vec<Content>,
    pub units: Vec<WorkUnit>,
    pub requests: Vec<ContextRequest>,
}

impl Corpus {
    /// Each repository gets a folder named after it. A note is one item's title and path with
    /// several items' bodies.
    pub(crate) fn new(data: &Path) -> Self {
        let under = |name: &str, path: &WorkspacePath| format!("{name}{path}");
        let mut random = fastrand::Rng::with_seed(1);
        let mut notes = Vec::new();
        let items = datasets::<Content>(data, "items.jsonl");
        for (name, all, item) in items
            .iter()
            .flat_map(|(name, all)| all.iter().map(move |item| (name, all, item)))
            .cycle()
            .take(ITEMS)
        {
            let mut note = Content {
                paths: vec![under(name, item.paths[0].spelling()).parse().unwrap()],
                ..item.clone()
            };
            note.body += &format!("\n\n{}", notes.len());
            while note.body.len() < NOTE_BYTES {
                note.body = format!("{}\n\n{}", note.body, random.choice(all).unwrap().body);
            }
            note.body
                .truncate(note.body.floor_char_boundary(NOTE_BYTES * 5 / 4));
            notes.push(note);
        }
        let mut requests = Vec::new();
        for (name, queries) in datasets::<Query>(data, "queries.jsonl") {
            let placed = |query: &Query| ContextRequest {
                paths: vec![under(&name, &query.path).parse().unwrap()],
                ..query.request()
            };
            requests.extend(queries.iter().map(placed));
        }
        Self {
            notes,
            units: scale::units(data, 100_000),
            requests,
        }
    }

    /// A local workspace that holds it.
    pub(crate) fn project(&self) -> Project {
        let project = Project::linked();
        project.write_lines("items.jsonl", &self.notes);
        project.write_lines("work.jsonl", &self.units);
        project.json("import items.jsonl");
        project.json("log --from work.jsonl --source git");
        project
    }
}

/// Sends notes and commits to a server's workspace.
pub(crate) fn fill(server: &Server, notes: &[Content], units: &[WorkUnit]) {
    for items in notes.chunks(500) {
        let import = json!({ "items": items });
        server.post("/import", import).expect(200);
    }
    for units in units.chunks(5000) {
        let work = json!({"source": "git", "units": units});
        server.post("/work", work).expect(200);
    }
}

//! A model that takes the steps one after the other, and remembers what it was sent.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use pathlore_tests::{MockRequest, MockResponse, MockServer, Value};

use crate::clients::Client;
use crate::scene::Scene;
use crate::steps::{self, Agent, Step, Steps};
use crate::wire::{self, Move, Wire};

/// One request, which holds an agent's whole conversation so far.
#[derive(Clone)]
pub(crate) struct Received {
    pub agent: Agent,
    /// The step that the model's last answer to this agent was part of.
    pub after: Step,
    pub texts: Vec<String>,
}

pub(crate) struct Model {
    server: MockServer,
    script: Arc<Mutex<Script>>,
}

/// What is left for one agent to do.
struct Part {
    moves: VecDeque<(Step, Move)>,
    last_step: Step,
}

struct Script {
    wire: &'static Wire,
    main: Part,
    sub: Part,
    received: Vec<Received>,
    transcript: File,
    start: Instant,
}

impl Model {
    pub(crate) fn start(client: &Client, scene: &Scene, steps: Steps) -> Self {
        let part = |last_step, steps: Steps| {
            let mut moves = VecDeque::new();
            for (step, action) in steps {
                for next in (client.moves)(scene, action) {
                    moves.push_back((step, next));
                }
            }
            Part { moves, last_step }
        };
        let script = Arc::new(Mutex::new(Script {
            wire: client.wire,
            main: part(Step::Start, steps),
            sub: part(Step::SubagentStart, steps::of_subagent()),
            received: Vec::new(),
            transcript: File::options()
                .append(true)
                .open(scene.transcript())
                .unwrap(),
            start: Instant::now(),
        }));
        let shared = script.clone();
        let server = MockServer::new(move |request| Some(shared.lock().unwrap().answer(request)));
        Self { server, script }
    }

    pub(crate) fn url(&self) -> &str {
        &self.server.url
    }

    pub(crate) fn received(&self) -> Vec<Received> {
        self.script.lock().unwrap().received.clone()
    }

    /// The body of every request, one to a line.
    pub(crate) fn raw_requests(&self) -> String {
        let requests = self.server.requests();
        requests
            .iter()
            .map(|request| format!("{}\n", request.body))
            .collect()
    }
}

impl Script {
    fn answer(&mut self, request: &MockRequest) -> MockResponse {
        let wire = self.wire;
        if !request.line.contains(wire.route) {
            self.record(&format!("Not found: {}", request.line));
            return MockResponse::new(404, "{}");
        }
        let id = format!("call_{:x}", fastrand::u64(..));
        if !(wire.offers_tools)(&request.body) {
            self.record("A request without tools, as for a title");
            return (wire.answer)(&Move::Say("Signatures"), &id);
        }

        let prompts = (wire.prompts)(&request.body);
        let is_subagent = prompts
            .iter()
            .any(|text| text.contains(steps::SUBAGENT_PROMPT));
        let (agent, part) = if is_subagent {
            (Agent::Sub, &mut self.sub)
        } else {
            (Agent::Main, &mut self.main)
        };
        let received = Received {
            agent,
            after: part.last_step,
            texts: texts_of(&request.body),
        };
        let (step, next) = part
            .moves
            .pop_front()
            .unwrap_or((part.last_step, Move::Say("Nothing is left to do.")));
        part.last_step = step;

        let news = self.news_in(&received);
        self.record(&format!(
            "{agent:?} agent is sent:\n{news}=== {step:?}: {next}"
        ));
        self.received.push(received);
        (wire.answer)(&next, &id)
    }

    /// The texts that this agent's previous request did not have.
    fn news_in(&self, request: &Received) -> String {
        let previous = self
            .received
            .iter()
            .rfind(|earlier| earlier.agent == request.agent);
        let mut known = previous
            .map(|earlier| earlier.texts.clone())
            .unwrap_or_default();
        let mut news = String::new();
        for text in &request.texts {
            if let Some(place) = known.iter().position(|earlier| earlier == text) {
                known.swap_remove(place);
            } else if text.contains(' ') {
                writeln!(news, "  | {}", text.trim().replace('\n', "\n    ")).unwrap();
            }
        }
        news
    }

    fn record(&mut self, text: &str) {
        // One write, since hooks add to the same file.
        let entry = format!(
            "=== {:.1} s: {text}\n\n",
            self.start.elapsed().as_secs_f32()
        );
        self.transcript.write_all(entry.as_bytes()).unwrap();
    }
}

/// Every text of a request but the definitions of its tools.
fn texts_of(body: &Value) -> Vec<String> {
    let mut body = body.clone();
    body["tools"] = Value::Null;
    wire::strings_in(&body)
}

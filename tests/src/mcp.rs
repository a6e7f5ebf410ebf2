//! The official TypeScript client of MCP, connected to Pathlore.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{Project, Server, node_file, text};

pub struct McpClient {
    relay: Child,
    answers: Lines<BufReader<ChildStdout>>,
    pub tools: Value,
}

impl McpClient {
    /// Connects over HTTP if there is a `server`, and otherwise over stdio.
    pub fn connect(project: &Project, revision: &str, server: Option<&Server>) -> Self {
        Self::connect_as("relay", project, revision, server)
    }

    pub fn connect_as(
        name: &str,
        project: &Project,
        revision: &str,
        server: Option<&Server>,
    ) -> Self {
        let mut node = project.command("node");
        node.arg(node_file("mcp.mjs"))
            .arg(revision)
            .env("CLIENT_NAME", name);
        match server {
            Some(server) => node.args([&format!("{}/mcp", server.url), &server.token]),
            None => node.arg(project.pathlore("").get_program()),
        };
        let mut relay = node
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut agent = Self {
            answers: BufReader::new(relay.stdout.take().unwrap()).lines(),
            relay,
            tools: Value::Null,
        };
        agent.tools = agent.answer()["tools"].take();
        agent
    }

    fn answer(&mut self) -> Value {
        serde_json::from_str(&self.answers.next().expect("the client ended").unwrap()).unwrap()
    }

    pub fn try_call(&mut self, name: &str, arguments: Value) -> Value {
        self.request(&json!({ "name": name, "arguments": arguments }))
    }

    /// Fetches a prompt, or with no `name` lists them all.
    pub fn prompt(&mut self, name: Option<&str>, arguments: Value) -> Value {
        self.request(&json!({ "prompt": name, "arguments": arguments }))
    }

    fn request(&mut self, request: &Value) -> Value {
        writeln!(self.relay.stdin.as_ref().unwrap(), "{request}").unwrap();
        self.answer()
    }

    #[track_caller]
    pub fn call(&mut self, name: &str, arguments: Value) -> Value {
        let mut result = self.try_call(name, arguments);
        assert_eq!(result["isError"], false, "{result}");
        result["structuredContent"].take()
    }

    /// Checks that the call fails, and returns the error's text, which is all that some clients
    /// show.
    #[track_caller]
    pub fn refused(&mut self, name: &str, arguments: Value) -> String {
        let result = self.try_call(name, arguments);
        assert_eq!(result["isError"], true, "{result}");
        text(&result["content"][0]["text"])
    }
}

impl Drop for McpClient {
    fn drop(&mut self) {
        let _ = self.relay.wait();
    }
}

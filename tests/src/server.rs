//! A running `pathlore serve`, and requests to it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::{Value, json};

use crate::{Project, text};

/// A server process, with the token and workspace to call it with.
pub struct Server {
    /// `None` in a handle made by [`Server::with_token`], which does not own the process.
    process: Option<Child>,
    agent: ureq::Agent,
    /// Keeps its folders from being deleted.
    _project: Project,
    pub url: String,
    pub token: String,
    pub workspace: String,
    /// What it printed once it was ready.
    pub ready: Value,
}

/// An HTTP response.
#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Null if the text is not JSON.
    pub body: Value,
}

impl Answer {
    /// Checks the status, and returns the body.
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.body
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// `name=value`, of the first cookie that it sets.
    pub fn cookie(&self) -> String {
        self.header("set-cookie")
            .split(';')
            .next()
            .unwrap()
            .to_owned()
    }

    /// Checks the status, and that the error's message has `cause`.
    #[track_caller]
    pub fn refused(self, status: u16, cause: &str) {
        let error = &self.expect(status)["error"];
        assert!(
            error["code"].is_string() && text(&error["message"]).contains(cause),
            "{error}"
        );
    }
}

impl Server {
    /// Starts a local workspace's server, and waits until it is ready. Port 0 is any free one.
    pub fn start(project: &Project, port: u16) -> Self {
        Self::of(
            project,
            &mut project.pathlore(&format!("serve --json --port {port}")),
        )
    }

    /// Starts `command`, which must print its address as `serve --json` does.
    pub fn of(project: &Project, command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let ready: Value = serde_json::from_str(&line).unwrap();
        assert!(ready["url"].is_string(), "{ready}");
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .build()
            .into();
        Self {
            process: Some(process),
            agent,
            _project: project.clone(),
            url: text(&ready["url"]),
            token: text(&ready["token"]),
            workspace: text(&ready["workspace"]),
            ready,
        }
    }

    /// The same server, called with another token.
    pub fn with_token(&self, token: &str) -> Self {
        Self {
            process: None,
            agent: self.agent.clone(),
            _project: self._project.clone(),
            url: self.url.clone(),
            token: token.into(),
            workspace: self.workspace.clone(),
            ready: self.ready.clone(),
        }
    }

    pub fn signal(&self, name: &str) {
        let id = self.process_id().to_string();
        let status = Command::new("kill").args(["-s", name, &id]).status();
        assert!(status.unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.as_mut().unwrap().wait().unwrap()
    }

    /// Calls a route outside any workspace, such as `/tokens`.
    pub fn outside(&self, method: &str, route: &str, body: Value) -> Answer {
        let path = format!("/api/v1{route}");
        let credential = format!("Bearer {}", self.token);
        let headers = [("Authorization", credential.as_str())];
        self.send(method, &path, &headers, &request_body(&body))
            .unwrap()
    }

    /// Posts to a route outside any workspace, with no credential.
    pub fn as_stranger(&self, route: &str, body: Value) -> Answer {
        self.send("POST", &format!("/api/v1{route}"), &[], &body.to_string())
            .unwrap()
    }

    /// A gauge or a counter of a team's server, by its name and labels.
    pub fn metric(&self, series: &str) -> f64 {
        let all = self.send("GET", "/metrics", &[], "").unwrap().text;
        all.lines()
            .find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
            .unwrap_or_else(|| panic!("{all}"))
    }

    pub fn port(&self) -> u16 {
        self.url.rsplit(':').next().unwrap().parse().unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// Sends exactly these headers. `path` counts from the server's root.
    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Answer, ureq::Error> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = if body.is_empty() {
            self.agent.run(request.body(())?)
        } else {
            self.agent.run(request.body(body)?)
        };
        let (parts, body) = response?.into_parts();
        let mut bytes = Vec::new();
        // An event stream never ends, so its body is not read.
        if !(path.contains("/events") && parts.status.is_success()) {
            body.into_reader().read_to_end(&mut bytes)?;
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let body = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            bytes,
            text,
            body,
        })
    }

    pub fn route(&self, route: &str) -> String {
        format!("/api/v1/workspaces/{}{route}", self.workspace)
    }

    /// Calls one of the workspace's routes, with the token.
    pub fn try_call(
        &self,
        method: &str,
        route: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Answer, ureq::Error> {
        let credential = format!("Bearer {}", self.token);
        self.send(
            method,
            &self.route(route),
            &[headers, &[("Authorization", &credential)]].concat(),
            body,
        )
    }

    pub fn call(
        &self,
        method: &str,
        route: &str,
        headers: &[(&str, &str)],
        body: &Value,
    ) -> Answer {
        self.try_call(method, route, headers, &request_body(body))
            .unwrap()
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> Value {
        self.call("GET", route, &[], &Value::Null).expect(200)
    }

    pub fn post(&self, route: &str, body: Value) -> Answer {
        self.call("POST", route, &[], &body)
    }

    /// Adds a memory on `/docs`.
    #[track_caller]
    pub fn add(&self, title: &str, body: &str) -> Value {
        self.post(
            "/items",
            json!({"kind": "memory", "title": title, "body": body, "paths": ["/docs"]}),
        )
        .expect(201)
    }

    /// Reports a captured rule on the whole workspace, as a hook would. Returns the saying's id.
    #[track_caller]
    pub fn capture(&self, text: &str) -> String {
        let id = format!("c{:x}", fastrand::u64(..));
        let saying = json!({
            "id": id,
            "kind": "rule",
            "title": text,
            "text": text,
            "paths": ["/"],
            "at": "2026-01-01",
            "client": "claude",
        });
        self.post("/captures", saying).expect(200);
        id
    }

    /// Calls one of the workspace's routes as the agent `codex`.
    pub fn as_agent(&self, method: &str, route: &str, body: Value) -> Answer {
        self.call(method, route, &[("Pathlore-Agent", "codex")], &body)
    }

    /// Adds a memory on `/docs` as an agent.
    #[track_caller]
    pub fn add_as_agent(&self, title: &str, body: &str) -> Value {
        let content = json!({"kind": "memory", "title": title, "body": body, "paths": ["/docs"]});
        self.as_agent("POST", "/items", content).expect(201)
    }

    /// The titles of the inbox's entries, in its order.
    pub fn inbox(&self) -> Vec<String> {
        let entries = self.all("/inbox?limit=7", "entries");
        let title = |entry: &Value| text(&entry["item"]["title"]);
        entries.iter().map(title).collect()
    }

    /// Saves `fields`, starting from the revision `base`.
    pub fn save(&self, base: &Value, fields: Value) -> Answer {
        self.save_with(&[], base, fields)
    }

    pub fn save_with(&self, headers: &[(&str, &str)], base: &Value, mut fields: Value) -> Answer {
        fields["base_version"] = base["version"].clone();
        self.call(
            "PATCH",
            &format!("/items/{}", text(&base["id"])),
            headers,
            &fields,
        )
    }

    /// The item as it is now.
    #[track_caller]
    pub fn current(&self, item: &Value) -> Value {
        self.get(&format!("/items/{}", text(&item["id"])))
    }

    pub fn snapshot(&self) -> Vec<u8> {
        let answer = self.call("GET", "/snapshot", &[], &Value::Null);
        assert_eq!(answer.status, 200);
        answer.bytes
    }

    /// Every entry of a paged list. `route` must already have a query string.
    pub fn all(&self, route: &str, field: &str) -> Vec<Value> {
        let mut entries = Vec::new();
        let mut page = self.get(route);
        loop {
            entries.append(page[field].as_array_mut().unwrap());
            let Some(cursor) = page["next"].as_str() else {
                return entries;
            };
            page = self.get(&format!("{route}&cursor={cursor}"));
        }
    }

    /// The id and data of each event as it comes.
    pub fn events(
        &self,
        last_event_id: Option<&str>,
    ) -> impl Iterator<Item = (String, Value)> + use<> {
        let mut request = self
            .agent
            .get(format!("{}{}", self.url, self.route("/events")))
            .header("Authorization", format!("Bearer {}", self.token));
        if let Some(id) = last_event_id {
            request = request.header("Last-Event-ID", id);
        }
        let request = request
            .config()
            .timeout_global(Some(std::time::Duration::from_secs(60)))
            .build();
        let mut id = String::new();
        BufReader::new(request.call().unwrap().into_body().into_reader())
            .lines()
            .map_while(Result::ok)
            .filter_map(move |line| {
                if let Some(new_id) = line.strip_prefix("id: ") {
                    id = new_id.to_owned();
                }
                let data = line.strip_prefix("data: ")?;
                Some((id.clone(), serde_json::from_str(data).unwrap()))
            })
    }
}

/// The text to send for `body`, where null stands for no body at all.
pub fn request_body(body: &Value) -> String {
    if body.is_null() {
        String::new()
    } else {
        body.to_string()
    }
}

/// Kills the process, with SIGKILL.
impl Drop for Server {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

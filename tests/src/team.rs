//! A team's database, its `admin` commands, and replicas that serve it.

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;

use crate::{Outcome, Postgres, Project, Server, text};

/// Long enough to be accepted.
pub const PASSWORD: &str = "correct horse battery";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

#[derive(Clone)]
pub struct Team {
    /// The server's own machine.
    pub machine: Project,
    pub database: String,
}

impl Engine {
    pub const BOTH: [Self; 2] = [Self::Sqlite, Self::Postgres];
}

impl Team {
    /// A team whose database is empty, without even tables.
    pub fn empty(engine: Engine) -> Self {
        let machine = Project::folder();
        let database = match engine {
            Engine::Sqlite => format!("sqlite:{}", machine.root.join("team.db").display()),
            Engine::Postgres => Postgres::shared().database(""),
        };
        Self { machine, database }
    }

    pub fn at(database: String) -> Self {
        Self {
            machine: Project::folder(),
            database,
        }
    }

    /// Adds the workspace `shop`, and starts a replica. Requests to it are made as Lead, the
    /// workspace's admin.
    pub fn with_shop(self, flags: &str) -> (Self, Server) {
        self.admin("workspace add shop");
        let token = self.member("Lead", "admin");
        let mut server = self.replica(flags);
        server.token = token;
        (self, server)
    }

    pub fn shop(engine: Engine) -> (Self, Server) {
        Self::empty(engine).with_shop("")
    }

    pub fn pathlore(&self, line: &str) -> Command {
        let mut command = self.machine.pathlore(line);
        command.env("PATHLORE_DATABASE", &self.database);
        command
    }

    pub fn try_admin(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.pathlore(&format!("admin --json {line}")))
    }

    #[track_caller]
    pub fn admin(&self, line: &str) -> Value {
        serde_json::from_str(&self.try_admin(line).succeeded()).unwrap()
    }

    /// Makes a token. `line` is an account's name, followed by any flags.
    pub fn token(&self, line: &str) -> String {
        text(&self.admin(&format!("token add {line}"))["token"])
    }

    /// Adds an account with a role in `shop`, and returns a token for it.
    pub fn member(&self, name: &str, role: &str) -> String {
        self.admin(&format!("user add {name}"));
        self.admin(&format!("grant {name} shop {role}"));
        self.token(name)
    }

    /// Starts a server on a free port, unless `flags` name one.
    pub fn replica(&self, flags: &str) -> Server {
        self.replica_with(flags, &[])
    }

    pub fn replica_with(&self, flags: &str, environment: &[(&str, &str)]) -> Server {
        let port = if flags.contains("--port") {
            ""
        } else {
            "--port 0"
        };
        let mut command = self.pathlore(&format!("serve --team --json {port} {flags}"));
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.machine.root.join("log"))
            .unwrap();
        let mut server = Server::of(
            &self.machine,
            command.envs(environment.iter().copied()).stderr(log),
        );
        server.workspace = "shop".into();
        server
    }

    /// What all replicas have logged so far.
    pub fn log(&self) -> String {
        fs::read_to_string(self.machine.root.join("log")).unwrap()
    }

    /// Takes away all that the migrations since the first release have added.
    pub fn back_to_format_5(&self) {
        for statement in [
            "DROP TABLE flags",
            "DROP TABLE usage_days",
            "DROP TABLE usage_items",
            "DROP TABLE usage_events",
            "DROP TABLE captures",
            "DROP TABLE tasks",
            "DROP TABLE announcements",
            "DROP INDEX unreviewed_items",
            "ALTER TABLE items DROP COLUMN unreviewed",
            "ALTER TABLE workspaces DROP COLUMN settings",
            "DELETE FROM format WHERE version > 5",
            r#"UPDATE revisions SET document = REPLACE(document, ',"reviewed":false}', '}')"#,
        ] {
            self.sql(statement);
        }
    }

    pub fn sql(&self, statements: &str) -> Vec<String> {
        crate::postgres::sql(&self.database, statements)
    }
}

/// The part of a one-time link after its `#`.
pub fn link_secret(url: &Value) -> String {
    text(url)
        .split_once('#')
        .expect("a one-time link")
        .1
        .to_owned()
}

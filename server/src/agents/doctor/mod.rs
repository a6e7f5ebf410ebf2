//! Checks each link between a checkout, its workspace and its agents. It changes nothing.

mod connection;
mod trust;

use anyhow::{Context, Result, ensure};
use pathlore_core::agents;
use pathlore_core::api::ReadEmbeddings;
use pathlore_core::snapshot::Snapshot;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::time::Timestamp;
use serde::Serialize;

use self::connection::Connection;
use crate::checkout::{Checkout, Home};
use crate::client::{Access, WorkspaceClient};
use crate::platform::system;
use crate::sync::{Notify, Syncer, describe_embeddings};

#[derive(Default, Serialize)]
pub(crate) struct DoctorReport {
    pub checks: Vec<Check>,
    /// When the snapshot that hooks read was last brought up to date.
    prepared_at: Option<Timestamp>,
}

#[derive(Serialize)]
pub(crate) struct Check {
    /// What was checked: a fixed word such as `history`, or an agent client's name.
    name: &'static str,
    pub status: CheckStatus,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CheckStatus {
    Ok,
    Warning,
    Failed,
}

/// What one check found, in a sentence. A check that fails returns an error instead.
enum Finding {
    Fine(String),
    Warning(String),
}

impl DoctorReport {
    pub(crate) fn failures(&self) -> usize {
        let statuses = self.checks.iter().map(|check| check.status);
        statuses
            .filter(|status| *status == CheckStatus::Failed)
            .count()
    }

    fn add(&mut self, name: &'static str, outcome: Result<Finding>) {
        let (status, message) = match outcome {
            Ok(Finding::Fine(message)) => (CheckStatus::Ok, message),
            Ok(Finding::Warning(message)) => (CheckStatus::Warning, message),
            Err(error) => (CheckStatus::Failed, format!("{error:#}")),
        };
        self.checks.push(Check {
            name,
            status,
            message,
        });
    }
}

impl Check {
    /// What was checked, in the user's language.
    pub(crate) fn label(&self) -> String {
        match agents::Client::from_spelling(self.name) {
            Some(agent) => agent.label(),
            None => t!(&format!("doctor-check.{}", self.name)),
        }
    }
}

/// Runs every check. If the workspace cannot be opened, that is the only one in the report.
pub(crate) async fn examine(checkout: Checkout, notify: Notify) -> Result<DoctorReport> {
    let mut report = DoctorReport::default();
    match WorkspaceClient::open(&checkout, Access::Read).await {
        Ok(client) => {
            let syncer = Syncer::new(checkout, client, notify);
            let outcome = run_checks(&syncer, &mut report).await;
            syncer.client.close().await;
            outcome?;
        }
        Err(error) => report.add("workspace", Err(error)),
    }
    Ok(report)
}

async fn run_checks(syncer: &Syncer, report: &mut DoctorReport) -> Result<()> {
    let client = &syncer.client;
    let home = client.home()?;
    report.add("workspace", check_workspace(syncer, home).await);
    report.add("history", check_history(syncer).await);
    report.add("rule_files", check_rule_files(syncer).await);

    let prepared_at = home.snapshot_files().written_at().map(system::timestamp);
    report.prepared_at = prepared_at;
    report.add("knowledge", check_snapshot(client, prepared_at).await);
    report.add("work", Ok(check_waiting_work(home)));
    if let Some(finding) = check_unsent_text(home) {
        report.add("unsent", Ok(finding));
    }
    report.add("model", check_model(client).await);

    let mut connections = Vec::new();
    for &agent in agents::Client::ALL {
        connections.extend(Connection::find(syncer, agent));
    }
    if connections.is_empty() {
        report.add("agents", Ok(Finding::Warning(t!("setup-none-found"))));
    }
    for connection in connections {
        report.add(connection.agent.as_str(), connection.check(home).await);
    }
    Ok(())
}

async fn check_workspace(syncer: &Syncer, home: &Home) -> Result<Finding> {
    let Some(link) = syncer.checkout.team_link()? else {
        return Ok(Finding::Fine(home.database().display().to_string()));
    };
    let url = link.dashboard();
    let role = syncer.client.role().await?.as_str();

    let local_home = Home::local(&syncer.checkout)?;
    if local_home.is_some_and(|home| !home.was_pushed()) {
        return Ok(Finding::Warning(t!("doctor-unpushed", url = url)));
    }
    Ok(Finding::Fine(t!("doctor-team", url = url, role = role)))
}

async fn check_history(syncer: &Syncer) -> Result<Finding> {
    let stored = syncer.client.git_state().await?;
    let finding = if syncer.checkout.ignores_history() {
        Finding::Fine(t!("history-off"))
    } else if syncer.checkout.git().is_none() {
        Finding::Fine(t!("history-no-repository"))
    } else if syncer.usable_git().is_none() {
        Finding::Warning(t!("history-no-git-program"))
    } else if syncer.is_behind().await? {
        Finding::Warning(t!("doctor-history-behind"))
    } else if let Some(stored) = stored {
        let age = stored.read_at.ago(system::now());
        Finding::Fine(t!("doctor-history-read", time = age))
    } else {
        Finding::Fine(t!("history-no-commits"))
    };
    Ok(finding)
}

async fn check_rule_files(syncer: &Syncer) -> Result<Finding> {
    if let Some(pending) = syncer.pending_rule_files()? {
        Ok(Finding::Warning(pending.advice()))
    } else if syncer.follows_rule_files().await? {
        Ok(Finding::Fine(t!("doctor-imported")))
    } else {
        Ok(Finding::Fine(t!("doctor-not-followed")))
    }
}

async fn check_snapshot(
    client: &WorkspaceClient,
    prepared_at: Option<Timestamp>,
) -> Result<Finding> {
    let unprepared = || t!("doctor-unprepared");
    let files = client.home()?.snapshot_files();
    ensure!(
        !files.pending_writes().abandoned().include_purge(),
        unprepared()
    );
    let parsed = files.read().with_context(unprepared)?;
    let snapshot = parsed
        .and_then(Snapshot::checked)
        .with_context(unprepared)?;

    let count = snapshot.knowledge.items().count();
    let age = prepared_at.unwrap_or_default().ago(system::now());
    let finding = if client.is_snapshot_current(&snapshot).await? {
        Finding::Fine(t!("doctor-prepared", count = count, time = age))
    } else {
        Finding::Warning(t!("doctor-prepared-behind", count = count, time = age))
    };
    Ok(finding)
}

fn check_waiting_work(home: &Home) -> Finding {
    let spool = home.spool();
    let waiting = spool.waiting().len();
    if waiting > 0 {
        Finding::Warning(t!("doctor-work-waiting", count = waiting))
    } else if let Some(last_event) = spool.last_heard() {
        let age = system::timestamp(last_event).ago(system::now());
        Finding::Fine(t!("doctor-hook-heard", time = age))
    } else {
        Finding::Fine(t!("doctor-hook-unheard"))
    }
}

/// Warns of the files that hold writes which a team's server did not take, if there are any.
fn check_unsent_text(home: &Home) -> Option<Finding> {
    let count = home.unsent().read_dir().ok()?.count();
    if count == 0 {
        return None;
    }
    let folder = home.unsent().display().to_string();
    let message = t!("doctor-unsent", count = count, folder = folder);
    Some(Finding::Warning(message))
}

async fn check_model(client: &WorkspaceClient) -> Result<Finding> {
    let status = client.call(&ReadEmbeddings {}).await?;
    let message = describe_embeddings(&status);
    ensure!(status.problem.is_none(), message);
    Ok(Finding::Fine(message))
}

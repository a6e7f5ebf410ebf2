//! Prints a table for each client, with a row for each check and a column for each launch.

use std::path::Path;

use crate::checks::{self, Verdict};
use crate::clients::{self, Client};
use crate::launch::{self, Launch};

pub(crate) struct Run {
    pub client: &'static Client,
    pub launch: &'static Launch,
    /// One for each check, or what the run printed if it broke off.
    pub verdicts: Result<Vec<Verdict>, String>,
}

enum Cell {
    Passed,
    Failed(String),
    NotRun,
}

impl Run {
    fn cell(&self, row: usize) -> Cell {
        let Ok(verdicts) = &self.verdicts else {
            return Cell::NotRun;
        };
        if checks::ALL[row].needs_pathlore && !self.launch.has_pathlore {
            return Cell::NotRun;
        }
        match &verdicts[row] {
            Ok(()) => Cell::Passed,
            Err(found) => Cell::Failed(found.clone()),
        }
    }

    pub(crate) fn faults(&self) -> Vec<String> {
        if let Err(printed) = &self.verdicts {
            return vec![format!("the run broke off: {}", printed.trim())];
        }
        let mut faults = Vec::new();
        for (row, check) in checks::ALL.iter().enumerate() {
            if let Cell::Failed(found) = self.cell(row) {
                faults.push(format!("{} — {found}", check.name));
            }
        }
        faults
    }
}

pub(crate) fn print(runs: &[Run], installed: &Path) {
    for client in clients::ALL {
        let mut columns: Vec<_> = runs
            .iter()
            .filter(|run| run.client.name == client.name)
            .collect();
        if columns.is_empty() {
            continue;
        }
        columns.sort_by_key(|run| {
            launch::ALL
                .iter()
                .position(|one| one.name == run.launch.name)
        });

        println!(
            "\n{} ({})",
            client.title,
            client.version(installed).unwrap()
        );
        print_row("", columns.iter().map(|run| run.launch.name));
        for (row, check) in checks::ALL.iter().enumerate() {
            let cells = columns.iter().map(|run| match run.cell(row) {
                Cell::Passed => "ok",
                Cell::Failed(_) => "FAILED",
                Cell::NotRun => "-",
            });
            print_row(check.name, cells);
        }
        if let Some(reason) = client.subfolder_limit {
            println!("  Limit: in a subfolder it was set up with `--user` too, since {reason}");
        }
        if !client.repeated_rule_files.is_empty() {
            let files = client.repeated_rule_files.join(", ");
            println!("  Limit: the text of these arrives twice: {files}");
        }
        if !client.reports_failures {
            println!("  Limit: it teaches no lessons, since hooks are not told of a failure");
        }
        for run in columns {
            for fault in run.faults() {
                println!("  FAILED in {}: {fault}", run.launch.name);
            }
        }
    }
    let failed = runs.iter().filter(|run| !run.faults().is_empty()).count();
    println!("\n{} of {} runs passed.", runs.len() - failed, runs.len());
}

fn print_row<'a>(heading: &str, cells: impl Iterator<Item = &'a str>) {
    let cells: String = cells.map(|cell| format!("{cell:<10}")).collect();
    println!("  {heading:<34}{}", cells.trim_end());
}

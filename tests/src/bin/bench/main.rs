//! Benchmarks, run by `scripts/bench`. Each compares within one run, so its ratios hold on any
//! machine.

mod busy;
mod capture;
mod context;
mod crowded;
mod fit;
mod hook;
mod large;
mod load;
mod merge;
mod page;
mod patterns;
mod ranking;
mod retrieval;
mod scale;
mod serve;
mod shell;
mod turn;
mod usage;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

const USAGE: &str = "\
usage: scripts/bench serve [CHECKOUT]   first start against git log
       scripts/bench scale DATA         load time, memory and query speed up to 100,000 units
       scripts/bench page               the dashboard's largest graph and merge
       scripts/bench merge DATA         clean and wrong merges beside git merge-file
       scripts/bench ranking DATA       the backtest of each history
       scripts/bench context DATA [MODEL]   what context finds, beside plain BM25
       scripts/bench crowded CHECKOUT [DATA]   what agents are told among real rule files
       scripts/bench retrieval DATA     speed beside FTS5 and in WASM, and memory, at 20,000 items
       scripts/bench hook DATA [OTHER]  a whole hook process beside Node's start and another build, at that size
       scripts/bench capture DATA       what is captured from labelled prompts and commit subjects
       scripts/bench usage DATA         the table and the figures of usage, with a million deliveries
       scripts/bench turn DATA          the sync after a turn beside a full one, at two sizes
       scripts/bench patterns           a hook that checks 20 files against many forbid patterns
       scripts/bench shell [CHECKOUT]   hooks around shell commands among 30,000 files, and huge events
       scripts/bench load DATA          a team's server under 64 clients, on each engine
       scripts/bench busy DATA          context on a server whose viewers keep asking for analyses
       scripts/bench fit DATA           writes co-change's two models anew, and judges them on histories left out
DATA holds a folder for each repository, with the files that docs/performance.md describes.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => serve::run(None),
        ["serve", checkout] => serve::run(Some(checkout.as_ref())),
        ["scale", data] => scale::run(data.as_ref()),
        ["page"] => page::run(),
        ["merge", data] => merge::run(data.as_ref()),
        ["ranking", data] => ranking::run(data.as_ref()),
        ["context", data] => context::run(data.as_ref(), None),
        ["context", data, model] => context::run(data.as_ref(), Some(model)),
        ["crowded", checkout] => crowded::run(checkout.as_ref(), None),
        ["crowded", checkout, data] => crowded::run(checkout.as_ref(), Some(data.as_ref())),
        ["retrieval", data] => retrieval::run(data.as_ref()),
        ["hook", data] => hook::run(data.as_ref(), None),
        ["hook", data, other] => hook::run(data.as_ref(), Some(other.as_ref())),
        ["capture", data] => capture::run(data.as_ref()),
        ["usage", data] => usage::run(data.as_ref()),
        ["turn", data] => turn::run(data.as_ref()),
        ["patterns"] => patterns::run(),
        ["shell"] => shell::run(None),
        ["shell", checkout] => shell::run(Some(checkout.as_ref())),
        ["load", data] => load::run(data.as_ref()),
        ["busy", data] => busy::run(data.as_ref()),
        ["fit", data] => fit::run(data.as_ref()),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// The records in each repository's `file`, with the repository's name.
fn datasets<T: DeserializeOwned>(data: &Path, file: &str) -> Vec<(String, Vec<T>)> {
    let folders =
        std::fs::read_dir(data).unwrap_or_else(|error| panic!("{}: {error}", data.display()));
    let mut folders: Vec<PathBuf> = folders
        .map(|entry| entry.unwrap().path())
        .filter(|folder| folder.join(file).is_file())
        .collect();
    assert!(
        !folders.is_empty(),
        "no folder in {} has {file}",
        data.display()
    );
    folders.sort();
    let read = |folder: PathBuf| {
        let records = std::fs::read_to_string(folder.join(file))
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        (
            folder.file_name().unwrap().to_string_lossy().into_owned(),
            records,
        )
    };
    folders.into_iter().map(read).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn time_of<T>(work: impl FnOnce() -> T) -> Duration {
    let (_, time) = timed(work);
    time
}

fn median<T: PartialOrd + Copy>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[values.len() / 2]
}

/// The processor time that a process has used.
struct CpuSeconds {
    own: f64,
    /// Of its finished child processes and theirs, such as git.
    children: f64,
}

/// Linux only.
fn cpu_seconds(process: u32) -> CpuSeconds {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))
        .expect("CPU time is read from /proc");
    let (_, after_name) = stat.rsplit_once(')').unwrap();
    // `utime`, `stime`, `cutime` and `cstime`, in hundredths of a second.
    let fields = after_name.split_whitespace().skip(11).take(4);
    let times: Vec<f64> = fields.map(|time| time.parse().unwrap()).collect();
    CpuSeconds {
        own: (times[0] + times[1]) / 100.0,
        children: (times[2] + times[3]) / 100.0,
    }
}

/// A process's peak resident memory. Linux only.
fn peak_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))
        .expect("memory is read from /proc");
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1024.0
}

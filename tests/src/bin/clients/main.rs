//! Plays real agent clients against a scripted model, and checks what Pathlore told the model and
//! what it stored. `scripts/test-clients` installs the clients and runs this.
//!
//! For each client and [`Launch`], this program starts itself again in a namespace. That process
//! sets a [`Scene`], has the model take the [`steps`], and prints the verdict of each check.

mod checks;
mod clients;
mod isolation;
mod launch;
mod model;
mod options;
mod relay;
mod scene;
mod steps;
mod table;
mod wire;

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;
use std::{env, fs, thread};

use self::checks::{Evidence, Verdict};
use self::clients::Client;
use self::isolation::Isolation;
use self::launch::Launch;
use self::model::Model;
use self::options::Options;
use self::scene::Scene;
use self::table::Run;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--help") {
        println!("{}", options::usage());
        return ExitCode::SUCCESS;
    }
    let passed = Options::parse(arguments).and_then(|options| {
        if !options.is_inside {
            return play_all(&options);
        }
        isolation::confirm()?;
        if options.has_relay() {
            relay::play(&options);
        } else {
            play(&options)?;
        }
        Ok(true)
    });
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}

/// Prints the tables, and returns whether every check passed.
fn play_all(options: &Options) -> Result<bool, String> {
    let isolation = Isolation::find()?;
    let chosen = options.runs();
    for (client, _) in &chosen {
        client.version(&options.installed)?;
    }

    let waiting = Mutex::new(chosen.iter());
    let next = || waiting.lock().unwrap().next();
    let runs = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..options.jobs {
            scope.spawn(|| {
                while let Some((client, launch)) = next() {
                    let run = play_isolated(&isolation, options, client, launch);
                    runs.lock().unwrap().push(run);
                }
            });
        }
    });

    let runs = runs.into_inner().unwrap();
    table::print(&runs, &options.installed);
    let relay_passed = !options.has_relay() || play_relay_isolated(&isolation, options);
    Ok(relay_passed && runs.iter().all(|run| run.faults().is_empty()))
}

fn play_relay_isolated(isolation: &Isolation, options: &Options) -> bool {
    let arguments = options.arguments_for(&[relay::NAME]);
    let outcome = isolation.run_self(&arguments, &options.pathlore);
    if outcome.status == 0 {
        println!("The relay passed.");
    } else {
        println!("The relay FAILED: {}", outcome.stderr.trim());
    }
    outcome.status == 0
}

fn play_isolated(
    isolation: &Isolation,
    options: &Options,
    client: &'static Client,
    launch: &'static Launch,
) -> Run {
    let start = Instant::now();
    let arguments = options.arguments_for(&[client.name, launch.name]);
    let outcome = isolation.run_self(&arguments, &options.pathlore);
    let run = Run {
        client,
        launch,
        verdicts: serde_json::from_str(&outcome.stdout).map_err(|_| outcome.stderr),
    };
    let result = if run.faults().is_empty() {
        "ok"
    } else {
        "FAILED"
    };
    let seconds = start.elapsed().as_secs();
    eprintln!("{} {}: {result}, {seconds} s", client.name, launch.name);
    run
}

/// Plays one client from one launch, in the namespace that this process was started in.
fn play(options: &Options) -> Result<(), String> {
    let [(client, launch)] = options.runs()[..] else {
        return Err("--inside takes one client and one launch".into());
    };

    let scene = Scene::new(launch, options);

    let model = Model::start(client, &scene, steps::of_main_agent(&scene.stale_version));
    // The user's own settings come first, since `setup --user` adds to them.
    let command = (client.command)(&scene, model.url(), steps::PROMPT);
    scene.set_up(client);
    let status = scene.run(command);

    let evidence = Evidence {
        client,
        scene: &scene,
        received: model.received(),
        status,
    };
    let verdicts: Vec<Verdict> = checks::ALL
        .iter()
        .map(|check| (check.judge)(&evidence))
        .collect();
    if let Some(keep) = &options.keep {
        let folder = keep.join(format!("{}.{}", client.name, launch.name));
        fs::create_dir_all(&folder).unwrap();
        fs::copy(scene.transcript(), folder.join("transcript.txt")).unwrap();
        fs::copy(scene.output(), folder.join("output.txt")).unwrap();
        fs::write(folder.join("requests.jsonl"), model.raw_requests()).unwrap();
    }
    println!("{}", serde_json::to_string(&verdicts).unwrap());
    Ok(())
}

//! The dashboard at its limits, in Chromium: the largest graph, and a merge of the largest body.

use pathlore_tests::{Browser, Project, Server, Value, json, text};

use crate::median;

const FRAME_MS: f64 = 1000.0 / 60.0;

/// Runs `act(step)` at the start of each of `input` frames, and times the page's work for that
/// frame: script, style, layout and paint. A message posted from a frame's callback arrives once
/// that frame is done.
const EACH_FRAME: &str = "const times = [];
    for (let step = 0; step < input; step++) {
        times.push(await new Promise(done => requestAnimationFrame(() => {
            const start = performance.now(), channel = new MessageChannel();
            channel.port1.onmessage = () => done(performance.now() - start);
            act(step);
            channel.port2.postMessage(0);
        })));
    }
    return times;";

pub(crate) fn run() {
    let server = Project::linked().serve();
    let browser = Browser::signed_in(&server, "/");
    graph(&server, &browser);
    merge(&server, &browser);
}

/// Runs the script `act` in each of `steps` frames, and prints how long they took.
fn frames(browser: &Browser, name: &str, steps: usize, act: &str) {
    let times = browser.script(
        &format!("const act = step => {{ {act} }}; {EACH_FRAME}"),
        steps.into(),
    );
    let times: Vec<f64> = serde_json::from_value(times).unwrap();
    let worst = times.iter().copied().fold(0.0, f64::max);
    let typical = median(times);
    println!(
        "  {name:8} median {typical:.1} ms ({:.2} frames), worst {worst:.1} ms",
        typical / FRAME_MS
    );
}

fn graph(server: &Server, browser: &Browser) {
    let file = |number: usize| format!("area{}/file{number}.rs", number % 500 / 25);
    let pairs = (0..500).flat_map(|a| [1, 7, 31, 113].map(|gap| [file(a), file((a + gap) % 500)]));
    let units: Vec<_> = pairs
        .flat_map(|paths| std::iter::repeat_n(json!({"at": "2026-01-01", "paths": paths}), 2))
        .collect();
    server
        .post("/work", json!({"source": "git", "units": units}))
        .expect(200);
    let open: String = (0..20).map(|area| format!("&open=/area{area}")).collect();
    let graph = server.get(&format!("/graph?limit=500{open}"));
    let links = graph["links"].as_array().unwrap();
    browser.visit(&format!("/coupling?mode=map&limit=500{open}"));
    browser.sees(".whole .node", "file499");
    println!(
        "{} nodes, {} links",
        browser.texts(".whole .node").len(),
        links.len()
    );

    let pointer = "const send = (to, type, more) =>
        to.dispatchEvent(new PointerEvent(type, {bubbles: true, pointerId: 1, ...more}));";
    // A real pointer is hit-tested first.
    let hover = "document.elementFromPoint(600, 300 + step * 5);
        send(document.querySelector(`.whole [data-node='${step * 7}']`), 'pointermove');";
    frames(browser, "hover", 60, &format!("{pointer} {hover}"));
    assert!(!browser.texts(".focus [data-link]").is_empty());
    let place = || {
        browser.script(
            "return document.querySelector('.stage').style.transform",
            Value::Null,
        )
    };
    let before = place();
    let pan = "send(document.querySelector('.canvas'), step ? 'pointermove' : 'pointerdown',
        {buttons: 1, clientX: 500 + step * 3, clientY: 400});";
    frames(browser, "pan", 60, &format!("{pointer} {pan}"));
    assert_ne!(place(), before);
}

fn merge(server: &Server, browser: &Browser) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut prose = |end: &str| {
        let sentence = |_| {
            (0..9)
                .map(|_| format!("w{} ", random.usize(..2000)))
                .collect::<String>()
                + "done."
                + end
        };
        (0..5000).map(sentence).collect::<String>()[..255 * 1024].to_owned()
    };
    let line = prose(" ");
    let lines = prose("\n");
    let cases = [
        (
            "one line, scattered edits",
            [
                line.clone(),
                line.replace("w11 ", "one ").replace("w7 ", "x "),
                line.replace("w22 ", "two ").replace("w7 ", "y "),
            ],
        ),
        (
            "many lines, scattered edits",
            [
                lines.clone(),
                lines.replace("w11 ", "one ").replace("w7 ", "x "),
                lines.replace("w22 ", "two ").replace("w7 ", "y "),
            ],
        ),
        (
            "one line, rewritten by both",
            [line, prose(" "), prose(" ")],
        ),
    ];
    for (name, [base, current, mine]) in cases {
        let item = server.add(name, &base);
        server.save(&item, json!({"body": current})).expect(200);
        let conflict = server.save(&item, json!({"body": mine})).expect(409)["conflict"].take();
        browser.visit("/conflicts?settled=true");
        browser.sees(".empty", "");
        let open = "window.longest = 0;
            new PerformanceObserver(tasks => {
                for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
            }).observe({type: 'longtask'});
            const link = document.createElement('a'); link.href = input;
            document.body.append(link); link.click();";
        browser.script(open, format!("/conflicts/{}", text(&conflict["id"])).into());
        browser.sees(".remaining", "remain");
        let longest = browser.script(
            "await new Promise(done => setTimeout(done, 1000)); return longest",
            Value::Null,
        );
        println!(
            "256 KiB, {name}: {}\n  opening  longest task {longest} ms",
            browser.texts(".remaining").concat()
        );
        frames(
            browser,
            "pick",
            5,
            "window.dispatchEvent(new KeyboardEvent('keydown', {key: 't'}));",
        );
        frames(
            browser,
            "type",
            10,
            "document.querySelector('[name=body]').focus();
            document.execCommand('insertText', false, 'x');",
        );
    }
}

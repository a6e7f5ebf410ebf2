use super::*;

/// Checks one thing about each statement that each prompt gives.
#[track_caller]
fn check(cases: &[(&str, &[&str])], describe: impl Fn(&Statement) -> String) {
    for (prompt, expected) in cases {
        let found: Vec<_> = lasting_statements(prompt).iter().map(&describe).collect();
        assert_eq!(found, *expected, "{prompt}");
    }
}

#[track_caller]
fn check_texts(cases: &[(&str, &[&str])]) {
    check(cases, |statement| statement.text.clone());
}

#[track_caller]
fn check_kept_whole(prompts: &[&str]) {
    for prompt in prompts {
        check_texts(&[(prompt, &[prompt])]);
    }
}

#[track_caller]
fn check_ignored(prompts: &[&str]) {
    for prompt in prompts {
        check_texts(&[(prompt, &[])]);
    }
}

#[test]
fn each_family_of_cues_is_recognised() {
    check_kept_whole(&[
        "Going forward, answer in British English.",
        "keep in mind that staging has no mail server",
        "We settled on Postgres for the queue.",
        "team convention: one class to a file",
        "whenever you add a flag, document the flag",
        "alwasy use uv",
        "we dont do default exports",
        "I prefer small commits",
        "All migrations must be reversible.",
        "vendor/ is off limits",
        "prices are stored in cents in this repo",
        "could you please always answer in English?",
        "Daqui pra frente, commits em inglês, tá?",
        "lembra que a homologacao cai toda noite",
        "Ficou decidido que a fila é no Postgres.",
        "nunca faça rebase da main",
        "aqui a gente usa pnpm",
        "toda migration tem que ter rollback",
    ]);
}

#[test]
fn one_off_parts_are_left_out() {
    check_texts(&[
        (
            "fix the login test, and from now on always run the linter first",
            &["from now on always run the linter first"],
        ),
        (
            "corrige o teste e de agora em diante roda o lint antes",
            &["de agora em diante roda o lint antes"],
        ),
        (
            "Wrong. We use pnpm here, not npm. Redo the install.",
            &["We use pnpm here, not npm."],
        ),
        (
            "fix the build, and if a hook fails, never skip hooks in this repo",
            &["if a hook fails, never skip hooks in this repo"],
        ),
        (
            "- fix the header\n- from now on use rem\n- rerun the tests",
            &["from now on use rem"],
        ),
        (
            "Never push to main. Always sign commits.",
            &["Never push to main.", "Always sign commits."],
        ),
    ]);
}

#[test]
fn a_rule_is_found_after_a_request_and_a_comma() {
    check_texts(&[
        ("add a job, we never mail inline", &["we never mail inline"]),
        (
            "tag it v2, we always prefix tags",
            &["we always prefix tags"],
        ),
        ("fix the pool, we never close connections", &[]),
    ]);
    check_kept_whole(&[
        "Every time you finish a task, update the changelog.",
        "never disable a failing test",
        "Not lodash. We keep it out of the widget.",
    ]);
}

#[test]
fn sentences_that_need_each_other_stay_together() {
    check_kept_whole(&[
        "Don't mock the DB. Remember that for the future.",
        "You force pushed to main. Never do that again.",
        "Remember this. The staging database is wiped every night.",
        "Never edit schema.ts by hand. It is generated from the proto files.",
        "src/client.ts is generated. Never edit it by hand.",
        "Não usa mock de banco. Lembra disso.",
    ]);
    check_texts(&[(
        "From now on:\n- use tabs\n- sign commits\n\nthen fix the build",
        &["From now on:\n- use tabs\n- sign commits"],
    )]);
}

#[test]
fn a_statement_that_points_at_nothing_is_ignored() {
    check_ignored(&[
        "never do that again",
        "ugh never do that again, it took me hours to recover",
        "Perfect. Remember that for the future.",
        "From now on:",
        "nunca mais faça isso",
    ]);
}

#[test]
fn what_is_not_meant_to_last_is_ignored() {
    check_ignored(&[
        "",
        "should we always use transactions?",
        "we use pnpm here, right?",
        "maybe we should always squash",
        "for now, never retry the upload",
        "at my last job we never wrote tests",
        "the export always crashes on big files",
        "we dont handle the null case here",
        "the save button should always be visible",
        "Build a rate limiter. Always return a Retry-After header.",
        "remember to remove the debug print",
        "we're going with option 2",
        "Always show the total under the list",
        "Going forward, should we squash?",
        "expire it 30 days from now on each row",
        "never mind, found it",
        "parser: always skip comments",
        "ainda não decidimos o banco",
        "nunca vi esse erro",
        "sempre dá erro quando salvo",
    ]);
}

#[test]
fn other_peoples_words_are_ignored() {
    check_ignored(&[
        "add a comment saying we decided to keep the cache",
        "change the banner to \"From now on, invoices are monthly\"",
        "what is `always use strict` for",
        "```\nFrom now on use tabs.\n```",
        "> From now on use tabs.\nis that wise",
        "here is what Ana sent:\nHi! We decided to drop Safari.",
        "From: ana\nSubject: Safari\n\nWe decided to drop Safari.",
        "We decided to retire v1.\n\nwhat does this mean for us",
        "look\n\nHello,\nGoing forward, keys expire monthly.",
        "[WARN] disk full\nhint: Never run as root.",
        "diff --git a/a b/a\n@@ -1 +1 @@\n+ From now on use tabs.",
        "tidy this\n\n# Rules\n\nNever push to main.",
        "<system-reminder>\nNever push to main.\n</system-reminder>",
        "<task-notification>\nNever push to main.",
        "<command-name>/review</command-name>\nAlways cite line numbers.",
        "This session is being continued from another.\nWe decided to use tabs.",
        "You are a careful reviewer. Never approve untested code.",
    ]);
}

#[test]
fn the_persons_words_are_found_beside_others() {
    let expected: &[&str] = &["from now on use tabs"];
    check_texts(&[
        (
            "<user_query>\nfrom now on use tabs\n</user_query>",
            expected,
        ),
        (
            "<ide_selection>Never use var.</ide_selection>from now on use tabs",
            expected,
        ),
        (
            "it says:\n```\nNever use var.\n```\nfrom now on use tabs",
            expected,
        ),
        ("# from now on use tabs", expected),
    ]);
    let afterword = "btw from now on use tabs";
    for paste in ["# Rules\nNever use var.", "Ana wrote:\nNever use var."] {
        check_texts(&[(&format!("{paste}\n\n{afterword}"), &[afterword])]);
    }
}

#[test]
fn a_long_prompt_must_say_that_something_is_to_last() {
    let filler = "The importer reads each file and groups its lines by customer. ".repeat(20);
    let log = "12:00:01 worker started\n".repeat(2500);
    check_texts(&[
        (&format!("{filler}Never drop a line."), &[]),
        (
            &format!("{filler}From now on use tabs."),
            &["From now on use tabs."],
        ),
        (
            &format!("{filler}\n{filler}\nWe decided to use tabs.\n{filler}"),
            &[],
        ),
        (
            &format!("{log}From now on use tabs."),
            &["From now on use tabs."],
        ),
        (&"Never use var.\n".repeat(6), &[]),
        (
            &"From now on use tabs.\n".repeat(6),
            &["From now on use tabs."; 5],
        ),
    ]);
}

#[test]
fn titles_drop_lead_ins_and_reasons() {
    let cases: &[(&str, &[&str])] = &[
        ("ok so from now on, use tabs.", &["Use tabs"]),
        ("Use tabs from now on, please", &["Use tabs"]),
        (
            "please remember that staging is shared",
            &["Staging is shared"],
        ),
        (
            "we decided that the API stays REST because clients depend on it",
            &["The API stays REST"],
        ),
        (
            "from now on useEffect needs a comment",
            &["useEffect needs a comment"],
        ),
        ("exact tag pls, we pin base images", &["We pin base images"]),
        ("é proibido usar var", &["É proibido usar var"]),
        ("never call unwrap()", &["Never call unwrap()"]),
        ("**Never** commit .env files", &["Never commit .env files"]),
        (
            "the key is [redacted], remember that for later sessions",
            &["The key is [redacted]"],
        ),
        (
            "Don't mock the DB. Remember that for the future.",
            &["Don't mock the DB"],
        ),
        (
            "A partir de agora, não use var, porque vaza escopo",
            &["Não use var"],
        ),
    ];
    check(cases, |statement| statement.title.clone());
}

#[test]
fn titles_keep_their_negation() {
    let cases: &[(&str, &[&str])] = &[
        (
            "we decided not to use redis",
            &["We decided not to use redis"],
        ),
        ("from now on no inline styles", &["No inline styles"]),
        (
            "from now on never use:\n- lodash\n- moment",
            &["Never use: lodash; moment"],
        ),
        (
            "You force pushed to main. Never do that again.",
            &["You force pushed to main. Never do that again"],
        ),
        (
            "From now on the integration tests that talk to the payment provider's sandbox in \
            Frankfurt must not run in parallel",
            &["The integration tests that talk… must not run in parallel"],
        ),
    ];
    check(cases, |statement| statement.title.clone());
}

#[test]
fn instructions_and_extents_are_told_apart() {
    let cases: &[(&str, &[&str])] = &[
        ("never push to main", &["true Unstated"]),
        ("we decided to drop Safari", &["false Unstated"]),
        ("remember that staging is shared", &["false Unstated"]),
        ("never use var in this repo", &["true Workspace"]),
        ("neste projeto nunca use var", &["true Workspace"]),
        (
            "always keep the exports in this file sorted",
            &["true TheseFiles"],
        ),
        ("nunca use var neste arquivo", &["true TheseFiles"]),
    ];
    check(cases, |statement| {
        format!("{} {:?}", statement.is_instruction, statement.extent)
    });
}

#[test]
fn any_text_gives_statements_within_bounds() {
    let pieces = [
        "from now on ",
        "never ",
        "nunca ",
        "remember that",
        "we decided ",
        "it ",
        "use tabs",
        "and ",
        "because ",
        "not ",
        ". ",
        ", ",
        ":",
        "?",
        "\n",
        "\n- ",
        " ",
        "`",
        "\"",
        "’",
        "“",
        "[",
        "(",
        "**",
        "...",
        "<a-b>",
        "</a-b>",
        "é",
        "İ",
        "\u{301}",
        "\u{a0}",
        "\u{2028}",
        "語",
        "🙂",
        "\r\n",
    ];
    let mut state: u32 = 1;
    for round in 0..200 {
        let mut prompt = String::new();
        for _ in 0..round {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Every other prompt is one long sentence.
            let choices = if round % 2 == 0 { pieces.len() } else { 10 };
            prompt.push_str(pieces[(state >> 16) as usize % choices]);
        }
        for statement in lasting_statements(&prompt) {
            assert!(
                prompt.contains(statement.text.trim_end_matches('…')),
                "{prompt}"
            );
            assert!(
                statement.text.chars().count() <= MAX_TEXT_CHARS + 1,
                "{prompt}"
            );
            assert!(
                (1..=shortening::MAX_TITLE_CHARS + 2).contains(&statement.title.chars().count()),
                "{prompt}"
            );
            assert!(!statement.title.contains('\n'), "{prompt}");
        }
    }
}

//! The code and the message catalogue agree.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_message_is_used_and_every_use_has_a_message() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (folder, file) in [("core", "core.ftl"), ("server", "server.ftl"), ("app", "dashboard.ftl")] {
        let catalogue = fs::read_to_string(root.join("locales/en").join(file)).unwrap();
        assert!(fluent_syntax::parser::parse(catalogue.as_str()).is_ok(), "{file} does not parse");
        let listed: Vec<_> = catalogue
            .lines()
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(|line| line.split(' ').next())
            .collect();
        let keys: BTreeSet<_> = listed.iter().copied().collect();
        assert_eq!(keys.len(), listed.len(), "{file} has a key twice");

        let code = sources(&root.join(folder).join("src"));
        let code: String = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
            .replace("( ", "(");
        for (start, call) in
            code.match_indices("t!(\"").filter(|(start, _)| !code[..*start].ends_with(char::is_alphabetic))
        {
            let key = code[start + call.len()..].split(['"', '.']).next().unwrap();
            assert!(keys.contains(key), "{file} lacks {key}");
        }
        // The help of commands and tools is found by their names, and has tests of its own.
        for key in keys.into_iter().filter(|key| !key.starts_with("command-") && !key.starts_with("tool-")) {
            assert!(
                code.contains(&format!("\"{key}\"")) || code.contains(&format!("\"{key}.")),
                "{key} in {file} is never used"
            );
        }
    }
}

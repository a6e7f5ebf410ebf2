//! Shortens paths that are shown together, keeping what tells them apart.

use super::WorkspacePath;
use crate::t;

/// Returns a name for each path: its last segment, after the segment at which it parts from all the
/// others. So `apps/web/src/api.ts` and `apps/worker/src/api.ts` become `web/…/api.ts` and
/// `worker/…/api.ts`.
pub fn short_names(paths: &[&WorkspacePath]) -> Vec<String> {
    let Some(first) = paths.first() else {
        return Vec::new();
    };
    let depths = paths.iter().map(|path| path.common_depth(first));
    let common_depth = depths.min().unwrap_or(0);

    let mut names = Vec::with_capacity(paths.len());
    for path in paths {
        // A name gets more of its last segments for as long as another path would have the same.
        let is_unique = |&kept: &usize| {
            let own = name_of(path, common_depth, kept);
            let mut others = paths.iter().filter(|other| *other != path);
            others.all(|other| name_of(other, common_depth, kept) != own)
        };
        let kept = (1..path.depth()).find(is_unique).unwrap_or(path.depth());
        names.push(name_of(path, common_depth, kept));
    }
    names
}

/// Names that say nothing without the folder that holds them.
const VAGUE_STEMS: [&str; 10] = [
    "*", "__init__", "index", "lib", "main", "mod", "page", "route", "server", "src",
];

fn name_of(path: &WorkspacePath, common_depth: usize, mut kept: usize) -> String {
    if path.as_str() == "/*" {
        return t!("top-level-files");
    }
    let stem = path.name().split('.').next().unwrap_or_default();
    if VAGUE_STEMS.contains(&stem) {
        kept = kept.max(2);
    }

    let segments: Vec<_> = path.segments().collect();
    let tail_start = segments.len().saturating_sub(kept);
    // An ellipsis is not worth it in place of a single segment.
    if tail_start <= common_depth + 2 {
        return segments[common_depth.min(tail_start)..].join("/");
    }
    format!(
        "{}/…/{}",
        segments[common_depth],
        segments[tail_start..].join("/")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::paths;

    #[track_caller]
    fn check(all: &str, expected: &str) {
        let all = paths(all);
        let all: Vec<_> = all.iter().collect();
        assert_eq!(short_names(&all).join(" "), expected);
    }

    #[test]
    fn a_name_keeps_what_tells_it_apart() {
        check(
            "p/web/a/b/api.ts p/job/a/b/api.ts",
            "web/…/api.ts job/…/api.ts",
        );
        check("p/q/a.ts p/q/r/b.ts", "a.ts r/b.ts");
        check("w/a/b/c/index.ts x/y.ts", "w/…/c/index.ts x/y.ts");
        check(
            "w/a/b/c/t.ts w/a/b/d/t.ts x/t.ts",
            "w/…/c/t.ts w/…/d/t.ts x/t.ts",
        );
        check("p/src/* p/src/api", "src/* api");
    }
}

//! Guesses what a file is for from its path alone.

use crate::path::WorkspacePath;

/// The part that a file plays in a project, which says how telling its changes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Test,
    /// Declares a package and its version.
    Manifest,
    /// Follows other changes mechanically: a lockfile, changelog, version file or generated file.
    Routine,
}

/// Which files a picture has besides source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    /// Lockfiles, manifests and the like.
    pub routine: bool,
    pub tests: bool,
}

impl Shown {
    pub const ALL: Self = Self {
        routine: true,
        tests: true,
    };

    /// Whether a file with this role counts as part of its folder.
    pub(super) fn has(self, role: Role) -> bool {
        match role {
            Role::Source => true,
            Role::Test => self.tests,
            Role::Manifest | Role::Routine => self.routine,
        }
    }

    /// Whether a file with this role is shown by itself. A manifest is, since only its pairs with
    /// other manifests are routine.
    pub(super) fn has_alone(self, role: Role) -> bool {
        role == Role::Manifest || self.has(role)
    }
}

const ROUTINE_NAMES: &[&str] = &[
    "go.sum",
    "go.work.sum",
    "npm-shrinkwrap.json",
    "package.resolved",
    "_version.py",
    "version.py",
    "version.rb",
];

/// Routine only with one of [`NOTE_EXTENSIONS`]: `history.md` is, but `history.rs` is not.
const ROUTINE_STEMS: &[&str] = &[
    "changelog",
    "changes",
    "history",
    "news",
    "releases",
    "release-notes",
    "release_notes",
    "version",
];
const NOTE_EXTENSIONS: &[&str] = &["", "md", "rst", "txt", "adoc"];

const ROUTINE_ENDINGS: &[&str] = &[
    ".lock",
    ".lockb",
    ".lockfile",
    "-lock.json",
    "-lock.yaml",
    ".lock.json",
    ".lock.hcl",
    ".pb.go",
    ".pb.cc",
    ".pb.h",
    "_pb2.py",
    "_pb2_grpc.py",
    "_pb.js",
    "_pb.ts",
    ".y.go",
    "_gen.go",
    ".gen.go",
    ".gen.ts",
    ".g.dart",
    ".freezed.dart",
    ".g.cs",
    ".designer.cs",
    ".min.js",
    ".min.css",
    ".js.map",
    ".css.map",
    ".snap",
];

const ROUTINE_FOLDERS: &[&str] = &[
    "generated",
    "__generated__",
    "__snapshots__",
    ".changeset",
    "node_modules",
    "vendor",
];

const MANIFESTS: &[&str] = &[
    "cargo.toml",
    "package.json",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "gradle.properties",
    "composer.json",
    "gemfile",
    "chart.yaml",
    "mix.exs",
    "pubspec.yaml",
];
const MANIFEST_EXTENSIONS: &[&str] = &["csproj", "gemspec"];

const TEST_WORDS: &[&str] = &[
    "test", "tests", "spec", "specs", "testdata", "fixtures", "e2e",
];

impl Role {
    pub(super) fn of(path: &WorkspacePath) -> Self {
        let path = path.as_str().to_ascii_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or_default();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));

        let is_routine = ROUTINE_NAMES.contains(&name)
            || (ROUTINE_STEMS.contains(&stem) && NOTE_EXTENSIONS.contains(&extension))
            || ROUTINE_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || stem.split(['.', '_', '-']).any(|word| word == "generated")
            || folders
                .split('/')
                .any(|folder| ROUTINE_FOLDERS.contains(&folder));
        if is_routine {
            return Self::Routine;
        }
        if MANIFESTS.contains(&name) || MANIFEST_EXTENSIONS.contains(&extension) {
            return Self::Manifest;
        }

        let mut words = path.split(['/', '.', '_', '-']);
        // Such as `api.servertest.ts` and `Button.stories.tsx`.
        let suffix = stem.rsplit_once('.').map_or("", |(_, suffix)| suffix);
        let has_test_suffix =
            suffix == "stories" || (suffix.ends_with("test") && suffix != "latest");
        if has_test_suffix || words.any(|word| TEST_WORDS.contains(&word)) {
            Self::Test
        } else {
            Self::Source
        }
    }

    /// Whether a pair of files with these roles changes together as a matter of routine. That
    /// includes two manifests, whose shared changes are usually version bumps.
    pub(super) fn is_routine_with(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Routine, _) | (_, Self::Routine) | (Self::Manifest, Self::Manifest)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::paths;

    #[track_caller]
    fn check(names: &str, expected: Role) {
        for path in paths(names) {
            assert_eq!(Role::of(&path), expected, "{path}");
        }
    }

    #[test]
    fn names_tell_the_role() {
        check("Cargo.lock web/pnpm-lock.yaml", Role::Routine);
        check("CHANGELOG.md VERSION", Role::Routine);
        check("api/types.pb.go a/zz_generated.deepcopy.go", Role::Routine);
        check("core/Cargo.toml package.json", Role::Manifest);
        check("db_test.go app/a.test.ts tests/io.rs", Role::Test);
        check("web/api.servertest.ts ui/Button.stories.tsx", Role::Test);
        check(
            "src/history.rs src/lock.rs version.go contest.py schema.latest.sql",
            Role::Source,
        );
    }
}

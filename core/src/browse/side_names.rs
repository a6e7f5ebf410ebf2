//! What to call the two sides of a conflict.
//!
//! Anyone may settle a conflict, so "mine" and "theirs" would often be wrong. A side is named after
//! whoever wrote it.

use crate::item::{Item, Origin};
use crate::rule_files::Provenance;
use crate::t;

/// Two names that always differ, such as "Ada" and "codex for Ada".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideNames {
    /// The version that is saved.
    pub current: String,
    /// The version that was refused.
    pub mine: String,
}

impl SideNames {
    pub fn new(current: &Item, mine: &Item) -> Self {
        let mut names = Self {
            current: Self::name_of(current),
            mine: Self::name_of(mine),
        };
        if names.current == names.mine {
            names.current = t!("side-name-saved", name = names.current);
            names.mine = t!("side-name-refused", name = names.mine);
        }
        names
    }

    /// The name of one version, for where it need not be told from another.
    pub fn name_of(version: &Item) -> String {
        let stamp = &version.updated;
        match stamp.origin {
            Origin::Person | Origin::Agent => stamp.who(),
            // Whoever ran the import did not write the text.
            Origin::Import => match Provenance::of(&version.content) {
                Some(source) if source.still_describes_body(&version.content) => {
                    source.file.trim_start_matches('/').to_owned()
                }
                _ => t!("side-name-import", who = stamp.who()),
            },
            // Following a rename only moved the paths. The text is by an earlier revision's author.
            Origin::System => t!("side-name-revision", number = version.number),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, stamp};
    use crate::item::Kind;

    fn by(origin: Origin) -> Item {
        let mut version = item(Kind::Memory, "T", "B", "a");
        version.updated = stamp(origin);
        version.updated.client = Some("codex".into());
        version
    }

    #[test]
    fn sides_are_named_after_their_authors_and_never_alike() {
        for (current, mine, expected) in [
            (Origin::Person, Origin::Agent, ["Lead", "codex for Lead"]),
            (
                Origin::Person,
                Origin::Person,
                ["Lead (saved)", "Lead (not saved)"],
            ),
            (
                Origin::System,
                Origin::Import,
                ["revision 1", "Lead’s import"],
            ),
        ] {
            let names = SideNames::new(&by(current), &by(mine));
            assert_eq!([names.current, names.mine], expected);
        }
    }
}

//! Writes a snapshot as bytes, and reads it back.
//!
//! ```text
//! header     "PLSN", then three little-endian u32s: the version, and the manifest's length and CRC
//! manifest   JSON: the parts by name, and the length of each one that follows
//! parts      all of them, or only those that the reader lacks
//! ```

use serde::{Deserialize, Serialize};

use super::{OwnNotes, Snapshot, StoredPathFacts};
use crate::index::part::packed;
use crate::index::{Knowledge, Part, Segment};
use crate::t;

const MAGIC: &[u8] = b"PLSN";

/// Rises with any change to a part's layout, or to how text is cut into words and stems.
///
/// That is a last resort, since released clients then get no context from a newer server. They
/// ignore a table that is appended to a part, so prefer that. `format_tests` pins the bytes.
pub(super) const VERSION: u32 = 1;

/// Why some bytes cannot be used as a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("{}", t!("snapshot-foreign"))]
    NotASnapshot,
    #[error("{}", t!("snapshot-version", found = .0, known = VERSION))]
    Version(u32),
    #[error("{}", t!("snapshot-damaged"))]
    Damaged,
}

struct Header {
    version: u32,
    manifest_length: u32,
    manifest_checksum: u32,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    provenance: String,
    model: Option<String>,
    /// The segments, then the path facts.
    parts: Vec<ListedPart>,
    /// What the latest tasks have changed about the path facts. A reader may do without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recent: Option<ListedPart>,
    /// The fields of [`OwnNotes`]. A reader may do without these too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<ListedPart>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    may_capture: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    records_usage: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decided: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct ListedPart {
    name: String,
    /// For a segment, the slots of the items that have since been replaced or deleted.
    hidden: Vec<usize>,
    /// The part's length, if it follows the manifest.
    enclosed: Option<usize>,
}

impl Snapshot {
    /// Returns the header and manifest, and the parts that must follow them: those that `encloses`
    /// picks. The parts come apart from the rest so that they can be sent without being copied.
    pub fn written(&self, encloses: impl Fn(&Part) -> bool) -> (Vec<u8>, Vec<Part>) {
        let mut enclosed = Vec::new();
        let mut list = |part: &Part, hidden| {
            let is_enclosed = encloses(part);
            if is_enclosed {
                enclosed.push(part.clone());
            }
            ListedPart {
                name: part.name().to_owned(),
                hidden,
                enclosed: is_enclosed.then(|| part.bytes().len()),
            }
        };
        let mut listed = Vec::new();
        for segment in &self.knowledge.segments {
            listed.push(list(&segment.part, segment.hidden_slots()));
        }
        listed.push(list(self.path_facts.part(), Vec::new()));
        let recent = self.path_facts.recent_part();
        let recent = recent.map(|part| list(part, Vec::new()));
        let notes = self.own_notes.part.as_ref();
        let notes = notes.map(|part| list(part, Vec::new()));

        let manifest = Manifest {
            provenance: self.provenance.clone(),
            model: self.knowledge.model.clone(),
            parts: listed,
            recent,
            notes,
            may_capture: self.own_notes.may_capture,
            records_usage: self.own_notes.records_usage,
            decided: self.own_notes.decided.clone(),
        };
        let manifest = serde_json::to_vec(&manifest).expect("a manifest is always valid JSON");
        let header = Header {
            version: VERSION,
            manifest_length: manifest.len() as u32,
            manifest_checksum: crc32fast::hash(&manifest),
        };
        ([header.to_bytes(), manifest].concat(), enclosed)
    }

    /// The snapshot with all of its parts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, parts) = self.written(|_| true);
        for part in parts {
            bytes.extend(part.bytes());
        }
        bytes
    }

    /// Opens a snapshot. `elsewhere` finds, by name, the parts that `bytes` does not enclose.
    ///
    /// The content of the parts is not checked here: see [`Snapshot::check`].
    pub fn read(
        bytes: &[u8],
        elsewhere: impl Fn(&str) -> Option<Part>,
    ) -> Result<Self, Unreadable> {
        let (header, body) = Header::read(bytes).ok_or(Unreadable::NotASnapshot)?;
        if header.version != VERSION {
            return Err(Unreadable::Version(header.version));
        }
        Self::read_body(&header, body, &elsewhere).ok_or(Unreadable::Damaged)
    }

    fn read_body(
        header: &Header,
        body: &[u8],
        elsewhere: &dyn Fn(&str) -> Option<Part>,
    ) -> Option<Self> {
        let (manifest, mut enclosed) = body.split_at_checked(header.manifest_length as usize)?;
        if crc32fast::hash(manifest) != header.manifest_checksum {
            return None;
        }
        let manifest: Manifest = serde_json::from_str(str::from_utf8(manifest).ok()?).ok()?;
        let (listed_places, listed_segments) = manifest.parts.split_last()?;

        let mut segments = Vec::new();
        for listed in listed_segments {
            let mut segment = Segment::new(listed.open(&mut enclosed, elsewhere)?);
            for &slot in &listed.hidden {
                segment.hide(slot);
            }
            segments.push(segment);
        }
        let facts = listed_places.open(&mut enclosed, elsewhere)?;
        let recent = match &manifest.recent {
            Some(listed) => Some(listed.open(&mut enclosed, elsewhere)?),
            None => None,
        };
        let notes = match &manifest.notes {
            Some(listed) => Some(listed.open(&mut enclosed, elsewhere)?),
            None => None,
        };

        Some(Self {
            knowledge: Knowledge::from_segments(segments, manifest.model),
            path_facts: StoredPathFacts::from_parts(facts, recent),
            own_notes: OwnNotes {
                may_capture: manifest.may_capture,
                records_usage: manifest.records_usage,
                decided: manifest.decided,
                part: notes,
                unsent: Vec::new(),
            },
            provenance: manifest.provenance,
        })
    }
}

impl Header {
    fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.version, self.manifest_length, self.manifest_checksum];
        [MAGIC, &packed(numbers)].concat()
    }

    /// Returns the header, and the bytes that follow it.
    fn read(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let rest = bytes.strip_prefix(MAGIC)?;
        let (version, rest) = rest.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk()?;
        let header = Self {
            version: u32::from_le_bytes(*version),
            manifest_length: u32::from_le_bytes(*length),
            manifest_checksum: u32::from_le_bytes(*checksum),
        };
        Some((header, rest))
    }
}

impl ListedPart {
    /// Takes the part from the front of `enclosed`, or else asks `elsewhere` for it.
    fn open(&self, enclosed: &mut &[u8], elsewhere: &dyn Fn(&str) -> Option<Part>) -> Option<Part> {
        // `elsewhere` may use the name as a file name, so it must never be `../x`.
        let is_safe_name = self.name.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !is_safe_name {
            return None;
        }
        let part = match self.enclosed {
            Some(length) => Part::open(enclosed.split_off(..length)?.to_vec())?,
            None => elsewhere(&self.name)?,
        };
        (part.name() == self.name).then_some(part)
    }
}

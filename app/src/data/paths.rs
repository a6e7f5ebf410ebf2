//! Asks the server what the text in a path field means.

use pathlore_core::api::LookUpPaths;
use pathlore_core::browse::{PathKind, PathMatch, PathReading, PathText};
use pathlore_core::path::split_list;

use super::send;

/// A finished lookup.
pub(crate) struct Lookup {
    pub text: String,
    /// `None` if the server did not answer.
    pub readings: Option<Vec<PathReading>>,
}

impl Lookup {
    pub(crate) async fn of(text: String) -> Self {
        let readings = if text.trim().is_empty() {
            Some(Vec::new())
        } else {
            let body = PathText {
                text: text.clone(),
                literal: false,
            };
            let answer = send(LookUpPaths { body }).await;
            answer.ok().map(|answer| answer.readings)
        };
        Self { text, readings }
    }

    /// Without an answer the text is taken at its word, so that a path can be entered all the same.
    pub(crate) fn readings_or_literal(&self) -> Vec<PathReading> {
        if let Some(readings) = &self.readings {
            return readings.clone();
        }
        let kind = PathKind::Missing;
        let literal = |typed: &str| PathReading {
            typed: typed.to_owned(),
            named: typed.parse().ok().map(|path| PathMatch { path, kind }),
            suggestions: Vec::new(),
        };
        split_list(&self.text).into_iter().map(literal).collect()
    }
}

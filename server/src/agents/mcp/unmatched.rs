//! Tells an agent when it has pinned an item where there is no file, as a mistyped path does.

use pathlore_core::api::LookUpPaths;
use pathlore_core::browse::{PathMatch, PathText};
use pathlore_core::path::Scope;
use pathlore_core::t;

use crate::checkout::Checkout;
use crate::client::WorkspaceClient;

const MAX_SUGGESTIONS: usize = 3;

/// Returns a sentence for each of `scopes` that matches no file in the workspace or on disk.
pub(super) async fn describe(
    scopes: &[Scope],
    client: &WorkspaceClient,
    checkout: Option<&Checkout>,
) -> Vec<String> {
    // The workspace does not know a file that has yet to be committed.
    let mut doubtful: Vec<_> = scopes.iter().collect();
    doubtful.retain(|scope| {
        let path = scope.spelling();
        !path.is_root() && !checkout.is_some_and(|checkout| checkout.has(path))
    });
    if doubtful.is_empty() {
        return Vec::new();
    }

    let lines: Vec<_> = doubtful.iter().map(|scope| scope.as_str()).collect();
    let body = PathText {
        text: lines.join("\n"),
        literal: true,
    };
    // The item is saved already, and a server of an earlier release has no such route.
    let Ok(answer) = client.call(&LookUpPaths { body }).await else {
        return Vec::new();
    };

    let mut sentences = Vec::new();
    for reading in answer.readings {
        if reading.named.as_ref().is_some_and(PathMatch::exists) {
            continue;
        }
        sentences.push(t!("mcp-no-such-file", path = reading.typed));
        let likely = reading.suggestions.iter().take(MAX_SUGGESTIONS);
        let likely: Vec<_> = likely.map(|other| other.path.as_str()).collect();
        if !likely.is_empty() {
            sentences.push(t!("mcp-likely-files", paths = likely.join(", ")));
        }
    }
    sentences
}

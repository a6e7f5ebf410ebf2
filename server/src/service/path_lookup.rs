//! Reads the text of a path field against the workspace's files.

use pathlore_core::browse::{self, PathReadings, PathText};
use pathlore_core::path::PathError;

use super::{Result, WorkspaceReader};

impl WorkspaceReader {
    pub(crate) async fn look_up_paths(&mut self, query: PathText) -> Result<PathReadings> {
        let checkout = self.workspace.environment.corrector.root.clone();
        let readings = self
            .with_live_facts(move |live| browse::look_up(&query, live.files(), checkout.as_deref()))
            .await?;
        Ok(readings.map_err(PathError::from)?)
    }
}

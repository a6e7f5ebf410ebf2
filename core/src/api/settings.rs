//! Endpoints for a workspace's settings.

use super::endpoint::endpoints;
use super::route::{ADMIN, VIEWER};
use crate::settings::{Settings, SettingsChange};

endpoints! {
    /// Reading and changing a workspace's settings.
    group SettingsEndpoints;

    /// Read the workspace's settings
    ReadSettings {
        operation: "read_settings",
        route: Get Workspace("/settings"),
        needs: VIEWER,
        answer: 200 Settings,
    }

    /// Change the workspace's settings
    ChangeSettings {
        operation: "change_settings",
        route: Patch Workspace("/settings"),
        needs: ADMIN,
        body: SettingsChange,
        answer: 200 Settings,
    }
}

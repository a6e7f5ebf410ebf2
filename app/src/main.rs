//! Pathlore's dashboard: a client-side Leptos page over the HTTP API, running core in the browser.

#![expect(unreachable_pub, reason = "Leptos makes each component's props public")]

mod activity;
mod agent;
mod api;
mod browser;
mod conflicts;
mod coupling;
mod editor;
mod item;
mod knowledge;
mod links;
mod live;
mod overview;
mod remote;
mod settings;
mod shell;
mod sidebar;
mod sign_in;
mod suggestions;
mod ui;

pathlore_core::catalogue!("dashboard.ftl");

fn main() {
    leptos::mount::mount_to_body(shell::App);
}

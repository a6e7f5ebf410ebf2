//! Writes a report: a static, read-only copy of the dashboard with a workspace's data.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{
    ListConflicts, ListPaths, ListReviews, ListRevisions, ListSuggestions, ListWork, Paged, Paging,
    ReadBacktest, ReadReview, ReadSession, ReadSettings, ReadStatus,
};
use pathlore_core::item::Item;
use pathlore_core::report::{CONTENTS_FILE, Contents, Extra, SNAPSHOT_FILE, names_in, suspects};
use pathlore_core::snapshot::{Snapshot, StoredPathFacts};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::WorkspaceClient;
use crate::http::assets;
use crate::platform::{files, system};

/// The page carries its own content security policy, since a file host sends no such header.
const SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";

/// The subfolder for the dashboard's scripts and styles.
const ASSETS_FOLDER: &str = "pathlore";

/// What a report holds, for the user to look over before publishing it.
#[derive(Serialize)]
pub(crate) struct Inventory {
    pub folder: String,
    pub items: usize,
    pub files: usize,
    pub units: usize,
    /// The people who created or last saved an item.
    pub names: BTreeSet<String>,
    pub included: Vec<Extra>,
    pub left_out: Vec<Extra>,
    /// The ids of the items whose text looks as if it held a secret.
    pub suspect: BTreeSet<String>,
}

/// Writes a report into `folder`, which must be missing, empty or an earlier report. `name` is the
/// folder as the user typed it.
pub(crate) async fn write(
    client: &WorkspaceClient,
    folder: &Path,
    name: String,
    include: &[Extra],
) -> Result<Inventory> {
    ensure!(!folder.is_file(), t!("report-not-folder", file = name));
    ensure!(
        !has_visible_entries(folder) || folder.join(CONTENTS_FILE).is_file(),
        t!("report-in-the-way", folder = name)
    );

    let items = client.non_deleted_items().await?;
    let paths = client.call(&ListPaths {}).await?.paths;
    let contents = fetch_contents(client, &items, include).await?;
    let (included, left_out) = Extra::ALL.iter().partition(|extra| include.contains(extra));
    let inventory = Inventory {
        folder: name,
        items: items.len(),
        files: paths.len(),
        units: contents.work.len(),
        names: names_in(&items),
        included,
        left_out,
        suspect: suspects(&items, &contents),
    };

    // The workspace's own snapshot cannot be copied: it still holds the text of earlier revisions.
    let tree = paths.into_iter().collect();
    let mut snapshot = Snapshot {
        path_facts: StoredPathFacts::new(Some(&contents.cochange()), &tree),
        ..Snapshot::default()
    };
    snapshot.knowledge.put(items);

    write_files(folder, &contents, &snapshot, include)
        .with_context(|| t!("cannot-write", file = inventory.folder))?;
    Ok(inventory)
}

fn has_visible_entries(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else {
        return false;
    };
    entries
        .flatten()
        .any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
}

/// Fetches the API's responses that a report cannot work out from its snapshot.
async fn fetch_contents(
    client: &WorkspaceClient,
    items: &[Item],
    include: &[Extra],
) -> Result<Contents> {
    let workspaces = client.call(&ReadSession {}).await?.workspaces;
    let workspace = workspaces
        .into_iter()
        .find(|workspace| workspace.id == client.workspace_id());
    let mut status = client.call(&ReadStatus {}).await?;
    status.recent.retain(|item| !item.deleted);
    // A report has no inbox, since nobody has looked over what waits there.
    status.inbox = 0;
    let limit = Some(u32::MAX as usize);
    let mut suggestions = client.call_for_json(&ListSuggestions { limit }).await?;

    let page = Paging::default();
    let mut contents = Contents {
        name: workspace.map(|found| found.name).unwrap_or_default(),
        made: system::now(),
        work: client.all_pages(ListWork { page }).await?,
        backtest: client.call_for_json(&ReadBacktest {}).await?,
        suggestions: serde_json::from_value(suggestions["suggestions"].take())?,
        ..Contents::default()
    };
    // A server of an earlier release has neither settings nor suggested pins.
    if let Ok(settings) = client.call(&ReadSettings {}).await {
        contents.marks = settings.marks();
    }
    if let Ok(found) = client.suggested_pins(usize::MAX).await {
        contents.pins = found.pins;
    }

    if include.contains(&Extra::History) {
        add_history(client, items, &mut contents).await?;
    }
    if include.contains(&Extra::Conflicts) {
        add_conflicts(client, &mut contents).await?;
    } else {
        status.open_conflicts = 0;
    }
    if include.contains(&Extra::Reviews) {
        add_reviews(client, &mut contents).await?;
    }
    if !include.contains(&Extra::Summaries) {
        for work in &mut contents.work {
            work.unit.summary = None;
        }
    }
    contents.status = json!(status);
    Ok(contents)
}

async fn add_history(
    client: &WorkspaceClient,
    items: &[Item],
    contents: &mut Contents,
) -> Result<()> {
    for item in items {
        let revisions = if item.number == 1 {
            vec![json!(item)]
        } else {
            let id = item.id.clone();
            let page = Paging::default();
            fetch_as_json(client, ListRevisions { id, page }, "revisions").await?
        };
        contents.history.insert(item.id.to_string(), revisions);
    }
    Ok(())
}

async fn add_conflicts(client: &WorkspaceClient, contents: &mut Contents) -> Result<()> {
    for settled in [false, true] {
        let page = Paging::default();
        let conflicts = fetch_as_json(client, ListConflicts { settled, page }, "conflicts").await?;
        contents.conflicts.extend(conflicts);
    }
    Ok(())
}

async fn add_reviews(client: &WorkspaceClient, contents: &mut Contents) -> Result<()> {
    let page = Paging::default();
    contents.review_summaries = fetch_as_json(client, ListReviews { page }, "reviews").await?;
    for summary in &contents.review_summaries {
        if let Some(id) = summary["id"].as_str() {
            let review = client.call_for_json(&ReadReview { id: id.into() }).await?;
            contents.reviews.push(review);
        }
    }
    Ok(())
}

/// Fetches every page of a list, with the entries as the API gives them in each page's `field`.
async fn fetch_as_json(
    client: &WorkspaceClient,
    mut call: impl Paged,
    field: &str,
) -> Result<Vec<Value>> {
    let mut entries = Vec::new();
    let mut cursor = None;
    loop {
        call.set_page(Paging::new(Paging::MAX_SIZE, cursor));
        let page = client.call_for_json(&call).await?;
        entries.extend(page[field].as_array().cloned().unwrap_or_default());
        match page["next"].as_str() {
            Some(next) => cursor = Some(next.to_owned()),
            None => return Ok(entries),
        }
    }
}

fn write_files(
    folder: &Path,
    contents: &Contents,
    snapshot: &Snapshot,
    include: &[Extra],
) -> Result<()> {
    // The contents come first, since they mark the folder as a report's.
    files::replace(&folder.join(CONTENTS_FILE), &serde_json::to_vec(contents)?)?;
    files::replace(&folder.join(SNAPSHOT_FILE), &snapshot.to_bytes())?;

    let assets_folder = folder.join(ASSETS_FOLDER);
    if assets_folder.symlink_metadata().is_ok() {
        fs::remove_dir_all(&assets_folder)?;
    }
    for asset in &assets::ALL {
        let file = assets_folder.join(assets::BUILD).join(asset.name);
        files::replace(&file, &asset.plain())?;
    }

    files::replace(&folder.join("index.html"), index_page(include).as_bytes())?;
    Ok(())
}

/// The dashboard's page, changed to load the report's script from a relative address.
fn index_page(include: &[Extra]) -> String {
    let extras: Vec<_> = include.iter().map(|extra| extra.as_str()).collect();
    let html_tag = format!("<html data-report=\"{}\" ", extras.join(" "));
    let policy_tag =
        format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{SECURITY_POLICY}\" />");
    assets::SHELL
        .replace("\"/assets/", &format!("\"{ASSETS_FOLDER}/"))
        .replace("app.js", "report.js")
        .replace("<html ", &html_tag)
        .replace("<title>", &format!("{policy_tag}\n    <title>"))
}

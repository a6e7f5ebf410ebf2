//! Answers the dashboard's calls from what a report holds.
//!
//! Some answers are computed, by the same functions of core that the server uses. The others are
//! JSON that the server gave when the report was made.

use std::cell::OnceCell;

use pathlore_core::api::{
    self, Episodes, Folder, OutgrownScopes, Paging, PurgeList, SearchResults, Session,
    SuggestedPins, WorkspaceName,
};
use pathlore_core::browse::{self, Listing, Place, Succession};
use pathlore_core::cochange::CoChange;
use pathlore_core::item::Author;
use pathlore_core::path::WorkspacePath;
use pathlore_core::report::Contents;
use pathlore_core::retrieval::{Search, Sources, outgrown};
use pathlore_core::snapshot::Snapshot;
use pathlore_core::t;
use pathlore_core::team::Role;
use serde_json::{Value, json};

use crate::request::PendingRequest;

/// The id of a report's only workspace.
const WORKSPACE: &str = "report";

pub(crate) struct StaticReport {
    contents: Contents,
    snapshot: Snapshot,
    paths: Vec<WorkspacePath>,
    /// Built on first use, since many views do without it.
    cochange: OnceCell<CoChange>,
}

impl StaticReport {
    pub(crate) fn new(contents: Contents, snapshot: Snapshot) -> Self {
        Self {
            paths: snapshot.path_facts.paths(),
            contents,
            snapshot,
            cochange: OnceCell::new(),
        }
    }

    /// The body of the response, or `None` for whatever the report does not hold.
    pub(crate) fn answer(&self, url: &str, body: &str) -> Option<Vec<u8>> {
        let mut request = PendingRequest::new(url, body);
        request.handle(|_: api::ReadSession| Some(self.session()));
        self.answer_knowledge(&mut request);
        self.answer_items(&mut request);
        self.answer_coupling(&mut request);
        self.answer_audit(&mut request);
        self.answer_conflicts_and_reviews(&mut request);
        request.into_answer()
    }

    /// The place of the user's name is used to say when the report was made.
    fn session(&self) -> Session {
        let user = Author {
            id: WORKSPACE.into(),
            name: t!("report-made", date = self.contents.made.date()),
        };
        let workspace = WorkspaceName {
            id: WORKSPACE.into(),
            name: self.contents.name.clone(),
            role: Role::Viewer,
        };
        Session {
            user,
            workspaces: vec![workspace],
            account: None,
        }
    }

    fn answer_knowledge(&self, request: &mut PendingRequest) {
        let knowledge = &self.snapshot.knowledge;

        request.handle_stored(|_: api::ReadStatus| Some(self.contents.status.clone()));
        request.handle_binary(|_: api::ReadSnapshot| self.snapshot.to_bytes());
        request.handle(|call: api::ReadContext| {
            let sources = Sources::new(knowledge, &self.snapshot.path_facts);
            call.body.answer(sources).ok()
        });
        request.handle(|call: api::ReadFolder| {
            let entries = browse::entries(&call.path(), self.paths.iter(), knowledge);
            Some(Folder { entries })
        });
        request
            .handle(|call: api::ReadPlace| Some(Place::at(&call.path(), knowledge, call.limit())));
        request.handle(|call: api::LookUpPaths| {
            browse::look_up(&call.body, self.paths.iter(), None).ok()
        });
        request.handle(|call: api::SearchWorkspace| {
            let search = Search {
                knowledge,
                embedding: None,
            };
            let mut items = search.find(&call.q);
            if let Some(kind) = call.kind {
                items.retain(|item| item.kind() == kind);
            }
            Some(SearchResults {
                found: Listing::of(&items, knowledge, call.limit()),
                paths: browse::find_paths(&call.q, self.paths.iter(), browse::MAX_PATH_RESULTS),
                matching: search.matching(),
            })
        });
    }

    fn answer_items(&self, request: &mut PendingRequest) {
        let knowledge = &self.snapshot.knowledge;
        let history = &self.contents.history;

        request.handle_stored(|call: api::ReadItem| {
            let Some(number) = call.number else {
                return Some(json!(knowledge.find(&call.id)?.to_item()?));
            };
            let revisions = history.get(call.id.as_str())?;
            revisions
                .iter()
                .find(|revision| revision["number"] == number)
                .cloned()
        });
        request.handle_stored(|call: api::ListRevisions| {
            page("revisions", history.get(call.id.as_str())?, &call.page)
        });
        request.handle(|call: api::ReadSuccession| Some(Succession::of(&call.id, knowledge)));
        request.handle(|_: api::ListPurges| Some(PurgeList { purges: Vec::new() }));
    }

    fn answer_coupling(&self, request: &mut PendingRequest) {
        let knowledge = &self.snapshot.knowledge;

        request.handle_stored(|_: api::ReadBacktest| Some(self.contents.backtest.clone()));
        request.handle(|call: api::ReadRelated| {
            let view = self.cochange().view(call.filter);
            Some(view.related(&call.path, call.limit()))
        });
        request.handle(|call: api::ReadAreas| {
            let view = self.cochange().view(call.filter);
            Some(view.areas(knowledge, call.shown(), call.limit()))
        });
        request.handle(|call: api::ReadFindings| {
            let view = self.cochange().view(call.filter);
            Some(view.findings(knowledge, call.shown()))
        });
        request.handle(|call: api::ReadEvidence| {
            let view = self.cochange().view(call.filter);
            Some(view.evidence(&call.into_query()))
        });
        request.handle(|call: api::ReadGraph| {
            let view = self.cochange().view(call.query.filter());
            Some(view.graph(&call.query, knowledge))
        });
        request.handle(|call: api::BacktestRule| {
            let view = self.cochange().view(Default::default());
            Some(view.backtest_rule(&call.body.paths, &call.body.requires))
        });
        request.handle(|call: api::ListEpisodes| {
            Some(Episodes::latest(self.cochange(), call.limit()))
        });
    }

    fn answer_audit(&self, request: &mut PendingRequest) {
        let Contents {
            suggestions, pins, ..
        } = &self.contents;

        request.handle_stored(|call: api::ListSuggestions| {
            let first: Vec<_> = suggestions.iter().take(call.limit()).collect();
            Some(json!({ "suggestions": first, "total": suggestions.len() }))
        });
        request
            .handle(|call: api::ListSuggestedPins| Some(SuggestedPins::first(pins, call.limit())));
        request.handle(|_: api::ListOutgrown| {
            let scopes = outgrown(&self.snapshot.knowledge, &self.snapshot.path_facts);
            Some(OutgrownScopes { scopes })
        });
    }

    fn answer_conflicts_and_reviews(&self, request: &mut PendingRequest) {
        let contents = &self.contents;

        request.handle_stored(|call: api::ListConflicts| {
            let is_wanted = |conflict: &&Value| conflict["resolution"].is_object() == call.settled;
            page(
                "conflicts",
                contents.conflicts.iter().filter(is_wanted),
                &call.page,
            )
        });
        request.handle_stored(|call: api::ListItemConflicts| {
            let is_of_item = |conflict: &&Value| conflict["base"]["id"] == call.id.as_str();
            let of_item = contents.conflicts.iter().filter(is_of_item);
            page("conflicts", of_item, &call.page)
        });
        request.handle_stored(|call: api::ReadConflict| find_by_id(&contents.conflicts, &call.id));
        request.handle_stored(|call: api::ListReviews| {
            page("reviews", &contents.review_summaries, &call.page)
        });
        request.handle_stored(|call: api::ReadReview| find_by_id(&contents.reviews, &call.id));
    }

    fn cochange(&self) -> &CoChange {
        self.cochange.get_or_init(|| self.contents.cochange())
    }
}

fn find_by_id(entries: &[Value], id: &str) -> Option<Value> {
    entries.iter().find(|entry| entry["id"] == id).cloned()
}

/// One page of `entries`, under the key `name`. A report never changes, so a cursor is an offset.
fn page<'a>(
    name: &str,
    entries: impl IntoIterator<Item = &'a Value>,
    paging: &Paging,
) -> Option<Value> {
    let offset: usize = match &paging.cursor {
        Some(cursor) => cursor.parse().ok()?,
        None => 0,
    };
    let mut rest = entries.into_iter().skip(offset);
    let page: Vec<_> = rest.by_ref().take(paging.size()).collect();

    let has_more = rest.next().is_some();
    let next = has_more.then(|| (offset + page.len()).to_string());
    Some(json!({ name: page, "next": next }))
}

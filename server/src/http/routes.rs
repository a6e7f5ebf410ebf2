//! Builds the router and the OpenAPI document from the endpoints that core declares.

use axum::routing::{MethodFilter, MethodRouter, get, on};
use axum::{Json, Router};
use pathlore_core::api::{self, Method, Path, Route, Visitor, openapi};
use utoipa::OpenApi as _;
use utoipa::openapi::OpenApi;

use super::Host;
use super::handler::{self, Handler};

/// The start of the OpenAPI document. The derive takes the rest of `info` from `Cargo.toml`.
#[derive(utoipa::OpenApi)]
#[openapi(info(title = "Pathlore"))]
struct EmptyDocument;

/// Adds one endpoint to the OpenAPI document.
type Describe = fn(&mut OpenApi);

/// The endpoints that a server offers.
#[derive(Default)]
pub(super) struct Routes {
    declared: Vec<Route>,
    descriptions: Vec<Describe>,
    server: Router<Host>,
    /// Nested below [`api::WORKSPACE_ROOT`].
    workspace: Router<Host>,
}

impl Routes {
    pub(super) fn for_host(host: &Host) -> Self {
        let mut routes = Self::default();
        api::SessionEndpoints::visit(&mut routes);
        api::ItemEndpoints::visit(&mut routes);
        api::ConflictEndpoints::visit(&mut routes);
        api::InboxEndpoints::visit(&mut routes);
        api::SettingsEndpoints::visit(&mut routes);
        api::TableEndpoints::visit(&mut routes);
        api::UsageEndpoints::visit(&mut routes);
        api::WorkEndpoints::visit(&mut routes);
        api::KnowledgeEndpoints::visit(&mut routes);
        api::CouplingEndpoints::visit(&mut routes);
        api::CheckEndpoints::visit(&mut routes);
        api::SnapshotEndpoints::visit(&mut routes);
        api::AuditEndpoints::visit(&mut routes);
        api::UndoEndpoints::visit(&mut routes);
        api::ReviewEndpoints::visit(&mut routes);
        api::EventEndpoints::visit(&mut routes);

        if let Host::Team(_) = host {
            api::SignInEndpoints::visit(&mut routes);
            api::AccountEndpoints::visit(&mut routes);
            api::MemberEndpoints::visit(&mut routes);
        }
        routes
    }

    pub(super) fn declared(&self) -> &[Route] {
        &self.declared
    }

    pub(super) fn into_router(self, host: Host) -> Router {
        // Every command builds a router, so the document is made only when someone asks for it.
        let descriptions = self.descriptions;
        let document = get(async move || Json(openapi_document(&descriptions)));

        self.server
            .route(&openapi::DOCUMENT_PATH.template(), document)
            .nest(api::WORKSPACE_ROOT, self.workspace)
            .with_state(host)
    }

    fn add(&mut self, route: Route, handler: MethodRouter<Host>, describe: Describe) {
        let (router, path) = match route.path {
            Path::Server(_) => (&mut self.server, route.path.template()),
            Path::Workspace(path) => (&mut self.workspace, path.to_owned()),
        };
        *router = std::mem::take(router).route(&path, handler);

        self.declared.push(route);
        self.descriptions.push(describe);
    }
}

impl<E: Handler> Visitor<E> for Routes {
    fn visit(&mut self) {
        let handler = on(method_filter(E::ROUTE.method), handler::serve::<E>);
        self.add(E::ROUTE, handler, openapi::add_endpoint::<E>);
    }
}

fn method_filter(method: Method) -> MethodFilter {
    match method {
        Method::Get => MethodFilter::GET,
        Method::Post => MethodFilter::POST,
        Method::Patch => MethodFilter::PATCH,
        Method::Delete => MethodFilter::DELETE,
    }
}

fn openapi_document(descriptions: &[Describe]) -> OpenApi {
    let mut document = EmptyDocument::openapi();
    openapi::add_security_scheme(&mut document);
    for describe in descriptions {
        describe(&mut document);
    }
    document
}

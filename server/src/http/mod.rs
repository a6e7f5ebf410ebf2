//! The one way in: the CLI and the dashboard both go through these routes.

mod access;
mod audit;
mod conflicts;
mod dashboard;
mod error;
mod events;
mod extract;
mod items;
mod questions;
mod snapshot;
mod work;
mod write;

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router, middleware};
use pathlore_core::api::ErrorBody;
use pathlore_core::item::Author;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, OpenApi, Ref, Required, ResponseBuilder};
use utoipa::{OpenApi as _, PartialSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use self::error::ApiError;
pub(crate) use self::write::AGENT_HEADER;
use crate::service::Workspace;

const WORKSPACE_ROUTES: &str = "/api/v1/workspaces/{workspace}";

/// A local server: one workspace, and one owner who holds its token.
pub(crate) struct Host {
    pub workspace: Arc<Workspace>,
    pub owner: Author,
    pub token: String,
}

type Routes = OpenApiRouter<Arc<Host>>;

#[derive(utoipa::OpenApi)]
#[openapi(info(title = "Pathlore"), components(schemas(ErrorBody)), security(("token" = [])))]
struct Description;

fn api() -> Routes {
    let workspace = [
        items::routes(),
        conflicts::routes(),
        work::routes(),
        questions::routes(),
        snapshot::routes(),
        audit::routes(),
        events::routes(),
    ];
    let workspace = workspace.into_iter().fold(Routes::new(), Routes::merge);
    Routes::with_openapi(Description::openapi())
        .routes(routes!(access::session))
        .nest(WORKSPACE_ROUTES, workspace)
}

/// `extra` routes get the same checks as the API's.
pub(crate) fn router(host: Arc<Host>, extra: Router<Arc<Host>>) -> Router {
    let (api, description) = api().split_for_parts();
    let description = Arc::new(description);
    api.route("/api/v1/openapi.json", get(async move || Json(completed(OpenApi::clone(&description)))))
        .merge(extra)
        .route("/api/{*rest}", axum::routing::any(async || ApiError::NoSuchRoute))
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .route_layer(middleware::from_fn_with_state(host.clone(), access::authenticate))
        .route("/assets/{build}/{name}", get(dashboard::asset))
        .fallback(get(dashboard::page))
        .layer(middleware::from_fn(access::guard))
        .with_state(host)
}

/// Adds what all routes have in common.
fn completed(mut description: OpenApi) -> OpenApi {
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", scheme);
    let refusal = Content::new(Some(Ref::from_schema_name("ErrorBody")));
    let refusal =
        ResponseBuilder::new().description("A refusal").content("application/json", refusal).build();
    for (path, item) in &mut description.paths.paths {
        let parameter = |name: &str, place, required| {
            ParameterBuilder::new()
                .name(name)
                .parameter_in(place)
                .required(required)
                .schema(Some(String::schema()))
                .build()
        };
        let complete = |operation: &mut Operation, writes: bool| {
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            let parameters = operation.parameters.get_or_insert_default();
            if path.starts_with(WORKSPACE_ROUTES) {
                parameters.push(parameter("workspace", ParameterIn::Path, Required::True).into());
            }
            if writes {
                parameters.extend(
                    [write::KEY_HEADER, write::AGENT_HEADER]
                        .map(|name| parameter(name, ParameterIn::Header, Required::False).into()),
                );
            }
        };
        item.get.iter_mut().for_each(|operation| complete(operation, false));
        let writes = [&mut item.post, &mut item.patch, &mut item.delete].into_iter().flatten();
        writes.for_each(|operation| {
            complete(operation, !path.ends_with("/context") && !path.ends_with("/embed"))
        });
    }
    description
}

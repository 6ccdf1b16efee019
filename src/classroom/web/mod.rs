//! The way in for browsers: pages, their data, and the game over a WebSocket.

mod access;
mod address;
mod assets;
mod attempt;
mod class_route;
mod host;
mod http;
mod idle;
mod limits;
mod metrics;
mod rejection;
mod shared_stream;
mod site;
mod socket;
mod status;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use qrcode::QrCode;
use qrcode::render::svg;

pub(crate) use http::accept_browsers;
pub(crate) use site::{Site, host_link};

use class_route::ClassRoute;

/// Allows no inline code, no files from another host, and no way for a string to become markup.
/// It names `ws:` and `wss:` because Safari 15.4 does not count a WebSocket as `'self'`.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

const NO_SUCH_PAGE: (StatusCode, &str) = (
    StatusCode::NOT_FOUND,
    "There is no such page. The game is at /\n",
);

fn router(site: Arc<Site>) -> Router {
    let routes = assets::routes()
        .route("/ws", get(socket::answer))
        .route("/api/board", get(status::board))
        .route("/api/lobby", get(status::lobby))
        .nest("/api/host", host::router(Arc::clone(&site)))
        .route("/bot.py", get(include_str!("../../../examples/bot.py")))
        .route("/qr.svg", get(qr_code))
        .route("/metrics", get(metrics::render))
        .route("/healthz", get(status::health))
        .route("/readyz", get(status::readiness))
        .fallback(NO_SUCH_PAGE)
        .with_state(Arc::clone(&site));
    // A layer runs after its own router has chosen a route, so the path is changed in an outer one.
    Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(
            Arc::clone(&site),
            class_route::strip_class,
        ))
        .layer(middleware::from_fn_with_state(site, require_allowed_host))
        .layer(middleware::map_response(add_security_headers))
}

/// A request with no `Host` at all is let in: it is not a browser's, so it cannot be a rebinding.
/// So are the health checks, which tell nothing private, and for which a balancer may use any name.
async fn require_allowed_host(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Response {
    if let Some(host) = request.headers().get(header::HOST)
        && !matches!(request.uri().path(), "/healthz" | "/readyz")
        && let Err(rejection) = site.access.check_host(host.to_str().unwrap_or_default())
    {
        site.rejections.record(rejection, request.headers());
        return rejection.into_response();
    }
    next.run(request).await
}

async fn add_security_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn qr_code(route: ClassRoute) -> Result<impl IntoResponse, StatusCode> {
    let code = QrCode::new(route.url()).or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok((
        [(header::CONTENT_TYPE, "image/svg+xml")],
        code.render::<svg::Color<'_>>().build(),
    ))
}

//! The way in for browsers: pages, their data, and the game over a WebSocket.

mod access;
mod address;
mod assets;
mod class_route;
mod host;
mod http;
mod limits;
mod metrics;
mod rejection;
mod socket;
mod status;

use std::net::SocketAddr;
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

use crate::classroom::class::{ClassId, ClassRecord};
use crate::classroom::state::ClassroomState;
use crate::config::{HostKey, WebSettings};
use crate::server::Widener;
use access::Access;
use address::JoinAddress;
use class_route::ClassRoute;
use rejection::RejectionLog;

/// Allows no inline code, no files from another host, and no way for a string to become markup.
/// It names `ws:` and `wss:` because Safari 15.4 does not count a WebSocket as `'self'`.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The running server, as a route sees it.
#[derive(Debug)]
pub(crate) struct Site {
    classroom: Arc<ClassroomState>,
    address: JoinAddress,
    access: Access,
    rejections: RejectionLog,
    /// The listeners, if the teacher's page may open them to the network.
    lan: Option<[Widener; 2]>,
}

impl Site {
    /// `web` and `players` are the addresses that the two listeners are bound to.
    pub(crate) fn new(
        classroom: Arc<ClassroomState>,
        web: SocketAddr,
        players: SocketAddr,
        settings: &WebSettings,
    ) -> Self {
        Self {
            classroom,
            address: JoinAddress::new(web, players, settings.public_url.clone()),
            access: Access::new(settings),
            rejections: RejectionLog::default(),
            lan: None,
        }
    }

    /// Lets the teacher's page open the listeners to the network. A server that others can reach
    /// already, directly or through the proxy at `web.public_url`, makes no such offer.
    pub(crate) fn offer_lan(&mut self, listeners: [Widener; 2]) {
        self.lan = self.address.is_on_loopback_alone().then_some(listeners);
    }

    pub(crate) fn offers_lan(&self) -> bool {
        self.lan.is_some()
    }

    /// The address to give out just now. It ends with a slash.
    pub(crate) fn url(&self) -> String {
        self.address.url()
    }

    /// The address of a class's play page. It ends with a slash.
    fn url_of(&self, class: &ClassRecord) -> String {
        match class.id {
            ClassId::FIRST => self.url(),
            _ => format!("{}c/{}/", self.url(), class.code.as_str()),
        }
    }

    /// Whether that address works only on this machine.
    pub(crate) fn is_local(&self) -> bool {
        self.address.is_local()
    }

    /// The command that joins from a terminal.
    fn nc_line(&self) -> String {
        self.address.nc_line()
    }

    pub(crate) fn host_link(&self) -> String {
        host_link(&self.url(), &self.classroom.host_key)
    }
}

/// The teacher's link, for the play page at `url`. The key is in the fragment, which a browser sends
/// to no proxy or log.
pub(crate) fn host_link(url: &str, key: &HostKey) -> String {
    format!("{url}host#{}", key.0.replace('%', "%25"))
}

fn router(site: Arc<Site>) -> Router {
    let routes = assets::routes()
        .route("/ws", get(socket::answer))
        .route("/api/board", get(status::board))
        .route("/api/lobby", get(status::lobby))
        .nest("/api/host", host::router(Arc::clone(&site)))
        .route("/qr.svg", get(qr_code))
        .route("/metrics", get(metrics::render))
        .route("/healthz", get(status::health))
        .route("/readyz", get(status::readiness))
        .fallback((
            StatusCode::NOT_FOUND,
            "There is no such page. The game is at /\n",
        ))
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
async fn require_allowed_host(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Response {
    if let Some(host) = request.headers().get(header::HOST)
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

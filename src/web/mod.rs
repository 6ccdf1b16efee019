//! The way in for browsers: pages, their data, and the game over a WebSocket.

mod assets;
mod host;
mod http;
mod limits;
mod metrics;
mod socket;
mod status;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use qrcode::QrCode;
use qrcode::render::svg;

pub(crate) use http::accept_browsers;

use crate::config::{PublicUrl, WebSettings};
use crate::service::Service;
use crate::tcp::reach::{host_of, reachable_at};

/// No inline code, no other host, and no way for a string to become markup.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The running server, as a route sees it.
#[derive(Debug)]
pub(crate) struct Site {
    service: Arc<Service>,
    url: String,
    is_local: bool,
    public_origin: Option<String>,
    nc_line: String,
}

impl Site {
    pub(crate) fn new(
        service: Arc<Service>,
        web: SocketAddr,
        players: SocketAddr,
        settings: &WebSettings,
    ) -> Self {
        let public_url = settings.public_url.clone();
        let url = match (&public_url, host_of(web)) {
            (Some(PublicUrl { origin, path }), _) => format!("{origin}{path}"),
            (None, host) if host.contains(':') => format!("http://[{host}]:{}/", web.port()),
            (None, host) => format!("http://{host}:{}/", web.port()),
        };
        Self {
            service,
            url,
            is_local: public_url.is_none() && reachable_at(web)[0].is_loopback(),
            public_origin: public_url.map(|url| url.origin),
            nc_line: format!("nc {} {}", host_of(players), players.port()),
        }
    }

    /// The address to give out. It ends with a slash.
    pub(crate) fn url(&self) -> String {
        self.url.clone()
    }

    /// Whether that address works only on this machine.
    pub(crate) fn is_local(&self) -> bool {
        self.is_local
    }

    fn nc_line(&self) -> String {
        self.nc_line.clone()
    }

    /// A browser sends no fragment, so the key stays out of proxies' logs.
    pub(crate) fn host_link(&self) -> String {
        format!(
            "{}host#{}",
            self.url,
            self.service.host_key.0.replace('%', "%25")
        )
    }
}

fn router(site: Arc<Site>) -> Router {
    assets::routes()
        .route("/ws", get(socket::upgrade))
        .route("/api/board", get(status::board))
        .nest("/api/host", host::router(Arc::clone(&site)))
        .route("/qr.svg", get(qr_code))
        .route("/metrics", get(metrics::render))
        .route("/healthz", get(status::health))
        .fallback((
            StatusCode::NOT_FOUND,
            "There is no such page. The game is at /\n",
        ))
        .layer(middleware::map_response(protect))
        .with_state(site)
}

async fn protect(mut response: Response) -> Response {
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

async fn qr_code(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, StatusCode> {
    let code = QrCode::new(&site.url).or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok((
        [(header::CONTENT_TYPE, "image/svg+xml")],
        code.render::<svg::Color<'_>>().build(),
    ))
}

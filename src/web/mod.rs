//! The way in for browsers: pages, their data, and the game over a WebSocket.

mod assets;
mod host;
mod http;
mod metrics;
mod places;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;

pub(crate) use http::accept_browsers;

use crate::class::Board;
use crate::config::PublicUrl;
use crate::service::{Closed, Service};
use crate::tcp::{host_of, reachable_at};

/// No inline code, no other host, and no way for a string to become markup.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The running server, as a route sees it.
#[derive(Debug)]
pub(crate) struct Site {
    service: Arc<Service>,
    /// The address to give out. It ends with a slash.
    pub(crate) url: String,
    /// Whether that address works only on this machine.
    pub(crate) is_local: bool,
    public_origin: Option<String>,
    nc_line: String,
}

impl Site {
    pub(crate) fn new(
        service: Arc<Service>,
        web: SocketAddr,
        players: SocketAddr,
        public_url: Option<PublicUrl>,
    ) -> Self {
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
        .route("/api/board", get(board))
        .nest("/api/host", host::router(Arc::clone(&site)))
        .route("/qr.svg", get(qr_code))
        .route("/metrics", get(metrics::render))
        .route("/healthz", get("ok\n"))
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

impl IntoResponse for Closed {
    fn into_response(self) -> Response {
        (StatusCode::SERVICE_UNAVAILABLE, "The server is stopping.").into_response()
    }
}

async fn board(State(site): State<Arc<Site>>) -> Result<Response, Closed> {
    #[derive(Serialize)]
    struct Page<'a> {
        #[serde(flatten)]
        board: Board,
        url: &'a str,
        nc: &'a str,
        local_only: bool,
    }
    let board = site.service.desk.ask(|office| office.class.board()).await?;
    let page = Page {
        board,
        url: &site.url,
        nc: &site.nc_line,
        local_only: site.is_local,
    };
    Ok(Json(page).into_response())
}

async fn qr_code(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, StatusCode> {
    let code = QrCode::new(&site.url).or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok((
        [(header::CONTENT_TYPE, "image/svg+xml")],
        code.render::<svg::Color<'_>>().build(),
    ))
}

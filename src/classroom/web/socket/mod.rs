//! `/ws`: lets a WebSocket in, or says why it cannot be let in.

mod heartbeat;
mod transport;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Query, Request};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use hyper::upgrade::{OnUpgrade, Parts, Upgraded};
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use serde_json::json;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::{Instrument, debug, debug_span};

use super::rejection::Rejection;
use super::shared_stream::SharedStream;
use super::status::DRAINING;
use super::{ClassRoute, Site};
use crate::classroom::actor::ClassHandle;
use crate::classroom::connection::ClassLink;
use crate::server::serve;
use transport::WebSocketTransport;

/// The code under which a WebSocket from another site's page is counted as refused.
pub(super) const FOREIGN_ORIGIN: &str = "foreign_origin";

#[derive(Deserialize)]
pub(super) struct Parameters {
    /// The origin of a page whose WebSocket does not open, and which asks why.
    diagnose: Option<String>,
}

pub(super) async fn answer(
    ClassRoute { site, class }: ClassRoute,
    Extension(peer): Extension<SocketAddr>,
    Query(parameters): Query<Parameters>,
    mut request: Request,
) -> Response {
    if site.classroom.server.shutdown.is_draining() {
        return DRAINING.into_response();
    }
    if let Some(origin) = parameters.diagnose {
        return diagnose(&site, &origin, request.headers());
    }
    accept(&site, class.handle, peer, &mut request).unwrap_or_else(|rejection| {
        site.rejections.record(rejection, request.headers());
        rejection.into_response()
    })
}

/// Answers the handshake, and spawns the task that plays once that answer has been sent.
fn accept(
    site: &Site,
    class: Arc<ClassHandle>,
    peer: SocketAddr,
    request: &mut Request,
) -> Result<Response, Rejection> {
    // A browser always says which site's page is asking. Other programs need not.
    if let Some(origin) = request.headers().get(header::ORIGIN) {
        site.access
            .check_origin(text_of(origin), host_of(request.headers()))
            .inspect_err(|_| site.classroom.server.metrics.count_refusal(FOREIGN_ORIGIN))?;
    }
    let response = create_response_with_body(request, Body::empty).or(Err(Rejection::NoUpgrade))?;
    let upgrade: OnUpgrade = request
        .extensions_mut()
        .remove()
        .ok_or(Rejection::NoUpgrade)?;

    let classroom = Arc::clone(&site.classroom);
    let socket = classroom.server.admission.track_socket();
    let connection = async move {
        // With the plain socket, a move goes through no box of hyper's.
        match upgrade
            .await
            .map(Upgraded::downcast::<TokioIo<SharedStream>>)
        {
            Ok(Ok(Parts { io, read_buf, .. })) => {
                let Some(stream) = io.into_inner().into_socket() else {
                    return debug!("dropped, since a request still has its socket");
                };
                let transport = WebSocketTransport::new(stream, read_buf.to_vec()).await;
                let attach = |address| {
                    ClassLink::new(&classroom, class, &classroom.metrics.websocket, address)
                };
                serve(
                    transport,
                    socket,
                    peer.ip(),
                    Arc::clone(&classroom.server),
                    attach,
                )
                .await;
            }
            Ok(Err(_)) => debug!("dropped, since it is not a TCP connection"),
            Err(error) => debug!(%error, "dropped"),
        }
    };
    tokio::spawn(connection.instrument(debug_span!("connection", %peer)));
    Ok(response)
}

/// A browser hides a refused handshake's answer from the page, so the page asks again with a plain
/// request. That uses the same route, so that a proxy treats it as it treated the handshake.
///
/// If the origin is right, only the upgrade can have failed. That is an inference, which the page
/// confirms by trying again, so nothing is logged or counted here.
fn diagnose(site: &Site, origin: &str, headers: &HeaderMap) -> Response {
    let checked = site.access.check_origin(origin, host_of(headers));
    let cause = checked.err().unwrap_or(Rejection::NoUpgrade);
    Json(json!({"cause": cause.to_string(), "code": <&str>::from(cause)})).into_response()
}

fn host_of(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).map_or("", text_of)
}

/// A value that is not ASCII reads as empty, which matches no host and no origin.
fn text_of(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}

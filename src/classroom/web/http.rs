//! HTTP connections, with the limits that `axum::serve` does not set.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use futures::TryFutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tracing::{Instrument, debug, debug_span};

use super::idle::Activity;
use super::limits::{HttpLimits, HttpPermit};
use super::shared_stream::SharedStream;
use super::{Site, router};
use crate::config::Count;
use crate::protocol::Farewell;
use crate::server::Port;

/// The time allowed for a request's headers, which also ends a kept-alive connection that is idle.
const HEADER_TIME: Duration = Duration::from_secs(10);
const LARGEST_HEAD: usize = 16 * 1024;

/// After this long, a connection has `write_timeout` to finish its request and is then closed, so
/// that neither a slow body nor an unread reply can hold it for ever.
const LIFETIME: Duration = Duration::from_secs(60);

/// Serves browsers and keeps the site's address up to date, until the future is dropped.
pub(crate) async fn accept_browsers(port: Port, site: Arc<Site>) {
    tokio::select! {
        () = accept(port, &site) => {}
        never = site.address.follow_networks() => match never {},
    }
}

/// Spawns a task for each connection.
async fn accept(mut port: Port, site: &Arc<Site>) {
    let routes = router(Arc::clone(site));
    let server = &site.classroom.server;
    let mut limits = HttpLimits::new(
        server.settings.max_connections_per_address.map(Count::get),
        server.admission.room(),
    );
    for id in 1_u64.. {
        let (stream, peer) = port.accept().await;
        let Some(ticket) = limits
            .try_open(peer.ip())
            .filter(|_| !server.admission.is_short_of_descriptors())
        else {
            server.metrics.count_refusal(Farewell::ServerFull.code());
            continue;
        };
        let socket = server.admission.track_socket();
        let shutdown = server.shutdown.stop_token().child_token().cancelled_owned();
        let (server, routes, accepted) = (Arc::clone(server), routes.clone(), Instant::now());
        let serving = async move {
            let Some(permit) = ticket.wait().await else {
                return server.metrics.count_refusal(Farewell::ServerFull.code());
            };
            let write_timeout = server.settings.write_timeout.0;
            // The box keeps a connection small for as long as it only waits.
            Box::pin(serve(stream, peer, routes, permit, accepted, write_timeout)).await;
        };
        let connection = async move {
            let _held = socket;
            tokio::select! {
                () = serving => {}
                () = shutdown => {}
            }
        };
        tokio::spawn(connection.instrument(debug_span!("http", id, %peer)));
    }
}

/// Answers requests until the connection ends. While another waits for its permit, it is not kept
/// alive: it closes after its next answer, or once it is idle.
async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    routes: Router,
    permit: HttpPermit,
    accepted: Instant,
    write_timeout: Duration,
) {
    let routes = TowerToHyperService::new(routes);
    let (stream, presence) = SharedStream::new(stream);
    let (permit, activity) = (&permit, &Activity::since(accepted));
    let answer = service_fn(|mut request| {
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(presence.clone());
        activity.begin_request();
        routes.call(request).map_ok(move |mut response| {
            activity.end_request();
            if permit.is_contended() && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                let close = HeaderValue::from_static("close");
                response.headers_mut().insert(header::CONNECTION, close);
            }
            response
        })
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(LARGEST_HEAD)
            // Programs such as `nc` close their sending side and still expect the answer.
            .half_close(true)
            .serve_connection(TokioIo::new(stream), answer)
            .with_upgrades()
    );
    let making_way = async {
        tokio::select! {
            // A request that has arrived is read before the connection can be found idle.
            biased;
            outcome = &mut connection => return outcome,
            () = idle_and_contended(activity, permit) => {}
        }
        // hyper would wait for the rest of a first head that has come in part.
        if activity.is_unused() {
            return Ok(());
        }
        // The last answer may still be on its way out.
        connection.as_mut().graceful_shutdown();
        (&mut connection).await
    };
    let mut outcome = timeout(LIFETIME, making_way).await;
    if outcome.is_err() {
        connection.as_mut().graceful_shutdown();
        outcome = timeout(write_timeout, connection).await;
    }
    if let Ok(Err(error)) = outcome {
        debug!(%error, "dropped");
    }
}

/// Waits until both are so at once.
async fn idle_and_contended(activity: &Activity, permit: &HttpPermit) {
    while !(activity.is_idle() && permit.is_contended()) {
        activity.idle().await;
        permit.contended().await;
    }
}

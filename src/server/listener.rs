//! The accept loop. It spawns one task for each connection, and never waits for a client.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tokio::net::TcpStream;
use tracing::{Instrument, debug_span};

use super::connection::{Extension, serve};
use super::port::Port;
use super::proxy;
use super::state::ServerState;
use super::tcp::TcpTransport;
use crate::protocol::Farewell;

/// Accepts connections until this future is dropped, which closes the port. The connections' tasks
/// outlive it: they end through the [`Shutdown`](super::shutdown::Shutdown) signal, so that every
/// player gets their tally.
///
/// `attach` makes the [`Extension`] of each connection that is admitted, from the client's address.
pub(crate) async fn accept_connections<E: Extension<TcpTransport>>(
    mut port: Port,
    server: &Arc<ServerState>,
    attach: impl FnOnce(IpAddr) -> E + Clone + Send + 'static,
) {
    for id in 1_u64.. {
        // A full server goes on accepting. If it stopped, a player would wait in the kernel's queue
        // and see nothing, so the task tells them that it is full instead.
        let (stream, peer) = port.accept().await;

        // The socket is counted here and not in its task, which may not have run by the next accept.
        let socket = server.admission.track_socket();
        let is_short_of_descriptors = server.admission.is_short_of_descriptors();

        // The task owns all that it uses. If it panics, the drops release its permits, and no other
        // connection notices.
        let (server, attach) = (Arc::clone(server), attach.clone());
        tokio::spawn(async move {
            if let Some((transport, peer)) = open(stream, peer, &server).await {
                let span = debug_span!("connection", id, %peer);
                serve(transport, socket, peer.ip(), server, || attach(peer.ip()))
                    .instrument(span)
                    .await;
            }
        });

        // Backpressure on the loop itself: let the tasks of refused clients close their sockets
        // before accepting any more.
        if is_short_of_descriptors {
            tokio::task::yield_now().await;
        }
    }
}

/// Returns the transport and the client's address. Behind a balancer, that address comes from a
/// PROXY header, and a connection without one is refused.
async fn open(
    stream: TcpStream,
    peer: SocketAddr,
    server: &ServerState,
) -> Option<(TcpTransport, SocketAddr)> {
    if !server.settings.proxy_protocol {
        return Some((TcpTransport::new(stream), peer));
    }
    if server.admission.is_short_of_descriptors() {
        server.metrics.count_refusal(Farewell::ServerFull.code());
        return None;
    }
    let (transport, client) = proxy::accept(stream, &server.metrics).await?;
    Some((transport, client.unwrap_or(peer)))
}

//! The accept loop. It spawns one task for each connection, and never waits for a client.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tracing::{Instrument, debug_span};

use super::connection::{Extension, serve};
use super::port::Port;
use super::proxy;
use super::state::ServerState;
use super::tcp::TcpTransport;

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
        let (state, attach) = (Arc::clone(server), attach.clone());
        let spawn_task = move |transport, peer: SocketAddr| {
            let span = debug_span!("connection", id, %peer);
            tokio::spawn(serve(transport, socket, peer.ip(), state, attach).instrument(span));
        };
        if server.settings.proxy_protocol {
            // Behind a balancer the client's address comes in a header, which must be waited for.
            // That wait has a task of its own, so that the long-lived task needs no room for it.
            let server = Arc::clone(server);
            tokio::spawn(async move {
                if let Some((transport, client)) = proxy::accept(stream, &server).await {
                    spawn_task(transport, client.unwrap_or(peer));
                }
            });
        } else {
            spawn_task(TcpTransport::new(stream), peer);
        }

        // Backpressure on the loop itself: let the tasks of refused clients close their sockets
        // before accepting any more.
        if is_short_of_descriptors {
            tokio::task::yield_now().await;
        }
    }
}

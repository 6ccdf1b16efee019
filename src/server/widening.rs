//! Makes a running listener take every interface, at another task's request.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::sync::{mpsc, oneshot};

/// The same port and IP version as `address`, on every interface.
pub(crate) fn on_every_interface(address: SocketAddr) -> SocketAddr {
    match address {
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, address.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, address.port()).into(),
    }
}

/// A request to listen on another address, and where to send the outcome.
pub(super) type Rebind = (SocketAddr, oneshot::Sender<io::Result<()>>);

/// Widens one port from another task. It does not keep that port open.
#[derive(Clone, Debug)]
pub(crate) struct Widener {
    requests: mpsc::Sender<Rebind>,
    at_start: SocketAddr,
}

impl Widener {
    pub(super) fn new(requests: mpsc::Sender<Rebind>, at_start: SocketAddr) -> Self {
        Self { requests, at_start }
    }

    /// Widens all of the ports, which must be accepting. On an error, each goes back to the address
    /// that it started on. This is not cancel-safe, since some ports may have moved and others not.
    pub(crate) async fn widen_all(wideners: &[Self]) -> io::Result<()> {
        for widener in wideners {
            if let Err(error) = widener.move_to(on_every_interface(widener.at_start)).await {
                for widener in wideners {
                    // A port that is left without a socket says so in the log.
                    let _ = widener.move_to(widener.at_start).await;
                }
                return Err(error);
            }
        }
        Ok(())
    }

    async fn move_to(&self, address: SocketAddr) -> io::Result<()> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.requests.send((address, reply)).await;
        outcome.await.or(Err(ErrorKind::NotConnected))?
    }
}

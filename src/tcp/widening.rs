//! Makes a running listener take every interface.
//!
//! A second socket joins the first on the same port. The first is never closed, so no connection is
//! refused meanwhile, and a failure changes nothing.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::SetOnce;

use super::listener::listen;

/// The same port and IP version as `address`, on every interface.
pub(crate) fn on_every_interface(address: SocketAddr) -> SocketAddr {
    match address {
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, address.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, address.port()).into(),
    }
}

/// The sockets of one listener.
#[derive(Debug)]
pub(super) struct Sockets {
    first: TcpListener,
    wide: SetOnce<TcpListener>,
}

impl Sockets {
    pub(super) fn new(first: TcpListener) -> Self {
        Self {
            first,
            wide: SetOnce::new(),
        }
    }

    pub(super) async fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        tokio::select! {
            accepted = self.first.accept() => accepted,
            accepted = async { self.wide.wait().await.accept().await } => accepted,
        }
    }
}

/// Widens one listener from another task. It does not keep that listener's port open.
#[derive(Debug)]
pub(crate) struct Widener(Weak<Sockets>);

impl Widener {
    pub(super) fn of(sockets: &Arc<Sockets>) -> Self {
        Self(Arc::downgrade(sockets))
    }

    /// Widens all of the listeners, or on an error none. One that is wide already stays as it is.
    pub(crate) fn widen_all(wideners: &[Self]) -> io::Result<()> {
        let mut bound = Vec::new();
        for Self(sockets) in wideners {
            let sockets = sockets.upgrade().ok_or(ErrorKind::NotConnected)?;
            let address = sockets.first.local_addr()?;
            if !address.ip().is_unspecified() && !sockets.wide.initialized() {
                let wide = listen_beside(&sockets.first, on_every_interface(address))?;
                bound.push((sockets, wide));
            }
        }
        for (sockets, wide) in bound {
            // This fails only if another task has just done the same.
            let _ = sockets.wide.set(wide);
        }
        Ok(())
    }
}

/// Linux lets the two addresses overlap only if both sockets agree to share their port. A second
/// server never agrees to that, so it still finds the port in use.
#[cfg(target_os = "linux")]
fn listen_beside(first: &TcpListener, address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket2::SockRef::from(first).set_reuse_port(true)?;
    socket.set_reuse_port(true)?;
    listen(socket, address)
}

#[cfg(not(target_os = "linux"))]
fn listen_beside(_first: &TcpListener, address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    listen(socket, address)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tcp::Listener;

    fn on_loopback() -> Listener {
        Listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap()
    }

    fn is_wide(widener: &Widener) -> bool {
        widener.0.upgrade().unwrap().wide.initialized()
    }

    #[tokio::test]
    async fn a_connection_that_waits_to_be_accepted_is_kept() {
        let mut listener = on_loopback();
        let client = TcpStream::connect(listener.address()).await.unwrap();
        Widener::widen_all(&[listener.widener()]).unwrap();
        assert!(is_wide(&listener.widener()));
        assert_eq!(listener.accept().await.1, client.local_addr().unwrap());
    }

    #[tokio::test]
    async fn a_second_server_cannot_take_the_port() {
        let listener = on_loopback();
        Widener::widen_all(&[listener.widener()]).unwrap();
        for address in [listener.address(), on_every_interface(listener.address())] {
            let error = Listener::bind(address).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::AddrInUse, "{address}");
        }
    }

    #[tokio::test]
    async fn one_failure_leaves_every_listener_as_it_was() {
        let listener = on_loopback();
        let closed = on_loopback().widener();
        Widener::widen_all(&[listener.widener(), closed]).unwrap_err();
        assert!(!is_wide(&listener.widener()));
    }
}

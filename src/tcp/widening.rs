//! Makes a running listener take every interface.
//!
//! Not every system lets a socket on every interface share a port with one on loopback, so the
//! socket is closed and opened again. Connections outlive it, and those in its queue are taken first.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Poll, Waker};

use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};

use super::listener::{BACKLOG, listen};

/// The same port and IP version as `address`, on every interface.
pub(crate) fn on_every_interface(address: SocketAddr) -> SocketAddr {
    match address {
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, address.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, address.port()).into(),
    }
}

/// A listening socket that another task can replace. Only one task at a time may accept from it.
#[derive(Debug)]
pub(super) struct Port(Mutex<State>);

#[derive(Debug)]
struct State {
    /// This is `None` only if the port was lost to another program while it was closed.
    socket: Option<TcpListener>,
    /// Connections that were waiting in the queue of an earlier socket.
    rescued: Vec<(TcpStream, SocketAddr)>,
    acceptor: Waker,
}

impl Port {
    pub(super) fn new(socket: TcpListener) -> Self {
        Self(Mutex::new(State {
            socket: Some(socket),
            rescued: Vec::new(),
            acceptor: Waker::noop().clone(),
        }))
    }

    pub(super) async fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        poll_fn(|cx| {
            let mut state = self.state();
            state.acceptor.clone_from(cx.waker());
            match (state.rescued.pop(), &state.socket) {
                (Some(connection), _) => Poll::Ready(Ok(connection)),
                (None, Some(socket)) => socket.poll_accept(cx),
                (None, None) => Poll::Ready(Err(ErrorKind::AddrInUse.into())),
            }
        })
        .await
    }

    fn move_to(&self, address: SocketAddr) -> io::Result<()> {
        let mut state = self.state();
        let current = state.socket.as_ref().map(TcpListener::local_addr);
        if current.transpose()? == Some(address) {
            return Ok(());
        }
        state.acceptor.wake_by_ref();
        if let Some(old) = state.socket.take() {
            let queue = (0..BACKLOG).map_while(|_| accept_at_once(&old));
            state.rescued.extend(queue);
        }
        state.socket = Some(listen(address)?);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// This asks the system directly, since the runtime may not have heard of the connection yet.
fn accept_at_once(listener: &TcpListener) -> Option<(TcpStream, SocketAddr)> {
    let (socket, peer) = SockRef::from(listener).accept().ok()?;
    socket.set_nonblocking(true).ok()?;
    Some((TcpStream::from_std(socket.into()).ok()?, peer.as_socket()?))
}

/// Widens one listener from another task. It does not keep that listener's port open.
#[derive(Debug)]
pub(crate) struct Widener {
    port: Weak<Port>,
    at_start: SocketAddr,
}

impl Widener {
    pub(super) fn of(port: &Arc<Port>, at_start: SocketAddr) -> Self {
        Self {
            port: Arc::downgrade(port),
            at_start,
        }
    }

    /// Widens all of the listeners. On an error, each goes back to the address that it started on.
    pub(crate) fn widen_all(wideners: &[Self]) -> io::Result<()> {
        let outcome = wideners
            .iter()
            .try_for_each(|widener| widener.move_to(on_every_interface(widener.at_start)));
        if outcome.is_err() {
            for widener in wideners {
                // A listener that is left without a socket says so in the log.
                let _ = widener.move_to(widener.at_start);
            }
        }
        outcome
    }

    fn move_to(&self, address: SocketAddr) -> io::Result<()> {
        let port = self.port.upgrade().ok_or(ErrorKind::NotConnected)?;
        port.move_to(address)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::time::timeout;

    use super::*;
    use crate::tcp::Listener;

    const PATIENCE: Duration = Duration::from_secs(30);

    fn on_loopback() -> Listener {
        Listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap()
    }

    fn bound_to(listener: &Listener) -> SocketAddr {
        let port = listener.widener().port.upgrade().unwrap();
        port.state().socket.as_ref().unwrap().local_addr().unwrap()
    }

    #[tokio::test]
    async fn a_connection_that_waits_to_be_accepted_is_kept() {
        let mut listener = on_loopback();
        let mut client = TcpStream::connect(listener.address()).await.unwrap();
        client.write_u8(7).await.unwrap();
        Widener::widen_all(&[listener.widener()]).unwrap();
        assert_eq!(bound_to(&listener), on_every_interface(listener.address()));
        let (mut stream, _) = timeout(PATIENCE, listener.accept()).await.unwrap();
        assert_eq!(stream.read_u8().await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_task_that_is_accepting_moves_to_the_new_socket() {
        let mut listener = on_loopback();
        let address = listener.address();
        let widener = listener.widener();
        let accepting = tokio::spawn(async move { listener.accept().await });
        tokio::task::yield_now().await;
        Widener::widen_all(&[widener]).unwrap();
        let client = TcpStream::connect(address).await.unwrap();
        let (_, peer) = timeout(PATIENCE, accepting).await.unwrap().unwrap();
        assert_eq!(peer, client.local_addr().unwrap());
    }

    #[tokio::test]
    async fn one_failure_leaves_every_listener_as_it_was() {
        let listener = on_loopback();
        let closed = on_loopback().widener();
        Widener::widen_all(&[listener.widener(), closed]).unwrap_err();
        assert_eq!(bound_to(&listener), listener.address());
    }
}

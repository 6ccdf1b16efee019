//! A listening socket that tunes its connections and outlasts accept errors.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use std::time::Duration;

use socket2::{Domain, SockRef, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};
use tracing::{debug, warn};

use super::keepalive;
use super::widening::{Rebind, Widener};

/// The system lowers this to its own maximum. The usual 128 would drop a burst of connections.
const BACKLOG: i32 = 65_535;

/// Bounds what the kernel holds for a client that does not read.
const SEND_BUFFER: usize = 64 * 1024;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

/// On Linux an accepted socket has its listener's options, which saves six system calls each.
const OPTIONS_ARE_INHERITED: bool = cfg!(target_os = "linux");

/// A TCP port that the server listens on.
#[derive(Debug)]
pub(crate) struct Port {
    /// `None` only if the port was lost to another program during a [rebind](Self::rebind).
    socket: Option<TcpListener>,
    address: SocketAddr,
    /// Connections that were waiting in the queue of an earlier socket.
    rescued: Vec<(TcpStream, SocketAddr)>,
    rebinds: mpsc::Receiver<Rebind>,
    widener: Widener,
    next_warning: Instant,
}

/// Why an address cannot be listened on, and which flag chooses another.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}. Choose another address with {flag}", plainly(.error))]
pub(crate) struct BindError {
    address: SocketAddr,
    flag: &'static str,
    error: io::Error,
}

fn plainly(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => "the port is already in use, perhaps by another laststick".into(),
        ErrorKind::AddrNotAvailable => "that is not an address of this machine".into(),
        ErrorKind::PermissionDenied => "this user may not use that port".into(),
        _ => error.to_string(),
    }
}

impl Port {
    /// `flag` is named in the error, as the way to choose another address.
    pub(crate) fn bind(address: SocketAddr, flag: &'static str) -> Result<Self, BindError> {
        let failed = |error| BindError {
            address,
            flag,
            error,
        };
        let socket = listen(address).map_err(failed)?;
        let address = socket.local_addr().map_err(failed)?;
        let (requests, rebinds) = mpsc::channel(1);
        Ok(Self {
            socket: Some(socket),
            address,
            rescued: Vec::new(),
            rebinds,
            widener: Widener::new(requests, address),
            next_warning: Instant::now(),
        })
    }

    /// The address that it was first bound to.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn widener(&self) -> Widener {
        self.widener.clone()
    }

    /// Waits for a connection, however many errors come first.
    pub(crate) async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            match self.try_accept().await {
                Ok(accepted) if OPTIONS_ARE_INHERITED => return accepted,
                Ok(accepted) => match tune(&SockRef::from(&accepted.0)) {
                    Ok(()) => return accepted,
                    Err(error) => debug!(%error, "a connection broke as it was accepted"),
                },
                Err(error) => self.recover(&error).await,
            }
        }
    }

    /// Waits for a connection or an error, and meanwhile carries out a [`Widener`]'s requests.
    async fn try_accept(&mut self) -> io::Result<(TcpStream, SocketAddr)> {
        loop {
            if let Some(connection) = self.rescued.pop() {
                return Ok(connection);
            }
            let accepting = async {
                self.socket
                    .as_ref()
                    .ok_or(ErrorKind::AddrInUse)?
                    .accept()
                    .await
            };
            tokio::select! {
                biased;
                Some((address, reply)) = self.rebinds.recv() => drop(reply.send(self.rebind(address))),
                accepted = accepting => return accepted,
            }
        }
    }

    /// Not every system lets a socket on every interface share a port with one on loopback, so the
    /// socket is closed and opened again. Connections outlive it, and those in its queue are kept.
    fn rebind(&mut self, address: SocketAddr) -> io::Result<()> {
        let current = self.socket.as_ref().map(TcpListener::local_addr);
        if current.transpose()? == Some(address) {
            return Ok(());
        }
        if let Some(old) = self.socket.take() {
            self.rescued
                .extend((0..BACKLOG).map_while(|_| accept_at_once(&old)));
        }
        self.socket = Some(listen(address)?);
        Ok(())
    }

    /// An error such as "too many open files" would come straight back, so wait it out.
    async fn recover(&mut self, error: &io::Error) {
        if let ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset = error.kind() {
            return;
        }
        if self.next_warning <= Instant::now() {
            self.next_warning = Instant::now() + WARNING_INTERVAL;
            warn!(%error, "cannot accept connections just now; still trying");
        }
        sleep(PAUSE_AFTER_ERROR).await;
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // Lets a restarted server have its port back. On Windows it would let two servers share one.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    if address.is_ipv6() && address.ip().is_unspecified() {
        socket.set_only_v6(false)?;
    }
    if OPTIONS_ARE_INHERITED {
        tune(&socket)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Asks the system directly, since the runtime may not have heard of the connection yet.
fn accept_at_once(listener: &TcpListener) -> Option<(TcpStream, SocketAddr)> {
    let (socket, peer) = SockRef::from(listener).accept().ok()?;
    socket.set_nonblocking(true).ok()?;
    Some((TcpStream::from_std(socket.into()).ok()?, peer.as_socket()?))
}

fn tune(socket: &Socket) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch is urgent data, which would otherwise take a byte out of the stream.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    keepalive::set(socket, &keepalive::usual())
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::time::timeout;

    use super::*;
    use crate::server::on_every_interface;

    const PATIENCE: Duration = Duration::from_secs(30);

    fn on_loopback() -> Port {
        Port::bind(([127, 0, 0, 1], 0).into(), "--listen").unwrap()
    }

    fn bound_to(port: &Port) -> SocketAddr {
        port.socket.as_ref().unwrap().local_addr().unwrap()
    }

    #[tokio::test]
    async fn accepted_sockets_are_tuned() {
        let mut listener = on_loopback();
        let _client = TcpStream::connect(listener.address()).await.unwrap();
        let (stream, _) = listener.accept().await;
        let socket = SockRef::from(&stream);
        assert!(socket.tcp_nodelay().unwrap());
        assert!(socket.out_of_band_inline().unwrap());
        assert!(socket.keepalive().unwrap());
        assert!(socket.send_buffer_size().unwrap() <= 2 * SEND_BUFFER);
    }

    #[tokio::test]
    async fn a_connection_that_waits_to_be_accepted_is_kept() {
        let mut port = on_loopback();
        let mut client = TcpStream::connect(port.address()).await.unwrap();
        client.write_u8(7).await.unwrap();
        port.rebind(on_every_interface(port.address())).unwrap();
        assert_eq!(bound_to(&port), on_every_interface(port.address()));
        let (mut stream, _) = timeout(PATIENCE, port.accept()).await.unwrap();
        assert_eq!(stream.read_u8().await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_task_that_is_accepting_moves_to_the_new_socket() {
        let mut port = on_loopback();
        let (address, widener) = (port.address(), port.widener());
        let accepting = tokio::spawn(async move { (port.accept().await, bound_to(&port)) });
        Widener::widen_all(&[widener]).await.unwrap();
        let client = TcpStream::connect(address).await.unwrap();
        let ((_, peer), bound) = timeout(PATIENCE, accepting).await.unwrap().unwrap();
        assert_eq!(peer, client.local_addr().unwrap());
        assert_eq!(bound, on_every_interface(address));
    }

    #[tokio::test]
    async fn one_failure_leaves_every_port_as_it_was() {
        let mut port = on_loopback();
        let wideners = [port.widener(), on_loopback().widener()];
        tokio::select! {
            outcome = Widener::widen_all(&wideners) => assert!(outcome.is_err()),
            _ = port.accept() => panic!("nobody has connected"),
        }
        assert_eq!(bound_to(&port), port.address());
    }
}

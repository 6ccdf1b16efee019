//! A listening socket that tunes its connections and outlasts accept errors.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep};
use tracing::{debug, warn};

use super::keepalive;
use super::widening::{Port, Widener};

/// The system lowers this to its own maximum. The usual 128 would drop a class's connections.
pub(super) const BACKLOG: i32 = 65_535;

/// Bounds what the kernel holds for a client that does not read.
const SEND_BUFFER: usize = 64 * 1024;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

/// On Linux an accepted socket has its listener's options, which saves six system calls each.
const OPTIONS_ARE_INHERITED: bool = cfg!(target_os = "linux");

#[derive(Debug)]
pub(crate) struct Listener {
    port: Arc<Port>,
    address: SocketAddr,
    next_warning: Instant,
}

impl Listener {
    pub(crate) fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = listen(address)?;
        Ok(Self {
            address: socket.local_addr()?,
            port: Arc::new(Port::new(socket)),
            next_warning: Instant::now(),
        })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn widener(&self) -> Widener {
        Widener::of(&self.port, self.address)
    }

    pub(crate) async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        // Ends with the first connection that is accepted and tuned.
        loop {
            match self.port.accept().await {
                Ok(accepted) if OPTIONS_ARE_INHERITED => return accepted,
                Ok(accepted) => match tune(&SockRef::from(&accepted.0)) {
                    Ok(()) => return accepted,
                    Err(error) => debug!(%error, "a connection broke as it was accepted"),
                },
                Err(error) => self.recover(&error).await,
            }
        }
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

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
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

fn tune(socket: &Socket) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch is urgent data, which would otherwise take a byte out of the stream.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    keepalive::set(socket, &keepalive::usual())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn accepted_sockets_are_tuned() {
        let mut listener = Listener::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let _client = TcpStream::connect(listener.address()).await.unwrap();
        let (stream, _) = listener.accept().await;
        let socket = SockRef::from(&stream);
        assert!(socket.tcp_nodelay().unwrap());
        assert!(socket.out_of_band_inline().unwrap());
        assert!(socket.keepalive().unwrap());
        assert!(socket.send_buffer_size().unwrap() <= 2 * SEND_BUFFER);
    }
}

//! Connections to the server under test, over TCP, a WebSocket or a WebSocket in TLS.

mod diagnosis;
mod json_link;
mod tls;

use std::io;
use std::net::{IpAddr, SocketAddr};

use tokio::net::{TcpSocket, TcpStream};

pub(in crate::load) use diagnosis::wrong_port;
pub(in crate::load) use json_link::JsonLink;
pub(in crate::load) use tls::Tls;

use super::failure::Failure;
use super::target::Target;

/// What the server says in text when it stops. A JSON `bye` has the reason `shutdown`.
pub(in crate::load) const SHUTTING_DOWN: &str = "The server is shutting down. Thanks for playing!";

/// One address of a target, with all that it takes to connect there.
///
/// Nothing in this module has a time limit of its own unless it says so: the caller sets one.
#[derive(Clone)]
pub(in crate::load) struct Endpoint {
    target: Target,
    address: SocketAddr,
    tls: Option<Tls>,
}

impl Endpoint {
    pub(in crate::load) fn new(target: Target, address: SocketAddr, tls: Option<Tls>) -> Self {
        Self {
            target,
            address,
            tls,
        }
    }

    pub(in crate::load) async fn connect(
        &self,
        source: Option<IpAddr>,
    ) -> Result<TcpStream, Failure> {
        let connected = connect(self.address, source).await;
        connected.map_err(|error| Failure::connecting(&error))
    }
}

async fn connect(address: SocketAddr, source: Option<IpAddr>) -> io::Result<TcpStream> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    socket.set_nodelay(true)?;
    if let Some(source) = source {
        socket.bind((source, 0).into())?;
    }
    socket.connect(address).await
}

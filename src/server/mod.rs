//! The plain server: a listener that spawns a task for each connection.
//!
//! Read [`listener`] and then [`connection`]. Together they take a line from the socket to its
//! reply, and the other files are what those two call. Anything beyond the plain game attaches
//! through one trait, [`Extension`].

mod admission;
pub(crate) mod codec;
mod connection;
mod costly;
pub(crate) mod keepalive;
mod listener;
mod metrics;
mod per_address;
mod port;
mod proxy;
mod shutdown;
mod state;
mod tcp;
#[cfg(test)]
pub(crate) mod tests;
mod transport;
mod widening;

pub(crate) use connection::{Connection, Extension, serve};
pub(crate) use listener::accept_connections;
pub(crate) use port::{BindError, Port};
pub(crate) use proxy::NO_PROXY_HEADER;
pub(crate) use state::ServerState;
pub(crate) use tcp::TcpTransport;
pub(crate) use transport::{Received, Transport};
pub(crate) use widening::{Widener, on_every_interface};

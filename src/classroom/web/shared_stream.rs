//! A socket that hyper reads and writes, while a request can still ask whether its client has left.

use std::io::{self, ErrorKind, IoSlice};
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, ready};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::classroom::connection::has_hung_up;

/// The socket's owner. Dropping it closes the socket.
pub(super) struct SharedStream(Arc<TcpStream>);

/// A request's view of its connection's socket.
#[derive(Clone)]
pub(super) struct Presence(Weak<TcpStream>);

impl Presence {
    pub(super) fn has_hung_up(&self) -> bool {
        self.0.upgrade().is_none_or(|socket| has_hung_up(&socket))
    }
}

impl SharedStream {
    pub(super) fn new(socket: TcpStream) -> (Self, Presence) {
        let socket = Arc::new(socket);
        let presence = Presence(Arc::downgrade(&socket));
        (Self(socket), presence)
    }

    /// `None` only while [`Presence::has_hung_up`] is running.
    pub(super) fn into_socket(self) -> Option<TcpStream> {
        Arc::into_inner(self.0)
    }
}

impl AsyncRead for SharedStream {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.0.poll_read_ready(cx))?;
            match self.0.try_read_buf(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return Poll::Ready(read.map(drop)),
            }
        }
    }
}

impl AsyncWrite for SharedStream {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.0.poll_write_ready(cx))?;
            match self.0.try_write_vectored(slices) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => return Poll::Ready(written),
            }
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(SockRef::from(&*self.0).shutdown(Shutdown::Write))
    }
}

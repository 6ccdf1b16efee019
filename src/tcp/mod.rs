//! The way in for nc and telnet.

mod codec;
mod editor;
mod keepalive;
mod last_heard;
mod listener;
mod other_protocols;
#[cfg(any(test, fuzzing))]
pub(crate) mod properties;
mod proxy;
pub(crate) mod reach;
mod telnet;
#[cfg(test)]
mod tests;
pub(crate) mod widening;

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{debug, debug_span, warn};

pub(crate) use listener::Listener;

use crate::protocol::Farewell;
use crate::service::{self, ClientIo, LINGER, NO_PROXY_HEADER, Received, Sent, Service, Transport};
use codec::{LineCodec, READ_BUFFER};
use proxy::HeaderCodec;

/// Raises the soft limit on open files to the hard one, and returns it.
pub(crate) fn raise_open_file_limit() -> usize {
    // Windows has no such limit, and reports whatever was asked for.
    const ENOUGH: u64 = 1 << 20;
    // The smallest default among the systems that have a limit.
    const ASSUMED: u64 = 256;
    let limit = rlimit::increase_nofile_limit(ENOUGH).unwrap_or_else(|error| {
        warn!(%error, "cannot raise the open-file limit; assuming {ASSUMED}");
        ASSUMED
    });
    limit.min(ENOUGH) as usize
}

/// Spawns a task for each connection, until the future is dropped.
pub(crate) async fn accept_players(mut listener: Listener, service: &Arc<Service>) {
    for id in 1_u64.. {
        let (stream, peer) = listener.accept().await;
        let arrival = Arrival {
            id,
            peer,
            socket: service.admission.sockets.token(),
            service: Arc::clone(service),
        };
        if !service.settings.proxy_protocol {
            let lines = FramedRead::with_capacity(stream, LineCodec::default(), READ_BUFFER);
            arrival.play(TcpIo(lines));
        } else if service.admission.may_linger() {
            tokio::spawn(arrival.play_after_header(stream));
        } else {
            service.counters.count_refusal(Farewell::ServerFull.into());
        }
        // Until refused sockets have been closed, accepting more would run out of descriptors.
        if !service.admission.may_linger() {
            tokio::task::yield_now().await;
        }
    }
}

/// A connection that has been accepted and counted, and has yet to be served.
struct Arrival {
    id: u64,
    peer: SocketAddr,
    socket: TaskTrackerToken,
    service: Arc<Service>,
}

impl Arrival {
    fn play(self, io: TcpIo) {
        let span = debug_span!("connection", id = self.id, peer = %self.peer);
        let class = self.service.classes.first_handle();
        let connection = service::serve(io, self.socket, self.peer.ip(), self.service, class);
        service::spawn_in(span, connection);
    }

    /// The game gets a task of its own, which keeps no room for this wait.
    async fn play_after_header(mut self, stream: TcpStream) {
        let mut stream = FramedRead::with_capacity(stream, HeaderCodec, READ_BUFFER);
        let header = proxy::read_header(&mut stream).await;
        let mut io = TcpIo(stream.map_decoder(|_| LineCodec::default()));
        match header {
            Ok(client) => {
                self.peer = client.unwrap_or(self.peer);
                self.play(io);
            }
            Err(error) => {
                debug!(id = self.id, peer = %self.peer, %error, "no PROXY header");
                self.service.counters.count_refusal(NO_PROXY_HEADER);
                let refusing = async {
                    let _ = io.send(proxy::REFUSAL).await;
                    io.close().await;
                };
                let _ = timeout(LINGER, refusing).await;
            }
        }
    }
}

struct TcpIo(FramedRead<TcpStream, LineCodec>);

impl ClientIo for TcpIo {
    const TRANSPORT: Transport = Transport::Tcp;

    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        self.0.poll_next_unpin(cx).map(|item| match item {
            Some(Ok(input)) => input,
            Some(Err(_)) | None => Received::End(Farewell::EndOfInput),
        })
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        self.0.get_mut().write_all(reply).await
    }

    fn send_at_once(&mut self, cx: &mut Context<'_>, reply: &[u8]) -> Sent {
        match Pin::new(self.0.get_mut()).poll_write(cx, reply) {
            Poll::Ready(Ok(sent)) if sent == reply.len() => Sent::All,
            Poll::Ready(Ok(sent)) => Sent::Part(sent),
            _ => Sent::Part(0),
        }
    }

    fn set_watched(&mut self, is_watched: bool) {
        // If this fails the socket is broken, which the next read will say.
        let _ = keepalive::set_watched(self.0.get_ref(), is_watched);
    }

    fn check_contact(&mut self, _: &mut Context<'_>) -> Option<Duration> {
        last_heard::ago(self.0.get_ref())
    }

    /// Closing with unread input would reset the connection and destroy the tally on its way.
    async fn close(&mut self) {
        let stream = self.0.get_mut();
        if stream.shutdown().await.is_ok() {
            let mut discarded = Vec::with_capacity(1024);
            while let Ok(1..) = stream.read_buf(&mut discarded).await {
                discarded.clear();
            }
        }
    }
}

//! The game over a WebSocket (RFC 6455): a message in is a line, and a message out is an event.

use std::io;

use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::heartbeat::{Beat, Heartbeat};
use crate::classroom::connection::{Liveness, has_hung_up};
use crate::protocol::{Farewell, Line, MOST_WITHOUT_LINE_END};
use crate::server::{Received, Transport};

/// The library clears its whole read buffer before each read, and most frames have under ten bytes.
const READ_BUFFER: usize = 128;

/// A reply of up to this size is one write. The library's default is 128 KiB.
const WRITE_BUFFER: usize = 4096;

/// Bounds the pongs that are owed to a client which pings and never reads, and so also one event.
const MOST_UNSENT: usize = 1 << 20;

pub(super) struct WebSocketTransport<S> {
    socket: WebSocketStream<S>,
    heartbeat: Heartbeat,
    closing: Closing,
}

/// How the closing handshake is to go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    /// The server sends the first Close frame, with this code.
    ByServer(CloseCode),
    /// The client has sent its Close frame, and only the answer to that may still be sent.
    ByClient,
}

impl<S: AsyncRead + AsyncWrite + Unpin> WebSocketTransport<S> {
    /// Takes over a stream on which the opening handshake is complete, and any bytes that were read
    /// beyond that.
    pub(super) async fn new(stream: S, unread: Vec<u8>) -> Self {
        let longest = Some(MOST_WITHOUT_LINE_END as usize);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(WRITE_BUFFER)
            .max_write_buffer_size(MOST_UNSENT)
            .max_frame_size(longest)
            .max_message_size(longest);
        Self {
            socket: WebSocketStream::from_partially_read(
                stream,
                unread,
                Role::Server,
                Some(config),
            )
            .await,
            heartbeat: Heartbeat::new(),
            closing: Closing::ByServer(CloseCode::Normal),
        }
    }

    /// Chooses the close code for input that could not be read, as in section 7.4.1 of the RFC.
    fn fail(&mut self, error: &Error) -> Farewell {
        let (code, farewell) = match error {
            Error::Capacity(_) => (CloseCode::Size, Farewell::Flood),
            Error::Utf8(_) => (CloseCode::Invalid, Farewell::EndOfInput),
            Error::Protocol(_) => (CloseCode::Protocol, Farewell::EndOfInput),
            _ => (CloseCode::Error, Farewell::EndOfInput),
        };
        self.closing = Closing::ByServer(code);
        farewell
    }

    /// Queues a ping without waiting for it to be written. Errors are ignored: a ping that cannot be
    /// written gets no pong, which ends the connection.
    fn ping(&mut self) {
        let _ = self.socket.send(Message::Ping(Bytes::new())).now_or_never();
    }
}

impl Liveness for WebSocketTransport<TcpStream> {
    /// There is nothing to start, since each probe sends its own ping.
    fn set_watched(&mut self, _: bool) {}

    fn probe(&mut self) -> Option<Duration> {
        self.ping();
        Some(self.heartbeat.silence())
    }

    fn has_hung_up(&mut self) -> bool {
        has_hung_up(self.socket.get_ref())
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for WebSocketTransport<S> {
    const SPEAKS_JSON: bool = true;

    async fn receive(&mut self) -> Received {
        loop {
            let message = tokio::select! {
                biased;
                message = self.socket.next() => message,
                beat = self.heartbeat.next() => match beat {
                    Beat::PingIsDue => {
                        self.ping();
                        continue;
                    }
                    Beat::PongIsMissing => None,
                },
            };
            if let Some(Ok(_)) = message {
                self.heartbeat.heard_client();
            }
            return match message {
                Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => continue,
                Some(Ok(Message::Text(text))) => Received::Line(Line::from_bytes(text.as_bytes())),
                Some(Ok(Message::Binary(_))) => Received::Line(Line::NotText),
                Some(Ok(Message::Close(_))) => {
                    self.closing = Closing::ByClient;
                    Received::End(Farewell::EndOfInput)
                }
                Some(Err(error)) => Received::End(self.fail(&error)),
                None => Received::End(Farewell::EndOfInput),
            };
        }
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        if self.closing != Closing::ByClient {
            for event in String::from_utf8_lossy(reply).lines() {
                let message = Message::text(event);
                self.socket.feed(message).await.map_err(io::Error::other)?;
            }
        }
        self.socket.flush().await.map_err(io::Error::other)
    }

    async fn close(&mut self) {
        if let Closing::ByServer(code) = self.closing {
            let reason = "".into();
            let _ = self.socket.close(Some(CloseFrame { code, reason })).await;
        }
        // Reading on completes the handshake, whichever side began it.
        while let Some(Ok(_)) = self.socket.next().await {}
        // Closing with unread input would reset the connection and destroy the last frames.
        let stream = self.socket.get_mut();
        if stream.shutdown().await.is_ok() {
            let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
        }
    }
}

#[cfg(test)]
mod tests {

    use tokio::io::duplex;
    use tokio::time::timeout;

    use super::*;

    /// Passes at once, since the tests' clock is paused.
    const LONG_WAIT: Duration = Duration::from_secs(150);

    #[tokio::test(start_paused = true)]
    async fn a_client_stays_for_as_long_as_it_answers_pings() {
        let (near, far) = duplex(WRITE_BUFFER);
        let mut io = WebSocketTransport::new(near, Vec::new()).await;
        let mut client = WebSocketStream::from_raw_socket(far, Role::Client, None).await;

        let answer_pings = async { while client.next().await.is_some() {} };
        tokio::select! {
            input = io.receive() => panic!("a live client got {input:?}"),
            _ = timeout(10 * LONG_WAIT, answer_pings) => {}
        }
        let input = timeout(LONG_WAIT, io.receive()).await;
        assert_eq!(input, Ok(Received::End(Farewell::EndOfInput)));
    }
}

//! The game over a WebSocket (RFC 6455): a message in is a line, and a message out is an event.

use std::io;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::heartbeat::{Beat, Heartbeat};
use crate::protocol::{Farewell, Line, MOST_WITHOUT_LINE_END};
use crate::service::{ClientIo, Received, Sent, Transport};

/// The library clears its whole read buffer before each read, and most frames have under ten bytes.
const READ_BUFFER: usize = 128;

/// A reply of up to this size is one write. The library's default is 128 KiB.
const WRITE_BUFFER: usize = 4096;

/// Bounds the pongs that are owed to a client which pings and never reads, and so also one event.
const MOST_UNSENT: usize = 1 << 20;

pub(super) struct WebSocketIo<S> {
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

impl<S: AsyncRead + AsyncWrite + Unpin> WebSocketIo<S> {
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

    /// Errors are ignored: a ping that cannot be written gets no pong, which ends the connection.
    fn ping(&mut self, cx: &mut Context<'_>) {
        if let Poll::Ready(Ok(())) = self.socket.poll_ready_unpin(cx) {
            let _ = self.socket.start_send_unpin(Message::Ping(Bytes::new()));
            let _ = self.socket.poll_flush_unpin(cx);
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> ClientIo for WebSocketIo<S> {
    const TRANSPORT: Transport = Transport::WebSocket;

    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        while let Poll::Ready(message) = self.socket.poll_next_unpin(cx) {
            if let Some(Ok(_)) = message {
                self.heartbeat.heard_client();
            }
            return Poll::Ready(match message {
                Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => continue,
                Some(Ok(Message::Text(text))) => Received::Line(Line::from_bytes(text.as_bytes())),
                Some(Ok(Message::Binary(_))) => Received::Line(Line::NotText),
                Some(Ok(Message::Close(_))) => {
                    self.closing = Closing::ByClient;
                    Received::End(Farewell::EndOfInput)
                }
                Some(Err(error)) => Received::End(self.fail(&error)),
                None => Received::End(Farewell::EndOfInput),
            });
        }
        while ready!(self.heartbeat.poll(cx)) == Beat::PingIsDue {
            self.ping(cx);
        }
        Poll::Ready(Received::End(Farewell::EndOfInput))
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

    fn send_at_once(&mut self, cx: &mut Context<'_>, reply: &[u8]) -> Sent {
        let (Closing::ByServer(_), Ok(text)) = (self.closing, str::from_utf8(reply)) else {
            return Sent::Part(0);
        };
        let mut taken = 0;
        for line in text.split_inclusive('\n') {
            let event = Message::text(line.trim_ascii_end());
            let is_ready = matches!(self.socket.poll_ready_unpin(cx), Poll::Ready(Ok(())));
            if !is_ready || self.socket.start_send_unpin(event).is_err() {
                return Sent::Part(taken);
            }
            taken += line.len();
        }
        match self.socket.poll_flush_unpin(cx) {
            Poll::Ready(Ok(())) => Sent::All,
            _ => Sent::Part(taken),
        }
    }

    /// Each check sends its own ping.
    fn set_watched(&mut self, _: bool) {}

    fn check_contact(&mut self, cx: &mut Context<'_>) -> Option<Duration> {
        self.ping(cx);
        Some(self.heartbeat.silence())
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
    use std::future::poll_fn;

    use tokio::io::duplex;
    use tokio::time::timeout;

    use super::*;

    /// Passes at once, since the tests' clock is paused.
    const LONG_WAIT: Duration = Duration::from_secs(150);

    #[tokio::test(start_paused = true)]
    async fn a_client_stays_for_as_long_as_it_answers_pings() {
        let (near, far) = duplex(WRITE_BUFFER);
        let mut io = WebSocketIo::new(near, Vec::new()).await;
        let mut client = WebSocketStream::from_raw_socket(far, Role::Client, None).await;

        let answer_pings = async { while client.next().await.is_some() {} };
        tokio::select! {
            input = poll_fn(|cx| io.poll_input(cx)) => panic!("a live client got {input:?}"),
            _ = timeout(10 * LONG_WAIT, answer_pings) => {}
        }
        let input = timeout(LONG_WAIT, poll_fn(|cx| io.poll_input(cx))).await;
        assert_eq!(input, Ok(Received::End(Farewell::EndOfInput)));
    }
}

//! A connection that carries lines to the server and JSON events back.

use std::future::poll_fn;
use std::net::IpAddr;
use std::task::{Context, Poll, ready};

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::http::header::{LOCATION, ORIGIN};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tokio_util::codec::{Framed, LinesCodec, LinesCodecError};

use super::{Endpoint, SHUTTING_DOWN};
use crate::load::failure::{Failure, Kind, quoted};

/// No event that the tester asks for is longer than 160 KiB.
const LONGEST_EVENT: usize = 256 * 1024;

/// The WebSocket library's default is 128 KiB, and a usual reply has a few hundred bytes.
const BUFFER: usize = 1024;

/// Bounds the pongs that are owed to a server which pings and never reads.
const MOST_UNSENT: usize = 64 * 1024;

/// Hiding whether there is TLS lets the WebSocket library be compiled once for both.
trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// A WebSocket answers pings only while it is being read, so a link must be polled while it waits.
pub(in crate::load) struct JsonLink(Transport);

enum Transport {
    Lines(Framed<TcpStream, LinesCodec>),
    Socket(Box<WebSocketStream<Box<dyn Stream>>>),
}

impl JsonLink {
    /// Connects, and reads through the `hello` event.
    pub(in crate::load) async fn open(
        endpoint: &Endpoint,
        source: Option<IpAddr>,
    ) -> Result<Self, Failure> {
        let stream = endpoint.connect(source).await?;
        let mut link = if endpoint.target.is_web() {
            Self(Transport::Socket(Box::new(
                upgrade(endpoint, stream).await?,
            )))
        } else {
            let codec = LinesCodec::new_with_max_length(LONGEST_EVENT);
            let mut link = Self(Transport::Lines(Framed::with_capacity(
                stream, codec, BUFFER,
            )));
            link.send("json").await;
            link
        };
        // The greeting of the game's port is text. The caller's time limit ends an endless one.
        loop {
            let text = link.receive().await?;
            if text.starts_with('{') && text.contains("\"hello\"") {
                return Ok(link);
            } else if text.contains("server is full") {
                let detail = format!("on connecting, got {}", quoted(&text));
                return Err(Failure::new(Kind::ServerFull, detail));
            } else if text.contains(SHUTTING_DOWN) {
                return Err(Failure::shutdown());
            }
        }
    }

    /// A write that fails shows in the next read, after any farewell that is still to be read.
    pub(in crate::load) async fn send(&mut self, line: &str) {
        match &mut self.0 {
            Transport::Lines(lines) => drop(lines.send(line).await),
            Transport::Socket(socket) => drop(socket.send(Message::text(line)).await),
        }
    }

    /// The text of the next event. Nothing is lost if the future is dropped.
    pub(in crate::load) async fn receive(&mut self) -> Result<Utf8Bytes, Failure> {
        poll_fn(|cx| self.poll_receive(cx)).await
    }

    pub(in crate::load) fn poll_receive(
        &mut self,
        cx: &mut Context<'_>,
    ) -> Poll<Result<Utf8Bytes, Failure>> {
        let closed = || Failure::new(Kind::ConnectionLost, "the server closed the connection");
        Poll::Ready(match &mut self.0 {
            Transport::Lines(lines) => match ready!(lines.poll_next_unpin(cx)) {
                Some(Ok(line)) => Ok(line.into()),
                Some(Err(LinesCodecError::Io(error))) => Err(socket_failure(error.into())),
                Some(Err(error)) => Err(Failure::new(Kind::WrongReply, error.to_string())),
                None => Err(closed()),
            },
            Transport::Socket(socket) => loop {
                match ready!(socket.poll_next_unpin(cx)) {
                    Some(Ok(Message::Text(text))) => break Ok(text),
                    Some(Ok(Message::Binary(_))) => {
                        break Err(Failure::new(Kind::WrongReply, "got a binary message"));
                    }
                    // The library answers pings and Close frames as it reads on.
                    Some(Ok(_)) => {}
                    Some(Err(error)) => break Err(socket_failure(error)),
                    None => break Err(closed()),
                }
            },
        })
    }
}

async fn upgrade(
    endpoint: &Endpoint,
    stream: TcpStream,
) -> Result<WebSocketStream<Box<dyn Stream>>, Failure> {
    let stream: Box<dyn Stream> = match &endpoint.tls {
        Some(tls) => Box::new(tls.secure(stream).await?),
        None => Box::new(stream),
    };
    let url = endpoint.target.to_string();
    let mut request = url.as_str().into_client_request().map_err(socket_failure)?;
    // With an origin, a proxy that would turn browsers away turns the tester away too.
    if let Ok(origin) = endpoint.target.origin().parse() {
        request.headers_mut().insert(ORIGIN, origin);
    }
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MOST_UNSENT)
        .max_frame_size(Some(LONGEST_EVENT))
        .max_message_size(Some(LONGEST_EVENT));
    match client_async_with_config(request, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => {
            let words = match response.headers().get(LOCATION) {
                Some(location) => location.as_bytes(),
                None => response.body().as_deref().unwrap_or_default(),
            };
            let detail = format!("{url} answered {}: {}", response.status(), quoted(words));
            Err(Failure::new(Kind::UpgradeRefused, detail))
        }
        Err(error) => Err(socket_failure(error)),
    }
}

fn socket_failure(error: Error) -> Failure {
    let kind = match &error {
        Error::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => Kind::WrongReply,
        Error::Io(_)
        | Error::Protocol(
            ProtocolError::ResetWithoutClosingHandshake | ProtocolError::HandshakeIncomplete,
        ) => Kind::ConnectionLost,
        _ => Kind::WrongReply,
    };
    let cause = quoted(error.to_string());
    Failure::new(kind, format!("the connection failed with {cause}"))
}

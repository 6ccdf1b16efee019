//! The game over a WebSocket: a frame in is a line, and a frame out is an event.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{SinkExt, StreamExt};
use tokio::time::{Instant, Sleep, sleep};
use tracing::{Instrument, debug_span};

use super::Site;
use crate::protocol::{Farewell, Line, MOST_WITHOUT_LINE_END};
use crate::service::{self, ClientIo, FOREIGN_ORIGIN, Received, Transport};

/// The defaults are 128 KiB each way, for frames of a few dozen bytes.
const BUFFER: usize = 1024;

/// Bounds the pongs that are owed to a client which pings and never reads. It also bounds one
/// event, but only the review of a game of some ten thousand moves comes near it.
const MOST_UNSENT: usize = 1 << 20;

/// Proxies drop a connection that has been quiet for a minute.
const PING_INTERVAL: Duration = Duration::from_secs(25);

pub(super) async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let service = Arc::clone(&site.service);
    if !is_own_origin(&headers, site.public_origin.as_deref()) {
        service.counters.count_refusal(FOREIGN_ORIGIN);
        let advice = "This page is from another site. Behind a proxy, set web.public_url.\n";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    let token = service.admission.sockets.token();
    upgrade
        .read_buffer_size(BUFFER)
        .write_buffer_size(4 * BUFFER)
        .max_write_buffer_size(MOST_UNSENT)
        .max_frame_size(MOST_WITHOUT_LINE_END as usize)
        .max_message_size(MOST_WITHOUT_LINE_END as usize)
        .on_upgrade(move |socket| {
            let io = WebSocketIo {
                socket,
                limit: None,
                heartbeat: Box::pin(sleep(PING_INTERVAL)),
                owes_pong: false,
                overflowed: false,
            };
            service::serve(io, token, peer.ip(), service)
                .instrument(debug_span!("connection", %peer))
        })
}

/// A browser always says which site's page is asking. Other programs say nothing, and are let in.
fn is_own_origin(headers: &HeaderMap, public_origin: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return true;
    };
    let origin = origin.to_str().unwrap_or_default();
    let asked_for = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok());
    let page_host = origin.split_once("://").map(|(_, host)| host);
    Some(origin) == public_origin
        || page_host
            .zip(asked_for)
            .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
}

struct WebSocketIo {
    socket: WebSocket,
    /// A third of it passes before a ping, and the rest is for the pong.
    limit: Option<Duration>,
    heartbeat: Pin<Box<Sleep>>,
    owes_pong: bool,
    overflowed: bool,
}

impl WebSocketIo {
    fn restart_heartbeat(&mut self, owes_pong: bool) {
        let thirds = if owes_pong { 2 } else { 1 };
        let wait = self.limit.map_or(PING_INTERVAL, |limit| limit * thirds / 3);
        self.owes_pong = owes_pong;
        self.heartbeat.as_mut().reset(Instant::now() + wait);
    }

    /// Pings when that is due. It is ready once a client that must answer has not.
    fn poll_silence(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        // Ends when the timer is in the future, which each pass makes it.
        loop {
            ready!(self.heartbeat.as_mut().poll(cx));
            if self.owes_pong && self.limit.is_some() {
                return Poll::Ready(());
            }
            // A ping that cannot be written gets no pong, which comes to the same.
            if let Poll::Ready(Ok(())) = self.socket.poll_ready_unpin(cx) {
                let _ = self
                    .socket
                    .start_send_unpin(Message::Ping(Default::default()));
                let _ = self.socket.poll_flush_unpin(cx);
            }
            self.restart_heartbeat(true);
        }
    }
}

impl ClientIo for WebSocketIo {
    const TRANSPORT: Transport = Transport::WebSocket;

    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        while let Poll::Ready(frame) = self.socket.poll_next_unpin(cx) {
            self.restart_heartbeat(false);
            return Poll::Ready(match frame {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                Some(Ok(Message::Text(text))) => Received::Line(Line::from_bytes(text.as_bytes())),
                Some(Ok(Message::Binary(_))) => Received::Line(Line::NotText),
                Some(Ok(Message::Close(_))) | None => Received::End(Farewell::EndOfInput),
                Some(Err(error)) => {
                    let cause = error.into_inner();
                    self.overflowed =
                        matches!(cause.downcast_ref(), Some(tungstenite::Error::Capacity(_)));
                    Received::End(if self.overflowed {
                        Farewell::Flood
                    } else {
                        Farewell::EndOfInput
                    })
                }
            });
        }
        self.poll_silence(cx)
            .map(|()| Received::End(Farewell::EndOfInput))
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        for event in String::from_utf8_lossy(reply).lines() {
            self.socket
                .feed(Message::text(event))
                .await
                .map_err(io::Error::other)?;
        }
        self.socket.flush().await.map_err(io::Error::other)
    }

    fn set_confirmation_limit(&mut self, limit: Option<Duration>) {
        if self.limit != limit {
            self.limit = limit;
            self.restart_heartbeat(false);
        }
    }

    async fn close(&mut self) {
        let goodbye = CloseFrame {
            code: close_code::NORMAL,
            reason: "".into(),
        };
        let _ = self.socket.send(Message::Close(Some(goodbye))).await;
        while let Some(Ok(_)) = self.socket.next().await {}
        // What is unread cannot be discarded now, so put off the reset that it will cause.
        if self.overflowed {
            std::future::pending().await
        }
    }
}

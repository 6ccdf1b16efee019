//! The transport for nc and telnet: a TCP stream read through the line codec.

use std::io;

use futures::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;

use super::codec::{LineCodec, READ_BUFFER};
use super::transport::{Received, Transport};
use crate::protocol::Farewell;

/// Only the reading side is framed. A reply is already one buffer, so it is written directly.
pub(crate) struct TcpTransport(FramedRead<TcpStream, LineCodec>);

impl TcpTransport {
    pub(super) fn new(stream: TcpStream) -> Self {
        Self(FramedRead::with_capacity(
            stream,
            LineCodec::default(),
            READ_BUFFER,
        ))
    }

    /// Takes over a stream whose start another codec has read, with the bytes that it left.
    pub(super) fn after<C>(stream: FramedRead<TcpStream, C>) -> Self {
        Self(stream.map_decoder(|_| LineCodec::default()))
    }

    pub(crate) fn socket(&self) -> &TcpStream {
        self.0.get_ref()
    }
}

impl Transport for TcpTransport {
    const SPEAKS_JSON: bool = false;

    async fn receive(&mut self) -> Received {
        match self.0.next().await {
            Some(Ok(received)) => received,
            Some(Err(_)) | None => Received::End(Farewell::EndOfInput),
        }
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        self.0.get_mut().write_all(reply).await
    }

    /// Closing with unread input would reset the connection and destroy the tally on its way, so
    /// this reads until the client has closed too.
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

//! Just enough of a WebSocket client to stay faster than the server.

use std::io::Cursor;
use std::net::TcpStream;

use anyhow::{Context, Result, anyhow};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

/// Shakes hands, and reads the greeting's two events.
pub(crate) fn open(stream: &TcpStream) -> Result<()> {
    let url = format!("ws://{}/ws", stream.peer_addr()?);
    let (mut socket, _) = tungstenite::client(url, stream).map_err(|error| anyhow!("{error}"))?;
    socket.read()?;
    socket.read()?;
    Ok(())
}

/// One text message. Its mask is zero, which the server applies like any other.
pub(crate) fn wrap(line: &[u8]) -> Result<Vec<u8>> {
    let line = line.trim_ascii_end();
    let header = FrameHeader {
        opcode: OpCode::Data(Data::Text),
        mask: Some([0; 4]),
        ..FrameHeader::default()
    };
    let mut frame = Vec::with_capacity(32);
    header.format(line.len() as u64, &mut frame)?;
    frame.extend_from_slice(line);
    Ok(frame)
}

/// Turns whole frames into the lines that JSON over TCP would have sent. Pings are left out.
pub(crate) fn unwrap(mut frames: &[u8]) -> Result<Vec<u8>> {
    let mut lines = Vec::with_capacity(frames.len());
    while !frames.is_empty() {
        let mut cursor = Cursor::new(frames);
        let (header, length) = FrameHeader::parse(&mut cursor)?.context("half a header")?;
        let body = &frames[cursor.position() as usize..];
        let (event, rest) = body
            .split_at_checked(length as usize)
            .context("half a frame")?;
        if header.opcode == OpCode::Data(Data::Text) {
            lines.extend_from_slice(event);
            lines.extend_from_slice(b"\r\n");
        }
        frames = rest;
    }
    Ok(lines)
}

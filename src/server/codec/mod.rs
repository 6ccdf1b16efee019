//! The line codec: from the bytes of real clients to lines.
//!
//! tokio-util's `LinesCodec` would do for `nc`. But telnet mixes its own commands into the stream, and
//! some terminals send every keystroke, backspaces included. So each byte passes through two small
//! state machines: [`Telnet`] takes the commands out, and [`Editor`] builds the line.

mod editor;
mod other_protocols;
#[cfg(any(test, fuzzing))]
pub(crate) mod properties;
mod telnet;
#[cfg(test)]
mod tests;

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::protocol::{Farewell, MOST_WITHOUT_LINE_END};
use crate::server::transport::{Received, TelnetRequest};
use editor::Editor;
use other_protocols::{Opening, is_request_line};
use telnet::{IAC, Telnet, Token};

/// Room for any move or command. A longer line just takes more reads.
pub(super) const READ_BUFFER: usize = 64;

/// Decodes a byte at a time, so it cannot matter how the bytes were split across reads.
///
/// All of its state is here and none is in a future, which is what makes reading cancel-safe. It
/// consumes every byte that it is given and keeps at most one line, so a client cannot make a buffer
/// grow. It never fails, since an error would end the stream: a bad line is an item like any other.
#[derive(Debug, Default)]
pub(super) struct LineCodec {
    opening: Opening,
    telnet: Telnet,
    editor: Editor,
    /// The number of bytes since the last line ended.
    since_line_end: u32,
    past_first_line: bool,
    /// Telnet's end of file arrived with a last line, which went out first.
    owes_end: bool,
}

impl LineCodec {
    fn push(&mut self, byte: u8) -> Option<Received> {
        let ends_request = !self.past_first_line
            && matches!(byte, b'\r' | b'\n')
            && is_request_line(self.editor.typed());
        if self.opening.shows_other_protocol(byte) || ends_request {
            return Some(Received::End(Farewell::WrongProtocol));
        }
        let input = self.telnet.push(byte).and_then(|token| self.handle(token));
        if let Some(Received::Line(_)) = input {
            self.past_first_line = true;
            self.since_line_end = 0;
        } else {
            self.since_line_end = self.since_line_end.saturating_add(1);
        }
        if self.since_line_end >= MOST_WITHOUT_LINE_END {
            return Some(Received::End(Farewell::Flood));
        }
        input
    }

    fn handle(&mut self, token: Token) -> Option<Received> {
        match token {
            Token::Data(byte) => self.editor.push(byte),
            Token::StrayIacThen(byte) => self.editor.push(IAC).or_else(|| self.editor.push(byte)),
            Token::Answer(bytes) => Some(Received::Telnet(TelnetRequest::Negotiation {
                answer: bytes,
            })),
            Token::Interrupt => Some(Received::End(Farewell::Interrupted)),
            Token::EndOfFile => {
                let last_line = self.editor.finish();
                self.owes_end = last_line.is_some();
                last_line.or(Some(Received::End(Farewell::EndOfInput)))
            }
            Token::AreYouThere => Some(Received::Telnet(TelnetRequest::AreYouThere)),
            Token::EraseCharacter => {
                self.editor.erase_character();
                None
            }
            Token::EraseLine => {
                self.editor.erase_line();
                None
            }
            Token::EndlessSubnegotiation => Some(Received::End(Farewell::Flood)),
        }
    }
}

impl Decoder for LineCodec {
    type Item = Received;
    type Error = io::Error;

    /// Returns at most one input. `FramedRead` calls this again before it reads more, so lines that
    /// arrived together are answered one by one.
    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Received>> {
        if std::mem::take(&mut self.owes_end) {
            return Ok(Some(Received::End(Farewell::EndOfInput)));
        }
        let mut unread = source.iter();
        let input = unread.find_map(|&byte| self.push(byte));
        match unread.len() {
            0 => {
                source.clear();
                // Advancing has given up the front of the buffer. Unless that is taken back, the
                // room shrinks until each byte needs a read of its own.
                source.reserve(READ_BUFFER);
            }
            left => source.advance(source.len() - left),
        }
        Ok(input)
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Received>> {
        Ok(self.decode(source)?.or_else(|| self.editor.finish()))
    }
}

#[cfg(any(test, fuzzing))]
impl LineCodec {
    pub(super) fn buffered(&self) -> usize {
        self.editor.typed().len()
    }
}

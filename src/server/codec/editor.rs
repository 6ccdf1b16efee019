//! Builds a line from keystrokes, for clients that send them unedited.

use smallvec::SmallVec;

use crate::protocol::{Farewell, LONGEST_LINE, Line};
use crate::server::transport::Received;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// In application mode, a key of the keypad sends `ESC O` and then its own character plus this.
const KEYPAD_OFFSET: u8 = 0x40;

/// What the bytes so far have left open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum After {
    #[default]
    Nothing,
    Cr,
    CrNul,
    Escape,
    /// After `ESC O`, which begins a key of the keypad or another sequence.
    Shift,
    /// Inside `ESC [` or `ESC O`: an arrow key, a function key or a paste marker.
    Sequence,
}

#[derive(Debug, Default)]
pub(super) struct Editor {
    /// Holds at most one byte past the limit, which marks the line as too long. A move fits
    /// inline, which saves a cache miss.
    line: SmallVec<[u8; 16]>,
    after: After,
}

impl Editor {
    pub(super) fn push(&mut self, byte: u8) -> Option<Received> {
        self.after = match (self.after, byte) {
            (After::Cr, 0) => After::CrNul,
            (After::Cr | After::CrNul, b'\n') => After::Nothing,
            (After::Escape, b'O') => After::Shift,
            // These are Enter, the signs from `*` to `/`, and the digits.
            (After::Shift, b'M' | b'j'..=b'y') => {
                self.after = After::Nothing;
                return self.press(byte - KEYPAD_OFFSET);
            }
            (After::Escape, b'[') | (After::Shift | After::Sequence, 0x20..=0x3f) => {
                After::Sequence
            }
            (After::Shift | After::Sequence, 0x40..=0x7e) => After::Nothing,
            _ => return self.press(byte),
        };
        None
    }

    fn press(&mut self, byte: u8) -> Option<Received> {
        self.settle();
        match byte {
            b'\r' => {
                self.after = After::Cr;
                return Some(self.take_line());
            }
            b'\n' => return Some(self.take_line()),
            CTRL_C => return Some(Received::End(Farewell::Interrupted)),
            CTRL_D if self.line.is_empty() => return Some(Received::End(Farewell::EndOfInput)),
            CTRL_D => {}
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_U => self.erase_line(),
            ESCAPE => self.after = After::Escape,
            _ => self.append(byte),
        }
        None
    }

    /// The last line of a stream that ended without finishing it.
    pub(super) fn finish(&mut self) -> Option<Received> {
        self.settle();
        (!self.line.is_empty()).then(|| self.take_line())
    }

    pub(super) fn erase_character(&mut self) {
        self.settle();
        // A line that is too long has lost bytes, so erasing a few cannot mend it.
        if self.line.len() > LONGEST_LINE {
            return;
        }
        let width = match self.line.utf8_chunks().last() {
            Some(chunk) if chunk.invalid().is_empty() => {
                chunk.valid().chars().next_back().map_or(0, char::len_utf8)
            }
            Some(_) => 1,
            None => 0,
        };
        self.line.truncate(self.line.len() - width);
    }

    pub(super) fn erase_line(&mut self) {
        self.settle();
        self.line.clear();
    }

    /// The line so far, as typed.
    pub(super) fn typed(&self) -> &[u8] {
        &self.line
    }

    /// An escape that was never completed is a control character like any other.
    fn settle(&mut self) {
        if let After::Escape | After::Shift | After::Sequence = std::mem::take(&mut self.after) {
            self.append(ESCAPE);
        }
    }

    fn append(&mut self, byte: u8) {
        if self.line.len() <= LONGEST_LINE {
            self.line.push(byte);
        }
    }

    fn take_line(&mut self) -> Received {
        let line = Line::from_bytes(&self.line);
        self.line.clear();
        Received::Line(line)
    }
}

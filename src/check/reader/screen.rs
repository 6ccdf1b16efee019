//! From a terminal's bytes to text that is safe to read and to show.

use anstyle_parse::{DefaultCharAccumulator, Parser, Perform};

/// Drops colours and titles. Clearing the screen or moving the cursor starts a new line, so that
/// nothing that was on the screen is lost.
pub(in crate::check) fn plain_text(bytes: &[u8]) -> String {
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut screen = Screen::default();
    for byte in String::from_utf8_lossy(bytes).bytes() {
        parser.advance(&mut screen, byte);
    }
    screen.text
}

/// Replaces whatever could move a terminal's cursor or turn its text round.
pub(in crate::check) fn harmless(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, "\u{fffd}")
}

#[derive(Default)]
struct Screen {
    text: String,
    /// A carriage return ends a line only if something is then printed over that line.
    returned: bool,
}

impl Screen {
    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        if std::mem::take(&mut self.returned) {
            self.end_line();
        }
        self.text.push(character);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' | 0x0c => self.text.push('\n'),
            b'\r' => self.returned = true,
            b'\t' => self.print(' '),
            0x08 if !self.text.ends_with('\n') => drop(self.text.pop()),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, _: &anstyle_parse::Params, _: &[u8], _: bool, action: u8) {
        match action {
            b'H' | b'f' | b'A' | b'B' | b'E' | b'F' => self.end_line(),
            b'C' => self.print(' '),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        if byte == b'c' {
            self.end_line();
        }
    }
}

//! One line of input, checked.

use super::Refusal;
use super::refusal::TextFault;

/// The most bytes in a line, not counting its end.
pub(crate) const LONGEST_LINE: usize = 256;

/// A client that sends this many bytes without ending a line is not playing.
pub(crate) const MOST_WITHOUT_LINE_END: u32 = 64 * 1024;

/// What a player typed: trimmed UTF-8 with no control characters but tabs, or why it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Text(String),
    TooLong,
    /// It holds a control character, or came as a binary message.
    NotText,
    NotUtf8,
}

impl Line {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        if bytes.len() > LONGEST_LINE {
            return Self::TooLong;
        }
        let Ok(text) = str::from_utf8(bytes) else {
            return Self::NotUtf8;
        };
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if text.chars().any(|c| c.is_control() && c != '\t') {
            return Self::NotText;
        }
        Self::Text(text.to_owned())
    }

    pub(crate) fn text(&self) -> Result<&str, Refusal> {
        match self {
            Self::Text(text) => Ok(text),
            Self::TooLong => Err(Refusal::LineTooLong),
            Self::NotText => Err(Refusal::NotText(TextFault::Unreadable)),
            Self::NotUtf8 => Err(Refusal::NotText(TextFault::NotUtf8)),
        }
    }
}

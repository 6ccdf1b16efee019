//! The ways in which a load test goes wrong, and what to do about each.

use std::io::{self, ErrorKind};

use serde::Serialize;

/// The most bytes of a server's words that a failure quotes.
const LONGEST_QUOTE: usize = 300;

/// The most lines of a game that a failure keeps.
pub(super) const MOST_LINES_KEPT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    Refused,
    WrongPort,
    TlsFailed,
    UpgradeRefused,
    ServerFull,
    TimedOut,
    ConnectionLost,
    WrongReply,
    ClassRefused,
    GameInterrupted,
    NotSaved,
    OutOfDescriptors,
    OutOfPorts,
    ScoreboardShort,
    NoRequests,
}

impl Kind {
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Refused => {
                "Check that the server is running there; from another machine it needs --lan."
            }
            Self::WrongPort => {
                "Give the game's port as HOST:PORT, or the web port as a URL. They are 2323 and \
                 8023 by default."
            }
            Self::TlsFailed => {
                "Use the name that is in the certificate. To trust a server's own, give --ca-cert."
            }
            Self::UpgradeRefused => {
                "Check the URL's path and class code, and that the proxy passes on the Upgrade and \
                 Host headers and can reach the server."
            }
            Self::ServerFull => {
                "Raise the server's --max-connections or its open-file limit (ulimit -Hn)."
            }
            Self::TimedOut => {
                "The server is stalled or overloaded. Lower the load, or raise --timeout."
            }
            Self::ConnectionLost => {
                "Look in the server's log, and at its idle_timeout. --keep-going plays on through \
                 a restart."
            }
            Self::WrongReply => "The server broke the rules, or its max_pile is below --max-pile.",
            Self::ClassRefused => {
                "The class must be open to new names, have room for them and not be paused. Both \
                 players of a match must reach the same server."
            }
            Self::GameInterrupted => {
                "The server stopped, the teacher stepped in, or the pace is too slow for the \
                 class's move_clock."
            }
            Self::NotSaved => "The server cannot write its data file. Look in its log.",
            Self::OutOfDescriptors => {
                "Raise this shell's open-file limit (ulimit -Hn), or use fewer connections."
            }
            Self::OutOfPorts => {
                "Give more of this machine's addresses, as in --source 127.0.0.2,127.0.0.3."
            }
            Self::ScoreboardShort => {
                "The server lost results or restarted, or a balancer spreads players over servers \
                 that each have their own scoreboard. For those, give --no-scoreboard."
            }
            Self::NoRequests => "Raise --duration or --rate, or lower --think.",
        }
    }

    /// Whether too much load can cause this, so that a lower rate is worth trying.
    pub(super) fn may_be_overload(self) -> bool {
        matches!(
            self,
            Self::TimedOut | Self::ConnectionLost | Self::GameInterrupted
        )
    }
}

/// Why a connection cannot go on. It is boxed, so that a `Result` takes little room in a task.
#[derive(Debug)]
pub(super) struct Failure(Box<Cause>);

#[derive(Debug)]
struct Cause {
    kind: Kind,
    detail: String,
    input: Vec<String>,
    is_shutdown: bool,
}

impl Failure {
    pub(super) fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self(Box::new(Cause {
            kind,
            detail: detail.into(),
            input: Vec::new(),
            is_shutdown: false,
        }))
    }

    /// The server has said that it is shutting down, and nothing in its farewell was wrong.
    pub(super) fn shutdown() -> Self {
        let detail = "the server said that it is shutting down";
        let mut failure = Self::new(Kind::ConnectionLost, detail);
        failure.0.is_shutdown = true;
        failure
    }

    pub(super) fn connecting(error: &io::Error) -> Self {
        // ENFILE, EMFILE and WSAEMFILE, for which the standard library has no kind.
        let no_descriptors = matches!(error.raw_os_error(), Some(23 | 24 | 10024));
        let kind = match error.kind() {
            _ if no_descriptors => Kind::OutOfDescriptors,
            ErrorKind::AddrNotAvailable | ErrorKind::AddrInUse => Kind::OutOfPorts,
            ErrorKind::TimedOut => Kind::TimedOut,
            _ => Kind::Refused,
        };
        Self::new(kind, format!("cannot connect: {error}"))
    }

    /// Adds the lines that were typed in the game, so that somebody can type them again.
    pub(super) fn in_game(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.0.input = lines.into_iter().take(MOST_LINES_KEPT).collect();
        let typed = self.0.input.join(", ");
        match self.0.input.len() {
            0 => {}
            MOST_LINES_KEPT => self.0.detail += &format!("; the game began: {typed}"),
            _ => self.0.detail += &format!("; the game so far: {typed}"),
        }
        self
    }

    pub(super) fn kind(&self) -> Kind {
        self.0.kind
    }

    pub(super) fn detail(&self) -> &str {
        &self.0.detail
    }

    pub(super) fn input(&self) -> &[String] {
        &self.0.input
    }

    pub(super) fn is_shutdown(&self) -> bool {
        self.0.is_shutdown
    }
}

/// The start of what a server sent, escaped so that it is safe to show.
pub(super) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", escaped(bytes))
}

/// The same as [`quoted`] for JSON, whose own quotation marks would be unreadable if escaped.
pub(super) fn shown_json(text: &str) -> String {
    escaped(text).replace("\\\"", "\"")
}

fn escaped(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let start = &bytes[..bytes.len().min(LONGEST_QUOTE)];
    start.escape_ascii().to_string().replace("\\'", "'")
}

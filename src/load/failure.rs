//! The ways in which a load test goes wrong, and what to do about each.

use std::io::{self, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Kind {
    Refused,
    ServerFull,
    TimedOut,
    ConnectionLost,
    WrongReply,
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
            Self::ServerFull => {
                "Raise the server's --max-connections or its open-file limit (ulimit -Hn)."
            }
            Self::TimedOut => {
                "The server is stalled or overloaded. Lower the load, or raise --timeout."
            }
            Self::ConnectionLost => "Look in the server's log, and at its idle_timeout.",
            Self::WrongReply => "The server broke the rules, or its max_pile is below --max-pile.",
            Self::OutOfDescriptors => {
                "Raise this shell's open-file limit (ulimit -Hn), or use fewer connections."
            }
            Self::OutOfPorts => {
                "Give more of this machine's addresses, as in --source 127.0.0.2,127.0.0.3."
            }
            Self::ScoreboardShort => "The server lost results, or it restarted during the run.",
            Self::NoRequests => "Raise --duration or --rate, or lower --think.",
        }
    }
}

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) kind: Kind,
    pub(super) detail: String,
}

impl Failure {
    pub(super) fn new(kind: Kind, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self { kind, detail }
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
}

/// The start of what a server sent, escaped so that it is safe to show.
pub(super) fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes[..bytes.len().min(200)].escape_ascii())
}

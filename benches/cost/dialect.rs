//! What a client says to a server, and how it checks the replies.

use anyhow::{Context, Result, ensure};

const START_PROMPT: &str = "(0 to quit): ";
const MOVE_PROMPT: &str = "wish to remove: ";

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
pub(crate) enum Dialect {
    Text,
    Json,
    /// This is JSON too, in frames.
    WebSocket,
    Ping,
}

impl Dialect {
    /// A legal line for a player who faces so many sticks. With none, it starts a game.
    /// It ends in CR LF, as a line from telnet does.
    pub(crate) fn next_move(self, sticks: usize, rng: &mut fastrand::Rng) -> &'static [u8] {
        match (self, sticks) {
            (Self::Ping, _) => b"PING\r\n",
            (_, 0) => b"21\r\n",
            _ => [b"1\r\n", b"2\r\n", b"3\r\n"][rng.usize(..sticks.min(3))],
        }
    }

    /// The sticks that are left after the reply to a move. A refusal or a partial reply is an error.
    pub(crate) fn sticks_after(self, reply: &str) -> Result<usize> {
        let sticks = match self {
            Self::Text => sticks_in_text(reply),
            Self::Json | Self::WebSocket => sticks_in_json(reply),
            Self::Ping => (reply == "+PONG\r\n").then_some(0),
        };
        sticks.with_context(|| format!("a move was answered with {reply:?}"))
    }
}

fn sticks_in_text(reply: &str) -> Option<usize> {
    let openings = ["|", "The computer removes", "You lose!"];
    let is_accepted = openings.iter().any(|opening| reply.starts_with(opening));
    let is_whole = reply.ends_with(MOVE_PROMPT) || reply.ends_with(START_PROMPT);
    (is_accepted && is_whole).then(|| reply.bytes().filter(|&byte| byte == b'|').count())
}

/// This parses no more than it needs, so that the client stays faster than the server.
fn sticks_in_json(reply: &str) -> Option<usize> {
    let openings = [r#"{"event":"started""#, r#"{"event":"moved""#];
    openings
        .iter()
        .find(|&opening| reply.starts_with(opening))?;
    let (_, last) = reply.strip_suffix("}\r\n")?.rsplit_once('\n')?;
    let prompt = last.strip_prefix(r#"{"event":"prompt""#)?;
    if prompt.ends_with(r#""for":"start""#) {
        return Some(0);
    }
    prompt.split(['[', ']']).nth(1)?.parse().ok()
}

/// Checks that a text reply between games names exactly so many pupils.
pub(crate) fn check_names(reply: &str, count: usize) -> Result<()> {
    ensure!(
        reply.matches("Pupil ").count() == count && reply.ends_with(START_PROMPT),
        "expected {count} names, and got {reply:?}"
    );
    Ok(())
}

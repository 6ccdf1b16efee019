//! What a connection needs from the stream under it.

use std::io;
use std::time::Duration;

use crate::protocol::{Farewell, Line};

/// How long a closing connection waits for the client to finish.
pub(super) const LINGER: Duration = Duration::from_secs(2);

/// A stream that carries lines in and replies out.
pub(crate) trait Transport: Send + 'static {
    /// Whether the connection is in JSON mode from the start.
    const SPEAKS_JSON: bool;

    /// Waits for the next input. A broken stream is an end of input. This must be cancel-safe.
    fn receive(&mut self) -> impl Future<Output = Received> + Send;

    /// Sends one reply, in one write where the transport can. The caller bounds the wait.
    fn send(&mut self, reply: &[u8]) -> impl Future<Output = io::Result<()>> + Send;

    /// Ends the connection without losing what was sent. The caller bounds the wait.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

/// One input from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Received {
    Line(Line),
    Telnet(TelnetRequest),
    /// The client is done, or must be treated so.
    End(Farewell),
}

/// Something that a telnet client asks on its own account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TelnetRequest {
    /// An option is offered or asked for, and `answer` declines it.
    Negotiation {
        answer: [u8; 3],
    },
    AreYouThere,
}

//! What a transport must provide to carry a session.

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::protocol::{Farewell, Line};

/// See [`ClientIo::check_contact`].
pub(crate) const LONGEST_UNNOTICED_SILENCE: Duration = Duration::from_secs(5);

/// Something that came in from the client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Received {
    Line(Line),
    /// A telnet negotiation, which needs exactly these bytes in reply.
    Answer([u8; 3]),
    AreYouThere,
    /// The client is done, or must be treated so.
    End(Farewell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Transport {
    Tcp,
    /// Speaks JSON from the start.
    WebSocket,
}

/// How far a reply got without waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sent {
    All,
    /// The transport has taken this many bytes. The rest must go to [`ClientIo::send`], even if
    /// there is none, since what was taken may still be in a buffer.
    Part(usize),
}

/// One client's connection.
pub(crate) trait ClientIo: Send + 'static {
    const TRANSPORT: Transport;

    /// The next input. A broken connection is an end of input.
    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Received>;

    /// Sends one reply, in one write where the transport can.
    fn send(&mut self, reply: &[u8]) -> impl Future<Output = io::Result<()>> + Send;

    /// Sends as much of a reply as needs no waiting. Any error is left to [`send`](Self::send).
    fn send_at_once(&mut self, _cx: &mut Context<'_>, _reply: &[u8]) -> Sent {
        Sent::Part(0)
    }

    /// Starts or stops having the client's machine prove about once a second that it is there.
    fn set_watched(&mut self, is_watched: bool);

    /// How long ago a watched client's machine was last heard from. It is called at least once a
    /// second. Where the system cannot tell, this gives nothing, and the input must end by itself
    /// after [`LONGEST_UNNOTICED_SILENCE`].
    fn check_contact(&mut self, cx: &mut Context<'_>) -> Option<Duration>;

    /// Ends the connection without losing what was sent. The caller bounds the wait.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

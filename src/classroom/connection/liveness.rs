//! Asking a transport whether the network still reaches its client.

use std::time::Duration;

use futures::FutureExt;
use socket2::SockRef;
use tokio::io::Interest;
use tokio::net::TcpStream;

use super::last_heard;
use crate::server::{TcpTransport, Transport, keepalive};

/// See [`Liveness::probe`].
pub(super) const LONGEST_UNNOTICED_SILENCE: Duration = Duration::from_secs(5);
/// A watched connection that can be asked about is closed only after this many seconds of silence,
/// so that a terminal outlasts a drop of the Wi-Fi without having to rejoin.
const PATIENT_PROBES: u32 = 120;

/// A transport that can tell a player who is thinking from one who has been cut off.
pub(crate) trait Liveness: Transport {
    /// Starts or stops having the client's machine prove about once a second that it is there.
    fn set_watched(&mut self, is_watched: bool);

    /// How long ago a watched client's machine was last heard from. It is called at least once a
    /// second. Where the system cannot tell, it returns `None`, and the input must end by itself
    /// after [`LONGEST_UNNOTICED_SILENCE`].
    fn probe(&mut self) -> Option<Duration>;

    /// See [`has_hung_up`].
    fn has_hung_up(&mut self) -> bool;
}

/// Whether the client has closed its sending side or reset the connection. It reads no input.
pub(crate) fn has_hung_up(socket: &TcpStream) -> bool {
    let readiness = socket.ready(Interest::READABLE).now_or_never();
    readiness.is_some_and(|ready| ready.map_or(true, |ready| ready.is_read_closed()))
}

impl Liveness for TcpTransport {
    fn set_watched(&mut self, is_watched: bool) {
        let second = Duration::from_secs(1);
        let probes = if !is_watched {
            keepalive::usual()
        } else if self.probe().is_some() {
            keepalive::probes(second, second, PATIENT_PROBES)
        } else {
            keepalive::probes(
                second,
                second,
                LONGEST_UNNOTICED_SILENCE.as_secs() as u32 - 1,
            )
        };
        // If this fails the socket is broken, which the next read will say.
        let _ = keepalive::set(&SockRef::from(self.socket()), &probes);
    }

    fn probe(&mut self) -> Option<Duration> {
        last_heard::ago(self.socket())
    }

    fn has_hung_up(&mut self) -> bool {
        has_hung_up(self.socket())
    }
}

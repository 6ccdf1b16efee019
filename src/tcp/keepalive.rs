//! How often the system asks a quiet client's machine whether it is still there.

use std::io;
use std::time::Duration;

use socket2::{SockRef, Socket, TcpKeepalive};
use tokio::net::TcpStream;

use super::last_heard;
use crate::service::LONGEST_UNNOTICED_SILENCE;

/// A watched connection that can be asked about is closed only after this many seconds of silence,
/// so that a terminal outlasts a drop of the Wi-Fi without having to rejoin.
const PATIENT_PROBES: u32 = 120;

/// This finds the laptop that was shut in mid-game, in 150 seconds.
pub(super) fn usual() -> TcpKeepalive {
    probes(Duration::from_secs(60), Duration::from_secs(10), 9)
}

pub(super) fn set_watched(stream: &TcpStream, is_watched: bool) -> io::Result<()> {
    let second = Duration::from_secs(1);
    let keepalive = if !is_watched {
        usual()
    } else if last_heard::ago(stream).is_some() {
        probes(second, second, PATIENT_PROBES)
    } else {
        probes(
            second,
            second,
            LONGEST_UNNOTICED_SILENCE.as_secs() as u32 - 1,
        )
    };
    set(&SockRef::from(stream), &keepalive)
}

/// Wine, and Windows before 2017, accept the times and then refuse the number of probes. Their own
/// number will do, which is better than losing the connection.
pub(super) fn set(socket: &Socket, keepalive: &TcpKeepalive) -> io::Result<()> {
    const WSAENOPROTOOPT: i32 = 10_042;
    match socket.set_tcp_keepalive(keepalive) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(WSAENOPROTOOPT) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
fn probes(first_after: Duration, interval: Duration, count: u32) -> TcpKeepalive {
    TcpKeepalive::new()
        .with_time(first_after)
        .with_interval(interval)
        .with_retries(count)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn probes(first_after: Duration, _: Duration, _: u32) -> TcpKeepalive {
    TcpKeepalive::new().with_time(first_after)
}

//! How often the system asks a quiet client's machine whether it is still there.

use std::io;
use std::time::Duration;

use socket2::{Socket, TcpKeepalive};

/// The probes of every connection. They find a laptop that was shut in mid-game in 150 seconds.
pub(crate) fn usual() -> TcpKeepalive {
    probes(Duration::from_secs(60), Duration::from_secs(10), 9)
}

/// Wine, and Windows before 2017, accept the times and then refuse the number of probes. Their own
/// number will do, which is better than losing the connection.
pub(crate) fn set(socket: &Socket, keepalive: &TcpKeepalive) -> io::Result<()> {
    const WSAENOPROTOOPT: i32 = 10_042;
    match socket.set_tcp_keepalive(keepalive) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(WSAENOPROTOOPT) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub(crate) fn probes(first_after: Duration, interval: Duration, count: u32) -> TcpKeepalive {
    TcpKeepalive::new()
        .with_time(first_after)
        .with_interval(interval)
        .with_retries(count)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) fn probes(first_after: Duration, _: Duration, _: u32) -> TcpKeepalive {
    TcpKeepalive::new().with_time(first_after)
}

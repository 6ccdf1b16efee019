//! What the server prints as it starts: how to connect.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// The parts of the directions. [`new`](Self::new) gives those of the plain server, and the classroom
/// changes them.
pub(super) struct Directions {
    pub(super) listener: SocketAddr,
    pub(super) web: Option<SocketAddr>,
    /// What to type after `nc` or `telnet`.
    pub(super) host: String,
    pub(super) port: u16,
    /// Further lines under "To play".
    pub(super) links: Vec<String>,
    /// Lines on who can connect, and on how to let others in.
    pub(super) reach: Vec<String>,
    pub(super) results: String,
}

impl Directions {
    pub(super) fn new(listener: SocketAddr) -> Self {
        let ip = listener.ip();
        let is_localhost = ip.is_unspecified() || ip == IpAddr::V4(Ipv4Addr::LOCALHOST);
        let reach = if ip.is_loopback() {
            Some("Only this machine can connect. To let others in, start with --lan.")
        } else {
            ip.is_unspecified().then_some(
                "Other machines can connect too, with this one's address in place of localhost.",
            )
        };
        Self {
            listener,
            web: None,
            host: if is_localhost {
                "localhost".into()
            } else {
                ip.to_string()
            },
            port: listener.port(),
            links: Vec::new(),
            reach: Vec::from_iter(reach.map(str::to_owned)),
            results: "Results are not saved: they last until the server stops.".into(),
        }
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (host, port) = (&self.host, self.port);
        writeln!(f, "listening on {}", self.listener)?;
        self.web
            .iter()
            .try_for_each(|web| writeln!(f, "web on {web}"))?;
        writeln!(
            f,
            "\nTo play:\n    nc {host} {port}\n    telnet {host} {port}"
        )?;
        self.links
            .iter()
            .try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f)?;
        self.reach
            .iter()
            .try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "{}\nPress Ctrl-C to stop.", self.results)
    }
}

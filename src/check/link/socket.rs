//! A student's server, over TCP.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::{LONGEST_REPLY, Link, Stop, quiet_time};

pub(super) struct Socket(TcpStream);

impl Socket {
    pub(super) fn connect(address: &str, timeout: Duration) -> io::Result<Self> {
        let mut failure = io::Error::other("the name has no address");
        for address in address.to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, timeout) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    stream.set_write_timeout(Some(timeout))?;
                    return Ok(Self(stream));
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

impl Link for Socket {
    fn enter(&self) -> &'static str {
        "\n"
    }

    fn send(&mut self, text: &str) {
        let _ = self.0.write_all(text.as_bytes());
    }

    fn listen(&mut self, timeout: Duration) -> io::Result<(Vec<u8>, Stop)> {
        let start = Instant::now();
        let mut reply = Vec::new();
        let mut chunk = [0; 8192];
        let stop = loop {
            let remaining = timeout.saturating_sub(start.elapsed());
            if remaining.is_zero() {
                break Stop::TimedOut;
            }
            let quiet = if reply.is_empty() {
                remaining
            } else {
                quiet_time(&reply, timeout)
            };
            self.0.set_read_timeout(Some(quiet.min(remaining)))?;
            match self.0.read(&mut chunk).map_err(|error| error.kind()) {
                Ok(length @ 1..) => reply.extend(&chunk[..length]),
                Err(ErrorKind::Interrupted) => {}
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) if quiet < remaining => {
                    break Stop::Waiting;
                }
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => break Stop::TimedOut,
                Ok(0) | Err(_) => break Stop::Ended,
            }
            if reply.len() > LONGEST_REPLY {
                break Stop::Flooded;
            }
        };
        Ok((reply, stop))
    }
}

//! Finds out whether a port that did not play speaks another protocol than the address said.

use std::net::IpAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::Endpoint;
use crate::load::failure::{Failure, Kind};

const LONGEST_WAIT: Duration = Duration::from_secs(1);
const MOST_READ: u64 = 1024;

/// The failure that names the right address, if the port's answer to a web request shows it.
pub(in crate::load) async fn wrong_port(
    endpoint: &Endpoint,
    source: Option<IpAddr>,
) -> Option<Failure> {
    let mut answer = Vec::new();
    let ask = async {
        let mut stream = endpoint.connect(source).await.ok()?;
        let request = b"GET /healthz HTTP/1.0\r\n\r\n";
        stream.write_all(request).await.ok()?;
        stream.take(MOST_READ).read_to_end(&mut answer).await.ok()
    };
    // What has arrived by then is enough to judge by.
    let _ = timeout(LONGEST_WAIT, ask).await;
    let answer = String::from_utf8_lossy(&answer);
    let target = &endpoint.target;
    let port = target.host_and_port();
    let detail = if answer.starts_with("HTTP/") {
        // A TLS proxy answers a plain request with an error that names HTTPS.
        let wants_tls = answer.contains("HTTPS");
        if target.is_web() && target.is_secure() == wants_tls {
            return None;
        }
        let (what, scheme) = if wants_tls {
            ("a web port with TLS", "https")
        } else {
            ("a plain web port", "http")
        };
        format!("{port} is {what}; to play over its WebSocket, give {scheme}://{port}")
    } else if target.is_web() && answer.contains("How many sticks") {
        format!("{port} is the game's port, not the web port; to play there, give {port}")
    } else {
        return None;
    };
    Some(Failure::new(Kind::WrongPort, detail))
}

//! The address of the server under test, as it is typed.

use std::fmt;
use std::str::FromStr;

use tokio_tungstenite::tungstenite::http::Uri;

const EXPECTED: &str = "expected a host and a port, such as localhost:2323, or a URL that begins \
                        with http://, https://, ws:// or wss://";

/// The routes that somebody may copy from a browser in place of the game's own address.
const PAGES: [&str; 3] = ["/ws", "/board", "/host"];

/// A game port, or a site whose WebSocket is to be used.
#[derive(Clone, Debug)]
pub(super) struct Target {
    /// The host and any port, as they were typed.
    authority: String,
    host: String,
    port: u16,
    site: Option<Site>,
}

#[derive(Clone, Debug)]
struct Site {
    is_secure: bool,
    /// The path of the game's page, without its last slash.
    base: String,
}

impl Target {
    /// A name or an IP address, without brackets.
    pub(super) fn host(&self) -> &str {
        self.host.trim_start_matches('[').trim_end_matches(']')
    }

    pub(super) fn port(&self) -> u16 {
        self.port
    }

    pub(super) fn host_and_port(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    pub(super) fn is_web(&self) -> bool {
        self.site.is_some()
    }

    pub(super) fn is_secure(&self) -> bool {
        self.site.as_ref().is_some_and(|site| site.is_secure)
    }

    /// What a browser on the game's page would send as `Origin`.
    pub(super) fn origin(&self) -> String {
        let scheme = if self.is_secure() { "https" } else { "http" };
        format!("{scheme}://{}", self.authority)
    }
}

/// The query and the fragment are dropped, since a link may hold a key or a rejoin code there.
impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if !text.contains("://") {
            let split = text.rsplit_once(':').filter(|(host, _)| !host.is_empty());
            let (host, port) = split.ok_or(EXPECTED)?;
            return Ok(Self {
                authority: text.to_owned(),
                host: host.to_owned(),
                port: port.parse().or(Err(EXPECTED))?,
                site: None,
            });
        }
        let url: Uri = text.parse().or(Err(EXPECTED))?;
        let (is_secure, usual_port) = match url.scheme_str().map(str::to_lowercase).as_deref() {
            Some("http" | "ws") => (false, 80),
            Some("https" | "wss") => (true, 443),
            _ => return Err(EXPECTED),
        };
        let typed = url.authority().ok_or(EXPECTED)?;
        if typed.as_str().contains('@') {
            return Err("a URL with a user or a password is not supported");
        }
        let port = match typed.port_u16() {
            _ if typed.host().is_empty() => return Err(EXPECTED),
            Some(port) => port,
            None if typed.as_str() == typed.host() => usual_port,
            None => return Err(EXPECTED),
        };
        let host = typed.host().to_lowercase();
        let path = url.path().trim_end_matches('/');
        let base = PAGES.iter().find_map(|page| path.strip_suffix(page));
        Ok(Self {
            // A browser leaves the usual port out, and the server compares what it is sent.
            authority: if port == usual_port {
                host.clone()
            } else {
                format!("{host}:{port}")
            },
            host,
            port,
            site: Some(Site {
                is_secure,
                base: base.unwrap_or(path).to_owned(),
            }),
        })
    }
}

/// For a site, this is the URL of its WebSocket.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Site { is_secure, base }) = &self.site else {
            return f.write_str(&self.authority);
        };
        let scheme = if *is_secure { "wss" } else { "ws" };
        write!(f, "{scheme}://{}{base}/ws", self.authority)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_link_to_a_site_leads_to_its_socket() {
        for (typed, socket, port) in [
            ("localhost:2323", "localhost:2323", 2323),
            ("http://localhost:8023", "ws://localhost:8023/ws", 8023),
            ("ws://[::1]:8023/ws", "ws://[::1]:8023/ws", 8023),
            ("HTTPS://Nim.test:443/nim/", "wss://nim.test/nim/ws", 443),
            ("https://n.test/c/AB/#code", "wss://n.test/c/AB/ws", 443),
            ("http://n.test/host?key=secret", "ws://n.test/ws", 80),
            ("wss://n.test/news", "wss://n.test/news/ws", 443),
        ] {
            let target: Target = typed.parse().unwrap();
            assert_eq!((target.to_string().as_str(), target.port()), (socket, port));
        }
    }

    #[test]
    fn other_addresses_are_refused() {
        for typed in "nim :23 nim:x ftp://nim http:// http://a:b@nim http://nim:70000".split(' ') {
            assert!(typed.parse::<Target>().is_err(), "{typed}");
        }
    }
}

//! Which host names the server answers to, and which pages may open a WebSocket.

use std::net::IpAddr;

use axum::http::Uri;
use tracing::warn;

use super::rejection::Rejection;
use crate::config::WebSettings;

#[derive(Debug)]
pub(super) struct Access {
    /// The names as [`host_name`] gives them.
    allowed_names: Vec<String>,
    public_origin: Option<String>,
}

impl Access {
    pub(super) fn new(settings: &WebSettings) -> Self {
        let public_origin = settings.public_url.as_ref().map(|url| url.origin.clone());
        let entries = settings.allowed_hosts.iter().chain(&public_origin);
        let names = entries.filter_map(|entry| {
            let name = host_name(entry.trim());
            if name.is_none() {
                warn!(entry, "ignoring what is no host name in web.allowed_hosts");
            }
            name
        });
        Self {
            allowed_names: names.collect(),
            public_origin,
        }
    }

    /// Checks a `Host` header against `web.allowed_hosts`.
    ///
    /// This guards against DNS rebinding, in which another site points its own name at this machine.
    /// No site controls an IP address, a name with no dot (such as `localhost`) or one that ends in
    /// `.local`, so those are always allowed.
    pub(super) fn check_host(&self, host: &str) -> Result<(), Rejection> {
        let name = host_name(host).ok_or(Rejection::UnknownHost)?;
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let is_local = !name.contains('.') || name.ends_with(".local");
        if is_address || is_local || self.allowed_names.contains(&name) {
            Ok(())
        } else {
            Err(Rejection::UnknownHost)
        }
    }

    /// Checks that a page is the server's own: from the `Host` that it asks for, or `public_url`.
    pub(super) fn check_origin(&self, origin: &str, host: &str) -> Result<(), Rejection> {
        let (_scheme, page_host) = origin.split_once("://").ok_or(Rejection::ForeignOrigin)?;
        if page_host.eq_ignore_ascii_case(host) || self.public_origin.as_deref() == Some(origin) {
            return Ok(());
        }
        match page_host.rsplit_once(':') {
            Some((name, _port)) if name.eq_ignore_ascii_case(host) => Err(Rejection::PortDropped),
            _ => Err(Rejection::ForeignOrigin),
        }
    }
}

/// The name in a `Host` header or a web address, in lower case and with no port or final dot.
fn host_name(text: &str) -> Option<String> {
    let uri: Uri = text.parse().ok()?;
    Some(uri.host()?.trim_end_matches('.').to_ascii_lowercase())
}

//! What the server prints as it starts: how to connect.

use itertools::Itertools;

use crate::server::Server;
use crate::store::DataLocation;
use crate::tcp::reach::{host_of, reachable_at};

pub(super) fn directions(server: &Server) -> String {
    let (address, site) = (server.local_addr(), server.site());
    let (host, port) = (host_of(address), address.port());
    let mut lines = vec![format!("listening on {address}")];
    lines.extend(server.web_addr().map(|web| format!("web on {web}")));
    lines.push(format!(
        "\nTo play:\n    nc {host} {port}\n    telnet {host} {port}"
    ));
    if let Some(site) = site {
        lines.push(format!("    {}", site.url()));
        lines.push(format!("For the projector:\n    {}board", site.url()));
        lines.push(format!(
            "For the teacher only, so keep it off the projector:\n    {}",
            site.host_link()
        ));
    }
    lines.push(String::new());
    match &reachable_at(address)[..] {
        _ if address.ip().is_loopback() => {
            lines.push(match site {
                Some(site) if !site.is_local() => "Only this machine can use nc or telnet. To let others in, start with --lan.",
                _ => "Only this machine can connect. To let others in, start with --lan.",
            }.into());
        }
        [only] if only.is_loopback() => {
            lines.push(
                "This machine has no network address, so nobody else can connect yet.".into(),
            );
        }
        [] | [_] => {}
        [_, others @ ..] => lines.push(format!(
            "If that address fails, try: {}",
            others.iter().join(", ")
        )),
    }
    lines.push(match server.data() {
        DataLocation::File(path) => format!("Results are saved in {}", path.display()),
        DataLocation::Memory(_) => {
            "Results are not saved: they last until the server stops.".into()
        }
    });
    lines.push("Press Ctrl-C to stop.\n".into());
    lines.join("\n")
}

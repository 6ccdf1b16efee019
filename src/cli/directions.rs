//! What the server prints as it starts: how to connect.

use std::net::SocketAddr;

use itertools::Itertools;

use crate::assembly::Server;
use crate::classroom::networks::{Networks, as_typed};
use crate::classroom::store::DataLocation;
use crate::classroom::web::Site;

/// This may block, to ask the system for its networks.
pub(super) fn directions(server: &Server) -> String {
    let listener = server.local_addr();
    let networks = if listener.ip().is_unspecified() {
        Networks::scan()
    } else {
        Networks::default()
    };
    let host = as_typed(networks.best(listener, None));
    let port = listener.port();

    let mut lines = vec![format!("listening on {listener}")];
    lines.extend(server.web_addr().map(|web| format!("web on {web}")));
    lines.push(format!(
        "\nTo play:\n    nc {host} {port}\n    telnet {host} {port}"
    ));
    if let Some(site) = server.classroom().site() {
        lines.push(format!("    {}", site.url()));
        lines.push(format!("For the projector:\n    {}board", site.url()));
        lines.push(format!(
            "For the teacher only, so keep it off the projector:\n    {}",
            site.host_link()
        ));
    }
    lines.push(String::new());
    let web_is_open = server
        .classroom()
        .site()
        .is_some_and(|site| !site.is_local());
    if server.classroom().site().is_some_and(Site::offers_lan) {
        lines.push("To let the class in, press the button on the teacher's page.".into());
        lines.push("Keep this window open during the lesson. Closing it stops the server.".into());
    } else {
        lines.extend(advice_on_reach(listener, &networks, web_is_open));
    }
    lines.push(match server.classroom().data() {
        DataLocation::File(path) => format!("Results are saved in {}", path.display()),
        DataLocation::Memory(_) => {
            "Results are not saved: they last until the server stops.".into()
        }
    });
    lines.push("Press Ctrl-C to stop.\n".into());
    lines.join("\n")
}

/// Says who cannot connect, or which other addresses there are to try.
fn advice_on_reach(listener: SocketAddr, networks: &Networks, web_is_open: bool) -> Option<String> {
    if listener.ip().is_loopback() {
        let ability = if web_is_open {
            "use nc or telnet"
        } else {
            "connect"
        };
        return Some(format!(
            "Only this machine can {ability}. To let others in, start with --lan."
        ));
    }
    if networks.best(listener, None).is_loopback() {
        return Some("This machine has no network address, so nobody else can connect yet.".into());
    }
    let others = networks.choices(listener).skip(1);
    let others = others.map(|other| other.ip).join(", ");
    (!others.is_empty()).then(|| format!("If that address fails, try: {others}"))
}

//! What the server prints as it starts: how to connect.

use std::net::{IpAddr, Ipv4Addr};

use crate::server::Server;
use crate::store::Place;
use crate::tcp::reachable_at;

pub(super) fn directions(server: &Server) -> String {
    let address = server.local_addr();
    let ips = reachable_at(address);
    let host = match ips[0] {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".to_owned(),
        ip => ip.to_string(),
    };
    let port = address.port();
    let mut lines = vec![
        format!("listening on {address}"),
        String::new(),
        "To play:".to_owned(),
        format!("    nc {host} {port}"),
        format!("    telnet {host} {port}"),
        String::new(),
    ];
    if address.ip().is_loopback() {
        lines.push("Only this machine can connect. To let others in, start with --lan.".into());
    } else if ips[0].is_loopback() {
        lines.push("This machine has no network address, so nobody else can connect yet.".into());
    } else if let [_, others @ ..] = &ips[..]
        && !others.is_empty()
    {
        let others: Vec<String> = others.iter().map(IpAddr::to_string).collect();
        lines.push(format!("If that address fails, try: {}", others.join(", ")));
    }
    lines.push(match server.data() {
        Place::File(path) => format!("Results are saved in {}", path.display()),
        Place::Memory(_) => "Results are not saved: they last until the server stops.".into(),
    });
    lines.push("Press Ctrl-C to stop.\n".into());
    lines.join("\n")
}

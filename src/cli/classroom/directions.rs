//! What the classroom adds to the directions: the pages, the room's network and the data file.

use std::net::SocketAddr;

use itertools::Itertools;

use crate::assembly::Server;
use crate::classroom::networks::{Networks, as_typed};
use crate::classroom::web::Site;
use crate::cli::directions::Directions;
use crate::config::Settings;

/// This may block, to ask the system for its networks.
pub(in crate::cli) fn directions(settings: &Settings, server: &Server) -> Directions {
    let (listener, site) = (server.local_addr(), server.classroom().site());
    let networks = if listener.ip().is_unspecified() {
        Networks::scan()
    } else {
        Networks::default()
    };
    let mut directions = Directions::new(listener);
    directions.web = server.web_addr();
    directions.host = as_typed(networks.best(listener, None));
    if let Some(site) = site {
        directions.links = vec![
            format!("    {}", site.url()),
            format!("For the projector:\n    {}board", site.url()),
            if settings.web.hides_key {
                "For the teacher's link, run this with the server's --config or --data:\n    laststick key".into()
            } else {
                format!(
                    "For the teacher only, so keep it off the projector:\n    {}",
                    site.host_link()
                )
            },
        ];
    }
    directions.reach = if site.is_some_and(Site::offers_lan) {
        vec![
            "To let the class in, press the button on the teacher's page.".into(),
            "Keep this window open during the lesson. Closing it stops the server.".into(),
        ]
    } else {
        let web_is_open = site.is_some_and(|site| !site.is_local());
        Vec::from_iter(advice_on_reach(listener, &networks, web_is_open))
    };
    if let Some(address) = &settings.web.terminal_address {
        (directions.host, directions.port) = (address.host.clone(), address.port);
        // The operator has said how players get in, so the machine's own addresses do not matter.
        directions
            .reach
            .retain(|_| site.is_some_and(Site::offers_lan));
    } else if settings.server.proxy_protocol {
        directions.reach = vec![
            "That port admits only the balancer. Give the address to show with --terminal-address."
                .into(),
        ];
    }
    if let Some(path) = server.classroom().data().path() {
        directions.results = format!("Results are saved in {}", path.display());
    }
    directions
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

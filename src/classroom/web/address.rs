//! The address that pupils are given, which follows the network and the teacher's choice.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::info;

use crate::classroom::networks::{LocalAddress, Networks, as_typed};
use crate::config::{PublicUrl, TerminalAddress, WebSettings};
use crate::server::on_every_interface;

/// How long a change of network can go unnoticed.
const SCAN_INTERVAL: Duration = Duration::from_secs(5);

/// How to join the game. Reading it never asks the system, so any task may do so.
#[derive(Debug)]
pub(super) struct JoinAddress {
    web: SocketAddr,
    players: SocketAddr,
    public_url: Option<PublicUrl>,
    terminal_address: Option<TerminalAddress>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    networks: Networks,
    /// The teacher's choice. It is kept while the machine lacks that address, in case it returns.
    chosen: Option<IpAddr>,
    /// Whether both listeners have taken every interface since the start.
    is_widened: bool,
}

impl State {
    fn listening_on(&self, at_start: SocketAddr) -> SocketAddr {
        if self.is_widened {
            on_every_interface(at_start)
        } else {
            at_start
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is not one of the addresses that the server can be reached at just now.")]
pub(super) struct NotAChoice;

impl JoinAddress {
    /// If a listener takes every interface, this blocks for one first look at the networks.
    pub(super) fn new(web: SocketAddr, players: SocketAddr, settings: &WebSettings) -> Self {
        let address = Self {
            web,
            players,
            public_url: settings.public_url.clone(),
            terminal_address: settings.terminal_address.clone(),
            state: Mutex::default(),
        };
        if address.depends_on_networks() {
            address.set_networks(Networks::scan());
        }
        address
    }

    /// The play page's address. It ends with a slash.
    pub(super) fn url(&self) -> String {
        if let Some(PublicUrl { origin, path }) = &self.public_url {
            return format!("{origin}{path}");
        }
        let port = self.web.port();
        match self.best(self.web) {
            IpAddr::V6(ip) => format!("http://[{ip}]:{port}/"),
            ip => format!("http://{}:{port}/", as_typed(ip)),
        }
    }

    /// Whether [`url`](Self::url) works only on this machine.
    pub(super) fn is_local(&self) -> bool {
        self.public_url.is_none() && self.best(self.web).is_loopback()
    }

    /// Whether the server was started with no way in for another machine's browser.
    pub(super) fn is_on_loopback_alone(&self) -> bool {
        self.public_url.is_none() && self.web.ip().is_loopback()
    }

    /// Records that both listeners now take every interface. `networks` is a fresh scan.
    pub(super) fn widen(&self, networks: Networks) {
        self.set_networks(networks);
        self.state().is_widened = true;
    }

    pub(super) fn is_widened(&self) -> bool {
        self.state().is_widened
    }

    pub(super) fn nc_line(&self) -> String {
        if let Some(TerminalAddress { host, port }) = &self.terminal_address {
            return format!("nc {host} {port}");
        }
        let host = as_typed(self.best(self.players));
        format!("nc {host} {}", self.players.port())
    }

    /// The addresses that the teacher can choose from, the likeliest first.
    pub(super) fn choices(&self) -> Vec<LocalAddress> {
        let state = self.state();
        let choices = [self.web, self.players]
            .into_iter()
            .flat_map(|listener| state.networks.choices(state.listening_on(listener)));
        choices.unique_by(|choice| choice.ip).cloned().collect()
    }

    /// The teacher's choice, if it is in force.
    pub(super) fn chosen(&self) -> Option<IpAddr> {
        let chosen = self.state().chosen;
        chosen.filter(|&ip| self.is_choice(ip))
    }

    /// Gives out that address from now on, or with `None` the likeliest.
    pub(super) fn choose(&self, ip: Option<IpAddr>) -> Result<(), NotAChoice> {
        if ip.is_some_and(|ip| !self.is_choice(ip)) {
            return Err(NotAChoice);
        }
        self.state().chosen = ip;
        Ok(())
    }

    /// Keeps the address up to date until the future is dropped. At most one scan runs at a time.
    pub(super) async fn follow_networks(&self) -> Infallible {
        loop {
            sleep(SCAN_INTERVAL).await;
            // A scan that fails leaves the last one's addresses in place.
            if self.depends_on_networks()
                && let Ok(networks) = spawn_blocking(Networks::scan).await
            {
                let before = self.url();
                self.set_networks(networks);
                let url = self.url();
                if url != before {
                    info!(url, "the network has changed, and so has the address");
                }
            }
        }
    }

    fn depends_on_networks(&self) -> bool {
        self.web.ip().is_unspecified() || self.players.ip().is_unspecified() || self.is_widened()
    }

    fn set_networks(&self, networks: Networks) {
        self.state().networks = networks;
    }

    fn is_choice(&self, ip: IpAddr) -> bool {
        self.choices().iter().any(|choice| choice.ip == ip)
    }

    fn best(&self, listener: SocketAddr) -> IpAddr {
        let state = self.state();
        state
            .networks
            .best(state.listening_on(listener), state.chosen)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn networks(ips: &[&str]) -> Networks {
        let address = |ip: &&str| LocalAddress {
            ip: ip.parse().unwrap(),
            interface: "wlan0".to_owned(),
        };
        ips.iter().map(address).collect()
    }

    fn on_every_interface() -> JoinAddress {
        JoinAddress {
            web: "[::]:8023".parse().unwrap(),
            players: "0.0.0.0:2323".parse().unwrap(),
            public_url: None,
            terminal_address: None,
            state: Mutex::default(),
        }
    }

    #[test]
    fn the_address_follows_the_network() {
        let address = on_every_interface();
        assert!(address.is_local());
        address.set_networks(networks(&["192.168.1.20"]));
        assert!(!address.is_local());
        assert_eq!(address.url(), "http://192.168.1.20:8023/");
        assert_eq!(address.nc_line(), "nc 192.168.1.20 2323");
        address.set_networks(networks(&["fd00::2"]));
        assert_eq!(address.url(), "http://[fd00::2]:8023/");
        assert_eq!(address.nc_line(), "nc localhost 2323");
    }

    #[test]
    fn the_address_leaves_loopback_once_the_listeners_do() {
        let loopback = |port| SocketAddr::from(([127, 0, 0, 1], port));
        let settings = crate::Config::default().0.web;
        let address = JoinAddress::new(loopback(8023), loopback(2323), &settings);
        assert_eq!(address.url(), "http://localhost:8023/");
        assert!(!address.depends_on_networks());
        address.widen(networks(&["192.168.1.20", "10.0.0.7"]));
        assert_eq!(address.url(), "http://192.168.1.20:8023/");
        assert_eq!(address.nc_line(), "nc 192.168.1.20 2323");
        assert_eq!(address.choices().len(), 2);
        assert!(address.depends_on_networks());
    }

    #[test]
    fn the_teachers_choice_holds_whenever_the_machine_has_that_address() {
        let address = on_every_interface();
        let both = ["192.168.1.20", "10.0.0.7"];
        address.set_networks(networks(&both));
        assert_eq!(address.choose("10.0.0.8".parse().ok()), Err(NotAChoice));
        address.choose("10.0.0.7".parse().ok()).unwrap();
        assert_eq!(address.nc_line(), "nc 10.0.0.7 2323");

        address.set_networks(networks(&both[..1]));
        assert_eq!(address.url(), "http://192.168.1.20:8023/");
        assert_eq!(address.chosen(), None);
        address.set_networks(networks(&both));
        assert_eq!(address.url(), "http://10.0.0.7:8023/");
        address.choose(None).unwrap();
        assert_eq!(address.url(), "http://192.168.1.20:8023/");
    }
}

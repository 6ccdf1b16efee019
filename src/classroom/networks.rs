//! The addresses by which others can reach a listener.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use netdev::Interface;
use netdev::interface::types::InterfaceType;

/// How the names of interfaces to containers, virtual machines and private networks begin. Many of
/// them look like Ethernet in every other way.
const VIRTUAL_PREFIXES: [&str; 19] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "incusbr",
    "lxcbr",
    "lxdbr",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "vmnet",
    "wg",
    "zerotier",
    "zt",
];

/// One of this machine's addresses on a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LocalAddress {
    pub(crate) ip: IpAddr,
    /// The interface's name as the system shows it to people, such as `wlan0` or `Wi-Fi`.
    pub(crate) interface: String,
}

/// This machine's addresses at one moment, the likeliest to work from across the room first.
#[derive(Debug, Default)]
pub(crate) struct Networks(Vec<LocalAddress>);

impl Networks {
    /// Asks the system, which blocks.
    pub(crate) fn scan() -> Self {
        let mut interfaces = netdev::get_interfaces();
        interfaces.retain(|interface| interface.is_running() && !interface.is_loopback());
        Self::rank(&interfaces)
    }

    fn rank(interfaces: &[Interface]) -> Self {
        let mut addresses: Vec<_> = interfaces
            .iter()
            .flat_map(|it| it.ip_addrs().into_iter().map(move |ip| (it, ip)))
            .filter(|&(_, ip)| !is_link_local(ip))
            .collect();
        // The default route comes last among the signs, because a VPN takes it over.
        addresses.sort_by_cached_key(|(interface, ip)| {
            (
                leads_elsewhere(interface),
                ip.is_ipv6(),
                interface.gateway.is_none(),
                !interface.is_physical(),
                !interface.default,
                // Scans list the interfaces in no fixed order, and the address must not waver.
                interface.index,
            )
        });
        let addresses = addresses.into_iter().map(|(interface, ip)| LocalAddress {
            ip,
            interface: shown_name(interface).to_owned(),
        });
        addresses.collect()
    }

    /// The addresses to choose from for a listener. One that is bound to a single address has none.
    pub(crate) fn choices(&self, listener: SocketAddr) -> impl Iterator<Item = &LocalAddress> {
        self.0.iter().filter(move |address| {
            listener.ip().is_unspecified() && (address.ip.is_ipv4() || listener.is_ipv6())
        })
    }

    /// The address to give out for a listener: `preferred` if it is a choice, or else the
    /// likeliest. On no network at all, that is the loopback address.
    pub(crate) fn best(&self, listener: SocketAddr, preferred: Option<IpAddr>) -> IpAddr {
        if !listener.ip().is_unspecified() {
            return listener.ip();
        }
        let choices = || self.choices(listener).map(|address| address.ip);
        choices()
            .find(|&ip| Some(ip) == preferred)
            .or_else(|| choices().next())
            .unwrap_or(Ipv4Addr::LOCALHOST.into())
    }
}

/// Keeps the order of the addresses, so the likeliest must come first.
impl FromIterator<LocalAddress> for Networks {
    fn from_iter<I: IntoIterator<Item = LocalAddress>>(addresses: I) -> Self {
        Self(addresses.into_iter().collect())
    }
}

/// An address as somebody would type it after `nc` or `telnet`.
pub(crate) fn as_typed(ip: IpAddr) -> String {
    match ip {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".to_owned(),
        ip => ip.to_string(),
    }
}

/// Whether an interface leads to something other than the network that the room is on.
fn leads_elsewhere(interface: &Interface) -> bool {
    use InterfaceType::{Ppp, ProprietaryVirtual, Tunnel, Wwan};
    let name = shown_name(interface).to_ascii_lowercase();
    interface.is_point_to_point()
        || matches!(interface.if_type, Ppp | ProprietaryVirtual | Tunnel | Wwan)
        || VIRTUAL_PREFIXES.iter().any(|it| name.starts_with(it))
}

/// On Windows an interface's own name is a GUID.
fn shown_name(interface: &Interface) -> &str {
    interface.friendly_name.as_ref().unwrap_or(&interface.name)
}

fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

#[cfg(test)]
mod tests {
    use netdev::NetworkDevice;
    use netdev::ipnet::IpNet;

    use super::*;

    fn interface(name: &str, ips: &[&str]) -> Interface {
        let mut interface = Interface::dummy();
        interface.name = name.to_owned();
        for ip in ips {
            match IpNet::from(ip.parse::<IpAddr>().unwrap()) {
                IpNet::V4(net) => interface.ipv4.push(net),
                IpNet::V6(net) => interface.ipv6.push(net),
            }
        }
        interface
    }

    fn with_gateway(mut interface: Interface) -> Interface {
        interface.gateway = Some(NetworkDevice::new());
        interface
    }

    fn choices(interfaces: &[Interface], listener: &str) -> Vec<String> {
        let networks = Networks::rank(interfaces);
        let choices = networks.choices(listener.parse().unwrap());
        choices.map(|address| address.ip.to_string()).collect()
    }

    #[test]
    fn the_room_comes_before_containers_and_ipv6() {
        let interfaces = [
            interface("docker0", &["172.17.0.1"]),
            interface("wlan0", &["fd00::2", "fe80::1", "192.168.1.20"]),
        ];
        let all = ["192.168.1.20", "fd00::2", "172.17.0.1"];
        assert_eq!(choices(&interfaces, "[::]:1"), all);
        assert_eq!(choices(&interfaces, "0.0.0.0:1"), [all[0], all[2]]);
        assert!(choices(&interfaces, "127.0.0.1:1").is_empty());
    }

    #[test]
    fn the_room_comes_before_a_tunnel_that_has_the_default_route() {
        for name in ["wg0", "tailscale0", "podman0", "vEthernet (WSL)"] {
            let mut other = with_gateway(interface(name, &["10.8.0.2"]));
            other.default = true;
            let interfaces = [other, interface("wlan0", &["192.168.1.20"])];
            assert_eq!(choices(&interfaces, "0.0.0.0:1")[0], "192.168.1.20");
        }
    }

    #[test]
    fn a_network_with_a_router_comes_before_one_without() {
        let interfaces = [
            interface("lab0", &["10.0.0.1"]),
            with_gateway(interface("br0", &["192.168.1.20"])),
        ];
        assert_eq!(choices(&interfaces, "0.0.0.0:1")[0], "192.168.1.20");
    }

    #[test]
    fn equals_keep_their_order_from_one_scan_to_the_next() {
        let first = interface("eth0", &["10.0.0.7"]);
        let mut second = interface("eth1", &["10.0.1.7"]);
        second.index = first.index + 1;
        assert_eq!(
            choices(&[first.clone(), second.clone()], "0.0.0.0:1"),
            choices(&[second, first], "0.0.0.0:1")
        );
    }

    #[test]
    fn on_no_network_only_this_machine_is_left() {
        let best = Networks::default().best("0.0.0.0:1".parse().unwrap(), None);
        assert!(best.is_loopback());
    }
}

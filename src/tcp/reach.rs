//! The addresses by which others can reach a listener.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// Interfaces that lead to containers, virtual machines or tunnels rather than to the room.
const VIRTUAL: [&str; 9] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "tun",
    "utun",
    "vEthernet",
];

/// At least one address, the likeliest to work from another machine first.
pub(crate) fn reachable_at(listener: SocketAddr) -> Vec<IpAddr> {
    if !listener.ip().is_unspecified() {
        return vec![listener.ip()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces
        .into_iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(|interface| (interface.ip(), interface.name))
        .filter(|(ip, _)| ip.is_ipv4() || listener.is_ipv6());
    best_first(usable.collect())
}

/// What to type to reach a listener, without its port.
pub(crate) fn host_of(listener: SocketAddr) -> String {
    match reachable_at(listener)[0] {
        IpAddr::V4(Ipv4Addr::LOCALHOST) => "localhost".to_owned(),
        ip => ip.to_string(),
    }
}

fn best_first(mut interfaces: Vec<(IpAddr, String)>) -> Vec<IpAddr> {
    interfaces.sort_by_key(|(ip, name)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        (is_virtual, ip.is_ipv6())
    });
    if interfaces.is_empty() {
        return vec![Ipv4Addr::LOCALHOST.into()];
    }
    interfaces.into_iter().map(|(ip, _)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_comes_before_containers_and_ipv6() {
        let [docker, six, wifi]: [IpAddr; 3] =
            ["172.17.0.1", "fd00::2", "192.168.1.20"].map(|ip| ip.parse().unwrap());
        let interfaces = [(docker, "docker0"), (six, "wlan0"), (wifi, "wlan0")];
        let sorted = best_first(interfaces.map(|(ip, name)| (ip, name.to_owned())).into());
        assert_eq!(sorted, [wifi, six, docker]);
        assert!(best_first(Vec::new())[0].is_loopback());
    }
}

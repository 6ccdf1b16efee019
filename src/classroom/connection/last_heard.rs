//! When the system last had a packet from a client. A terminal sends nothing while its player
//! thinks, but its machine answers keep-alive probes.

use std::time::Duration;

use tokio::net::TcpStream;

/// Linux answers through sock_diag(7), the one way to a socket's `tcp_info` that needs no `unsafe`.
#[cfg(target_os = "linux")]
pub(super) fn ago(stream: &TcpStream) -> Option<Duration> {
    use std::net::SocketAddr;
    use std::sync::{LazyLock, Mutex};

    use netlink_packet_core::{NLM_F_REQUEST, NetlinkMessage, NetlinkPayload};
    use netlink_packet_sock_diag::inet::nlas::Nla;
    use netlink_packet_sock_diag::inet::{ExtensionFlags, InetRequest, SocketId, StateFlags};
    use netlink_packet_sock_diag::{AF_INET, AF_INET6, IPPROTO_TCP, SockDiagMessage};
    use netlink_sys::Socket;
    use netlink_sys::protocols::NETLINK_SOCK_DIAG;

    /// The kernel has answered by the time that a request is sent, so nothing waits on this.
    static KERNEL: LazyLock<Option<Mutex<Socket>>> = LazyLock::new(|| {
        let socket = Socket::new(NETLINK_SOCK_DIAG).ok()?;
        socket.set_non_blocking(true).ok()?;
        Some(Mutex::new(socket))
    });
    const ANY_COOKIE: [u8; 8] = [0xff; 8];

    let own = stream.local_addr().ok()?;
    let peer = stream.peer_addr().ok()?;
    let (family, interface_id) = match peer {
        SocketAddr::V4(_) => (AF_INET, 0),
        SocketAddr::V6(peer) => (AF_INET6, peer.scope_id()),
    };
    let mut request = NetlinkMessage::from(SockDiagMessage::InetRequest(InetRequest {
        family,
        protocol: IPPROTO_TCP,
        extensions: ExtensionFlags::INFO,
        states: StateFlags::all(),
        socket_id: SocketId {
            source_address: own.ip(),
            source_port: own.port(),
            destination_address: peer.ip(),
            destination_port: peer.port(),
            interface_id,
            cookie: ANY_COOKIE,
        },
    }));
    request.header.flags = NLM_F_REQUEST;
    request.finalize();
    let mut bytes = vec![0; request.buffer_len()];
    request.serialize(&mut bytes);

    let mut answer = Vec::with_capacity(1024);
    {
        let kernel = KERNEL.as_ref()?.lock().ok()?;
        kernel.send(&bytes, 0).ok()?;
        kernel.recv(&mut answer, 0).ok()?;
    }
    let NetlinkPayload::InnerMessage(SockDiagMessage::InetResponse(found)) =
        NetlinkMessage::deserialize(&answer).ok()?.payload
    else {
        return None;
    };
    // For a connection that has gone, the kernel describes the listener, which has no peer.
    let mut of_this_socket = found
        .nlas
        .iter()
        .filter(|_| found.header.socket_id.destination_port == peer.port());
    of_this_socket.find_map(|attribute| match attribute {
        Nla::TcpInfo(info) => Some(Duration::from_millis(
            info.last_ack_recv.min(info.last_data_recv).into(),
        )),
        _ => None,
    })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn ago(_: &TcpStream) -> Option<Duration> {
    None
}

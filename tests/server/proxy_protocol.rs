//! The PROXY header, with the flag and without it.

use crate::support::{Client, REMOVE, START, Server, laststick};

fn claim(server: &Server, address: &str, then: &str) -> Client {
    let mut client = Client::connect(server.address);
    client.send(format!(
        "PROXY TCP4 {address} 127.0.0.1 4000 2323\r\n{then}"
    ));
    client
}

#[test]
fn limits_and_logs_see_the_address_in_the_header() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "server.max_connections_per_address = 1").unwrap();
    let mut command = laststick(&["--proxy-protocol", "--config"]);
    command.arg(file.path()).env("RUST_LOG", "laststick=debug");
    let server = Server::spawn(command);

    let mut first = claim(&server, "192.0.2.1", "7\n");
    first.read_through(REMOVE);
    let mut second = claim(&server, "192.0.2.2", "");
    second.read_through(START);
    let refusal = claim(&server, "192.0.2.1", "").read_to_end();
    assert!(refusal.contains("full for your address"), "{refusal}");
    crate::support::eventually(|| server.log().contains("192.0.2.2:4000").then_some(()));
}

#[test]
#[cfg(feature = "classroom")]
fn with_the_flag_a_connection_without_a_header_is_told_so_and_closed() {
    let server = Server::start(&["--proxy-protocol"]);
    let clients = ["", "7\r\n", "PROXY TCP4 nonsense\r\n", "PROXY TCP4 192."].map(|opening| {
        let mut client = Client::connect(server.address);
        client.send(opening);
        client
    });
    for mut client in clients {
        let reply = client.read_to_end();
        assert!(reply.starts_with("This port takes only"), "{reply}");
    }
    let metrics = server.get("/metrics");
    assert!(
        metrics.contains(r#"{reason="no_proxy_header"} 4"#),
        "{metrics}"
    );
}

#[test]
fn a_header_may_come_after_a_retransmission() {
    let server = Server::start(&["--proxy-protocol"]);
    let mut client = Client::connect(server.address);
    std::thread::sleep(std::time::Duration::from_secs(3));
    client.send("PROXY TCP4 192.0.2.1 127.0.0.1 4000 2323\r\n");
    client.read_through(START);
}

#[test]
fn without_the_flag_a_header_claims_nothing() {
    let server = Server::with_config("server.max_connections_per_address = 1");
    let mut first = claim(&server, "192.0.2.1", "");
    first.read_through("Please type a whole number");
    let refusal = claim(&server, "192.0.2.2", "").read_to_end();
    assert!(refusal.contains("full for your address"), "{refusal}");
}

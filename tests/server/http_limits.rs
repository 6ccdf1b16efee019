//! At the limit on HTTP connections, idle ones make way and busy ones finish.

use crate::support::{Client, Server, eventually};

const MAKING_WAY: &str = "idle ones are making way";
const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";

/// A server that serves 6 connections from one address, and lets 42 more wait.
fn small_server() -> Server {
    Server::with_config("server.max_connections_per_address = 1")
}

fn kept_alive(server: &Server) -> Client {
    let mut client = Client::connect(server.web_address());
    client.send(HEALTH);
    client.read_through("\r\n\r\nok\n");
    client
}

/// A request that is being answered, and stays so until the body `{}` is sent.
fn busy(server: &Server) -> Client {
    let mut client = Client::connect(server.web_address());
    client.send(format!(
        "POST /api/host/cards HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\
         Content-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n",
        server.host_key()
    ));
    client.read_through("100 Continue\r\n\r\n");
    client
}

#[test]
fn idle_connections_make_way_only_above_the_limit() {
    let server = small_server();
    let _idle = [(); 6].map(|()| kept_alive(&server));
    assert!(!server.log().contains(MAKING_WAY));
    kept_alive(&server);
    eventually(|| server.log().contains(MAKING_WAY).then_some(()));
}

#[test]
fn silent_connections_and_unfinished_heads_make_way_too() {
    for sent in ["", "GET / HT"] {
        let server = small_server();
        // If each six kept their permits until their heads timed out, the wait would be too long.
        let _idle = [(); 47].map(|()| {
            let mut client = Client::connect(server.web_address());
            client.send(sent);
            client
        });
        kept_alive(&server);
    }
}

#[test]
fn busy_connections_finish_while_a_bounded_queue_waits() {
    let server = small_server();
    let busy = [(); 6].map(|()| busy(&server));
    let waiting = [(); 42].map(|()| {
        let mut client = Client::connect(server.web_address());
        client.send(HEALTH);
        client
    });
    assert_eq!(Client::connect(server.web_address()).read_to_end(), "");
    eventually(|| server.log().contains("being refused").then_some(()));
    eventually(|| server.log().contains(MAKING_WAY).then_some(()));

    for (number, mut client) in busy.into_iter().enumerate() {
        client.send("{}");
        let head = client.read_through("\r\n\r\n");
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        assert!(number > 0 || head.contains("connection: close"), "{head}");
    }
    for mut client in waiting {
        client.read_through("\r\n\r\nok\n");
    }
}

//! HTTP and the WebSocket as their standards have them, and the names that the server answers to.

use std::io::Write;
use std::net::Shutdown;

use serde_json::Value;
use tungstenite::Message;
use tungstenite::protocol::CloseFrame;

use crate::support::{Client, Server, eventually};

const FINAL_TEXT: u8 = 0x81;
const FINAL_CLOSE: u8 = 0x88;

/// A short frame from a client. Its mask is zero, which leaves the payload as it is.
fn frame(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    let length = u8::try_from(payload.len()).unwrap();
    [&[first_byte, 0x80 | length, 0, 0, 0, 0], payload].concat()
}

/// Reads to the end of the connection, which must be clean, and returns the server's close code.
fn close_code(socket: &mut tungstenite::WebSocket<std::net::TcpStream>) -> Option<u16> {
    let close = loop {
        if let Message::Close(close) = socket.read().unwrap() {
            break close;
        }
    };
    let end = socket.read().unwrap_err();
    assert!(matches!(end, tungstenite::Error::ConnectionClosed), "{end}");
    close.map(|close| close.code.into())
}

#[test]
fn a_close_is_answered_with_its_own_code() {
    let server = Server::start(&[]);
    for (line, code) in [("7", Some(1000)), ("join Ann", Some(1001)), ("", None)] {
        let mut socket = server.socket();
        socket.ask(line);
        let close = code.map(|code: u16| CloseFrame {
            code: code.into(),
            reason: "done".into(),
        });
        socket.0.close(close).unwrap();
        assert_eq!(close_code(&mut socket.0), code, "{line}");
    }
}

#[test]
fn each_kind_of_bad_frame_has_its_close_code() {
    let server = Server::start(&[]);
    let too_big = [
        &[FINAL_TEXT, 0xff][..],
        &70_000_u64.to_be_bytes(),
        &[0; 70_004],
    ]
    .concat();
    let cases = [
        ("no mask", vec![FINAL_TEXT, 1, b'7'], 1002),
        ("a reserved bit", frame(0xc1, b"7"), 1002),
        ("an unknown opcode", frame(0x83, b"7"), 1002),
        ("a stray continuation", frame(0x80, b"7"), 1002),
        ("a ping in pieces", frame(0x09, b""), 1002),
        ("half a close code", frame(FINAL_CLOSE, &[3]), 1002),
        ("the close code 1005", frame(FINAL_CLOSE, &[3, 237]), 1002),
        ("bad UTF-8", frame(FINAL_TEXT, b"Zo\xeb"), 1007),
        ("a bad reason", frame(FINAL_CLOSE, b"\x03\xe8\xff"), 1007),
        ("too big", too_big, 1009),
    ];
    for (number, (fault, bytes, code)) in cases.into_iter().enumerate() {
        for first_line in ["7".to_owned(), format!("join Pupil {}", number + 20)] {
            let mut socket = server.socket();
            socket.ask(&first_line);
            socket.0.get_mut().write_all(&bytes).unwrap();
            assert_eq!(close_code(&mut socket.0), Some(code), "{fault}");
        }
    }
}

#[test]
fn a_half_closed_request_is_answered() {
    let server = Server::start(&[]);
    // Whether the server sees the end of input before it has answered is a race, so try it often.
    for _ in 0..20 {
        let mut client = Client::connect(server.web_address());
        client.send("GET /api/board HTTP/1.1\r\nHost: localhost\r\n\r\n");
        client.stream().shutdown(Shutdown::Write).unwrap();
        let response = client.read_to_end();
        assert!(response.starts_with("HTTP/1.1 200"), "{response:?}");
        assert!(response.ends_with('}'), "{response:?}");
    }
}

#[test]
fn by_default_a_public_name_opens_no_route_but_the_health_checks() {
    let server = Server::start(&[]);
    let key = format!("Bearer {}", server.host_key());
    let headers = [
        ("Host", "rebound.example"),
        ("Origin", "http://rebound.example"),
        ("Authorization", &key),
    ];
    for path in [
        "/",
        "/board",
        "/host",
        "/assets/shared/dom.js",
        "/ws",
        "/api/board",
        "/api/host/players",
        "/api/host/no-such-route",
        "/qr.svg",
        "/metrics",
        "/no-such-page",
    ] {
        let response = server.request("GET", path, &headers, "");
        assert_eq!(response.status(), 403, "{path}");
        assert!(response.body().contains("web.allowed_hosts"), "{path}");
    }
    for path in ["/healthz", "/readyz"] {
        assert_eq!(server.request("GET", path, &headers, "").status(), 200);
    }
}

#[test]
fn allowed_hosts_lets_in_its_names_and_those_that_cannot_be_rebound() {
    let server = Server::with_config(
        "web.allowed_hosts = ['Nim.Example.org', 'http://lab.example:8023/']
         web.public_url = 'https://school.example/nim'",
    );
    for (host, status) in [
        ("nim.example.org", 200),
        ("NIM.example.org.:8023", 200),
        ("lab.example", 200),
        ("school.example", 200),
        ("localhost:8023", 200),
        ("192.168.1.20:8023", 200),
        ("[fd00::2]:8023", 200),
        ("teacher-laptop:8023", 200),
        ("Teacher-Laptop.local.", 200),
        ("laptop.local.rebound.example", 403),
        ("rebound.notlocal", 403),
        ("example.org", 403),
        ("nim.example.org.rebound.example", 403),
        ("localhost.rebound.example", 403),
        ("127.0.0.1.rebound.example", 403),
    ] {
        let response = server.request("GET", "/", &[("Host", host)], "");
        assert_eq!(response.status(), status, "{host}");
    }
}

#[test]
fn a_page_can_ask_why_its_websocket_does_not_open() {
    let server = Server::start(&[]);
    for (host, cause, code) in [
        ("nim.local", "drops the port", "port_dropped"),
        (
            "127.0.0.1:8023",
            "replaces the Host header",
            "foreign_origin",
        ),
        ("nim.local:8080", "Upgrade", "no_upgrade"),
    ] {
        let path = "/ws?diagnose=http://nim.local:8080";
        let response = server.request("GET", path, &[("Host", host)], "");
        let answer: Value = response.body().parse().unwrap();
        assert!(
            answer["cause"].as_str().unwrap().contains(cause),
            "{answer}"
        );
        assert_eq!(answer["code"], code);
    }
}

#[test]
fn each_cause_of_rejection_is_logged_once_and_harmlessly() {
    let server = Server::start(&[]);
    let refuse = |host: &str, origin: &[u8]| {
        let mut client = Client::connect(server.web_address());
        let start = format!("GET /ws HTTP/1.1\r\nConnection: close\r\nHost: {host}\r\nOrigin: ");
        client.send([start.as_bytes(), origin, b"\r\n\r\n"].concat());
        client.read_to_end()
    };
    let odd_origin = [&b"http://\xc2\x9b31m\t\xff"[..], &[b'x'; 5000]].concat();
    for _ in 0..5 {
        assert!(refuse("nim.local", b"http://nim.local:8080").contains(" 403 "));
        assert!(refuse("nim.local", &odd_origin).contains(" 403 "));
    }
    assert!(refuse("nim.local", b"http://nim.local").contains(" 400 "));

    let log = eventually(|| Some(server.log()).filter(|log| log.contains("Upgrade")));
    for cause in ["drops the port", "from another site", "Upgrade"] {
        assert_eq!(log.matches(cause).count(), 1, "{log}");
    }
    let is_harmless = |line: &str| line.len() < 500 && line.chars().all(|c| matches!(c, ' '..='~'));
    assert!(log.lines().all(is_harmless), "{log}");
}

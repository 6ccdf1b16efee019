//! `--open`: the teacher's page in the browser, and its button that lets the class in.
//!
//! These run only on Linux, where a script on the `PATH` can take the browser's place, and where
//! 127.0.0.2 reaches a listener on every interface but not one on 127.0.0.1.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::host_page::{intercept, open};
use crate::support::{Client, REMOVE, START, Server, eventually, failure, laststick};

/// A computer with a data folder, and a browser that writes down the links that it is given.
struct Desktop(TempDir);

impl Desktop {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let browser = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/browser.sh");
        symlink(browser, folder.path().join("xdg-open")).unwrap();
        Self(folder)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = laststick(args);
        command.env("PATH", self.0.path());
        command.env("OPENED_LINKS", self.0.path().join("links"));
        command.env("LASTSTICK_DATA", self.0.path().join("laststick.db"));
        command
    }

    fn start(&self, args: &[&str]) -> Server {
        Server::spawn(self.command(args))
    }

    /// Waits until the browser has been given `count` links, and returns the last.
    fn link(&self, count: usize) -> String {
        eventually(|| {
            let links = fs::read_to_string(self.0.path().join("links")).ok()?;
            links.lines().nth(count - 1).map(str::to_owned)
        })
    }
}

fn from_elsewhere(listener: SocketAddr) -> SocketAddr {
    ([127, 0, 0, 2], listener.port()).into()
}

/// Whether another machine could reach the terminals' port, and the browsers'.
fn reach(server: &Server) -> [bool; 2] {
    [server.address, server.web_address()]
        .map(|listener| TcpStream::connect(from_elsewhere(listener)).is_ok())
}

fn offer(server: &Server) -> Value {
    server.host("GET", "address", "")["lan"].take()
}

#[test]
fn the_class_is_let_in_and_nobody_is_dropped() {
    let desktop = Desktop::new();
    let server = desktop.start(&["--open"]);
    assert_eq!(desktop.link(1), server.printed_after("off the projector:"));
    let mut player = server.player();
    player.ask("7");
    let mut page = server.socket();
    assert_eq!(reach(&server), [false; 2]);
    assert_eq!(offer(&server)["accepted"], false);

    for _ in 0..2 {
        server.host("PUT", "lan", "");
        assert_eq!(reach(&server), [true; 2]);
    }
    assert_eq!(offer(&server), json!({"accepted": true, "system": "linux"}));
    Client::connect(from_elsewhere(server.address)).read_through(START);
    assert!(player.ask("2").ends_with(REMOVE));
    assert_eq!(page.ask("7").last().unwrap()["event"], "prompt");

    let address = server.host("GET", "address", "");
    let board = server.board();
    assert_eq!(board["url"], address["url"]);
    assert_eq!(board["local_only"], address["choices"] == json!([]));
}

#[test]
fn an_operators_server_cannot_be_opened() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "web.public_url = 'https://nim.example/'").unwrap();
    let behind_proxy = ["--open", "--config", file.path().to_str().unwrap()];
    for args in [&[][..], &behind_proxy, &["--open", "--proxy-protocol"]] {
        let desktop = Desktop::new();
        let server = desktop.start(args);
        assert_eq!(offer(&server), Value::Null);
        assert_eq!(server.try_host("PUT", "lan", "").status(), 409);
        assert_eq!(reach(&server), [false; 2]);
    }
}

#[test]
fn a_port_that_is_taken_is_explained_and_opens_nothing() {
    let desktop = Desktop::new();
    let server = desktop.start(&["--open"]);
    let other_program = TcpListener::bind(from_elsewhere(server.address)).unwrap();
    let response = server.try_host("PUT", "lan", "");
    assert_eq!(response.status(), 409);
    assert!(response.body().contains("in use"), "{response:?}");
    drop(other_program);
    assert_eq!(reach(&server), [false; 2]);
    assert!(server.player().ask("7").ends_with(REMOVE));
    assert_eq!(offer(&server)["accepted"], false);

    server.host("PUT", "lan", "");
    assert_eq!(reach(&server), [true; 2]);
}

#[test]
fn a_second_start_opens_the_first_servers_page() {
    let desktop = Desktop::new();
    let server = desktop.start(&[]);
    let web = server.web_address().to_string();
    let second = desktop.command(&["--open", "--web-listen", &web]).output();
    assert!(second.unwrap().status.success());
    let link = server.url(&format!("/host#{}", server.host_key()));
    assert_eq!(desktop.link(1), link);

    // Without the flag it is a failure, as it is when the port belongs to other data.
    for mut command in [desktop.command(&[]), Desktop::new().command(&["--open"])] {
        let (status, message) = failure(command.args(["--web-listen", &web]));
        assert_eq!(status, 1);
        assert!(message.contains("already in use"), "{message}");
    }
}

#[test]
fn without_a_browser_it_says_so_and_serves() {
    let desktop = Desktop::new();
    fs::remove_file(desktop.0.path().join("xdg-open")).unwrap();
    let server = desktop.start(&["--open"]);
    let log = eventually(|| Some(server.log()).filter(|log| log.contains("cannot open a browser")));
    assert!(!log.contains(server.host_key()), "{log}");
    assert!(server.player().ask("7").ends_with(REMOVE));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn one_button_lets_the_class_in_after_a_word_on_the_firewall() {
    let desktop = Desktop::new();
    let server = desktop.start(&["--open"]);
    let page = open(&server);
    let offered = page.sees("#lan", "Only this computer can connect");
    assert!(!offered.contains("Windows"), "{offered}");

    intercept(
        &page,
        "if (path !== 'address') return;
         const report = await (await real()).json();
         report.lan.system = 'windows';
         return Response.json(report);",
    );
    page.sees("#lan-offer", "Windows may then ask");
    page.look("host-lan-offer");
    assert_eq!(reach(&server), [false; 2]);

    page.click("#let-class-in");
    eventually(|| (offer(&server)["accepted"] == true).then_some(()));
    assert_eq!(reach(&server), [true; 2]);
    let board = server.board();
    match board["url"]
        .as_str()
        .filter(|_| board["local_only"] == false)
    {
        Some(url) => page.sees("#lan-status", url),
        None => page.sees("#lan-status", "on no network"),
    };
    page.click("#lan-help summary");
    page.sees("#lan-help", "If you pressed Cancel");
    page.look("host-lan-accepted");
}

//! The server behind a real nginx, set up as the manual says and as people get it wrong.

use std::fs;
use std::net::SocketAddr;
use std::process::Command;

use tempfile::TempDir;

use crate::browser::PHONE;
use crate::support::{Chromium, Client, Daemon, Server, eventually, free_address};

/// A proxy on loopback, killed on drop.
pub(crate) struct Nginx {
    _process: Daemon,
    address: SocketAddr,
    _folder: TempDir,
}

impl Nginx {
    /// `locations` names the server by its default address, as the manual does.
    fn start(server: &Server, locations: &str) -> Self {
        Self::listening("", server, locations)
    }

    /// `options` follow the address in the `listen` directive.
    pub(crate) fn listening(options: &str, server: &Server, locations: &str) -> Self {
        let address = free_address();
        let block = format!("server {{ listen {address} {options}; {locations} }}");
        Self::configured("events {}", &block, address, server)
    }

    /// `main` is for the top of `nginx.conf`, and `block` is a `server` that listens on `address`.
    pub(crate) fn configured(
        main: &str,
        block: &str,
        address: SocketAddr,
        server: &Server,
    ) -> Self {
        let folder = TempDir::new().unwrap();
        let block = block.replace("127.0.0.1:8023", &server.web_address().to_string());
        let temporary_paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let configuration = format!(
            "daemon off; master_process off; pid pid; {main}
             http {{ access_log off; {temporary_paths} {block} }}"
        );
        fs::write(folder.path().join("nginx.conf"), configuration).unwrap();
        let mut command = Command::new("/usr/sbin/nginx");
        command
            .args(["-e", "log", "-c", "nginx.conf", "-p"])
            .arg(folder.path());
        Self {
            _process: Daemon::start(&mut command, address),
            address,
            _folder: folder,
        }
    }

    fn status(&self, path: &str) -> String {
        let mut client = Client::connect(self.address);
        client.send(format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n"));
        client.read_to_end().split(' ').nth(1).unwrap().to_owned()
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }
}

/// The manual's block of nginx settings that has `text` in it.
pub(crate) fn recipe_with(text: &str) -> &'static str {
    let manual = include_str!("../../docs/web.md");
    let mut blocks = manual.split("```");
    let recipe = blocks.find_map(|it| it.strip_prefix("nginx").filter(|it| it.contains(text)));
    recipe.unwrap()
}

/// The manual's recipe for serving the game under `/nim/`.
pub(crate) fn sub_path_recipe() -> &'static str {
    recipe_with("/nim/ {")
}

#[test]
#[ignore = "needs nginx, chromium and chromium-driver"]
fn the_sub_path_recipe_serves_the_game_and_closes_the_metrics() {
    let server = Server::start(&[]);
    let proxy = Nginx::start(&server, sub_path_recipe());
    assert_eq!(proxy.status("/nim/healthz"), "200");
    for path in [
        "/nim/metrics",
        "/nim/metrics?x",
        "/nim//metrics",
        "/nim/%6detrics",
    ] {
        assert_eq!(proxy.status(path), "404", "{path}");
    }
    let page = Chromium::open(&proxy.url("/nim/"), PHONE);
    page.click("#play");
    page.sees("#story", "Your turn.");
}

#[test]
#[ignore = "needs nginx, chromium and chromium-driver"]
fn the_page_and_the_log_name_what_a_proxy_drops() {
    for (right, wrong, cause) in [
        ("$http_host", "$host", "drops the port from the Host header"),
        ("proxy_set_header Host $http_host;", "", "replaces the Host"),
        ("proxy_set_header Upgrade $http_upgrade;", "", "Upgrade"),
        ("proxy_http_version 1.1;", "", "HTTP/1.1"),
    ] {
        let server = Server::start(&[]);
        let proxy = Nginx::start(&server, &sub_path_recipe().replace(right, wrong));
        let page = Chromium::open(&proxy.url("/nim/"), PHONE);
        page.sees("#offline", cause);
        page.look("proxy");
        eventually(|| server.log().contains(cause).then_some(()));

        drop(server);
        page.sees("#offline", "You are offline.");
    }
}

//! The shipped unit, alone and behind each shipped proxy, with a school's worth of browsers.
//!
//! Only addresses, ports and paths are changed, except that nginx runs without TLS.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tempfile::TempDir;

use crate::proxies::{Nginx, recipe_with};
use crate::support::{Client, Daemon, START, Server, binary, crowd, free_address, isolated};

const BROWSERS: usize = 500;
const UNIT: &str = include_str!("../../config/laststick.service");
const BALANCER: &str = include_str!("../../config/haproxy.cfg");

/// Each test opens thousands of sockets, so they take turns.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A server that was started with the unit's command line and environment.
struct Service {
    server: Server,
    /// The link that `laststick key` shows.
    link: String,
    _folder: TempDir,
}

impl Service {
    /// `web` is further keys for that section of `server.toml`, and `flags` follow the unit's own.
    fn start(web: &str, flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().to_str().unwrap();
        let settings = include_str!("../../config/server.toml")
            .replace("0.0.0.0:2323", "127.0.0.1:0")
            .replace("0.0.0.0:8023", "127.0.0.1:0")
            .replace("/var/lib/laststick", path)
            .replace("[web]\nlisten", &format!("{web}\nlisten"));
        assert!(!settings.contains("0.0.0.0"));
        let file = format!("{path}/server.toml");
        fs::write(&file, settings).unwrap();

        let program = || {
            let mut command = isolated(&binary());
            command.env_clear();
            command
        };
        let values = |key| UNIT.lines().filter_map(move |line| line.strip_prefix(key));
        let words = values("ExecStart=/usr/local/bin/laststick ")
            .next()
            .unwrap()
            .split(' ');
        let mut command = program();
        command
            .args(words.map(|word| word.replace("/etc/laststick", path)))
            .args(flags)
            .envs(values("Environment=").map(|it| it.split_once('=').unwrap()));
        let server = Server::spawn(command);
        let shown = program().args(["key", "--config", &file]).output().unwrap();
        Self {
            server,
            link: String::from_utf8(shown.stdout).unwrap().trim().to_owned(),
            _folder: folder,
        }
    }

    fn key(&self) -> &str {
        self.link.split_once("/host#").unwrap().1
    }

    /// Fills a class through `front`, and checks what is given out. Returns the class's code.
    fn holds_a_lesson(&self, front: SocketAddr, url: &str, nc: &str) -> String {
        let json = |method, path: &str, body| -> Value {
            let (status, answer) = self.request(front, method, path, body);
            assert!(status < 300, "{path}: {status} {answer}");
            answer.parse().unwrap()
        };
        let class = json("POST", "/api/host/classes", r#"{"title": "7B"}"#);
        let code = class["code"].as_str().unwrap();
        let class_url = format!("{url}c/{code}/");
        // More than one address can have served are already open, and idle.
        rlimit::increase_nofile_limit(u64::MAX).unwrap();
        let _idle = [(); 520].map(|()| {
            let mut client = Client::connect(front);
            client.send("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
            client.read_through("\r\n\r\nok\n");
            client
        });
        crowd::join(BROWSERS, front, &class_url);

        // The cards print the board's two addresses, and each pupil's own link.
        for (prefix, url) in [("", url), (&format!("/c/{code}"), &class_url)] {
            let board = json("GET", &format!("{prefix}/api/board"), "");
            assert_eq!([&board["url"], &board["nc"]], [url, nc]);
            assert!(!board.to_string().contains("Pupil "), "{board}");
        }
        let cards = json("POST", &format!("/c/{code}/api/host/cards"), "{}");
        let cards = cards["pupils"].as_array().unwrap();
        assert_eq!(cards.len(), BROWSERS);
        for card in cards {
            assert!(
                card["link"].as_str().unwrap().starts_with(&class_url),
                "{card}"
            );
        }
        let metrics = self.server.get("/metrics");
        assert!(
            metrics.contains("{reason=\"server_full\"} 0\n"),
            "{metrics}"
        );
        assert!(!(self.server.log() + &self.server.directions).contains(self.key()));
        code.to_owned()
    }

    fn hides_its_metrics(&self, front: SocketAddr, code: &str) {
        for prefix in ["", &format!("/c/{code}")] {
            for path in [
                "/metrics",
                "/metrics?x",
                "//metrics",
                "/%6detrics",
                "/./metrics",
            ] {
                let (status, _) = self.request(front, "GET", &format!("{prefix}{path}"), "");
                assert_eq!(status, 404, "{prefix}{path}");
            }
        }
    }

    /// The status and body of the answer to a request from the owner.
    fn request(&self, front: SocketAddr, method: &str, path: &str, body: &str) -> (u16, String) {
        let mut client = Client::connect(front);
        client.send(format!(
            "{method} {path} HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            self.key(),
            body.len(),
        ));
        let answer = client.read_to_end();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (
            head.split(' ').nth(1).unwrap().parse().unwrap(),
            body.into(),
        )
    }
}

#[test]
#[ignore = "opens thousands of sockets"]
fn the_unit_admits_a_school_and_keeps_the_key_out_of_its_output() {
    let _turn = take_turn();
    let service = Service::start("[web]", &[]);
    let (web, game) = (service.server.web_address(), service.server.address);
    let url = format!("http://localhost:{}/", web.port());
    service.holds_a_lesson(web, &url, &format!("nc localhost {}", game.port()));
}

#[test]
#[ignore = "needs nginx"]
fn the_nginx_recipe_admits_a_school() {
    let _turn = take_turn();
    let mut blocks = include_str!("../../docs/web.md").split("```");
    let web = blocks.find_map(|it| {
        it.strip_prefix("toml")
            .filter(|it| it.contains("public_url"))
    });
    let service = Service::start(web.unwrap(), &[]);
    let front = free_address();
    let block = recipe_with("listen 443 ssl")
        .replace("443 ssl", &front.to_string())
        .replace("ssl_certificate", "# ssl_certificate");
    let main = recipe_with("worker_connections");
    let _nginx = Nginx::configured(main, &block, front, &service.server);

    let url = "https://nim.example.org/";
    let code = service.holds_a_lesson(front, url, "nc nim.example.org 2323");
    service.hides_its_metrics(front, &code);
    assert!(service.link.starts_with(url));
}

#[test]
#[ignore = "needs haproxy"]
fn the_balancer_admits_a_school_and_finds_its_servers_healthy_throughout() {
    let _turn = take_turn();
    // The flags are those in the comment at the top of the file.
    let (_, comment) = BALANCER.split_once("server.toml").unwrap();
    let words = comment.split_once("\n\n").unwrap().0.split_whitespace();
    let flags = Vec::from_iter(words.filter(|word| !["#", "\\"].contains(word)));
    let services = [(); 3].map(|()| Service::start("[web]", &flags));

    let [guests, names, pages] = [(); 3].map(|()| free_address());
    let mut recipe = BALANCER
        .replace("bind :2323", &format!("bind {guests}"))
        .replace("bind :2324", &format!("bind {names}"))
        .replace("bind :8023", &format!("bind {pages}"));
    for (Service { server, .. }, number) in services.iter().zip(1..) {
        let (game, web) = (server.address, server.web_address());
        let checked = format!("{game} check port {}", web.port());
        recipe = recipe
            .replace(&format!("10.0.0.{number}:2323 check port 8023"), &checked)
            .replace(&format!("10.0.0.{number}:2323"), &game.to_string())
            .replace(&format!("10.0.0.{number}:8023"), &web.to_string());
    }
    assert!(!recipe.contains("10.0.0.") && !recipe.contains("bind :"));
    let folder = TempDir::new().unwrap();
    let [path, log] = ["haproxy.cfg", "log"].map(|name| folder.path().join(name));
    fs::write(&path, recipe).unwrap();
    let mut haproxy = Command::new("/usr/sbin/haproxy");
    haproxy
        .arg("-f")
        .arg(path)
        .stderr(File::create(&log).unwrap());
    let _haproxy = Daemon::start(&mut haproxy, pages);

    let url = "http://nim.example.org:8023/";
    let code = services[0].holds_a_lesson(pages, url, "nc nim.example.org 2324");
    services[0].hides_its_metrics(pages, &code);
    for port in [guests, names] {
        Client::connect(port).read_through(START);
    }
    let log = fs::read_to_string(log).unwrap();
    assert!(!log.contains("DOWN"), "{log}");
}

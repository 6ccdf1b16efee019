//! The web side without a browser: the WebSocket, the routes and their limits.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Client, PATIENCE, Server, eventually, failure, laststick};
use crate::transcripts::transcripts;

/// The text of each transcript is pinned over TCP, and JSON is a view of the same events.
#[test]
fn every_transcript_gives_the_same_events_over_a_websocket() {
    for transcript in transcripts() {
        let over_tcp = Server::start(&[]);
        let over_web = Server::start(&[]);
        let mut bot = over_tcp.bot();
        let mut socket = over_web.socket();
        for line in &transcript.typed {
            let mut expected = bot.ask(line).0;
            expected.push(bot.prompt.clone());
            assert_eq!(
                socket.ask(line),
                expected,
                "{}, after {line:?}",
                transcript.name
            );
        }
        assert!(socket.0.read().unwrap().is_close());
    }
}

#[test]
fn only_our_own_pages_may_open_a_websocket() {
    let server = Server::with_config("web.public_url = 'HTTPS://Nim.Example.org:443/7b'");
    assert_eq!(server.board()["url"], "https://nim.example.org/7b/");
    for foreign in [
        "https://evil.example",
        "null",
        "http://127.0.0.1:1",
        "https://nim.example.org.evil.example",
    ] {
        assert!(
            server.try_socket(foreign).err().unwrap().contains("403"),
            "{foreign}"
        );
    }
    assert!(server.try_socket("https://nim.example.org").is_ok());
    assert!(
        server
            .get("/metrics")
            .contains("laststick_refusals_total{reason=\"foreign_origin\"} 4\n")
    );
}

fn last(events: Vec<Value>) -> Value {
    events.last().unwrap().clone()
}

#[test]
fn a_frame_has_the_limits_of_a_line() {
    let server = Server::start(&[]);
    let mut socket = server.socket();
    assert_eq!(socket.ask(&"7".repeat(257))[0]["code"], "line_too_long");
    assert_eq!(socket.ask("7\n2")[0]["code"], "not_text");
    socket.0.send(Message::binary(&b"7"[..])).unwrap();
    assert_eq!(socket.listen()[0]["code"], "not_text");
    assert_eq!(socket.ask("7\r\n")[0]["piles"], json!([7]));
    let ending = socket.ask(&"7".repeat(70_000));
    assert_eq!(
        (&ending[1]["event"], &ending[2]["reason"]),
        (&json!("score"), &json!("flood"))
    );
}

#[test]
fn browsers_share_the_player_limit_and_the_idle_time() {
    let server = Server::with_config("server.max_connections = 1\nserver.idle_timeout = '2s'");
    let mut first = server.socket();
    let mut second = server.try_socket(&server.url("")).unwrap();
    assert_eq!(last(second.listen())["reason"], "server_full");
    assert_eq!(server.get("/healthz"), "ok\n");
    assert_eq!(last(first.listen())["reason"], "idle");
}

#[test]
fn a_browser_that_goes_silent_on_the_clock_is_marked_away() {
    let server = Server::start(&[]);
    let mut silent = server.socket();
    let mut other = server.bot();
    silent.ask("join Ann");
    silent.ask("match");
    other.join("Bob");
    other.ask("match");
    assert!(other.client.read_through("\n").contains("\"away\""));
}

#[test]
fn headers_are_limited_in_size_and_in_time() {
    let server = Server::start(&[]);
    let mut slow = TcpStream::connect(server.web_address()).unwrap();
    slow.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    let padding = "x".repeat(17_000);
    assert_eq!(
        server
            .request("GET", "/", &[("X-Padding", &padding)], "")
            .status(),
        431
    );
    slow.set_read_timeout(Some(PATIENCE)).unwrap();
    slow.read_to_end(&mut Vec::new()).unwrap();
}

#[cfg(unix)]
#[test]
fn a_shutdown_gives_browser_players_their_tally() {
    let mut server = Server::start(&[]);
    let mut socket = server.socket();
    socket.ask("1");
    socket.ask("1");
    let _idle_page = TcpStream::connect(server.web_address()).unwrap();
    server.signal("INT");
    let ending = socket.listen();
    assert_eq!(
        (&ending[1]["lost"], &ending[2]["reason"]),
        (&json!(1), &json!("shutdown"))
    );
    assert!(server.wait().success());
}

/// The path under `assets/` and the text of each of the pages' files.
fn page_files() -> Vec<(String, String)> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/classroom/web/assets");
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = list(&assets).flat_map(|folder| list(&folder)).map(|file| {
        let name = file.strip_prefix(&assets).unwrap().to_str().unwrap();
        (name.replace('\\', "/"), fs::read_to_string(&file).unwrap())
    });
    files.collect()
}

#[test]
fn pages_have_a_strict_policy_and_need_no_other_host() {
    let server = Server::start(&[]);
    let mut paths = vec![
        "/".to_owned(),
        "/board".to_owned(),
        "/host".to_owned(),
        "/assets/languages.json".to_owned(),
    ];
    let files = page_files().into_iter().map(|(name, _)| name);
    paths.extend(
        files
            .filter(|name| !name.ends_with(".html") && !name.ends_with(".json"))
            .map(|name| format!("/assets/{name}")),
    );
    for path in paths {
        let response = server.request("GET", &path, &[], "");
        let policy = response.headers()["content-security-policy"]
            .to_str()
            .unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert!(policy.contains("connect-src 'self' ws: wss:;"));
        assert_eq!(response.status(), 200, "{path}");
        assert!(
            path.ends_with(".svg") || !response.body().contains("://"),
            "{path}"
        );
    }
}

/// Chromium has all of these, so the tests in it would not notice one creeping back.
#[test]
fn pages_use_nothing_known_to_be_newer_than_safari_15_4_or_chrome_98() {
    let too_new = [
        "AbortSignal.",
        ".inert",
        "ariaLabel",
        "ariaHidden",
        ".toSorted(",
        ".groupBy(",
        "(?<=",
        "(?<!",
        ":has(",
        "color-mix(",
        "@container",
        "dvh",
        " translate:",
        " rotate:",
        " scale:",
    ];
    for (name, text) in page_files() {
        // A browser that lacks this unit keeps the line before it.
        let text = text
            .replace("\r\n", "\n")
            .replace("height: 100vh;\n  height: 100dvh;", "");
        for feature in too_new {
            assert!(!text.contains(feature), "{feature} in {name}");
        }
    }
}

#[test]
fn on_loopback_there_is_no_other_address_to_choose() {
    let server = Server::start(&[]);
    let board = server.board();
    let expected =
        json!({"url": board["url"], "nc": board["nc"], "chosen": null, "choices": [], "lan": null});
    assert_eq!(server.host("GET", "address", ""), expected);
    let choose = |body| server.try_host("PUT", "address", body).status();
    assert_eq!(choose(r#"{"address": "192.0.2.1"}"#), 422);
    assert_eq!(choose(r#"{"address": null}"#), 204);
}

#[test]
fn the_metrics_are_in_the_openmetrics_format() {
    let page = Server::start(&[]).get("/metrics");
    let start = "# HELP laststick_online Players connected now.\n\
        # TYPE laststick_online gauge\n\
        laststick_online{transport=\"tcp\"} 0\n";
    let counter = "# HELP laststick_storage_failures Saves that failed.\n\
        # TYPE laststick_storage_failures counter\n\
        laststick_storage_failures_total 0\n";
    assert!(page.starts_with(start) && page.contains(counter), "{page}");
    assert!(page.ends_with("\n# EOF\n"), "{page}");
}

#[test]
fn the_board_and_the_metrics_follow_play() {
    let server = Server::start(&[]);
    let mut ann = server.bot();
    let mut socket = server.socket();
    let code = ann.join("Ann");
    ann.play("2");
    for line in ["1", "9", "1"] {
        socket.ask(line);
    }
    let board = server.board();
    assert_eq!([&board["won"], &board["lost"], &board["online"]], [1, 1, 2]);
    assert_eq!(
        (&board["players"], &board["top"]),
        (&json!(["Ann"]), &json!([]))
    );
    assert!(!board.to_string().contains(&code));
    assert!(server.get("/qr.svg").contains("<svg"));

    drop(socket);
    let metrics = eventually(|| {
        Some(server.get("/metrics"))
            .filter(|page| page.contains("online{transport=\"websocket\"} 0"))
    });
    for expected in [
        "online{transport=\"tcp\"} 1",
        "connections_total{transport=\"websocket\"} 1",
        "refusals_total{reason=\"illegal_move\"} 1",
        "refusals_total{reason=\"server_full\"} 0",
        "games_total{result=\"won\"} 1",
        "moves_total 2",
        "storage_failures_total 0",
    ] {
        assert!(
            metrics.contains(&format!("\nlaststick_{expected}\n")),
            "{expected} in {metrics}"
        );
    }
}

#[test]
fn a_taken_web_port_names_the_flag_and_off_is_off() {
    let first = Server::start(&[]);
    let (status, message) = failure(&mut laststick(&[
        "--web-listen",
        &first.web_address().to_string(),
    ]));
    assert!(status == 1 && message.contains("--web-listen"), "{message}");
    assert!(
        !Server::start(&["--web-listen", "off"])
            .directions
            .contains("http")
    );
}

#[test]
fn a_connection_refused_for_its_address_is_not_counted_as_admitted() {
    let server = Server::with_config("server.max_connections_per_address = 1");
    let _admitted = server.player();
    assert!(
        Client::connect(server.address)
            .read_to_end()
            .contains("full")
    );
    let metrics = server.get("/metrics");
    for expected in [
        "connections_total{transport=\"tcp\"} 1\n",
        "online{transport=\"tcp\"} 1\n",
        "{reason=\"address_full\"} 1\n",
    ] {
        assert!(metrics.contains(expected), "{expected}");
    }
}

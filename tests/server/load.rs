//! The load tester, against the real server and against a proxy that spoils its replies.

mod draining;
mod honesty;
mod reports;
mod scenarios;
#[cfg(unix)]
mod tls;

use std::fmt::Display;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Output};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::support::{START, Server, failure, laststick, tally};

fn tester(address: impl Display, flags: &str) -> Command {
    let mut command = laststick(&["load", &address.to_string()]);
    command.args(flags.split_whitespace());
    command
}

/// The summary, which must agree with the exit status.
fn summary(Output { status, stdout, .. }: Output) -> Value {
    let report: Value = serde_json::from_slice(&stdout).unwrap();
    assert_eq!(
        status.code(),
        Some(i32::from(report["passed"] == false)),
        "{report}"
    );
    report
}

fn load(address: impl Display, flags: &str) -> Value {
    summary(tester(address, flags).arg("--json").output().unwrap())
}

/// Returns the failures of that kind.
#[track_caller]
fn assert_fails_with(report: &Value, kind: &str) -> Value {
    assert_eq!(report["passed"], false, "{report}");
    let failures = report["failures"].as_array().unwrap();
    let found = failures.iter().find(|failure| failure["kind"] == kind);
    found.unwrap_or_else(|| panic!("{report}")).clone()
}

#[track_caller]
fn assert_says(text: &Value, words: &str) {
    assert!(text.as_str().unwrap().contains(words), "{text}");
}

fn count(report: &Value, field: &str) -> u64 {
    report[field].as_u64().unwrap()
}

/// Listens on a free port, and calls `carry` on a new thread for each client.
fn serve(carry: impl Fn(TcpStream) + Send + Sync + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let carry = Arc::new(carry);
    thread::spawn(move || {
        for client in listener.incoming().map_while(Result::ok) {
            let carry = Arc::clone(&carry);
            client.set_nodelay(true).unwrap();
            thread::spawn(move || carry(client));
        }
    });
    address
}

/// Passes the client's lines on to `upstream`, and its replies back through `spoil`.
fn relay(mut client: TcpStream, upstream: SocketAddr, spoil: impl Fn(String) -> Option<String>) {
    let Ok(mut server) = TcpStream::connect(upstream) else {
        return;
    };
    let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
    thread::spawn(move || {
        let _ = std::io::copy(&mut from, &mut to);
        to.shutdown(Shutdown::Both)
    });
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = server.read(&mut buffer)
        && let Some(reply) = spoil(String::from_utf8_lossy(&buffer[..length]).into())
        && client.write_all(reply.as_bytes()).is_ok()
    {}
    let _ = client.shutdown(Shutdown::Both);
}

/// Passes each reply through `spoil`. `None` drops the connection.
fn proxy(
    server: &Server,
    spoil: impl Fn(String) -> Option<String> + Send + Sync + 'static,
) -> SocketAddr {
    let upstream = server.address;
    serve(move |client| relay(client, upstream, &spoil))
}

#[test]
fn a_right_server_passes_and_the_books_balance() {
    for flags in [
        "",
        "--rate 500",
        "--think 5ms --ramp-up 100ms",
        "--reconnect-every 2 --source 127.0.0.1",
        "--threads 3 --keep-going",
    ] {
        let server = Server::start(&[]);
        let report = load(server.address, &format!("-c 20 -d 600ms {flags}"));
        assert_eq!(report["passed"], true, "{report}");
        assert_eq!(report["games_by_others"], 0);
        let ours = (
            report["won"].as_u64().unwrap(),
            report["lost"].as_u64().unwrap(),
        );
        assert_eq!(report["games"], ours.0 + ours.1);
        assert_eq!(server.player().ask("score"), tally((0, 0), ours, 1) + START);
    }
}

#[test]
fn a_pile_too_large_to_draw_is_checked_too() {
    let server = Server::with_config("[server]\nmax_pile = 1500");
    let report = load(server.address, "-c 8 -d 100ms --max-pile 1500");
    assert_eq!(report["passed"], true, "{report}");
}

#[test]
fn each_kind_of_wrong_answer_fails() {
    let server = Server::start(&[]);
    for (right, wrong) in [
        ("removes 2", "removes 3"),
        ("| | |\r\n", "| |\r\n"),
        ("You lose!", "You win!!"),
        ("sticks.\r\nHow", "sticks.\r\n|\r\nHow"),
        ("games and lost ", "games and lost 1"),
    ] {
        let address = proxy(&server, move |reply| Some(reply.replace(right, wrong)));
        assert_fails_with(&load(address, "-c 8 -d 1s"), "wrong_reply");
    }
}

#[test]
fn a_server_that_stalls_or_drops_connections_fails() {
    let server = Server::start(&[]);
    let silent = proxy(&server, |reply| {
        Some(if reply.contains('|') {
            String::new()
        } else {
            reply
        })
    });
    assert_fails_with(&load(silent, "-c 2 -d 1s --timeout 500ms"), "timed_out");
    let dropping = proxy(&server, |reply| {
        (!reply.contains("computer")).then_some(reply)
    });
    assert_fails_with(&load(dropping, "-c 2 -d 1s"), "connection_lost");
}

#[test]
fn too_few_on_the_scoreboard_is_an_error_and_more_is_other_people() {
    let server = Server::start(&[]);
    let frozen = proxy(&server, |reply| match reply.split_once("All players") {
        Some((own, _)) => Some(format!("{own}All players: 0 won, 0 lost, 1 online.\r\n")),
        None => Some(reply),
    });
    assert_fails_with(&load(frozen, "-c 2 -d 300ms"), "scoreboard_short");

    let other = std::sync::Mutex::new(Some(server.player()));
    let shared = proxy(&server, move |reply| {
        if let Some(mut other) = other.lock().unwrap().take_if(|_| reply.contains('|')) {
            other.ask("1");
            other.ask("1");
        }
        Some(reply)
    });
    let report = load(shared, "-c 2 -d 300ms");
    assert_eq!(
        (&report["passed"], &report["games_by_others"]),
        (&true.into(), &1.into())
    );
}

#[test]
fn at_a_fixed_rate_one_stall_counts_against_every_request_that_it_delayed() {
    let (server, replies) = (Server::start(&[]), AtomicUsize::new(0));
    let address = proxy(&server, move |reply| {
        if replies.fetch_add(1, Relaxed) == 10 {
            thread::sleep(Duration::from_secs(1));
        }
        Some(reply)
    });
    let report = load(address, "-c 1 -d 3s --rate 200 --max-p99 500ms");
    assert_eq!(report["errors"], 0, "{report}");
    assert!(report["missed_threshold"].is_string(), "{report}");
}

#[test]
fn a_run_without_requests_fails_with_the_cause() {
    // Bound but not listening, so that no other test can be given the port.
    let closed = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    closed
        .bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into())
        .unwrap();
    let report = load(
        closed.local_addr().unwrap().as_socket().unwrap(),
        "--timeout 3s",
    );
    assert_fails_with(
        &report,
        if cfg!(target_os = "macos") {
            "timed_out"
        } else {
            "refused"
        },
    );
    assert!(report["latency_ms"]["p99"].is_null());

    let server = Server::start(&["--max-connections", "3"]);
    assert_fails_with(
        &load(server.address, "-c 1 -d 50ms --think 1h"),
        "no_requests",
    );
    let crowded = load(server.address, "-c 5 -d 200ms");
    assert_fails_with(&crowded, "server_full");
    assert_eq!(
        (&crowded["connections"], &crowded["errors"]),
        (&3.into(), &2.into())
    );
}

#[test]
fn mistyped_flags_are_errors() {
    let server = Server::start(&[]);
    for flags in [
        "--max-p99 50",
        "--max-p99 fast",
        "--rate NaN",
        "--rate 0",
        "-c 0",
        "-d 1s --ramp-up 2s",
        "--scenario matches -c 3",
        "--class-code ABCDEF",
        "--find-rate",
        "--max-slowdown 10",
        "--baseline no-such-file.json",
        "--report no-such-folder/report.html",
        "--ca-cert Cargo.toml",
    ] {
        assert_eq!(failure(&mut tester(server.address, flags)).0, 2, "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_sigterm_still_prints_the_summary() {
    ["INT", "TERM"].into_iter().for_each(stop_a_run_with);
}

#[cfg(unix)]
fn stop_a_run_with(signal: &str) {
    let server = Server::start(&[]);
    let mut command = tester(server.address, "-c 3 -d 60s");
    let running = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut watcher = server.player();
    crate::support::eventually(|| (!watcher.ask("score").contains("players: 0 won")).then_some(()));
    crate::support::signal(&running, signal);
    let text = String::from_utf8(running.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        text.contains("agrees exactly") && text.contains("PASSED"),
        "{text}"
    );
}

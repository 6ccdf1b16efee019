//! `--keep-going`, against servers that send players away or go away themselves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{assert_fails_with, count, load, proxy, serve, tester};
use crate::support::{START, Server};

const FAREWELL: &str = "The server is shutting down. Thanks for playing!\r\n";

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    InPlaceOfThePrompt,
    AtThePrompt,
    CrossingTheAnswer,
    InMidGame,
}

/// A server that sends each connection away after one game, or in it. It quits on the player's
/// behalf at the real server, and rewords the answer as a shutdown.
fn draining(upstream: SocketAddr, when: When, spoil: fn(String) -> String) -> SocketAddr {
    serve(move |client| {
        let server = TcpStream::connect(upstream).unwrap();
        let is_leaving = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| {
                for line in BufReader::new(&client).lines().map_while(Result::ok) {
                    let _ = match (is_leaving.load(SeqCst), when) {
                        (false, _) => (&server).write_all(format!("{line}\n").as_bytes()),
                        (true, When::CrossingTheAnswer) => (&server).write_all(b"quit\n"),
                        (true, _) => Ok(()),
                    };
                }
                server.shutdown(Shutdown::Both)
            });
            let mut buffer = [0; 4096];
            let mut reply = String::new();
            while !is_leaving.load(SeqCst)
                && (&client).write_all(reply.as_bytes()).is_ok()
                && let Ok(length @ 1..) = (&server).read(&mut buffer)
            {
                reply = String::from_utf8_lossy(&buffer[..length]).into();
                let signs: &[&str] = match when {
                    When::InMidGame => &["|", "\"started\""],
                    _ => &["You win", "You lose", "\"over\""],
                };
                is_leaving.store(signs.iter().any(|sign| reply.contains(sign)), SeqCst);
            }
            if is_leaving.load(SeqCst) {
                send_away(&client, &server, reply, when, spoil);
            }
            let _ = client.shutdown(Shutdown::Write);
        });
    })
}

fn send_away(
    mut client: &TcpStream,
    mut server: &TcpStream,
    reply: String,
    when: When,
    spoil: fn(String) -> String,
) {
    let mut last_words = if when == When::InPlaceOfThePrompt {
        let prompt = reply.find(START).or(reply.find(r#"{"event":"prompt""#));
        reply[..prompt.unwrap()].to_owned()
    } else {
        let _ = client.write_all(reply.as_bytes());
        if reply.starts_with('{') { "" } else { "\r\n" }.to_owned()
    };
    if when != When::CrossingTheAnswer {
        let _ = server.write_all(b"quit\n");
    }
    let mut tally = String::new();
    let _ = server.read_to_string(&mut tally);
    if !reply.starts_with('{') {
        last_words += FAREWELL;
    }
    last_words += &tally.replace(r#""bye","reason":"quit""#, r#""bye","reason":"shutdown""#);
    let _ = client.write_all(spoil(last_words).as_bytes());
}

#[test]
fn a_farewell_between_games_is_no_error_and_no_outage() {
    for when in [
        When::InPlaceOfThePrompt,
        When::AtThePrompt,
        When::CrossingTheAnswer,
    ] {
        for flags in [
            "",
            "--rate 300",
            "--scenario challenges",
            "--scenario matches --rate 300",
        ] {
            let server = Server::start(&[]);
            let address = draining(server.address, when, |words| words);
            let report = load(address, &format!("-c 2 -d 400ms --keep-going {flags}"));
            assert_eq!(report["passed"], true, "{when:?} {flags}: {report}");
            // Each connection has one game, which in a match is a win or a loss.
            assert!(count(&report, "sent_away") > 0, "{report}");
            assert_eq!(
                report["sent_away"], report["games"],
                "{when:?} {flags}: {report}"
            );
            assert_eq!(report["games_by_others"], 0, "{when:?} {flags}: {report}");
            assert_eq!(
                (count(&report, "games_cut_short"), &report["outages"]),
                (0, &json!([]))
            );
        }
    }
}

#[test]
fn a_farewell_is_an_error_with_a_wrong_tally_or_without_keep_going() {
    let server = Server::start(&[]);
    let miscounting = draining(server.address, When::AtThePrompt, |words| {
        words
            .replace("You won ", "You won 1")
            .replace(r#""won":"#, r#""won":9"#)
    });
    for scenario in ["guests", "challenges"] {
        let flags = format!("-c 2 -d 300ms --keep-going --scenario {scenario}");
        assert_fails_with(&load(miscounting, &flags), "wrong_reply");
    }
    let honest = draining(server.address, When::InPlaceOfThePrompt, |words| words);
    let report = load(honest, "-c 2 -d 20s");
    assert_eq!(assert_fails_with(&report, "connection_lost")["count"], 2);
    assert_eq!(
        (count(&report, "games"), count(&report, "sent_away")),
        (2, 0)
    );
}

#[test]
fn a_farewell_in_mid_game_cuts_the_game_short() {
    let server = Server::start(&[]);
    let address = draining(server.address, When::InMidGame, |words| words);
    let report = load(address, "-c 2 -d 300ms --keep-going");
    let failure = assert_fails_with(&report, "connection_lost");
    assert_eq!(report["games_cut_short"], failure["count"], "{report}");
    assert_eq!(
        (count(&report, "games"), count(&report, "sent_away")),
        (0, 0)
    );

    let output = tester(address, "-c 1 -d 20s").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("cut short   1 game"), "{text}");
}

#[test]
fn an_outage_is_measured_and_its_requests_still_count() {
    for scenario in ["guests", "challenges", "matches"] {
        let server = Server::start(&[]);
        let (replies, down_since) = (AtomicUsize::new(0), OnceLock::new());
        let address = proxy(&server, move |reply| {
            let is_down = replies.fetch_add(1, SeqCst) > 60
                && down_since.get_or_init(Instant::now).elapsed() < Duration::from_millis(700);
            (!is_down).then_some(reply)
        });
        let flags = format!("-c 4 -d 3s --rate 200 --keep-going --scenario {scenario}");
        let report = load(address, &flags);
        assert_fails_with(&report, "connection_lost");
        assert_eq!(report["failures"].as_array().unwrap().len(), 1, "{report}");
        let [outage] = &report["outages"].as_array().unwrap()[..] else {
            panic!("{report}");
        };
        assert!(outage["seconds"].as_f64() > Some(0.5), "{report}");
        assert_eq!(
            (&outage["connections"], &outage["recovered"]),
            (&json!(4), &json!(true))
        );
        let due =
            ["requests", "unanswered_requests", "unsent_requests"].map(|it| count(&report, it));
        assert_eq!(due.iter().sum::<u64>(), 600, "{report}");
        assert!(
            report["latency_ms"]["p99"].as_f64() > Some(500.0),
            "{report}"
        );
    }
}

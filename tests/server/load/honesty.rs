//! Runs that must not pass, and failures that must name their cause.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::{assert_fails_with, assert_says, count, load, proxy, relay, serve, tester};
use crate::support::Server;

fn requests_due(report: &Value) -> u64 {
    let kinds = ["requests", "unanswered_requests", "unsent_requests"];
    kinds.iter().map(|kind| count(report, kind)).sum()
}

#[test]
fn a_stall_that_lasts_to_the_end_counts_against_the_requests_never_sent() {
    let (server, replies) = (Server::start(&[]), AtomicUsize::new(0));
    let address = proxy(&server, move |reply| {
        if replies.fetch_add(1, Relaxed) == 150 {
            thread::sleep(Duration::from_millis(1200));
        }
        Some(reply)
    });
    let report = load(address, "-c 1 -d 1s --rate 250 --max-p99 300ms");
    assert_eq!((count(&report, "errors"), requests_due(&report)), (0, 250));
    assert!(count(&report, "unsent_requests") >= 100, "{report}");
    assert_says(&report["missed_threshold"], "above --max-p99 300ms");
}

#[test]
fn requests_fall_due_for_a_player_that_has_failed_or_never_got_in() {
    let server = Server::start(&["--max-connections", "3"]);
    let crowded = load(server.address, "-c 5 -d 1s --rate 100");
    assert_eq!(requests_due(&crowded), 100, "{crowded}");
    assert!(count(&crowded, "unsent_requests") >= 40, "{crowded}");

    let (server, replies) = (Server::start(&[]), AtomicUsize::new(0));
    let once = proxy(&server, move |reply| {
        (!reply.contains('|') || replies.fetch_add(1, Relaxed) != 5).then_some(reply)
    });
    let report = load(once, "-c 2 -d 1s --rate 100");
    assert_eq!((count(&report, "errors"), requests_due(&report)), (1, 100));
}

#[test]
fn a_rehearsal_fails_when_the_server_freezes() {
    // It freezes on connecting, in mid-lesson, and too near the end for a time-out to fall within.
    for (last_words, flags) in [
        ("hello", "--think 5ms -d 1h --timeout 1s"),
        ("moved", "--think 5ms -d 1h --timeout 1s"),
        ("joined", "--think 100ms -d 700ms --timeout 2s"),
    ] {
        let (server, matches) = (Server::start(&[]), AtomicUsize::new(0));
        let address = proxy(&server, move |reply| {
            let is_frozen = matches.fetch_add(reply.contains(last_words).into(), Relaxed) > 0;
            Some(if is_frozen { String::new() } else { reply })
        });
        let summary = load(address, &format!("--class 5 {flags}"));
        assert_eq!(summary["errors"], 5, "{summary}");
        assert_says(&summary["first_error"], "stalled");
    }
}

#[test]
fn two_scoreboards_behind_a_balancer_are_named_as_a_cause() {
    let servers = [Server::start(&[]), Server::start(&[])];
    let addresses = servers.each_ref().map(|server| server.address);
    let turn = AtomicUsize::new(0);
    let balancer =
        serve(move |client| relay(client, addresses[turn.fetch_add(1, Relaxed) % 2], Some));
    let failure = assert_fails_with(&load(balancer, "-c 4 -d 300ms"), "scoreboard_short");
    assert_says(&failure["advice"], "balancer");
    assert_says(&failure["advice"], "--no-scoreboard");

    let report = load(balancer, "-c 4 -d 300ms --no-scoreboard");
    assert_eq!(report["passed"], true, "{report}");
    assert!(report["games_by_others"].is_null());
}

#[test]
fn a_scoreboard_that_is_only_late_is_read_again() {
    let (server, readings) = (Server::start(&[]), AtomicUsize::new(0));
    let late = proxy(&server, move |reply| {
        let empty =
            "You won 0 games and lost 0 games.\r\nAll players: 0 won, 0 lost, 1 online.\r\n";
        let is_reading = reply.starts_with("You won 0 games and lost 0");
        let is_stale = is_reading && readings.fetch_add(1, Relaxed) < 5;
        Some(if is_stale { empty.to_owned() } else { reply })
    });
    let report = load(late, "-c 2 -d 300ms");
    assert_eq!(report["games_by_others"], 0, "{report}");
}

#[test]
fn the_wrong_port_or_scheme_is_answered_with_the_right_address() {
    let server = Server::start(&[]);
    let (game, web) = (server.address, server.web_address());
    for (wrong, right) in [
        (web.to_string(), format!("give http://{web}")),
        (format!("ws://{game}"), format!("give {game}")),
    ] {
        let failure = assert_fails_with(&load(wrong, "--timeout 1s"), "wrong_port");
        assert_says(&failure["first"], &right);
    }
    let no_class = load(server.url("/c/AAAAAA/"), "");
    assert_says(
        &assert_fails_with(&no_class, "upgrade_refused")["first"],
        "404",
    );
}

#[test]
fn a_fractional_rate_is_printed_as_it_is() {
    let server = Server::start(&[]);
    let output = tester(server.address, "-c 1 -d 2s --rate 0.5").output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(
        text.contains("1 in 2.0s, 0.5 a second (asked for 0.5)"),
        "{text}"
    );
}

#[test]
fn a_wrong_reply_comes_with_a_game_that_can_be_typed_again() {
    let server = Server::start(&[]);
    let address = proxy(&server, |reply| {
        Some(reply.replace("You win!!", "You won!!"))
    });
    let failure = assert_fails_with(&load(address, "-c 1 -d 20s"), "wrong_reply");
    let lines: Vec<String> = serde_json::from_value(failure["input"].clone()).unwrap();
    assert_says(
        &failure["first"],
        &format!("the game so far: {}", lines.join(", ")),
    );

    let mut player = server.player();
    let replies = Vec::from_iter(lines.iter().map(|line| player.ask(line)));
    let end = replies.iter().position(|reply| reply.contains("You win!!"));
    assert_eq!(end, Some(lines.len() - 1), "{replies:?}");
}

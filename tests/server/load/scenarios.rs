//! The WebSocket, and the scenarios that take names.

use serde_json::json;

use super::{assert_fails_with, assert_says, count, load, proxy};
use crate::support::Server;

#[test]
fn every_scenario_balances_the_books_over_both_transports() {
    for scenario in ["guests", "challenges", "matches"] {
        for is_web in [false, true] {
            let server = Server::start(&[]);
            let address = if is_web {
                server.url("/")
            } else {
                server.address.to_string()
            };
            let flags = format!("--scenario {scenario} -c 6 -d 500ms --reconnect-every 2");
            let report = load(address, &flags);
            assert_eq!(report["passed"], true, "{report}");
            assert!(count(&report, "games") > 0, "{report}");
            let board = server.board();
            assert_eq!(
                [&board["won"], &board["lost"]],
                [&report["won"], &report["lost"]]
            );

            // Reconnections add no names, and the teacher can delete those that there are.
            let names = || server.host("GET", "players", "").as_array().unwrap().len();
            assert_eq!(names(), if scenario == "guests" { 0 } else { 6 });
            server.host("DELETE", "simulated", "");
            assert_eq!(names(), 0);
        }
    }
}

#[test]
fn matches_are_played_in_any_game_and_under_aliases() {
    let server = Server::start(&[]);
    for change in [
        json!({"game": "candies"}),
        json!({"game": "gaps", "aliases": true}),
        json!({"game": "marienbad"}),
        json!({"rules": "1-3,5 wins"}),
    ] {
        server.host("PATCH", "lesson", &change.to_string());
        let report = load(server.address, "--scenario matches -c 4 -d 300ms");
        assert_eq!(report["games_by_others"], 0, "{change}: {report}");
        assert_eq!(
            (count(&report, "errors"), &report["won"]),
            (0, &report["lost"])
        );
    }
}

#[test]
fn a_class_is_chosen_by_its_link_or_its_code() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let link = server.url(&format!("/c/{}/", class.code));
    let by_code = format!(
        "--scenario challenges -c 2 -d 200ms --class-code {}",
        class.code
    );
    for report in [
        load(&link, "--scenario challenges -c 2 -d 200ms"),
        load(server.address, &by_code),
        load(&link, "--class 2 --think 5ms -d 1s"),
    ] {
        assert_eq!(report["passed"], true, "{report}");
    }
    assert_eq!(
        class.host("GET", "players", "").as_array().unwrap().len(),
        6
    );
    assert_eq!(server.host("GET", "players", ""), json!([]));
}

#[test]
fn a_class_that_is_full_closed_or_paused_says_so() {
    let flags = "--scenario challenges -c 3 -d 200ms";
    let small = Server::with_config("[class]\nmax_players = 2");
    let report = load(small.address, flags);
    assert_eq!(assert_fails_with(&report, "class_refused")["count"], 1);

    let server = Server::start(&[]);
    server.host("PUT", "pause", "{}");
    let paused = assert_fails_with(&load(server.address, flags), "class_refused");
    assert_says(&paused["first"], "paused");
    server.host("DELETE", "pause", "");
    server.host("PATCH", "lesson", r#"{"door_closed": true}"#);
    let closed = assert_fails_with(&load(server.address, flags), "class_refused");
    assert_says(&closed["first"], "No new names");
}

#[test]
fn each_kind_of_wrong_event_fails() {
    let server = Server::start(&[]);
    for (scenario, right, wrong) in [
        (
            "challenges",
            r#""opponent","pile":"A","count":2"#,
            r#""opponent","pile":"A","count":1"#,
        ),
        ("challenges", "[[[1,3]]]", "[[[1,4]]]"),
        ("challenges", r#""result":"lost""#, r#""result":"won""#),
        ("challenges", r#""piles":["#, r#""piles":[4000000000,"#),
        ("challenges", r#""event":"moved","#, r#""event":"moved""#),
        // Only the opponent is told something else.
        (
            "matches",
            r#""opponent","pile":"A","count":2"#,
            r#""opponent","pile":"A","count":3"#,
        ),
        ("matches", r#""result":"lost""#, r#""result":"won""#),
        ("matches", r#""opponent":"Sim"#, r#""opponent":"Tim"#),
    ] {
        let address = proxy(&server, move |reply| Some(reply.replace(right, wrong)));
        let report = load(
            address,
            &format!("--scenario {scenario} -c 2 -d 20s --no-scoreboard"),
        );
        assert_says(
            &assert_fails_with(&report, "wrong_reply")["first"],
            "the game so far",
        );
    }
}

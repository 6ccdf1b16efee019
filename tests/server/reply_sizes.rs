//! Every reply to a player has a bound, however large the game.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{REMOVE, Server};

/// These are the limits that the documentation states.
const LONGEST_REVIEW: usize = 512 * 1024;
const LONGEST_OTHER_REPLY: usize = 160 * 1024;

fn size(events: &[Value]) -> usize {
    events.iter().map(|event| event.to_string().len() + 2).sum()
}

#[test]
fn a_pile_is_drawn_in_full_up_to_1000_sticks() {
    let server = Server::with_config("server.max_pile = 1000000");
    let mut player = server.player();
    let thousand = ["|"; 1000].join(" ");
    assert_eq!(player.ask("1000"), format!("{thousand}\r\n{REMOVE}"));
    player.ask("resign");
    assert_eq!(
        player.ask("1001"),
        format!("| | | | | | | | | | ... 1001 sticks\r\n{REMOVE}")
    );
    player.ask("resign");
    let reply = player.ask("play nim 1000000 1000 2");
    assert_eq!(
        reply.lines().skip(1).take(3).collect_vec(),
        [
            "A 1000000  | | | | | | | | | | ...",
            &format!("B    1000  {thousand}"),
            "C       2  | |",
        ]
    );
}

#[test]
#[cfg(feature = "classroom")]
fn the_most_games_with_the_most_counts_fit_the_bound() {
    // Every count is odd, so from an odd total every move wins. No two of them make a run.
    let take = (100_001..).step_by(2).take(254).chain([1]).join(", ");
    let piles = "101001, 101000, 101000, 101000, 101000, 101000, 101000, 101000";
    let games = (0..16).map(|number| {
        format!(
            "games.a-long-name-{number:04} = \
             {{ take = [{take}], last_stick = 'wins', piles = [{piles}] }}\n"
        )
    });
    let config = format!("server.max_pile = 101001\n{}", games.format(""));
    let server = Server::with_config(&config);
    let mut socket = server.socket();
    let mut ask = |line| {
        let mut reply = socket.ask(line);
        assert!(size(&reply) < LONGEST_OTHER_REPLY, "{line}");
        reply.remove(0)
    };
    assert_eq!(ask("play a-long-name-0000")["event"], "started");
    assert_eq!(ask("")["legal"][7].as_array().unwrap().len(), 255);
    assert_eq!(ask("hint")["moves"].as_array().unwrap().len(), 8 * 255);
    assert_eq!(ask("games")["games"].as_array().unwrap().len(), 21);
    assert_eq!(ask("a 1")["event"], "moved");
    ask("resign");
    let winning_moves = &ask("review")["moves"][0]["winning_moves"];
    assert_eq!(winning_moves.as_array().unwrap().len(), 16);
}

#[test]
fn a_hint_on_the_largest_pile_names_the_last_number_to_leave() {
    let server = Server::with_config("server.max_pile = 1000000");
    let mut bot = server.bot();
    for (game, ending) in [
        ("nim", "The only number to leave is 0."),
        ("marienbad", "The only number to leave is 1."),
        ("sticks", "and so on, up to 999997."),
    ] {
        bot.ask(&format!("play {game} 1000000"));
        let hint = bot.ask("hint").event("hint");
        let numbers = hint["parts"][1]["text"].as_str().unwrap();
        assert!(numbers.ends_with(ending), "{numbers}");
        bot.ask("resign");
    }
}

#[test]
fn the_longest_game_on_1000_sticks_is_reviewed_whole() {
    let server =
        Server::with_config("games.ones = { take = [1], last_stick = 'wins', piles = [1000] }");
    let mut bot = server.bot();
    bot.ask("play ones");
    while bot.prompt["for"] == "move" {
        bot.ask("1");
    }
    let review = bot.ask("review").event("review");
    assert_eq!(review["skipped"], 0);
    assert_eq!(review["moves"].as_array().unwrap().len(), 500);
    assert_eq!(
        review["summary"],
        "You never had a winning move. From 1000, go second."
    );
}

#[test]
#[cfg(feature = "classroom")]
fn a_longer_review_has_the_last_500_moves_and_fits_a_websocket() {
    let server = Server::with_config("server.max_pile = 1000000");
    let mut socket = server.socket();
    socket.ask("level easy");
    socket.ask(&format!("play nim{}", " 1000000".repeat(8)));
    for line in ["a 1"; 100].into_iter().chain(["b 2"; 500]) {
        socket.ask(line);
    }
    socket.ask("resign");
    let reply = socket.ask("review");
    assert!(size(&reply) < LONGEST_REVIEW);
    assert_eq!(reply[0]["skipped"], 100);
    let moves = reply[0]["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 500);
    assert!(moves.iter().all(|reviewed| reviewed["pile"] == "B"));
}

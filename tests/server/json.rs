//! JSON mode, where a transcript cannot reach: deals, settings and bad bytes.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_challenge_asks_who_starts_and_refuses_hints() {
    let server = Server::with_config("class.game = 'nim'");
    let mut bot = server.bot();
    let started = bot.ask("challenge").event("started");
    assert_eq!(started["game"], "nim");
    assert_eq!(started["kind"], "challenge");
    assert_eq!(bot.prompt["for"], "first");
    assert_eq!(bot.prompt["piles"], started["piles"]);
    assert_eq!(bot.ask("a1").code(), "answer_needed");
    assert_eq!(bot.ask("hint").code(), "no_hint_here");
    assert_eq!(bot.ask("\x01").code(), "not_text");
    assert_eq!(bot.ask("no").event("moved")["by"], "opponent");
    assert_eq!(bot.ask("resign").topic("streak")["streak"], 0);
}

#[test]
fn an_illegal_move_in_candies_speaks_of_candies() {
    let server = Server::start(&[]);
    let mut bot = server.bot();
    for (start, allowed) in [
        ("candies", "1 to 4 candies"),
        ("play candies 2", "1 or 2 candies"),
        ("21", "1 to 3 sticks"),
    ] {
        bot.ask(start);
        let error = bot.ask("5").event("error");
        assert_eq!(error["code"], "illegal_move");
        assert_eq!(error["message"], format!("You can only remove {allowed}."));
        bot.ask("resign");
    }
}

#[test]
fn the_hosts_games_and_hint_setting_apply() {
    let server = Server::with_config(
        "class.hints = false\ngames.Mine = { take = [9, 1], last_stick = 'loses', piles = [2, 30] }",
    );
    let mut bot = server.bot();
    let started = bot.ask("play MINE").event("started");
    assert_eq!(
        (&started["take"], &started["piles"]),
        (&json!([1, 9]), &json!([2, 30]))
    );
    assert_eq!(bot.prompt["legal"], json!([[[1, 1]], [[1, 1], [9, 9]]]));
    assert_eq!(bot.ask("hint").code(), "hints_off");
    bot.ask("resign");
    assert_eq!(bot.ask("review").code(), "hints_off");
}

#[test]
fn a_claim_is_answered_with_the_piles_that_it_names() {
    let server = Server::start(&[]);
    let mut bot = server.bot();
    let mut piles = |line| bot.ask(line).event("claim")["claimed_piles"].clone();
    assert_eq!(piles("claim 9 1 5"), json!([1, 5, 9]));
    assert_eq!(piles("claim 70n-1 3"), json!([3, 69, 139]));
}

#[test]
fn a_game_that_is_lost_before_the_first_turn_is_not_counted() {
    let server = Server::start(&[]);
    let mut bot = server.bot();
    for claim in ["claim candies 5", "claim candies 1 5", "claim gaps 1"] {
        bot.ask(claim);
        let reply = bot.ask("try");
        assert_eq!(reply.event("over")["result"], "lost");
        reply.topic("not_counted");
    }
    let score = bot.ask("score").event("score");
    assert_eq!([&score["lost"], &score["all_lost"]], [0, 0]);
}

#[test]
#[cfg(feature = "classroom")]
fn a_guest_comes_back_by_device_until_they_quit() {
    const DEVICE: &str = "device 0123456789abcdef";
    let server = Server::start(&[]);
    // The first connection stays open, as one that has dropped silently does.
    let mut first = server.bot();
    for line in [DEVICE, "7", "resign", "9"] {
        first.ask(line);
    }
    let mut stranger = server.bot();
    stranger.ask("device fedcba9876543210");
    assert_eq!(stranger.prompt["for"], "start");

    let mut second = server.bot();
    assert_eq!(second.ask(DEVICE).event("started")["piles"][0], 9);
    assert_eq!(second.ask("score").event("score")["lost"], 1);
    second.ask("quit");
    first.ask("resign");
    let mut third = server.bot();
    third.ask(DEVICE);
    assert_eq!(third.ask("score").event("score")["lost"], 0);
}

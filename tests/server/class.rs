//! Named players and matches, over real sockets.

use std::io::Write;
use std::thread;

use serde_json::json;

use crate::support::{REMOVE, START, Server, tally};

#[test]
fn thirty_pupils_on_one_address_each_play_a_match() {
    let server = Server::start(&[]);
    let play = |number| {
        let mut bot = server.bot();
        bot.join(&format!("Pupil {number}"));
        bot.play("match").event("over")["result"] == "won"
    };
    let wins = thread::scope(|scope| {
        let pupils: Vec<_> = (0..30)
            .map(|number| scope.spawn(move || play(number)))
            .collect();
        pupils
            .into_iter()
            .map(|pupil| usize::from(pupil.join().unwrap()))
            .sum::<usize>()
    });
    assert_eq!(wins, 15);
    let mut guest = server.bot();
    let score = guest.ask("score").event("score");
    assert_eq!(
        (&score["all_won"], &score["all_lost"]),
        (&json!(15), &json!(15))
    );
    assert_eq!(
        guest.ask("top").topic("top")["players"]
            .as_array()
            .unwrap()
            .len(),
        10
    );
}

#[test]
fn a_guest_keeps_their_tally_with_a_name_and_their_game_with_a_code() {
    let server = Server::start(&[]);
    let mut ann = server.player();
    assert!(ann.ask("match").starts_with("You need a name"));
    ann.ask("2");
    assert!(ann.ask("join Zoë").starts_with("Finish this game first"));
    assert!(ann.ask("who").ends_with(REMOVE));
    ann.ask("1");
    let welcome = ann.ask("join Zoë");
    let code = &welcome.split_once("code is ").unwrap().1[..9];
    ann.ask("5");
    ann.send("\x03");
    assert_eq!(
        ann.read_to_end(),
        format!("\r\n{}", tally((1, 0), (1, 0), 1))
    );

    let mut back = server.player();
    let shown = back.ask(&format!("rejoin {code}"));
    assert!(
        shown.starts_with("Welcome back, Zoë!")
            && shown.ends_with(&format!("\n| | | | |\r\n{REMOVE}")),
        "{shown}"
    );
    back.send("resign\n0\n");
    assert!(
        back.read_to_end()
            .starts_with(&format!("You lose!\r\n{START}You won 1 games and lost 1"))
    );
}

#[test]
fn wrong_codes_close_only_that_connection_and_no_code_is_logged() {
    let mut command = crate::support::laststick(&[]);
    command.env("RUST_LOG", "trace");
    let server = Server::spawn(command);
    let code = server.bot().join("Ann");
    let mut guesser = server.bot();
    for _ in 0..5 {
        assert_eq!(guesser.ask("rejoin 2222-2222").code(), "wrong_code");
    }
    assert_eq!(guesser.prompt["reason"], "too_many_tries");
    let joined = server.bot().ask(&format!("rejoin {code}")).event("joined");
    assert_eq!((&joined["name"], joined.get("code")), (&json!("Ann"), None));
    assert!(
        !server
            .log()
            .replace('-', "")
            .contains(&code.replace('-', ""))
    );
    assert!(!server.log().contains("Ann"));
}

#[test]
fn a_player_who_floods_and_never_reads_holds_up_nobody() {
    let server = Server::with_config("class.move_clock = '2s'\nserver.write_timeout = '1m'");
    let (mut flooder, mut other) = (server.bot(), server.bot());
    flooder.join("Flo");
    other.join("Oz");
    flooder.ask("match");
    let mut stream = flooder.client.stream().try_clone().unwrap();
    thread::spawn(move || stream.write_all("help\n".repeat(200_000).as_bytes()));
    assert_eq!(other.play("match").event("over")["reason"], "out_of_time");
    assert_eq!(other.play("challenge").event("over")["result"], "won");
}

#[cfg(unix)]
#[test]
fn a_shutdown_in_mid_match_gives_tallies_and_no_result() {
    let mut server = Server::start(&[]);
    let (mut ann, mut bob) = (server.bot(), server.bot());
    ann.join("Ann");
    bob.join("Bob");
    ann.ask("match");
    bob.ask("match");
    ann.listen();
    server.signal("TERM");
    for mut bot in [ann, bob] {
        let ending = bot.listen();
        ending.topic("void");
        let score = ending.event("score");
        assert_eq!(
            (&score["all_won"], &bot.prompt["reason"]),
            (&json!(0), &json!("shutdown"))
        );
    }
    assert!(server.wait().success());
}

#[cfg(unix)]
#[test]
fn a_shutdown_reaches_a_named_player_whose_input_never_pauses() {
    let server = Server::start(&[]);
    let mut bot = server.bot();
    bot.join("Flo");
    let mut stream = bot.client.stream().try_clone().unwrap();
    thread::spawn(move || stream.write_all("\n".repeat(2_000_000).as_bytes()));
    bot.listen();
    server.signal("TERM");
    while bot.prompt["event"] == "prompt" {
        bot.listen();
    }
    assert_eq!(bot.prompt["reason"], "shutdown");
}

//! `server.drain`: after SIGTERM the games in hand go on, and no other starts.

use std::net::TcpStream;

use crate::support::{REMOVE, Server, eventually};

const GOODBYE: &str = "The server is shutting down";

fn start_draining(server: &Server) {
    assert_eq!(server.get("/readyz"), "ready\n");
    server.signal("TERM");
    eventually(|| (server.request("GET", "/readyz", &[], "").status() == 503).then_some(()));
}

#[test]
#[cfg(feature = "classroom")]
fn a_game_in_hand_is_finished_and_the_next_is_not_started() {
    let mut server = Server::with_config("server.drain = '10m'");
    let (mut idle, mut playing) = (server.player(), server.player());
    let mut browser = server.socket();
    playing.ask("7");
    browser.ask("2");
    start_draining(&server);

    assert!(idle.read_to_end().contains(GOODBYE));
    assert!(TcpStream::connect(server.address).is_err());
    assert!(server.try_socket(&server.url("")).is_err());
    assert_eq!(server.get("/healthz"), "ok\n");
    assert!(playing.ask("2").ends_with(REMOVE));
    playing.send("3\n7\n");
    let rest = playing.read_to_end();
    assert!(
        rest.contains("You win!!") && rest.contains(GOODBYE),
        "{rest}"
    );
    assert!(
        rest.contains("You won 1 games") && !rest.contains('|'),
        "{rest}"
    );
    assert!(browser.ask("1").iter().any(|it| it["result"] == "won"));
    drop((idle, playing, browser));
    assert!(server.wait().success());
}

#[test]
#[cfg(feature = "classroom")]
fn a_match_is_played_out_and_the_queue_is_sent_away() {
    let mut server = Server::with_config("server.drain = '10m'");
    let mut bots = [server.bot(), server.bot(), server.bot()];
    for (bot, name) in bots.iter_mut().zip(["Ann", "Bob", "Cy"]) {
        bot.join(name);
    }
    let [mut ann, mut bob, mut cy] = bots;
    ann.ask("match Bob");
    bob.client.send("match Ann\n");
    ann.client.read_through(r#""event":"started""#);
    cy.ask("match");
    start_draining(&server);

    assert!(cy.client.read_to_end().contains(r#""reason":"shutdown""#));
    bob.client.send("resign\n");
    let rest = ann.client.read_to_end();
    assert!(
        rest.contains(r#""result":"won""#) && !rest.contains("void"),
        "{rest}"
    );
    drop((ann, bob, cy));
    assert!(server.wait().success());
}

#[test]
fn a_drain_ends_at_its_limit_or_at_a_second_signal() {
    for (drain, second) in [("1s", None), ("10m", Some("TERM")), ("10m", Some("INT"))] {
        let mut server = Server::with_config(&format!("server.drain = '{drain}'"));
        let mut player = server.player();
        player.ask("7");
        server.signal("TERM");
        eventually(|| server.log().contains("draining").then_some(()));
        second.inspect(|signal| server.signal(signal));
        assert!(player.read_to_end().contains(GOODBYE));
        drop(player);
        assert!(server.wait().success());
        assert_eq!(
            server.log().contains("games still in hand"),
            second.is_none()
        );
    }
}

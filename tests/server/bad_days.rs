//! Endings, limits and clients that misbehave.

use std::io::Write;
use std::net::Shutdown;

use crate::support::{Client, REMOVE, START, Server, eventually, tally};

#[test]
fn every_way_of_leaving_gets_the_tally_on_a_new_line() {
    let server = Server::start(&[]);
    let goodbye = format!("\r\n{}", tally((0, 0), (0, 0), 1));
    for (bytes, answer) in [
        (&b"\x03"[..], &b""[..]),
        (b"\x04", b""),
        (b"\xff\xec", b""),
        (b"\xff\xf3", b""),
        (b"\xff\xf4\xff\xfd\x06", b"\xff\xfc\x06"),
    ] {
        let mut player = server.player();
        player.send(bytes);
        assert_eq!(
            player.read_bytes_to_end(),
            [answer, goodbye.as_bytes()].concat()
        );
    }
    let mut player = server.player();
    player.stream().shutdown(Shutdown::Write).unwrap();
    assert_eq!(player.read_to_end(), goodbye);
}

#[test]
fn unread_input_does_not_cost_the_tally() {
    let server = Server::start(&[]);
    let mut player = server.player();
    player.send(format!("quit\n{}", "7\n".repeat(20_000)));
    assert_eq!(player.read_to_end(), tally((0, 0), (0, 0), 1));
}

#[test]
fn bad_bytes_lose_nothing() {
    let server = Server::start(&[]);
    let mut player = server.player();
    player.ask("2");
    for (bytes, cause) in [
        (&b"\xe9\n"[..], "cannot read"),
        (&[b"1".repeat(300), b"\n".into()].concat(), "256"),
    ] {
        player.send(bytes);
        let reply = player.read_through(REMOVE);
        assert!(
            reply.contains(cause) && reply.lines().count() == 2,
            "{reply}"
        );
    }
    player.send(b"\xff\xf6");
    assert_eq!(
        player.read_through(REMOVE),
        format!("\r\nYes, laststick is here.\r\n{REMOVE}")
    );
    assert!(player.ask("1").contains("You win!!"));
}

#[test]
#[cfg(feature = "classroom")]
fn no_bytes_cause_a_panic() {
    let (server, mut rng) = (Server::start(&[]), fastrand::Rng::with_seed(1));
    let words = [
        "7",
        "1",
        "3",
        "-",
        "\n",
        "\n",
        "\r",
        " ",
        "candies",
        "resign",
        "é",
        "\x1b[",
        "\nchallenge\n",
        "\nmatch\n",
        "\nmatch Pupil ",
        "\nyes\n",
        "\nno\n",
        "\nwho\n",
        "\ntop\n",
        "\nhint\n",
        "\nreview\n",
        "\njoin ",
    ];
    // This player waits for a match, so that the others have somebody to be paired with.
    let mut waiting = server.bot();
    waiting.join("Waiting");
    waiting.ask("match");
    for number in 0..100 {
        let mut player = server.player();
        if number % 2 == 1 {
            let reply = player.ask(&format!("join Pupil {number}"));
            assert!(reply.contains("rejoin"), "{reply}");
        }
        let mut bytes = Vec::new();
        for _ in 0..300 {
            bytes.extend(rng.choice(words).unwrap().bytes());
            bytes.extend((rng.u8(..10) == 0).then(|| rng.u8(5..)));
        }
        player.send(bytes);
        player.stream().shutdown(Shutdown::Write).unwrap();
        assert!(player.read_bytes_to_end().ends_with(b" online.\r\n"));
    }
    let players = server.host("GET", "players", "");
    let players = players.as_array().unwrap();
    assert!(players.iter().filter(|player| player["lost"] != 0).count() > 25);
    assert!(!server.log().contains("panic"), "{}", server.log());
}

#[test]
fn a_browser_is_told_what_the_port_is_for() {
    let server = Server::start(&[]);
    let mut browser = server.player();
    browser.send("POST / HTTP/1.1\r\n\r\n1\n1\n");
    let reply = browser.read_to_end();
    assert!(
        reply.trim().lines().count() == 1 && reply.contains("nc or telnet"),
        "{reply}"
    );
    assert_eq!(
        server.player().ask("score"),
        tally((0, 0), (0, 0), 1) + START
    );
}

#[test]
fn a_full_server_says_so_and_recovers() {
    for limit in ["max_connections", "max_connections_per_address"] {
        let server = Server::with_config(&format!("server.{limit} = 2"));
        let (mut first, _second) = (server.player(), server.player());
        let refusal = Client::connect(server.address).read_to_end();
        assert!(
            refusal.contains("full") && refusal.lines().count() == 1,
            "{refusal}"
        );
        first.send("quit\n");
        first.read_to_end();
        assert_eq!(
            server.player().ask("score"),
            tally((0, 0), (0, 0), 2) + START
        );
    }
}

#[test]
fn an_idle_player_gets_the_tally() {
    let server = Server::with_config("server.idle_timeout = \"200ms\"");
    assert!(
        server
            .player()
            .read_to_end()
            .ends_with(&tally((0, 0), (0, 0), 1))
    );
}

#[test]
fn a_flooder_that_never_reads_is_dropped_while_others_play() {
    let server = Server::with_config("server.write_timeout = \"300ms\"\nserver.threads = 1");
    let (flooder, mut other) = (server.player(), server.player());
    std::thread::scope(|scope| {
        let lines = "help\n".repeat(10_000);
        let flood = scope.spawn(move || {
            (0..5_000).try_for_each(|_| flooder.stream().write_all(lines.as_bytes()))
        });
        eventually(|| other.ask("score").contains(" 1 online").then_some(()));
        assert!(flood.join().unwrap().is_err());
    });
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::support::{binary, isolated};

    #[test]
    fn the_connection_limit_fits_under_the_raised_open_file_limit() {
        let mut shell = isolated("sh");
        shell.args([
            "-c",
            "ulimit -Sn 64 && ulimit -Hn 128 && exec \"$0\"",
            &binary(),
        ]);
        let server = Server::spawn(shell);
        let mut clients: Vec<Client> = (0..150).map(|_| Client::connect(server.address)).collect();
        let greetings: Vec<String> = clients.iter_mut().map(|c| c.read_through("\n")).collect();
        let count = |word| greetings.iter().filter(|line| line.contains(word)).count();
        assert_eq!((count("Welcome"), count("full")), (72, 78));
    }
}

//! Signals, and what the server says as it stops when saving has gone wrong.

use std::io::Write;
use std::thread;

use crate::storage::Data;
use crate::support::{Server, binary, eventually, isolated};

/// A server inherits an ignored SIGHUP but not a caught one, so this undoes any `nohup` that the
/// tests themselves run under.
fn catch_hangups() {
    use tokio::signal::unix::{SignalKind, signal};
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()
        .unwrap();
    let _context = runtime.enter();
    drop(signal(SignalKind::hangup()).unwrap());
}

#[test]
fn signals_give_every_player_their_tally_and_leave_one_complete_file() {
    catch_hangups();
    for signal in ["INT", "TERM", "HUP"] {
        let data = Data::new();
        let mut server = data.serve();
        let mut players = [server.player(), server.player()];
        players[0].ask("join Ann");
        players[0].ask("2");
        players[0].ask("1");
        players[1].ask("9");
        server.signal(signal);
        for (mut player, won) in players.into_iter().zip([1, 0]) {
            let goodbye = player.read_to_end();
            assert!(
                goodbye.starts_with("\r\nThe server is shutting down"),
                "{goodbye}"
            );
            assert!(
                goodbye.contains(&format!("You won {won} games and lost 0")),
                "{goodbye}"
            );
        }
        assert!(server.wait().success());
        assert!(data.copy_alone().export(&[]).contains("\nAnn,1,0,"));
        assert!(!std::fs::exists(data.beside("class.db-wal")).unwrap());
    }
}

#[test]
fn under_nohup_it_outlasts_the_terminal() {
    let mut nohup = isolated("nohup");
    nohup.arg(binary());
    let mut server = Server::spawn(nohup);
    server.signal("HUP");
    for _ in 0..10 {
        server.bot().play("2").event("over");
    }
    assert!(!server.log().contains("shutting down"));
    server.signal("TERM");
    assert!(server.wait().success());
}

#[test]
fn a_stop_says_when_a_reader_keeps_results_out_of_the_file() {
    let data = Data::new();
    let mut server = data.serve();
    let _reader = data.reader();
    server.bot().join("Ann");
    server.signal("TERM");
    assert!(server.wait().success());
    assert!(
        server.log().contains("only in the -wal file"),
        "{}",
        server.log()
    );
    assert!(data.export(&[]).contains("\nAnn,"));
}

#[test]
fn games_past_10_000_unsaved_are_counted_in_the_log_and_fail_the_stop() {
    let data = Data::new();
    let mut server = data.serve();
    let mut ann = server.player();
    ann.ask("join Ann");
    data.refuse_games();
    let mut stream = ann.stream().try_clone().unwrap();
    let script = "2\n1\n".repeat(10_025) + "quit\n";
    let typing = thread::spawn(move || stream.write_all(script.as_bytes()));
    assert!(ann.read_to_end().contains("You won 10025 games"));
    typing.join().unwrap().unwrap();
    drop(ann);
    eventually(|| server.log().contains("Games lost so far").then_some(()));
    data.open().execute_batch("DROP TRIGGER full").unwrap();
    server.signal("TERM");
    assert_eq!(server.wait().code(), Some(1));
    let log = server.log();
    assert!(
        log.contains("Games lost so far: 25\n") && log.contains("(25 games"),
        "{log}"
    );
    let saved = data
        .open()
        .query_one("SELECT count(*) FROM games", [], |row| row.get(0));
    assert_eq!(saved, Ok(10_000));
}

#[test]
fn a_save_that_never_ends_fails_the_health_check_and_does_not_hang_the_stop() {
    let data = Data::new();
    let mut server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    let hang = "
        CREATE VIEW endless AS WITH RECURSIVE rows (n) AS (SELECT 1 UNION ALL SELECT n FROM rows)
            SELECT n FROM rows;
        CREATE TRIGGER hang BEFORE INSERT ON games BEGIN SELECT count(*) FROM endless; END";
    data.open().execute_batch(hang).unwrap();
    ann.ask("2");
    ann.client.send("1\n");
    eventually(|| (server.request("GET", "/healthz", &[], "").status() == 503).then_some(()));
    server.bot().play("2").event("over");
    server.signal("TERM");
    ann.listen().topic("not_saved");
    drop(ann);
    assert_eq!(server.wait().code(), Some(1));
    assert!(
        server.log().contains("the disk is not answering, so"),
        "{}",
        server.log()
    );
}

//! The data file, across crashes, restarts and versions.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Server, eventually, failure, laststick};

/// A data file in a folder of its own.
pub(crate) struct Data {
    pub(crate) path: String,
    _folder: TempDir,
}

impl Data {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("class.db").to_str().unwrap().to_owned();
        Self {
            path,
            _folder: folder,
        }
    }

    pub(crate) fn serve(&self) -> Server {
        Server::start(&["--data", &self.path])
    }

    pub(crate) fn export(&self, flags: &[&str]) -> String {
        let output = laststick(&["export", "--data", &self.path])
            .args(flags)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn open(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(&self.path).unwrap()
    }
}

/// Wins from a pile of 2 until the server dies, counting each win that is shown.
fn win_until_killed(mut stream: &TcpStream, seen: &AtomicU64) {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    while stream.write_all(b"2\n1\n").is_ok() && lines.any(|line| line.contains("\"over\"")) {
        seen.fetch_add(1, Relaxed);
    }
}

#[test]
fn kill_9_loses_no_result_that_anybody_saw() {
    let data = Data::new();
    let codes = {
        let server = data.serve();
        ["Ann", "Bob", "Cy", "Di"].map(|name| server.bot().join(name))
    };
    let seen = [const { AtomicU64::new(0) }; 4];
    for round in 1..=6 {
        let server = data.serve();
        let mut bots = codes.each_ref().map(|_| server.bot());
        let mut all_won = 0;
        for ((bot, code), seen) in bots.iter_mut().zip(&codes).zip(&seen) {
            bot.ask(&format!("rejoin {code}")).event("joined");
            let won = bot.ask("score").event("score")["won"].as_u64().unwrap();
            // One more may have been saved in the instant before it could be shown.
            assert!((0..=1).contains(&(won - seen.swap(won, Relaxed))));
            all_won += won;
        }
        assert_eq!(bots[0].ask("score").event("score")["all_won"], all_won);
        thread::scope(|scope| {
            for (bot, seen) in bots.iter().zip(&seen) {
                scope.spawn(|| win_until_killed(bot.client.stream(), seen));
            }
            eventually(|| {
                seen.iter()
                    .all(|seen| seen.load(Relaxed) > 3 * round)
                    .then_some(())
            });
            drop(server);
        });
    }
}

#[test]
fn guests_totals_are_saved_while_it_runs_and_streaks_outlast_it() {
    let data = Data::new();
    let server = data.serve();
    assert!(server.directions.contains(&data.path));
    let mut ann = server.bot();
    let code = ann.join("Ann");
    ann.play("challenge");
    ann.ask("challenge");
    server.bot().play("1");
    let lost = || {
        data.open()
            .query_one("SELECT lost FROM server", [], |row| row.get::<_, u64>(0))
    };
    eventually(|| (lost() == Ok(1)).then_some(()));
    drop(server);

    let server = data.serve();
    let mut ann = server.bot();
    ann.ask(&format!("rejoin {code}"));
    assert_eq!(ann.play("challenge").topic("streak")["streak"], 2);
    let score = ann.ask("score").event("score");
    assert_eq!((&score["lost"], &score["all_lost"]), (&json!(0), &json!(1)));
    let files = ["", "-wal"].map(|suffix| std::fs::read(format!("{}{suffix}", data.path)).unwrap());
    for secret in [&code, &code.replace('-', ""), "127.0.0.1"] {
        assert!(!String::from_utf8_lossy(&files.concat()).contains(secret));
    }
}

#[test]
fn when_saving_fails_play_goes_on_and_is_saved_later() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    let fail =
        "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'disk is full'); END";
    data.open().execute_batch(fail).unwrap();
    for _ in 0..2 {
        ann.play("2").topic("not_saved");
    }
    eventually(|| server.log().contains("not being saved").then_some(()));
    assert_eq!(server.log().matches("not being saved").count(), 1);
    assert_eq!(server.try_host("DELETE", "players/1", "").status(), 503);
    assert_eq!(server.host("GET", "lesson", "")["saving"], false);
    data.open().execute_batch("DROP TRIGGER full").unwrap();
    eventually(|| data.export(&[]).contains("\nAnn,2,0,").then_some(()));
}

#[test]
fn a_file_in_use_stops_a_second_server() {
    let data = Data::new();
    let _first = data.serve();
    let (status, message) = failure(&mut laststick(&["--data", &data.path]));
    assert_eq!(status, 1);
    assert!(
        message.contains(&data.path) && message.contains("in use"),
        "{message}"
    );
}

#[test]
fn export_never_creates_or_overwrites_a_data_file() {
    let data = Data::new();
    let (status, message) = failure(&mut laststick(&["export", "--data", &data.path]));
    assert!(status == 1 && message.contains("no such file"), "{message}");
    drop(data.serve());
    let (status, message) = failure(&mut laststick(&[
        "export", "--data", &data.path, "--output", &data.path,
    ]));
    assert!(status == 2 && message.contains("overwrite"), "{message}");
}

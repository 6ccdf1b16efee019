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
    pub(crate) folder: TempDir,
}

impl Data {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("class.db").to_str().unwrap().to_owned();
        Self { path, folder }
    }

    /// The path of another file in the same folder.
    pub(crate) fn beside(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    /// A copy of the data file without the files beside it.
    pub(crate) fn copy_alone(&self) -> Self {
        let copy = Self::new();
        std::fs::copy(&self.path, &copy.path).unwrap();
        copy
    }

    /// Makes every save of a game fail, until the trigger `full` is dropped.
    pub(crate) fn refuse_games(&self) {
        let fail = "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'disk is full'); END";
        self.open().execute_batch(fail).unwrap();
    }

    /// Stands for another program that is in the middle of reading the file.
    pub(crate) fn reader(&self) -> rusqlite::Connection {
        let db = self.open();
        db.execute_batch("BEGIN").unwrap();
        assert!(
            db.prepare("SELECT * FROM server")
                .unwrap()
                .exists([])
                .unwrap()
        );
        db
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
    // The last round only checks the one before it.
    for wins in [1, 2, 3, 5, 8, 13, 0] {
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
        let goals = seen.each_ref().map(|seen| seen.load(Relaxed) + wins);
        thread::scope(|scope| {
            for (bot, seen) in bots.iter().zip(&seen) {
                scope.spawn(|| win_until_killed(bot.client.stream(), seen));
            }
            eventually(|| {
                seen.iter()
                    .zip(goals)
                    .all(|(seen, goal)| seen.load(Relaxed) >= goal)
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
    data.refuse_games();
    for _ in 0..2 {
        ann.play("2").topic("not_saved");
    }
    eventually(|| server.log().contains("not being saved").then_some(()));
    assert_eq!(server.log().matches("not being saved").count(), 1);
    assert_eq!(server.try_host("DELETE", "players/1", "").status(), 503);
    assert_eq!(server.host("GET", "lesson", "")["saving"], false);
    assert_eq!(server.get("/healthz"), "ok\n");
    for download in ["export.csv", "export.xlsx", "backup"] {
        let refusal = server.try_host("GET", download, "");
        assert_eq!(refusal.status(), 503);
        assert!(
            refusal.body().contains("waiting to be saved: 2."),
            "{refusal:?}"
        );
        server.download(&format!("{download}?saved_only=true"));
    }
    let gradebook = |query| {
        server
            .try_host("GET", &format!("export.csv{query}"), "")
            .into_body()
    };
    assert!(gradebook("?saved_only=true").contains("\nAnn,0,0,"));
    data.open().execute_batch("DROP TRIGGER full").unwrap();
    eventually(|| gradebook("").contains("\nAnn,2,0,").then_some(()));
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

#[test]
fn the_data_file_alone_is_complete_while_the_server_runs() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    let code = ann.join("Ann");
    ann.play("2");
    server.bot().play("1");
    let copy = eventually(|| {
        let copy = data.copy_alone();
        let totals = copy
            .open()
            .query_one("SELECT won, lost FROM server", [], |row| row.try_into());
        // A copy that is taken in the middle of a checkpoint may not be whole.
        let log = std::fs::metadata(data.beside("class.db-wal")).unwrap();
        (totals == Ok((1, 1)) && log.len() == 0).then(|| data.copy_alone())
    });
    let server = copy.serve();
    let mut ann = server.bot();
    ann.ask(&format!("rejoin {code}"));
    let score = ann.ask("score").event("score");
    assert_eq!([&score["won"], &score["all_lost"]], [1, 1]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_deleted_or_moved_in_a_lesson_is_written_out_again() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    ann.play("2");
    std::fs::remove_file(&data.path).unwrap();
    ann.play("2");
    std::fs::rename(&data.path, data.beside("moved.db")).unwrap();
    ann.play("2");
    let lesson = server.host("GET", "lesson", "");
    assert_eq!(lesson["saving"], true);
    assert!(
        lesson["storage_problem"]
            .as_str()
            .unwrap()
            .contains("written out again")
    );
    eventually(|| (server.log().matches("written out again").count() == 2).then_some(()));
    drop(server);
    assert_eq!(data.serve().board()["won"], 3);
}

#[cfg(unix)]
#[test]
fn everybody_is_told_when_another_file_takes_its_place() {
    let (data, other) = (Data::new(), Data::new());
    drop(other.serve());
    let bytes = std::fs::read(&other.path).unwrap();
    let mut server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    std::fs::rename(&other.path, &data.path).unwrap();
    // Nothing is waiting to be saved, but a download would come from the other file.
    eventually(|| (server.try_host("GET", "export.csv", "").status() == 503).then_some(()));
    ann.play("2").topic("not_saved");
    drop(ann);
    server.signal("TERM");
    assert_eq!(server.wait().code(), Some(1));
    assert!(
        server
            .log()
            .contains("(1 games of named players), because another file"),
        "{}",
        server.log()
    );
    assert!(std::fs::read(&data.path).unwrap() == bytes);
    assert_eq!(data.serve().host("GET", "players", ""), json!([]));
}

#[test]
fn at_the_size_limit_play_goes_on_and_deleting_a_lesson_makes_room() {
    let data = Data::new();
    let config = "store.max_size = '100kB'";
    let file = data.beside("config.toml");
    std::fs::write(&file, config).unwrap();
    let server = Server::start(&["--data", &data.path, "--config", &file]);
    let mut ann = server.bot();
    ann.join("Ann");
    let mut is_saved = || {
        ann.play("2")
            .0
            .iter()
            .all(|event| event["topic"] != "not_saved")
    };
    assert!((0..1000).any(|_| !is_saved()));
    let lesson = server.host("GET", "lesson", "");
    assert!(
        lesson["storage_problem"]
            .as_str()
            .unwrap()
            .contains("store.max_size"),
        "{lesson}"
    );
    assert!(std::fs::metadata(&data.path).unwrap().len() <= 100_000);
    server.host("DELETE", "lessons/1", "");
    assert!((0..20).all(|_| is_saved()));
    assert_eq!(server.board()["won"], 20);
}

//! The starter bot, against the real server.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::storage::Data;
use crate::support::{Server, eventually, failure};

fn run(server: &Server, flags: &[&str]) -> Output {
    run_in(tempfile::tempdir().unwrap().path(), server, flags)
}

fn run_in(folder: &Path, server: &Server, flags: &[&str]) -> Output {
    Command::new("python3")
        .current_dir(folder)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"))
        .args(["127.0.0.1", &server.address.port().to_string()])
        .args(flags)
        .output()
        .expect("python3 must be installed")
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_plays_every_game_legally() {
    let server = Server::start(&[]);
    for start in [
        "challenge",
        "challenge marienbad",
        "play gaps 9 10",
        "candies",
        "play nim",
    ] {
        let output = run(&server, &["--start", start]);
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.success(),
            "{said}{}",
            output.stderr.escape_ascii()
        );
        let results = said
            .lines()
            .filter(|line| line.starts_with("won ") || line.starts_with("lost "));
        assert_eq!(results.count(), 3, "{said}");
        assert!(said.lines().last().unwrap().starts_with("Won "), "{said}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_comes_back_by_its_code() {
    let server = Server::start(&[]);
    let code = server.bot().join("Robo");
    let taken = run(&server, &["--name", "Robo"]);
    assert!(!taken.status.success() && String::from_utf8_lossy(&taken.stderr).contains("--code"));
    assert!(
        run(&server, &["--code", &code])
            .stdout
            .starts_with(b"Welcome back, Robo!")
    );
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_can_be_run_twice_under_one_name() {
    let server = Server::start(&[]);
    let folder = tempfile::tempdir().unwrap();
    // A code that the server does not know must not keep the bot from a free name.
    let stale = format!(r#"{{"{} Robo": "ABCDEFGH"}}"#, server.address);
    std::fs::write(folder.path().join("bot-codes.json"), stale).unwrap();
    let flags = ["--name", "Robo"];
    assert!(run_in(folder.path(), &server, &flags).status.success());
    let second = run_in(folder.path(), &server, &flags);
    assert!(second.stdout.starts_with(b"Welcome back, Robo!"));
}

#[test]
#[ignore = "needs python3"]
fn served_bots_play_a_double_round_robin_in_their_class_until_it_ends() {
    let server = Server::start(&[]);
    let (class, folder) = (server.make_class("7B"), tempfile::tempdir().unwrap());
    let plain_number = server
        .get("/bot.py")
        .replace("return random.choice(moves)", "return 1");
    std::fs::write(folder.path().join("bot.py"), plain_number).unwrap();
    class.host("PUT", "tournament", r#"{"minutes": 5}"#);
    let port = server.address.port().to_string();
    let bots = ["A", "B", "C"].map(|name| {
        let mut bot = Command::new("python3");
        bot.current_dir(&folder).args([
            "bot.py",
            "127.0.0.1",
            &port,
            "--class",
            &class.code,
            "--name",
            name,
        ]);
        bot.stdout(Stdio::piped()).spawn().unwrap()
    });
    let matches = || {
        class
            .try_host("GET", "export.csv?games=true", "")
            .body()
            .lines()
            .count()
            - 1
    };
    eventually(|| (matches() == 6).then_some(()));
    class.host("DELETE", "tournament", "");
    for bot in bots {
        let output = bot.wait_with_output().unwrap();
        assert!(
            output.status.success()
                && String::from_utf8_lossy(&output.stdout).contains("tournament is over")
        );
    }
    assert_eq!(matches(), 6);
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_says_when_it_was_given_the_web_port() {
    let server = Server::start(&[]);
    let mut bot = Command::new("python3");
    bot.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"));
    let (status, message) =
        failure(bot.args(["127.0.0.1", &server.web_address().port().to_string()]));
    assert!(
        status == 1 && message.contains("port of the nc line"),
        "{message}"
    );
}

#[test]
fn a_restart_gives_no_pair_a_third_match() {
    let data = Data::new();
    let server = data.serve();
    server.host("PUT", "tournament", r#"{"minutes": 5}"#);
    let codes = ["Ann", "Bob"].map(|name| server.bot().join(name));
    let ask_for_match = |server: &Server| {
        codes.each_ref().map(|code| {
            let mut bot = server.bot();
            bot.ask(&format!("rejoin {code}"));
            bot.ask("match");
            bot
        })
    };
    for _ in 0..2 {
        let [mut ann, mut bob] = ask_for_match(&server);
        ann.listen().topic("paired");
        ann.ask("resign").event("over");
        bob.listen().event("over");
    }
    drop(server);
    let server = data.serve();
    let waiting = ask_for_match(&server);
    assert!(waiting.iter().all(|bot| bot.prompt["why"] == "pairing"));
}

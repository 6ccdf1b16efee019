//! The starter bot, against the real server.

use std::path::Path;
use std::process::{Command, Output};

use crate::support::Server;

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

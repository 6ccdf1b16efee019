//! Names, digits, paths and settings as people type them.

use std::fs;

use crate::support::{REMOVE, Server, laststick};

#[test]
#[cfg(feature = "classroom")]
fn pupils_join_under_their_own_names() {
    let server = Server::start(&[]);
    for name in [
        "علی\u{200c}رضا",
        "ශ්\u{200d}රියා",
        "Mia ❤\u{fe0f}",
        "Mohammed Abdul Rahman Al-Farsi",
        &"ก".repeat(48),
        "Sarah",
        "Sara H",
    ] {
        let reply = server.player().ask(&format!("join {name}"));
        assert!(reply.contains(&format!("{name}!")), "{reply}");
    }
}

#[test]
fn any_keyboard_starts_a_game() {
    let server = Server::start(&[]);
    let twelve = format!("{}\r\n{REMOVE}", ["|"; 12].join(" "));
    for keys in ["١٢\n", "۱۲\n", "१२\n", "1\x1bOr\r\n", "\x1bOq\x1bOr\x1bOM"] {
        let mut player = server.player();
        player.send(keys);
        assert_eq!(player.read_prompt(), twelve, "{keys:?}");
    }
}

#[test]
#[cfg(feature = "classroom")]
fn any_keyboard_chooses_piles_in_a_browser() {
    let server = Server::start(&[]);
    let events = server.socket().ask("play nim ٣，4、५");
    assert_eq!(events[0]["piles"], serde_json::json!([3, 4, 5]));
}

#[test]
fn another_encoding_is_told_to_use_utf8() {
    let server = Server::start(&[]);
    let mut player = server.player();
    player.send(b"json\njoin Zo\xeb\n");
    player.read_through("not_text");
    let message = player.read_through("\n");
    assert!(message.contains("must be set to use UTF-8"), "{message}");
}

#[test]
fn candies_answers_a_fraction_in_the_words_of_the_exercise() {
    let server = Server::start(&[]);
    let mut player = server.player();
    player.ask("candies");
    assert_eq!(
        player.ask("1.5"),
        "please enter an integer between 1 and 4.\r\n\r\n21 candies left, take 1-4: "
    );
}

#[test]
#[cfg(feature = "classroom")]
fn a_tilde_is_the_home_folder_in_every_path() {
    let home = tempfile::tempdir().unwrap();
    let at_home = |args: &[&str]| {
        let mut command = laststick(args);
        command.env_remove("LASTSTICK_DATA").current_dir(&home);
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, home.path())));
        command
    };
    fs::write(home.path().join("7c.toml"), "store.path = \"~/7c.db\"").unwrap();
    for (args, made) in [
        (["--data", "~/7b.db"], "7b.db"),
        (["--config", "~/7c.toml"], "7c.db"),
    ] {
        let _server = Server::spawn(at_home(&args));
        assert!(home.path().join(made).exists(), "{args:?}");
    }
    let mut export = at_home(&["export", "--data", "~/7b.db", "--output", "~/7b.csv"]);
    assert!(export.status().unwrap().success());
    assert!(home.path().join("7b.csv").exists());
}

#[test]
#[cfg(feature = "classroom")]
fn an_empty_variable_counts_as_unset() {
    let help = laststick(&["--help"]).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let words = help.split(|c: char| !c.is_ascii_uppercase() && c != '_');
    let variables: Vec<&str> = words
        .filter(|word| word.starts_with("LASTSTICK_"))
        .collect();
    assert!(variables.contains(&"LASTSTICK_HOST_KEY"), "{help}");
    for subcommand in [&[][..], &["serve"]] {
        let mut command = laststick(subcommand);
        command.args([
            "--listen=127.0.0.1:0",
            "--web-listen=127.0.0.1:0",
            "--data=none",
        ]);
        command.envs(variables.iter().map(|name| (name, "")));
        let server = Server::spawn(command);
        assert!(server.host_key().len() > 8, "{}", server.directions);
    }
}

#[test]
fn everyday_words_are_pointed_to_what_they_meant() {
    let server = Server::start(&[]);
    let mut player = server.player();
    player.ask("7");
    let opponent = if cfg!(feature = "classroom") {
        "type match and their name"
    } else {
        "only the computer"
    };
    for (line, advice) in [
        ("1 stick", "like this: 1\r"),
        ("Two", "like this: 2\r"),
        ("three sticks", "like this: 3\r"),
        ("stop", "type quit"),
        ("BYE", "type quit"),
        ("play with Tom", opponent),
        ("play against 梁家欣", opponent),
    ] {
        let reply = player.ask(line);
        assert!(
            reply.contains(advice) && reply.lines().all(|it| it.len() <= 79),
            "{line}: {reply}"
        );
    }
}

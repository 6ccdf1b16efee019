//! The build with no features says what it lacks.

use std::fs;

use crate::support::{START, Server, failure, laststick};

#[test]
fn a_command_or_flag_that_was_left_out_names_its_feature() {
    for (line, feature) in [
        ("load -c 5 127.0.0.1:1", "load"),
        ("check sticks -- python3 a.py", "check"),
        ("export --help", "classroom"),
        ("backup copy.db", "classroom"),
        ("import", "classroom"),
        ("--data 7b.db", "classroom"),
        ("serve --web-listen 127.0.0.1:0", "classroom"),
        ("--open", "classroom"),
        ("key --replace", "classroom"),
        ("--hide-key", "classroom"),
        ("--host-key hunter2", "classroom"),
        ("--scoreboard redis://:hunter2@127.0.0.1:1", "cluster"),
    ] {
        let (status, message) = failure(&mut laststick(&Vec::from_iter(line.split(' '))));
        assert_eq!(status, 2, "{line}");
        assert!(
            message.contains(&format!("the {feature} feature, which was left out")),
            "{message}"
        );
        assert!(!message.contains("hunter2"), "{message}");
    }
}

#[test]
fn a_setting_that_was_left_out_names_its_line_and_its_feature() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (section, setting, expected) in [
        ("store", "path = '7b.db'", "store.path needs the classroom"),
        (
            "web",
            "listen = '0.0.0.0:80'",
            "web.listen needs the classroom",
        ),
        (
            "class",
            "aliases = true",
            "class.aliases needs the classroom",
        ),
        (
            "scoreboard",
            "url = 'redis://127.0.0.1:1'",
            "scoreboard.url needs the cluster",
        ),
    ] {
        fs::write(&file, format!("[{section}]\n{setting}")).unwrap();
        let (status, message) = failure(laststick(&["--config"]).arg(file.path()));
        assert_eq!(status, 2);
        assert!(
            message.contains(&format!("line 2: {expected}")),
            "{message}"
        );
    }
}

#[test]
fn what_asks_for_nothing_more_is_accepted() {
    Server::with_config(include_str!("../../config/default.toml")).player();
    Server::with_config("store.path = 'none'\nweb.listen = 'off'").player();
    Server::start(&["--data", "none", "--web-listen", "off"]).player();
}

#[test]
fn a_variable_that_was_left_out_gets_a_warning() {
    let mut command = laststick(&[]);
    command.env("LASTSTICK_DATA", "7b.db");
    let server = Server::spawn(command);
    assert!(
        server
            .log()
            .contains("LASTSTICK_DATA needs the classroom feature")
    );
    assert!(server.directions.contains("Results are not saved"));
}

#[test]
fn a_player_is_told_that_names_were_left_out() {
    let server = Server::start(&[]);
    let mut player = server.player();
    assert_eq!(
        player.ask("join Ann"),
        format!("That command was left out when this server was built.\r\n{START}")
    );
    let help = player.ask("help");
    assert!(
        help.contains("challenge") && help.contains("json") && !help.contains("join"),
        "{help}"
    );
}

//! Starting the server: flags, environment, files, and what it prints.

use crate::support::{Client, START, Server, eventually, failure, laststick};

#[test]
fn it_says_how_to_connect_and_how_to_let_others_in() {
    let server = Server::start(&["serve"]);
    let port = server.address.port();
    for expected in [
        &format!("nc localhost {port}\n"),
        &format!("telnet localhost {port}\n"),
        "--lan",
    ] {
        assert!(
            server.directions.contains(expected),
            "{}",
            server.directions
        );
    }
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[server]\nmax_connections = 11\nbanner = false\n").unwrap();
    for (variable, flags, expected) in [
        (None, &[][..], "max_connections=11"),
        (Some("12"), &[], "max_connections=12"),
        (
            Some("12"),
            &["--max-connections", "13"],
            "max_connections=13",
        ),
    ] {
        let mut command = laststick(flags);
        command.env("LASTSTICK_CONFIG", file.path());
        command.envs(variable.map(|value| ("LASTSTICK_MAX_CONNECTIONS", value)));
        let server = Server::spawn(command);
        assert_eq!(Client::connect(server.address).read_prompt(), START);
        let log = eventually(|| Some(server.log()).filter(|log| log.contains("ready")));
        assert!(log.contains(expected), "{log}");
    }
}

#[test]
fn wrong_flags_and_files_exit_with_2() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[server]\n\nmax_pyle = 5\n").unwrap();
    let path = file.path().to_str().unwrap();
    for (args, expected) in [
        (
            ["--config", path],
            &format!("{path}, line 3: unknown field `max_pyle`")[..],
        ),
        (["--config", "missing.toml"], "missing.toml: cannot read it"),
        (["--listen", "2323"], "an address and a port"),
        (["--threads", "0"], "from 1 to 1024"),
    ] {
        let (status, message) = failure(&mut laststick(&args));
        assert_eq!(status, 2, "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_port_in_use_gets_a_plain_message() {
    let first = Server::start(&[]);
    let (status, message) = failure(&mut laststick(&["--listen", &first.address.to_string()]));
    assert_eq!(status, 1);
    assert!(
        message.contains("already in use") && message.contains("--listen"),
        "{message}"
    );
}

#[test]
fn logs_have_a_span_per_connection_and_none_of_its_bytes() {
    let mut command = laststick(&["--log-format", "json"]);
    command.env("RUST_LOG", "trace");
    let server = Server::spawn(command);
    server.player().send("secret\x1b[31m\nquit\n");
    let log = eventually(|| {
        Some(server.log()).filter(|log| log.contains("closing") || log.contains("dropped"))
    });
    assert!(!log.contains("secret"), "{log}");
    let opened = log.lines().find(|line| line.contains("opened")).unwrap();
    let entry: serde_json::Value = opened.parse().unwrap();
    assert_eq!(entry["span"]["name"], "connection");
    assert_eq!(entry["span"]["id"], 1);
}

#[test]
fn playing_logs_nothing_by_default() {
    let server = Server::start(&[]);
    server.player().ask("7");
    let before = eventually(|| Some(server.log()).filter(|log| log.contains("ready")));
    let mut player = server.player();
    player.send("2\n1\nnonsense\nquit\n");
    player.read_to_end();
    assert_eq!(server.log(), before);
}

#[test]
fn completions_know_the_flags() {
    let output = laststick(&["completions", "bash"]).output().unwrap();
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("--max-connections")
    );
}

#[test]
fn a_release_build_fully_optimises_the_server() {
    let manifest = include_str!("../../Cargo.toml");
    assert!(manifest.contains("\nlaststick.opt-level = 3\n"));
}

#[test]
#[cfg(feature = "classroom")]
fn the_terminals_address_is_one_plain_host_and_a_port() {
    let longest = "n".repeat(200);
    for (given, shown) in [
        ("[fd00::2]:23", "nc fd00::2 23"),
        (&format!("{longest}:1"), &format!("nc {longest} 1")),
    ] {
        let server = Server::start(&["--terminal-address", given]);
        assert_eq!(server.board()["nc"], shown);
        assert!(server.directions.contains(shown));
    }
    for wrong in [
        "nim",
        "nim:0",
        ":23",
        "a;b:23",
        "fd00::2:23",
        &format!("n{longest}:1"),
    ] {
        assert_eq!(failure(&mut laststick(&["--terminal-address", wrong])).0, 2);
    }
}

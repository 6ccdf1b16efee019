//! Servers that share a scoreboard, with a real store and a real balancer.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{
    Client, Daemon, START, Server, eventually, failure, free_address, laststick, signal,
};

const PASSWORD: &str = "hunter2";

/// It saves nothing, so it always starts empty.
fn start_redis(address: SocketAddr, folder: &TempDir) -> Daemon {
    let mut command = Command::new("redis-server");
    command
        .current_dir(folder)
        .args(["--bind", "127.0.0.1", "--save", ""]);
    command.args([
        "--requirepass",
        PASSWORD,
        "--port",
        &address.port().to_string(),
    ]);
    Daemon::start(&mut command, address)
}

fn url(store: SocketAddr) -> String {
    format!("redis://:{PASSWORD}@{store}")
}

fn win(player: &mut Client) {
    player.ask("2");
    assert!(player.ask("1").contains("You win!!"));
}

#[track_caller]
fn await_sums(player: &mut Client, won: u64, lost: u64, online: usize) {
    let expected = format!("All players: {won} won, {lost} lost, {online} online.");
    eventually(|| player.ask("score").contains(&expected).then_some(()));
}

#[test]
fn a_server_without_names_says_where_they_are() {
    let server = Server::with_config("class.elsewhere = 'nim.example.org:2324'");
    let mut player = server.player();
    for line in [
        "join Ann",
        "rehearse Ann",
        "rejoin ABCD-EFGH",
        "class ABCDEF",
    ] {
        let expected = format!("Names and classes are kept at nim.example.org:2324\r\n{START}");
        assert_eq!(player.ask(line), expected);
    }
    assert_eq!(server.bot().ask("join Ann").code(), "names_elsewhere");
    win(&mut player);
}

#[test]
fn with_a_store_that_never_answers_everybody_plays_and_the_server_stops() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut server = Server::start(&["--scoreboard", &url(silent.local_addr().unwrap())]);
    let mut player = server.player();
    win(&mut player);
    await_sums(&mut player, 1, 0, 1);
    eventually(|| server.log().contains("cannot share").then_some(()));
    assert!(
        server
            .get("/metrics")
            .contains("laststick_scoreboard_up 0\n")
    );
    assert!(!Server::start(&[]).get("/metrics").contains("scoreboard_up"));
    drop(player);
    server.signal("TERM");
    assert!(server.wait().success());
    assert!(!server.log().contains(PASSWORD), "{}", server.log());
}

#[test]
fn a_mistake_in_giving_the_url_does_not_show_the_password() {
    let wrong = format!("redis://:{PASSWORD}@127.0.0.1:port");
    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |args: &[&str]| {
        let (status, message) = failure(&mut laststick(args));
        assert!(status == 2 && !message.contains(PASSWORD), "{message}");
    };
    check(&["--scoreboard", &wrong]);
    check(&[&wrong]);
    check(&["--listen", &wrong]);
    for key in ["scoreboard.url", "scoreboard", "server.banner"] {
        fs::write(&file, format!("{key} = '{wrong}'")).unwrap();
        check(&["--config", file.path().to_str().unwrap()]);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn the_sums_outlast_a_killed_server_and_a_killed_store() {
    let (store, folder) = (free_address(), TempDir::new().unwrap());
    let redis = start_redis(store, &folder);
    let start = |name: &str| {
        let data = folder.path().join(name);
        Server::start(&[
            "--scoreboard",
            &url(store),
            "--data",
            data.to_str().unwrap(),
        ])
    };
    let (one, two) = (start("one.db"), start("two.db"));
    let (mut ann, mut bob) = (one.player(), two.player());
    win(&mut ann);
    win(&mut bob);
    await_sums(&mut ann, 2, 0, 2);
    assert_eq!(one.board()["online"], 2);

    // A guest's game reaches the data file within a second.
    let file = rusqlite::Connection::open(folder.path().join("two.db")).unwrap();
    let saved = || file.query_one("SELECT won FROM server", [], |row| row.get(0));
    eventually(|| (saved() == Ok(1)).then_some(()));
    drop((file, two));
    await_sums(&mut ann, 2, 0, 1);
    signal(&redis.0, "STOP");
    win(&mut ann);
    await_sums(&mut ann, 3, 0, 1);
    drop(redis);
    let two = start("two.db");
    let mut bob = two.player();
    win(&mut bob);

    let _empty = start_redis(store, &folder);
    await_sums(&mut ann, 4, 0, 2);
    await_sums(&mut bob, 4, 0, 2);
    assert!(!(one.log() + &two.log()).contains(PASSWORD));
}

fn stop(mut server: Server) {
    server.signal("TERM");
    assert!(server.wait().success());
}

fn win_games(server: &Server, games: usize) {
    (0..games).for_each(|_| win(&mut server.player()));
}

fn run_in(folder: &TempDir, args: &[&str]) -> std::process::Output {
    laststick(args).current_dir(folder).output().unwrap()
}

#[test]
fn a_file_with_only_guests_is_imported_once() {
    let folder = TempDir::new().unwrap();
    let start = |name: &str| Server::start(&["--data", folder.path().join(name).to_str().unwrap()]);
    let import = || run_in(&folder, &["import", "old.db", "--data", "new.db"]);
    for total in [2, 4] {
        let old = start("old.db");
        win_games(&old, 2);
        stop(old);
        assert!(import().status.success());
        let refusal = String::from_utf8(import().stderr).unwrap();
        assert!(refusal.contains("results already"), "{refusal}");
        let new = start("new.db");
        await_sums(&mut new.player(), total, 0, 1);
        stop(new);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn the_sums_are_right_after_a_restore_an_import_a_clone_and_a_bad_field() {
    let (store, folder) = (free_address(), TempDir::new().unwrap());
    let _redis = start_redis(store, &folder);
    let mut admin = redis::Client::open(url(store))
        .unwrap()
        .get_connection()
        .unwrap();
    let mut command = |line: &str| {
        let words = Vec::from_iter(line.split(' '));
        redis::cmd(words[0])
            .arg(&words[1..])
            .query::<redis::Value>(&mut admin)
            .unwrap()
    };
    let mut page = include_str!("../../docs/servers.md").lines();
    command(page.find(|line| line.starts_with("ACL SETUSER")).unwrap());
    let start = |name: &str| {
        let (url, data) = (
            format!("redis://laststick:PASSWORD@{store}"),
            folder.path().join(name),
        );
        Server::start(&["--scoreboard", &url, "--data", data.to_str().unwrap()])
    };
    let copy = |from, to| fs::copy(folder.path().join(from), folder.path().join(to)).unwrap();

    let (one, retired, watcher) = (start("one.db"), start("retired.db"), start("watcher.db"));
    let mut ann = watcher.player();
    win_games(&one, 2);
    win_games(&retired, 1);
    stop(one);
    copy("one.db", "backup.db");
    let one = start("one.db");
    win_games(&one, 3);
    await_sums(&mut ann, 6, 0, 1);
    stop(one);
    stop(retired);

    copy("backup.db", "one.db");
    assert!(
        run_in(&folder, &["import", "retired.db", "--data", "one.db"])
            .status
            .success()
    );
    copy("one.db", "clone.db");
    let (one, clone) = (start("one.db"), start("clone.db"));
    await_sums(&mut ann, 3, 0, 1);
    win_games(&one, 2);
    win_games(&clone, 5);
    await_sums(&mut ann, 10, 0, 1);

    command("HSET laststick:scoreboard damaged 18446744073709551615");
    eventually(|| watcher.log().contains("damaged").then_some(()));
    command("DEL laststick:scoreboard");
    win_games(&one, 1);
    await_sums(&mut ann, 11, 0, 1);
    assert_eq!(
        command("HEXISTS laststick:scoreboard damaged"),
        redis::Value::Int(0)
    );
    assert!(
        watcher
            .get("/metrics")
            .contains("laststick_scoreboard_up 1\n")
    );
}

#[test]
#[ignore = "needs redis-server and haproxy"]
fn a_rolling_restart_behind_the_shipped_balancer_cuts_no_game_short() {
    let (store, folder) = (free_address(), TempDir::new().unwrap());
    let _redis = start_redis(store, &folder);
    let settings = folder.path().join("server.toml");
    fs::write(
        &settings,
        "server = { drain = '1m', proxy_protocol = true }",
    )
    .unwrap();
    let ports = [(); 3].map(|()| (free_address(), free_address()));
    let start = |index: usize| {
        let (game, web) = (ports[index].0.to_string(), ports[index].1.to_string());
        let mut command = laststick(&["--listen", &game, "--web-listen", &web]);
        command
            .args(["--scoreboard", &url(store), "--config"])
            .arg(&settings);
        command
            .arg("--data")
            .arg(folder.path().join(format!("{index}.db")));
        Server::spawn(command)
    };
    let mut servers = [0, 1, 2].map(start);

    let front = free_address();
    let mut recipe = include_str!("../../config/haproxy.cfg")
        .replace("bind :2323", &format!("bind {front}"))
        .replace("bind :2324", &format!("bind {}", free_address()))
        .replace("bind :8023", &format!("bind {}", free_address()));
    for ((game, web), number) in ports.iter().zip(1..) {
        let checked = format!("{game} check port {}", web.port());
        recipe = recipe
            .replace(&format!("10.0.0.{number}:2323 check port 8023"), &checked)
            .replace(&format!("10.0.0.{number}:2323"), &game.to_string())
            .replace(&format!("10.0.0.{number}:8023"), &web.to_string());
    }
    assert!(!recipe.contains("10.0.0.") && !recipe.contains("bind :"));
    let path = folder.path().join("haproxy.cfg");
    fs::write(&path, format!("global\n maxconn 200\n{recipe}")).unwrap();
    let mut haproxy = Command::new("/usr/sbin/haproxy");
    let _haproxy = Daemon::start(haproxy.arg("-f").arg(&path).stderr(Stdio::null()), front);

    let flags = format!(
        "load {front} -c 30 -r 300 -d 2m --timeout 20s --keep-going --json --reconnect-every 3"
    );
    let mut load = laststick(&Vec::from_iter(flags.split(' ')));
    let load = load.stdout(Stdio::piped()).spawn().unwrap();
    let await_play = |server: &Server| {
        let is_idle = || server.get("/metrics").contains("laststick_moves_total 0\n");
        eventually(|| (!is_idle()).then_some(()));
    };
    for (index, server) in servers.iter_mut().enumerate() {
        await_play(server);
        server.signal("TERM");
        assert!(server.wait().success());
        *server = start(index);
        await_play(server);
    }
    signal(&load, "INT");
    let output = load.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success(), "{report:#}");
    assert_eq!(report["games_cut_short"], 0);
    assert!(report["sent_away"].as_u64() > Some(0), "{report:#}");

    let mut player = Client::connect(front);
    player.read_through(START);
    let count = |field: &str| report[field].as_u64().unwrap();
    await_sums(&mut player, count("won"), count("lost"), 1);
}

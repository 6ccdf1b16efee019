//! Several classes on one server.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::storage::Data;
use crate::support::{Bot, Class, Server, eventually, failure, laststick};

fn names(players: &Value) -> Vec<&str> {
    let mut names: Vec<_> = players
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect();
    names.sort_unstable();
    names
}

fn join(class: &Class<'_>, name: &str) -> (Bot, String) {
    let mut bot = class.bot();
    let code = bot.join(name);
    (bot, code)
}

#[test]
fn nothing_crosses_from_one_class_to_another_even_after_a_restart() {
    let data = Data::new();
    let server = data.serve();
    let [seven, eight] = ["7B", "8A"].map(|title| server.make_class(title));
    let (mut ann, code) = join(&seven, "Ann");
    let (mut other_ann, _) = join(&eight, "Ann");
    let (mut bob, _) = join(&eight, "Bob");
    let _guest = seven.bot();
    assert_eq!(ann.ask("match Bob").code(), "no_such_player");
    ann.ask("match");
    bob.ask("match");
    assert_eq!([&ann.prompt["why"], &bob.prompt["why"]], ["pairing"; 2]);
    ann.ask("cancel");
    ann.play("challenge");
    eight.host("PATCH", "lesson", r#"{"game": "nim"}"#);
    eight.host("PUT", "pause", "{}");
    other_ann.listen();
    assert_eq!(other_ann.ask("challenge").code(), "paused");
    assert_eq!(eight.bot().ask("challenge").event("started")["game"], "nim");
    assert_eq!(
        server.bot().ask("challenge").event("started")["game"],
        "sticks"
    );
    let who = ann.ask("who").topic("who");
    assert_eq!(
        (names(&who["players"]), &who["guests"]),
        (vec!["Ann"], &json!(1))
    );
    assert_eq!(other_ann.ask("top").topic("top")["players"], json!([]));
    assert_eq!(seven.try_host("DELETE", "players/2", "").status(), 404);
    assert_eq!(server.host("GET", "players", ""), json!([]));
    let [seven, eight] = [seven, eight].map(|class| (class.code, class.key));
    drop(server);

    let server = data.serve();
    let [seven, eight] = [seven, eight].map(|(code, key)| Class {
        server: &server,
        code,
        key,
    });
    let mut ann = eight.bot();
    let welcome = ann.ask(&format!("rejoin {code}"));
    assert_eq!(welcome.topic("class")["code"], seven.code);
    assert_eq!(ann.ask("top").topic("top")["points"], 1);
    assert_eq!(names(&eight.host("GET", "players", "")), ["Ann", "Bob"]);
    assert_eq!(eight.host("GET", "lesson", "")["pause"], "");
    let export = data.export(&["--class-code", &seven.code.to_lowercase()]);
    assert!(
        export.lines().count() == 2 && export.contains("\nAnn,1,0,1,"),
        "{export}"
    );
    assert_eq!(data.export(&[]).lines().count(), 1);
}

#[test]
fn a_class_has_every_page_under_its_code_and_an_unknown_code_has_none() {
    let server = Server::start(&[]);
    assert_eq!(server.board()["class_title"], Value::Null);
    let class = server.make_class("7B");
    let prefix = format!("/c/{}", class.code.to_lowercase());
    for path in [
        "",
        "/",
        "/board",
        "/host",
        "/assets/shared/style.css",
        "/qr.svg",
        "/api/lobby",
        "/healthz",
    ] {
        server.get(&format!("{prefix}{path}"));
        assert_eq!(
            server
                .request("GET", &format!("/c/222222{path}"), &[], "")
                .status(),
            404
        );
    }
    assert_ne!(
        server.get(&format!("{prefix}/qr.svg")),
        server.get("/qr.svg")
    );
    let board: Value = server.get(&format!("{prefix}/api/board")).parse().unwrap();
    assert!(
        board["url"]
            .as_str()
            .unwrap()
            .ends_with(&format!("/c/{}/", class.code))
    );
    assert!(!server.get("/api/board").contains(&class.code));

    server.socket_at(&format!("{prefix}/ws")).ask("join Ann");
    assert_eq!(names(&class.host("GET", "players", "")), ["Ann"]);
}

#[test]
fn wrong_class_codes_count_with_wrong_rejoin_codes() {
    let server = Server::start(&[]);
    let mut guesser = server.bot();
    assert_eq!(guesser.ask("rejoin 2222-2222").code(), "wrong_code");
    for _ in 0..4 {
        assert_eq!(guesser.ask("class 222222").code(), "no_such_class");
    }
    assert_eq!(guesser.prompt["reason"], "too_many_tries");
}

#[test]
fn the_owner_renames_a_class_replaces_its_key_and_code_and_deletes_it() {
    let data = Data::new();
    let server = data.serve();
    let old = server.make_class("7B");
    let (mut ann, code) = join(&old, "Secret Name");
    ann.play("challenge");
    let change = r#"{"title": "7C", "new_key": true, "new_code": true}"#;
    let new = Class::from_report(
        &server,
        &server.host("PATCH", &format!("classes/{}", old.code), change),
    );
    assert_eq!(old.try_host("GET", "lesson", "").status(), 404);
    assert_eq!(
        Class {
            key: old.key,
            code: new.code.clone(),
            server: &server
        }
        .try_host("GET", "lesson", "")
        .status(),
        401
    );
    assert_eq!(new.host("GET", "lesson", "")["class_title"], "7C");

    let mut guest = new.bot();
    let first = server.host("GET", "classes", "")[0]["code"].clone();
    assert_eq!(
        server
            .try_host(
                "DELETE",
                &format!("classes/{}", first.as_str().unwrap()),
                ""
            )
            .status(),
        409
    );
    server.host("DELETE", &format!("classes/{}", new.code), "");
    ann.listen();
    assert_eq!(ann.prompt["reason"], "removed");
    assert_eq!(guest.ask("join Bob").code(), "no_such_class");
    assert_eq!(server.board()["won"], 0);
    let rows = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM players)";
    eventually(|| (data.open().query_one(rows, [], |row| row.get(0)) == Ok(0)).then_some(()));
    drop(server);

    let server = data.serve();
    assert_eq!(
        server.host("GET", "classes", "").as_array().unwrap().len(),
        1
    );
    assert_eq!(server.board()["won"], 0);
    assert_eq!(
        server.bot().ask(&format!("rejoin {code}")).code(),
        "wrong_code"
    );
    assert!(!String::from_utf8_lossy(&std::fs::read(&data.path).unwrap()).contains("Secret Name"));
    assert_eq!(
        server.make_class("8A").host("GET", "players", ""),
        json!([])
    );
}

#[test]
fn an_old_data_file_comes_in_as_a_class_with_its_codes_and_results() {
    let (old, data) = (Data::new(), Data::new());
    old.open()
        .execute_batch(include_str!("../data/format-1.sql"))
        .unwrap();
    let server = data.serve();
    server.bot().join("Ann");
    let mut bob = server.bot();
    bob.join("Bob");
    bob.play("challenge");
    let import = || laststick(&["import", &old.path, "--title", "7B", "--data", &data.path]);
    assert!(failure(&mut import()).1.contains("in use"));
    drop(server);
    let before = (std::fs::read(&old.path).unwrap(), data.export(&[]));
    assert!(import().output().unwrap().status.success());
    assert!(failure(&mut import()).1.contains("already"));
    assert_eq!(
        (std::fs::read(&old.path).unwrap(), data.export(&[])),
        before
    );

    let server = data.serve();
    let class = server.host("GET", "classes", "")[1].clone();
    let code = class["code"].as_str().unwrap();
    assert_eq!(data.export(&["--class-code", code]), old.export(&[]));
    let without_ids = |csv: String| {
        csv.lines()
            .map(|row| row.split_once(',').unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        without_ids(data.export(&["--class-code", code, "--games"])),
        without_ids(old.export(&["--games"]))
    );
    let mut zoe = server.bot();
    assert_eq!(zoe.ask("rejoin WK95-RQ3C").topic("class")["title"], "7B");
    let score = zoe.ask("score").event("score");
    assert_eq!(
        ["won", "lost", "all_won", "all_lost"].map(|key| &score[key]),
        [6, 2, 7, 4]
    );
}

#[test]
fn simulated_pupils_join_the_class_that_is_named() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let address = server.address.to_string();
    let flags = [
        "load",
        &address,
        "--class",
        "2",
        "--think",
        "10ms",
        "--class-code",
        &class.code,
    ];
    let mut rehearsal = laststick(&flags)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| (names(&class.host("GET", "players", "")).len() == 2).then_some(()));
    assert_eq!(server.host("GET", "players", ""), json!([]));
    class.host("DELETE", "simulated", "");
    assert!(rehearsal.wait().unwrap().success());
}

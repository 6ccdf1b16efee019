//! The teacher's API, with the data file behind it.

use serde_json::json;

use crate::storage::Data;
use crate::support::{Server, failure, laststick};

#[test]
fn the_key_is_kept_with_the_data_and_shown_nowhere_else() {
    let data = Data::new();
    let key = data.serve().host_key().to_owned();
    let mut command = laststick(&["--data", &data.path]);
    command.env("RUST_LOG", "trace");
    let server = Server::spawn(command);
    assert_eq!((server.host_key(), key.len()), (&*key, 32));
    let mut said = server.host("GET", "lesson", "").to_string();
    said += &(server.get("/api/board") + &server.get("/host") + &server.get("/metrics"));
    said += &(server.player().ask("help") + &data.export(&[]) + &server.log());
    assert!(!said.contains(&key));
    assert_ne!(Server::start(&[]).host_key(), key);
    assert_eq!(
        Server::start(&["--host-key", "a-key-of-my-own-choice"]).host("GET", "players", ""),
        json!([])
    );
}

#[test]
fn settings_standings_and_a_pause_survive_a_crash() {
    let data = Data::new();
    let server = data.serve();
    server.host("POST", "lessons", r#"{"title": "7B"}"#);
    server.host(
        "PATCH",
        "lesson",
        r#"{"game": "nim", "hints": false, "aliases": true}"#,
    );
    server.host("PUT", "tournament", r#"{"minutes": 10}"#);
    let (mut ann, mut bob, mut guest) = (server.bot(), server.bot(), server.bot());
    let code = ann.join("Ann");
    bob.join("Bob");
    ann.ask("match");
    bob.ask("match");
    ann.listen();
    ann.ask("yes");
    ann.ask("a 1");
    bob.listen();
    bob.ask("resign");
    server.host("PATCH", "lesson", r#"{"door_closed": true}"#);
    server.host("PUT", "pause", r#"{"message": "Look up"}"#);
    assert_eq!(guest.play("2").event("over")["result"], "won");
    let mut before = server.host("GET", "lesson", "");
    assert_eq!(before["tournament"]["standings"][0]["points"], 1);
    drop(server);

    let server = data.serve();
    let after = server.host("GET", "lesson", "");
    for of_this_run in ["url", "guests"] {
        before[of_this_run] = after[of_this_run].clone();
    }
    assert_eq!(after, before);
    let mut ann = server.bot();
    ann.ask(&format!("rejoin {code}")).topic("paused");
    assert_eq!(ann.prompt["why"], "paused");
}

#[test]
fn the_gradebook_is_the_export_and_keeps_earlier_lessons() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    for _ in 0..3 {
        ann.play("challenge");
    }
    let figures = server.host("GET", "players", "")[0].clone();
    server.host("POST", "lessons", "{}");
    ann.play("challenge");
    for (query, flags) in [
        ("", &[][..]),
        ("?lesson=1", &["--lesson", "1"]),
        ("?games=true&lesson=2", &["--games", "--lesson", "2"]),
    ] {
        assert_eq!(
            server
                .try_host("GET", &format!("export.csv{query}"), "")
                .body(),
            &data.export(flags)
        );
    }
    let (first, all) = (data.export(&["--lesson", "1"]), data.export(&[]));
    assert!(
        first.contains("\nAnn,3,0,3,") && all.contains("\nAnn,4,0,4,"),
        "{first}{all}"
    );
    // The label depends on which piles were dealt.
    let [label, percent, chances] = ["understanding", "percent_taken", "chances"].map(|key| {
        figures[key]
            .to_string()
            .replace("null", "")
            .replace('"', "")
    });
    assert!(
        first.ends_with(&format!(
            "Z,3,{label},{percent},{chances},{chances},0,no,no,played,0,,,,sticks\r\n"
        )),
        "{first}"
    );
    assert_eq!(
        server.try_host("GET", "export.csv?lesson=9", "").status(),
        404
    );
    let (_, message) = failure(&mut laststick(&[
        "export", "--data", &data.path, "--lesson", "9",
    ]));
    assert!(message.contains("no lesson 9"), "{message}");
}

#[test]
fn a_deleted_player_leaves_no_trace_and_their_opponent_keeps_the_match() {
    let data = Data::new();
    let server = data.serve();
    let (mut gone, mut bob) = (server.bot(), server.bot());
    let code = gone.join("Wilhelmina");
    bob.join("Bob");
    gone.play("challenge");
    gone.ask("match");
    bob.ask("match");
    server.host("DELETE", "players/1", "");
    assert_eq!(bob.listen().event("over")["result"], "won");

    for suffix in ["", "-wal"] {
        let bytes = std::fs::read(format!("{}{suffix}", data.path)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("Wilhelmina"));
    }
    assert_eq!(
        server.bot().ask(&format!("rejoin {code}")).code(),
        "wrong_code"
    );
    assert_eq!([&server.board()["won"], &server.board()["lost"]], [1, 0]);
    let games = data.export(&["--games"]);
    assert!(
        games.lines().count() == 2 && games.contains(",(deleted),Bob,lost,"),
        "{games}"
    );
    server.bot().join("Wilhelmina");

    server.host("DELETE", "lessons/1", "");
    assert_eq!(server.host("GET", "lessons", "")[0]["title"], "Lesson 2");
    assert_eq!(bob.ask("score").event("score")["won"], 0);
    assert_eq!(data.export(&["--games"]).lines().count(), 1);
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let server = Server::start(&[]);
    server.bot().join("Ann");
    let before = server.host("GET", "lesson", "")["title"].clone();
    let long_title = format!(r#"{{"title": "{}"}}"#, "x".repeat(61));
    for (method, path, body, status, cause) in [
        (
            "PATCH",
            "lesson",
            r#"{"game": "chess", "hints": false}"#,
            422,
            "no such game",
        ),
        (
            "PATCH",
            "lesson",
            r#"{"hint": false}"#,
            422,
            "unknown field",
        ),
        ("PATCH", "lesson", "{", 400, "JSON"),
        ("PATCH", "lesson", &" ".repeat(5000), 413, "limit"),
        ("POST", "lessons", &long_title, 422, "60 characters"),
        (
            "PUT",
            "tournament",
            r#"{"minutes": -1e300}"#,
            422,
            "240 minutes",
        ),
        (
            "PATCH",
            "players/1",
            r#"{"name": "\u202e"}"#,
            422,
            "invisible",
        ),
        ("DELETE", "players/2", "", 404, "no such player"),
        ("GET", "players/2/games", "", 404, "no such player"),
        ("DELETE", "lessons/2", "", 404, "no such lesson"),
    ] {
        let response = server.try_host(method, path, body);
        assert!(
            response.status() == status && response.body().contains(cause),
            "{response:?}"
        );
    }
    let after = server.host("GET", "lesson", "");
    assert_eq!((&after["title"], &after["hints"]), (&before, &json!(true)));
    assert!(
        server
            .try_host("GET", "export.csv", "")
            .body()
            .contains("\nAnn,0,0,")
    );
}

#[test]
fn rehearsals_can_be_repeated_and_deleted_in_one_step() {
    let server = Server::start(&[]);
    server.bot().join("Real");
    let address = server.address.to_string();
    for _ in 0..2 {
        let flags = [
            "load",
            &address,
            "--class",
            "5",
            "--think",
            "2ms",
            "--duration",
            "2s",
            "--json",
        ];
        let summary: serde_json::Value =
            serde_json::from_slice(&laststick(&flags).output().unwrap().stdout).unwrap();
        assert_eq!(
            (&summary["pupils"], &summary["passed"]),
            (&json!(5), &json!(true)),
            "{summary}"
        );
    }
    assert_eq!(
        server.host("GET", "players", "").as_array().unwrap().len(),
        11
    );
    server.host("DELETE", "simulated", "");
    let left = server.host("GET", "players", "");
    assert_eq!(
        (left.as_array().unwrap().len(), &left[0]["name"]),
        (1, &json!("Real"))
    );
    assert_eq!([&server.board()["won"], &server.board()["lost"]], [0, 0]);

    server.host("PATCH", "lesson", r#"{"door_closed": true}"#);
    let refused = laststick(&["load", &address, "--class", "2", "--think", "2ms"])
        .output()
        .unwrap();
    assert!(
        refused.status.code() == Some(1)
            && String::from_utf8_lossy(&refused.stdout).contains("No new names")
    );
}

#[test]
fn a_lessons_gradebook_tells_absent_from_idle_and_leaves_out_later_pupils() {
    let server = Server::start(&[]);
    let [mut ann, _idle, mut absent] = ["Ann", "Bob", "Cy"].map(|name| {
        let mut bot = server.bot();
        bot.join(name);
        bot
    });
    absent.ask("quit");
    server.host("POST", "lessons", "{}");
    ann.play("2");
    server.host("POST", "lessons", "{}");
    server.bot().join("Di");
    let gradebook = server
        .try_host("GET", "export.csv?lesson=2", "")
        .into_body();
    let rows = gradebook.lines().skip(1).map(|row| {
        (
            row.split(',').next().unwrap(),
            row.split(',').nth(18).unwrap(),
        )
    });
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [("Ann", "played"), ("Bob", "idle"), ("Cy", "absent")]
    );

    server.host("DELETE", "unplayed", "");
    assert_eq!(
        server.host("GET", "players", "").as_array().unwrap().len(),
        1
    );
}

//! Success means saved: what the teacher and the pupils are told while nothing can be written.

use serde_json::json;

use crate::storage::Data;
use crate::support::eventually;
#[cfg(target_os = "linux")]
use crate::support::{failure, laststick};

const TABLES: [&str; 8] = [
    "server", "classes", "players", "lessons", "studies", "tasks", "work", "games",
];

/// Makes every write fail, as a full disk does.
fn fill(data: &Data) {
    for (table, write) in itertools::iproduct!(TABLES, ["INSERT", "UPDATE", "DELETE"]) {
        let trigger = format!(
            "CREATE TRIGGER full_{table}_{write} BEFORE {write} ON {table}
             BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        );
        data.open().execute_batch(&trigger).unwrap();
    }
}

fn free(data: &Data) {
    for (table, write) in itertools::iproduct!(TABLES, ["INSERT", "UPDATE", "DELETE"]) {
        data.open()
            .execute_batch(&format!("DROP TRIGGER full_{table}_{write}"))
            .unwrap();
    }
}

#[test]
fn a_change_that_cannot_be_saved_is_refused_and_never_happens() {
    let data = Data::new();
    let server = data.serve();
    let colleague = server.make_class("8A");
    let card = server.host("POST", "list", "Ann Lee")["pupils"][0]["code"].clone();
    server.host("POST", "tasks", r#"{"kind": "quiz"}"#);
    let state = |server: &crate::support::Server| {
        let classes = server.host("GET", "classes", "");
        let codes = classes
            .as_array()
            .unwrap()
            .iter()
            .map(|it| [&it["code"], &it["title"]]);
        json!([
            Vec::from_iter(codes),
            server.host("GET", "players", ""),
            server.host("GET", "tasks", "")
        ])
    };
    let before = state(&server);

    fill(&data);
    let class = format!("classes/{}", colleague.code);
    for (method, path, body) in [
        ("PATCH", &*class, r#"{"new_key": true}"#),
        ("PATCH", &class, r#"{"no_key": true}"#),
        ("PATCH", &class, r#"{"new_code": true}"#),
        ("DELETE", &class, ""),
        ("POST", "classes", r#"{"title": "9C"}"#),
        ("POST", "key", ""),
        ("POST", "list", "Ben Ode"),
        ("POST", "cards", "{}"),
        ("POST", "players/1/code", ""),
        ("PATCH", "players/1", r#"{"removed": true}"#),
        ("PATCH", "players/1", r#"{"name": "Anne"}"#),
        ("POST", "tasks", r#"{"kind": "claim"}"#),
        ("PATCH", "tasks/1", r#"{"open": false}"#),
        ("DELETE", "tasks/1", ""),
    ] {
        let refusal = server.try_host(method, path, body);
        assert_eq!(refusal.status(), 503, "{method} {path} {body}: {refusal:?}");
    }
    assert_eq!(state(&server), before);
    server.host("PUT", "pause", "{}");
    server.host("DELETE", "pause", "");
    eventually(|| (server.metric("saving") == 0.0).then_some(()));

    free(&data);
    eventually(|| (server.metric("saving") == 1.0).then_some(()));
    colleague.host("GET", "lesson", "");
    let key = server.host_key().to_owned();
    drop(server);
    let server = data.serve();
    assert_eq!((state(&server), server.host_key()), (before, &*key));
    server
        .bot()
        .ask(&format!("rejoin {}", card.as_str().unwrap()))
        .event("joined");
}

#[test]
fn a_claim_and_a_quiz_that_are_not_saved_say_so() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    fill(&data);
    ann.ask("claim 4n+1").topic("not_saved");
    ann.ask("quiz");
    let last = (0..8).map(|_| ann.ask("0")).last().unwrap();
    last.event("quiz");
    last.topic("not_saved");
}

#[test]
fn results_that_wait_at_a_stop_are_rescued_and_taken_in_once() {
    let data = Data::new();
    let mut server = data.serve();
    server.host("POST", "tasks", r#"{"kind": "claim"}"#);
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut ann = server.bot();
    let code = ann.join("Ann");
    ann.play("2").topic("not_saved");
    ann.ask("claim 4n+1");
    eventually(|| (server.metric("unsaved_games") == 1.0).then_some(()));
    drop(ann);
    server.signal("TERM");
    assert_eq!(server.wait().code(), Some(1));
    assert!(
        server.log().contains("laststick-rescue-"),
        "{}",
        server.log()
    );
    drop(other_program);

    for _ in 0..2 {
        let server = data.serve();
        let mut ann = server.bot();
        ann.ask(&format!("rejoin {code}"));
        let score = ann.ask("score").event("score");
        assert_eq!([&score["won"], &score["all_won"]], [1, 1]);
        assert_eq!(server.host("GET", "tasks/1", "")["pupils"][0]["mark"], 100);
        assert!(server.metric("data_file_bytes") > 0.0);
    }
    let mut files = std::fs::read_dir(data.folder.path()).unwrap().flatten();
    assert!(files.all(|file| file.file_name().to_string_lossy().starts_with("class.db")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_second_server_is_refused_through_a_hard_link_and_with_the_lock_file_gone() {
    let data = Data::new();
    let server = data.serve();
    let link = data.beside("link.db");
    std::fs::hard_link(&data.path, &link).unwrap();
    std::fs::remove_file(data.beside("class.db.lock")).unwrap();
    for path in [&link, &data.path] {
        let (status, message) = failure(&mut laststick(&["--data", path]));
        assert!(status == 1 && message.contains("in use"), "{message}");
    }
    server.bot().join("Ann");
    assert!(data.export(&[]).contains("\nAnn,"));
}

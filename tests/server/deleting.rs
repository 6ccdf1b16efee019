//! Deleting while other programs use the data file, and what comes after a deletion.

use crate::storage::Data;
use crate::support::eventually;

#[test]
fn a_reader_stops_nobody_and_the_name_is_erased_once_it_has_gone() {
    let data = Data::new();
    let server = data.serve();
    let (mut ann, mut zebedee) = (server.bot(), server.bot());
    ann.join("Ann");
    zebedee.join("Zebedee");
    zebedee.play("2");
    let has_name = || {
        let files =
            ["class.db", "class.db-wal"].map(|name| std::fs::read(data.beside(name)).unwrap());
        String::from_utf8_lossy(&files.concat()).contains("Zebedee")
    };

    let reader = data.reader();
    server.host("DELETE", "players/2", "");
    assert!(
        ann.play("2")
            .0
            .iter()
            .all(|event| event["topic"] != "not_saved")
    );
    assert!(!data.export(&[]).contains("Zebedee"));
    // Closing the file here ends the locks of this process, so this comes last.
    assert!(has_name());
    drop(reader);
    eventually(|| (!has_name()).then_some(()));
    assert_eq!(server.board()["won"], 1);
}

#[test]
fn a_deletion_from_a_locked_file_changes_nothing_and_says_why() {
    let data = Data::new();
    let server = data.serve();
    let mut ann = server.bot();
    ann.join("Ann");
    ann.play("2");
    let before = (server.host("GET", "players", ""), data.export(&[]));
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let refusal = server.try_host("DELETE", "players/1", "");
    assert_eq!(refusal.status(), 503);
    assert!(
        refusal.body().contains("another program has locked"),
        "{refusal:?}"
    );
    drop(other_program);
    assert_eq!(
        (server.host("GET", "players", ""), data.export(&[])),
        before
    );
    ann.play("2");
    assert!(data.export(&[]).contains("\nAnn,2,0,"));
}

#[test]
fn no_id_or_alias_is_given_out_twice() {
    let data = Data::new();
    let mut given = Vec::new();
    for (round, name) in (1..).zip(["Ann", "Bob", "Cy"]) {
        let server = data.serve();
        let mut pupil = server.bot();
        pupil.join(name);
        pupil.play("2");
        let listed = &server.host("GET", "players", "")[0];
        assert_eq!(listed["id"], round);
        assert!(!given.contains(&listed["alias"]));
        given.push(listed["alias"].clone());
        assert_eq!(
            server.host("GET", &format!("players/{round}/games"), "")[0]["id"],
            round
        );
        server.host("DELETE", &format!("players/{round}"), "");
        server.host("DELETE", &format!("lessons/{round}"), "");
        let rows = "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM lessons)";
        eventually(|| (data.open().query_one(rows, [], |row| row.get(0)) == Ok(1)).then_some(()));
    }
}

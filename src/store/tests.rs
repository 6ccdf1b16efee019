use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::class::tests::simulation::simulate;
use crate::class::{Name, PlayerId, PlayerRecord};

fn scratch() -> (TempDir, DataLocation) {
    let folder = TempDir::new().unwrap();
    let place = DataLocation::File(folder.path().join("new folder").join("class.db"));
    (folder, place)
}

fn csv(place: &DataLocation, sheet: Sheet) -> String {
    String::from_utf8(export(place, sheet, None).unwrap()).unwrap()
}

#[test]
fn the_stored_games_agree_with_what_players_were_told() {
    for seed in 20..24 {
        let place = DataLocation::Memory(fastrand::u64(..));
        let (mut store, _) = Store::open(&place, "key").unwrap();
        let (room, heard) = simulate(seed, |changes, totals| {
            if !changes.is_empty() {
                store.save(changes, totals).unwrap();
            }
        });
        let contents = read::contents(&store.db).unwrap();
        assert_eq!(contents.totals, room.totals());
        assert_eq!(&contents.class.ledger, room.ledger());
        let stored: Vec<Tally> = contents
            .class
            .players
            .iter()
            .map(|(_, tally)| *tally)
            .collect();
        assert_eq!(stored, heard);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_untouched() {
    let spoil = |sql: &'static str| {
        move |path: &Path| Connection::open(path).unwrap().execute_batch(sql).unwrap()
    };
    let rewrite = |change: fn(&mut Vec<u8>)| {
        move |path: &Path| {
            let mut bytes = fs::read(path).unwrap();
            change(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
    };
    type Damage<'a> = &'a dyn Fn(&Path);
    let cases: [(Damage<'_>, &str); 6] = [
        (&spoil("PRAGMA user_version = 99"), "newer version"),
        (
            &spoil("PRAGMA application_id = 0"),
            "not a laststick data file",
        ),
        (
            &spoil(
                "INSERT INTO games (kind, game, take, last_stick, piles, moves, ending, hinted) VALUES ('match', 'nim', 'any', 'wins', '3', 'A4', 'quit', 0)",
            ),
            "corrupt",
        ),
        (
            &rewrite(|bytes| *bytes = b"name,won,lost\n".repeat(20)),
            "corrupt",
        ),
        (&rewrite(|bytes| bytes.truncate(6000)), "corrupt"),
        (&rewrite(|bytes| bytes[16384..20480].fill(0xAA)), "corrupt"),
    ];
    for (damage, expected) in cases {
        let (_folder, place) = scratch();
        let DataLocation::File(path) = &place else {
            panic!()
        };
        drop(Store::open(&place, "key").unwrap());
        damage(path);
        let before = fs::read(path).unwrap();
        let message = Store::open(&place, "key").unwrap_err().to_string();
        assert!(
            message.contains("class.db") && message.contains(expected),
            "{message}"
        );
        assert!(fs::read(path).unwrap() == before, "{message}");
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let (_folder, place) = scratch();
    let _first = Store::open(&place, "key").unwrap();
    assert!(
        Store::open(&place, "key")
            .unwrap_err()
            .to_string()
            .contains("in use by another")
    );
    assert!(csv(&place, Sheet::Players).starts_with("\u{feff}name,won,lost,"));
}

#[test]
fn a_failed_save_stores_nothing_and_can_be_repeated() {
    let (mut store, _) = Store::open(&DataLocation::Memory(fastrand::u64(..)), "key").unwrap();
    let entry = |id| PlayerRecord {
        id,
        name: Name::trusted("Ann"),
        code: [0; 32],
        as_guest: Tally::default(),
        simulated: false,
        removed: false,
    };
    let mut changes = Changes::default();
    changes
        .players
        .extend((1..500).map(PlayerId).map(|id| (id, entry(id))));
    store.db.execute_batch("PRAGMA max_page_count = 1").unwrap();
    assert!(
        store
            .save(&changes, Tally::default())
            .unwrap_err()
            .to_string()
            .contains("full")
    );
    assert_eq!(read::players(&store.db).unwrap().len(), 0);
    store
        .db
        .execute_batch("PRAGMA max_page_count = 1000")
        .unwrap();
    store.save(&changes, Tally::default()).unwrap();
    assert_eq!(read::players(&store.db).unwrap().len(), 499);
}

#[test]
fn no_cell_can_run_as_a_formula() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+x", "'+x"),
        ("-x", "'-x"),
        ("@SUM(1)", "'@SUM(1)"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("a; \"=1", "a;' \"=1"),
        ("Anne-Marie", "Anne-Marie"),
        ("a=b", "a=b"),
    ] {
        assert_eq!(export::inert(name), cell);
    }
}

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use tempfile::TempDir;

use super::*;
use crate::class::{LessonId, Name, PlayerId, PlayerRecord};

fn scratch() -> (TempDir, DataLocation) {
    let folder = TempDir::new().unwrap();
    let location = DataLocation::File(folder.path().join("new folder").join("class.db"));
    (folder, location)
}

fn open(location: &DataLocation) -> Result<Store, StoreError> {
    let mut store = Store::open(location, u64::MAX, "key")?;
    store.load().map(|_| store)
}

fn csv(location: &DataLocation, sheet: Sheet) -> String {
    let mut bytes = Vec::new();
    let export = Export {
        sheet,
        lesson: None,
        format: Format::Csv,
    };
    export.write(location, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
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
        let (_folder, location) = scratch();
        let DataLocation::File(path) = &location else {
            panic!()
        };
        drop(open(&location).unwrap());
        damage(path);
        let before = fs::read(path).unwrap();
        let message = open(&location).unwrap_err().to_string();
        assert!(
            message.contains("class.db") && message.contains(expected),
            "{message}"
        );
        assert!(fs::read(path).unwrap() == before, "{message}");
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let (_folder, location) = scratch();
    let _first = open(&location).unwrap();
    assert!(
        open(&location)
            .unwrap_err()
            .to_string()
            .contains("in use by another")
    );
    assert!(csv(&location, Sheet::Players).starts_with("\u{feff}name,won,lost,"));
}

#[test]
fn a_failed_save_stores_nothing_and_can_be_repeated() {
    let location = DataLocation::Memory(fastrand::u64(..));
    let mut small = Store::open(&location, 1, "key").unwrap();
    let record = |id| PlayerRecord {
        id,
        name: Name::trusted("Ann"),
        code: [0; 32],
        as_guest: Tally::default(),
        first_lesson: LessonId(1),
        simulated: false,
        removed: false,
    };
    let mut changes = Changes::default();
    changes
        .players
        .extend((1..500).map(PlayerId).map(|id| (id, record(id))));
    let message = small
        .save(&changes, Tally::default())
        .unwrap_err()
        .to_string();
    assert!(message.contains("store.max_size"), "{message}");
    assert_eq!(small.load().unwrap().class.players.len(), 0);
    let mut large = open(&location).unwrap();
    large.save(&changes, Tally::default()).unwrap();
    assert_eq!(large.load().unwrap().class.players.len(), 499);
}

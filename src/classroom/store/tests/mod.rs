//! The store on real files.

pub(super) mod crashes;
mod deletion;
mod file;

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use tempfile::TempDir;

use super::*;
use crate::classroom::class::{LessonId, Name, PlayerId, PlayerRecord};
use location::companion;

const FORMAT_1: &str = include_str!("../../../../tests/data/format-1.sql");
const FORMAT_2: &str = include_str!("../../../../tests/data/format-2.sql");

/// These tests sync thousands of times, so they use a folder in memory where there is one.
fn new_folder() -> TempDir {
    TempDir::new_in("/dev/shm")
        .or_else(|_| TempDir::new())
        .unwrap()
}

fn scratch() -> (TempDir, DataLocation) {
    let folder = new_folder();
    let location = DataLocation::File(folder.path().join("new folder").join("class.db"));
    (folder, location)
}

/// The file that `dump` describes.
fn sample(dump: &str) -> (TempDir, DataLocation) {
    let folder = new_folder();
    let path = folder.path().join("class.db");
    Connection::open(&path)
        .unwrap()
        .execute_batch(dump)
        .unwrap();
    (folder, DataLocation::File(path))
}

fn path(location: &DataLocation) -> &Path {
    location.path().unwrap()
}

/// The changes that add these players, numbered from `first` on.
fn joining(first: u64, names: impl IntoIterator<Item = impl AsRef<str>>) -> Changes {
    let records = (first..).zip(names).map(|(id, name)| PlayerRecord {
        id: PlayerId(id),
        name: Name::trusted(name.as_ref()),
        code: [0; 32],
        as_guest: Tally::default(),
        first_lesson: LessonId(1),
        simulated: false,
        removed: false,
        listing: None,
        before_import: None,
        code_seed: None,
    });
    Changes {
        players: records.map(|record| (record.id, record)).collect(),
        ..Changes::default()
    }
}

fn join(store: &mut Store, id: u64, name: &str) -> Result<(), StoreError> {
    store.save(&joining(id, [name]), Tally::default()).map(drop)
}

/// The names in a file, as a server that starts on it finds them.
fn names(location: &DataLocation) -> Vec<String> {
    let players = open(location)
        .unwrap()
        .load()
        .unwrap()
        .classes
        .remove(0)
        .1
        .players;
    players
        .iter()
        .map(|it| it.name.text().to_string())
        .collect()
}

fn tidy_up(store: &mut Store) {
    while store.is_untidy() {
        store.tidy().unwrap();
    }
    assert!(store.checkpoint().unwrap());
}

/// Stands for another program that is in the middle of reading the file.
fn reader(location: &DataLocation) -> Connection {
    let db = Connection::open(path(location)).unwrap();
    db.execute_batch("BEGIN").unwrap();
    assert!(
        db.prepare("SELECT * FROM server")
            .unwrap()
            .exists([])
            .unwrap()
    );
    db
}

fn open(location: &DataLocation) -> Result<Store, StoreError> {
    let mut store = Store::open(location, u64::MAX, "key")?;
    store.load().map(|_| store)
}

fn csv(location: &DataLocation, sheet: Sheet) -> String {
    let mut bytes = Vec::new();
    let export = Export {
        class: ClassId::FIRST,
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
    let changes = joining(1, ["Ann"; 499]);
    let message = small
        .save(&changes, Tally::default())
        .unwrap_err()
        .to_string();
    assert!(message.contains("store.max_size"), "{message}");
    assert_eq!(small.load().unwrap().classes.remove(0).1.players.len(), 0);
    let mut large = open(&location).unwrap();
    large.save(&changes, Tally::default()).unwrap();
    assert_eq!(large.load().unwrap().classes.remove(0).1.players.len(), 499);
}

#[test]
fn one_save_that_is_far_over_the_size_limit_is_not_blamed_on_the_disk() {
    let (_folder, location) = scratch();
    let mut store = Store::open(&location, 200_000, "key").unwrap();
    let error = store
        .save(&joining(1, ["Ann"; 5000]), Tally::default())
        .unwrap_err();
    assert!(error.cause().contains("store.max_size"), "{error}");
}

#[test]
fn pupils_who_are_imported_deleted_and_imported_again_count_once() {
    let ((_folder, location), (_other_folder, other)) = (scratch(), scratch());
    let mut changes = joining(1, ["Ann"]);
    (changes.players.values_mut()).for_each(|ann| ann.as_guest = Tally { won: 3, lost: 1 });
    let totals = Tally { won: 10, lost: 5 };
    Store::open(&other, u64::MAX, "key")
        .unwrap()
        .save(&changes, totals)
        .unwrap();
    let mut store = Store::open(&location, u64::MAX, "key").unwrap();
    for _ in 0..3 {
        let class = store.import(&other, None, || fastrand::u64(..)).unwrap()[0].id;
        let runs = store.begin_run().unwrap().earlier.into_iter();
        let by_run: crate::scoreboard::Counts = runs.map(|(_, counts)| counts).sum();
        assert_eq!(
            (store.load().unwrap().totals, by_run.net()),
            (totals, totals)
        );
        store.delete(&Deletion::Class(class)).unwrap();
        tidy_up(&mut store);
        assert_eq!(store.load().unwrap().totals, Tally { won: 7, lost: 4 });
    }
}

#[test]
fn deleting_makes_room_at_the_size_limit() {
    let (_folder, location) = scratch();
    let mut store = Store::open(&location, 200_000, "key").unwrap();
    let mut save = |first: u64| store.save(&joining(first, ["Ann"; 100]), Tally::default());
    let refused = (1..10_000)
        .step_by(100)
        .find(|&first| save(first).is_err())
        .unwrap();
    store.checkpoint().unwrap();
    assert!((180_000..=200_000).contains(&path(&location).metadata().unwrap().len()));
    store
        .delete(&Deletion::Players((1..refused).map(PlayerId).collect()))
        .unwrap();
    tidy_up(&mut store);
    store
        .save(&joining(refused, ["Bob"; 100]), Tally::default())
        .unwrap();
    assert_eq!(store.load().unwrap().classes.remove(0).1.players.len(), 100);
}

//! What people do to the data file, while it is in use and after a crash.

use super::crashes::{Files, record};
use super::*;

/// A store in which Ann is in the file and Bob only in the log, and a backup from before Bob came.
fn ann_then_bob(location: &DataLocation) -> (Store, Vec<u8>) {
    let mut store = open(location).unwrap();
    join(&mut store, 1, "Ann").unwrap();
    store.checkpoint().unwrap();
    let backup = tempfile::NamedTempFile::new().unwrap();
    back_up(location, backup.path()).unwrap();
    join(&mut store, 2, "Bob").unwrap();
    (store, fs::read(backup).unwrap())
}

fn logs_set_aside(folder: &TempDir) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let aside = paths.filter(|it| it.to_string_lossy().contains("set-aside"));
    aside.map(|it| fs::read(it).unwrap()).collect()
}

#[cfg(unix)]
#[test]
fn whatever_is_moved_or_deleted_in_use_is_written_out_again() {
    fn remove(path: &Path, suffixes: &[&str]) {
        suffixes
            .iter()
            .for_each(|it| fs::remove_file(companion(path, it)).unwrap());
    }
    let mishaps: [fn(&Path); 8] = [
        |path| remove(path, &[""]),
        |path| remove(path, &["-wal"]),
        |path| remove(path, &["-shm"]),
        |path| remove(path, &["-wal", "-shm", ".lock"]),
        |path| remove(path, &["-wal", "-shm", ".lock", ""]),
        |path| fs::rename(path, path.with_file_name("moved.db")).unwrap(),
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
        |path| {
            let folder = path.parent().unwrap();
            fs::rename(folder, folder.with_file_name("moved")).unwrap();
        },
    ];
    for (number, mishap) in mishaps.into_iter().enumerate() {
        let (_folder, location) = scratch();
        let (mut store, _) = ann_then_bob(&location);
        mishap(path(&location));
        join(&mut store, 3, "Cy").unwrap();
        assert!(
            store
                .warning()
                .is_some_and(|it| it.contains("written out again")),
            "{number}"
        );
        assert!(open(&location).unwrap_err().cause().contains("in use"));
        assert!(csv(&location, Sheet::Players).contains("\nCy,"), "{number}");
        let (_elsewhere, crashed) = Files::of(&location).put_in_new_folder();
        assert_eq!(names(&crashed), ["Ann", "Bob", "Cy"], "{number}");
    }
}

#[cfg(unix)]
#[test]
fn a_moved_file_has_everything_up_to_the_move() {
    let (folder, location) = scratch();
    let (mut store, _) = ann_then_bob(&location);
    let moved = folder.path().join("moved.db");
    fs::rename(path(&location), &moved).unwrap();
    join(&mut store, 3, "Cy").unwrap();
    assert_eq!(names(&DataLocation::File(moved)), ["Ann", "Bob"]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_put_in_its_place_is_noticed_and_left_untouched() {
    let ways: [fn(&Path, &[u8]); 2] = [
        |path, bytes| fs::write(path, bytes).unwrap(),
        |path, bytes| {
            fs::write(path.with_file_name("other"), bytes).unwrap();
            fs::rename(path.with_file_name("other"), path).unwrap();
        },
    ];
    let (_sample_folder, older) = sample(FORMAT_2);
    let older = fs::read(path(&older)).unwrap();
    for (put, is_log_empty, kind) in itertools::iproduct!(ways, [false, true], 0..5) {
        let (_folder, location) = scratch();
        let (mut store, backup) = ann_then_bob(&location);
        if is_log_empty {
            store.checkpoint().unwrap();
        }
        let text = b"name,won,lost\n".repeat(20);
        let other: &[u8] = [&backup[..], &older, &[], &text, &backup[..6000]][kind];
        put(path(&location), other);
        let refusal = join(&mut store, 3, "Cy").map_err(|error| error.cause());
        assert!(
            refusal.is_err_and(|it| it.contains("another file")),
            "{kind} {is_log_empty}"
        );
        assert!(store.checkpoint().is_err());
        drop(store);
        assert!(fs::read(path(&location)).unwrap() == other);
        if kind == 0 {
            assert_eq!(names(&location), ["Ann"]);
        }
    }
}

#[test]
fn a_backup_can_be_put_in_place_after_a_crash() {
    let (_folder, location) = scratch();
    let (mut store, backup) = ann_then_bob(&location);
    let plain_copy = fs::read(path(&location)).unwrap();
    store.checkpoint().unwrap();
    join(&mut store, 3, "Cy").unwrap();
    let crash = Files::of(&location);
    for copy in [backup, plain_copy] {
        let (folder, restored) = crash.with("", &copy).put_in_new_folder();
        assert_eq!(csv(&restored, Sheet::Players).lines().count(), 2);
        assert_eq!(names(&restored), ["Ann"]);
        assert!(logs_set_aside(&folder) == [crash.get("-wal")]);
    }
}

#[test]
fn a_copy_can_be_put_in_place_after_a_crash_in_a_burst_of_saves() {
    let (_folder, location) = scratch();
    let mut store = open(&location).unwrap();
    let copy = fs::read(path(&location)).unwrap();
    // Left to itself, SQLite would empty a log of this size and begin another.
    join(&mut store, 1, &"Ann".repeat(1_500_000)).unwrap();
    join(&mut store, 2, "Bob").unwrap();
    let (_elsewhere, restored) = Files::of(&location).with("", &copy).put_in_new_folder();
    assert_eq!(names(&restored).len(), 2);
}

#[test]
fn a_backup_can_be_put_in_place_after_a_crash_during_a_start() {
    let (_folder, location) = scratch();
    let (_store, latest) = ann_then_bob(&location);
    let (_sample_folder, older) = sample(FORMAT_2);
    let older = fs::read(path(&older)).unwrap();
    let empty = Files::default().with("", &[]);
    let (_new_folder, new) = scratch();
    let mut crashes = record(|| drop(open(&new).unwrap()));
    crashes.push(empty.with("-journal", &empty.journal()));
    for (step, crash) in crashes.iter().enumerate() {
        for (backup, players) in [(&latest, 1), (&older, 3)] {
            let (_folder, restored) = crash.with("", backup).put_in_new_folder();
            assert_eq!(names(&restored).len(), players, "step {step}");
        }
    }
}

#[test]
fn a_log_with_no_data_file_stops_the_start_and_is_kept() {
    let (_folder, location) = scratch();
    let _store = ann_then_bob(&location);
    let crash = Files::of(&location);
    for files in [crash.clone().without(""), crash.with("", &[])] {
        let (_folder, location) = files.put_in_new_folder();
        let error = open(&location).unwrap_err();
        assert!(
            error.cause().contains("-wal file beside it holds results"),
            "{error}"
        );
        assert!(Files::of(&location).get("-wal") == crash.get("-wal"));
        fs::write(path(&location), crash.get("")).unwrap();
        assert_eq!(names(&location), ["Ann", "Bob"]);
    }
}

#[test]
fn a_reader_holds_back_only_what_was_saved_after_it_began() {
    let (_folder, location) = scratch();
    let (mut store, _) = ann_then_bob(&location);
    let reader = reader(&location);
    assert!(store.checkpoint().unwrap());
    join(&mut store, 3, "Cy").unwrap();
    assert!(!store.checkpoint().unwrap());
    drop(reader);
    assert!(store.checkpoint().unwrap());
    let (_elsewhere, alone) = Files::of(&location).without("-wal").put_in_new_folder();
    assert_eq!(names(&alone), ["Ann", "Bob", "Cy"]);
}

#[test]
fn an_export_needs_no_room_after_a_start_on_a_full_disk() {
    let (_folder, location) = scratch();
    let _store = ann_then_bob(&location);
    let crash = Files::of(&location).with("-shm", &[0; 3]);
    for (files, lines) in [(crash.with("-wal", &[]), 2), (crash, 3)] {
        let (_folder, location) = files.put_in_new_folder();
        assert_eq!(csv(&location, Sheet::Players).lines().count(), lines);
        assert_eq!(Files::of(&location).get("-shm").len(), 3);
    }
}

//! What is deleted is gone from the files, and a deletion that fails changes nothing.

use super::crashes::Files;
use super::*;

fn text_of_files(location: &DataLocation) -> String {
    let files = Files::of(location);
    String::from_utf8_lossy(&[files.get(""), files.get("-wal")].concat()).into_owned()
}

#[test]
fn no_deleted_name_is_left_anywhere_in_a_file_of_many_pages() {
    let (_folder, location) = scratch();
    let mut store = open(&location).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    let name = |id: u64| format!("Pupil{id:04}{}", "x".repeat(id as usize * 7 % 30));
    store
        .save(&joining(1, (1..=600).map(name)), Tally::default())
        .unwrap();
    let mut ids: Vec<u64> = (1..=600).collect();
    rng.shuffle(&mut ids);
    for some in ids.chunks(20) {
        store
            .delete(&Deletion::Players(
                some.iter().copied().map(PlayerId).collect(),
            ))
            .unwrap();
        tidy_up(&mut store);
        let text = text_of_files(&location);
        let left: Vec<_> = some
            .iter()
            .filter(|id| text.contains(&format!("Pupil{id:04}")))
            .collect();
        assert!(left.is_empty(), "{left:?}");
    }
}

#[test]
fn erasing_more_games_than_one_piece_goes_on_after_a_restart() {
    let many_matches = "
        PRAGMA secure_delete = ON;
        WITH RECURSIVE copies (id) AS (SELECT 4 UNION ALL SELECT id + 1 FROM copies LIMIT 1100)
        INSERT INTO games SELECT copies.id, ended_at, kind, game, take, last_stick, piles, player,
            rival, computer, first, moves, winner, ending, hinted, lesson, tournament
        FROM copies, games WHERE games.id = 3;
        UPDATE server SET won = won + 1100, lost = lost + 1100;";
    for deletion in [
        Deletion::Lesson(LessonId(2)),
        Deletion::Players(vec![PlayerId(2)]),
    ] {
        let (_folder, location) = sample(&format!("{FORMAT_2}{many_matches}"));
        let mut store = open(&location).unwrap();
        store.delete(&deletion).unwrap();
        store.tidy().unwrap();
        let (_elsewhere, crashed) = Files::of(&location).put_in_new_folder();
        let mut store = open(&crashed).unwrap();
        assert!(store.is_untidy());
        assert_eq!(csv(&crashed, Sheet::Games).lines().count(), 3);
        tidy_up(&mut store);
        assert_eq!(store.load().unwrap().totals, Tally { won: 2, lost: 0 });
        assert!(csv(&crashed, Sheet::Players).contains("\nAnn,2,0,2,"));
        assert!(!text_of_files(&crashed).contains("resigned"));
    }
}

#[test]
fn a_deletion_that_fails_at_its_last_step_changes_nothing() {
    let (_folder, location) = sample(FORMAT_2);
    let mut store = open(&location).unwrap();
    let fail = "INSERT INTO attendance (player, lesson) VALUES (1, 2);
        CREATE TRIGGER fail BEFORE DELETE ON attendance BEGIN SELECT RAISE(ABORT, 'no'); END;
        CREATE TRIGGER fail_too BEFORE UPDATE OF won ON server
            WHEN (SELECT deleted FROM lessons WHERE id = 2) BEGIN SELECT RAISE(ABORT, 'no'); END";
    Connection::open(path(&location))
        .unwrap()
        .execute_batch(fail)
        .unwrap();
    let before = csv(&location, Sheet::Players);
    for deletion in [
        Deletion::Lesson(LessonId(2)),
        Deletion::Players(vec![PlayerId(1)]),
    ] {
        store.delete(&deletion).unwrap_err();
        tidy_up(&mut store);
        assert_eq!(csv(&location, Sheet::Players), before);
        assert_eq!(store.load().unwrap().totals, Tally { won: 3, lost: 1 });
    }
}

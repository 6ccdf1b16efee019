//! A crash at every write of a first start, an upgrade and a deletion.
//!
//! SQLite changes the files in three ways: it rewrites the first page under a rollback journal to
//! turn the log on, it appends frames to the log, and it copies the log into the file page by page.
//! So the files as they stand before each checkpoint give every state that a crash can leave.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;

const PAGE: usize = 4096;
const LOG_HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
const FRAME: usize = FRAME_HEADER + PAGE;

/// The bytes of a data file and of those beside it, by their suffixes.
#[derive(Clone, Default)]
pub(super) struct Files(BTreeMap<&'static str, Vec<u8>>);

impl Files {
    pub(super) fn of(location: &DataLocation) -> Self {
        let read = |suffix| Some((suffix, fs::read(companion(path(location), suffix)).ok()?));
        Self(
            ["", "-wal", "-shm", "-journal"]
                .into_iter()
                .filter_map(read)
                .collect(),
        )
    }

    pub(super) fn get(&self, suffix: &str) -> &[u8] {
        self.0.get(suffix).map_or(&[], Vec::as_slice)
    }

    pub(super) fn with(&self, suffix: &'static str, bytes: &[u8]) -> Self {
        let mut files = self.clone();
        files.0.insert(suffix, bytes.to_vec());
        files
    }

    pub(super) fn without(mut self, suffix: &str) -> Self {
        self.0.remove(suffix);
        self
    }

    pub(super) fn put_in_new_folder(&self) -> (TempDir, DataLocation) {
        let folder = new_folder();
        let path = folder.path().join("class.db");
        for (suffix, bytes) in &self.0 {
            fs::write(companion(&path, suffix), bytes).unwrap();
        }
        (folder, DataLocation::File(path))
    }

    /// The rollback journal that SQLite writes before it changes this file's first page.
    pub(super) fn journal(&self) -> Vec<u8> {
        let (_folder, location) = self.put_in_new_folder();
        let db = Connection::open(path(&location)).unwrap();
        // With no syncing, the journal's header is complete before the commit.
        db.execute_batch("PRAGMA synchronous = OFF; BEGIN; PRAGMA user_version = 99")
            .unwrap();
        Self::of(&location).get("-journal").to_vec()
    }
}

thread_local! {
    static RECORDING: RefCell<Option<Vec<Files>>> = const { RefCell::new(None) };
}

pub(in crate::classroom::store) fn before_checkpoint(location: &DataLocation) {
    RECORDING.with_borrow_mut(|recording| {
        if let Some(recording) = recording {
            recording.push(Files::of(location));
        }
    });
}

/// The files as they stood before each checkpoint of `work`.
pub(super) fn record(work: impl FnOnce()) -> Vec<Files> {
    RECORDING.set(Some(Vec::new()));
    work();
    RECORDING.take().unwrap()
}

/// What a crash can leave while the log is written, and while it is copied into the file.
fn crashes_of(checkpoint: &Files, rng: &mut Rng) -> Vec<Files> {
    let log = checkpoint.get("-wal");
    let mut crashes = vec![checkpoint.with("-wal", &[])];
    let mut pages = BTreeMap::new();
    for start in (LOG_HEADER..log.len()).step_by(FRAME) {
        let torn = if rng.bool() { rng.usize(..FRAME) } else { 0 };
        crashes.push(checkpoint.with("-wal", &log[..start + torn]));
        let number = u32::from_be_bytes(log[start..start + 4].try_into().unwrap());
        pages.insert(number as usize, &log[start + FRAME_HEADER..start + FRAME]);
    }
    crashes.push(checkpoint.clone());
    let mut file = checkpoint.get("").to_vec();
    for (number, page) in pages {
        file.resize(file.len().max(number * PAGE), 0);
        file[(number - 1) * PAGE..number * PAGE].copy_from_slice(page);
        crashes.push(checkpoint.with("", &file));
    }
    // The -shm file is never synced, so a power cut may take it.
    let lose_some = |files: Files| {
        if rng.bool() {
            files.without("-shm")
        } else {
            files
        }
    };
    crashes.into_iter().map(lose_some).collect()
}

/// What a crash can leave of a start on `original`, which has no log yet.
fn crashes_of_start(original: &Files) -> Vec<Files> {
    let (_folder, location) = original.put_in_new_folder();
    let checkpoints = record(|| drop(open(&location).unwrap()));
    let journal = original.journal();
    let with_log_on = original.with("", checkpoints[0].get(""));
    let mut crashes = vec![
        original.clone(),
        original.with("-journal", &[]),
        original.with("-journal", &journal[..journal.len() / 2]),
        original.with("-journal", &journal),
        with_log_on.with("-journal", &journal),
        with_log_on,
    ];
    let mut rng = Rng::with_seed(1);
    crashes.extend(checkpoints.iter().flat_map(|it| crashes_of(it, &mut rng)));
    assert!(crashes.len() > 20);
    crashes
}

/// All that a teacher can see of a class.
#[derive(Debug, PartialEq)]
struct Seen {
    scoreboard: Tally,
    lessons: Vec<LessonId>,
    players: String,
    games: String,
}

/// Starts on `files`, and checks that an export showed the same games before that.
fn restart(files: &Files) -> Seen {
    let (_folder, location) = files.put_in_new_folder();
    let games = csv(&location, Sheet::Games);
    let mut store = open(&location).unwrap();
    tidy_up(&mut store);
    assert_eq!(csv(&location, Sheet::Games), games);
    Seen {
        scoreboard: store.load().unwrap().totals,
        lessons: store
            .lessons(ClassId::FIRST)
            .unwrap()
            .iter()
            .map(|it| it.id)
            .collect(),
        players: csv(&location, Sheet::Players),
        games,
    }
}

#[test]
fn a_first_start_can_crash_at_any_step() {
    let empty = Files::default().with("", &[]);
    let expected = restart(&empty);
    assert_eq!(expected.lessons, [LessonId(1)]);
    let mut need_rolling_back = 0;
    for (step, crash) in crashes_of_start(&empty).iter().enumerate() {
        assert_eq!(restart(crash), expected, "step {step}");
        let (_folder, location) = crash.put_in_new_folder();
        let db = location
            .connect(rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)
            .unwrap();
        let read = schema::format_of(&db);
        need_rolling_back += u32::from(read.is_err_and(|it| it.to_string().contains("readonly")));
    }
    assert!(
        need_rolling_back > 0,
        "no journal was one that SQLite heeds"
    );
}

#[test]
fn an_upgrade_can_crash_at_any_step() {
    for (dump, won, lost) in [(FORMAT_1, 6, 4), (FORMAT_2, 3, 1)] {
        let (_folder, location) = sample(dump);
        let original = Files::of(&location);
        let expected = restart(&original);
        assert_eq!(expected.scoreboard, Tally { won, lost });
        for (step, crash) in crashes_of_start(&original).iter().enumerate() {
            assert_eq!(restart(crash), expected, "step {step}");
        }
    }
}

/// Deletes from a class in which Ann has won 3 games in all, and a simulated pupil has lost one to
/// her in lesson 2. Returns what is left of the scoreboard.
fn crash_while_deleting(deletion: &Deletion) -> Tally {
    let (_folder, location) = sample(FORMAT_2);
    let mut store = open(&location).unwrap();
    let before = restart(&Files::of(&location));
    let checkpoints = record(|| {
        store.delete(deletion).unwrap();
        store.checkpoint().unwrap();
        tidy_up(&mut store);
    });
    let after = restart(&Files::of(&location));
    let mut rng = Rng::with_seed(2);
    let crashes = checkpoints.iter().flat_map(|it| crashes_of(it, &mut rng));
    let mut outcomes: Vec<Seen> = crashes.map(|crash| restart(&crash)).collect();
    outcomes.dedup();
    let left = after.scoreboard;
    assert_eq!(outcomes, [before, after]);
    left
}

#[test]
fn a_crash_deletes_all_of_a_lesson_or_nothing() {
    for (lesson, won, lost) in [(1, 1, 1), (2, 2, 0)] {
        let left = crash_while_deleting(&Deletion::Lesson(LessonId(lesson)));
        assert_eq!(left, Tally { won, lost });
    }
}

#[test]
fn a_crash_deletes_all_of_a_player_or_nothing() {
    for (player, won, lost) in [(1, 0, 1), (2, 2, 0)] {
        let left = crash_while_deleting(&Deletion::Players(vec![PlayerId(player)]));
        assert_eq!(left, Tally { won, lost });
    }
}

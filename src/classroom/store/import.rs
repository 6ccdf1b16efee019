//! Bringing the classes of another data file into this one.

use std::collections::HashSet;
use std::iter::repeat_with;

use rusqlite::{Connection, named_params, params};
use tempfile::TempDir;

use super::database::{Database, Growth};
use super::error::{Fault, StoreError};
use super::tombstones::Tombstones;
use super::{DataLocation, Store, back_up, figures, read, runs};
use crate::classroom::class::{ClassCode, ClassId, ClassRecord, MOST_CLASSES};

/// A temporary copy of a data file, in the latest format and with every deletion finished.
pub(super) struct PreparedCopy {
    folder: TempDir,
    classes: Vec<ClassRecord>,
}

const COPY: &str = "copy.db";

/// Each copies the rows of the class whose ids run from `:first` to `:last`, adding `:shift` to those.
/// Games get new numbers after this file's own, in the same order.
const STATEMENTS: [&str; 8] = [
    "INSERT INTO players (id, first_lesson, name, code_hash, guest_won, guest_lost, joined_at, simulated, removed, listed, student_id,
            listed_name, other_name, number, place, before_import, code_seed)
     SELECT id + :shift, first_lesson + :shift, name, code_hash, guest_won, guest_lost, joined_at, simulated, removed, listed, student_id,
            listed_name, other_name, number, place, before_import, code_seed
     FROM other.players WHERE id BETWEEN :first AND :last",
    "INSERT INTO lessons (id, title, started_at, game, hints, aliases, door_closed, list_only, chart_revealed,
                          pause, tournament, tournament_left_ms, tournament_on_board, has_attendance,
            rules, marked_game, claims_shown,
       automatic, active_at, ended_at)
     SELECT id + :shift, title, started_at, game, hints, aliases, door_closed, list_only, chart_revealed,
            pause, tournament, tournament_left_ms, tournament_on_board, has_attendance,
            rules, marked_game, claims_shown,
       automatic, active_at, ended_at
     FROM other.lessons WHERE id BETWEEN :first AND :last",
    "INSERT INTO studies (player, lesson, study)
     SELECT player + :shift, lesson + :shift, study FROM other.studies WHERE lesson BETWEEN :first AND :last",
    "INSERT INTO attendance (player, lesson, removed)
     SELECT player + :shift, lesson + :shift, removed FROM other.attendance WHERE lesson BETWEEN :first AND :last",
    "INSERT INTO usage (player, lesson, bytes)
     SELECT player + :shift, lesson + :shift, bytes FROM other.usage WHERE player BETWEEN :first AND :last",
    "INSERT INTO tasks (id, kind, game, take, last_stick, piles, title, set_at, due, weight, closed_after)
     SELECT id + :shift, kind, game, take, last_stick, piles, title, set_at, due, weight, closed_after
     FROM other.tasks WHERE id BETWEEN :first AND :last",
    "INSERT INTO work (task, player, state, steps, correct, changed_at, detail)
     SELECT task + :shift, player + :shift, state, steps, correct, changed_at, detail
     FROM other.work WHERE task BETWEEN :first AND :last",
    "INSERT INTO games (id, player, rival, lesson, ended_at, kind, game, take, last_stick, piles, computer,
                        first, moves, winner, ending, hinted, tournament, award, after_lesson)
     SELECT id + (SELECT last_game FROM main.server), player + :shift, rival + :shift, lesson + :shift, ended_at,
            kind, game, take, last_stick, piles, computer, first, moves, winner, ending, hinted, tournament, award, after_lesson
     FROM other.games WHERE lesson BETWEEN :first AND :last",
];

pub(super) fn prepare_copy(other: &DataLocation) -> Result<PreparedCopy, StoreError> {
    let folder = TempDir::new().map_err(|error| other.error(error.into()))?;
    let path = folder.path().join(COPY);
    back_up(other, &path)?;
    let prepare = || {
        let mut copy = Store::open(&DataLocation::File(path), u64::MAX, "")?;
        while copy.is_untidy() {
            copy.tidy()?;
        }
        copy.checkpoint()?;
        copy.load()
    };
    let contents = prepare().map_err(|error| error.about(other))?;
    Ok(PreparedCopy {
        folder,
        classes: contents
            .classes
            .into_iter()
            .map(|(class, _)| class)
            .collect(),
    })
}

/// This is one transaction.
pub(super) fn add_classes(
    database: &mut Database,
    tombstones: &Tombstones,
    copy: &PreparedCopy,
    title: Option<&str>,
    entropy: fn() -> u64,
) -> Result<Vec<ClassRecord>, Fault> {
    database.connection().execute(
        "ATTACH ? AS other",
        [copy.folder.path().join(COPY).to_string_lossy()],
    )?;
    let added = database.write(Growth::Limited, |db| {
        let mut codes: HashSet<_> = read::classes(db)?.into_iter().map(|class| class.code).collect();
        if codes.len() + copy.classes.len() > MOST_CLASSES {
            return Err(Fault::TooManyClasses);
        } else if db.prepare("SELECT * FROM other.players WHERE code_hash IN (SELECT code_hash FROM main.players)")?.exists([])? {
            return Err(Fault::ImportedAlready);
        }
        let mut added = Vec::new();
        for class in &copy.classes {
            // A class keeps its code, and so its links, unless that is in use here.
            let mut candidates = [class.code.clone()].into_iter().chain(repeat_with(|| ClassCode::from_entropy(entropy())));
            let record = ClassRecord {
                id: ClassId(db.query_one("SELECT max(id) + 1 FROM main.classes", [], |row| row.get(0))?),
                code: candidates.find(|code| codes.insert(code.clone())).expect("the candidates never end"),
                title: title.filter(|_| class.id == ClassId::FIRST).unwrap_or(&class.title).to_owned(),
                ..class.clone()
            };
            copy_class(db, class.id, &record)?;
            added.push(record);
        }
        runs::import(db)?;
        figures::catch_up(db, tombstones)?;
        Ok(added)
    });
    database.connection().execute("DETACH other", [])?;
    added
}

fn copy_class(db: &Connection, from: ClassId, to: &ClassRecord) -> rusqlite::Result<()> {
    db.execute(
        "INSERT INTO main.classes (id, code, title, key_hash, code_salt, last_player, last_task)
         SELECT ?, ?, ?, key_hash, code_salt, last_player, last_task FROM other.classes WHERE id = ?",
        params![to.id.0, to.code.as_str(), to.title, from.0],
    )?;
    let [first, last] = from.id_range();
    let shift = to.id.id_range()[0].cast_signed() - first.cast_signed();
    for statement in STATEMENTS {
        db.execute(
            statement,
            named_params! {":first": first, ":last": last, ":shift": shift},
        )?;
    }
    Ok(())
}

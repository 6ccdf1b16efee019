//! Generated data files, written with SQL because playing so many games would take too long.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, named_params, params};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// This pupil has a fifth of all the games, half of them against the computer.
pub(crate) const BUSY_PUPIL: usize = 1;

/// This lesson has a fifth of all the games. The others share the rest evenly.
pub(crate) const LONG_LESSON: usize = 1;
const LESSONS: usize = 21;

/// A released format never changes, so this need not follow the server's later ones.
const FORMAT_2: &str = concat!(
    include_str!("../../src/classroom/store/migrations/1.sql"),
    include_str!("../../src/classroom/store/migrations/2.sql"),
    "PRAGMA user_version = 2;"
);

/// The multipliers scatter pupils and results in the same way in every run. With these moves,
/// whoever starts takes the last stick.
const INSERT_GAMES: &str = "
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :games),
    plan AS (
        SELECT n, n % 10 = 0 AS is_practice, (n * 2654435761 >> 16) % 2 AS player_starts,
               iif(n % 5 = 0, :busy_pupil, 1 + n * 7919 % :names) AS player
        FROM numbers)
    INSERT INTO games (kind, game, take, last_stick, piles, player, rival, computer,
                       first, moves, winner, ending, hinted, lesson)
    SELECT iif(is_practice, 'practice', 'match'), 'sticks', '1 2 3', 'loses', '21', player,
           iif(is_practice, NULL, 1 + (player + n * 104729 % (:names - 1)) % :names),
           iif(is_practice, 'classic', NULL),
           iif(player_starts, 'player', 'rival'), 'A3 A1 A2 A2 A1 A3 A3 A1 A2 A2 A1',
           iif(player_starts, 'rival', 'player'), 'last_stick', 0,
           iif(5 * n < :games, :long_lesson, 2 + (5 * n - :games) * (:lessons - 1) / (4 * :games))
    FROM plan";

const SET_SCOREBOARD: &str = "
    UPDATE server SET (won, lost) = (
        SELECT sum(winner = 'player' OR rival IS NOT NULL), sum(winner = 'rival' OR rival IS NOT NULL)
        FROM games)";

/// A data file in a temporary folder, which goes when this is dropped.
pub(crate) struct DataFile(TempDir);

impl DataFile {
    /// The file is in format 2, so the first server to open it migrates it.
    pub(crate) fn generate(names: usize, games: usize) -> Result<Self> {
        let file = Self(TempDir::new()?);
        let mut db = Connection::open(file.path())?;
        db.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -300000")?;
        let db = db.transaction()?;
        db.execute_batch(FORMAT_2)?;
        let salt: Vec<u8> = db.query_one("SELECT code_salt FROM server", [], |row| row.get(0))?;
        for number in 1..=names {
            let hash = Sha256::new().chain_update(&salt).chain_update(code(number));
            db.prepare_cached(
                "INSERT INTO players (id, name, code_hash, guest_won, guest_lost)
                 VALUES (?1, 'Pupil ' || ?1, ?2, 0, 0)",
            )?
            .execute(params![number, &hash.finalize()[..]])?;
        }
        for id in 2..=LESSONS {
            db.execute(
                "INSERT INTO lessons (id, title) VALUES (?1, 'Lesson ' || ?1)",
                [id],
            )?;
        }
        db.execute(
            INSERT_GAMES,
            named_params! {
                ":games": games,
                ":names": names,
                ":lessons": LESSONS,
                ":busy_pupil": BUSY_PUPIL,
                ":long_lesson": LONG_LESSON,
            },
        )?;
        db.execute(SET_SCOREBOARD, [])?;
        db.commit()?;
        Ok(file)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.path().join("class.db")
    }

    /// Counts the rows of a table and a `WHERE` clause. A server may be running.
    pub(crate) fn count(&self, rows: &str) -> Result<usize> {
        let db = Connection::open_with_flags(self.path(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        Ok(
            db.query_one(&format!("SELECT count(*) FROM {rows}"), [], |row| {
                row.get(0)
            })?,
        )
    }
}

/// The line that makes a connection this pupil of a generated file.
pub(crate) fn rejoin_line(number: usize) -> String {
    format!("rejoin {}\n", code(number))
}

fn code(number: usize) -> String {
    format!("{number:08}")
}

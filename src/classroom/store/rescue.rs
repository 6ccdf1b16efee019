//! Rescue files, for changes that could not be saved by the time the server stopped.
//!
//! A rescue file is a small data file that holds only those changes, so the usual code writes it and
//! the usual migrations upgrade it. The next start merges it into the data file and deletes it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};
use tracing::{info, warn};

use super::database::{Database, Growth};
use super::error::Fault;
use super::tombstones::Tombstones;
use super::{DataLocation, reader, schema, write};
use crate::classroom::class::Changes;
use crate::scoreboard::Tally;

/// Changes build on one state of one file: after any other, their ids could mean other pupils. This
/// names the state. It has the file's secret salt, so nobody else can forge a rescue file.
const STATE: &str = "SELECT concat_ws(' ', hex(code_salt), last_game, won, lost,
    (SELECT sum(last_player + last_task) + count(*) FROM main.classes),
    (SELECT sum(id & 0xffffffff) FROM main.lessons WHERE NOT deleted)) FROM main.server";

/// Both files are in the latest format, so their columns are in the same order.
const MERGE: &str = "
    INSERT INTO main.players SELECT * FROM rescue.players WHERE true
        ON CONFLICT DO UPDATE SET code_hash = excluded.code_hash, code_seed = excluded.code_seed;
    UPDATE main.classes SET last_player = max(last_player,
        (SELECT coalesce(max(id & 0xffffffff), 0) FROM rescue.players WHERE id >> 32 = classes.id));
    UPDATE rescue.lessons SET (started_at, charts, has_attendance) = (old.started_at, old.charts, old.has_attendance)
        FROM main.lessons AS old WHERE old.id = lessons.id;
    REPLACE INTO main.lessons SELECT * FROM rescue.lessons;
    INSERT OR IGNORE INTO main.attendance SELECT * FROM rescue.attendance;
    REPLACE INTO main.studies SELECT * FROM rescue.studies;
    REPLACE INTO main.work SELECT * FROM rescue.work;
    INSERT INTO main.usage SELECT * FROM rescue.usage WHERE true
        ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes;
    INSERT INTO main.games SELECT * FROM rescue.games;
    UPDATE main.server SET (won, lost, last_game) = (server.won + new.won, server.lost + new.lost, new.last_game)
        FROM rescue.server AS new;";

/// Writes a rescue file in the first folder that takes one, and returns its path.
pub(super) fn write(
    database: &Database,
    changes: &Changes,
    guests: Tally,
    tombstones: &Tombstones,
) -> Result<PathBuf, Fault> {
    let db = database.connection();
    let mut rescue = Connection::open_in_memory()?;
    schema::upgrade(&mut rescue)?;
    // Its games name players and lessons that only the data file has.
    rescue.execute_batch("PRAGMA foreign_keys = OFF; DELETE FROM lessons")?;
    let last_game: i64 = db.query_one("SELECT last_game FROM server", [], |row| row.get(0))?;
    rescue.execute(
        "UPDATE server SET host_key = ?, last_game = ?",
        params![state(db)?, last_game],
    )?;
    write::save(&rescue, changes, guests, tombstones)?;

    let prefix = prefix(db)?;
    let write_in = |folder: PathBuf| {
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".db")
            .tempfile_in(folder)?
            .into_temp_path();
        reader::copy_into(&rescue, &mut Connection::open(&file)?)?;
        Ok(file.keep().map_err(|failure| failure.error)?)
    };
    let mut attempts = folders(database.location()).into_iter().map(write_in);
    attempts.find(Result::is_ok).unwrap_or(Err(Fault::DiskFull))
}

/// Merges and deletes any rescue file of this data file.
pub(super) fn take_in(database: &mut Database) -> Result<(), Fault> {
    let prefix = prefix(database.connection())?;
    let entries = folders(database.location())
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    let files: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
        .map(|entry| entry.path())
        .collect();
    for file in files {
        let shown = file.display();
        match copy_if_it_fits(&file, database.connection()) {
            Ok(Some(copy)) => {
                merge(&copy, database)?;
                info!(file = %shown, "took in the results that the last run could not save");
                fs::remove_file(&file)
                    .unwrap_or_else(|error| warn!(file = %shown, %error, "cannot delete it"));
            }
            Ok(None) => {
                warn!(file = %shown, "left alone a rescue file that is for another state of the data")
            }
            Err(error) => warn!(file = %shown, %error, "cannot read a rescue file"),
        }
    }
    Ok(())
}

/// A copy in memory, in the latest format. It lasts for as long as the connection does.
struct MemoryCopy {
    name: String,
    _connection: Connection,
}

fn copy_if_it_fits(file: &Path, db: &Connection) -> Result<Option<MemoryCopy>, Fault> {
    let expected = state(db)?;
    reader::read(&DataLocation::File(file.to_owned()), |rescue| {
        if rescue.query_one("SELECT host_key FROM server", [], |row| {
            row.get::<_, String>(0)
        })? != expected
        {
            return Ok(None);
        }
        let name = format!("file:/rescue-{}?vfs=memdb", fastrand::u64(..));
        let mut connection = Connection::open(&name)?;
        reader::copy_into(rescue, &mut connection)?;
        Ok(Some(MemoryCopy {
            name,
            _connection: connection,
        }))
    })
}

fn merge(copy: &MemoryCopy, database: &mut Database) -> Result<(), Fault> {
    database
        .connection()
        .execute("ATTACH ? AS rescue", [&copy.name])?;
    let merged = database.write(Growth::Unlimited, |db| Ok(db.execute_batch(MERGE)?));
    database.connection().execute("DETACH rescue", [])?;
    merged
}

fn state(db: &Connection) -> rusqlite::Result<String> {
    db.query_one(STATE, [], |row| row.get(0))
}

/// How the names of this data file's rescue files begin.
fn prefix(db: &Connection) -> rusqlite::Result<String> {
    let salt: Vec<u8> = db.query_one("SELECT code_salt FROM server", [], |row| row.get(0))?;
    let hash = Sha256::new()
        .chain_update("rescue")
        .chain_update(salt)
        .finalize();
    Ok(format!(
        "laststick-rescue-{}-",
        hash.iter()
            .take(6)
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    ))
}

/// The data file's own folder, and then others that may be on another disk. The system may empty the last.
fn folders(location: &DataLocation) -> Vec<PathBuf> {
    let Some(own) = location.path().and_then(Path::parent) else {
        return Vec::new();
    };
    let mut folders = vec![own.to_owned()];
    for other in env::home_dir().into_iter().chain([env::temp_dir()]) {
        if !folders.contains(&other) {
            folders.push(other);
        }
    }
    folders
}

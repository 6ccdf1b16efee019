//! The file's totals, split by the run of a server that counted them.
//!
//! A trigger credits each change of the totals to the current run. Copies of a file share their
//! earlier runs, which is how an import and the shared scoreboard know a game that they have seen.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};

use super::error::Fault;
use crate::scoreboard::{Counts, History, Tally};

/// A run that counted nothing is kept for this many starts, so that a backup from it is recognised.
const EMPTY_RUNS_KEPT: u32 = 200;

/// Starts a new run, to which the totals' changes are credited from now on.
pub(super) fn begin(db: &Connection) -> Result<History> {
    db.execute(
        "DELETE FROM runs WHERE won + lost + deleted_won + deleted_lost = 0
         AND number BETWEEN 2 AND (SELECT max(number) FROM runs) - ?",
        [EMPTY_RUNS_KEPT],
    )?;
    let history = History {
        earlier: read(db, "main")?,
        previous: current(db)?,
        current: new_name(db)?,
    };
    write(db, &history.current, Counts::default())?;
    db.execute("UPDATE server SET run = ?", [&history.current])?;
    Ok(history)
}

/// Adds the totals of the attached file `other`, but for what this file has of them already.
pub(super) fn import(db: &Connection) -> Result<(), Fault> {
    let ours: HashMap<_, _> = read(db, "main")?.into_iter().collect();
    let mut has_news = false;
    for (name, theirs) in read(db, "other")? {
        let known = ours.get(&name).copied();
        let merged = theirs.at_least(known.unwrap_or_default());
        has_news |= known != Some(merged);
        write(db, &name, merged)?;
    }
    if !has_news {
        // Pupils who were imported and then deleted come back with their games.
        let played = games_of_imported_pupils(db)?.ok_or(Fault::NothingNew)?;
        let deleted = Tally::default();
        write(db, &new_name(db)?, Counts { played, deleted })?;
    }
    let runs = read(db, "main")?.into_iter().map(|(_, counts)| counts);
    let Tally { won, lost } = runs.sum::<Counts>().net();
    // With no current run, the trigger does not credit these games a second time.
    let run = current(db)?;
    db.execute(
        "UPDATE main.server SET run = NULL, won = ?, lost = ?",
        [won, lost],
    )?;
    db.execute("UPDATE main.server SET run = ?", [run])?;
    Ok(())
}

/// `None` if the attached file has no pupils.
fn games_of_imported_pupils(db: &Connection) -> Result<Option<Tally>> {
    let (pupils, won, lost): (u64, u64, u64) = db.query_one(
        "SELECT count(*),
                coalesce(sum(guest_won), 0) + (SELECT coalesce(sum(won), 0) FROM other.figures),
                coalesce(sum(guest_lost), 0) + (SELECT coalesce(sum(lost), 0) FROM other.figures)
         FROM other.players",
        [],
        |row| row.try_into(),
    )?;
    Ok((pupils > 0).then_some(Tally { won, lost }))
}

fn current(db: &Connection) -> Result<String> {
    db.query_one("SELECT run FROM main.server", [], |row| row.get(0))
}

fn new_name(db: &Connection) -> Result<String> {
    db.query_one("SELECT hex(randomblob(16))", [], |row| row.get(0))
}

fn read(db: &Connection, schema: &str) -> Result<Vec<(String, Counts)>> {
    let mut select = db.prepare(&format!(
        "SELECT name, won, lost, deleted_won, deleted_lost FROM {schema}.runs ORDER BY number"
    ))?;
    let runs = select.query_map([], |row| {
        let tally = |column: usize| -> Result<Tally> {
            let (won, lost) = (row.get(column)?, row.get(column + 1)?);
            Ok(Tally { won, lost })
        };
        let (played, deleted) = (tally(1)?, tally(3)?);
        Ok((row.get(0)?, Counts { played, deleted }))
    })?;
    runs.collect()
}

fn write(db: &Connection, name: &str, Counts { played, deleted }: Counts) -> Result<usize> {
    db.prepare_cached(
        "INSERT INTO main.runs (name, won, lost, deleted_won, deleted_lost, number)
         VALUES (?1, ?2, ?3, ?4, ?5, (SELECT max(number) + 1 FROM main.runs))
         ON CONFLICT (name) DO UPDATE SET won = ?2, lost = ?3, deleted_won = ?4, deleted_lost = ?5",
    )?
    .execute(params![
        name,
        played.won,
        played.lost,
        deleted.won,
        deleted.lost
    ])
}

//! Queries.

use rusqlite::Connection;

use super::file::Fault;
use super::{Contents, games};
use crate::class::{Entry, Ledger, Name, PlayerId, Saved};
use crate::scoreboard::Tally;

pub(super) fn contents(db: &Connection) -> Result<Contents, Fault> {
    let (won, lost, salt) = db.query_one("SELECT won, lost, code_salt FROM server", [], |row| {
        row.try_into()
    })?;
    let mut class = Saved {
        players: Vec::new(),
        ledger: ledger(db)?,
    };
    for (entry, _) in players(db)? {
        let tally = tally(db, entry.id)?;
        class.players.push((entry, tally));
    }
    Ok(Contents {
        totals: Tally { won, lost },
        salt,
        class,
    })
}

/// Everybody in the order of joining, and when that was.
pub(super) fn players(db: &Connection) -> rusqlite::Result<Vec<(Entry, String)>> {
    let mut select = db.prepare("SELECT * FROM players ORDER BY id")?;
    let rows = select.query_map([], |row| {
        let entry = Entry {
            id: PlayerId(row.get("id")?),
            name: Name::trusted(&row.get::<_, String>("name")?),
            code: row.get("code_hash")?,
            as_guest: Tally {
                won: row.get("guest_won")?,
                lost: row.get("guest_lost")?,
            },
        };
        Ok((entry, row.get("joined_at")?))
    })?;
    rows.collect()
}

/// Over all of a player's stored games, from the indexes alone.
fn tally(db: &Connection, id: PlayerId) -> rusqlite::Result<Tally> {
    let mut select = db.prepare_cached(
        "SELECT count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won) FROM (
             SELECT winner = 'player' AS won FROM games WHERE player = ?1
             UNION ALL SELECT winner = 'rival' FROM games WHERE rival = ?1)",
    )?;
    select.query_one([id.0], |row| {
        Ok(Tally {
            won: row.get(0)?,
            lost: row.get(1)?,
        })
    })
}

pub(super) fn ledger(db: &Connection) -> Result<Ledger, Fault> {
    let mut ledger = Ledger::default();
    games::each(db, "ORDER BY id", [], |stored| {
        ledger.count(&stored.played);
        Ok(())
    })?;
    Ok(ledger)
}

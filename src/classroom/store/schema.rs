//! The data formats, and the checks that a file is one of ours and whole.

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::error::Fault;
use super::studies;

/// Never edit one that has been released: add the next.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
    M::up(include_str!("migrations/3.sql")),
    M::up(include_str!("migrations/4.sql")),
    M::up(include_str!("migrations/5.sql")),
    M::up(include_str!("migrations/6.sql")),
];

pub(super) const LATEST_FORMAT: usize = MIGRATIONS.len();

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LSTK");

/// Brings an empty or older file to the latest format, in one transaction, and then works out what
/// that format lacks in another. A crash between the two leaves the second for the next start.
pub(super) fn upgrade(db: &mut Connection) -> Result<(), Fault> {
    Migrations::from_slice(MIGRATIONS).to_latest(db)?;
    studies::derive_if_missing(db)?;
    studies::derive_main_games_if_missing(db)
}

/// The format of a file that is ours and not from the future; 0 for an empty one.
pub(super) fn format_of(db: &Connection) -> Result<usize, Fault> {
    let (application, version, tables): (i32, i32, i64) = db.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match (application, usize::try_from(version), tables) {
        (0, Ok(0), 0) => Ok(0),
        (APPLICATION_ID, Ok(version), _) if version > LATEST_FORMAT => Err(Fault::Newer {
            found: version,
            latest: LATEST_FORMAT,
        }),
        (APPLICATION_ID, Ok(version @ 1..), _) => Ok(version),
        _ => Err(Fault::Foreign),
    }
}

/// Reads every page, so it takes time in proportion to the file's size.
pub(super) fn check_pages(db: &Connection) -> Result<(), Fault> {
    let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match finding.lines().last() {
        Some("ok") => Ok(()),
        last => Err(Fault::Corrupt(last.unwrap_or_default().to_owned())),
    }
}

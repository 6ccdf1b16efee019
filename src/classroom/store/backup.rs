//! Complete, self-contained copies of the data.

use std::path::Path;

use rusqlite::Connection;

use super::error::{Fault, StoreError};
use super::schema::{LATEST_FORMAT, format_of};
use super::stamps::Stamps;
use super::{DataLocation, reader};

/// Copies one moment's data into the empty file `target`, whether or not a server is running.
pub(crate) fn back_up(location: &DataLocation, target: &Path) -> Result<(), StoreError> {
    reader::read_as_stored(location, |db| write_copy(db, target))
        .map_err(|fault| location.error(fault))
}

pub(super) fn write_copy(db: &Connection, target: &Path) -> Result<(), Fault> {
    let mut copy = Connection::open(target)?;
    reader::copy_into(db, &mut copy)?;
    // With no write-ahead log of its own, the copy can be read from anywhere.
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    if format_of(&copy)? == LATEST_FORMAT {
        // No log that the original leaves behind may be taken for this copy's.
        Stamps::default().next().write(&copy)?;
    }
    Ok(copy.close().map_err(|(_, error)| error)?)
}

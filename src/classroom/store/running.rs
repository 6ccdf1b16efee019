//! What a second process can learn about the server that has a data file.

use std::fs::{File, TryLockError};

use super::location::companion;
use super::{DataLocation, StoreError, reader};

/// The key that is kept with the data, if a server has claimed the file and it can be read.
pub(crate) fn key_of_running_server(location: &DataLocation) -> Option<String> {
    let lock = File::open(companion(location.path()?, ".lock")).ok()?;
    let Err(TryLockError::WouldBlock) = lock.try_lock_shared() else {
        return None;
    };
    stored_key(location).ok()
}

/// The key that is kept with the data, whether or not a server is running.
pub(crate) fn stored_key(location: &DataLocation) -> Result<String, StoreError> {
    let select = "SELECT host_key FROM server";
    reader::read(location, |db| {
        Ok(db.query_row(select, [], |row| row.get(0))?)
    })
    .map_err(|fault| location.error(fault))
}

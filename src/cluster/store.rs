//! The connection to Valkey or Redis, where one hash holds a field for each run.

use std::collections::HashMap;
use std::time::Duration;

use redis::{Client, Connection, RedisResult};

use super::exchange::Corrections;
use super::field;
use super::run::{Run, RunId};
use crate::config::StoreUrl;

pub(super) const KEY: &str = "laststick:scoreboard";

const LONGEST_LOGGED_NAME: usize = 40;

/// The store has this long for each step: connecting, taking a request and answering it.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

/// All that the hash holds.
#[derive(Default)]
pub(super) struct Stored {
    pub(super) runs: HashMap<RunId, Run>,
    /// The start of the name of each field that is not a run.
    pub(super) bad_fields: Vec<String>,
}

/// Its calls block. After an error it must be dropped, since a late answer may still be on its way.
pub(super) struct Store(Connection);

impl Store {
    pub(super) fn connect(url: &StoreUrl) -> RedisResult<Self> {
        let connection =
            Client::open(url.connection_info())?.get_connection_with_timeout(PATIENCE)?;
        connection.set_read_timeout(Some(PATIENCE))?;
        connection.set_write_timeout(Some(PATIENCE))?;
        Ok(Self(connection))
    }

    pub(super) fn read(&mut self) -> RedisResult<Stored> {
        let fields: Vec<(Vec<u8>, Vec<u8>)> = redis::cmd("HGETALL").arg(KEY).query(&mut self.0)?;
        let mut stored = Stored::default();
        for (name, value) in fields {
            if let Some(run) = field::decode(&name, &value) {
                stored.runs.insert(run.id, run);
            } else {
                let start = &name[..name.len().min(LONGEST_LOGGED_NAME)];
                stored.bad_fields.push(start.escape_ascii().to_string());
            }
        }
        Ok(stored)
    }

    /// It is all or nothing, so no run is removed unless the one that replaces it is written.
    pub(super) fn correct(&mut self, corrections: Corrections) -> RedisResult<()> {
        let mut commands = redis::pipe();
        commands.atomic();
        for run in corrections.write {
            let value = field::encode(&run).map_err(std::io::Error::from)?;
            commands
                .cmd("HSET")
                .arg(KEY)
                .arg(field::name(run.id))
                .arg(value);
        }
        for id in corrections.remove {
            commands.cmd("HDEL").arg(KEY).arg(field::name(id));
        }
        commands.exec(&mut self.0)
    }
}

//! The connection to Valkey or Redis, where one hash holds each run as JSON.

use std::collections::HashMap;
use std::time::Duration;

use redis::{Client, Connection, RedisResult};

use super::exchange::Corrections;
use super::runs::Run;
use crate::config::StoreUrl;

const KEY: &str = "laststick:scoreboard";

/// The store has this long for each step: connecting, taking a request and answering it.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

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

    /// Every run, and the store's time in milliseconds. A field that is not a run is passed over.
    pub(super) fn read(&mut self) -> RedisResult<(HashMap<String, Run>, u64)> {
        type Fields = Vec<(Vec<u8>, Vec<u8>)>;
        let (fields, (seconds, microseconds)): (Fields, (u64, u64)) =
            (redis::pipe().cmd("HGETALL").arg(KEY).cmd("TIME")).query(&mut self.0)?;
        let runs = fields.into_iter().filter_map(|(id, run)| {
            Some((
                String::from_utf8(id).ok()?,
                serde_json::from_slice(&run).ok()?,
            ))
        });
        let now = seconds
            .saturating_mul(1000)
            .saturating_add(microseconds / 1000);
        Ok((runs.collect(), now))
    }

    /// It is all or nothing, so no run is removed unless the one that covers it is written.
    pub(super) fn correct(&mut self, corrections: Corrections) -> RedisResult<()> {
        let mut commands = redis::pipe();
        commands.atomic();
        for (id, run) in corrections.write {
            let run = serde_json::to_vec(&run).map_err(std::io::Error::from)?;
            commands.cmd("HSET").arg(KEY).arg(id).arg(run);
        }
        for id in corrections.remove {
            commands.cmd("HDEL").arg(KEY).arg(id);
        }
        commands.exec(&mut self.0)
    }
}

//! In place of the `cluster` feature: the scoreboard is this server's own.

use std::io;
use std::sync::Arc;

use crate::config::Settings;
use crate::session::Shared;

#[derive(Debug)]
pub(crate) enum Publisher {}

impl Publisher {
    pub(crate) async fn start(_: &Settings, _: &Arc<Shared>) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) async fn stop(self) {}
}

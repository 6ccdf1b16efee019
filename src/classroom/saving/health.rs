//! What is wrong with saving, if anything, and saying so in the log and to the teacher.

use std::time::{Duration, Instant};

use tracing::{error, info, warn};

use crate::classroom::store::StoreError;

/// A problem that lasts is logged again this often.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// A reader may keep the latest results out of the data file for this long before that is mentioned.
const LONGEST_UNREMARKED_LAG: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(crate) struct StorageHealth {
    /// Why results are not being saved, and when the log last said so.
    failure: Option<(String, Instant)>,
    /// How many dropped games the log has told of.
    logged_losses: u64,
    /// Since when results have been safe in the `-wal` file but missing from the data file.
    lagging_since: Option<Instant>,
    lag_warning: Option<String>,
    /// This stays until the server stops.
    lasting_warning: Option<String>,
}

impl StorageHealth {
    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|(cause, _)| cause.as_str())
    }

    /// What the teacher should know, in whole sentences.
    pub(crate) fn problem(&self, unsaved: usize, dropped: u64) -> Option<String> {
        let failure = self.failure().map(|cause| format!("Results are not being saved, because {cause}. Games waiting to be saved: {unsaved}."));
        let loss = (dropped > 0).then(|| {
            format!(
                "Games that could not be kept, and will be missing from the gradebook: {dropped}."
            )
        });
        let all = [
            failure,
            loss,
            self.lag_warning.clone(),
            self.lasting_warning.clone(),
        ];
        all.into_iter()
            .flatten()
            .reduce(|first, second| format!("{first} {second}"))
    }

    pub(crate) fn note_failure(&mut self, cause: String, unsaved: usize, dropped: u64) {
        if self.logged_losses == 0 {
            self.log_losses(dropped);
        }
        let logged = self
            .failure
            .take()
            .map(|(_, logged)| logged)
            .filter(|logged| logged.elapsed() < LOG_INTERVAL);
        if logged.is_none() {
            error!(
                unsaved,
                dropped, "results are not being saved, because {cause}. Play goes on"
            );
        }
        self.failure = Some((cause, logged.unwrap_or_else(Instant::now)));
    }

    pub(crate) fn note_success(&mut self, dropped: u64) {
        if self.failure.take().is_some() {
            info!("results are being saved again");
        }
        self.log_losses(dropped);
    }

    fn log_losses(&mut self, dropped: u64) {
        if dropped > std::mem::replace(&mut self.logged_losses, dropped) {
            error!("too many games were waiting to be saved. Games lost so far: {dropped}");
        }
    }

    /// `outcome` says whether the data file alone is complete.
    pub(crate) fn note_checkpoint(&mut self, outcome: &Result<bool, StoreError>) {
        let cause = match outcome {
            Ok(true) => {
                self.lagging_since = None;
                self.lag_warning = None;
                return;
            }
            Ok(false)
                if self
                    .lagging_since
                    .get_or_insert_with(Instant::now)
                    .elapsed()
                    < LONGEST_UNREMARKED_LAG =>
            {
                return;
            }
            Ok(false) => "another program is reading it".to_owned(),
            Err(error) => error.cause(),
        };
        let warning =
            format!("A copy of the data file would lack the latest results, because {cause}.");
        if self.lag_warning.as_ref() != Some(&warning) {
            warn!("{warning}");
        }
        self.lag_warning = Some(warning);
    }

    pub(crate) fn note_lasting(&mut self, warning: Option<String>) {
        self.lasting_warning = warning.or(self.lasting_warning.take());
    }
}

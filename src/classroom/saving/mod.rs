//! Gets the classes' changes into the data file, without a class ever waiting for the disk.

mod backlog;
mod health;
mod job;
mod quota;
mod saver;

pub(crate) use saver::{FinishedJob, SaveError, SaveNumber, Saver, StorageStatus};

//! The data file as a file: claiming it, and noticing when it is moved, deleted or replaced.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::Fault;
use super::location::companion;
use super::stamps::{Stamps, has_foreign_log, log_has_content};

/// The right to write to a data file, which one server has at a time.
///
/// It looks at the file only through its metadata. On Unix, closing any descriptor of the file
/// would release the locks that SQLite holds on it.
#[derive(Debug)]
pub(super) struct ClaimedFile {
    path: PathBuf,
    last_seen: Metadata,
    /// The system releases this lock however the process ends. SQLite's own exclusive lock would
    /// shut out `laststick export` too.
    _lock: File,
}

/// What is now at the data file's path.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Found {
    TheSameFile,
    Nothing,
    AnotherFile,
}

impl ClaimedFile {
    /// Creates the file if it is missing, so that only this user can read it.
    pub(super) fn claim(path: &Path) -> Result<Self, Fault> {
        if path.is_dir() {
            return Err(Fault::Folder);
        }
        // SQLite would delete a log that it finds beside an empty file.
        if log_has_content(path) && !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(Fault::LogWithoutFile);
        }
        let mut options = OpenOptions::new();
        options.create(true).append(true).read(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if !path.try_exists()? {
            path.parent().map(fs::create_dir_all).transpose()?;
            options.open(path)?;
        }
        let lock = options.open(companion(path, ".lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                path: path.canonicalize()?,
                last_seen: path.metadata()?,
                _lock: lock,
            }),
            Err(TryLockError::WouldBlock) => Err(Fault::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// The file's own path, with no symbolic link in it.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn size(&self) -> u64 {
        self.last_seen.len()
    }

    /// Renames a log that was written for another file, and returns its new name.
    pub(super) fn set_aside_foreign_log(&self) -> Result<Option<PathBuf>, Fault> {
        if !has_foreign_log(&self.path)? {
            return Ok(None);
        }
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis();
        let aside = companion(&self.path, &format!("-wal.set-aside-{now}"));
        fs::rename(companion(&self.path, "-wal"), &aside)?;
        Ok(Some(aside))
    }

    /// `stamps` are those of the log in use. They give away a file that has been copied over.
    pub(super) fn look(&mut self, stamps: Stamps) -> io::Result<Found> {
        let now = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
            other => other?,
        };
        let was_written = now.modified().ok() != self.last_seen.modified().ok();
        if identity(&now) != identity(&self.last_seen)
            || (was_written && stamps.fit(&self.path) == Some(false))
        {
            return Ok(Found::AnotherFile);
        }
        self.last_seen = now;
        Ok(Found::TheSameFile)
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

/// Windows does not let a file be moved or deleted while SQLite has it open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Option<(u64, u64)> {
    None
}

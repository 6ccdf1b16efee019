//! The data file as a file: claiming it, and noticing when it is moved, deleted or replaced.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::Fault;
use super::location::{companion, connect_to_file_alone};
use super::schema::{check_pages, format_of};
use super::stamps::{Stamps, has_foreign_log, log_has_content};

/// The right to write to a data file, which one server has at a time.
///
/// It looks at the file only through its metadata. On Unix, closing any descriptor of the file
/// would release the locks that SQLite holds on it.
#[derive(Debug)]
pub(super) struct ClaimedFile {
    path: PathBuf,
    last_seen: Metadata,
    /// The files that SQLite keeps beside it, and whether they have been there.
    working_files: [PathBuf; 2],
    had_working_files: bool,
    /// The system releases this lock however the process ends. SQLite's own exclusive lock would
    /// shut out `laststick export` too.
    _lock: File,
    _identity_lock: IdentityLock,
}

/// What is now at the data file's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    TheSameFile,
    /// The same file has lost its `-wal` or `-shm`, so a reader or a restart would miss the log.
    NoLog,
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
                path: dunce::canonicalize(path)?,
                last_seen: path.metadata()?,
                working_files: ["-wal", "-shm"].map(|suffix| companion(path, suffix)),
                had_working_files: false,
                _lock: lock,
                _identity_lock: lock_identity(&path.metadata()?)?,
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

    /// Renames any `-journal` or `-wal` that may have been written for another file, and returns
    /// their new names.
    pub(super) fn set_aside_foreign_logs(&self) -> Result<Vec<PathBuf>, Fault> {
        let mut renamed = Vec::new();
        if self.has_needless_journal() {
            renamed.push(self.set_aside("-journal")?);
        }
        if has_foreign_log(&self.path)? {
            renamed.push(self.set_aside("-wal")?);
        }
        Ok(renamed)
    }

    /// A server writes a rollback journal only to turn the log on, so a whole file has no need of
    /// one. That of a first start would cut a backup that is put in its place down to nothing.
    fn has_needless_journal(&self) -> bool {
        companion(&self.path, "-journal").exists()
            && connect_to_file_alone(&self.path).is_ok_and(|db| {
                format_of(&db).is_ok_and(|format| format > 0) && check_pages(&db).is_ok()
            })
    }

    fn set_aside(&self, suffix: &str) -> io::Result<PathBuf> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let aside = companion(
            &self.path,
            &format!("{suffix}.set-aside-{}", now.as_millis()),
        );
        fs::rename(companion(&self.path, suffix), &aside)?;
        Ok(aside)
    }

    /// A checkpoint that stops halfway leaves a file that makes no sense without its log. This
    /// keeps [`look`](Self::look) from taking it for another.
    pub(super) fn accept_own_writing(&mut self) {
        if let Ok(now) = self.path.metadata()
            && identity(&now) == identity(&self.last_seen)
        {
            self.last_seen = now;
        }
    }

    /// `stamps` are those of the log in use. They give away a file that has been copied over.
    pub(super) fn look(&mut self, stamps: Stamps) -> io::Result<Found> {
        let now = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
            other => other?,
        };
        let state = |file: &Metadata| (file.modified().ok(), file.len());
        let was_written = state(&now) != state(&self.last_seen);
        if identity(&now) != identity(&self.last_seen)
            || (was_written && stamps.rule_out(&self.path))
        {
            return Ok(Found::AnotherFile);
        }
        self.last_seen = now;
        if self.working_files.iter().all(|file| file.exists()) {
            self.had_working_files = true;
        } else if self.had_working_files {
            return Ok(Found::NoLog);
        }
        Ok(Found::TheSameFile)
    }
}

#[cfg(target_os = "linux")]
type IdentityLock = Option<std::os::unix::net::UnixDatagram>;
#[cfg(not(target_os = "linux"))]
type IdentityLock = ();

/// The `.lock` file guards the path, but it can be deleted, and a hard link has another. This guards
/// the file itself, by holding the abstract socket name of its inode. A lock on the data file would do
/// the same, but on a network file system that collides with SQLite's own locks.
#[cfg(target_os = "linux")]
fn lock_identity(file: &Metadata) -> Result<IdentityLock, Fault> {
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixDatagram};
    let name = SocketAddr::from_abstract_name(format!("laststick data file {:?}", identity(file)))?;
    match UnixDatagram::bind_addr(&name) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(Fault::InUse),
        // A sandbox may allow no such socket, and then the `.lock` file has to do.
        outcome => Ok(outcome.ok()),
    }
}

#[cfg(not(target_os = "linux"))]
fn lock_identity(_: &Metadata) -> Result<IdentityLock, Fault> {
    Ok(())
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

//! A student's program, ready to be started any number of times.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::terminal::Terminal;
use crate::check::handin::copy_into;
use crate::check::sandbox::Sandbox;

#[derive(Debug)]
pub(in crate::check) struct Program {
    /// Each run gets a fresh copy of this as its working folder.
    folder: PathBuf,
    words: Vec<OsString>,
    sandbox: Sandbox,
}

impl Program {
    pub(in crate::check) fn new(folder: &Path, words: Vec<OsString>, sandbox: Sandbox) -> Self {
        Self {
            folder: folder.to_owned(),
            words,
            sandbox,
        }
    }

    pub(super) fn start(&self) -> io::Result<Terminal> {
        let copy = TempDir::new()?;
        copy_into(&self.folder, copy.path())?;
        Terminal::start(self.sandbox.command(&self.words, copy.path()), Some(copy))
    }

    /// Runs a compiler in the folder itself, and returns what it printed.
    pub(in crate::check) fn run_in_place(&self, timeout: Duration) -> io::Result<Vec<u8>> {
        let mut terminal = Terminal::start(self.sandbox.command(&self.words, &self.folder), None)?;
        Ok(terminal.run_to_end(timeout))
    }
}

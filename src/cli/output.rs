//! What the commands print.

use std::io::{self, Write};

use clap::error::ErrorKind;

/// Exits with status 2, for flags that cannot go together.
pub(super) fn refuse_flags(conflict: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{conflict}\n")).exit()
}

/// Unlike `print!`, this does not panic when nobody is reading any more.
pub(super) fn print(output: impl AsRef<[u8]>) {
    let mut stdout = io::stdout();
    let _ = stdout
        .write_all(output.as_ref())
        .and_then(|()| stdout.flush());
}

//! `laststick export`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::{Files, refuse_flags};
use crate::class::LessonId;
use crate::store::{DataLocation, Sheet, export};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    files: Files,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// One row for each game, not for each player
    #[arg(long)]
    games: bool,
    /// Only this lesson, by its number on the teacher's page [default: all]
    #[arg(long, value_name = "N")]
    lesson: Option<u32>,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let place = DataLocation::of(flags.files.settings()?.store.path.as_ref())?;
    let DataLocation::File(data) = &place else {
        refuse_flags("with --data none there is no file to export");
    };
    if flags
        .output
        .as_ref()
        .is_some_and(|output| is_part_of(output, data))
    {
        refuse_flags("--output would overwrite the data file");
    }
    let sheet = if flags.games {
        Sheet::Games
    } else {
        Sheet::Players
    };
    let csv = export(&place, sheet, flags.lesson.map(LessonId))?;
    match &flags.output {
        Some(path) => {
            fs::write(path, csv).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => match io::stdout().write_all(&csv) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot write the export")?,
        },
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether `output` is the data file, or one that SQLite keeps beside it.
fn is_part_of(output: &Path, data: &Path) -> bool {
    let (Ok(output), Ok(data)) = (output.canonicalize(), data.canonicalize()) else {
        return false;
    };
    let suffix = output
        .as_os_str()
        .as_encoded_bytes()
        .strip_prefix(data.as_os_str().as_encoded_bytes());
    matches!(suffix, Some(b"" | b"-wal" | b"-shm"))
}

//! `laststick export`.

use std::io::{self, ErrorKind, Seek};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use tempfile::SpooledTempFile;

use super::files::Files;
use crate::classroom::class::{ClassCode, ClassId};
use crate::classroom::store::{DataLocation, Export, Format, Sheet, find_class};
use crate::cli::output::refuse_flags;
use crate::cli::private_file;

/// A larger export is put together in a temporary file.
const LARGEST_IN_MEMORY: usize = 16 << 20;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    files: Files,
    /// Where to write; a name that ends in .xlsx gets an Excel workbook [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// One row for each game, not for each player
    #[arg(long)]
    games: bool,
    /// Only this lesson, by its number on the teacher's page [default: all]
    #[arg(long, value_name = "N")]
    lesson: Option<u32>,
    /// The term: one row for each pupil, with columns for every lesson
    #[arg(long, conflicts_with_all = ["games", "lesson"])]
    term: bool,
    /// The marks: one row for each pupil, with a column for each task and the total
    #[arg(long, conflicts_with_all = ["games", "lesson", "term"])]
    marks: bool,
    /// The class to export, by its code [default: the first class]
    #[arg(long, value_name = "CODE")]
    class_code: Option<String>,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let location = DataLocation::of(flags.files.settings()?.store.path.as_ref())?;
    let output = flags.output.as_deref();
    if location.path().is_none() {
        refuse_flags("with --data none there is no file to export");
    } else if output.is_some_and(|output| location.owns(output)) {
        refuse_flags("--output would overwrite the data file");
    }
    let is_workbook = output
        .and_then(|path| path.extension())
        .is_some_and(|it| it.eq_ignore_ascii_case("xlsx"));
    let class = match &flags.class_code {
        Some(code) => find_class(&location, &ClassCode::typed(code))?,
        None => ClassId::FIRST,
    };
    let export = Export {
        class,
        sheet: Sheet::chosen(flags.games, flags.term, flags.marks),
        lesson: flags.lesson.map(|number| class.lesson(number)),
        format: if is_workbook {
            Format::Xlsx
        } else {
            Format::Csv
        },
    };
    // The output is touched only once the export is whole. That also keeps a slow pipe, such as a
    // pager, from holding the data file open for reading.
    let mut whole = SpooledTempFile::new(LARGEST_IN_MEMORY);
    export.write(&location, &mut whole)?;
    whole.rewind()?;
    match output {
        Some(path) => {
            let written =
                private_file::create(path).and_then(|mut file| io::copy(&mut whole, &mut file));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        None => match io::copy(&mut whole, &mut io::stdout()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                return Err(error).context("cannot write the export");
            }
            _ => {}
        },
    }
    Ok(ExitCode::SUCCESS)
}

//! `laststick backup`.

use std::path::{PathBuf, absolute};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::files::Files;
use crate::classroom::store::{DataLocation, back_up};
use crate::cli::output::{print, refuse_flags};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Flags {
    /// The new file to write. To restore it, stop the server and start it with --data FILE
    #[arg(value_name = "FILE")]
    target: PathBuf,
    #[command(flatten)]
    files: Files,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let location = DataLocation::of(flags.files.settings()?.store.path.as_ref())?;
    let Some(data) = location.path() else {
        refuse_flags(
            "with --data none there is no file to back up; the teacher's page can download one",
        );
    };
    let target = absolute(&flags.target)?;
    if location.owns(&target) || target.symlink_metadata().is_ok() {
        bail!(
            "{} exists already or belongs to the data file, and a backup overwrites nothing. Choose a new name",
            target.display()
        );
    }
    let cannot_write = || format!("cannot write {}", target.display());
    let copy = tempfile::Builder::new()
        .prefix(".laststick-")
        .tempfile_in(target.with_file_name(""))
        .with_context(cannot_write)?;
    let copy = copy.into_temp_path();
    back_up(&location, &copy).with_context(cannot_write)?;
    // The name appears only now, so that no crash leaves half a backup under it.
    copy.persist_noclobber(&target)
        .map_err(|failure| failure.error)
        .with_context(cannot_write)?;
    print(format!(
        "Backed up {} as {}\n",
        data.display(),
        target.display()
    ));
    Ok(ExitCode::SUCCESS)
}

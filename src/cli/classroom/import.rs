//! `laststick import`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::files::Files;
use crate::classroom::check_title;
use crate::classroom::secrets::{secret_key, secret_number};
use crate::classroom::store::{DataLocation, Store};
use crate::cli::output::{print, refuse_flags};
use crate::config::Data;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Flags {
    /// The data file to bring in. It is only read
    #[arg(value_name = "FILE")]
    other: PathBuf,
    /// The new class's title [default: the file's name]
    #[arg(long, value_parser = check_title)]
    title: Option<String>,
    #[command(flatten)]
    files: Files,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let settings = flags.files.settings()?;
    let location = DataLocation::of(settings.store.path.as_ref())?;
    if location.path().is_none() {
        refuse_flags("with --data none there is no file to bring a class into");
    } else if location.owns(&flags.other) {
        refuse_flags(
            "that is the server's own data file; name the other one, or choose the server's with --data",
        );
    }
    let from_file_name = || check_title(&flags.other.file_stem()?.to_string_lossy()).ok();
    let title = flags.title.clone().or_else(from_file_name);
    let other = DataLocation::of(Some(&Data::File(flags.other.clone())))?;
    let mut store = Store::open(
        &location,
        settings.store.max_size.0,
        &secret_key(secret_number),
    )?;
    let classes = store.import(&other, title.as_deref(), secret_number)?;
    store.checkpoint()?;
    for class in classes {
        print(format!(
            "{} is now a class of {location}, with the code {}.\n",
            class.title,
            class.code.as_str()
        ));
    }
    Ok(ExitCode::SUCCESS)
}

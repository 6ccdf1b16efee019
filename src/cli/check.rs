//! `laststick check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;

use super::output::{print, refuse_flags};
use super::{private_file, signals};
use crate::check::{self, Exercise, HandIn, Target, report};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    /// The exercise that the program solves
    exercise: Exercise,
    /// Mark a student's server in place of a program
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["command", "each"])]
    connect: Option<String>,
    /// Mark each file or folder in DIR, which {} stands for in the command
    #[arg(long, value_name = "DIR")]
    each: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    gradescope: Option<PathBuf>,
    /// Print the marks as one JSON object
    #[arg(long)]
    json: bool,
    /// The longest wait for a reply, such as 3s or 500ms
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout)]
    timeout: Duration,
    /// The command that runs the program
    #[arg(last = true, required_unless_present = "connect")]
    command: Vec<OsString>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .filter(|time| (Duration::from_millis(100)..=Duration::from_secs(3600)).contains(time))
        .ok_or("give a time from 100ms to 1h, such as 3s")
}

/// Status 1 means lost marks and nothing else, so every error here has status 2.
pub(super) fn run(flags: Flags) -> ExitCode {
    let has_placeholder = flags
        .command
        .iter()
        .any(|word| word.to_string_lossy().contains("{}"));
    if flags.each.is_some() && !has_placeholder {
        refuse_flags("with --each, put {} in the command where the hand-in goes");
    }
    match mark_and_report(&flags) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "laststick: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn mark_and_report(flags: &Flags) -> anyhow::Result<bool> {
    // A wrong path should not come to light only after a whole class has been marked.
    for path in flags.csv.iter().chain(&flags.gradescope) {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        anyhow::ensure!(
            folder.is_none_or(Path::is_dir),
            "cannot write {}: no such folder",
            path.display()
        );
        private_file::refuse_database(path).with_context(|| cannot_write(path))?;
    }
    end_programs_when_stopped()?;
    let class = match &flags.each {
        Some(folder) => check::mark_each(folder, &flags.command, flags.exercise, flags.timeout)?,
        None => vec![mark_one(flags)?],
    };
    let first = class[0].marks();
    print(match (flags.each.is_some(), flags.json) {
        (true, true) => format!("{:#}\n", report::class_json(&class)),
        (true, false) => report::class_table(&class),
        (false, true) => format!("{:#}\n", report::json(first)),
        (false, false) => report::for_student(first),
    });
    if let Some(path) = &flags.csv {
        write(path, report::csv(&class)?)?;
    }
    if let Some(path) = &flags.gradescope {
        write(path, format!("{:#}\n", report::gradescope(first)))?;
    }
    Ok(class.iter().all(|hand_in| hand_in.marks().passed()))
}

fn mark_one(flags: &Flags) -> anyhow::Result<HandIn> {
    let (target, verb, name) = match &flags.connect {
        Some(address) => (
            Target::Server(address.clone()),
            "connect to",
            address.into(),
        ),
        None => (
            Target::Command(flags.command.clone()),
            "start",
            flags.command.join(" ".as_ref()),
        ),
    };
    let name = name.to_string_lossy();
    let marks = check::mark(target, flags.exercise, flags.timeout)
        .with_context(|| format!("cannot {verb} {name}"))?;
    Ok(HandIn::new(&name, marks))
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let written = private_file::create(path).and_then(|mut file| file.write_all(contents.as_ref()));
    written.with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The programs have terminals of their own, so Ctrl-C or SIGTERM would not reach them.
fn end_programs_when_stopped() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let (interrupted, terminated) = {
        let _context = runtime.enter();
        (signals::stop_signal()?, signals::drain_signal()?)
    };
    std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! {
                () = interrupted => {}
                () = terminated => {}
            }
        });
        check::end_every_program(130)
    });
    Ok(())
}

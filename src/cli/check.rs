//! `laststick check`.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;

use super::output::print;
use super::{private_file, signals};
use crate::check::{self, Exercise, MarkedHandIn, Marking, report};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    /// The exercise that the program solves
    exercise: Exercise,
    /// Mark a student's server in place of a program
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["command", "each"])]
    connect: Option<String>,
    /// Mark each hand-in in a folder, or in a zip from Moodle, Canvas or Google Classroom
    #[arg(long, value_name = "DIR_OR_ZIP")]
    each: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a report for each student, and index.html for you
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Answer a question that comes before the game, such as a name or a menu. May be repeated
    #[arg(long, value_name = "TEXT")]
    answer: Vec<String>,
    /// Run programs unconfined, with all your rights
    #[arg(long)]
    no_sandbox: bool,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    gradescope: Option<PathBuf>,
    /// Print the marks as one JSON object
    #[arg(long)]
    json: bool,
    /// The longest wait for a reply, such as 3s or 500ms
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout)]
    timeout: Duration,
    /// The command that runs the program. With --each it is optional, and {} stands for the hand-in
    #[arg(last = true, required_unless_present_any = ["connect", "each"])]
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
    if let Some(folder) = &flags.feedback {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    }
    let marking = Marking {
        exercise: flags.exercise,
        timeout: flags.timeout,
        answers: flags.answer.clone(),
        is_confining: is_confining(flags)?,
    };
    end_programs_when_stopped()?;
    let class = mark(flags, &marking);
    if let Some(path) = &flags.gradescope {
        // Gradescope needs a result even for a program that cannot be started.
        let results = match &class {
            Ok(class) => report::gradescope(&class[0].marks),
            Err(error) => report::gradescope(&marking.unstarted(error)),
        };
        write(path, format!("{results:#}\n"))?;
    }
    let class = class?;
    let first = &class[0].marks;
    print(match (flags.each.is_some(), flags.json) {
        (true, true) => format!("{:#}\n", report::class_json(&class)),
        (true, false) => report::class_table(&class),
        (false, true) => format!("{:#}\n", report::json(first)),
        (false, false) => report::for_student(first),
    });
    report::class_warning(&class).inspect(|warning| warn(warning));
    if let Some(path) = &flags.csv {
        write(path, report::csv(&class)?)?;
    }
    if let Some(folder) = &flags.feedback {
        for (name, contents) in report::feedback_files(&class) {
            write(&folder.join(name), contents)?;
        }
    }
    Ok(class.iter().all(|hand_in| hand_in.marks.passed()))
}

/// A student can always check their own program. A class's are never run unconfined unless the teacher says so.
fn is_confining(flags: &Flags) -> anyhow::Result<bool> {
    if flags.no_sandbox || flags.connect.is_some() {
        return Ok(false);
    } else if check::can_confine() {
        return Ok(true);
    }
    anyhow::ensure!(
        flags.each.is_none(),
        "this system cannot confine students' programs, which needs Linux 6.2 or later with Landlock. \
         To run them with all your rights, best in a spare account, add --no-sandbox"
    );
    warn("This system cannot confine the program, so it runs with all your rights.");
    Ok(false)
}

fn mark(flags: &Flags, marking: &Marking) -> anyhow::Result<Vec<MarkedHandIn>> {
    match (&flags.each, &flags.connect) {
        (Some(download), _) => marking.class(download, &flags.command),
        (None, Some(address)) => Ok(vec![marking.server(address)?]),
        (None, None) => Ok(vec![marking.program(&flags.command)?]),
    }
}

fn warn(warning: &str) {
    let _ = writeln!(io::stderr(), "Warning: {warning}");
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

//! Marking one program, one server, or every hand-in of a class.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use tempfile::TempDir;

use super::dialogue::{Subject, last_lines};
use super::handin::{self, HandIn, Recipe, TeachersCommand, Toolbox};
use super::link::{Program, Target};
use super::marks::Finding;
use super::reader::{harmless, plain_text};
use super::sandbox::Sandbox;
use super::{Exercise, Marks, checks};

/// A compiler gets this much time.
const LONGEST_COMPILING: Duration = Duration::from_secs(60);

/// One student's marks. All its text is safe to print.
#[derive(Debug)]
pub(crate) struct MarkedHandIn {
    pub(super) name: String,
    /// The student's number in Moodle or Canvas.
    pub(super) id: Option<String>,
    /// Its name in the download.
    pub(super) source: String,
    pub(crate) marks: Marks,
}

/// The teacher's choices.
#[derive(Debug)]
pub(crate) struct Marking {
    pub(crate) exercise: Exercise,
    /// The longest wait for a reply.
    pub(crate) timeout: Duration,
    /// These answer the questions that come before the game.
    pub(crate) answers: Vec<String>,
    pub(crate) is_confining: bool,
}

impl Marking {
    pub(crate) fn server(&self, address: &str) -> anyhow::Result<MarkedHandIn> {
        let marks = self.mark(Target::Server(address.to_owned()));
        Ok(alone(
            address,
            marks.with_context(|| format!("cannot connect to {address}"))?,
        ))
    }

    /// A `command` that is only a source file or a folder is compiled and started as a class's would be.
    pub(crate) fn program(&self, command: &[OsString]) -> anyhow::Result<MarkedHandIn> {
        let (mut sandbox, tools) = (Sandbox::new(self.is_confining, None)?, Toolbox::default());
        let name = command.join(" ".as_ref()).to_string_lossy().into_owned();
        if let [only] = command
            && let Some(hand_in) = HandIn::at(Path::new(only))
        {
            return Ok(alone(&name, self.hand_in(&hand_in, None, &sandbox, &tools)));
        }
        let copy = TempDir::new()?;
        let command = TeachersCommand::for_one(command, copy.path(), &tools, &mut sandbox)?;
        let program = Program::new(copy.path(), command.into_words(), sandbox);
        let marks = self.mark(Target::Program(program));
        Ok(alone(
            &name,
            marks.with_context(|| format!("cannot start {name}"))?,
        ))
    }

    /// Marks each hand-in in a folder or a zip. With no `command`, it works out how to start each.
    pub(crate) fn class(
        &self,
        download: &Path,
        command: &[OsString],
    ) -> anyhow::Result<Vec<MarkedHandIn>> {
        let (mut sandbox, tools) = (
            Sandbox::new(self.is_confining, Some(download))?,
            Toolbox::default(),
        );
        let command = (!command.is_empty())
            .then(|| TeachersCommand::for_each(command, &tools, &mut sandbox))
            .transpose()?;
        let unpacked = TempDir::new()?;
        let hand_ins = find_hand_ins(download, unpacked.path(), command.is_some());
        let hand_ins = hand_ins.with_context(|| format!("cannot read {}", download.display()))?;
        ensure!(
            !hand_ins.is_empty(),
            "there are no hand-ins in {}",
            download.display()
        );

        let bar = ProgressBar::new(hand_ins.len() as u64)
            .with_style(ProgressStyle::with_template(
                "{bar:24} {pos}/{len} {wide_msg}",
            )?)
            .with_finish(ProgressFinish::AndClear);
        let mark = |(hand_in, number): (&HandIn, usize)| {
            let name = harmless(&hand_in.name);
            if bar.is_hidden() {
                let _ = writeln!(io::stderr(), "{number}/{} {name}", hand_ins.len());
            }
            bar.set_message(name.clone());
            let marks = self.hand_in(hand_in, command.as_ref(), &sandbox, &tools);
            bar.inc(1);
            MarkedHandIn {
                name,
                id: hand_in.id.clone(),
                source: harmless(&hand_in.source()),
                marks,
            }
        };
        Ok(hand_ins.iter().zip(1..).map(mark).collect())
    }

    /// The marks of a program that could not be started, for this reason.
    pub(crate) fn unstarted(&self, error: &anyhow::Error) -> Marks {
        checks::all_alike(
            self.exercise,
            false,
            &Finding::not_run(format!("It was not run: {error:#}."), String::new()),
        )
    }

    /// Whatever is wrong with one hand-in goes into its marks, and stops no other.
    fn hand_in(
        &self,
        hand_in: &HandIn,
        command: Option<&TeachersCommand>,
        sandbox: &Sandbox,
        tools: &Toolbox,
    ) -> Marks {
        let attempt = || {
            let copy = TempDir::new()?;
            hand_in.gather_in(copy.path())?;
            if fs::read_dir(copy.path())?.next().is_none() {
                bail!("the hand-in is empty");
            }
            let mut sandbox = sandbox.clone();
            let recipe = match command {
                Some(command) => Recipe {
                    folder: copy.path().to_owned(),
                    compile: None,
                    run: command.words(hand_in.only_file(), copy.path()),
                },
                None => Recipe::find(copy.path(), self.exercise, tools)?,
            };
            let commands = recipe
                .compile
                .iter()
                .map(|(words, _)| words)
                .chain([&recipe.run]);
            commands
                .map(|words| Path::new(&words[0]))
                .filter(|it| it.is_absolute())
                .for_each(|tool| sandbox.allow_program(tool));
            if let Some((words, made)) = recipe.compile {
                // A student may have handed in an older build.
                let _ = fs::remove_file(&made);
                let printed = Program::new(&recipe.folder, words, sandbox.clone())
                    .run_in_place(LONGEST_COMPILING)?;
                if !made.exists() {
                    return Ok(checks::all_alike(
                        self.exercise,
                        false,
                        &compile_error(&plain_text(&printed)),
                    ));
                }
            }
            Ok(self.mark(Target::Program(Program::new(
                &recipe.folder,
                recipe.run,
                sandbox,
            )))?)
        };
        attempt().unwrap_or_else(|error| self.unstarted(&error))
    }

    fn mark(&self, target: Target) -> io::Result<Marks> {
        checks::mark(
            Subject::new(target, self.exercise, self.timeout),
            &self.answers,
        )
    }
}

fn alone(name: &str, marks: Marks) -> MarkedHandIn {
    MarkedHandIn {
        name: harmless(name),
        id: None,
        source: harmless(name),
        marks,
    }
}

/// A zip is unpacked into `scratch`. Under a command, each entry of a folder keeps its own name.
fn find_hand_ins(
    download: &Path,
    scratch: &Path,
    has_command: bool,
) -> anyhow::Result<Vec<HandIn>> {
    if download.is_dir() {
        return Ok(handin::hand_ins(download, !has_command)?);
    }
    for name in handin::unpack(download, scratch)? {
        let _ = writeln!(
            io::stderr(),
            "laststick: left out {}: it is a link, or its path cannot be used",
            harmless(&name)
        );
    }
    let hand_ins = handin::hand_ins(scratch, true)?;
    Ok(match HandIn::only_folder(&hand_ins) {
        Some(folder) => handin::hand_ins(folder, true)?,
        None => hand_ins,
    })
}

/// A compiler's first error is the one to mend.
fn compile_error(printed: &str) -> Finding {
    let first = printed
        .lines()
        .find(|line| line.contains("error") || line.contains("undefined"))
        .unwrap_or_default();
    Finding::not_run(
        format!("It does not compile. {first}"),
        last_lines(&printed.lines().take(12).join("\n")),
    )
}

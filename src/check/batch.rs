//! Marks every hand-in in a folder, one after another.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::reader::harmless;
use super::{Exercise, Marks, Target, checks};

/// One student's work and its marks.
#[derive(Debug)]
pub(crate) struct HandIn {
    name: String,
    marks: Marks,
}

impl HandIn {
    pub(crate) fn new(name: &str, marks: Marks) -> Self {
        Self {
            name: harmless(name),
            marks,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn marks(&self) -> &Marks {
        &self.marks
    }
}

/// Runs `command` with `{}` standing for each file or folder in `folder`, in order of name.
///
/// A hand-in that cannot be started gets no marks. A program that all of them need, such as an
/// interpreter, is an error if it cannot be started.
pub(crate) fn mark_each(
    folder: &Path,
    command: &[OsString],
    exercise: Exercise,
    timeout: Duration,
) -> anyhow::Result<Vec<HandIn>> {
    let paths = hand_ins(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(
        !paths.is_empty(),
        "there are no hand-ins in {}",
        folder.display()
    );
    let bar = ProgressBar::new(paths.len() as u64)
        .with_style(ProgressStyle::with_template(
            "{bar:24} {pos}/{len} {wide_msg}",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let mut marked = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        bar.set_message(harmless(&name));
        let words: Vec<_> = command.iter().map(|word| fill_in(word, &path)).collect();
        let is_shared = words[0] == command[0];
        let marks = match checks::mark(Target::Command(words), exercise, timeout) {
            Ok(marks) => marks,
            Err(error) if !is_shared => checks::unstarted(exercise, &error),
            Err(error) => {
                return Err(error).context(format!("cannot start {}", command[0].display()));
            }
        };
        marked.push(HandIn::new(&name, marks));
        bar.inc(1);
    }
    Ok(marked)
}

/// Leaves out hidden files, and what Python and macOS leave behind.
fn hand_ins(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__" && name != "__MACOSX"
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn fill_in(word: &OsStr, path: &Path) -> OsString {
    let Some(text) = word.to_str() else {
        return word.to_owned();
    };
    itertools::intersperse(text.split("{}").map(OsStr::new), path.as_os_str()).collect()
}

//! The teacher's command, rewritten to run in a copy of a hand-in.

use std::ffi::OsString;
use std::path::{self, Path};
use std::{env, io};

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::language::is_source;
use super::{Toolbox, files};
use crate::check::sandbox::Sandbox;

const PLACEHOLDER: &str = "{}";

/// A word that names a file outside the hand-in has become its full path, which runs may read.
#[derive(Debug)]
pub(in crate::check) struct TeachersCommand(Vec<OsString>);

impl TeachersCommand {
    /// A command in which `{}` stands for each hand-in.
    pub(in crate::check) fn for_each(
        words: &[OsString],
        tools: &Toolbox,
        sandbox: &mut Sandbox,
    ) -> anyhow::Result<Self> {
        let has_placeholder = |word: &OsString| word.to_string_lossy().contains(PLACEHOLDER);
        ensure!(
            words.iter().any(has_placeholder),
            "with --each, put {{}} in the command where the hand-in goes"
        );
        let rewrite = |(index, word): (usize, &OsString)| match word {
            _ if has_placeholder(word) => Ok(word.clone()),
            // No folder of the teacher's is opened to a class.
            _ if index > 0 && !Path::new(word).is_file() => Ok(word.clone()),
            _ => outside_word(index, word, tools, sandbox),
        };
        words
            .iter()
            .enumerate()
            .map(rewrite)
            .try_collect()
            .map(Self)
    }

    /// A command for one program, whose hand-in is the folder that the program is in. That is copied into
    /// `copy`, or if it is too large to be one student's work, only the files that the command names.
    pub(in crate::check) fn for_one(
        words: &[OsString],
        copy: &Path,
        tools: &Toolbox,
        sandbox: &mut Sandbox,
    ) -> anyhow::Result<Self> {
        let is_path = |index: usize| index > 0 || Path::new(&words[0]).components().count() > 1;
        let named = |index: usize| {
            Path::new(&words[index])
                .canonicalize()
                .ok()
                .filter(|_| is_path(index))
        };
        let first_argument = (1..words.len()).find_map(named);
        let program = named(0).filter(|_| words.len() == 1 || !is_installed(Path::new(&words[0])));
        let folder = match program.clone().or(first_argument) {
            Some(file) if file.is_file() => file.parent().unwrap_or(&file).to_owned(),
            Some(folder) => folder,
            None => env::current_dir()?.canonicalize()?,
        };
        if let Err(error) = files::copy_into(&folder, copy) {
            let names_a_file = (0..words.len())
                .filter_map(named)
                .any(|path| path.is_file() && path.starts_with(&folder));
            ensure!(
                names_a_file,
                "cannot copy {} for each run: {error}. Put the program in a folder of its own",
                folder.display()
            );
        }
        let mut rewrite = |index: usize| -> anyhow::Result<OsString> {
            let named = if index == 0 {
                program.clone()
            } else {
                named(index)
            };
            let Some(inside) = named
                .as_ref()
                .and_then(|path| path.strip_prefix(&folder).ok())
            else {
                return outside_word(index, &words[index], tools, sandbox);
            };
            if !copy.join(inside).exists() {
                copy_named(&folder.join(inside), &copy.join(inside))?;
            }
            Ok(Path::new(".").join(inside).into())
        };
        (0..words.len()).map(&mut rewrite).try_collect().map(Self)
    }

    pub(in crate::check) fn into_words(self) -> Vec<OsString> {
        self.0
    }

    /// `file` is the hand-in's name if it is a single file, and `folder` has its copy.
    pub(in crate::check) fn words(&self, file: Option<&str>, folder: &Path) -> Vec<OsString> {
        // Moodle puts even a single file in a folder.
        let only_source = || {
            let path = files::entries(folder)
                .ok()?
                .into_iter()
                .exactly_one()
                .ok()?;
            let is_last = self.0.last().is_some_and(|word| word == PLACEHOLDER);
            (is_last && is_source(&path)).then(|| {
                path.file_name()
                    .map(|name| name.to_string_lossy().into_owned())
            })?
        };
        let path = file
            .map(str::to_owned)
            .or_else(only_source)
            .map_or(".".into(), |name| format!("./{name}"));
        let fill_in = |word: &OsString| {
            word.to_str()
                .map_or(word.clone(), |text| text.replace(PLACEHOLDER, &path).into())
        };
        self.0.iter().map(fill_in).collect()
    }
}

fn outside_word(
    index: usize,
    word: &OsString,
    tools: &Toolbox,
    sandbox: &mut Sandbox,
) -> anyhow::Result<OsString> {
    if index == 0 {
        let program = tools
            .find(word)
            .with_context(|| format!("cannot start {}: it was not found", word.display()))?;
        sandbox.allow_program(&program);
        Ok(program.into())
    } else if Path::new(word).exists() {
        let path = path::absolute(word)?;
        sandbox.allow(path.clone());
        Ok(path.into())
    } else {
        Ok(word.clone())
    }
}

fn copy_named(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map(std::fs::create_dir_all).transpose()?;
    files::copy_file(from, to)
}

/// Whether this is an interpreter such as `venv/bin/python`, and not a student's own program.
fn is_installed(program: &Path) -> bool {
    let folder = program.parent().unwrap_or(program);
    ["bin", "shims", "Scripts"]
        .iter()
        .any(|name| folder.ends_with(name))
        || program.file_stem().is_some_and(|it| it == "python")
}

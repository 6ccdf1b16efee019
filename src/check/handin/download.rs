//! Finding each student in a folder, from the names that Moodle and Canvas give their files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use itertools::Itertools;

use super::archive::unpack_within;
use super::files::{self, MOST_BYTES, MOST_FILES};
use super::language::is_source;

/// What one student has handed in.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::check) struct HandIn {
    pub(in crate::check) name: String,
    /// The number by which Moodle or Canvas knows the student.
    pub(in crate::check) id: Option<String>,
    /// Each file or folder in the download, with the name that the student gave it.
    parts: Vec<(PathBuf, String)>,
}

/// With `by_student`, the entries that bear one student's name are one hand-in. Otherwise each entry is
/// one, under its own name.
pub(in crate::check) fn hand_ins(folder: &Path, by_student: bool) -> io::Result<Vec<HandIn>> {
    let mut found: Vec<HandIn> = Vec::new();
    for path in files::entries(folder)? {
        let entry = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let label = Label::of_moodle(&entry).or_else(|| Label::of_canvas(&entry));
        let id = label.as_ref().map(|label| label.id.to_owned());
        let (name, file) = match label.filter(|_| by_student) {
            Some(label) => (label.student.to_owned(), label.file.to_owned()),
            None => (entry.clone(), entry),
        };
        match found
            .iter_mut()
            .rfind(|it| id.is_some() && it.id == id && it.name == name)
        {
            Some(earlier) => earlier.parts.push((path, file)),
            None => found.push(HandIn {
                name,
                id,
                parts: vec![(path, file)],
            }),
        }
    }
    Ok(found)
}

impl HandIn {
    /// The hand-in that is this folder, or this source file if it is not itself a program.
    pub(in crate::check) fn at(path: &Path) -> Option<Self> {
        let name = path
            .canonicalize()
            .ok()?
            .file_name()?
            .to_string_lossy()
            .into_owned();
        let is_program =
            which::which(path).is_ok() && fs::read(path).is_ok_and(|it| it.starts_with(b"#!"));
        (path.is_dir() || (is_source(path) && !is_program)).then(|| Self {
            name: name.clone(),
            id: None,
            parts: vec![(path.to_owned(), name)],
        })
    }

    /// Google Classroom's download has one folder around everything.
    pub(in crate::check) fn only_folder(hand_ins: &[Self]) -> Option<&Path> {
        let [
            Self {
                id: None, parts, ..
            },
        ] = hand_ins
        else {
            return None;
        };
        Some(parts[0].0.as_path()).filter(|path| path.is_dir())
    }

    /// Its name in the download, where a teacher would look for it.
    pub(in crate::check) fn source(&self) -> String {
        self.parts
            .iter()
            .flat_map(|(path, _)| path.file_name())
            .map(|name| name.display())
            .join(", ")
    }

    /// The file's name, if the hand-in is a single file.
    pub(in crate::check) fn only_file(&self) -> Option<&str> {
        let (path, name) = self.parts.iter().exactly_one().ok()?;
        path.is_file().then_some(name)
    }

    /// Copies it into an empty folder, and unpacks any zip that the student has made.
    pub(in crate::check) fn gather_in(&self, folder: &Path) -> anyhow::Result<()> {
        for (path, name) in &self.parts {
            if path.is_dir() {
                files::copy_into(path, folder)?;
            } else {
                files::copy_file(path, &folder.join(name))?;
            }
        }
        let is_zip = |path: &&PathBuf| {
            path.is_file()
                && path
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
        };
        for zip in files::entries(folder)?.iter().filter(is_zip) {
            // A Mac adds a hidden entry for each file.
            unpack_within(zip, folder, 2 * MOST_FILES, MOST_BYTES)
                .context("the student's own zip")?;
            fs::remove_file(zip)?;
            // Each zip has its own limits, so the sum is looked at after each.
            files::below(folder)?;
        }
        files::below(folder)?;
        Ok(())
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Label<'a> {
    student: &'a str,
    id: &'a str,
    file: &'a str,
}

impl<'a> Label<'a> {
    /// `Ann Lee_101_assignsubmission_file`, and in a download without folders, `_game.py` after that.
    fn of_moodle(entry: &'a str) -> Option<Self> {
        let (who, rest) = entry.split_once("_assignsubmission_")?;
        let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = rest.split_once('_').map_or(rest, |(_, file)| file);
        Some(Self { student, id, file })
    }

    /// `leeann_4102_88071_game.py`: the student, their number, the file's number and its name. `LATE` may
    /// follow the student.
    fn of_canvas(entry: &'a str) -> Option<Self> {
        let (student, rest) = entry.split_once('_')?;
        let rest = ["LATE_", "late_"]
            .iter()
            .find_map(|it| rest.strip_prefix(it))
            .unwrap_or(rest);
        let (id, upload, file) = rest.splitn(3, '_').collect_tuple()?;
        let is_lower_case = !student.contains(char::is_uppercase);
        (is_lower_case && is_number(id) && is_number(upload) && !file.is_empty()).then_some(Self {
            student,
            id,
            file,
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

//! Results as tables that a spreadsheet opens cleanly.

mod games;
mod gradebook;
mod marks;
mod players;
mod source;
mod term;
mod writer;

use std::io::Write;

use source::Source;
pub(crate) use writer::Format;

use super::error::StoreError;
use super::{DataLocation, reader};
use crate::classroom::class::{ClassId, LessonId};

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Players,
    Games,
    /// A row is a pupil, with a few columns for each lesson.
    Term,
    /// A row is a pupil, with a column for each task. A workbook has the rest of the gradebook too.
    Marks,
}

impl Sheet {
    /// The sheet that the options `games`, `term` and `marks` ask for.
    pub(crate) fn chosen(games: bool, term: bool, marks: bool) -> Self {
        match (games, term, marks) {
            (true, ..) => Self::Games,
            (_, true, _) => Self::Term,
            (.., true) => Self::Marks,
            _ => Self::Players,
        }
    }
}

/// What to export.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    pub(crate) class: ClassId,
    pub(crate) sheet: Sheet,
    /// Without one, it covers them all.
    pub(crate) lesson: Option<LessonId>,
    pub(crate) format: Format,
}

impl Export {
    /// Writes one moment's data, whether or not a server is using the file.
    pub(crate) fn write(
        self,
        location: &DataLocation,
        out: &mut (dyn Write + Send),
    ) -> Result<(), StoreError> {
        let written = reader::read(location, |db| {
            let source = Source::new(db, self.class, self.lesson)?;
            let tables = match (self.sheet, self.format) {
                (Sheet::Players, _) => vec![players::table(&source)],
                (Sheet::Games, _) => vec![games::table(&source)],
                (Sheet::Term, _) => vec![term::table(&source)?],
                (Sheet::Marks, Format::Csv) => vec![marks::table(&source)],
                (Sheet::Marks, Format::Xlsx) => gradebook::tables(&source)?,
            };
            writer::write(self.format, tables, out)
        });
        written.map_err(|fault| location.error(fault))
    }
}

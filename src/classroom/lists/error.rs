//! Why a class list is refused, or has to be put to the teacher.

use itertools::Itertools;

use super::workbook::{MOST_CELLS, MOST_UNPACKED};
use crate::classroom::class::MOST_LISTED_PUPILS;

const SAVE_AS: &str = "choose Save As, and then \"CSV UTF-8\" or \"Excel Workbook (.xlsx)\"";

/// Why a file cannot be used, whatever the teacher picks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ListError {
    #[error("That file is too large: the limit is {mebibytes} MiB. Save just the names and ids.")]
    TooLarge { mebibytes: usize },
    #[error("That workbook unpacks to more than {} MiB. Save just the names and ids in a new one.", MOST_UNPACKED >> 20)]
    UnpacksTooLarge,
    #[error(
        "That workbook has a sheet with more than {MOST_CELLS} cells. Save just the names and ids in a new one."
    )]
    TooManyCells,
    #[error("That workbook takes too long to read. Save just the names and ids in a new one.")]
    TooSlow,
    #[error("The file did not arrive whole. Please try again.")]
    CutShort,
    #[error("That file is not Unicode text or a workbook. In your spreadsheet, {SAVE_AS}.")]
    NotUnicode,
    #[error("That is not an xlsx, xls or ods workbook that can be read. Open it, {SAVE_AS}.")]
    NotAWorkbook,
    #[error("That workbook has a password. Open it, and save a copy with no password.")]
    Password,
    #[error(
        "That file is a web page or XML, whatever its name says. Open it in your spreadsheet, {SAVE_AS}."
    )]
    WebPage,
    #[error("There is nothing in that list.")]
    Empty,
    #[error("A list has at most {MOST_LISTED_PUPILS} pupils.")]
    TooManyPupils,
    #[error(transparent)]
    Doubt(#[from] Doubt),
}

/// Why the teacher has to pick the sheet, the columns or the rows, or mend a row.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("The workbook has several sheets. Pick the one with the class.")]
    WhichSheet,
    #[error(
        "No header says which column has the names. Pick the columns, and the row of the first pupil."
    )]
    WhichColumns,
    #[error("More than one column could be the {0}. Pick the columns.")]
    SeveralColumns(&'static str),
    #[error("Column {0} may be part of the names. Pick the columns.")]
    MayBeName(usize),
    #[error("Column {0} may have the student ids. Pick the columns.")]
    MayBeId(usize),
    #[error("It is not clear where the pupils begin. Pick the row of the first pupil.")]
    WhichRow,
    #[error("{}", rows_in_doubt(.0))]
    WhichRows(Vec<usize>),
    #[error("Those columns have no names in them.")]
    NoPupils,
    #[error("Row {0} does not fit the header. It may have a stray comma or quotation mark.")]
    Misshapen(usize),
    #[error("Rows {0} and {1} have the same id but different names.")]
    SameId(usize, usize),
    #[error(
        "The id in row {0} has been rounded by a spreadsheet. Format that column as text, and export it again."
    )]
    RoundedId(usize),
}

fn rows_in_doubt(rows: &[usize]) -> String {
    match rows {
        [row] => format!("Row {row} is not like the pupils' rows. Keep it, or leave it out."),
        _ => format!(
            "Rows {} are not like the pupils' rows, or are in another table. Keep them, or leave them out.",
            rows.iter().join(", ")
        ),
    }
}

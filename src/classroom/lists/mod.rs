//! Reading a class list as a school's system exports it, or as a teacher pastes it.
//!
//! A file becomes rows of cells, the header says which columns matter, and each later row is a pupil.
//! Whatever could be read in two ways is a [`Doubt`] for the teacher to settle, and never a guess.

mod header;
mod pupils;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use itertools::Itertools;
use serde::Serialize;

pub(crate) use header::Columns;

use crate::classroom::class::{ListedPupil, MOST_LISTED_PUPILS};

/// Rows with something in them. This leaves room for titles and totals around the largest list.
const MOST_ROWS: usize = 2 * MOST_LISTED_PUPILS;

/// Cells further to the right than this are ignored.
const MOST_COLUMNS: usize = 200;

/// No name or id is longer than this, so the rest of a cell is dropped.
const LONGEST_CELL: usize = 200;

/// Nothing further into a cell than this is looked at, even if it is all spaces up to there.
const LONGEST_PADDED_CELL: usize = 2 * LONGEST_CELL;

/// The preview shows this many rows to pick the columns from.
const SAMPLE_ROWS: usize = 12;

/// One row that has something in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListRow {
    /// This counts from 1, empty rows included, as a spreadsheet does.
    number: usize,
    /// These are plain text, and the last is not empty.
    cells: Vec<String>,
}

/// What the teacher has settled by hand. Each number counts from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Picks {
    pub(crate) sheet: Option<usize>,
    pub(crate) first_row: Option<usize>,
    pub(crate) columns: Columns,
}

/// How a file was read, for the teacher to check and to change.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Layout {
    /// These are the names of a workbook's sheets that have something in them.
    sheets: Vec<String>,
    sheet: Option<usize>,
    /// These are the first rows, as they stand.
    sample: Vec<ListRow>,
    columns: Columns,
    first_row: Option<usize>,
    /// These rows come after the header but are no pupils, such as a total.
    skipped: Vec<ListRow>,
}

/// Why a file cannot be used, whatever the teacher picks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ListError {
    #[error("That file is too large: the limit is {mebibytes} MiB. Save just the names and ids.")]
    TooLarge { mebibytes: usize },
    #[error("That workbook unpacks to more than {} MiB. Save just the names and ids in a new one.", workbook::MOST_UNPACKED >> 20)]
    UnpacksTooLarge,
    #[error(
        "That workbook has a sheet with more than {} cells. Save just the names and ids in a new one.",
        workbook::MOST_CELLS
    )]
    TooManyCells,
    #[error("That workbook takes too long to read. Save just the names and ids in a new one.")]
    TooSlow,
    #[error("The file did not arrive whole. Please try again.")]
    CutShort,
    #[error(
        "That file is not Unicode text or an xlsx workbook. In your spreadsheet, choose Save As, and then \"CSV UTF-8\" or \"Excel Workbook (.xlsx)\"."
    )]
    NotUnicode,
    #[error(
        "That is not an xlsx workbook that can be read. Open it, and save it as \"Excel Workbook (.xlsx)\" or \"CSV UTF-8\"."
    )]
    NotAWorkbook,
    #[error("There is nothing in that list.")]
    Empty,
    #[error("A list has at most {MOST_LISTED_PUPILS} pupils.")]
    TooManyPupils,
    #[error(transparent)]
    Doubt(#[from] Doubt),
}

/// Why the teacher has to pick the sheet or the columns, or mend a row.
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
    #[error("The header has only part of a name. Pick the columns with the names.")]
    HalfAName,
    #[error("It is not clear where the pupils begin. Pick the row of the first pupil.")]
    WhichRow,
    #[error("Those columns have no names in them.")]
    NoPupils,
    #[error("Row {0} has an id but no name.")]
    NoName(usize),
    #[error("Row {0} does not fit the header. It may have a stray comma or quotation mark.")]
    Misshapen(usize),
    #[error(
        "Row {0} does not look like a name. If it is one, pick the columns by hand; if not, take it out."
    )]
    NotAName(usize),
    #[error("Rows {0} and {1} have the same id but different names.")]
    SameId(usize, usize),
    #[error(
        "The id in row {0} has been rounded by a spreadsheet. Format that column as text, and export it again."
    )]
    RoundedId(usize),
}

type Pupils = Result<Vec<ListedPupil>, Doubt>;

/// This takes time in proportion to the file, so it is not for a runtime thread. A small workbook can
/// take much longer, so reading one gives up once it `is_out_of_time`.
pub(crate) fn read(
    file: &[u8],
    picks: Picks,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<(Layout, Pupils), ListError> {
    let mut layout = Layout::default();
    let rows = if workbook::is_one(file) {
        let mut sheets = workbook::sheets(file, is_out_of_time)?;
        layout.sheets = sheets.iter().map(|(name, _)| name.clone()).collect();
        match choose_sheet(&sheets, picks.sheet) {
            _ if sheets.is_empty() => return Err(ListError::Empty),
            Some(index) => {
                layout.sheet = Some(index + 1);
                sheets.swap_remove(index).1
            }
            None => return Ok((layout, Err(Doubt::WhichSheet))),
        }
    } else {
        text::rows(file)?
    };
    if rows.is_empty() {
        return Err(ListError::Empty);
    } else if rows.len() > MOST_ROWS {
        return Err(ListError::TooManyPupils);
    }
    layout.sample = rows.iter().take(SAMPLE_ROWS).cloned().collect();
    match pupils::find(&rows, picks, &mut layout) {
        Ok(pupils) if pupils.len() > MOST_LISTED_PUPILS => Err(ListError::TooManyPupils),
        pupils => Ok((layout, pupils)),
    }
}

/// The index of the sheet that was picked, or the only one, or the only one with a header.
fn choose_sheet(sheets: &[(String, Vec<ListRow>)], picked: Option<usize>) -> Option<usize> {
    match picked {
        Some(number) => number.checked_sub(1).filter(|&index| index < sheets.len()),
        None if sheets.len() == 1 => Some(0),
        None => sheets
            .iter()
            .positions(|(_, rows)| header::find(rows).is_some())
            .exactly_one()
            .ok(),
    }
}

impl ListRow {
    /// Nothing, if every cell is empty.
    fn new(number: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let mut cells: Vec<String> = cells
            .into_iter()
            .take(MOST_COLUMNS)
            .map(|cell| clean(cell.as_ref()))
            .collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Self { number, cells })
    }

    /// Columns count from 1. One that is not there is empty.
    fn cell(&self, column: Option<usize>) -> &str {
        column
            .and_then(|column| self.cells.get(column.checked_sub(1)?))
            .map_or("", String::as_str)
    }
}

fn clean(cell: &str) -> String {
    let start: String = cell
        .chars()
        .take(LONGEST_PADDED_CELL)
        .skip_while(|c| c.is_whitespace())
        .take(LONGEST_CELL)
        .collect();
    crate::classroom::class::plain_text(&start, LONGEST_CELL).unwrap_or_default()
}

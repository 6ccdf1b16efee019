//! Reading a class list as a school's system exports it, or as a teacher pastes it.
//!
//! A file becomes a [`Sheet`] of rows. Every column is then used or reported as unused, and every row
//! is a pupil, is left out for a stated reason, or is a [`Doubt`] for the teacher to settle.

mod columns;
mod error;
mod header;
mod names;
mod pupils;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;
mod workbook;

use itertools::Itertools;
use serde::Serialize;

pub(crate) use columns::Columns;
pub(crate) use error::{Doubt, ListError};
use rows::Reason;
use sheet::{ListRow, Sheet};

use crate::classroom::class::{ListedPupil, MOST_LISTED_PUPILS};

/// The preview shows this many rows to pick the columns from.
const SAMPLE_ROWS: usize = 12;

/// What the teacher has settled by hand. Each number counts from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Picks {
    pub(crate) sheet: Option<usize>,
    pub(crate) first_row: Option<usize>,
    pub(crate) columns: Columns,
    /// These rows are pupils, and these are not, whatever they look like.
    pub(crate) keep: Vec<usize>,
    pub(crate) leave_out: Vec<usize>,
}

/// How a file was read, for the teacher to check and to change.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Layout {
    /// The names of a workbook's sheets that have something in them.
    sheets: Vec<String>,
    sheet: Option<usize>,
    /// The first rows, as they stand.
    sample: Vec<ListRow>,
    /// Each column's heading, which is empty if it has none.
    headings: Vec<String>,
    columns: Columns,
    /// The columns that have something in them and are not read.
    unused: Vec<usize>,
    first_row: Option<usize>,
    /// Every row that is neither the header nor a pupil.
    skipped: Vec<SkippedRow>,
    /// The rows of which the teacher has to say whether they are pupils.
    doubtful: Vec<ListRow>,
    /// How many rows the workbook hides, as a filter does. They are not read.
    hidden_rows: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SkippedRow {
    #[serde(flatten)]
    row: ListRow,
    why: Reason,
}

type Pupils = Result<Vec<ListedPupil>, Doubt>;

/// This takes time in proportion to the file, so it is not for a runtime thread. A small workbook can
/// take much longer, so reading one gives up once it `is_out_of_time`.
pub(crate) fn read(
    file: &[u8],
    picks: &Picks,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<(Layout, Pupils), ListError> {
    let mut layout = Layout::default();
    let sheet = match workbook::sheets(file, is_out_of_time)? {
        None => text::sheet(file)?,
        Some(sheets) if sheets.is_empty() => return Err(ListError::Empty),
        Some(mut sheets) => {
            layout.sheets = sheets.iter().map(|sheet| sheet.name.clone()).collect();
            let Some(index) = choose_sheet(&sheets, picks.sheet) else {
                return Ok((layout, Err(Doubt::WhichSheet)));
            };
            layout.sheet = Some(index + 1);
            sheets.swap_remove(index)
        }
    };
    if sheet.rows.is_empty() {
        return Err(ListError::Empty);
    } else if sheet.rows.len() > sheet::MOST_ROWS {
        return Err(ListError::TooManyPupils);
    }
    layout.hidden_rows = sheet.hidden_rows;
    layout.sample = sheet.rows.iter().take(SAMPLE_ROWS).cloned().collect();
    match pupils::find(&sheet.rows, picks, &mut layout) {
        Ok(pupils) if pupils.len() > MOST_LISTED_PUPILS => Err(ListError::TooManyPupils),
        pupils => Ok((layout, pupils)),
    }
}

/// The index of the sheet that was picked, or the only one, or the only one with a header.
fn choose_sheet(sheets: &[Sheet], picked: Option<usize>) -> Option<usize> {
    match picked {
        Some(number) => number.checked_sub(1).filter(|&index| index < sheets.len()),
        None if sheets.len() == 1 => Some(0),
        None => sheets
            .iter()
            .positions(|sheet| header::find(&sheet.rows).is_some())
            .exactly_one()
            .ok(),
    }
}

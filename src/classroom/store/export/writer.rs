//! Rows of text and numbers, as CSV or as an Excel workbook. Neither holds more than a row in memory.

use std::io::Write;

use csv::{Terminator, WriterBuilder};

use rust_xlsxwriter::{Format as CellFormat, Workbook, Worksheet};

use crate::classroom::store::error::Fault;
use crate::spreadsheet::without_formulas;

/// The kind of file to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Xlsx,
}

#[derive(Debug)]
pub(super) enum Cell {
    Empty,
    Number(u64),
    /// It stays text in a spreadsheet, whatever it looks like.
    Text(String),
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<bool> for Cell {
    fn from(fact: bool) -> Self {
        if fact { "yes" } else { "no" }.into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Takes one row of a table.
pub(super) type AddRow<'a> = &'a mut dyn FnMut(Vec<Cell>) -> Result<(), Fault>;

/// Writes the header, and then each row that `fill` adds.
pub(super) fn write_table(
    format: Format,
    mut out: impl Write + Send,
    header: &[impl AsRef<str>],
    fill: impl FnOnce(AddRow<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    match format {
        Format::Csv => {
            // Without this mark, Excel does not read the file as UTF-8.
            out.write_all("\u{feff}".as_bytes())?;
            let mut csv = WriterBuilder::new()
                .terminator(Terminator::CRLF)
                .from_writer(out);
            csv.write_record(header.iter().map(|title| without_formulas(title.as_ref())))?;
            fill(&mut |row| Ok(csv.write_record(row.into_iter().map(csv_field))?))?;
            Ok(csv.flush()?)
        }
        Format::Xlsx => {
            let mut workbook = Workbook::new();
            let sheet = workbook.add_worksheet_with_constant_memory()?;
            sheet.set_freeze_panes(1, 0)?.set_column_range_width(
                0,
                u16::try_from(header.len() - 1).unwrap_or(u16::MAX),
                20,
            )?;
            sheet.write_row_with_format(
                0,
                0,
                header.iter().map(AsRef::as_ref),
                &CellFormat::new().set_bold(),
            )?;
            let mut index = 0;
            fill(&mut |row| {
                index += 1;
                write_xlsx_row(sheet, index, row)
            })?;
            Ok(workbook.save_to_writer(out)?)
        }
    }
}

fn csv_field(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => without_formulas(&text),
    }
}

fn write_xlsx_row(
    sheet: &mut Worksheet,
    index: u32,
    row: impl IntoIterator<Item = Cell>,
) -> Result<(), Fault> {
    /// These are Excel's limits. Only the moves of a game of thousands of sticks can be so long.
    const MOST_ROWS: u32 = 1 << 20;
    const LONGEST_TEXT: usize = 32_767;
    if index >= MOST_ROWS {
        return Err(Fault::TooManyRows);
    }
    for (column, cell) in (0..).zip(row) {
        match cell {
            Cell::Empty => continue,
            Cell::Number(number) => sheet.write_number(index, column, number as f64)?,
            Cell::Text(text) if text.len() > LONGEST_TEXT => {
                sheet.write_string(index, column, "(too long: see the CSV)")?
            }
            Cell::Text(text) => sheet.write_string(index, column, text)?,
        };
    }
    Ok(())
}

#[test]
fn no_cell_can_run_as_a_formula() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+x", "'+x"),
        ("-x", "'-x"),
        ("@SUM(1)", "'@SUM(1)"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("a; \"=1", "a;' \"=1"),
        ("Anne-Marie", "Anne-Marie"),
        ("a=b", "a=b"),
    ] {
        assert_eq!(csv_field(name.into()), cell);
    }
}

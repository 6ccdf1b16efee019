//! Rows of text and numbers, as CSV or as an Excel workbook. Neither holds more than a row in memory.

use std::io::Write;

use csv::{Terminator, WriterBuilder};

use jiff::civil::DateTime;
use rust_xlsxwriter::{ExcelDateTime, Format as CellFormat, FormatAlign, Workbook, Worksheet};

use crate::classroom::protocol::Mark;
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
    Number(f64),
    Time(DateTime),
    /// It stays text in a spreadsheet, whatever it looks like.
    Text(String),
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Number(number as f64)
    }
}

impl From<Mark> for Cell {
    fn from(mark: Mark) -> Self {
        Self::Number(mark.percent())
    }
}

impl From<DateTime> for Cell {
    fn from(time: DateTime) -> Self {
        Self::Time(time)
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

/// One sheet. Its rows are made as it is written.
pub(super) struct Table<'a> {
    name: &'static str,
    header: Vec<String>,
    /// This many columns, which say whose row it is, stay in view while the rest scroll.
    frozen_columns: u16,
    fill: Fill<'a>,
}

type Fill<'a> = Box<dyn FnOnce(AddRow<'_>) -> Result<(), Fault> + 'a>;

impl<'a> Table<'a> {
    pub(super) fn new(
        name: &'static str,
        header: impl IntoIterator<Item = impl Into<String>>,
        frozen_columns: u16,
        fill: impl FnOnce(AddRow<'_>) -> Result<(), Fault> + 'a,
    ) -> Self {
        Self {
            name,
            header: header.into_iter().map(Into::into).collect(),
            frozen_columns,
            fill: Box::new(fill),
        }
    }
}

/// A CSV file has room for only one table.
pub(super) fn write(
    format: Format,
    tables: Vec<Table<'_>>,
    out: &mut (dyn Write + Send),
) -> Result<(), Fault> {
    match format {
        Format::Csv => tables
            .into_iter()
            .take(1)
            .try_for_each(|table| write_csv(table, out)),
        Format::Xlsx => {
            let mut workbook = Workbook::new();
            for table in tables {
                write_sheet(table, workbook.add_worksheet_with_constant_memory()?)?;
            }
            Ok(workbook.save_to_writer(out)?)
        }
    }
}

fn write_csv(table: Table<'_>, out: &mut dyn Write) -> Result<(), Fault> {
    // Without this mark, Excel does not read the file as UTF-8.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(out);
    csv.write_record(table.header.iter().map(|title| without_formulas(title)))?;
    (table.fill)(&mut |row| Ok(csv.write_record(row.into_iter().map(csv_field))?))?;
    Ok(csv.flush()?)
}

fn write_sheet(table: Table<'_>, sheet: &mut Worksheet) -> Result<(), Fault> {
    /// A spreadsheet does not always make room for wrapped text by itself. This is in points.
    const LINE_HEIGHT: f64 = 15.5;

    sheet
        .set_name(table.name)?
        .set_freeze_panes(1, table.frozen_columns)?;
    let mut lines = 1;
    for (column, heading) in (0..).zip(&table.header) {
        let width = column_width(heading);
        // Bold letters are wider than the digits in which a column is measured.
        lines = lines.max(textwrap::wrap(heading, width * 5 / 6).len());
        sheet.set_column_width(column, width as f64)?;
    }
    let heading = CellFormat::new()
        .set_bold()
        .set_text_wrap()
        .set_align(FormatAlign::Top);
    sheet
        .set_row_height(0, LINE_HEIGHT * lines as f64)?
        .write_row_with_format(0, 0, &table.header, &heading)?;
    let time = CellFormat::new().set_num_format("yyyy-mm-dd hh:mm");
    let mut index = 0;
    (table.fill)(&mut |row| {
        index += 1;
        write_xlsx_row(sheet, index, row, &time)
    })
}

/// The width in characters of the column with this heading.
fn column_width(heading: &str) -> usize {
    match heading {
        "why" | "late" | "moves" => 70,
        "name" | "opponent" | "task" | "lesson" => 28,
        "ended_at" | "joined_at" | "set at" | "due at" => 21,
        _ => {
            let longest_word = heading.split(' ').map(|word| word.chars().count()).max();
            (longest_word.unwrap_or(0) * 6 / 5 + 2).clamp(14, 26)
        }
    }
}

fn csv_field(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) => number.to_string(),
        Cell::Time(time) => time.to_string(),
        Cell::Text(text) => without_formulas(&text),
    }
}

fn write_xlsx_row(
    sheet: &mut Worksheet,
    index: u32,
    row: Vec<Cell>,
    time_format: &CellFormat,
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
            Cell::Number(number) => sheet.write_number(index, column, number)?,
            Cell::Time(time) => {
                let time = ExcelDateTime::parse_from_str(&time.strftime("%F %T").to_string())?;
                sheet.write_datetime_with_format(index, column, time, time_format)?
            }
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

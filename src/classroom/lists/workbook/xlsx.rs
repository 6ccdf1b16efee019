//! Excel's xlsx. The library reads the cells, but does not say which rows are hidden.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetVisible, Style, Xlsx, XlsxError};
use itertools::Itertools;

use super::xml::{attribute, elements, part};
use super::{Archive, ListError, MOST_SHEETS, Sheet, SheetBuilder};

/// No id is padded to more digits than this.
const MOST_DIGITS: usize = 30;

pub(super) fn sheets(
    file: &[u8],
    archive: &mut Archive<'_>,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Vec<Sheet>, ListError> {
    let mut workbook = Xlsx::new(Cursor::new(file)).or(Err(ListError::NotAWorkbook))?;
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut sheets = Vec::new();
    for name in shown
        .take(MOST_SHEETS)
        .map(|sheet| sheet.name.clone())
        .collect_vec()
    {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            // A sheet that holds only a chart has no cells.
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.or(Err(ListError::NotAWorkbook))?,
        };
        if is_out_of_time() {
            return Err(ListError::TooSlow);
        }
        let hidden = hidden_rows(archive, &name).ok_or(ListError::NotAWorkbook)?;
        let mut sheet = SheetBuilder::new(is_out_of_time);
        while let Some((cell, style)) = reader
            .next_cell_with_style_id()
            .or(Err(ListError::NotAWorkbook))?
        {
            let (row, column) = cell.get_position();
            let mut put = |text: &str| {
                sheet.put((row as usize, column as usize), text, hidden.contains(&row))
            };
            match cell.get_value() {
                DataRef::Empty => {}
                // Every cell may share one enormous string, so that is never copied.
                DataRef::SharedString(shared) => put(shared)?,
                DataRef::Float(number) => put(&format!(
                    "{number:0width$}",
                    width = digits(reader.styles().get(style))
                ))?,
                own => put(&Data::from(own.clone()).to_string())?,
            }
        }
        sheets.push(sheet.finish(&name));
    }
    Ok(sheets)
}

/// A format such as `0000` shows 71 as 0071.
fn digits(style: Option<&Style>) -> usize {
    let format = style.and_then(|style| style.number_format.as_ref());
    let code = format.map_or("", |format| &format.format_code);
    let is_padding = code.len() <= MOST_DIGITS && code.bytes().all(|byte| byte == b'0');
    if is_padding { code.len() } else { 0 }
}

/// They count from 0.
fn hidden_rows(archive: &mut Archive<'_>, sheet: &str) -> Option<HashSet<u32>> {
    let mut look_up = |path, element, (key, value): (&str, &str), wanted| {
        let xml = part(archive, path).ok()?;
        let found = elements(&xml, element)
            .find(|tag| attribute(tag, key).is_some_and(|it| it == value))?;
        attribute(&found, wanted)
    };
    let id = look_up("xl/workbook.xml", "sheet", ("name", sheet), "id")?;
    let target = look_up(
        "xl/_rels/workbook.xml.rels",
        "Relationship",
        ("Id", &id),
        "Target",
    )?;
    let path = target
        .strip_prefix('/')
        .map_or(format!("xl/{target}"), str::to_owned);
    let xml = part(archive, &path).ok()?;
    let mut number = 0_u32;
    let hidden = elements(&xml, "row").filter_map(|row| {
        number = attribute(&row, "r")
            .and_then(|it| it.parse().ok())
            .unwrap_or(number.saturating_add(1));
        matches!(&*attribute(&row, "hidden")?, "1" | "true").then_some(number.saturating_sub(1))
    });
    Some(hidden.collect())
}

//! OpenDocument's ods, which stores each cell's text as it is shown.
//!
//! The workbook library is not used here. It copies a repeated cell up to 100 million times before a
//! caller can stop it, and does not say which rows are hidden.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::xml::{attribute, elements, part};
use super::{Archive, ListError, MOST_CELLS, MOST_SHEETS, Sheet, SheetBuilder};

pub(super) fn sheets(
    archive: &mut Archive<'_>,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Vec<Sheet>, ListError> {
    let xml = part(archive, "content.xml")?;
    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut style, mut hidden_styles) = (Vec::new(), None, HashSet::new());
    while sheets.len() < MOST_SHEETS {
        match next(&mut reader)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "style" => style = attribute(&tag, "name"),
                "table-properties"
                    if attribute(&tag, "display").is_some_and(|it| it == "false") =>
                {
                    hidden_styles.extend(style.take());
                }
                "table"
                    if !attribute(&tag, "style-name")
                        .is_some_and(|it| hidden_styles.contains(&it)) =>
                {
                    let name = attribute(&tag, "name").unwrap_or_default();
                    sheets
                        .push(table(&mut reader, SheetBuilder::new(is_out_of_time))?.finish(&name));
                }
                _ => {}
            },
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(sheets)
}

pub(super) fn has_password(archive: &mut Archive<'_>) -> bool {
    part(archive, "META-INF/manifest.xml")
        .is_ok_and(|xml| elements(&xml, "encryption-data").next().is_some())
}

fn table<'a>(
    reader: &mut Reader<&[u8]>,
    mut sheet: SheetBuilder<'a>,
) -> Result<SheetBuilder<'a>, ListError> {
    let (mut rows, mut column, mut is_hidden) = (0..0, 0, false);
    loop {
        match next(reader)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table-row" => {
                    (rows, column) = (
                        rows.end..rows.end + repeats(&tag, "number-rows-repeated"),
                        0,
                    );
                    is_hidden = attribute(&tag, "visibility").is_some_and(|it| it != "visible");
                }
                "table-cell" | "covered-table-cell" => {
                    let columns = column..column + repeats(&tag, "number-columns-repeated");
                    column = columns.end;
                    let text = cell_text(reader, &tag)?;
                    if !text.is_empty() {
                        // A hidden row counts towards no limit, so it is not followed for longer than this.
                        let mut places =
                            itertools::iproduct!(rows.clone(), columns).take(MOST_CELLS + 1);
                        places.try_for_each(|place| sheet.put(place, &text, is_hidden))?;
                    }
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table" => return Ok(sheet),
            Event::Eof => return Err(ListError::NotAWorkbook),
            _ => {}
        }
    }
}

fn cell_text(reader: &mut Reader<&[u8]>, cell: &BytesStart<'_>) -> Result<String, ListError> {
    let mut text = String::new();
    loop {
        match next(reader)? {
            Event::Text(piece) => text += &piece,
            Event::GeneralRef(name) => {
                text += &unescape(&format!("&{};", &*name)).unwrap_or_default()
            }
            // A comment on the cell is not its text.
            Event::Start(tag) if tag.local_name().as_ref() == "annotation" => {
                reader
                    .read_to_end(tag.name())
                    .or(Err(ListError::NotAWorkbook))?;
            }
            Event::Start(tag)
                if matches!(tag.local_name().as_ref(), "p" | "s" | "tab" | "line-break") =>
            {
                text.push(' ')
            }
            Event::End(tag) if tag.name() == cell.name() => return Ok(text),
            Event::Eof => return Err(ListError::NotAWorkbook),
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart<'_>, name: &str) -> usize {
    let count: Option<u32> = attribute(tag, name).and_then(|it| it.parse().ok());
    count.unwrap_or(1) as usize
}

fn next<'a>(reader: &mut Reader<&'a [u8]>) -> Result<Event<'a>, ListError> {
    reader.read_event().or(Err(ListError::NotAWorkbook))
}

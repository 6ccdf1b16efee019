//! The class lists that cost a server most, for the tests and the benchmark.
//!
//! The benchmark includes this file with `#[path]`, so it must not import the other helpers.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Names that differ only after the part that is kept of them.
pub(crate) fn alike_names(count: usize) -> String {
    let names = (0..count).map(|index| {
        let [first, second] = [index / 26, index % 26].map(|it| char::from(b'a' + it as u8));
        format!("{} {first}{second}\n", "Wolfeschlegelstein".repeat(3))
    });
    format!("Name\n{}", names.collect::<String>())
}

/// A workbook of a few kilobytes with Ann in it, and then `cells` cells that share 4 MB of spaces.
pub(crate) fn workbook_of_blanks(cells: usize) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Ann").unwrap();
    for index in 0..cells {
        let (row, column) = (1 + index as u32 / 200, (index % 200) as u16);
        sheet.write(row, column, "BLANK").unwrap();
    }
    // The library refuses so long a text, so it is put in afterwards.
    let mut plain = ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let mut padded = ZipWriter::new(Cursor::new(Vec::new()));
    let blank = format!("<t xml:space=\"preserve\">{}", " ".repeat(4_000_000));
    let names: Vec<String> = plain
        .file_names()
        .map(|name| name.unwrap().into())
        .collect();
    for name in names {
        let mut text = String::new();
        plain
            .by_name(&name)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        padded
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        padded
            .write_all(text.replace("<t>BLANK", &blank).as_bytes())
            .unwrap();
    }
    padded.finish().unwrap().into_inner()
}

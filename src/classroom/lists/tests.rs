use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::*;

const PLAIN: &str = include_str!("../../../tests/data/lists/plain.csv");
const PLAIN_PUPILS: &str = "Zoë Núñez 0071, Mohammed Ali 0072, Mohammed Ali 0073, Niamh O’Dea 0074";

fn read_picked(file: impl AsRef<[u8]>, picks: Picks) -> Result<String, ListError> {
    let describe = |ListedPupil { entry, .. }: &ListedPupil| {
        let number = entry.number.map(|number| format!("#{number}"));
        [
            Some(&*entry.name),
            entry.other_name.as_deref(),
            entry.student_id.as_deref(),
            number.as_deref(),
        ]
        .into_iter()
        .flatten()
        .join(" ")
    };
    Ok(read(file.as_ref(), &picks, &|| false)?
        .1?
        .iter()
        .map(describe)
        .join(", "))
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/data/lists/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn pupils(file: impl AsRef<[u8]>) -> Result<String, ListError> {
    read_picked(file, Picks::default())
}

fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for csv in sheets {
        let sheet = workbook.add_worksheet();
        for (row, line) in (2..).zip(csv.lines()) {
            sheet.write_row(row, 1, line.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn the_samples_give_their_pupils() {
    let (two, with_ids) = ("Tess Abara, Ivo Blom", "Tess Abara 00412, Ivo Blom 00413");
    let with_short_ids = "Tess Abara 412, Ivo Blom 413";
    for (name, expected) in [
        ("plain.csv", PLAIN_PUPILS),
        (
            "title-and-semicolons.csv",
            "Zoë Núñez 0071, Mohammed Ali 0072, Niamh O’Dea 0074",
        ),
        ("family-name-first.csv", "Zoë Núñez 0071, Niamh O’Dea 0074"),
        ("pasted.txt", "Zoë Núñez, Mohammed Ali, 李明"),
        ("google-classroom.csv", two),
        ("teams-attendance.csv", two),
        ("repeated-row.csv", two),
        ("pasted-family-first.txt", two),
        ("canvas-split-names.csv", with_ids),
        ("oneroster-users.csv", with_ids),
        ("moodle-german.csv", with_ids),
        ("arbor.csv", with_short_ids),
        ("powerschool-lastfirst.txt", with_short_ids),
        ("filtered.xlsx", with_short_ids),
        ("filtered.xls", with_short_ids),
        ("filtered.ods", with_short_ids),
        (
            "powerteacher-template.csv",
            "Tess Abara 30412, Ivo Blom 30413",
        ),
        ("pasted-with-heading.txt", "梁家欣, 何志豪"),
        ("two-surnames.csv", "Lucía Abara Gil, Lucía Blom Paz"),
        ("dutch-prefix.csv", "Tess van der Berg 412, Ivo Blom 413"),
        ("chinese-korean-order.csv", "梁家欣, 김민준"),
        (
            "hong-kong.csv",
            "LEUNG KA YAN 梁家欣 #1, HO CHI HO 何志豪 #2",
        ),
        ("class-numbers-1.csv", "AU MAN #1, HO CHI HO #2, NG WING #4"),
    ] {
        assert_eq!(pupils(sample(name)).as_deref(), Ok(expected), "{name}");
    }
}

#[test]
fn every_row_and_column_is_accounted_for() {
    let account = |name| {
        let layout = json!(read(&sample(name), &Picks::default(), &|| false).unwrap().0);
        let skipped = layout["skipped"].as_array().unwrap().iter();
        let skipped = skipped
            .map(|row| format!("{} {}", row["number"], row["why"].as_str().unwrap()))
            .join(", ");
        format!(
            "{skipped}; unused {}; hidden {}",
            layout["unused"], layout["hidden_rows"]
        )
    };
    assert_eq!(
        account("google-classroom.csv"),
        "2 note, 3 note; unused [3,4,5]; hidden 0"
    );
    assert_eq!(account("filtered.xlsx"), "; unused [3]; hidden 2");
    assert_eq!(
        account("oneroster-users.csv"),
        "4 role, 5 role; unused [1,4,5,6,7,16,17]; hidden 0"
    );
    assert_eq!(
        account("teams-attendance.csv"),
        "1 heading, 2 heading, 3 heading, 5 heading, 10 heading, 11 heading, 12 repeated, 13 repeated; unused [2,3,4,5,6,7]; hidden 0"
    );
}

#[test]
fn rows_that_are_no_pupils_are_known_by_what_they_lack() {
    for (file, expected) in [
        (
            "Nachname,Vorname,E-Mail\nDatum,,\nPunkte,,\nLee,Ann,a@x.org",
            "Ann Lee",
        ),
        (
            "ID,Name\n412,Ann Lee\n413,Bo Roy\nTotal pupils,2\nMales,1",
            "Ann Lee 412, Bo Roy 413",
        ),
        (
            "ID,Name\n412,Ann Lee\n413,#N/A\n#N/A,Cy Poe\n415,Di Day",
            "Ann Lee 412, Cy Poe, Di Day 415",
        ),
        (
            "ID,Name,Form\n412,Ann Lee,7B\n413,Bo Roy,7B\n,Cy New,7B",
            "Ann Lee 412, Bo Roy 413, Cy New",
        ),
        (
            "Name,ID\nAnn Lee,412\nName,ID\nBo Roy,413",
            "Ann Lee 412, Bo Roy 413",
        ),
        (
            "座號,學號,姓名\n1.0,1150301.0,王小明\n4.0,1150304.0,陳　怡\n,,男生1人 女生1人\n導師：林老師",
            "王小明 1150301 #1, 陳怡 1150304 #4",
        ),
        ("Name,Kind\nAnn Lee,Student\nRuth Lam,Teacher", "Ann Lee"),
    ] {
        assert_eq!(pupils(file).as_deref(), Ok(expected), "{file}");
    }
}

#[test]
fn a_number_keeps_the_zeros_that_its_format_shows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Student ID", "Name"]).unwrap();
    sheet
        .write_with_format(1, 0, 71, &Format::new().set_num_format("0000"))
        .unwrap();
    sheet.write(1, 1, "Ann Lee").unwrap();
    assert_eq!(
        pupils(workbook.save_to_buffer().unwrap()).as_deref(),
        Ok("Ann Lee 0071")
    );
}

#[test]
fn a_repeated_cell_of_an_ods_file_counts_each_time() {
    let ods = |rows: usize| {
        let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
        file.start_file("content.xml", SimpleFileOptions::default())
            .unwrap();
        let cell = r#"<table-cell number-columns-repeated="200"><p>Ann &amp; Bo</p></table-cell>"#;
        write!(
            file,
            r#"<table><table-row number-rows-repeated="{rows}">{cell}</table-row></table>"#
        )
        .unwrap();
        let sheets = workbook::sheets(&file.finish().unwrap().into_inner(), &|| false);
        sheets.map(|sheets| sheets.unwrap()[0].rows[rows - 1].cells[199].clone())
    };
    assert_eq!(ods(100).as_deref(), Ok("Ann & Bo"));
    assert_eq!(
        [ods(101), ods(1_000_000_000)],
        [const { Err(ListError::TooManyCells) }; 2]
    );
}

#[test]
fn a_damaged_workbook_is_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let original = sample("filtered.xls");
    let damage = |_| {
        let mut file = original.clone();
        for _ in 0..4 {
            file[rng.usize(8..original.len())] = rng.u8(..);
        }
        pupils(file).is_ok()
    };
    let read = (0..1000).map(damage).filter(|&is_read| is_read).count();
    assert!((1..1000).contains(&read), "{read}");
}

#[test]
fn however_a_list_is_saved_it_gives_the_same_pupils() {
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{PLAIN}")
            .replace(',', "\t")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let files: [Vec<u8>; _] = [
        PLAIN.replace(',', ";").replace('\n', "\r\n").into(),
        PLAIN.replace('\n', "\r").into(),
        PLAIN.replace(',', " , ").replace('\n', ",,\n\n,,\n").into(),
        PLAIN
            .replace("Student ID,First name", "STUDENT_ID,first-name")
            .into(),
        PLAIN
            .replace("0071", "\"=\"\"0071\"\"\"")
            .replace("Zoë", "\u{200e}Zoë\u{a0}")
            .into(),
        format!("sep=,\nStudents\nForm 7B, autumn\n\n{PLAIN}{PLAIN}Total: 4\nPrinted on 1 May\n")
            .into(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
        workbook(&["Notes for staff", PLAIN, ""]),
    ];
    for file in files {
        assert_eq!(
            pupils(&file).as_deref(),
            Ok(PLAIN_PUPILS),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn names_are_put_together_with_the_given_name_first() {
    for (file, expected) in [
        ("Name;Vorname\nLee;Ann", "Ann Lee"),
        ("Nom,Prénom\nLee,Ann", "Ann Lee"),
        ("Name,Surname\nAnn,Lee", "Ann Lee"),
        ("First name,Name\nAnn,Ann Lee", "Ann Lee"),
        ("First name\nAnn", "Ann"),
        (
            "Name (last, first)\nLee, Ann\nSam Poe, Jr.\nKing, Jr., Martin",
            "Ann Lee, Sam Poe, Jr., Martin King Jr.",
        ),
        (
            "Student,ID\n    Points Possible,\n\"Lee, Ann\",7",
            "Ann Lee 7",
        ),
        ("Pupil 1\nPupil 2\nAnn", "Pupil 1, Pupil 2, Ann"),
        ("No.,Name\n31,Ann\n33,Bob", "Ann #31, Bob #33"),
        ("1. Ann Lee\n2) Bo Roy", "Ann Lee #1, Bo Roy #2"),
        ("Name;Rufname\nLee;Ann", "Ann Lee"),
        ("姓,名\n山田,さくら", "山田さくら"),
        (
            "Name (English),Name (Chinese),Class No.\n\"Ho, Chi\",何 志,7",
            "Chi Ho 何志 #7",
        ),
        ("学号,姓名 Name\n20260412,李明", "李明 20260412"),
    ] {
        assert_eq!(pupils(file).as_deref(), Ok(expected), "{file}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_left_to_the_teacher() {
    for (file, doubt) in [
        ("Sukunimi;Etunimi\nLee;Ann", Doubt::WhichColumns),
        ("Ann Lee, 7B\nSam Poe, 7B", Doubt::WhichColumns),
        ("Name,Name\nAnn,Mr Lee", Doubt::SeveralColumns("name")),
        ("Surname,Kutsumanimi\nLee,Ann", Doubt::MayBeName(2)),
        (
            "First name,Partikel,Last name\nTess,von,Berg\nIvo,,Blom",
            Doubt::MayBeName(2),
        ),
        (
            "Name,Tunnus\nAnn Lee,A1041\nBo Roy,A1042",
            Doubt::MayBeId(2),
        ),
        (
            "Name,Form\nAnn Lee,7B\nBo Roy,7B\nMean age,12",
            Doubt::WhichRows(vec![4]),
        ),
        (
            "ID,Name\n412,Ann Lee\n\nForm 7C\nID,Name\n500,Una Ness",
            Doubt::WhichRows(vec![6]),
        ),
        (
            "Name,Role\nAnn Lee,Student\nRuth Lam,Teacher\nBo Roy,Visitor",
            Doubt::WhichRows(vec![4]),
        ),
        ("Class 7B\nAnn Lee", Doubt::WhichRows(vec![1])),
        (
            "Name\nAnn\nBob\nPrinted on 1 May",
            Doubt::WhichRows(vec![4]),
        ),
        ("ID,Name\n7,Ann\n\n\n8,", Doubt::WhichRows(vec![5])),
        ("Name,ID\nLee, Ann,7", Doubt::Misshapen(2)),
        ("ID,Name\n7,\"Ann\n8,Bob", Doubt::Misshapen(2)),
        ("ID,Name\n7,Ann\n7,Bob", Doubt::SameId(2, 3)),
        ("ID,Name\n1.23E+11,Ann", Doubt::RoundedId(2)),
        ("ID,Name", Doubt::NoPupils),
    ] {
        assert_eq!(pupils(file), Err(doubt.into()), "{file}");
    }
    assert_eq!(
        pupils(workbook(&[PLAIN, PLAIN])),
        Err(Doubt::WhichSheet.into())
    );
}

#[test]
fn the_teacher_can_pick_the_sheet_the_columns_and_the_first_row() {
    let file = workbook(&["x", "Sukunimi,Etunimi,Tunnus\nLee,Ann,07"]);
    let columns = Columns {
        given: Some(3),
        family: Some(2),
        student_id: Some(4),
        ..Columns::default()
    };
    let picks = Picks {
        sheet: Some(2),
        columns,
        ..Picks::default()
    };
    assert_eq!(
        read_picked(&file, picks.clone()),
        Err(Doubt::WhichRow.into())
    );
    assert_eq!(
        read_picked(
            &file,
            Picks {
                first_row: Some(4),
                ..picks
            }
        )
        .as_deref(),
        Ok("Ann Lee 07")
    );
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file(
        "xl/sharedStrings.xml",
        SimpleFileOptions::default().compression_level(Some(1)),
    )
    .unwrap();
    bomb.write_all(&vec![b' '; workbook::MOST_UNPACKED as usize + 1])
        .unwrap();
    for (file, error) in [
        (b"Name\nZo\xeb".to_vec(), ListError::NotUnicode),
        (b"N\0a\0m\0e\0".to_vec(), ListError::NotUnicode),
        (b" \n\n".to_vec(), ListError::Empty),
        (sample("html-table.xls"), ListError::WebPage),
        (sample("password.xlsx"), ListError::Password),
        (sample("password.xls"), ListError::Password),
        (sample("password.ods"), ListError::Password),
        ("Ann\n".repeat(501).into(), ListError::TooManyPupils),
        ("Ann\n".repeat(100_000).into(), ListError::TooManyPupils),
        (workbook(&[PLAIN])[..900].to_vec(), ListError::NotAWorkbook),
        (
            bomb.finish().unwrap().into_inner(),
            ListError::UnpacksTooLarge,
        ),
    ] {
        assert_eq!(pupils(file), Err(error));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_named_pupils_with_distinct_ids_or_a_cause(file in "(Name|ID|Surname|Zoë|7|[,;\t\r\n\"( ]){0,30}") {
        if let Ok((_, Ok(pupils))) = read(file.as_bytes(), &Picks::default(), &|| false) {
            prop_assert!(pupils.iter().all(|pupil| pupil.entry.name.contains(char::is_alphabetic)));
            prop_assert!(pupils.iter().filter_map(|pupil| pupil.entry.student_id.as_ref()).all_unique());
        }
    }
}

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;

use super::*;

const PLAIN: &str = include_str!("../../../tests/data/lists/plain.csv");
const PLAIN_PUPILS: &str = "Zoë Núñez 0071, Mohammed Ali 0072, Mohammed Ali 0073, Niamh O’Dea 0074";

fn read_picked(file: impl AsRef<[u8]>, picks: Picks) -> Result<String, ListError> {
    let describe = |pupil: &ListedPupil| {
        [Some(&*pupil.name), pupil.student_id.as_deref()]
            .into_iter()
            .flatten()
            .join(" ")
    };
    Ok(read(file.as_ref(), picks, &|| false)?
        .1?
        .iter()
        .map(describe)
        .join(", "))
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
    let sample = |name| {
        pupils(
            std::fs::read(format!(
                "{}/tests/data/lists/{name}",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap(),
        )
        .unwrap()
    };
    assert_eq!(sample("plain.csv"), PLAIN_PUPILS);
    assert_eq!(
        sample("title-and-semicolons.csv"),
        "Zoë Núñez 0071, Mohammed Ali 0072, Niamh O’Dea 0074"
    );
    assert_eq!(
        sample("family-name-first.csv"),
        "Zoë Núñez 0071, Niamh O’Dea 0074"
    );
    assert_eq!(sample("pasted.txt"), "Zoë Núñez, Mohammed Ali, 李明");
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
        ("No.,Name\n1,Ann\n2,Bob", "Ann, Bob"),
    ] {
        assert_eq!(pupils(file).as_deref(), Ok(expected), "{file}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_left_to_the_teacher() {
    for (file, doubt) in [
        ("Sukunimi;Etunimi\nLee;Ann", Doubt::WhichColumns),
        ("Lee, Ann\nPoe, Sam", Doubt::WhichColumns),
        ("Name,Name\nAnn,Mr Lee", Doubt::SeveralColumns("name")),
        ("Surname,Rufname\nLee,Ann", Doubt::HalfAName),
        ("Class 7B\nAnn Lee", Doubt::NotAName(1)),
        ("Name\nAnn\nBob\nPrinted on 1 May", Doubt::NotAName(4)),
        ("ID,Name\n7,Ann\n\n\n8,", Doubt::NoName(5)),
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
        name: None,
        given: Some(3),
        family: Some(2),
        student_id: Some(4),
    };
    let picks = Picks {
        sheet: Some(2),
        first_row: None,
        columns,
    };
    assert_eq!(read_picked(&file, picks), Err(Doubt::WhichRow.into()));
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
        if let Ok((_, Ok(pupils))) = read(file.as_bytes(), Picks::default(), &|| false) {
            prop_assert!(pupils.iter().all(|pupil| pupil.name.contains(char::is_alphabetic)));
            prop_assert!(pupils.iter().filter_map(|pupil| pupil.student_id.as_ref()).all_unique());
        }
    }
}

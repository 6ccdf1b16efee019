//! Marks and attendance over several weeks, from the pupils' sockets to the teacher's workbook.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Xlsx};
use serde_json::{Value, json};

use crate::storage::Data;
use crate::support::{Bot, Server, eventually, laststick};

const PUPILS: usize = 32;

/// This one misses the second week, the next drops out of a quiz, and the last tries to retake it.
const ABSENTEE: usize = 3;
const DROPOUT: usize = 5;
const RETAKER: usize = 2;

fn name(index: usize) -> String {
    format!("Pupil {index:02}")
}

/// Imports pupils, and returns the codes of the new ones.
fn import(server: &Server, count: usize) -> Vec<String> {
    let rows: String = (0..count)
        .map(|index| format!("{},0{}\n", name(index), 700 + 7 * index))
        .collect();
    let report = server.host("POST", "list", &format!("Name,Student ID\n{rows}"));
    report["pupils"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|pupil| Some(pupil["code"].as_str()?.to_owned()))
        .collect()
}

fn sign_in(server: &Server, code: &str) -> Bot {
    let mut bot = server.bot();
    bot.ask(&format!("rejoin {code}")).event("joined");
    bot
}

/// Answers questions of a quiz in which `period * n + 1` loses. Only the first `right` are answered rightly.
fn answer(bot: &mut Bot, period: u64, right: u64, up_to: u64) {
    while let Some(number) = bot.prompt["number"]
        .as_u64()
        .filter(|&number| number <= up_to)
    {
        let best = (bot.prompt["piles"][0].as_u64().unwrap() - 1) % period;
        bot.ask(
            &if number <= right {
                best
            } else {
                u64::from(best == 0)
            }
            .to_string(),
        );
    }
}

/// Stands for the days between two runs of the server.
fn let_days_pass(data: &Data) {
    data.open()
        .execute("UPDATE lessons SET active_at = '2020-01-01T00:00:00Z'", [])
        .unwrap();
}

fn sheet(workbook: &[u8], name: &str) -> Vec<Vec<String>> {
    let range = Xlsx::new(Cursor::new(workbook))
        .unwrap()
        .worksheet_range(name)
        .unwrap();
    range
        .rows()
        .map(|row| row.iter().map(ToString::to_string).collect())
        .collect()
}

/// The rows of a CSV file, each as its cells by their headings.
fn rows(csv: &[u8]) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// Teaches three lessons, with a `kill -9` after each, and returns the data file.
fn teach_three_weeks() -> Data {
    let data = Data::new();
    let server = data.serve();
    let codes = import(&server, PUPILS);
    server.host("POST", "lessons", r#"{"title": "Sticks"}"#);
    server.host(
        "POST",
        "tasks",
        r#"{"kind": "quiz", "title": "Sticks quiz"}"#,
    );
    let mut question = Value::Null;
    for (index, code) in codes.iter().enumerate() {
        let mut bot = sign_in(&server, code);
        bot.ask("task");
        answer(
            &mut bot,
            4,
            index as u64 % 9,
            if index == DROPOUT { 3 } else { 8 },
        );
        if index == DROPOUT {
            question = bot.prompt;
        } else if index == RETAKER {
            assert_eq!(bot.ask("task").code(), "task_over");
            bot.ask("quiz");
            answer(&mut bot, 4, 8, 8);
        }
    }
    server.host("PATCH", "lesson", r#"{"rules": "1-5 wins"}"#);
    drop(server);

    let_days_pass(&data);
    let server = data.serve();
    assert_eq!(server.host("GET", "lesson", "")["ended"], true);
    let mut dropout = server.bot();
    let to_do = dropout
        .ask(&format!("rejoin {}", codes[DROPOUT]))
        .topic("tasks");
    assert_eq!(
        json!(["id", "kind", "game", "state", "mark"].map(|key| &to_do["tasks"][0][key])),
        json!([1, "quiz", "sticks", "started", null])
    );
    dropout.ask("task");
    assert_eq!(
        [&dropout.prompt["number"], &dropout.prompt["piles"]],
        [&question["number"], &question["piles"]]
    );
    answer(&mut dropout, 4, DROPOUT as u64, 8);
    dropout.ask("quit");
    server.host("POST", "lessons", r#"{"title": "Candies"}"#);
    server.host("POST", "tasks", r#"{"kind": "claim", "game": "candies", "title": "=The rule", "weight": 2, "due": "2020-01-01T00:00:00Z"}"#);
    for (index, code) in codes
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != ABSENTEE)
    {
        let mut bot = sign_in(&server, code);
        bot.ask("task");
        bot.ask(if index % 4 == 0 {
            "claim 4n+1"
        } else {
            "claim 5n+1"
        });
    }
    drop(server);

    let_days_pass(&data);
    let server = data.serve();
    let mut absentee = sign_in(&server, &codes[ABSENTEE]);
    absentee.ask("task");
    absentee.ask("claim 5 n + 1");
    server.host("PATCH", "tasks/2", r#"{"open": false}"#);
    import(&server, PUPILS + 1);
    server.host("POST", "lessons", r#"{"title": "Challenges"}"#);
    server.host(
        "POST",
        "tasks",
        r#"{"kind": "challenges", "game": "sticks", "title": "Five", "weight": 0.5}"#,
    );
    for (index, code) in codes.iter().enumerate().take(PUPILS - 1) {
        let mut bot = sign_in(&server, code);
        for round in 0..5 {
            if round < index % 6 {
                bot.play("task");
            } else {
                bot.ask("task");
                bot.ask("resign");
            }
        }
    }
    server.host("POST", "lesson/end", "");
    data
}

#[test]
fn three_weeks_of_marks_and_attendance_are_in_the_workbook_cell_by_cell() {
    let data = teach_three_weeks();
    let server = data.serve();
    let workbook = server.download("export.xlsx?marks=true");
    let (marks, attendance) = (sheet(&workbook, "Marks"), sheet(&workbook, "Attendance"));
    assert_eq!(
        marks[0],
        [
            "student_id",
            "number",
            "name",
            "Sticks quiz",
            "=The rule",
            "Five",
            "total"
        ]
    );
    assert_eq!((marks.len(), attendance[0].len()), (PUPILS + 2, 4 + 3));
    for index in 0..PUPILS {
        let is_last = index == PUPILS - 1;
        let (quiz, rule, five) = (
            12.5 * (index % 9) as f64,
            if index % 4 == 0 { 0.0 } else { 100.0 },
            20.0 * (index % 6) as f64,
        );
        // The last pupil has missed a task that is still open, which the total leaves out.
        let total = if is_last {
            (quiz + 2.0 * rule) / 3.0
        } else {
            (quiz + 2.0 * rule + 0.5 * five) / 3.5
        };
        let five = if is_last {
            String::new()
        } else {
            five.to_string()
        };
        let total = ((total * 100.0).round() / 100.0).to_string();
        assert_eq!(
            marks[index + 1],
            [
                format!("0{}", 700 + 7 * index),
                String::new(),
                name(index),
                quiz.to_string(),
                rule.to_string(),
                five,
                total
            ]
        );
        let word = |is_absent| if is_absent { "absent" } else { "played" };
        assert_eq!(
            attendance[index + 1][4..],
            ["played", word(index == ABSENTEE), word(is_last)]
        );
    }
    // The newcomer came after two lessons and after a task had closed.
    assert_eq!(marks[PUPILS + 1][3..], ["", "", "", ""]);
    assert_eq!(attendance[PUPILS + 1][2..], ["0", "1", "", "", "absent"]);

    let first_week = rows(&server.download("export.csv?lesson=2"));
    let retaker = ["quiz_right", "game"].map(|column| &first_week[RETAKER][column]);
    assert_eq!(
        (retaker, &*first_week[8]["understanding"]),
        ([&"2".to_owned(), &"sticks".to_owned()], "understands")
    );
    assert_eq!(
        server.host("GET", "players/9/evidence?lesson=2", "")[0]["understanding"],
        "understands"
    );
    assert_eq!(
        server
            .try_host("GET", "players/9/evidence?lesson=9", "")
            .status(),
        404
    );
    assert_eq!(
        sheet(&workbook, "Evidence").len(),
        1 + PUPILS + (PUPILS - 1) + (0..PUPILS - 1).filter(|index| index % 6 > 0).count()
    );
    assert_eq!(sheet(&workbook, "Games").len(), 1 + 5 * (PUPILS - 1));

    let record = server.host("GET", &format!("players/{}/record", ABSENTEE + 1), "");
    assert_eq!(
        json!([
            record["lessons"][1]["attendance"],
            record["tasks"][1]["mark"],
            record["tasks"][1]["late"]
        ]),
        json!(["absent", 100, true])
    );
    assert_eq!(record["total"].to_string(), marks[ABSENTEE + 1][6]);
    let csv = data.export(&["--marks"]);
    assert!(csv.starts_with("\u{feff}student_id,number,name,Sticks quiz,'=The rule,Five,total\r\n0700,,Pupil 00,0,0,0,0\r\n"), "{csv}");

    // A class that is brought into another file keeps all of it.
    drop(server);
    let other = Data::new();
    assert!(
        laststick(&["import", &data.path, "--data", &other.path])
            .output()
            .unwrap()
            .status
            .success()
    );
    let code = other.serve().host("GET", "classes", "")[1]["code"]
        .as_str()
        .unwrap()
        .to_owned();
    for sheet in ["--marks", "--term"] {
        assert_eq!(
            other.export(&[sheet, "--class-code", &code]),
            data.export(&[sheet])
        );
    }
}

#[test]
fn a_restart_costs_no_challenge() {
    let data = Data::new();
    let server = data.serve();
    let code = import(&server, 1).remove(0);
    server.host("POST", "tasks", r#"{"kind": "challenges"}"#);
    let mut bot = sign_in(&server, &code);
    bot.play("task");
    bot.ask("task");
    drop(server);
    let server = data.serve();
    let mut bot = sign_in(&server, &code);
    (0..4).for_each(|_| drop(bot.play("task")));
    assert_eq!(server.host("GET", "tasks/1", "")["pupils"][0]["mark"], 100);
}

#[test]
fn the_term_has_only_lessons_that_were_taught_and_marks_removed_pupils() {
    let server = Server::start(&[]);
    import(&server, 2);
    server.host("POST", "lessons", r#"{"title": "A"}"#);
    server.host("POST", "lesson/end", "");
    server.host("PATCH", "players/2", r#"{"removed": true}"#);
    server.host("POST", "lessons", r#"{"title": "B"}"#);
    server.host("POST", "lesson/end", "");
    assert_eq!(
        server.host("GET", "lessons", "").as_array().unwrap().len(),
        2
    );
    let term = || String::from_utf8(server.download("export.csv?term=true")).unwrap();
    assert!(
        term().ends_with(
            "Pupil 00,0,0,absent,,,absent,,,\r\n0707,Pupil 01,0,0,absent,,,removed,,,removed\r\n"
        ),
        "{}",
        term()
    );
    assert_eq!(rows(&server.download("export.csv?marks=true")).len(), 1);
    server.host("PATCH", "players/2", r#"{"removed": false}"#);
    assert!(
        term().ends_with("Pupil 01,0,0,absent,,,removed,,\r\n"),
        "{}",
        term()
    );
}

#[cfg(unix)]
#[test]
fn headings_have_the_local_date_and_wrap_beside_frozen_names() {
    let data = Data::new();
    data.serve().host("POST", "lessons", r#"{"title": "Nim"}"#);
    data.open()
        .execute("UPDATE lessons SET started_at = '2027-02-01T21:00:00Z'", [])
        .unwrap();
    let export = |flags: &[&str]| {
        laststick(&["export", "--data", &data.path])
            .args(flags)
            .env("TZ", "NZDT-13")
            .output()
            .unwrap()
            .stdout
    };
    assert!(
        String::from_utf8(export(&["--term"]))
            .unwrap()
            .contains("2. Nim (2027-02-02): attendance")
    );
    for (flag, frozen) in [("--term", 2), ("--marks", 3)] {
        let path = data.beside(&format!("{frozen}.xlsx"));
        export(&[flag, "-o", &path]);
        let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
        let mut part = |name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
        assert!(
            part("xl/worksheets/sheet1.xml").contains(&format!(r#"xSplit="{frozen}" ySplit="1""#))
        );
        assert!(part("xl/styles.xml").contains(r#"wrapText="1""#));
    }
}

#[test]
fn guests_of_the_first_class_have_no_hints_while_any_lesson_has_them_off() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let has_hints = || server.bot().ask("status").topic("status")["hints"] == true;
    class.host("POST", "lessons", "{}");
    assert!(has_hints());
    class.host("PATCH", "lesson", r#"{"hints": false}"#);
    assert!(!has_hints());
    class.host("POST", "lesson/end", "");
    assert!(has_hints());
    class.host("POST", "lessons", "{}");
    assert!(!has_hints());
    server.host("DELETE", &format!("classes/{}", class.code), "");
    eventually(|| has_hints().then_some(()));
}

#[test]
fn upgrading_brings_back_the_marks_of_a_lesson_whose_rules_were_changed_last() {
    let data = Data::new();
    let db = data.open();
    db.execute_batch(include_str!("../data/format-5.sql"))
        .unwrap();
    // The second class worked on sticks and ended on rules of its own. This starts its next lesson,
    // and removes a pupil who never came.
    let lesson: u64 = db
        .query_one("SELECT max(id) FROM lessons", [], |row| row.get(0))
        .unwrap();
    db.execute(
        "INSERT INTO lessons (id, title, has_attendance) VALUES (?, 'Next', 1)",
        [lesson + 1],
    )
    .unwrap();
    db.execute(
        "UPDATE players SET removed = 1 WHERE student_id = '008'",
        [],
    )
    .unwrap();
    drop(db);
    let check = || {
        let csv = data.export(&[
            "--class-code",
            "JVHNQF",
            "--lesson",
            &(lesson as u32).to_string(),
        ]);
        let ann = &rows(csv.as_bytes())[0];
        assert_eq!(
            ["name", "understanding", "claims", "quiz_right", "game"].map(|column| &*ann[column]),
            ["Ann Lee", "understands", "2", "8", "sticks"]
        );
        assert!(
            !data
                .export(&["--class-code", "JVHNQF", "--term"])
                .contains("absent,,,removed\r\n")
        );
    };
    check();
    let _server = data.serve();
    check();
}

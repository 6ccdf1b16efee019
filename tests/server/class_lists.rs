//! From a class list to cards and the term's gradebook.

use serde_json::{Value, json};

use crate::storage::Data;
use crate::support::Server;

const PLAIN: &str = include_str!("../data/lists/plain.csv");

/// Each pupil's name and id, with a star for one who has been given a code.
fn summary(answer: &Value) -> Vec<String> {
    let describe = |pupil: &Value| {
        let star = if pupil.get("code").is_some() {
            " *"
        } else {
            ""
        };
        format!(
            "{} {}{star}",
            pupil["name"].as_str().unwrap(),
            pupil["student_id"].as_str().unwrap_or("-")
        )
    };
    answer["pupils"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[test]
fn a_list_is_previewed_imported_and_imported_again() {
    let data = Data::new();
    let server = data.serve();
    let class = server.make_class("7B");
    let expected = [
        "Zoë Núñez 0071",
        "Mohammed Ali 0072",
        "Mohammed Ali (2) 0073",
        "Niamh O’Dea 0074",
    ];
    assert_eq!(
        summary(&class.host("POST", "list?preview=true", PLAIN)),
        expected
    );
    assert_eq!(class.host("GET", "players", ""), json!([]));
    let added = class.host("POST", "list", PLAIN);
    assert_eq!(summary(&added), expected.map(|pupil| format!("{pupil} *")));

    let update = "ID;Name\n0075;Mohammed Ali\n0073;M. Ali\n";
    assert_eq!(class.try_host("POST", "list", update).status(), 422);
    let again = class.host("POST", "list?match_by=id", update);
    assert_eq!(
        summary(&again),
        ["Mohammed Ali (3) 0075 *", "Mohammed Ali (2) 0073"]
    );
    let code = added["pupils"][0]["code"].as_str().unwrap();
    assert!(
        added["pupils"][0]["link"]
            .as_str()
            .unwrap()
            .ends_with(&format!("/c/{}/#code={code}", class.code))
    );
    let mut zoe = server.bot();
    let seen = format!(
        "{:?}{:?}",
        zoe.ask(&format!("rejoin {code}")),
        zoe.ask("who")
    );
    assert!(seen.contains("Zoë Núñez") && !seen.contains("0071"));
    assert!(
        data.export(&["--class-code", &class.code])
            .contains(",idle,0,,,0071,\r\n")
    );
}

#[test]
fn pupils_without_ids_are_matched_by_name_and_hard_names_are_kept() {
    let server = Server::start(&[]);
    server.bot().join("ann lee");
    let long = "Pablo Diego José Francisco de Paula Juan Nepomuceno Ruiz";
    let list = format!("Ann Lee\nSam\nSam\nYou\n{long}\n{long}");
    let first = summary(&server.host("POST", "list", &list));
    assert_eq!(
        first[..4],
        ["ann lee - *", "Sam - *", "Sam (2) - *", "You (2) - *"]
    );
    assert!(
        first[4].ends_with("Juan Nepomu… - *") && first[5].ends_with("… (2) - *"),
        "{first:?}"
    );
    let second = summary(&server.host("POST", "list", &list));
    assert!(
        second
            .iter()
            .eq(first.iter().map(|pupil| pupil.trim_end_matches(" *"))),
        "{second:?}"
    );
    assert_eq!(
        summary(&server.host("POST", "list", "Student ID,Name\n07,Ann Lee")),
        ["ann lee 07"]
    );
}

#[test]
fn a_preview_says_how_it_has_changed_each_name() {
    let server = Server::start(&[]);
    let long = "Juan Nepomuceno ".repeat(4);
    let list = format!("Name\nSam\nSam\n{long}\n{long}\n");
    let preview = server.host("POST", "list?preview=true", &list);
    let flags = |key: &str| [0, 1, 2, 3].map(|at| preview["pupils"][at][key].clone());
    assert_eq!(flags("told_apart"), [false, true, false, true]);
    assert_eq!(flags("shortened"), [false, false, true, true]);
}

#[test]
fn a_list_that_cannot_be_read_adds_nobody() {
    let server = Server::with_config("class.max_players = 3");
    let unknown = "Sukunimi;Etunimi\nLee;Ann";
    for (list, status, cause) in [
        (unknown, 422, "Pick the columns"),
        ("", 422, "nothing"),
        (PLAIN, 422, "at most 3"),
    ] {
        let response = server.try_host("POST", "list", list);
        assert!(
            response.status() == status && response.body().contains(cause),
            "{response:?}"
        );
    }
    let too_large = server.try_host("POST", "list", "a".repeat((1 << 20) + 1));
    assert!(too_large.status() == 413 && too_large.body().contains("1 MiB"));
    let preview = server.host("POST", "list?preview=true", unknown);
    assert_eq!(
        (&preview["pupils"], &preview["sample"][1]["cells"]),
        (&json!([]), &json!(["Lee", "Ann"]))
    );
    assert_eq!(server.host("GET", "players", ""), json!([]));
    assert_eq!(
        summary(&server.host("POST", "list?given=2&family=1&first_row=2", unknown)),
        ["Ann Lee - *"]
    );
}

#[test]
fn new_cards_replace_the_old_and_a_class_can_be_closed_to_other_names() {
    let server = Server::start(&[]);
    let strangers_code = server.bot().join("Stranger");
    let old = server.host("POST", "list", "Ann\nBob");
    let new = server.host("POST", "cards", "{}");
    assert_eq!(summary(&new), ["Ann - *", "Bob - *"]);
    server.host("PATCH", "lesson", r#"{"list_only": true}"#);
    server.host("POST", "lessons", "{}");
    let rejoin = |cards: &Value| format!("rejoin {}", cards["pupils"][0]["code"].as_str().unwrap());
    let mut pupil = server.bot();
    for line in [
        "join Cy",
        "rehearse Cy",
        &format!("rejoin {strangers_code}"),
    ] {
        assert_eq!(pupil.ask(line).code(), "not_on_list");
    }
    assert_eq!(pupil.ask(&rejoin(&old)).code(), "wrong_code");
    assert_eq!(pupil.ask(&rejoin(&new)).event("joined")["name"], "Ann");
    server.host("DELETE", "unplayed", "");
    assert_eq!(
        server.host("GET", "players", "").as_array().unwrap().len(),
        2
    );
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/data/lists/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn column(pupils: &Value, key: &str) -> Value {
    pupils
        .as_array()
        .unwrap()
        .iter()
        .map(|pupil| pupil[key].clone())
        .collect()
}

#[test]
fn class_numbers_order_the_register_the_cards_and_the_marks() {
    let server = Server::start(&[]);
    server.host("POST", "list", &sample("class-numbers-1.csv"));
    let second = server.host("POST", "list", &sample("class-numbers-2.csv"));
    assert_eq!(
        column(&second["pupils"], "change"),
        json!(["same", "new", "same", "same"])
    );
    let names = json!(["AU MAN", "CHAN YEE", "HO CHI HO", "NG WING"]);
    assert_eq!(column(&server.host("GET", "players", ""), "name"), names);
    assert_eq!(
        column(&server.host("GET", "cards", "")["pupils"], "name"),
        names
    );
    let marks = server
        .try_host("GET", "export.csv?marks=true", "")
        .into_body();
    assert_eq!(
        Vec::from_iter(marks.lines().skip(1)),
        [",1,AU MAN,", ",2,CHAN YEE,", ",3,HO CHI HO,", ",5,NG WING,"]
    );
}

#[test]
fn a_pupil_whom_the_teacher_has_renamed_is_known_by_the_listed_name() {
    let data = Data::new();
    let server = data.serve();
    server.host("POST", "list", "Robert\nAnn\nCy");
    server.host("PATCH", "players/1", r#"{"name": "Bobby"}"#);
    drop(server);
    let again = data.serve().host("POST", "list", "Robert\nAnn");
    assert_eq!(summary(&again), ["Bobby -", "Ann -"]);
    assert_eq!(column(&again["missing"], "name"), json!(["Cy"]));
}

#[test]
fn the_teacher_can_settle_each_row_by_itself() {
    let server = Server::start(&[]);
    server.host("POST", "list", "Robert Poe\nAnn Lee\nCy Day");
    let update = "Bobby Poe\nAnn Lee\nDi Day\nPrinted on 1 May";
    let preview = |query| server.host("POST", &format!("list?preview=true&{query}"), update);
    assert_eq!(column(&preview("")["doubtful"], "number"), json!([4]));
    let compared = preview("leave_out=4");
    assert_eq!(
        column(&compared["pupils"], "change"),
        json!(["conflict", "same", "conflict"])
    );
    assert!(
        compared["problem"]
            .to_string()
            .contains("Bobby Poe may be Robert Poe")
    );
    assert_eq!(
        server
            .try_host("POST", "list?leave_out=4&who=1:1,3:1", update)
            .status(),
        422
    );
    let done = server.host("POST", "list?leave_out=4&who=1:1,3:new", update);
    assert_eq!(column(&done["pupils"], "id"), json!([1, 2, 4]));
    assert_eq!(summary(&done), ["Bobby Poe -", "Ann Lee -", "Di Day - *"]);
}

#[test]
fn whoever_typed_a_listed_name_loses_their_code_and_is_not_shown_the_cards() {
    let server = Server::start(&[]);
    let mut impostor = server.bot();
    let old = impostor.join("Emma Stone");
    let list = "Student ID,Name\n0412,Emma Stone";
    assert_eq!(
        server.host("POST", "list?preview=true", list)["pupils"][0]["linked"],
        true
    );
    let card = server.host("POST", "list", list)["pupils"][0]["code"].clone();
    let code = card.as_str().unwrap();
    server.host("GET", "cards", "");
    assert!(!format!("{:?}", impostor.ask("status")).contains(code));
    assert_eq!(
        server.bot().ask(&format!("rejoin {old}")).code(),
        "wrong_code"
    );
    server.bot().ask(&format!("rejoin {code}")).event("joined");
}

#[test]
fn after_a_restart_cards_keep_their_codes_and_the_import_can_be_undone() {
    let data = Data::new();
    let server = data.serve();
    server.host("POST", "list", "Cy Poe");
    let first = server.host("POST", "list", &sample("hong-kong.csv"));
    let mut player = server.bot();
    player.ask(&format!(
        "rejoin {}",
        first["pupils"][1]["code"].as_str().unwrap()
    ));
    player.play("2");
    drop(server);

    let server = data.serve();
    let cards = server.host("GET", "cards?players=2,3", "");
    assert_eq!(
        column(&cards["pupils"], "code"),
        column(&first["pupils"], "code")
    );
    assert_eq!(
        column(&cards["pupils"], "other_name"),
        json!(["梁家欣", "何志豪"])
    );
    server.host("DELETE", "list", "");
    let mut names = column(&server.host("GET", "players", ""), "name");
    names.as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!(names, json!(["Cy Poe", "HO CHI HO"]));
    assert_eq!(server.try_host("DELETE", "list", "").status(), 409);
    crate::support::eventually(|| {
        let bytes =
            ["", "-wal"].map(|suffix| std::fs::read(format!("{}{suffix}", data.path)).unwrap());
        (!String::from_utf8_lossy(&bytes.concat()).contains("梁家欣")).then_some(())
    });
}

#[test]
fn the_terms_gradebook_has_every_lesson_and_tells_absent_from_idle() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let added = class.host("POST", "list", "Student ID,Name\n01,Ann\n02,Bob");
    let [mut ann, mut bob] = [0, 1].map(|index| {
        let mut bot = server.bot();
        bot.ask(&format!(
            "rejoin {}",
            added["pupils"][index]["code"].as_str().unwrap()
        ));
        bot
    });
    ann.play("challenge");
    bob.ask("quit");
    class.host("POST", "lessons", r#"{"title": "Nim"}"#);
    class.host("POST", "list", "Student ID,Name\n03,Cy");
    let csv = class
        .try_host("GET", "export.csv?term=true", "")
        .into_body();
    let rows: Vec<_> = csv.lines().collect();
    assert!(
        rows[0].starts_with("\u{feff}student_id,name,points,lessons_played,1. Lesson 1 (20")
            && rows[0].contains(",2. Nim (20"),
        "{csv}"
    );
    // The pile is random, and a large one gives enough moves for a first judgement.
    let anns_row = rows[1].replace("learning", "too_few_moves");
    assert_eq!(anns_row, "01,Ann,1,1,played,1,too_few_moves,idle,,");
    assert_eq!(
        rows[2..],
        ["02,Bob,0,0,idle,,,absent,,", "03,Cy,0,0,,,,absent,,"]
    );
}

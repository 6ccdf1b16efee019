//! A file of each data format. Every later version must pass these with the files as they are.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::storage::Data;
use crate::support::{Class, Server, eventually};

/// Marks are worked out from the moves, and since format 5 a position counts only once.
const MARKS_WORKED_OUT_AGAIN: [(&str, &str); 4] = [
    ("understands,100,11,11", "learning,100,9,9"),
    ("understands,100,12,12", "learning,100,9,9"),
    ("understands,95,20,19", "understands,100,15,15"),
    ("understands,95,21,20", "understands,100,13,13"),
];

/// Starts a server on a dump, checking its exports before and after the upgrade.
fn serve(format: &str) -> (Server, Data) {
    let sample = |suffix: &str| {
        let path = format!(
            "{}/tests/data/format-{format}{suffix}",
            env!("CARGO_MANIFEST_DIR")
        );
        std::fs::read_to_string(path).unwrap()
    };
    let data = Data::new();
    data.open().execute_batch(&sample(".sql")).unwrap();
    let check_exports = || {
        for (flags, expected) in [
            (&[][..], sample("-players.csv")),
            (&["--games"], sample("-games.csv")),
        ] {
            let csv = data.export(flags);
            let expected = MARKS_WORKED_OUT_AGAIN
                .iter()
                .fold(expected, |csv, (then, now)| csv.replace(then, now));
            assert_eq!(csv.lines().count(), expected.lines().count());
            // Later versions may add columns at the end.
            for (row, start) in csv.split("\r\n").zip(expected.lines()) {
                assert!(format!("{row},").starts_with(&format!("{start},")), "{row}");
            }
        }
    };
    check_exports();
    let server = data.serve();
    check_exports();
    (server, data)
}

#[test]
fn format_1_opens_whole() {
    let (server, _data) = serve("1");
    let mut zoe = server.bot();
    assert_eq!(
        zoe.ask("rejoin WK95-RQ3C").event("joined")["name"],
        "Zoë O'Neil"
    );
    let score = zoe.ask("score").event("score");
    assert_eq!(
        [
            &score["won"],
            &score["lost"],
            &score["all_won"],
            &score["all_lost"]
        ],
        [6, 2, 6, 4]
    );
    assert_eq!(zoe.play("challenge").topic("streak")["mastered"], true);
}

#[test]
fn format_2_opens_whole() {
    let (server, _data) = serve("2");
    assert_eq!(server.host_key(), "key-of-the-sample-file");
    let lesson = server.host("GET", "lesson", "");
    let settings = [
        "title",
        "game",
        "hints",
        "aliases",
        "door_closed",
        "chart_revealed",
        "pause",
    ];
    assert_eq!(
        json!(settings.map(|key| &lesson[key])),
        json!(["7B", "nim", false, true, true, true, "Look up"])
    );
    assert_eq!(lesson["tournament"]["seconds_left"], 600);
    assert_eq!(lesson["tournament"]["standings"][0]["points"], 1);
    assert_eq!(server.host("GET", "lessons", "")[1]["title"], "Lesson 1");
}

#[test]
fn a_file_of_the_last_release_with_one_class_becomes_the_first_class() {
    let (server, _data) = serve("2-f182046");
    let classes = server.host("GET", "classes", "");
    assert_eq!(classes.as_array().unwrap().len(), 1);
    assert_eq!(classes[0]["first"], true);
    assert_eq!(server.host("GET", "lesson", "")["title"], "Tuesday");
    let mut ann = server.bot();
    assert_eq!(ann.ask("rejoin FHFF-RYY6").event("joined")["name"], "Ann");
    let score = ann.ask("score").event("score");
    assert_eq!(
        ["won", "lost", "all_won", "all_lost"].map(|key| &score[key]),
        [3, 1, 4, 2]
    );
}

#[test]
fn format_3_opens_whole_and_its_deletion_is_finished() {
    let (server, data) = serve("3");
    assert_eq!(server.host_key(), "key-of-the-sample-file");
    let lesson = server.host("GET", "lesson", "");
    assert_eq!(
        json!(["title", "hints", "door_closed"].map(|key| &lesson[key])),
        json!(["7B", false, true])
    );
    assert_eq!(lesson["tournament"]["standings"][0]["points"], 1);
    let mut ann = server.bot();
    ann.ask("rejoin Q3NF-DW64").event("joined");
    let score = ann.ask("score").event("score");
    assert_eq!(
        ["won", "lost", "all_won", "all_lost"].map(|key| &score[key]),
        [7, 0, 7, 2]
    );
    assert_eq!(
        server.bot().ask("rejoin V47K-V6W6").event("joined")["name"],
        "علی\u{200c}رضا"
    );
    let rows = || {
        data.open()
            .query_one("SELECT count(*) FROM players", [], |row| row.get(0))
    };
    eventually(|| (rows() == Ok(2)).then_some(()));
    assert!(data.export(&[]).contains("\nAnn,7,0,5,"));
}

/// Checks that the second class opens to its teacher's key and to a pupil's card.
fn second_class<'a>(server: &'a Server, [code, key, card]: [&str; 3]) -> Class<'a> {
    let class = Class::from_report(server, &json!({"code": code, "key": key}));
    let mut ann = class.bot();
    let joined = ann.ask(&format!("rejoin {card}")).event("joined");
    assert_eq!(joined["name"], "Ann Lee");
    assert_eq!(ann.ask("score").event("score")["won"], 2);
    assert_eq!(class.host("GET", "lesson", "")["class_title"], "8C");
    class
}

#[test]
fn format_4_opens_whole() {
    let (server, data) = serve("4");
    second_class(
        &server,
        ["XFF5T5", "1c48e8bb77628ffb9588329f4d2efcf5", "NQ7Y-TKYC"],
    );
    let csv = data.export(&["--class-code", "XFF5T5"]);
    assert!(csv.contains(",absent,0,,,008,\r\n"), "{csv}");
}

#[test]
fn format_5_opens_whole() {
    let (server, _data) = serve("5");
    let class = second_class(
        &server,
        ["JVHNQF", "35083ceed293ad115bee1922350b56bb", "XV9D-4KK7"],
    );
    let rules = class.bot().ask("rules").topic("rules");
    assert_eq!(
        json!([rules["game"], rules["take"], rules["last_stick"]]),
        json!(["ours", [1, 2, 3, 4, 5], "wins"])
    );
    class.host("PATCH", "lesson", r#"{"game": "sticks"}"#);
    let players = class.host("GET", "players", "");
    let mut pupils = players.as_array().unwrap().iter();
    let ann = pupils.find(|pupil| pupil["name"] == "Ann Lee").unwrap();
    assert_eq!(
        json!(["understanding", "claims", "quizzes", "quiz_right"].map(|key| &ann[key])),
        json!(["understands", 2, 1, 8])
    );
}

#[test]
fn a_card_of_format_5_gets_a_new_code_once_and_its_list_still_matches() {
    let (server, _data) = serve("5");
    let class = Class::from_report(
        &server,
        &json!({"code": "JVHNQF", "key": "35083ceed293ad115bee1922350b56bb"}),
    );
    assert_eq!(class.host("GET", "players", "")[0]["can_reprint"], false);
    let [first, second] = [(); 2].map(|()| class.host("GET", "cards", "")["pupils"].clone());
    assert!(first == second && first[0]["name"] == "Ann Lee" && first[0]["code"] != "XV9D-4KK7");
    assert_eq!(
        class.host("POST", "list?preview=true", "Ann Lee")["pupils"][0]["change"],
        "same"
    );
}

#[test]
fn format_6_opens_whole() {
    let (server, data) = serve("6");
    let marks = data.export(&["--marks"]);
    assert_eq!(
        Vec::from_iter(marks.lines().skip(1)),
        [
            "0073,1,CHAN YEE,0,,0",
            "0071,2,LEUNG KA YAN,100,100,100",
            "0072,3,HO CHI HO,0,,0"
        ]
    );
    assert_eq!(server.host("GET", "lesson", "")["ended"], true);
    let card = &server.host("GET", "cards", "")["pupils"][2];
    assert_eq!(
        [&card["other_name"], &card["code"]],
        ["何志豪", "N2CM-3348"]
    );
    let mut ho = server.bot();
    ho.ask("rejoin N2CM-3348");
    ho.ask("task 2");
    assert_eq!(ho.prompt["number"], 3);
    server.host("DELETE", "list", "");
    assert_eq!(server.host("GET", "cards", "")["pupils"][0]["number"], 1);
}

#[test]
fn stored_names_that_would_now_be_refused_load_and_rejoin() {
    let names = [
        "Lily",
        "LlLY",
        "LiIy",
        "Mia ❤",
        "Mia ❤\u{fe0f}",
        "Y ou",
        "a\u{200b}b",
    ];
    let code = |id: u32| format!("CDFHJKM{id}");
    let data = Data::new();
    let db = data.open();
    db.execute_batch(include_str!("../data/format-2.sql"))
        .unwrap();
    db.execute_batch(
        "DELETE FROM games; DELETE FROM players; UPDATE lessons SET aliases = 0, door_closed = 0",
    )
    .unwrap();
    let salt: Vec<u8> = db
        .query_one("SELECT code_salt FROM server", [], |row| row.get(0))
        .unwrap();
    for (id, name) in (2..).zip(names) {
        let hash = Sha256::new()
            .chain_update(&salt)
            .chain_update(code(id))
            .finalize();
        let insert = "INSERT INTO players (id, name, code_hash, guest_won, guest_lost) VALUES (?1, ?2, ?3, ?1, 0)";
        db.execute(insert, rusqlite::params![id, name, &hash[..]])
            .unwrap();
    }
    drop(db);
    let server = data.serve();
    for (id, name) in (2..).zip(names) {
        let mut pupil = server.bot();
        pupil.ask(&format!("join {name}")).event("error");
        assert_eq!(
            pupil.ask(&format!("rejoin {}", code(id))).event("joined")["name"],
            name
        );
        assert_eq!(pupil.ask("score").event("score")["won"], id);
    }
}

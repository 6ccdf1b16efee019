//! A file of each data format. Every later version must pass these with the files as they are.

use serde_json::json;

use crate::storage::Data;
use crate::support::Server;

/// Starts a server on a dump, checking its exports before and after the upgrade.
fn serve(format: u32) -> (Server, Data) {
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
    let (server, _data) = serve(1);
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
    let (server, _data) = serve(2);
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
